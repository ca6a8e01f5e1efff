//! The bounds of integer domains, the literals that stand for them, and their history.

use super::trail::{Clash, Reason, Trail};
use crate::Lit;
use crate::int::Side;
use std::collections::BTreeMap;

/// What a bound literal says: `side >= value`.
#[derive(Clone, Copy)]
pub(crate) struct Meaning {
    pub side: Side,
    pub value: i64,
    /// The next weaker literal of the side, or true.
    weaker: Lit,
}

/// Finds the literal of `x >= v`. A literal cuts the domain between two neighbouring values,
/// so a hole of any width costs one.
enum Cuts {
    /// One for each value above `min`, numbered in a row.
    Dense { min: i64, first: usize },
    /// By the least value above the cut.
    Sparse(BTreeMap<i64, Lit>),
}

/// A bound raised above the root.
struct Change {
    /// The trail's length at the time.
    when: u32,
    old: i64,
}

#[derive(Default)]
pub(crate) struct Bounds {
    /// These three go by side.
    lower: Vec<i64>,
    root: Vec<i64>,
    history: Vec<Vec<Change>>,
    /// The side of each change, for undoing.
    log: Vec<Side>,
    cuts: Vec<Cuts>,
    /// By literal code, up to the last bound literal.
    meanings: Vec<Option<Meaning>>,
}

impl Bounds {
    /// A domain with no literals yet.
    pub fn new_sparse(&mut self, min: i64, max: i64) -> Side {
        self.lower.extend([min, -max]);
        self.root.extend([min, -max]);
        self.history.extend([Vec::new(), Vec::new()]);
        self.cuts.push(Cuts::Sparse(BTreeMap::new()));
        Side(self.lower.len() as u32 - 2)
    }

    /// A domain with all its literals.
    pub fn new_dense(&mut self, min: i64, max: i64, trail: &mut Trail) -> Side {
        let side = self.new_sparse(min, max);
        self.cuts[side.domain()] = Cuts::Dense { min, first: trail.lit_count() };
        (min..max).fold(Lit::TRUE, |below, value| self.link(side, value, value + 1, [below, Lit::FALSE], trail));
        side
    }

    /// Makes the literal that chooses between `x <= low` and `x >= high`. The side is the positive one.
    pub fn cut(&mut self, side: Side, low: i64, high: i64, trail: &mut Trail) -> Lit {
        let neighbours = self.around(side, high);
        let lit = self.link(side, low, high, neighbours, trail);
        if let Cuts::Sparse(cuts) = &mut self.cuts[side.domain()] {
            cuts.insert(high, lit);
        }
        lit
    }

    fn link(&mut self, side: Side, low: i64, high: i64, [below, above]: [Lit; 2], trail: &mut Trail) -> Lit {
        let lit = trail.new_lit();
        self.meanings.resize(lit.code(), None);
        self.meanings.push(Some(Meaning { side, value: high, weaker: below }));
        self.meanings.push(Some(Meaning { side: side.opposite(), value: -low, weaker: !above }));
        for (stronger, weaker) in [(above, lit), (!below, !lit)] {
            if let Some(meaning) = &mut self.meanings[stronger.code()] {
                meaning.weaker = weaker;
            }
        }
        lit
    }

    /// The strongest literal that `side >= value` implies, and the weakest that implies it.
    /// They are one literal if it says just that. The value is within the root bounds.
    #[inline]
    pub fn around(&self, side: Side, value: i64) -> [Lit; 2] {
        let high = if side.is_negated() { 1 - value } else { value };
        let [below, above] = match &self.cuts[side.domain()] {
            Cuts::Dense { min, first } => [Lit::from_index(first + (high - min - 1) as usize); 2],
            Cuts::Sparse(cuts) => self.search(cuts, high),
        };
        if side.is_negated() { [!above, !below] } else { [below, above] }
    }

    fn search(&self, cuts: &BTreeMap<i64, Lit>, high: i64) -> [Lit; 2] {
        let Some((_, &above)) = cuts.range(high..).next() else {
            return [cuts.last_key_value().map_or(Lit::TRUE, |cut| *cut.1), Lit::FALSE];
        };
        match (self.meaning(above), self.meaning(!above)) {
            (Some(up), Some(down)) if -down.value >= high => [up.weaker, above],
            _ => [above; 2],
        }
    }

