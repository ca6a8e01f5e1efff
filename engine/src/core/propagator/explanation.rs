//! How a propagator gives a reason.

use crate::core::{Atom, Base, Int, Lit, State};

/// The domains as they were when an inference was made, and a place to cite its reason.
pub struct Explanation<'a> {
    pub(crate) state: &'a State,
    /// The trail's length at the time of the inference.
    pub(crate) position: u32,
    pub(crate) out: &'a mut Vec<Lit>,
}

impl Explanation<'_> {
    /// Whether the atom held at the time of the inference.
    #[inline]
    pub fn held(&self, atom: impl Into<Atom>) -> bool {
        self.state.held(atom.into().resolve(), self.position)
    }

    /// The least value of `x` at the time of the inference.
    #[inline]
    pub fn min(&self, x: Int) -> i64 {
        match x.base {
            Base::Lit(lit) => x.offset + i64::from(self.state.trail.held(lit, self.position)),
            Base::Signed(var) => x.offset + self.state.bounds.lower_at(var, self.position),
        }
    }

    /// The greatest value of `x` at the time of the inference.
    #[inline]
    pub fn max(&self, x: Int) -> i64 {
        -self.min(-x)
    }

    /// The only value of `x` at the time of the inference, if its bounds had met.
    pub fn fixed(&self, x: Int) -> Option<i64> {
        let min = self.min(x);
        (min == self.max(x)).then_some(min)
    }

    /// Adds to the reason an atom that held at the time of the inference. The weaker it is, the more is learnt.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn cite(&mut self, atom: impl Into<Atom>) {
        let atom = atom.into();
        debug_assert!(
            self.held(atom),
            "a reason cites `{}`, which did not hold",
            self.state.describe_resolved(atom.resolve())
        );
        self.state.cite(atom.resolve(), self.position, self.out);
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
