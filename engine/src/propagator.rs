//! The interface between the engine and a constraint.

use crate::int::Base;
use crate::state::{Clash, Inference, Reason};
use crate::{Atom, Int, Lit, State};
use std::ops::Deref;

/// A constraint that removes values. Post one with [`Model::post`](crate::Model::post).
///
/// It keeps nothing that would need undoing, and must fail at the latest when all its variables are
/// fixed to values that break it.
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
///         now.infer(self.1.at_least(now.min(self.0) + 1), 0)?;
///         now.infer(self.0.at_most(now.max(self.1) - 1), 0)
///     }
///
///     fn explain(&mut self, atom: Atom, _note: usize, because: &mut Explanation) {
///         match atom {
///             Atom::AtLeast(_, value) => because.cite(self.0.at_least(value - 1)),
///             _ => because.cite_max(self.1),
///         }
///     }
/// }
///
/// let mut model = Model::new();
/// let (x, y) = (model.int(1..=4)?, model.int(1..=4)?);
/// model.post(Less(x, y));
/// assert_eq!(Solver::new(model).count([x, y])?, 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Propagator: Send {
    /// Says which changes call for another run. Its own changes count too.
    fn watch(&self, wake: &mut Watches);

    /// Infers what it can from the current domains.
    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict>;

    /// Cites atoms that imply `atom`, which it inferred earlier with this `note`.
    /// After [`Context::fail`], the atom is the false literal.
    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation);

    /// Whether to wait until the cheap propagators have nothing left to do.
    fn is_costly(&self) -> bool {
        false
    }
}

/// A contradiction. Hand it back to the engine with `?`.
#[derive(Debug)]
pub struct Conflict(pub(crate) Clash);

/// Collects what wakes a propagator.
pub struct Watches<'a> {
    pub(crate) state: &'a mut State,
    pub(crate) propagator: u32,
}

impl Watches<'_> {
    /// Wake when the atom or literal becomes true.
    pub fn when(&mut self, atom: impl Into<Atom>) {
        let lit = self.state.lit(atom.into().resolve());
        if self.state.value(lit).is_none() {
            self.state.agenda.on_lit.push(lit.code(), self.propagator);
        }
    }

    /// Wake when the least value rises.
    pub fn min(&mut self, x: Int) {
        match x.base {
            Base::Lit(lit) => self.when(lit),
            Base::Side(side) => self.state.agenda.on_side.push(side.index(), self.propagator),
        }
    }

    /// Wake when the greatest value falls.
    pub fn max(&mut self, x: Int) {
        self.min(-x);
    }

    /// Wake when either bound moves.
    pub fn bounds(&mut self, x: Int) {
        self.min(x);
        self.max(x);
    }
}

/// The current domains, open to a propagator's inferences. Reads as a [`State`].
pub struct Context<'a> {
    pub(crate) state: &'a mut State,
    pub(crate) propagator: u32,
}

impl Context<'_> {
    /// Makes the atom true. The `note` comes back in [`Propagator::explain`].
    #[inline]
    pub fn infer(&mut self, atom: impl Into<Atom>, note: usize) -> Result<(), Conflict> {
        let atom = atom.into();
        if self.state.holds(atom) { Ok(()) } else { self.record(atom, note) }
    }

    /// Reports that the constraint cannot hold.
    pub fn fail(&mut self, note: usize) -> Result<(), Conflict> {
        self.infer(Lit::FALSE, note)
    }

    fn record(&mut self, atom: Atom, note: usize) -> Result<(), Conflict> {
        let state = &mut *self.state;
        let mut reason = Reason::Given;
        if state.level() > 0 {
            reason = Reason::Inference(state.inferences.len() as u32);
            state.inferences.push(Inference { propagator: self.propagator, note, atom });
        }
        if state.holds(!atom) {
            return Err(Conflict(Clash { lit: Lit::FALSE, reason }));
        }
        state.enforce(atom.resolve(), reason).map_err(Conflict)
    }
}

impl Deref for Context<'_> {
    type Target = State;

    fn deref(&self) -> &State {
        self.state
    }
}

/// The domains as they were when an inference was made, and a place to cite its grounds.
pub struct Explanation<'a> {
    pub(crate) state: &'a State,
    pub(crate) position: u32,
    pub(crate) out: &'a mut Vec<Lit>,
}

impl Explanation<'_> {
    /// Whether the atom held then.
    #[inline]
    pub fn held(&self, atom: impl Into<Atom>) -> bool {
        self.state.held(atom.into().resolve(), self.position)
    }

    /// The least value then.
    #[inline]
    pub fn min(&self, x: Int) -> i64 {
        x.offset
            + match x.base {
                Base::Lit(lit) => i64::from(self.state.trail.held(lit, self.position)),
                Base::Side(side) => self.state.bounds.lower_at(side, self.position),
            }
    }

    /// The greatest value then.
    #[inline]
    pub fn max(&self, x: Int) -> i64 {
        -self.min(-x)
    }

    /// The least value before any decision.
    pub(crate) fn root_min(&self, x: Int) -> i64 {
        x.offset
            + match x.base {
                Base::Lit(lit) => i64::from(self.state.trail.holds(lit) && self.state.level_of(lit) == 0),
                Base::Side(side) => self.state.bounds.root(side),
            }
    }

    /// Adds an atom that held then to the grounds. The weaker it is, the more is learnt.
    #[inline]
    pub fn cite(&mut self, atom: impl Into<Atom>) {
        self.state.cite(atom.into().resolve(), self.position, self.out);
    }

    /// Cites the lower bound as it was.
    pub fn cite_min(&mut self, x: Int) {
        self.cite(x.at_least(self.min(x)));
    }

    /// Cites the upper bound as it was.
    pub fn cite_max(&mut self, x: Int) {
        self.cite_min(-x);
    }
}

/// `guard -> inner`, for a propagator that knows nothing of guards.
pub(crate) struct Guarded<P> {
    pub guard: Lit,
    pub inner: P,
}

impl<P: Propagator> Propagator for Guarded<P> {
    fn watch(&self, wake: &mut Watches) {
        wake.when(self.guard);
        self.inner.watch(wake);
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        if now.holds(self.guard) { self.inner.propagate(now) } else { Ok(()) }
    }

    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        because.cite(self.guard);
        self.inner.explain(atom, note, because);
    }

    fn is_costly(&self) -> bool {
        self.inner.is_costly()
    }
}
