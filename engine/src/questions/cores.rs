//! Shrinking an unsatisfiable core, by leaving out one assumption at a time.

use crate::core::{Outcome, Pause};
use crate::{Lit, Solver, Stopped};

/// One trial may take this share of the conflicts that are left, so that a hard one does not end them all.
const TRIAL_SHARE: u64 = 4;

/// Literals that cannot all hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Core {
    /// The literals, in the order in which they were given.
    pub lits: Vec<Lit>,
    /// Whether each literal has been shown to be needed.
    pub is_minimal: bool,
}

impl Solver {
    /// Assumptions that cannot all hold, none of them spare; `None` if they can.
    /// Where there is a choice, the earlier ones are dropped.
    #[doc(alias = "mus")]
    pub fn minimal_core(&mut self) -> Result<Option<Vec<Lit>>, Stopped> {
        if self.solve()?.is_some() {
            return Ok(None);
        }
        let mut lits: Vec<Lit> = self.assumptions.iter().copied().filter(|lit| self.core.contains(lit)).collect();
        self.drop_spare(&mut lits, u64::MAX)?;
        Ok(Some(lits))
    }

    /// Given literals that cannot all hold, drops those that it can show to be spare in about so many
    /// `conflicts`. At a limit too, it gives the core so far. It ignores the assumptions.
    /// Literals that can all hold come back as they are, and not as minimal.
    pub fn shrink_core(&mut self, mut lits: Vec<Lit>, conflicts: u64) -> Core {
        self.begin_question();
        let outcome = self.try_within(&lits, conflicts).and_then(|is_satisfiable| {
            match is_satisfiable {
                Some(true) => return Ok(false),
                Some(false) => lits.retain(|lit| self.core.contains(lit)),
                None => {}
            }
            self.drop_spare(&mut lits, conflicts)
        });
        Core { lits, is_minimal: outcome == Ok(true) }
    }

    /// Drops the spare literals of a core, and returns whether all that are left have been shown to be needed.
    fn drop_spare(&mut self, core: &mut Vec<Lit>, budget: u64) -> Result<bool, Stopped> {
        let mut undecided = Vec::new();
        for candidate in core.clone() {
            let others: Vec<Lit> = core.iter().copied().filter(|&lit| lit != candidate).collect();
            if others.len() == core.len() {
                continue;
            }
            match self.try_within(&others, budget)? {
                Some(true) => {}
                Some(false) => core.retain(|lit| self.core.contains(lit)),
                None => undecided.push(candidate),
            }
        }
        Ok(undecided.iter().all(|lit| !core.contains(lit)))
    }

    /// Whether the literals can all hold; `None` if that takes more than its share of the question's `budget`.
    fn try_within(&mut self, lits: &[Lit], budget: u64) -> Result<Option<bool>, Stopped> {
        let used = self.search.stats.conflicts - self.conflicts_before_question;
        let share = budget.saturating_sub(used) / TRIAL_SHARE;
        if share == 0 {
            return Ok(None);
        }
        Ok(match self.solve_under(lits, Pause { conflicts: self.search.stats.conflicts + share, work: 0 })? {
            Outcome::Solution => Some(true),
            Outcome::Refuted(_) => Some(false),
            Outcome::Paused => None,
        })
    }
}