    /// The literal of `side >= value`. If it is new, the current bounds must leave it open.
    #[inline]
    pub fn lit(&mut self, side: Side, value: i64, trail: &mut Trail) -> Lit {
        if value <= self.root[side.index()] {
            return Lit::TRUE;
        }
        if value > -self.root[side.opposite().index()] {
            return Lit::FALSE;
        }
        match self.around(side, value) {
            [below, above] if below == above => below,
            _ if side.is_negated() => !self.cut(side.opposite(), -value, 1 - value, trail),
            _ => self.cut(side, value - 1, value, trail),
        }
    }

    /// `value`, or the end of the hole that it lies in. It is above the root's lower bound.
    pub fn round_up(&self, side: Side, value: i64) -> i64 {
        self.meaning(self.around(side, value)[0]).map_or(value, |meaning| meaning.value.max(value))
    }

    #[inline]
    pub fn meaning(&self, lit: Lit) -> Option<Meaning> {
        self.meanings.get(lit.code()).copied().flatten()
    }

    #[inline]
    pub fn lower(&self, side: Side) -> i64 {
        self.lower[side.index()]
    }

    pub fn root(&self, side: Side) -> i64 {
        self.root[side.index()]
    }

    pub fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        (0..self.lower.len() as u32).map(Side)
    }

    /// Raises a bound. Returns whether it moved.
    #[inline]
    pub fn raise(&mut self, side: Side, value: i64, trail: &Trail) -> bool {
        let (at, old) = (side.index(), self.lower(side));
        if value <= old {
            return false;
        }
        self.lower[at] = value;
        if trail.level == 0 {
            self.root[at] = value;
        } else {
            self.history[at].push(Change { when: trail.lits.len() as u32, old });
            self.log.push(side);
        }
        true
    }

    /// Makes the weaker literals of a side follow `lit`.
    #[inline]
    pub fn propagate(&self, lit: Lit, trail: &mut Trail) -> Result<(), Clash> {
        let mut last = lit;
        while let Some(Meaning { weaker, .. }) = self.meaning(last)
            && !trail.holds(weaker)
        {
            trail.imply(weaker, Reason::Lit(lit))?;
            last = weaker;
        }
        Ok(())
    }

    /// The bound when the trail was `position` long.
    #[inline]
    pub fn lower_at(&self, side: Side, position: u32) -> i64 {
        let changes = &self.history[side.index()];
        if changes.last().is_none_or(|last| last.when <= position) {
            return self.lower(side);
        }
        changes[changes.partition_point(|change| change.when <= position)].old
    }

    /// The weakest literal from before `position` that shows `side >= value`, which held then.
    pub fn witness(&self, side: Side, value: i64, position: u32, trail: &Trail) -> Lit {
        if value <= self.root[side.index()] {
            return Lit::TRUE;
        }
        let mut lit = self.around(side, value)[1];
        // It may have been put on the trail after a stronger one that implies it.
        while !trail.held(lit, position)
            && let Some(opposite) = self.meaning(!lit)
        {
            lit = !opposite.weaker;
        }
        lit
    }

    pub fn mark(&self) -> usize {
        self.log.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for side in self.log.drain(mark..).rev() {
            if let Some(change) = self.history[side.index()].pop() {
                self.lower[side.index()] = change.old;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Lit, Model, Reasoner};

    #[test]
    fn a_hole_of_any_width_costs_one_literal() {
        let mut model = Model::new();
        let x = model.int_in([0, 1_000_000_000]).unwrap();
        let high = model.lit(x.at_least(7));
        assert_eq!(model.lit(x.equals(1_000_000_000)), high);
        assert_eq!(model.lit(x.at_most(999)), !high);
        assert_eq!(model.lit(x.equals(5)), Lit::FALSE);
        assert_eq!(model.state().lit_count(), 2);
    }

    #[test]
    fn literals_made_on_demand_imply_each_other_and_are_undone() {
        let mut model = Model::new();
        let x = model.int(0..=1_000_000_000).unwrap();
        let [high, low, middle] = [900, 100, 500].map(|value| model.lit(x.at_least(value)));
        let mut reasoner = Reasoner::new(model);
        assert_eq!(reasoner.assume(middle), Ok(true));
        assert_eq!([low, high].map(|lit| reasoner.state().value(lit)), [Some(true), None]);
        assert_eq!(reasoner.assume(!high), Ok(true));
        assert_eq!((reasoner.state().min(x), reasoner.state().max(x), reasoner.state().min(-x)), (500, 899, -899));
        reasoner.retract(0);
        assert_eq!((reasoner.state().min(x), reasoner.state().max(x)), (0, 1_000_000_000));
    }
}
