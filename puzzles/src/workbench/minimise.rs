//! Dropping the clues that a grade can spare.

use super::encoding::Encoding;
use super::reasoning::{Prover, Shortcut};
use crate::Grade;
use crate::engine::{Limits, Solver, Stopped};
use crate::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// The conflicts allowed for one proof that an answer is the only one. Past them, the clue stays.
const PROOF_CONFLICTS: u64 = 2_000;

/// Drops the clues that the grade can spare, at random, and those of cells first.
pub(super) fn drop_spare_clues(puzzle: &mut dyn Puzzle, draft: &mut Draft) -> Result<(), DraftError> {
    let Draft { grade, request, limits, .. } = *draft;
    let prover = Prover::new(puzzle, grade, limits)?;
    let all: Vec<Clue> = prover.tracer.encoding.selectors.keys().copied().collect();
    let is_wanted = |clue: Clue| match clue.place {
        Place::Line(_) => request.keep_lines,
        Place::Cell(_) => request.pattern.is_some(),
        _ => false,
    };
    let (mut optional, fixed): (Vec<Clue>, Vec<Clue>) =
        all.iter().partition(|&&clue| puzzle.can_drop(clue) && !is_wanted(clue));
    draft.random.shuffle(&mut optional);
    optional.sort_by_key(|clue| !matches!(clue.place, Place::Cell(_)));

    let groups = if request.symmetric {
        symmetric_groups(puzzle, &optional)
    } else {
        optional.iter().map(|&clue| vec![clue]).collect()
    };

    let mut minimiser = Minimiser::new(puzzle, prover, grade, limits)?;
    if !minimiser.with_clues(&[fixed.clone(), groups.concat()].concat(), Minimiser::check_draft)? {
        return Err(DraftError::Again);
    }
    let mut kept = minimiser.with_clues(&fixed, |minimiser| minimiser.needed(&groups))?;
    kept.extend(fixed);
    let wanted = request.spare.map_or(draft.fewest_clues, |spare| kept.len().saturating_add(spare));
    minimiser.put_back(&groups, wanted, &mut kept)?;
    let kept = BTreeSet::from_iter(kept);
    for clue in optional {
        if !kept.contains(&clue) {
            puzzle.drop_clue(clue);
        }
    }
    Ok(())
}

/// Each clue together with the one that a half turn puts in its place. One that has no such partner is left out.
fn symmetric_groups(puzzle: &dyn Puzzle, clues: &[Clue]) -> Vec<Vec<Clue>> {
    let board = puzzle.lattice().map_or(puzzle.size(), Lattice::board);
    // Where both ends of a line have clues, each is named after its margin.
    let margins = ["left", "top", "right", "bottom"];
    let facing = |name| margins.iter().position(|&margin| margin == name).map_or(name, |at| margins[(at + 2) % 4]);
    let opposite = |clue: Clue| match clue.place {
        Place::Cell(pos) => Clue::new(clue.name, board.opposite(pos).into()),
        Place::Corner(node) => Clue::new(clue.name, Place::Corner(board.corners().nodes().opposite(node))),
        Place::Between(a, b) => Clue::new(clue.name, Place::Between(board.opposite(b), board.opposite(a))),
        Place::Line(Line::Row(y)) => Clue::new(facing(clue.name), Line::Row(board.height - 1 - y).into()),
        Place::Line(Line::Column(x)) => Clue::new(facing(clue.name), Line::Column(board.width - 1 - x).into()),
        _ => clue,
    };
    let all = BTreeSet::from_iter(clues.iter().copied());
    let firsts = clues.iter().filter(|&&clue| clue <= opposite(clue) && all.contains(&opposite(clue)));
    firsts.map(|&clue| Vec::from_iter(BTreeSet::from([clue, opposite(clue)]))).collect()
}

/// Finds a minimal set of clues that solves a puzzle at a grade.
struct Minimiser {
    grade: Grade,
    in_force: Vec<Clue>,
    /// It has assumed the selectors of the clues in force, and what has been found to follow from them.
    prover: Prover,
    /// What techniques and chains have shown so far, with any of the clues.
    shortcuts: Vec<Shortcut>,
    /// An extreme puzzle needs only one answer. For a hard one, but for those of lines, a second answer is quicker to
    /// find than all that reasoning gives.
    uniqueness: Option<UniquenessCheck>,
}

impl Minimiser {
    fn new(puzzle: &dyn Puzzle, prover: Prover, grade: Grade, limits: &Limits) -> Result<Minimiser, DraftError> {
        let is_searched = grade == Grade::Extreme || (grade == Grade::Hard && puzzle.lattice().is_none());
        let uniqueness = if is_searched { Some(UniquenessCheck::new(puzzle, limits)?) } else { None };
        Ok(Minimiser { grade, in_force: Vec::new(), prover, shortcuts: Vec::new(), uniqueness })
    }

