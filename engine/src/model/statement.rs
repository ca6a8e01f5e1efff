//! What a model can be told to require.

use crate::{Atom, Lit, Model};

/// Something that holds or does not: a [`Lit`], an [`Atom`] or a [`Condition`](crate::Condition).
pub trait Statement {
    /// What [`Model::require`] gives back: `()`, or for a condition, whose numbers may be too large,
    /// `Result<(), Error>`.
    type Outcome;

    /// The same as [`Model::require`].
    fn require_in(self, model: &mut Model) -> Self::Outcome;
}

impl<A: Into<Atom>> Statement for A {
    type Outcome = ();

    fn require_in(self, model: &mut Model) {
        model.implies(Lit::TRUE, self);
    }
}

impl Model {
    /// The literal, atom or condition holds.
    pub fn require<S: Statement>(&mut self, statement: S) -> S::Outcome {
        statement.require_in(self)
    }
}
