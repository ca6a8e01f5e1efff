//! What cells hold.

use std::fmt;

/// What a cell of an answer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Symbol {
    /// Printed side by side. `?` is taken: it stands for an open cell.
    Char(char),
    /// Printed with spaces between.
    Number(u32),
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Symbol::Char(letter) => letter.fmt(f),
            Symbol::Number(number) => number.fmt(f),
        }
    }
}

impl Symbol {
    /// The number or the digit that it is.
    pub fn value(self) -> Option<usize> {
        match self {
            Symbol::Char(letter) => letter.to_digit(10).map(|digit| digit as usize),
            Symbol::Number(number) => Some(number as usize),
        }
    }
}
