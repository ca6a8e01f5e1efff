//! Between atoms and literals: reading an atom, making it true, and finding what shows it.

use super::{Clash, Reason, State};
use crate::int::{Base, Fact, Side};
use crate::{Atom, Int, Lit};

impl State {
    /// Whether the atom is known to hold.
    #[inline]
    pub fn holds(&self, atom: impl Into<Atom>) -> bool {
        match atom.into().resolve() {
            Fact::Lit(lit) => self.trail.holds(lit),
            Fact::Bound(side, value) => self.bounds.lower(side) >= value,
            fact => self.held(fact, u32::MAX),
        }
    }

    /// The values left, from the least. Holes of any width are skipped in one step.
    pub fn values(&self, x: Int) -> impl Iterator<Item = i64> + '_ {
        let next = move |&value: &i64| match x.base {
            _ if value >= self.max(x) => None,
            Base::Lit(_) => Some(value + 1),
            Base::Side(side) => Some(self.bounds.round_up(side, x.unshift(value + 1)) + x.offset),
        };
        std::iter::successors(Some(self.min(x)), next).filter(move |&value| !self.holds(x.differs(value)))
    }

    /// Whether the fact held when the trail was `position` long.
    #[inline]
    pub(crate) fn held(&self, fact: Fact, position: u32) -> bool {
        let lower = |side| self.bounds.lower_at(side, position);
        match fact {
            Fact::Lit(lit) => self.trail.held(lit, position),
            Fact::Bound(side, value) => lower(side) >= value,
            Fact::Value(side, value, equal) => {
                let (min, max) = (lower(side), -lower(side.opposite()));
                let said = || self.said(side, value, equal, position).is_some();
                match equal {
                    true => min >= value && max <= value || said(),
                    false if value < min || max < value => true,
                    false => said() || min < value && value < max && self.bounds.round_up(side, value) > value,
                }
            }
        }
    }

    /// The literal of `x = v` or `x != v`, if it exists and held.
    fn said(&self, side: Side, value: i64, equal: bool, position: u32) -> Option<Lit> {
        let lit = self.equalities.get(&(side.0, value))?.is(equal);
        self.trail.held(lit, position).then_some(lit)
    }

    /// Lists literals from before `position` that show a fact which held then.
    #[inline]
    pub(crate) fn cite(&self, fact: Fact, position: u32, out: &mut Vec<Lit>) {
        debug_assert!(self.held(fact, position), "an explanation cites what did not hold");
        let bound = |side, value| self.bounds.witness(side, value, position, &self.trail);
        let reached = |side, value| self.held(Fact::Bound(side, value), position);
        match fact {
            Fact::Lit(lit) => out.push(lit),
            Fact::Bound(side, value) => out.push(bound(side, value)),
            Fact::Value(side, value, equal) => match self.said(side, value, equal, position) {
                Some(lit) => out.push(lit),
                None if equal => out.extend([bound(side, value), bound(side.opposite(), -value)]),
                None if reached(side, value + 1) => out.push(bound(side, value + 1)),
                None if reached(side.opposite(), 1 - value) => out.push(bound(side.opposite(), 1 - value)),
                None => {}
            },
        }
    }

    /// The literal of a fact. If it has to be made, the fact must be open, or the level 0.
    pub(crate) fn lit(&mut self, fact: Fact) -> Lit {
        match fact {
            Fact::Lit(lit) => lit,
            Fact::Bound(side, value) => self.bounds.lit(side, value, &mut self.trail),
            Fact::Value(side, value, equal) => self.equality(side, value).is(equal),
        }
    }

    fn equality(&mut self, side: Side, value: i64) -> Lit {
        if let Some(&lit) = self.equalities.get(&(side.0, value)) {
            return lit;
        }
        let above = self.lit(Fact::Bound(side, value));
        let below = self.lit(Fact::Bound(side.opposite(), -value));
        match (above, below) {
            (Lit::TRUE, lit) | (lit, Lit::TRUE) => lit,
            _ if above == !below => Lit::FALSE,
            _ => {
                let lit = self.new_lit(self.domain_owners[side.domain()]);
                let (open, other) = if self.value(above).is_none() { (above, below) } else { (below, above) };
                self.clauses.add_pair(!lit, above);
                self.clauses.add_pair(!lit, below);
                self.clauses.add(&[lit, !open, !other], 0, 0);
                self.equalities.insert((side.0, value), lit);
                lit
            }
        }
    }

    /// Makes a fact true. Neither it nor its negation may be known to hold.
    #[inline]
    pub(crate) fn enforce(&mut self, fact: Fact, reason: Reason) -> Result<(), Clash> {
        let Fact::Bound(side, value) = fact else {
            let lit = self.lit(fact);
            return self.trail.imply(lit, reason);
        };
        // At the root nothing is ever explained, so a bound can move without a literal of its own.
        let lit = if self.level() == 0 { self.bounds.around(side, value)[0] } else { self.lit(fact) };
        self.trail.imply(lit, reason)?;
        if self.trail.deferred.is_none() {
            self.raise(side, self.bounds.meaning(lit).map_or(value, |meaning| meaning.value.max(value)));
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn raise(&mut self, side: Side, value: i64) {
        if self.bounds.raise(side, value, &self.trail) {
            self.agenda.wake_side(side);
        }
    }
}
