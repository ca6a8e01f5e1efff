//! Literals: the engine's unit of knowledge.

use std::{fmt, ops::Not};

/// A Boolean variable or its negation (`!lit`).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(pub(crate) u32);

impl Lit {
    /// Holds in every model.
    pub const TRUE: Lit = Lit(0);
    /// Holds in no model.
    pub const FALSE: Lit = Lit(1);

    /// The positive literal with this [`index`](Lit::index).
    pub fn from_index(index: usize) -> Lit {
        Lit((index as u32) << 1)
    }

    /// A number below [`State::lit_count`](crate::State::lit_count), shared with the negation.
    pub fn index(self) -> usize {
        (self.0 >> 1) as usize
    }

    /// This literal if `value` is true, its negation otherwise.
    pub fn is(self, value: bool) -> Lit {
        Lit(self.0 ^ u32::from(!value))
    }

    pub(crate) fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// A table index that tells the literal from its negation.
    pub(crate) fn code(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Lit;

    fn not(self) -> Lit {
        Lit(self.0 ^ 1)
    }
}

impl From<bool> for Lit {
    fn from(value: bool) -> Lit {
        Lit::TRUE.is(value)
    }
}

impl fmt::Debug for Lit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}b{}", if self.is_positive() { "" } else { "!" }, self.index())
    }
}
