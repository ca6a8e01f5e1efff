//! The path of an enumeration: the literals that each search assumes, and which have a branch still to come.
//!
//! ```text
//! level    1     2     3     4     5     6
//!          A     d    !d     d     s    !s        A: an assumption of the caller's
//!          +-----------------+                    d: a decision whose other branch is still to come
//!               the floor is 4                   !d: a flipped decision;  s: a decision of the sweep
//! ```
//!
//! Up to the *floor*, the path is the only record of which solutions have been given out: no clause says so. The
//! enumeration leaves those levels only by *flipping* the last decision that has a branch left.

use crate::Lit;

pub(super) struct Path {
    lits: Vec<Lit>,
    /// The step of each literal in `lits`.
    steps: Vec<Step>,
    floor: usize,
    /// The length of the last run of flipped decisions, once it had been shortened.
    shortened_run: usize,
}

#[derive(Clone, Copy)]
struct Step {
    has_other_branch: bool,
    /// The variables before this place in the sweep's order were fixed before this step.
    sweep_index: usize,
}

impl Path {
    pub fn new(assumptions: Vec<Lit>) -> Path {
        let steps = vec![Step { has_other_branch: false, sweep_index: 0 }; assumptions.len()];
        Path { floor: steps.len(), steps, lits: assumptions, shortened_run: 0 }
    }

    pub fn lits(&self) -> &[Lit] {
        &self.lits
    }

    /// The place in its order from which a sweep goes on.
    pub fn sweep_index(&self) -> usize {
        self.steps.last().map_or(0, |step| step.sweep_index)
    }

    pub fn is_at_floor(&self) -> bool {
        self.lits.len() == self.floor
    }

    pub fn decide(&mut self, lit: Lit, sweep_index: usize) {
        self.lits.push(lit);
        self.steps.push(Step { has_other_branch: true, sweep_index });
    }

    pub fn raise_floor(&mut self) {
        self.floor = self.lits.len();
    }

    pub fn drop_to_floor(&mut self) {
        self.truncate(self.floor);
    }

    /// Keeps so many literals. To go below the floor, nothing must be left to find under them.
    pub fn truncate(&mut self, len: usize) {
        self.lits.truncate(len);
        self.steps.truncate(len);
        self.floor = self.floor.min(len);
    }

    /// Takes the other branch of the last decision that has one left, and returns its index; `None` if none has.
    pub fn flip(&mut self) -> Option<usize> {
        let index = self.steps.iter().rposition(|step| step.has_other_branch)?;
        self.truncate(index + 1);
        self.lits[index] = !self.lits[index];
        self.steps[index].has_other_branch = false;
        Some(index)
    }

    /// Stepping through a wide domain leaves a run of flipped decisions: `x >= 1`, `x >= 2` and so on. This reverses
    /// the last run, so that the rest of it follows from its first and can be [removed](Path::remove_implied).
    /// It does so, and returns the run's start, if the run is longer than `shortest` and than twice what the last kept.
    pub fn reverse_long_run(&mut self, shortest: usize) -> Option<usize> {
        let run = self.steps.iter().rev().take_while(|step| !step.has_other_branch).count();
        if run <= shortest.max(2 * self.shortened_run) {
            return None;
        }
        let start = self.lits.len() - run;
        self.lits[start..].reverse();
        self.steps[start..].fill(Step { has_other_branch: false, sweep_index: 0 });
        self.shortened_run = run;
        Some(start)
    }

    /// Removes a literal that has no other branch, and that those before it imply.
    pub fn remove_implied(&mut self, index: usize) {
        debug_assert!(!self.steps[index].has_other_branch);
        self.lits.remove(index);
        self.steps.remove(index);
        if index < self.floor {
            self.floor -= 1;
        }
        self.shortened_run = self.shortened_run.saturating_sub(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flips_go_through_the_decisions_from_the_last_and_spare_the_assumptions() {
        let [assumed, a, b, c] = [1, 2, 3, 4].map(Lit::from_index);
        let mut path = Path::new(vec![assumed]);
        path.decide(a, 0);
        path.decide(b, 0);
        path.raise_floor();
        path.decide(c, 0);
        assert_eq!((path.flip(), path.lits(), path.is_at_floor()), (Some(3), &[assumed, a, b, !c][..], false));
        assert_eq!((path.flip(), path.lits(), path.is_at_floor()), (Some(2), &[assumed, a, !b][..], true));
        assert_eq!((path.flip(), path.lits(), path.is_at_floor()), (Some(1), &[assumed, !a][..], true));
        assert_eq!(path.flip(), None);
    }

    #[test]
    fn a_long_run_of_flipped_decisions_is_reversed_and_shortened() {
        let [open, a, b, c] = [1, 2, 3, 4].map(Lit::from_index);
        let mut path = Path::new(Vec::new());
        path.decide(open, 0);
        for lit in [a, b, c] {
            assert_eq!(path.reverse_long_run(2), None);
            path.decide(lit, 0);
            path.raise_floor();
            path.flip();
        }
        assert_eq!((path.reverse_long_run(2), path.lits()), (Some(1), &[open, !c, !b, !a][..]));
        path.remove_implied(2);
        assert_eq!((path.lits(), path.is_at_floor()), (&[open, !c, !a][..], true));
        assert_eq!(path.flip(), Some(0));
    }
}