    /// Does some work with more clues in force.
    fn with_clues<T>(
        &mut self,
        clues: &[Clue],
        work: impl FnOnce(&mut Minimiser) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        let depth = self.prover.tracer.reasoner.depth();
        let clue_count = self.in_force.len();
        self.in_force.extend(clues);
        let selectors: Vec<Lit> = clues.iter().map(|clue| self.prover.tracer.encoding.selectors[clue]).collect();
        self.prover.tracer.assume_all(&selectors)?;
        let outcome = work(self);
        self.prover.tracer.reasoner.retract(depth);
        self.in_force.truncate(clue_count);
        outcome
    }

    /// Whether the clues in force solve the puzzle with the shortcuts so far.
    fn is_solved_by_shortcuts(&mut self) -> Result<bool, Stopped> {
        Ok(self.prover.replay(&self.shortcuts)? && self.prover.is_solved()?)
    }

    /// Whether the clues in force solve the puzzle at the grade.
    fn is_solved(&mut self) -> Result<bool, Stopped> {
        if let Some(check) = &mut self.uniqueness {
            let is_unique = check.is_unique(&self.in_force)?;
            if !is_unique || self.grade == Grade::Extreme {
                return Ok(is_unique);
            }
        }
        self.prover.exhaust(self.grade, &mut self.shortcuts)?;
        self.prover.is_solved()
    }

    /// As [`is_solved`](Minimiser::is_solved), with every clue in force. It also shows the prover the answer.
    fn check_draft(&mut self) -> Result<bool, Stopped> {
        let is_solved = self.is_solved_by_shortcuts()? || self.is_solved()?;
        self.prover.skip_answer(&self.prover.tracer.position());
        Ok(is_solved)
    }

    /// The clues of the `groups` that must stay, given that all of them are enough. Halving gives what dropping
    /// them one by one would, but shares most of the reasoning (Junker's QuickXplain). New shortcuts are looked for only
    /// where one group is in question, as the fewest cells are open there.
    fn needed(&mut self, groups: &[Vec<Clue>]) -> Result<Vec<Clue>, Stopped> {
        if groups.is_empty() || self.is_solved_by_shortcuts()? {
            return Ok(Vec::new());
        }
        if let [only] = groups {
            return Ok(if self.is_solved()? { Vec::new() } else { only.clone() });
        }
        let (earlier, later) = groups.split_at(groups.len() / 2);
        let of_earlier = self.with_clues(&later.concat(), |minimiser| minimiser.needed(earlier))?;
        let of_later = self.with_clues(&of_earlier, |minimiser| minimiser.needed(later))?;
        Ok([of_earlier, of_later].concat())
    }

    /// Adds groups to the `kept` clues until those are so many, but none with which a lower grade solves the puzzle.
    fn put_back(&mut self, groups: &[Vec<Clue>], wanted: usize, kept: &mut Vec<Clue>) -> Result<(), Stopped> {
        let lower = self.grade.lower();
        for group in groups {
            if kept.len() >= wanted || kept.contains(&group[0]) {
                continue;
            }
            let is_too_easy = |Minimiser { prover, .. }: &mut Minimiser, lower| {
                prover.exhaust_in_turn(lower)?;
                prover.is_solved()
            };
            let more = [&kept[..], group].concat();
            if !lower.map_or(Ok(false), |lower| self.with_clues(&more, |minimiser| is_too_easy(minimiser, lower)))? {
                *kept = more;
            }
        }
        Ok(())
    }
}

/// Searches for a second answer, in a build of its own from which the first is excluded.
struct UniquenessCheck {
    solver: Solver,
    selectors: BTreeMap<Clue, Lit>,
}

impl UniquenessCheck {
    fn new(puzzle: &dyn Puzzle, limits: &Limits) -> Result<UniquenessCheck, DraftError> {
        let (encoding, model) = Encoding::build_in(Rules::for_reasoning(Grade::Easy, limits.clone()), puzzle)?;
        let mut solver = Solver::new(model);
        solver.limit(limits.clone().with_conflicts(PROOF_CONFLICTS));
        let answer: Vec<Lit> = match solver.assume(encoding.all_selectors()).solve() {
            Ok(Some(solution)) => encoding.cell_lits().into_iter().filter(|&lit| solution.holds(lit)).collect(),
            Ok(None) | Err(Stopped::Conflicts) => return Err(DraftError::Again),
            Err(stopped) => return Err(stopped.into()),
        };
        solver.model().clause(answer.into_iter().map(|lit| !lit));
        Ok(UniquenessCheck { solver, selectors: encoding.selectors })
    }

    /// Whether these clues are shown, within the conflicts allowed, to leave no second answer.
    fn is_unique(&mut self, clues: &[Clue]) -> Result<bool, Stopped> {
        let selectors = clues.iter().filter_map(|clue| self.selectors.get(clue).copied());
        match self.solver.assume(selectors).solve() {
            Ok(second) => Ok(second.is_none()),
            Err(Stopped::Conflicts) => Ok(false),
            Err(stopped) => Err(stopped),
        }
    }
}
