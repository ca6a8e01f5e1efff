//! New puzzles: draw one with every clue, then drop the clues that the grade can spare.

use super::grade::Switched;
use crate::engine::{Config, Limits, Model, Random, Reasoner, Solver, Stopped, ValueOrder};
use crate::prelude::*;
use crate::{Failure, Grade, Session};

/// The conflicts allowed for filling a grid, and for one proof that an answer is the only one.
const FILL_CONFLICTS: u64 = 30_000;
const PROOF_CONFLICTS: u64 = 2_000;

/// What to generate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The board's size.
    pub size: Size,
    /// The weakest reasoning that is to solve it.
    pub grade: Grade,
    /// The same seed gives the same puzzles.
    pub seed: u64,
    /// Keep every clue of a row or column, spare or not.
    pub keep_lines: bool,
    /// Values for the kind's own [`options`](Kind::options), by name.
    pub options: Vec<(&'static str, String)>,
}

impl Request {
    /// A request with seed 0 and no options.
    pub fn new(size: Size, grade: Grade) -> Request {
        Request { size, grade, seed: 0, keep_lines: false, options: Vec::new() }
    }
}

/// What a puzzle's generator works from.
#[non_exhaustive]
pub struct Draft<'a> {
    /// The size asked for.
    pub size: Size,
    /// The only source of chance.
    pub random: Random,
    /// Whether half the tries are gone, so that it is time for a surer kind of draft.
    pub is_late: bool,
    request: &'a Request,
    limits: &'a Limits,
}

/// Why a draft came to nothing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Setback {
    /// Bad luck: another draft may do.
    Again,
    /// No draft will do.
    Final(Failure),
}

impl Setback {
    /// The request cannot be met, for this reason.
    pub fn refuse(reason: impl ToString) -> Setback {
        Setback::Final(Failure::Refused(reason.to_string()))
    }
}

impl<E: Into<Failure>> From<E> for Setback {
    fn from(failure: E) -> Setback {
        Setback::Final(failure.into())
    }
}

impl Draft<'_> {
    /// The value given for one of the kind's options.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.request.options.iter().find(|option| option.0 == name).map(|option| &*option.1)
    }

    /// A random answer to a puzzle that has few clues or none.
    pub fn fill(&mut self, blank: &dyn Puzzle) -> Result<Position, Setback> {
        let (mut config, mut limits) = (Config::default(), self.limits.clone());
        (config.seed, config.values, limits.conflicts) = (self.random.bits(), ValueOrder::Random, Some(FILL_CONFLICTS));
        match Session::with(blank, config, limits, Model::new())?.solve() {
            Ok(Some(answer)) => Ok(answer),
            Ok(None) => Err(Setback::refuse(format_args!("what was asked for does not fit on a {} board", self.size))),
            Err(Stopped::Conflicts) => {
                Err(Setback::refuse(format_args!("found no way to fit what was asked for on a {} board", self.size)))
            }
            Err(stopped) => Err(stopped.into()),
        }
    }
}

impl Kind {
    /// The puzzle with this `number` in the series of the request's seed. It has exactly one answer.
    pub fn generate(&self, request: &Request, number: u64, limits: &Limits) -> Result<Box<dyn Puzzle>, Failure> {
        let Request { size, grade, .. } = *request;
        let draw = self.draw.as_ref().ok_or_else(|| Failure::Refused(format!("{} has no generator", self.name)))?;
        let random = Random::new(Random::new(request.seed).bits().wrapping_add(number));
        let mut draft = Draft { size, random, is_late: false, request, limits };
        let tries = (200_000 / size.area().max(1)).clamp(20, 3000);
        for tried in 0..tries {
            draft.is_late = 2 * tried >= tries;
            limits.check()?;
            match draw(&mut draft).and_then(|puzzle| pare(puzzle, &mut draft)) {
                Ok(puzzle) => return Ok(puzzle),
                Err(Setback::Again) => {}
                Err(Setback::Final(failure)) => return Err(failure),
            }
        }
        let wanted = format!("{} {size} {} puzzle", grade.name(), self.name);
        Err(Failure::Refused(format!(
            "found no {wanted} with one answer in {tries} tries; try another size or difficulty"
        )))
    }
}

