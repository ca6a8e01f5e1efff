//! Clauses: those of two literals as implications, the rest in one arena with two watches each.

use super::lists::Lists;
use super::trail::{Clash, Reason, Trail};
use crate::Lit;

/// The words before a clause's literals.
const LEN: usize = 0;
/// The levels that a learnt clause spans; 0 for a clause of the model, which is never deleted.
const GLUE: usize = 1;
/// The conflict in which it was last of use.
const USED: usize = 2;
/// Where the last search for a new watch ended.
const RESUME: usize = 3;
const HEADER: usize = 4;

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another of the clause's literals: while it holds, the clause need not be read.
    blocker: Lit,
}

#[derive(Default)]
pub(crate) struct Clauses {
    implied: Lists<Lit>,
    watches: Lists<Watch>,
    arena: Vec<Lit>,
    pub learnt: usize,
}

impl Clauses {
    /// Adds a clause of two or more literals, watching the first two.
    /// Returns the reason for the first, should the others be false.
    #[inline]
    pub fn add(&mut self, lits: &[Lit], glue: u32, now: u32) -> Reason {
        if let [a, b] = *lits {
            self.add_pair(a, b);
            return Reason::Lit(!b);
        }
        let clause = self.arena.len();
        self.arena.extend([lits.len() as u32, glue, now, 2].map(Lit));
        self.arena.extend_from_slice(lits);
        self.learnt += usize::from(glue > 0);
        self.watch(clause as u32);
        Reason::Clause(clause as u32)
    }

    #[inline]
    pub fn add_pair(&mut self, a: Lit, b: Lit) {
        self.implied.push((!a).code(), b);
        self.implied.push((!b).code(), a);
    }

    fn watch(&mut self, clause: u32) {
        let (a, b) = (self.lits(clause)[0], self.lits(clause)[1]);
        self.watches.push((!a).code(), Watch { clause, blocker: b });
        self.watches.push((!b).code(), Watch { clause, blocker: a });
    }

    fn header(&self, clause: u32, word: usize) -> u32 {
        self.arena[clause as usize + word].0
    }

    #[inline]
    pub fn lits(&self, clause: u32) -> &[Lit] {
        &self.arena[clause as usize + HEADER..][..self.header(clause, LEN) as usize]
    }

    pub fn touch(&mut self, clause: u32, now: u32) {
        self.arena[clause as usize + USED] = Lit(now);
    }

    /// Follows the two-literal clauses from `lit`, which has become true.
    #[inline]
    pub fn propagate_pairs(&self, lit: Lit, trail: &mut Trail) -> Result<(), Clash> {
        self.implied.get(lit.code()).iter().try_for_each(|&other| trail.imply(other, Reason::Lit(lit)))
    }

    /// Visits the longer clauses that watch the negation of `lit`.
    #[inline]
    pub fn propagate(&mut self, lit: Lit, trail: &mut Trail) -> Result<(), Clash> {
        let list = self.watches.range(lit.code());
        if list.is_empty() {
            return Ok(());
        }
        let (mut kept, mut result) = (list.start, Ok(()));
        for at in list.clone() {
            let mut watch = self.watches.items[at];
            if result.is_ok() && !trail.holds(watch.blocker) {
                let (header, rest) = self.arena[watch.clause as usize..].split_at_mut(HEADER);
                let lits = &mut rest[..header[LEN].code()];
                let other = Lit(lits[0].0 ^ lits[1].0 ^ (!lit).0);
                watch.blocker = other;
                if !trail.holds(other) {
                    lits[0] = other;
                    let resume = header[RESUME].code();
                    let usable = |&at: &usize| trail.value(lits[at]) != Some(false);
                    if let Some(found) = (resume..lits.len()).find(usable).or_else(|| (2..resume).find(usable)) {
                        header[RESUME] = Lit(found as u32);
                        (lits[1], lits[found]) = (lits[found], !lit);
                        self.watches.push((!lits[1]).code(), watch);
                        continue;
                    }
                    lits[1] = !lit;
                    result = trail.imply(other, Reason::Clause(watch.clause));
                }
            }
            self.watches.items[kept] = watch;
            kept += 1;
        }
        self.watches.shorten(lit.code(), list.end - kept);
        result
    }

    fn all(&self) -> impl Iterator<Item = u32> + '_ {
        let after = |&clause: &u32| Some(clause + HEADER as u32 + self.arena.get(clause as usize)?.0);
        std::iter::successors(Some(0), after).take_while(|&clause| (clause as usize) < self.arena.len())
    }

    /// Deletes the less useful half of the learnt clauses, and every clause that holds at the root.
    pub fn reduce(&mut self, trail: &mut Trail, now: u32) {
        // A clause that spans few levels may lie idle for longer.
        let staleness = |clauses: &Clauses, clause: u32| {
            let idle = now.wrapping_sub(clauses.header(clause, USED));
            (u64::from(idle) + 100) * u64::from(clauses.header(clause, GLUE).min(30)).pow(2)
        };
        let mut scores: Vec<u64> = self.all().map(|clause| staleness(self, clause)).filter(|&s| s > 0).collect();
        let half = scores.len() / 2;
        let median = if half == 0 { u64::MAX } else { *scores.select_nth_unstable(half).1 };

        self.watches.clear(2 * trail.lit_count());
        self.learnt = 0;
        let (mut from, mut to) = (0, 0);
        while (from as usize) < self.arena.len() {
            let lits = self.lits(from);
            let (first, size) = (lits[0], (HEADER + lits.len()) as u32);
            let is_reason = trail.holds(first) && trail.origin(first).reason == Reason::Clause(from);
            let settled = || lits.iter().any(|&lit| trail.holds(lit) && trail.origin(lit).level == 0);
            if is_reason || staleness(self, from) < median && !settled() {
                self.arena.copy_within(from as usize..(from + size) as usize, to as usize);
                self.learnt += usize::from(self.header(to, GLUE) > 0);
                self.watch(to);
                if is_reason {
                    trail.set_reason(first, Reason::Clause(to));
                }
                to += size;
            }
            from += size;
        }
        self.arena.truncate(to as usize);
    }

    pub fn clear(&mut self, lit_count: usize) {
        self.implied.clear(2 * lit_count);
        self.watches.clear(2 * lit_count);
        self.arena.clear();
        self.learnt = 0;
    }
}
