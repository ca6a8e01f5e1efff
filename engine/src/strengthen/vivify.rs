//! Vivification (Luo, Li, Xiao, Manyà and Lü, 2017): a learnt clause's literals are made false one by one.
//! If propagation fails, or makes one of them true, before they are used up, a shorter clause will do.

use crate::core::{ClauseRef, Limits, Lit, Reason, Search, Stats, Stopped, Store, Vivification};
use crate::model::Tuning;

const GREATEST_LBD: u32 = 8;

/// A round may take one unit of work for this many that the search has taken since the last.
const WORK_PER_STEP: u64 = 10;

#[derive(Default)]
pub(super) struct Vivifier {
    /// The totals of conflicts and of work at the end of the last round.
    conflicts: u64,
    work: u64,
    /// The total of restarts when it was last asked whether a round is due.
    restarts: u64,
}

impl Vivifier {
    /// Whether a round is due, which is only right after a restart, when going to the root costs little.
    pub fn is_due(&mut self, stats: &Stats, tuning: &Tuning) -> bool {
        let has_restarted = std::mem::replace(&mut self.restarts, stats.restarts) < stats.restarts;
        has_restarted && stats.conflicts >= self.conflicts + tuning.vivification_conflicts
    }

    /// Runs one round, at the root. It leaves the saved phases as they were, and the brancher sees nothing of it.
    pub fn run(&mut self, search: &mut Search, store: &mut Store, limits: &Limits) -> Result<(), Stopped> {
        let end = store.state.work() + 1 + (store.state.work() - self.work) / WORK_PER_STEP;
        let phases = store.state.trail.phases.clone();
        for clause in store.state.clauses.unvivified(GREATEST_LBD, search.conflict_number()) {
            store.refuted = store.refuted || store.propagate(limits)?.is_err();
            if store.refuted || store.state.work() > end {
                break;
            }
            let shorter = shorten(clause, search, store, limits);
            store.state.backtrack(0);
            match shorter? {
                Some(lits) => replace(clause, lits, search.conflict_number(), store),
                None => store.state.clauses.mark_vivified(clause, Vivification::Tried),
            }
        }
        store.state.trail.phases[..phases.len()].copy_from_slice(&phases);
        self.conflicts = search.stats.conflicts;
        self.work = store.state.work();
        Ok(())
    }
}

/// Fewer of the clause's literals, all open at the root, of which one must hold.
fn shorten(
    clause: ClauseRef,
    search: &mut Search,
    store: &mut Store,
    limits: &Limits,
) -> Result<Option<Vec<Lit>>, Stopped> {
    let lits: Vec<Lit> = store.state.clauses.lits(clause).collect();
    for &lit in &lits {
        let decisions = match store.state.value(lit) {
            Some(false) => continue,
            Some(true) if store.state.level_of(lit) == 0 => break,
            Some(true) => [search.analysis.analyse_final(store, &[lit]), vec![!lit]].concat(),
            None => {
                store.state.decide(!lit);
                let Err(conflict) = store.propagate(limits)? else { continue };
                let mut nogood = Vec::new();
                store.nogood(&conflict, &mut nogood);
                search.analysis.analyse_final(store, &nogood)
            }
        };
        return Ok((decisions.len() < lits.len()).then(|| decisions.into_iter().map(|lit| !lit).collect()));
    }
    Ok(None)
}

fn replace(clause: ClauseRef, mut lits: Vec<Lit>, conflict_number: u32, store: &mut Store) {
    let clauses = &mut store.state.clauses;
    clauses.mark_vivified(clause, Vivification::Replaced);
    if lits.len() < 2 {
        store.add_clause(&mut lits);
        return;
    }
    let lbd = clauses.lbd(clause).min(lits.len() as u32 - 1);
    if let Reason::Clause(shorter) = clauses.add_learnt(&lits, lbd, conflict_number) {
        clauses.mark_vivified(shorter, Vivification::Tried);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Model;

    #[test]
    fn a_clause_loses_the_literals_that_propagation_shows_to_be_spare() {
        let mut model = Model::new();
        let [a, spare, b, c, last, link] = [(); 6].map(|()| model.bool());
        model.clause([a, b, link]);
        model.clause([!link, c]);
        model.store.state.clauses.add_learnt(&[a, spare, b, c, last], 3, 0);
        let store = &mut model.store;
        store.state.propagations = 1000;
        Vivifier::default().run(&mut Search::new(true, store), store, &Limits::default()).unwrap();
        let mut shorter: Vec<Lit> = store.state.clauses.long_lits().skip(3 + 5).collect();
        shorter.sort();
        assert_eq!(shorter, [a, b, c]);
    }
}
