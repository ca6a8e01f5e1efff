//! New puzzles: draw one with every clue, or climb to one, then drop the clues that the grade can spare.

use super::minimise::drop_spare_clues;
use crate::engine::{Config, Limits, Model, Random, Stopped, ValueOrder};
use crate::prelude::*;
use crate::{Grade, Session};
use std::ops::RangeInclusive;

/// The conflicts allowed for filling a grid. The generator gives up once drafts in a row have failed for twice as many.
const FILL_CONFLICTS: u64 = 30_000;

/// How many cells may be drawn for one puzzle, over all its drafts, and the bounds on the number of drafts.
const CELLS_TO_DRAW: usize = 200_000;
const FEWEST_TRIES: usize = 20;
const MOST_TRIES: usize = 3000;
const MOST_CLIMBS: usize = 240;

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
    /// Keep the clues of cells and lines in places that a half turn of the board leaves the same.
    pub symmetric: bool,
    /// Values for the kind's own [`options`](Kind::options), by name.
    pub options: Vec<(&'static str, String)>,
}

impl Request {
    /// A request with seed 0 and no options.
    pub fn new(size: Size, grade: Grade) -> Request {
        Request { size, grade, seed: 0, keep_lines: false, symmetric: false, options: Vec::new() }
    }
}

/// What a puzzle's generator works from.
#[non_exhaustive]
pub struct Draft<'a> {
    /// The size asked for.
    pub size: Size,
    /// The grade asked for.
    pub grade: Grade,
    /// The only source of chance.
    pub random: Random,
    /// Whether half the tries are gone, so that it is time for a surer kind of draft.
    pub is_late: bool,
    /// Whether to climb to an easy puzzle first. A layout sets it if its drafts are costly to judge at a higher grade.
    pub starts_easy: bool,
    pub(super) request: &'a Request,
    pub(crate) limits: &'a Limits,
    /// How many drafts in a row could not be filled, and the conflicts that those took.
    unfilled: usize,
    wasted_conflicts: u64,
}

/// Why a draft came to nothing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum DraftError {
    /// Bad luck: another draft may do.
    Again,
    /// No draft will do.
    Final(Failure),
}

impl DraftError {
    /// The request cannot be met, for this reason.
    pub fn refuse(reason: impl ToString) -> DraftError {
        DraftError::Final(Failure::Refused(reason.to_string()))
    }
}

impl<E: Into<Failure>> From<E> for DraftError {
    fn from(failure: E) -> DraftError {
        DraftError::Final(failure.into())
    }
}

impl Draft<'_> {
    /// The value given for one of the kind's options.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.request.options.iter().find(|&&(option, _)| option == name).map(|(_, value)| value.as_str())
    }

    /// The number given for one of the kind's options. It is refused unless it lies in the range.
    pub fn number(&self, name: &str, range: RangeInclusive<usize>) -> Result<Option<usize>, DraftError> {
        let Some(text) = self.option(name) else { return Ok(None) };
        let number = text.parse().ok().filter(|number| range.contains(number));
        let (least, most) = range.into_inner();
        number.map(Some).ok_or_else(|| {
            DraftError::refuse(format_args!("--{name}: expected a number from {least} to {most}, found `{text}`"))
        })
    }

    /// Fails once time is up. A draft that can take long calls it now and then.
    pub fn check_limits(&self) -> Result<(), Stopped> {
        self.limits.check()
    }

    fn misfit(&self) -> Failure {
        let Draft { size, unfilled, .. } = self;
        Failure::Refused(format!("what was asked for does not fit on a {size} board, as far as {unfilled} tries show"))
    }

    /// A random answer to a puzzle that has few clues or none. If it finds none, it asks for [another try](DraftError::Again).
    pub fn fill(&mut self, blank: &dyn Puzzle) -> Result<Position, DraftError> {
        let config = Config::default().with_seed(self.random.bits()).with_values(ValueOrder::Random);
        let limits = self.limits.clone().with_conflicts(FILL_CONFLICTS);
        let mut session = Session::with(blank, config, limits, Model::new())?;
        match session.solve() {
            Ok(Some(answer)) => {
                (self.unfilled, self.wasted_conflicts) = (0, 0);
                Ok(answer)
            }
            Ok(None) | Err(Stopped::Conflicts) => {
                self.unfilled += 1;
                self.wasted_conflicts += session.stats().conflicts;
                if self.wasted_conflicts < 2 * FILL_CONFLICTS {
                    return Err(DraftError::Again);
                }
                Err(self.misfit().into())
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
        if request.symmetric && self.climbs {
            return Err(Failure::Refused(format!(
                "{} leaves no clue out, so --symmetric has nothing to choose",
                self.name
            )));
        }
        // Each grade has a series of its own, so that they do not share answers.
        let mut seeds = Random::new(request.seed);
        let series = [(); Grade::NAMED.len()].map(|()| seeds.bits())[grade as usize];
        let random = Random::new(series.wrapping_add(number));
        let mut draft = Draft {
            size,
            grade,
            random,
            is_late: false,
            starts_easy: false,
            request,
            limits,
            unfilled: 0,
            wasted_conflicts: 0,
        };
        let most_tries = if self.climbs { MOST_CLIMBS } else { MOST_TRIES };
        let tries = (CELLS_TO_DRAW / size.area().max(1)).clamp(FEWEST_TRIES, most_tries);
        for tried in 0..tries {
            draft.is_late = 2 * tried >= tries;
            limits.check()?;
            let outcome = draw(&mut draft).and_then(|mut puzzle| {
                // A climb has graded the puzzle as it stands.
                if self.genre.as_ref().is_some_and(|genre| genre.layers.iter().all(|layer| layer.is_kept)) {
                    return Ok(puzzle);
                }
                drop_spare_clues(&mut *puzzle, request, &mut draft.random, limits)?;
                // What easy reasoning gives does not depend on the order, and there is no lower grade.
                if grade == Grade::Easy || Grade::up_to(grade, &*puzzle, limits)?.unwrap_or(Grade::Extreme) == grade {
                    Ok(puzzle)
                } else {
                    Err(DraftError::Again)
                }
            });
            match outcome {
                Ok(puzzle) => return Ok(puzzle),
                Err(DraftError::Again) => {}
                Err(DraftError::Final(failure)) => return Err(failure),
            }
        }
        if draft.unfilled >= tries {
            return Err(draft.misfit());
        }
        let wanted = format!("{} {size} {} puzzle", grade.name(), self.name);
        Err(Failure::Refused(format!(
            "found no {wanted} with one answer in {tries} tries; try another size or difficulty"
        )))
    }
}