/// Drops spare clues, those of cells first, and insists on the grade.
fn pare(mut puzzle: Box<dyn Puzzle>, draft: &mut Draft) -> Result<Box<dyn Puzzle>, Setback> {
    let (switched, reasoner) = Switched::reasoner(&*puzzle, draft.limits)?;
    let is_spare =
        |clue: Clue| puzzle.can_drop(clue) && !(draft.request.keep_lines && matches!(clue.place, Place::Line(_)));
    let (mut spare, fixed): (Vec<_>, Vec<_>) = switched.switches.clone().into_iter().partition(|clue| is_spare(clue.0));
    draft.random.shuffle(&mut spare);
    spare.sort_by_key(|clue| !matches!(clue.0.place, Place::Cell(_)));

    let grade = draft.request.grade;
    let mut paring = Paring { switched, reasoner, grade, on: Vec::new(), solver: None, dropped: Vec::new() };
    if grade == Grade::Hard {
        paring.solver = Some(rival_finder(&*puzzle, draft.limits)?);
    }
    paring.assume(&fixed)?;
    if !paring.is_solved_with(&spare)? {
        return Err(Setback::Again);
    }
    paring.drop_from(&spare)?;

    paring.reasoner.retract(0);
    let kept = paring.switched.switches.iter().filter(|clue| !paring.dropped.contains(clue.0)).map(|clue| *clue.1);
    if paring.switched.grade(&mut paring.reasoner, kept, grade)? != grade {
        return Err(Setback::Again);
    }
    paring.dropped.into_iter().for_each(|clue| puzzle.drop_clue(clue));
    Ok(puzzle)
}

/// A solver that looks for an answer other than the first that all the clues allow.
fn rival_finder(puzzle: &dyn Puzzle, limits: &Limits) -> Result<Solver, Setback> {
    let ((switched, model), mut limits) = (Switched::build(puzzle)?, limits.clone());
    limits.conflicts = Some(PROOF_CONFLICTS);
    let mut solver = Solver::new(model);
    let first: Vec<Lit> = match solver.limit(limits).assume(switched.switches.into_values()).solve() {
        Ok(Some(first)) => switched.lits.into_iter().filter(|&lit| first.holds(lit)).collect(),
        Ok(None) | Err(Stopped::Conflicts) => return Err(Setback::Again),
        Err(stopped) => return Err(stopped.into()),
    };
    solver.model().clause(first.into_iter().map(|lit| !lit));
    Ok(solver)
}

struct Paring {
    switched: Switched,
    /// It has assumed the switches that are `on`.
    reasoner: Reasoner,
    on: Vec<Lit>,
    grade: Grade,
    /// Only for hard puzzles.
    solver: Option<Solver>,
    dropped: Vec<Clue>,
}

impl Paring {
    fn assume(&mut self, clues: &[(Clue, Lit)]) -> Result<(), Stopped> {
        self.on.extend(clues.iter().map(|clue| clue.1));
        clues.iter().try_for_each(|clue| self.reasoner.assume(clue.1).map(drop))
    }

    fn is_solved_with(&mut self, clues: &[(Clue, Lit)]) -> Result<bool, Stopped> {
        let (more, most) =
            (clues.iter().map(|clue| clue.1), if self.solver.is_some() { Grade::Easy } else { self.grade });
        if self.switched.grade(&mut self.reasoner, more.clone(), most)? <= most {
            return Ok(true);
        }
        let Some(solver) = &mut self.solver else { return Ok(false) };
        match solver.assume(self.on.iter().copied().chain(more)).solve() {
            Err(Stopped::Conflicts) => Ok(false),
            outcome => Ok(outcome?.is_none()),
        }
    }

    /// Drops what it can of `clues`, which together with those that are on solve the puzzle.
    /// Halving gives what trying them one by one would, but shares most of the propagation.
    fn drop_from(&mut self, clues: &[(Clue, Lit)]) -> Result<Vec<(Clue, Lit)>, Stopped> {
        if clues.is_empty() || self.is_solved_with(&[])? {
            self.dropped.extend(clues.iter().map(|clue| clue.0));
            return Ok(Vec::new());
        }
        self.drop_some(clues)
    }

    /// As [`drop_from`](Paring::drop_from), where it is known that some must stay.
    fn drop_some(&mut self, clues: &[(Clue, Lit)]) -> Result<Vec<(Clue, Lit)>, Stopped> {
        if clues.len() == 1 {
            return Ok(clues.to_vec());
        }
        let (earlier, later) = clues.split_at(clues.len() / 2);
        let mut kept = self.under(later, |paring| paring.drop_from(earlier))?;
        let rest =
            if kept.is_empty() { self.drop_some(later)? } else { self.under(&kept, |paring| paring.drop_from(later))? };
        kept.extend(rest);
        Ok(kept)
    }

    fn under<T>(
        &mut self,
        clues: &[(Clue, Lit)],
        work: impl FnOnce(&mut Paring) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        let (depth, on) = (self.reasoner.depth(), self.on.len());
        self.assume(clues)?;
        let outcome = work(self);
        self.reasoner.retract(depth);
        self.on.truncate(on);
        outcome
    }
}
