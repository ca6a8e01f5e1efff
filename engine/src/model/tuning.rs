//! The thresholds that trade one kind of work for another.

/// The thresholds outside the core. None can change an answer. The harness also runs with tiny ones, so that small
/// instances reach the code that otherwise only large ones do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// A domain with more values than this makes its bound literals on demand.
    pub eager_values: u64,
    /// The most values that a model encodes one by one by choice, so that its size follows its source's.
    pub eager_budget: u64,
    /// Up to this size, an at-most-one is cheaper as binary clauses.
    pub pairwise_lits: usize,
    /// Up to this many terms, a sum is added up afresh in each run.
    pub recounted_terms: usize,
    /// Two variables with at most this many values are compared value by value.
    pub compared_values: u64,
    /// The most steps of its own length in which a task crosses a full segment of a resource.
    pub cumulative_steps: i64,
    /// A search with no solution after this many conflicts has the equations combined.
    pub equation_conflicts: u64,
    /// After this many conflicts, the propagators in reserve are posted.
    pub reserve_conflicts: u64,
    /// About the most equality literals that one `all_different` makes.
    pub listed_values: usize,
    /// Over more integers than this, `all_different` and `cumulative` move the bounds of only a few at a time.
    pub pruned_integers: usize,
    /// Up to this many tasks, `disjunctive` has a literal for the order of each two.
    pub ordered_tasks: usize,
    /// Up to this many constants, `element` has a literal for each.
    pub listed_entries: usize,
    /// In an enumeration's path, a longer run of flipped decisions is reversed, to shorten it.
    pub flipped_run: usize,
    /// After this many steps of one value have failed, a wide integer is halved instead.
    pub failed_steps: u32,
    /// The conflicts in the first run of the Luby and geometric schedules.
    pub restart_unit: u64,
    /// No restart for the quality of clauses comes after fewer conflicts than this.
    pub shortest_run: u64,
    /// Learnt clauses are vivified at the first restart after so many conflicts.
    pub vivification_conflicts: u64,
    /// The conflicts between two solutions at which a sweep hands over to the heuristic.
    pub sweep_conflicts: u32,
    /// After this many easy improvements in a row, optimisation aims ever further ahead.
    pub easy_improvements: u32,
    /// The least work in a turn of one strategy of optimisation.
    pub turn_work: u64,
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning {
            eager_values: 1000,
            eager_budget: 3_000_000,
            pairwise_lits: 4,
            recounted_terms: 100,
            compared_values: 128,
            cumulative_steps: 16,
            equation_conflicts: 200,
            reserve_conflicts: 1000,
            listed_values: 250_000,
            pruned_integers: 500,
            ordered_tasks: 150,
            listed_entries: 5000,
            flipped_run: 64,
            failed_steps: 8,
            restart_unit: 50,
            shortest_run: 20,
            vivification_conflicts: 500,
            sweep_conflicts: 200,
            easy_improvements: 8,
            turn_work: 100_000,
        }
    }
}
