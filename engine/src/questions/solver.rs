//! The solver: a model, the core's search, and the branchers and the inprocessor that the search is run with.

use crate::branching::{FailedSteps, Guide, Guided, Halving, Phases, Then, Tries};
use crate::core::{Brancher, Budget, Outcome, Pause, Search, Store};
use crate::strengthen::{Inprocessing, Schedule};
use crate::{Config, Gap, Limits, Lit, Model, Solution, Stats, Stopped, Strategy};
use std::iter;

/// Answers questions about a model, and keeps what it learns from one to the next.
pub struct Solver {
    pub(crate) model: Model,
    pub(crate) search: Search,
    pub(crate) guide: Guide,
    pub(crate) phases: Phases,
    failed_steps: FailedSteps,
    schedule: Schedule,

    // The current question.
    pub(crate) limits: Limits,
    pub(super) conflicts_before_question: u64,
    pub(crate) assumptions: Vec<Lit>,
    pub(crate) core: Vec<Lit>,
    pub(crate) has_solution: bool,

    // The part of the configuration that only optimisation reads.
    pub(crate) strategies: Vec<Strategy>,
    pub(crate) gap: Gap,
    pub(crate) seed: u64,
}

impl Solver {
    /// A solver with the default configuration.
    pub fn new(model: Model) -> Solver {
        Solver::with_config(model, Config::default())
    }

    /// A solver that searches as `config` says.
    pub fn with_config(mut model: Model, mut config: Config) -> Solver {
        model.begin_questions();
        model.store.is_throttled = true;
        Solver {
            search: Search::new(config.learning, &model.store),
            phases: Phases::new(config.values, config.seed),
            failed_steps: FailedSteps::new(model.tuning.failed_steps),
            schedule: Schedule::default(),
            limits: Limits::default(),
            conflicts_before_question: 0,
            assumptions: Vec::new(),
            core: Vec::new(),
            has_solution: false,
            strategies: std::mem::take(&mut config.strategies),
            gap: config.gap,
            seed: config.seed,
            guide: Guide::new(config, &model.tuning),
            model,
        }
    }

    /// Sets the limits for the questions that follow.
    pub fn limit(&mut self, limits: Limits) -> &mut Solver {
        self.limits = limits;
        self
    }

    /// Finds one solution, or shows that there is none.
    pub fn solve(&mut self) -> Result<Option<Solution<'_>>, Stopped> {
        self.begin_question();
        let outcome = self.solve_under(&self.assumptions.clone(), Pause::NEVER)?;
        Ok((outcome == Outcome::Solution).then(|| self.solution()))
    }

    /// The work done on all questions so far.
    pub fn stats(&self) -> Stats {
        Stats { propagations: self.model.state().propagations, ..self.search.stats }
    }

    /// The model, to add variables and constraints between questions.
    pub fn model(&mut self) -> &mut Model {
        self.return_to_root();
        &mut self.model
    }

    pub(crate) fn return_to_root(&mut self) {
        self.drive(|search, store, brancher, _| search.return_to_root(store, brancher));
    }

    /// An empty model in this one's memory, which speeds up solving many small ones.
    pub fn recycle(self) -> Model {
        self.model.recycled()
    }

    pub(crate) fn solution(&self) -> Solution<'_> {
        let state = self.model.state();
        Solution { values: state.trail.values(), bounds: state.bounds.all_lower() }
    }

    /// Starts the count of conflicts towards the limit.
    pub(crate) fn begin_question(&mut self) {
        self.conflicts_before_question = self.search.stats.conflicts;
    }

    /// Goes to the root, and forgets the solutions so far.
    pub(crate) fn begin_search(&mut self) {
        self.return_to_root();
        self.has_solution = false;
        self.search.learnt_limit_grows = true;
        self.phases.target = Default::default();
        self.phases.fix(std::mem::take(&mut self.model.records.always_preferred), self.model.state());
        self.schedule.on_new_search(&self.search, &self.model.store, &self.model.tuning);
        self.core.clear();
    }

    /// A new search within the current question. If the assumptions are refuted, it keeps their core.
    pub(super) fn solve_under(&mut self, assumptions: &[Lit], pause: Pause) -> Result<Outcome, Stopped> {
        self.begin_search();
        self.check_conflict_limit()?;
        let outcome = self.search(assumptions, Tries(iter::empty()), pause)?;
        if let Outcome::Refuted(_) = outcome {
            self.core = self.search.core(&mut self.model.store);
        }
        Ok(outcome)
    }

    /// Runs the core's search from the current trail. The `adviser` is asked for a decision before the heuristic.
    pub(crate) fn search(
        &mut self,
        assumptions: &[Lit],
        adviser: impl Brancher,
        pause: Pause,
    ) -> Result<Outcome, Stopped> {
        let Model { store, records, hints, tuning, .. } = &mut self.model;
        let (limits, has_solution) = (&self.limits, self.has_solution);
        let guided =
            Guided { guide: &mut self.guide, phases: &mut self.phases, learning: self.search.learning, has_solution };
        let halving = Halving { inner: Then(adviser, guided), failed: &mut self.failed_steps };
        let mut brancher = Then(Tries(iter::from_fn(|| hints.pop_front())), halving);
        let mut inprocessing = Inprocessing {
            schedule: &mut self.schedule,
            records,
            tuning,
            limits,
            floor: assumptions.len(),
            has_solution,
        };
        let budget = Budget { limits, conflicts_before: self.conflicts_before_question, pause };

        let outcome = self.search.run(store, assumptions, &mut brancher, &mut inprocessing, budget)?;
        self.has_solution |= outcome == Outcome::Solution;
        // A model whose building was cut short only looks refuted.
        self.model.stopped().map_or(Ok(outcome), Err)
    }

    /// Takes a step of the core outside its loop, with a brancher that keeps the heuristic up to date.
    pub(super) fn drive<T>(&mut self, step: impl FnOnce(&mut Search, &mut Store, &mut dyn Brancher, Budget) -> T) -> T {
        let (learning, has_solution) = (self.search.learning, self.has_solution);
        let guided = Guided { guide: &mut self.guide, phases: &mut self.phases, learning, has_solution };
        let mut brancher = Halving { inner: guided, failed: &mut self.failed_steps };
        let budget =
            Budget { limits: &self.limits, conflicts_before: self.conflicts_before_question, pause: Pause::NEVER };
        step(&mut self.search, &mut self.model.store, &mut brancher, budget)
    }

    /// The guide of a configuration, with this solver's seed, for a search that needs its own.
    pub(crate) fn new_guide(&self, config: Config) -> Guide {
        Guide::new(config.with_seed(self.seed), &self.model.tuning)
    }

    pub(crate) fn check_conflict_limit(&mut self) -> Result<(), Stopped> {
        self.drive(|search, _, _, budget| budget.check_conflicts(search.stats.conflicts))
    }
}
