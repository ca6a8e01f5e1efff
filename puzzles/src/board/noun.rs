//! Counts in words.

use crate::{Deduction, Place, Pos, Symbol};
use std::ops::RangeInclusive;

/// The words for one and for several of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Noun {
    singular: &'static str,
    pub(crate) plural: &'static str,
}

impl Noun {
    /// Such as `["tent", "tents"]`.
    pub const fn new([singular, plural]: [&'static str; 2]) -> Noun {
        Noun { singular, plural }
    }

    /// "no tents", "one tent", "12 tents"
    pub fn amount(self, count: usize) -> String {
        let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
        let number = words.get(count).map_or(count.to_string(), |word| word.to_string());
        let noun = if count == 1 { self.singular } else { self.plural };
        format!("{number} {noun}")
    }

    /// Why a `place` that is to have `count` of these settles the cells that are `inside` it, if it does.
    pub fn reason(
        self,
        place: Place,
        count: usize,
        symbol: Symbol,
        deduction: &Deduction,
        inside: impl Fn(Pos) -> bool,
    ) -> Option<String> {
        let changes: Vec<_> = deduction.changes.iter().filter(|change| inside(change.pos)).collect();
        let amount = self.amount(count);
        if changes.is_empty() {
            None
        } else if count == 0 {
            Some(format!("{place} has {amount}"))
        } else if changes.iter().any(|change| change.values.contains(&symbol)) {
            Some(format!("{place} needs every place left for its {amount}"))
        } else {
            Some(format!("{place} already has its {amount}"))
        }
    }

    /// "has two tents" or "has room for only one tent", if the count that is `wanted` is no longer `possible`.
    pub fn shortfall(self, wanted: usize, possible: RangeInclusive<usize>) -> Option<String> {
        let (least, most) = possible.into_inner();
        if (least..=most).contains(&wanted) {
            None
        } else if wanted > most && most > least {
            Some(format!("has room for only {}", self.amount(most)))
        } else {
            Some(format!("has {}", self.amount(least)))
        }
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
