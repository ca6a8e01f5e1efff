//! `all_different` on integers that have no literal for each value: no two are fixed to the same one,
//! and bounds move past those that are taken.

use crate::core::{Map, mixed};
use crate::{Atom, Conflict, Context, Explanation, Int, Propagator, Trailed, Watches};

#[derive(Clone)]
pub(super) struct TakenValues {
    xs: Vec<Int>,
    exempt: Option<i64>,
    /// How many open integers have their bounds moved, from the first: those that a search takes next. A bound
    /// that moves costs a literal, so moving all of `n` integers past each value would cost `n^2`.
    moved: usize,
    /// The integers before this index are fixed.
    first_open: Trailed,
    /// By value: the integer that took it last. It is not trailed, so it counts only while that is still so.
    owners: Map<i64, usize>,
    /// By integer: the value that it took last.
    last_taken: Vec<Option<i64>>,
}

impl TakenValues {
    pub fn new(xs: Vec<Int>, exempt: Option<i64>, moved: usize, first_open: Trailed) -> TakenValues {
        TakenValues { last_taken: vec![None; xs.len()], xs, exempt, moved, first_open, owners: Map::default() }
    }

    fn owner(&self, value: i64, now: &Context) -> Option<usize> {
        self.owners.get(&mixed(value)).copied().filter(|&owner| now.fixed(self.xs[owner]) == Some(value))
    }

    fn take(&mut self, index: usize, value: i64, now: &mut Context) -> Result<(), Conflict> {
        if let Some(owner) = self.owner(value, now).filter(|&owner| owner != index) {
            return now.fail_because(|because| {
                because.cite(self.xs[owner].equals(value));
                because.cite(self.xs[index].equals(value));
            });
        }
        if let Some(old) = self.last_taken[index].replace(value)
            && self.owners.get(&mixed(old)) == Some(&index)
        {
            self.owners.remove(&mixed(old));
        }
        self.owners.insert(mixed(value), index);
        Ok(())
    }

    fn move_bounds(&self, x: Int, now: &mut Context) -> Result<(), Conflict> {
        let (mut min, mut max) = (now.min(x), now.max(x));
        while min <= max && self.owner(min, now).is_some() {
            min += 1;
        }
        while min < max && self.owner(max, now).is_some() {
            max -= 1;
        }
        now.infer(x.at_least(min), 0)?;
        now.infer(x.at_most(max), 0)
    }
}

impl Propagator for TakenValues {
    fn kind(&self) -> &'static str {
        "all_different"
    }

    fn watch(&self, wake: &mut Watches) {
        for (index, &x) in self.xs.iter().enumerate() {
            wake.bounds(x);
            wake.tagged(index).fixed(x);
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        while let Some(index) = now.next_change() {
            if let Some(value) = now.fixed(self.xs[index]).filter(|&value| Some(value) != self.exempt) {
                self.take(index, value, now)?;
            }
        }
        let mut next = now.get(self.first_open) as usize;
        for count in 0..self.moved {
            let Some(open) = (next..self.xs.len()).find(|&index| now.fixed(self.xs[index]).is_none()) else { break };
            if count == 0 {
                now.set(self.first_open, open as i64);
            }
            self.move_bounds(self.xs[open], now)?;
            next = open + 1;
        }
        Ok(())
    }

    fn explain(&mut self, atom: Atom, _: usize, because: &mut Explanation) {
        let passed = match atom {
            Atom::AtLeast(x, min) => {
                because.cite_min(x);
                because.min(x)..min
            }
            Atom::AtMost(x, max) => {
                because.cite_max(x);
                max + 1..because.max(x) + 1
            }
            _ => unreachable!("no rule infers {atom:?}"),
        };
        for value in passed {
            because.cite(self.xs[self.owners[&mixed(value)]].equals(value));
        }
    }
}
