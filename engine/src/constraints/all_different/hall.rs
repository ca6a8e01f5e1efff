//! Bounds consistency for `all_different`.
//!
//! A *Hall interval* has as many values as there are integers that lie within it, so every other
//! integer must leave it. To find them, the integers are taken by upper bound, and each is given the
//! first free value from its lower bound on. Whenever a run of taken values reaches the upper bound
//! of the latest, that run is a Hall interval. Upper bounds move by the same rule, on the negated integers.

use crate::{Atom, Conflict, Context, Explanation, Int, Priority, Propagator, Watches};
use std::cmp::Reverse;
use std::ops::RangeInclusive;

#[derive(Clone)]
pub(super) struct HallIntervals {
    /// The integers, and their negations.
    sides: [Side; 2],
    /// If this is false, only integers that the search has narrowed move, as each move costs a literal.
    prunes_all: bool,
    // The rest is built afresh in each run.
    slots: Slots,
    /// The Hall intervals found so far, in order and disjoint.
    intervals: Vec<RangeInclusive<i64>>,
    /// A buffer for an explanation: the lower bound and the index of each integer that may be in the interval.
    inside: Vec<(Reverse<i64>, usize)>,
}

#[derive(Clone)]
struct Side {
    xs: Vec<Int>,
    exempt: Option<i64>,
    /// The bounds of each integer at the start of the run.
    bounds: Vec<Bounds>,
    /// The indices in order of each bound. They change little between runs, and so sort quickly.
    by_min: Vec<usize>,
    by_max: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Bounds {
    min: i64,
    max: i64,
}

impl Side {
    fn new(xs: Vec<Int>, exempt: Option<i64>) -> Side {
        let indices: Vec<usize> = (0..xs.len()).collect();
        Side { xs, exempt, bounds: Vec::new(), by_min: indices.clone(), by_max: indices }
    }

    fn read_bounds(&mut self, now: &Context) {
        self.bounds.clear();
        self.bounds.extend(self.xs.iter().map(|&x| Bounds { min: now.min(x), max: now.max(x) }));
        self.by_min.sort_by_key(|&index| self.bounds[index].min);
        self.by_max.sort_by_key(|&index| self.bounds[index].max);
    }

    /// Whether the integer is sure to use up a value.
    fn needs_value(&self, index: usize) -> bool {
        let Bounds { min, max } = self.bounds[index];
        self.exempt.is_none_or(|exempt| exempt < min || max < exempt)
    }
}

/// The values that the integers would be given if they had no upper bounds, in order: one for each,
/// however wide the domains are. A spare slot, which is never taken, ends each run of neighbouring values.
#[derive(Clone, Default)]
struct Slots {
    slots: Vec<Slot>,
    /// By integer: the slot of its lower bound.
    firsts: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Slot {
    value: i64,
    /// This slot if it is free, or else a later slot with none free before it: a union-find forest.
    next_free: usize,
    /// For a free slot: the first of the taken slots just before it, or the slot itself.
    run_start: usize,
}

impl Slots {
    fn lay_out(&mut self, side: &Side) {
        self.slots.clear();
        self.firsts.resize(side.xs.len(), 0);
        let mut next_value = i64::MIN;
        for &index in side.by_min.iter().filter(|&&index| side.needs_value(index)) {
            let min = side.bounds[index].min;
            if min > next_value {
                self.push(next_value);
                next_value = min;
            }
            self.firsts[index] = self.slots.len() - (next_value - min) as usize;
            self.push(next_value);
            next_value += 1;
        }
        self.push(next_value);
    }

    fn push(&mut self, value: i64) {
        let index = self.slots.len();
        self.slots.push(Slot { value, next_free: index, run_start: index });
    }

    fn first_free(&mut self, mut slot: usize) -> usize {
        while self.slots[slot].next_free != slot {
            let further = self.slots[self.slots[slot].next_free].next_free;
            self.slots[slot].next_free = further;
            slot = further;
        }
        slot
    }

    /// Gives the integer its value, and returns the run of taken values that this lies in.
    fn take(&mut self, index: usize) -> RangeInclusive<i64> {
        let slot = self.first_free(self.firsts[index]);
        let after = self.first_free(slot + 1);
        let start = self.slots[slot].run_start;
        self.slots[slot].next_free = after;
        self.slots[after].run_start = start;
        self.slots[start].value..=self.slots[after - 1].value
    }
}

impl HallIntervals {
    pub fn new(xs: Vec<Int>, exempt: Option<i64>, prunes_all: bool) -> HallIntervals {
        let negated = Side::new(xs.iter().map(|&x| -x).collect(), exempt.map(|value| -value));
        let sides = [Side::new(xs, exempt), negated];
        HallIntervals { sides, prunes_all, slots: Slots::default(), intervals: Vec::new(), inside: Vec::new() }
    }

    fn raise_lower_bounds(&mut self, now: &mut Context, side_index: usize) -> Result<(), Conflict> {
        let side = &mut self.sides[side_index];
        side.read_bounds(now);
        self.slots.lay_out(side);
        self.intervals.clear();
        for &index in &side.by_max {
            let (x, Bounds { min, max }) = (side.xs[index], side.bounds[index]);
            let next = self.intervals.partition_point(|interval| *interval.end() < min);
            if let Some(interval) = self.intervals.get(next).filter(|interval| interval.contains(&min)) {
                let is_narrowed = min > now.root_min(x) || max < -now.root_min(-x);
                let fails = *interval.end() >= max;
                if self.prunes_all || now.level() == 0 || is_narrowed || fails {
                    now.infer(x.at_least(interval.end() + 1), 2 * index + side_index)?;
                }
            }
            if side.needs_value(index) {
                let run = self.slots.take(index);
                if *run.end() == max {
                    while self.intervals.pop_if(|inner| inner.start() >= run.start()).is_some() {}
                    self.intervals.push(run);
                }
            }
        }
        Ok(())
    }
}

impl Propagator for HallIntervals {
    fn kind(&self) -> &'static str {
        "all_different (Hall intervals)"
    }

    fn watch(&self, wake: &mut Watches) {
        for &x in &self.sides[0].xs {
            wake.bounds(x);
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        self.raise_lower_bounds(now, 0)?;
        self.raise_lower_bounds(now, 1)
    }

    /// Cites the shortest Hall interval that ends below the new bound and takes in the old.
    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        let Atom::AtLeast(x, bound) = atom else { unreachable!("no rule infers {atom:?}") };
        let (pushed, xs) = (note / 2, &self.sides[note % 2].xs);
        let below = (0..xs.len()).filter(|&index| index != pushed && because.max(xs[index]) < bound);
        self.inside.clear();
        self.inside.extend(below.map(|index| (Reverse(because.min(xs[index])), index)));
        self.inside.sort_unstable();
        let old_min = because.min(x);
        let is_full = |&size: &usize| {
            let (Reverse(least_min), _) = self.inside[size - 1];
            bound - size as i64 <= least_min.min(old_min)
        };
        let size = (1..=self.inside.len()).find(is_full).expect("a Hall interval stays full");
        let start = bound - size as i64;
        because.cite(x.at_least(start));
        for &(_, index) in &self.inside[..size] {
            because.cite(xs[index].at_least(start));
            because.cite(xs[index].at_most(bound - 1));
        }
    }

    fn priority(&self) -> Priority {
        Priority::Low
    }
}
