//! Between atoms and literals: reading an atom, making it true, and finding the literals that show it.
//!
//! Three clauses tie `[x = v]` to `[x >= v]` and `[x <= v]`. So the bounds of `x` follow an equality
//! only once unit propagation has run.

use super::{Conflict, NOW, Reason, Sink, State};
use crate::core::{Atom, Base, Int, Lit, Resolved, SignedVar};
use std::ops::RangeInclusive;

impl State {
    /// Whether the atom is known to hold.
    #[inline]
    pub fn holds(&self, atom: impl Into<Atom>) -> bool {
        match atom.into().resolve() {
            Resolved::Lit(lit) => self.trail.holds(lit),
            Resolved::AtLeast(var, value) => self.bounds.lower(var) >= value,
            atom => self.held(atom, NOW),
        }
    }

    /// The values left, from the least. Holes of any width are skipped in one step.
    pub fn values(&self, x: Int) -> impl Iterator<Item = i64> + '_ {
        let next = move |&value: &i64| {
            if value >= self.max(x) {
                return None;
            }
            match x.base {
                Base::Lit(_) => Some(value + 1),
                Base::Signed(var) => Some(self.encoding.round_up(var, x.base_value(value + 1)) + x.offset),
            }
        };
        std::iter::successors(Some(self.min(x)), next).filter(move |&value| !self.holds(x.differs(value)))
    }

    /// The ranges that [`values`](State::values) skips between the bounds. They are disjoint, in no order, and
    /// may be neighbours. It takes time for each literal of `x`, however wide that is.
    pub fn holes(&self, x: Int) -> impl Iterator<Item = RangeInclusive<i64>> + '_ {
        let var = match x.base {
            Base::Signed(var) => Some(var),
            Base::Lit(_) => None,
        };
        var.into_iter().flat_map(move |var| {
            let positive = var.unsigned();
            let (min, max) = (self.bounds.lower(positive), -self.bounds.lower(-positive));
            let is_removed = move |&(value, lit): &(i64, Lit)| min < value && value < max && self.trail.holds(!lit);
            let removed = self.equalities.of(var).filter(is_removed).map(|(value, _)| (value, value));
            let holes = self.encoding.holes(var.domain(), min, max).chain(removed);
            holes.map(move |(first, last)| {
                if var.is_negated() { x.offset - last..=x.offset - first } else { x.offset + first..=x.offset + last }
            })
        })
    }

    /// The equality literals of `x`, each with its value.
    pub(crate) fn equality_lits(&self, x: Int) -> Vec<(i64, Lit)> {
        let Base::Signed(var) = x.base else { return Vec::new() };
        let sign = if var.is_negated() { -1 } else { 1 };
        self.equalities.of(var).map(|(value, lit)| (x.offset.saturating_add(sign * value), lit)).collect()
    }

    /// Whether the atom held when the trail was `position` long.
    #[inline]
    pub(crate) fn held(&self, atom: Resolved, position: u32) -> bool {
        let min = |var: SignedVar| self.bounds.lower_at(var, position);
        let max = |var: SignedVar| -self.bounds.lower_at(-var, position);
        match atom {
            Resolved::Lit(lit) => self.trail.held(lit, position),
            Resolved::AtLeast(var, value) => min(var) >= value,
            Resolved::Equal(var, value) => {
                (min(var) >= value && max(var) <= value) || self.held_equality_lit(atom, position).is_some()
            }
            Resolved::NotEqual(var, value) => {
                let (min, max) = (min(var), max(var));
                if value < min || max < value || self.held_equality_lit(atom, position).is_some() {
                    return true;
                }
                // What is left is a hole in the declared domain.
                min < value && value < max && self.encoding.round_up(var, value) > value
            }
        }
    }

    /// The literal of `x = v` or `x != v`, if it exists and held.
    fn held_equality_lit(&self, atom: Resolved, position: u32) -> Option<Lit> {
        let lit = match atom {
            Resolved::Equal(var, value) => self.equalities.get(var, value)?,
            Resolved::NotEqual(var, value) => !self.equalities.get(var, value)?,
            Resolved::Lit(_) | Resolved::AtLeast(..) => return None,
        };
        self.trail.held(lit, position).then_some(lit)
    }

    /// Lists literals from before `position` that show an atom which held then.
    #[inline]
    pub(crate) fn cite(&self, atom: Resolved, position: u32, out: &mut Vec<Lit>) {
        debug_assert!(self.held(atom, position));
        if let Some(lit) = self.held_equality_lit(atom, position) {
            out.push(lit);
            return;
        }
        match atom {
            Resolved::Lit(lit) => out.push(lit),
            Resolved::AtLeast(var, value) => out.push(self.bound_witness(var, value, position)),
            Resolved::Equal(var, value) => {
                out.push(self.bound_witness(var, value, position));
                out.push(self.bound_witness(-var, -value, position));
            }
            // A hole in the declared domain needs no literal to show it.
            Resolved::NotEqual(var, value) => {
                if self.bounds.lower_at(var, position) > value {
                    out.push(self.bound_witness(var, value + 1, position));
                } else if self.bounds.lower_at(-var, position) > -value {
                    out.push(self.bound_witness(-var, 1 - value, position));
                }
            }
        }
    }

    fn bound_witness(&self, var: SignedVar, value: i64, position: u32) -> Lit {
        if value <= self.bounds.lower_at_root(var) {
            return Lit::TRUE;
        }
        self.encoding.witness(var, value, position, &self.trail)
    }

    /// The literal of an atom. A new literal is open, so above the root the atom must be open too.
    pub(crate) fn lit(&mut self, atom: Resolved) -> Lit {
        match atom {
            Resolved::Lit(lit) => lit,
            Resolved::AtLeast(var, value) => self.bound_lit(var, value),
            Resolved::Equal(var, value) => self.equality_lit(var, value),
            Resolved::NotEqual(var, value) => !self.equality_lit(var, value),
        }
    }

    /// The literal of an atom, for a caller that keeps it: it is never reclaimed.
    pub(crate) fn pinned_lit(&mut self, atom: Atom) -> Lit {
        let lit = self.lit(atom.resolve());
        self.encoding.pin(lit);
        lit
    }

    /// Whether the atom is known neither to hold nor to fail.
    #[inline]
    pub(crate) fn is_open(&self, atom: Atom) -> bool {
        !self.holds(atom) && !self.holds(!atom)
    }

    #[inline]
    fn bound_lit(&mut self, var: SignedVar, value: i64) -> Lit {
        if value <= self.bounds.lower_at_root(var) {
            Lit::TRUE
        } else if value > -self.bounds.lower_at_root(-var) {
            Lit::FALSE
        } else {
            self.encoding.lit(var, value, &mut self.trail)
        }
    }

    fn equality_lit(&mut self, var: SignedVar, value: i64) -> Lit {
        if let Some(lit) = self.equalities.get(var, value) {
            return lit;
        }
        let at_least = self.bound_lit(var, value);
        let at_most = self.bound_lit(-var, -value);
        // At an end of the domain one bound says it all, and in a hole the two exclude each other.
        if at_least == Lit::TRUE {
            return at_most;
        }
        if at_most == Lit::TRUE {
            return at_least;
        }
        if at_least == !at_most {
            return Lit::FALSE;
        }
        let equal = self.new_lit(self.domain_owners[var.domain()]);
        self.clauses.add_binary(!equal, at_least);
        self.clauses.add_binary(!equal, at_most);
        // One of the two bounds may hold already. The other is the one to watch.
        if self.value(at_least).is_none() {
            self.clauses.add(&[equal, !at_least, !at_most]);
        } else {
            self.clauses.add(&[equal, !at_most, !at_least]);
        }
        self.equalities.insert(var, value, equal);
        self.subscriptions.add_equality(var.domain(), equal);
        equal
    }

    /// Makes an open atom true. A bound moves as soon as its literal is assigned.
    #[inline]
    pub(crate) fn enforce(&mut self, atom: Resolved, reason: Reason, sink: &mut dyn Sink) -> Result<(), Conflict> {
        let Resolved::AtLeast(var, value) = atom else {
            let lit = self.lit(atom);
            return self.trail.imply(lit, reason, sink);
        };
        // At the root nothing is ever explained, so a bound can move without a literal of its own.
        let lit = if self.level() == 0 { self.encoding.neighbours(var, value).weaker } else { self.lit(atom) };
        self.trail.imply(lit, reason, sink)?;
        if self.trail.holds(lit) {
            let past_any_hole = self.encoding.link_of(lit).map_or(value, |link| link.value.max(value));
            self.raise_bound(var, past_any_hole);
        }
        Ok(())
    }
}
