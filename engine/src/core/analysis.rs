//! Conflict analysis: from a conflict's nogood to a clause that prevents it.
//!
//! It works on true literals, and negates them only as they go into the clause. With `a` from level 1:
//!
//! ```text
//! level 3:  c --> p --> d --> conflict      nogood {d, e}
//!                 |   a-^     ^             e has the reason {p}:     {d, p}
//!                 +---> e ----+             d has the reason {p, a}:  {p, a}
//! ```
//!
//! Only `p` is left of level 3: the first unique implication point (UIP). The clause is `!p or !a`,
//! which implies `!p` once the search has backjumped to level 1.

use crate::core::{ClauseRef, Lit, Reason, State, Store};
use std::mem::replace;

/// The LBD of a glue clause. A lower one makes no difference.
pub(crate) const GLUE: u32 = 2;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    /// Met during resolution, or implied by what the clause keeps.
    Seen,
    /// Known not to be implied by what the clause keeps.
    Poison,
}

/// In `Analysis::earliest`, a level of which the clause has no literal.
const ABSENT: u32 = u32::MAX;

#[derive(Default)]
pub(crate) struct Analysis {
    /// The learnt clause: the asserting literal, then one of the next highest level, then the rest.
    pub clause: Vec<Lit>,
    /// The clause's literal block distance: the number of levels in it.
    pub lbd: u32,
    /// Every literal that resolution met.
    pub involved: Vec<Lit>,
    /// The mark of each literal, by its index.
    marks: Vec<Mark>,
    /// The marked literals that are not in `involved`.
    also_marked: Vec<Lit>,
    /// By level: the earliest trail position that the clause has there.
    earliest: Vec<u32>,
    /// The true literals that the analysis has yet to visit.
    stack: Vec<Lit>,
    /// By level: the stamp of the last clause that was seen to have it, for counting an LBD.
    level_stamps: Vec<u64>,
    stamp: u64,
}

impl Analysis {
    /// Learns a clause from a nogood that has a literal of the current level, and returns the level
    /// at which it asserts its first literal.
    pub fn analyse(&mut self, store: &mut Store, nogood: &[Lit], conflict_number: u32) -> usize {
        self.start(store, nogood);
        self.resolve_to_first_uip(store, conflict_number);
        self.minimise(store);
        let highest_other = (1..self.clause.len()).max_by_key(|&index| store.state.level_of(self.clause[index]));
        let Some(index) = highest_other else { return 0 };
        self.clause.swap(1, index);
        store.state.level_of(self.clause[1])
    }

    /// The assumptions and decisions that these true literals rest on.
    pub fn analyse_final(&mut self, store: &mut Store, lits: &[Lit]) -> Vec<Lit> {
        self.start(store, lits);
        let mut decisions = Vec::new();
        while let Some(lit) = self.stack.pop() {
            if self.marks[lit.index()] != Mark::Unseen || store.state.level_of(lit) == 0 {
                continue;
            }
            self.marks[lit.index()] = Mark::Seen;
            self.also_marked.push(lit);
            match store.state.trail.origin(lit).reason {
                Reason::None => decisions.push(lit),
                _ => store.reason(lit, &mut self.stack),
            }
        }
        decisions
    }

    fn start(&mut self, store: &Store, lits: &[Lit]) {
        for lit in self.involved.drain(..).chain(self.also_marked.drain(..)) {
            self.marks[lit.index()] = Mark::Unseen;
        }
        self.marks.resize(store.state.lit_count(), Mark::Unseen);
        debug_assert!(self.stack.is_empty());
        self.stack.extend_from_slice(lits);
    }

    /// Replaces the latest literal of the current level by its reason, until only one is left.
    fn resolve_to_first_uip(&mut self, store: &mut Store, conflict_number: u32) {
        let conflict_level = store.state.level();
        self.clause.clear();
        // The place of the asserting literal.
        self.clause.push(Lit::FALSE);
        let mut unresolved = 0;
        let mut position = store.state.trail().len();
        loop {
            for lit in self.stack.drain(..) {
                let level = store.state.level_of(lit);
                if self.marks[lit.index()] != Mark::Unseen || level == 0 {
                    continue;
                }
                self.marks[lit.index()] = Mark::Seen;
                self.involved.push(lit);
                if level == conflict_level {
                    unresolved += 1;
                } else {
                    self.clause.push(!lit);
                }
            }
            let earlier = &store.state.trail()[..position];
            let latest = earlier.iter().rposition(|lit| self.marks[lit.index()] == Mark::Seen);
            position = latest.expect("a literal of the conflict's level is unresolved");
            let lit = earlier[position];
            unresolved -= 1;
            if unresolved == 0 {
                self.clause[0] = !lit;
                return;
            }
            if let Reason::Clause(clause) = store.state.trail.origin(lit).reason {
                self.on_clause_used(clause, &mut store.state, conflict_number);
            }
            store.reason(lit, &mut self.stack);
        }
    }

    /// Takes note that a clause has a part in a conflict, and lowers its LBD if it now has fewer levels.
    pub fn on_clause_used(&mut self, clause: ClauseRef, state: &mut State, conflict_number: u32) {
        let mut lbd = state.clauses.lbd(clause);
        if lbd > GLUE {
            self.level_stamps.resize(self.level_stamps.len().max(state.level() + 1), 0);
            self.stamp += 1;
            let levels = state.clauses.lits(clause).map(|lit| state.level_of(lit)).filter(|&level| level > 0);
            let distinct = levels.filter(|&level| replace(&mut self.level_stamps[level], self.stamp) != self.stamp);
            lbd = distinct.take(lbd as usize).count().max(1) as u32;
        }
        state.clauses.mark_used(clause, lbd, conflict_number);
    }

