//! Ways to choose what to branch on.

mod activity;
mod activity_based;
mod conflict_history;
mod conflict_ordering;
mod heap;
mod integers;
mod learning_rate;
mod ranking;
mod recency;
mod script;
mod simple;

pub use crate::core::Propagation;
pub use activity::Activity;
pub use activity_based::ActivityBased;
pub use conflict_history::ConflictHistory;
pub use conflict_ordering::ConflictOrdering;
pub use learning_rate::LearningRate;
pub use recency::Recency;
pub use script::{Script, Stage, Value, ValueChoice, VariableChoice};
pub use simple::{DomWdeg, InputOrder, RandomVariable, SmallestDomain};

use crate::{Atom, Lit, State, Variable};

/// Chooses what to branch on. No choice can make an answer wrong.
///
/// ```
/// use cpz_engine::heuristics::Branch;
/// use cpz_engine::{Config, Heuristic, Model, Solver, State};
///
/// struct LargestDomain;
///
/// impl Heuristic for LargestDomain {
///     fn choose(&mut self, state: &State) -> Option<Branch> {
///         state.variables().max_by_key(|&variable| state.size(variable)).map(Branch::Variable)
///     }
/// }
///
/// let mut model = Model::new();
/// let dice = [model.int(1..=6)?, model.int(1..=20)?];
/// let config = Config::default().with_heuristic(Box::new(LargestDomain));
/// assert_eq!(Solver::with_config(model, config).count(dice)?, 120);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Heuristic: Send {
    /// The next branch. Given `None`, or something that is already settled, the solver takes the
    /// first open variable.
    fn choose(&mut self, state: &State) -> Option<Branch>;

    /// Seeds the heuristic's random choices. Called once, before anything else.
    fn seed(&mut self, _seed: u64) {}

    /// Called after each propagation, before any conflict that it met is analysed.
    fn propagated(&mut self, _state: &State, _propagation: Propagation) {}

    /// Called at each conflict, before the search leaves it.
    fn conflict(&mut self, _state: &State, _conflict: ConflictInfo) {}

    /// Called with the literals that are about to be open again, or have become so with a new meaning.
    fn undo(&mut self, _lits: &[Lit]) {}

    /// Whether to restart now, given whether the [policy](crate::Restarts) would. It is asked before
    /// each decision, once there has been a conflict since the last restart. A restart may lose work,
    /// so a search is sure to end only if its runs grow.
    fn wants_restart(&mut self, is_scheduled: bool) -> bool {
        is_scheduled
    }

    /// Called after each restart.
    fn restart(&mut self) {}
}

/// A heuristic's choice.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Branch {
    /// This literal or its negation first, as the [`ValueOrder`](crate::ValueOrder) says.
    Lit(Lit),
    /// A value of this variable, as the [`ValueOrder`](crate::ValueOrder) says.
    Variable(Variable),
    /// This atom first, then its negation.
    Try(Atom),
}

/// A conflict, as a heuristic sees it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ConflictInfo<'a> {
    /// The conflict's nogood: the true literals with which a constraint failed.
    pub clashing: &'a [Lit],
    /// All the literals that the analysis met; with learning off, the same as `clashing`.
    pub involved: &'a [Lit],
    /// The learnt clause, with the asserting literal first; empty if none is learnt.
    pub learnt: &'a [Lit],
    /// The number of decision levels in the learnt clause.
    pub lbd: u32,
}

/// Makes a fresh heuristic.
pub type Maker = fn() -> Box<dyn Heuristic>;

/// Each built-in heuristic with its name, the default first.
pub const NAMED: &[(&str, Maker)] = &[
    ("activity", make::<Activity>),
    ("recency", make::<Recency>),
    ("learning-rate", make::<LearningRate>),
    ("dom-wdeg", make::<DomWdeg>),
    ("smallest-domain", make::<SmallestDomain>),
    ("input-order", make::<InputOrder>),
    ("random", make::<RandomVariable>),
    ("conflict-history", make::<ConflictHistory>),
    ("conflict-ordering", make::<ConflictOrdering>),
    ("activity-based", make::<ActivityBased>),
];

fn make<H: Heuristic + Default + 'static>() -> Box<dyn Heuristic> {
    Box::new(H::default())
}
