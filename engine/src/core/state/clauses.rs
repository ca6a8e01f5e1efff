//! The clause database: binary clauses as implication lists, longer ones with two watched literals.
//!
//! A long clause that is the reason for a literal has that literal first.

use super::arena::{Arena, Clause, ClauseRef, Header, Vivification, WATCHED};
use super::lists::Lists;
use super::trail::{Conflict, Reason, Sink, Trail};
use crate::core::Lit;

/// In ranking clauses for deletion, each counts as idle for this many more conflicts than it has
/// been, so that the LBD decides among the recent ones.
const IDLE_OFFSET: u64 = 100;

/// In ranking clauses for deletion, any higher LBD counts as this.
const LBD_CAP: u32 = 30;

#[derive(Clone, Copy)]
struct Watch {
    clause: ClauseRef,
    /// Another of the clause's literals: while it holds, the clause need not be read.
    blocker: Lit,
}

#[derive(Clone, Default)]
pub(crate) struct Clauses {
    /// By literal code: what binary clauses make it imply.
    implications: Lists<Lit>,
    /// By literal code: the long clauses that watch its negation.
    watches: Lists<Watch>,
    pub(super) arena: Arena,
    /// How many long learnt clauses there are. Binary ones are never deleted.
    pub learnt_count: usize,
}

impl Clauses {
    /// Adds a clause of the model, of two or more distinct literals. The first two are open.
    #[inline]
    pub fn add(&mut self, lits: &[Lit]) {
        if let [a, b] = *lits {
            self.add_binary(a, b);
        } else {
            let clause = self.arena.push(lits, 0, 0);
            watch(&mut self.watches, clause, lits[0], lits[1]);
        }
    }

    #[inline]
    pub fn add_binary(&mut self, a: Lit, b: Lit) {
        self.implications.push((!a).code(), b);
        self.implications.push((!b).code(), a);
    }

    /// Adds a learnt clause, and returns it as the reason for its first literal. The others are
    /// false, and the second is of the highest level among them.
    #[inline]
    pub fn add_learnt(&mut self, lits: &[Lit], lbd: u32, conflict_number: u32) -> Reason {
        debug_assert!(lbd > 0);
        if let [a, b] = *lits {
            self.add_binary(a, b);
            return Reason::Lit(!b);
        }
        let clause = self.arena.push(lits, lbd, conflict_number);
        watch(&mut self.watches, clause, lits[0], lits[1]);
        self.learnt_count += 1;
        Reason::Clause(clause)
    }

    /// The size of all clauses and their watches, in words of 32 bits.
    pub fn words(&self) -> usize {
        self.arena.words() + self.implications.items.len() + 2 * self.watches.items.len()
    }

    /// The literals of every clause that is not binary.
    pub fn long_lits(&self) -> impl Iterator<Item = Lit> {
        self.arena.iter().flat_map(|clause| self.arena.lits(clause))
    }

    /// The literals of each clause of the model that is not binary.
    pub fn long_of_model(&self) -> impl Iterator<Item = impl Iterator<Item = Lit>> {
        self.arena.iter().filter(|&clause| !self.is_learnt(clause)).map(|clause| self.arena.lits(clause))
    }

    /// The literals that `lit` implies through binary clauses.
    pub fn implied_by(&self, lit: Lit) -> &[Lit] {
        self.implications.get(lit.code())
    }

    /// The true literals that make the clause imply its first.
    #[inline]
    pub fn antecedents(&self, clause: ClauseRef) -> impl Iterator<Item = Lit> {
        self.arena.lits(clause).skip(1).map(|lit| !lit)
    }

    pub fn is_learnt(&self, clause: ClauseRef) -> bool {
        self.arena.header(clause).is_learnt()
    }

    #[inline]
    pub fn lits(&self, clause: ClauseRef) -> impl Iterator<Item = Lit> {
        self.arena.lits(clause)
    }

    /// The LBD of a learnt clause; 0 for a clause of the model.
    #[inline]
    pub fn lbd(&self, clause: ClauseRef) -> u32 {
        self.arena.header(clause).lbd
    }

    #[inline]
    pub fn mark_used(&mut self, clause: ClauseRef, lbd: u32, conflict_number: u32) {
        self.arena.get_mut(clause).change_header(|header| {
            header.lbd = lbd;
            header.last_used = conflict_number;
        });
    }

    /// The learnt clauses of at most this LBD that have not been vivified, the least stale first.
    pub fn unvivified(&self, greatest_lbd: u32, conflict_number: u32) -> Vec<ClauseRef> {
        let is_wanted =
            |header: Header| (1..=greatest_lbd).contains(&header.lbd) && header.vivification == Vivification::Untried;
        let mut clauses: Vec<ClauseRef> =
            self.arena.iter().filter(|&clause| is_wanted(self.arena.header(clause))).collect();
        clauses.sort_by_key(|&clause| staleness(self.arena.header(clause), conflict_number));
        clauses
    }

