//! Totals that clues give.

use crate::Clue;
use std::ops::RangeInclusive;

/// How many of something a puzzle has, by one way of counting. See [`Rules::agree`](crate::Rules::agree).
#[derive(Clone, Debug)]
pub struct Total {
    pub(crate) name: String,
    pub(crate) clues: Vec<Clue>,
    /// Wide enough that no clues overflow it.
    pub(crate) amount: u128,
}

impl Total {
    /// The sum of `amounts`, which rests on `clues`. The `name` is a phrase such as "the rows".
    pub fn new(name: &str, clues: impl IntoIterator<Item = Clue>, amounts: impl IntoIterator<Item = usize>) -> Total {
        let amount = amounts.into_iter().map(|amount| amount as u128).sum();
        Total { name: name.into(), clues: clues.into_iter().collect(), amount }
    }
}

/// Ways of counting the same things.
pub(crate) struct Census {
    pub things: String,
    pub totals: Vec<Total>,
}

impl Census {
    /// Each two totals that differ.
    pub fn disagreements(&self) -> impl Iterator<Item = [&Total; 2]> {
        let pairs =
            self.totals.iter().enumerate().flat_map(|(index, b)| self.totals[..index].iter().map(move |a| [a, b]));
        pairs.filter(|[a, b]| a.amount != b.amount)
    }
}

/// For a checker: the least and the most that a total can come to, if each open part may be up to `most`.
pub fn possible_total(parts: impl IntoIterator<Item = Option<usize>>, most: usize) -> RangeInclusive<usize> {
    let (mut certain, mut open) = (0, 0);
    for part in parts {
        certain += part.unwrap_or(0);
        open += usize::from(part.is_none());
    }
    certain..=certain + open * most
}
