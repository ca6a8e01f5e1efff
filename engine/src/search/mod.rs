//! The solver, and the questions that it answers.

mod analysis;
mod branch;
mod config;
mod enumerate;
mod guide;
mod optimise;
mod restarts;
mod run;
mod solution;

pub use config::{Config, Restarts, ValueOrder};
pub use enumerate::Solutions;
pub use optimise::Improvements;
pub use solution::Solution;

use crate::{Atom, Limits, Lit, Model, Random, Stopped};

/// Answers questions about a model, and keeps what it learns from one to the next.
pub struct Solver {
    model: Model,
    config: Config,
    limits: Limits,
    stats: Stats,
    random: Random,
    analysis: analysis::Analysis,
    schedule: restarts::Schedule,
    assumptions: Vec<Lit>,
    core: Vec<Lit>,
    /// The decision of each level above the root; the assumptions come first.
    path: Vec<Step>,
    /// The levels up to this one record what is done, so no backjump or restart undoes them.
    floor: usize,
    /// The variables before this one are known to be fixed.
    finished: usize,
    /// Whether the current question has found a solution.
    found: bool,
    /// The conflict count at which the current question began.
    began: u64,
    /// How many learnt clauses are kept before half are deleted.
    capacity: usize,
    /// Literals learnt above a floor, to be fixed on the next visit to the root.
    units: Vec<Lit>,
    clashing: Vec<Lit>,
    /// To be decided before anything else, once.
    aim: Option<Atom>,
    guide: guide::Guide,
    sweep: enumerate::Sweep,
}

#[derive(Clone, Copy)]
struct Step {
    lit: Lit,
    /// Whether the other branch is done with, or not to be taken.
    closed: bool,
    /// If a sweep made this decision, how far it had got.
    swept: Option<usize>,
}

/// The work done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Branches chosen.
    pub decisions: u64,
    /// Dead ends met.
    pub conflicts: u64,
    /// Literals followed up.
    pub propagations: u64,
    /// Restarts made.
    pub restarts: u64,
}

impl std::ops::AddAssign for Stats {
    fn add_assign(&mut self, other: Stats) {
        self.decisions += other.decisions;
        self.conflicts += other.conflicts;
        self.propagations += other.propagations;
        self.restarts += other.restarts;
    }
}

impl Solver {
    /// A solver with the default configuration.
    pub fn new(model: Model) -> Solver {
        Solver::with_config(model, Config::default())
    }

    /// A solver that searches as `config` says.
    pub fn with_config(model: Model, mut config: Config) -> Solver {
        config.heuristic.seed(config.seed);
        Solver {
            model,
            random: Random::new(config.seed),
            config,
            limits: Limits::default(),
            stats: Stats::default(),
            analysis: Default::default(),
            schedule: Default::default(),
            assumptions: Vec::new(),
            core: Vec::new(),
            path: Vec::new(),
            floor: 0,
            finished: 0,
            found: false,
            began: 0,
            capacity: run::FIRST_CAPACITY,
            units: Vec::new(),
            clashing: Vec::new(),
            aim: None,
            guide: Default::default(),
            sweep: Default::default(),
        }
    }

    /// Sets the limits for the questions that follow.
    pub fn limit(&mut self, limits: Limits) -> &mut Solver {
        self.limits = limits;
        self
    }

    /// The questions that follow take these literals as true, in place of any assumed before.
    pub fn assume(&mut self, lits: impl IntoIterator<Item = Lit>) -> &mut Solver {
        self.assumptions.clear();
        self.assumptions.extend(lits);
        self
    }

    /// Finds one solution, or shows that there is none.
    pub fn solve(&mut self) -> Result<Option<Solution<'_>>, Stopped> {
        self.begin();
        Ok(self.search()?.then(|| self.solution()))
    }

    /// After [`solve`](Solver::solve) found nothing: assumptions that cannot all hold. Some may be spare.
    pub fn core(&self) -> &[Lit] {
        &self.core
    }

    /// Assumptions that cannot all hold, none of them spare; `None` if they can.
    /// Where there is a choice, the earlier ones are dropped.
    pub fn minimal_core(&mut self) -> Result<Option<Vec<Lit>>, Stopped> {
        if self.solve()?.is_some() {
            return Ok(None);
        }
        let all = std::mem::take(&mut self.assumptions);
        let mut core: Vec<Lit> = all.iter().copied().filter(|lit| self.core.contains(lit)).collect();
        let mut needed = 0;
        let outcome = loop {
            let Some(&spare) = core.get(needed) else { break Ok(Some(core)) };
            match self.assume(core.iter().copied().filter(|&lit| lit != spare)).solve() {
                Ok(Some(_)) => needed += 1,
                Ok(None) => core.retain(|lit| self.core.contains(lit)),
                Err(stopped) => break Err(stopped),
            }
        };
        self.assumptions = all;
        outcome
    }

    /// Those of `lits` that hold in every solution; `None` if there is no solution.
    pub fn common(&mut self, lits: &[Lit]) -> Result<Option<Vec<Lit>>, Stopped> {
        let Some(first) = self.solve()? else { return Ok(None) };
        let mut doubtful: Vec<Lit> = lits.iter().rev().copied().filter(|&lit| first.holds(lit)).collect();
        let mut common = Vec::new();
        while let Some(lit) = doubtful.pop() {
            if self.model().state.trail.holds(lit) {
                common.push(lit);
                continue;
            }
            // A solution that differs in many places settles many doubts.
            doubtful.iter().for_each(|&other| self.model.prefer(!other));
            self.assumptions.push(!lit);
            let outcome = self.solve().map(|other| other.map(|other| doubtful.retain(|&lit| other.holds(lit))));
            self.assumptions.pop();
            if outcome?.is_none() {
                common.push(lit);
                let clause: Vec<Lit> = self.assumptions.iter().map(|&assumed| !assumed).chain([lit]).collect();
                self.model().clause(clause);
            }
        }
        Ok(Some(common))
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
        self.model.cleared()
    }

    fn solution(&self) -> Solution<'_> {
        Solution { state: &self.model.state }
    }

    fn begin(&mut self) {
        self.return_to_root();
        (self.found, self.began) = (false, self.stats.conflicts);
        (self.aim, self.guide, self.sweep) = Default::default();
        self.core.clear();
    }

    fn return_to_root(&mut self) {
        self.backtrack(0);
        self.floor = 0;
        for lit in self.units.drain(..) {
            self.model.fix(lit);
        }
    }
}
