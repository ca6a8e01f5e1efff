//! Counts in words.

use std::ops::RangeInclusive;

/// The words for one and for several of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Noun {
    singular: &'static str,
    pub plural: &'static str,
}

impl Noun {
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
