//! How a propagator subscribes to events.

use crate::core::{Atom, Base, Int, State, Subscriber, Trigger};

/// Collects what wakes a propagator.
pub struct Watches<'a> {
    pub(crate) state: &'a mut State,
    pub(crate) subscriber: Subscriber,
}

impl Watches<'_> {
    /// Events watched through the result also say that they happened, by giving `tag` to
    /// [`Context::next_change`](crate::Context::next_change). A tag is usually a variable's index.
    ///
    /// # Panics
    ///
    /// If the tag does not fit in 32 bits.
    #[must_use = "only events watched through the result carry the tag"]
    pub fn tagged(&mut self, tag: usize) -> Watches<'_> {
        let tag = u32::try_from(tag).expect("a tag fits in 32 bits");
        let propagator = self.subscriber.propagator;
        self.state.log_change(propagator, tag);
        Watches { state: self.state, subscriber: Subscriber { propagator, tag: Some(tag) } }
    }

    /// Wake when the atom or literal becomes true.
    pub fn when(&mut self, atom: impl Into<Atom>) {
        let lit = self.state.pinned_lit(atom.into());
        if self.state.value(lit).is_none() {
            self.state.subscriptions.add(Trigger::Lit(lit), self.subscriber);
        }
    }

    /// Wake when the least value rises.
    pub fn min(&mut self, x: Int) {
        match x.base {
            Base::Lit(lit) => self.when(lit),
            Base::Signed(var) => self.state.subscriptions.add(Trigger::Bound(var), self.subscriber),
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

    /// Wake when only one value is left.
    pub fn fixed(&mut self, x: Int) {
        match x.base {
            Base::Lit(_) => self.bounds(x),
            Base::Signed(var) => self.state.subscriptions.add(Trigger::Fixed(var.domain()), self.subscriber),
        }
    }

    /// Wake when any value is removed.
    pub fn domain(&mut self, x: Int) {
        self.bounds(x);
        if let Base::Signed(var) = x.base {
            self.state.subscribe_to_holes(var, self.subscriber);
        }
    }
}
