//! What is wrong with a position.

use crate::{Place, Rule};
use std::fmt::{self, Display, Formatter};

/// One way in which a position breaks a law. It prints as its `text`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The name of the law.
    pub law: &'static str,
    /// Where it is broken. The place of a clue, a line or a region comes before single cells.
    pub places: Vec<Place>,
    /// The fault in words, with no capital or full stop.
    pub text: String,
}

impl Rule {
    /// A fault against this rule.
    pub fn fault(self, places: impl IntoIterator<Item = impl Into<Place>>, text: impl ToString) -> Fault {
        Fault { law: self.name, places: places.into_iter().map(Into::into).collect(), text: text.to_string() }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