    pub fn mark_vivified(&mut self, clause: ClauseRef, vivification: Vivification) {
        self.arena.get_mut(clause).change_header(|header| header.vivification = vivification);
    }

    /// Propagates the binary clauses for `lit`, which has become true.
    #[inline]
    pub fn propagate_binary(&self, lit: Lit, trail: &mut Trail, sink: &mut impl Sink) -> Result<(), Conflict> {
        for &implied in self.implications.get(lit.code()) {
            trail.imply(implied, Reason::Lit(lit), sink)?;
        }
        Ok(())
    }

    /// Propagates the long clauses for `lit`, which has become true.
    #[inline]
    pub fn propagate_long(&mut self, lit: Lit, trail: &mut Trail, sink: &mut impl Sink) -> Result<(), Conflict> {
        let list = self.watches.range(lit.code());
        if list.is_empty() {
            return Ok(());
        }
        let falsified = !lit;
        let mut outcome = Ok(());
        // The watches that stay are packed at the front of the list. After a conflict, all do.
        let mut kept = list.start;
        for index in list.clone() {
            let mut watch = self.watches.items[index];
            if outcome.is_ok() && !trail.holds(watch.blocker) {
                let mut clause = self.arena.get_mut(watch.clause);
                let other = clause.other_watch(falsified);
                watch.blocker = other;
                if !trail.holds(other) {
                    clause.set(0, other);
                    if let Some(replacement) = replace_second_watch(&mut clause, falsified, trail) {
                        self.watches.push((!replacement).code(), watch);
                        continue;
                    }
                    clause.set(1, falsified);
                    outcome = trail.imply(other, Reason::Clause(watch.clause), sink);
                }
            }
            self.watches.items[kept] = watch;
            kept += 1;
        }
        self.watches.shorten(lit.code(), list.end - kept);
        outcome
    }

    /// Deletes the staler half of the learnt clauses, and every clause that holds at the root.
    /// A clause that is a reason stays.
    pub fn reduce(&mut self, trail: &mut Trail, conflict_number: u32) {
        let cutoff = self.median_staleness(conflict_number);
        self.watches.clear(2 * trail.lit_count());
        self.learnt_count = 0;
        self.arena.retain(|clause, old_place, new_place| {
            let first = clause.get(0);
            if trail.holds(first) && trail.origin(first).reason == Reason::Clause(old_place) {
                trail.set_reason(first, Reason::Clause(new_place));
            } else if staleness(clause.header(), conflict_number) >= cutoff || holds_at_root(&clause, trail) {
                return false;
            }
            watch(&mut self.watches, new_place, first, clause.get(1));
            if clause.header().is_learnt() {
                self.learnt_count += 1;
            }
            true
        });
    }

    fn median_staleness(&self, conflict_number: u32) -> u64 {
        let learnt = self.arena.iter().map(|clause| self.arena.header(clause)).filter(|header| header.is_learnt());
        let mut scores: Vec<u64> = learnt.map(|header| staleness(header, conflict_number)).collect();
        if scores.len() < 2 {
            return u64::MAX;
        }
        let middle = scores.len() / 2;
        let (_, median, _) = scores.select_nth_unstable(middle);
        *median
    }

    pub fn clear(&mut self, lit_count: usize) {
        self.implications.clear(2 * lit_count);
        self.watches.clear(2 * lit_count);
        self.arena.clear();
        self.learnt_count = 0;
    }
}

fn watch(watches: &mut Lists<Watch>, clause: ClauseRef, first: Lit, second: Lit) {
    watches.push((!first).code(), Watch { clause, blocker: second });
    watches.push((!second).code(), Watch { clause, blocker: first });
}

/// Makes an unwatched literal that is not false the second, and puts `falsified` in its place.
/// The search goes round from where the last one ended, so that a long clause is not read again and again.
#[inline(always)]
fn replace_second_watch(clause: &mut Clause, falsified: Lit, trail: &Trail) -> Option<Lit> {
    let start = clause.header().search_from as usize;
    let is_not_false = |&index: &usize| trail.value(clause.get(index)) != Some(false);
    let found = (start..clause.len()).find(is_not_false).or_else(|| (WATCHED..start).find(is_not_false))?;
    clause.change_header(|header| header.search_from = found as u32);
    let replacement = clause.get(found);
    clause.set(1, replacement);
    clause.set(found, falsified);
    Some(replacement)
}

