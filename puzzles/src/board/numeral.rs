//! Numbers as formats write them.

/// What a format writes at a place that may have a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numeral {
    /// Nothing.
    #[default]
    Blank,
    /// A clue whose number is not given, such as a plain wall or a question mark.
    Hidden,
    /// This number.
    Is(usize),
}

impl Numeral {
    /// Its number, if that is given.
    pub fn number(self) -> Option<usize> {
        match self {
            Numeral::Is(number) => Some(number),
            Numeral::Blank | Numeral::Hidden => None,
        }
    }
}

impl From<Option<usize>> for Numeral {
    fn from(number: Option<usize>) -> Numeral {
        number.map_or(Numeral::Blank, Numeral::Is)
    }
}