    /// Recursive clause minimisation: drops the literals that the others imply. It also counts the
    /// LBD, as the earliest literal of each level always stays.
    fn minimise(&mut self, store: &mut Store) {
        if self.earliest.len() < store.state.level() {
            self.earliest.resize(store.state.level(), ABSENT);
        }
        self.lbd = 1;
        for &lit in &self.clause[1..] {
            let origin = store.state.trail.origin(lit);
            let earliest = &mut self.earliest[origin.level as usize];
            if *earliest == ABSENT {
                self.lbd += 1;
            }
            *earliest = origin.position.min(*earliest);
        }
        let mut kept = 1;
        for index in 1..self.clause.len() {
            if !self.is_redundant(store, !self.clause[index], 0) {
                self.clause.swap(kept, index);
                kept += 1;
            }
        }
        for &lit in &self.clause[1..] {
            self.earliest[store.state.level_of(lit)] = ABSENT;
        }
        self.clause.truncate(kept);
    }

    /// Whether every chain of reasons from `lit` ends in the clause or at the root.
    fn is_redundant(&mut self, store: &mut Store, lit: Lit, depth: u32) -> bool {
        let origin = *store.state.trail.origin(lit);
        // With no earlier literal of its level in the clause, some chain ends at that level's decision.
        if origin.position <= self.earliest[origin.level as usize] {
            return false;
        }
        if depth > store.thresholds.minimisation_depth {
            return false;
        }
        let start = self.stack.len();
        store.reason(lit, &mut self.stack);
        let mut is_redundant = true;
        for index in start..self.stack.len() {
            let antecedent = self.stack[index];
            if self.marks[antecedent.index()] == Mark::Unseen {
                let is_implied =
                    store.state.level_of(antecedent) == 0 || self.is_redundant(store, antecedent, depth + 1);
                self.marks[antecedent.index()] = if is_implied { Mark::Seen } else { Mark::Poison };
                self.also_marked.push(antecedent);
            }
            if self.marks[antecedent.index()] == Mark::Poison {
                is_redundant = false;
                break;
            }
        }
        self.stack.truncate(start);
        is_redundant
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::AtOnce;

    /// Decides the literals in turn, and returns the nogood of the conflict that the last one meets.
    fn nogood_after(store: &mut Store, decisions: &[Lit]) -> Vec<Lit> {
        let mut outcome = Ok(());
        for &lit in decisions {
            store.state.decide(lit);
            outcome = store.state.unit_propagate(&mut AtOnce);
        }
        let mut nogood = Vec::new();
        store.nogood(&outcome.unwrap_err(), &mut nogood);
        nogood
    }

    #[test]
    fn learns_at_the_first_uip_and_drops_what_is_implied() {
        let mut store = Store::recycling(State::default());
        let [a, b, idle, c, uip, d, e] = [(); 7].map(|()| store.state.trail.new_lit());
        store.add_clause(&mut vec![!a, b]);
        store.add_clause(&mut vec![!c, uip]);
        store.add_clause(&mut vec![!uip, !a, d]);
        store.add_clause(&mut vec![!uip, !b, e]);
        store.add_clause(&mut vec![!d, !e]);
        let nogood = nogood_after(&mut store, &[a, idle, c]);
        let mut analysis = Analysis::default();
        assert_eq!(analysis.analyse(&mut store, &nogood, 0), 1);
        assert_eq!(analysis.clause, [!uip, !a]);
        assert_eq!(analysis.lbd, 2);
        let mut decisions = analysis.analyse_final(&mut store, &nogood);
        decisions.sort();
        assert_eq!(decisions, [a, c]);
    }

    /// The length of the clause learnt from `{first, last, decision}`, where `links` reasons lead
    /// from `first` to `last`. If the chain is `gated`, its first link also needs another decision.
    fn learnt_length(links: usize, gated: bool) -> usize {
        let mut store = Store::recycling(State::default());
        let [gate, decision, other] = [(); 3].map(|()| store.state.trail.new_lit());
        let chain: Vec<Lit> = (0..=links).map(|_| store.state.trail.new_lit()).collect();
        store.add_clause(&mut vec![!chain[0], if gated { !gate } else { Lit::FALSE }, chain[1]]);
        for pair in chain[1..].windows(2) {
            store.add_clause(&mut vec![!pair[0], pair[1]]);
        }
        for either in [other, !other] {
            store.add_clause(&mut vec![!chain[0], !chain[links], !decision, either]);
        }
        let nogood = nogood_after(&mut store, &[gate, chain[0], decision]);
        let mut analysis = Analysis::default();
        analysis.analyse(&mut store, &nogood, 0);
        analysis.clause.len()
    }

    #[test]
    fn minimisation_keeps_a_literal_whose_reasons_it_cannot_follow_to_the_end() {
        assert_eq!([31, 32].map(|links| learnt_length(links, false)), [2, 3]);
        assert_eq!([5, 100].map(|links| learnt_length(links, true)), [3, 3]);
    }
}