/// A clause's rank for deletion, which grows with its idle time and its LBD. A clause of the model has 0, and stays.
fn staleness(header: Header, conflict_number: u32) -> u64 {
    if header.vivification == Vivification::Replaced {
        return u64::MAX;
    }
    let idle = u64::from(conflict_number.wrapping_sub(header.last_used));
    (idle + IDLE_OFFSET) * u64::from(header.lbd.min(LBD_CAP)).pow(2)
}

fn holds_at_root(clause: &Clause, trail: &Trail) -> bool {
    (0..clause.len()).any(|index| trail.holds_at_root(clause.get(index)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::AtOnce;

    fn lits<const N: usize>() -> (Trail, [Lit; N]) {
        let mut trail = Trail::default();
        let lits = [(); N].map(|()| trail.new_lit());
        trail.level = 1;
        (trail, lits)
    }

    fn decide(clauses: &mut Clauses, trail: &mut Trail, lit: Lit) -> Result<(), Conflict> {
        trail.assign(lit, Reason::None);
        clauses.propagate_binary(lit, trail, &mut AtOnce)?;
        clauses.propagate_long(lit, trail, &mut AtOnce)
    }

    fn first_lits(clauses: &Clauses) -> Vec<Lit> {
        clauses.arena.iter().filter_map(|clause| clauses.arena.lits(clause).next()).collect()
    }

    #[test]
    fn a_clause_implies_its_last_open_literal_in_any_order() {
        let (mut trail, mut lits) = lits::<5>();
        let mut clauses = Clauses::default();
        clauses.add(&lits);
        let mut random = crate::core::Random::new(0);
        for _ in 0..50 {
            random.shuffle(&mut lits);
            let [last, others @ ..] = lits;
            for lit in others {
                assert_eq!(trail.value(last), None);
                decide(&mut clauses, &mut trail, !lit).unwrap();
            }
            assert!(trail.holds(last));
            let Reason::Clause(clause) = trail.origin(last).reason else { panic!("not implied by the clause") };
            let mut antecedents: Vec<Lit> = clauses.antecedents(clause).collect();
            antecedents.sort_by_key(|&lit| trail.origin(lit).position);
            assert_eq!(antecedents, others.map(|lit| !lit));
            trail.undo(0);
        }
    }

    #[test]
    fn a_binary_clause_works_both_ways() {
        let (mut trail, [a, b]) = lits();
        let mut clauses = Clauses::default();
        clauses.add(&[a, b]);
        for (falsified, implied) in [(a, b), (b, a)] {
            decide(&mut clauses, &mut trail, !falsified).unwrap();
            assert_eq!(trail.lits, [!falsified, implied]);
            trail.undo(0);
        }
    }

    #[test]
    fn a_conflict_loses_no_watch() {
        let (mut trail, [a, b, c, d]) = lits();
        let mut clauses = Clauses::default();
        for third in [c, !c, d] {
            clauses.add(&[a, third, b]);
        }
        decide(&mut clauses, &mut trail, !b).unwrap();
        assert!(decide(&mut clauses, &mut trail, !a).is_err());
        assert_eq!(clauses.watches.get((!a).code()).len(), 3);
    }

    #[test]
    fn deletion_keeps_the_recent_and_those_of_low_lbd() {
        let (mut trail, [of_model, low_lbd, idle, high_lbd, used_again, y, z]) = lits();
        let mut clauses = Clauses::default();
        clauses.add(&[of_model, y, z]);
        clauses.add_learnt(&[low_lbd, y, z], 2, 0);
        clauses.add_learnt(&[idle, y, z], 5, 0);
        clauses.add_learnt(&[high_lbd, y, z], 20, 1000);
        let Reason::Clause(clause) = clauses.add_learnt(&[used_again, y, z], 5, 0) else { panic!("not long") };
        clauses.mark_used(clause, clauses.lbd(clause), 990);
        clauses.reduce(&mut trail, 1000);
        assert_eq!(first_lits(&clauses), [of_model, low_lbd, used_again]);
        assert_eq!(clauses.learnt_count, 2);
    }

    #[test]
    fn deletion_spares_a_reason_and_drops_what_holds_at_the_root() {
        let (mut trail, [settled, implied, fresh, y, z]) = lits();
        let mut clauses = Clauses::default();
        clauses.add(&[y, z, settled]);
        trail.level = 0;
        trail.assign(settled, Reason::None);
        trail.level = 1;
        let reason = clauses.add_learnt(&[implied, y, z], 20, 0);
        trail.assign(implied, reason);
        clauses.add_learnt(&[fresh, y, z], 2, 1000);
        clauses.reduce(&mut trail, 1000);
        assert_eq!(first_lits(&clauses), [implied, fresh]);
        assert_eq!(trail.origin(implied).reason, Reason::Clause(clauses.arena.iter().next().unwrap()));
    }
}
