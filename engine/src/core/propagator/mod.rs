//! The interface between the engine and a constraint.

mod context;
mod explanation;
mod watches;

pub use context::Context;
pub use explanation::Explanation;
pub use watches::Watches;

use crate::core::{Atom, Conflict};
use std::any::Any;

/// A constraint that removes values. Post one with [`Model::post`](crate::Model::post).
///
/// - It must fail at the latest when all its variables are fixed to values that break it.
/// - Each inference has a reason: atoms that held, and that with the constraint imply it. Give it at
///   once with [`Context::infer_because`], or on demand with [`Context::infer`] and
///   [`explain`](Propagator::explain), which is cheaper where reasons are long.
/// - State that must be undone on backtracking goes in [`Trailed`](crate::Trailed) integers.
///
/// ```
/// use cpz_engine::*;
///
/// /// `x < y`
/// struct Less(Int, Int);
///
/// impl Propagator for Less {
///     fn watch(&self, wake: &mut Watches) {
///         wake.min(self.0);
///         wake.max(self.1);
///     }
///
///     fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
///         let Less(x, y) = *self;
///         now.infer_because(y.at_least(now.min(x) + 1), |because| because.cite_min(x))?;
///         now.infer_because(x.at_most(now.max(y) - 1), |because| because.cite_max(y))
///     }
/// }
///
/// let mut model = Model::new();
/// let [x, y] = model.int_array(1..=4)?;
/// model.post(Less(x, y));
/// assert_eq!(Solver::new(model).count([x, y])?, 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Propagator: Any + Send {
    /// Says which changes call for another run. Its own changes count too.
    /// It is called once; the first run comes in any case.
    fn watch(&self, wake: &mut Watches);

    /// Infers what it can from the current domains.
    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict>;

    /// Cites atoms that imply `atom`, which the propagator passed to [`Context::infer`] with this `note`.
    /// After [`Context::fail`], the atom is the false literal.
    ///
    /// The propagator may have run again since, so take the domains from `because`, and not from
    /// anything that a run leaves behind.
    ///
    /// # Panics
    ///
    /// The default does: it is for propagators that give every reason at once.
    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        let _ = because;
        let name = std::any::type_name::<Self>();
        panic!("{name} inferred {atom:?} with note {note}, but does not implement `explain`");
    }

    /// The propagator's name in a [`Profile`](crate::observer::Profile). The default is the name of its type.
    fn kind(&self) -> &'static str {
        std::any::type_name::<Self>()
    }

    /// The propagator's priority in the propagation queue.
    fn priority(&self) -> Priority {
        Priority::Normal
    }
}

impl dyn Propagator {
    /// The propagator as a `P`, if it is one. Reasoning about several constraints at once reads them so.
    pub(crate) fn downcast<P: Propagator>(&self) -> Option<&P> {
        (self as &dyn Any).downcast_ref()
    }
}

/// A propagator runs only when none of a higher priority is waiting. Clauses and sums of literals
/// go before them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Priority {
    /// For a run that takes constant time.
    High,
    /// For one pass over the variables.
    Normal,
    /// For sorting, or a pass over a graph.
    Low,
    /// For anything slower.
    Lowest,
}

impl Priority {
    pub(crate) const COUNT: usize = Priority::Lowest as usize + 1;
}
