//! How to constrain the chosen variable in the first branch. Nothing here lists a domain, so any width will do.

use crate::{Atom, Int, Random, State};
use std::ops::RangeInclusive;

/// What the first branch says of the chosen variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueChoice {
    /// Take the value.
    Indomain(Value),
    /// Exclude the value.
    Outdomain(Value),
    /// The lower half.
    Split,
    /// The upper half.
    ReverseSplit,
    /// Either half.
    RandomSplit,
    /// The values up to the first hole, or else the lower half.
    Interval,
}

/// One value of a domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// The least value.
    Min,
    /// The greatest value.
    Max,
    /// The median value; of two, the lower.
    Median,
    /// The nearest to the mean of the bounds; of two, the lower.
    Middle,
    /// Any value, at random.
    Random,
}

impl ValueChoice {
    /// The first branch on `x`, which must be open.
    pub(super) fn choose(self, state: &State, x: Int, random: &mut Random) -> Atom {
        let lower_half = x.at_most(midpoint(state, x));
        match self {
            ValueChoice::Indomain(value) => value.taken(state, x, random),
            ValueChoice::Outdomain(value) => !value.taken(state, x, random),
            ValueChoice::RandomSplit if random.below(2) == 0 => lower_half,
            ValueChoice::Split => lower_half,
            ValueChoice::ReverseSplit | ValueChoice::RandomSplit => !lower_half,
            ValueChoice::Interval => {
                let first_hole = state.holes(x).map(|hole| *hole.start()).min();
                first_hole.map_or(lower_half, |start| x.at_most(start - 1))
            }
        }
    }
}

impl Value {
    /// That `x` takes this value. At an end it is a bound, which needs no equality literal.
    fn taken(self, state: &State, x: Int, random: &mut Random) -> Atom {
        let (min, max) = (state.min(x), state.max(x));
        let value = match self {
            Value::Min => min,
            Value::Max => max,
            Value::Median => nth_value(state, x, (domain_size(state, x) - 1) / 2),
            Value::Random => nth_value(state, x, random.bits() % domain_size(state, x)),
            Value::Middle => {
                let midpoint = midpoint(state, x);
                let candidates = intervals(state, x).into_iter().flat_map(|interval| {
                    [midpoint, midpoint + 1].map(|value| value.clamp(*interval.start(), *interval.end()))
                });
                candidates.min_by_key(|value| value.abs_diff(min).abs_diff(value.abs_diff(max))).unwrap_or(min)
            }
        };
        if value == min {
            x.at_most(min)
        } else if value == max {
            x.at_least(max)
        } else {
            x.equals(value)
        }
    }
}

fn midpoint(state: &State, x: Int) -> i64 {
    state.min(x) + (state.max(x).abs_diff(state.min(x)) / 2) as i64
}

fn length(range: &RangeInclusive<i64>) -> u64 {
    range.end().abs_diff(*range.start()) + 1
}

pub(super) fn domain_size(state: &State, x: Int) -> u64 {
    length(&(state.min(x)..=state.max(x))) - state.holes(x).map(|hole| length(&hole)).sum::<u64>()
}

/// The domain as ranges, in order.
fn intervals(state: &State, x: Int) -> Vec<RangeInclusive<i64>> {
    let mut holes: Vec<RangeInclusive<i64>> = state.holes(x).collect();
    holes.sort_unstable_by_key(|hole| *hole.start());
    let mut intervals = Vec::new();
    let mut start = state.min(x);
    for hole in holes {
        intervals.push(start..=hole.start() - 1);
        start = hole.end() + 1;
    }
    intervals.push(start..=state.max(x));
    intervals.retain(|interval| !interval.is_empty());
    intervals
}

/// The value of `x` that has so many others below it.
fn nth_value(state: &State, x: Int, mut index: u64) -> i64 {
    for interval in intervals(state, x) {
        if index < length(&interval) {
            return interval.start().saturating_add_unsigned(index);
        }
        index -= length(&interval);
    }
    unreachable!("the index is below the size of the domain")
}
