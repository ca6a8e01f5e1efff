//! The solver. A *question* is one public call, such as `solve` or `common`, and takes one or more
//! *searches* from the root. The search loop is in `run.rs`.

mod analysis;
mod branch;
mod config;
mod goal;
mod optimise;
mod path;
mod portfolio;
mod questions;
mod restarts;
mod run;
mod solution;
mod stats;
mod techniques;

pub use config::{Config, Restarts, ValueOrder};
pub use optimise::Strategy;
pub use portfolio::{Finish, Portfolio};
pub use questions::{Best, Core, Objective, Solutions};
pub use solution::Solution;
pub use stats::Stats;

use crate::{Limits, Lit, Model, Stopped};
use analysis::Analysis;
use branch::Brancher;
use goal::Goal;
use optimise::Searchers;
use path::Path;
use portfolio::Member;
use restarts::RestartSchedule;
use run::Pause;
use techniques::{LastVivification, Reinforcements, TargetPhase};

/// Answers questions about a model, and keeps what it learns from one to the next.
pub struct Solver {
    model: Model,
    stats: Stats,

    // The question.
    limits: Limits,
    conflicts_before_question: u64,
    assumptions: Vec<Lit>,
    core: Vec<Lit>,

    // The search.
    goal: Goal,
    has_solution: bool,
    path: Path,
    brancher: Brancher,
    restarts: RestartSchedule,
    reinforcements: Reinforcements,
    pause: Pause,

    // Optimisation.
    strategies: Vec<Strategy>,
    searchers: Searchers,
    seed: u64,
    /// Only in a portfolio.
    member: Option<Member>,

    // Learning.
    learning: bool,
    /// That of the latest conflict.
    nogood: Vec<Lit>,
    analysis: Analysis,
    /// How many learnt clauses are kept before half are deleted.
    learnt_limit: usize,
    /// Unit clauses learnt above a floor, to be fixed on the next visit to the root.
    pending_units: Vec<Lit>,
    last_vivification: LastVivification,
}

impl Solver {
    /// A solver with the default configuration.
    pub fn new(model: Model) -> Solver {
        Solver::with_config(model, Config::default())
    }

    /// A solver that searches as `config` says.
    pub fn with_config(mut model: Model, config: Config) -> Solver {
        model.begin_questions();
        model.is_throttled = true;
        Solver {
            learnt_limit: model.tuning.first_learnt_limit,
            brancher: Brancher::new(config.heuristic, config.values, config.seed, model.tuning.failed_steps),
            model,
            stats: Stats::default(),
            limits: Limits::default(),
            conflicts_before_question: 0,
            assumptions: Vec::new(),
            core: Vec::new(),
            goal: Goal::First,
            has_solution: false,
            path: Path::default(),
            restarts: RestartSchedule::new(config.restarts, config.runs),
            reinforcements: Reinforcements::NONE,
            pause: Pause::NEVER,
            strategies: config.strategies,
            searchers: Searchers::default(),
            seed: config.seed,
            member: None,
            learning: config.learning,
            nogood: Vec::new(),
            analysis: Analysis::default(),
            pending_units: Vec::new(),
            last_vivification: LastVivification::default(),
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
        self.solve_again()
    }

    /// As [`solve`](Solver::solve), within the current question and what is left of its limits.
    fn solve_again(&mut self) -> Result<Option<Solution<'_>>, Stopped> {
        self.begin_search(Goal::First);
        self.check_conflict_limit()?;
        let found = self.search()?;
        Ok(found.then(|| self.solution()))
    }

    /// The work done on all questions so far.
    pub fn stats(&self) -> Stats {
        Stats { propagations: self.model.state.propagations, ..self.stats }
    }

    /// The model, to add variables and constraints between questions.
    pub fn model(&mut self) -> &mut Model {
        self.return_to_root();
        &mut self.model
    }

    /// An empty model in this one's memory, which speeds up solving many small ones.
    pub fn recycle(self) -> Model {
        self.model.recycled()
    }

    fn solution(&self) -> Solution<'_> {
        Solution::of(&self.model.state)
    }

    fn begin_question(&mut self) {
        self.conflicts_before_question = self.stats.conflicts;
    }

    fn begin_search(&mut self, goal: Goal) {
        self.return_to_root();
        self.drop_searchers();
        self.pause = Pause::NEVER;
        self.goal = goal;
        self.has_solution = false;
        self.brancher.target = TargetPhase::default();
        self.schedule_reinforcements();
        self.core.clear();
    }

    fn return_to_root(&mut self) {
        self.backtrack(0);
        for lit in self.pending_units.drain(..) {
            self.model.fix(lit);
        }
    }
}
