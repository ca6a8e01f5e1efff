//! New puzzles: draw one with every clue, or climb to one, then drop the clues that the grade can spare.

use super::minimise::drop_spare_clues;
use crate::engine::{Limits, Random, Stopped};
use crate::prelude::*;
use crate::{Grade, Rating, Session};
use std::ops::RangeInclusive;

/// The conflicts allowed for filling a grid. The generator gives up once drafts in a row have failed for twice as many.
const FILL_CONFLICTS: u64 = 30_000;

/// How many cells may be drawn for one puzzle, over all its drafts, and the bounds on the number of drafts.
const CELLS_TO_DRAW: usize = 200_000;
const FEWEST_TRIES: usize = 20;
const MOST_TRIES: usize = 3000;
const MOST_CLIMBS: usize = 240;
/// How many puzzles may miss the rating.
const MOST_RATED: usize = 200;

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
    /// Put clues in just these cells. It has the board's size.
    pub pattern: Option<Grid<bool>>,
    /// Leave so many clues that the grade could spare. With `None`, the kind chooses.
    pub spare: Option<usize>,
    /// The range that the [rating](Rating) is to lie in.
    pub rating: Option<RangeInclusive<f64>>,
    /// Whether any grade from `grade` up to hard will do, as long as the rating is right.
    pub may_be_harder: bool,
    /// Values for the kind's own [`options`](Kind::options), by name.
    pub options: Vec<(&'static str, String)>,
}

impl Request {
    /// A request with seed 0 and no options.
    pub fn new(size: Size, grade: Grade) -> Request {
        Request {
            size,
            grade,
            seed: 0,
            keep_lines: false,
            symmetric: false,
            pattern: None,
            spare: None,
            rating: None,
            may_be_harder: false,
            options: Vec::new(),
        }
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
    /// How many clues to leave at least, if the request names no number of spare ones. A layout may raise it.
    pub fewest_clues: usize,
    pub(crate) request: &'a Request,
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
        let mut session =
            Session::at_random(blank, &mut self.random, self.limits.clone().with_conflicts(FILL_CONFLICTS))?;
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
        self.admit(request).map_err(Failure::Refused)?;
        let Request { size, grade, .. } = *request;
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
            fewest_clues: 0,
            request,
            limits,
            unfilled: 0,
            wasted_conflicts: 0,
        };
        let Some(wanted) = &request.rating else { return self.finish(&mut draft) };

        let (mut lowest, mut highest) = (f64::INFINITY, 0.0f64);
        let mut hardest = if request.may_be_harder { grade.max(Grade::Hard) } else { grade };
        for _ in 0..MOST_RATED {
            let puzzle = match (self.finish(&mut draft), draft.grade.lower()) {
                // A grade that was not asked for may not exist at this size.
                (Err(Failure::Refused(_)), Some(lower)) if lower >= grade => {
                    (draft.grade, hardest) = (lower, lower);
                    continue;
                }
                (outcome, _) => outcome?,
            };
            let rating = Rating::of(&*puzzle, limits)?.expect("a generated puzzle has an answer").value;
            if wanted.contains(&rating) {
                return Ok(puzzle);
            }
            (lowest, highest) = (lowest.min(rating), highest.max(rating));
            let next = if rating < *wanted.start() { draft.grade.higher() } else { draft.grade.lower() };
            draft.grade = next.unwrap_or(draft.grade).clamp(grade, hardest);
        }
        Err(Failure::Refused(format!(
            "found no such rating in {MOST_RATED} tries; they ranged from {lowest} to {highest}"
        )))
    }

    /// Refuses a request that no puzzle of the kind can meet.
    fn admit(&self, request: &Request) -> Result<(), String> {
        let (name, size) = (self.name, request.size);
        let has_places = self.genre.as_ref().is_some_and(|genre| genre.placed_layer().is_some());
        let lacks = |option| format!("the clues of {name} have no cells to choose, so {option} does not apply");
        match &request.pattern {
            _ if !self.can_generate() => Err(format!("{name} has no generator")),
            Some(_) if !has_places => Err(lacks("--pattern")),
            Some(pattern) if pattern.size() != size => {
                Err(format!("the pattern is {}, but the board is {size}", pattern.size()))
            }
            None if request.symmetric && self.climbs && !has_places => Err(lacks("--symmetric")),
            _ if request.spare > Some(0) && self.drops_no_clue() => {
                Err(format!("{name} leaves no clue out, so --spare does not apply"))
            }
            _ => Ok(()),
        }
    }

    fn drops_no_clue(&self) -> bool {
        self.genre.as_ref().is_some_and(|genre| genre.layers.iter().all(|layer| layer.is_kept))
    }

    /// Draws until a draft has one answer and its grade.
    fn finish(&self, draft: &mut Draft) -> Result<Box<dyn Puzzle>, Failure> {
        let Draft { size, grade, .. } = *draft;
        let most_tries = if draft.request.pattern.is_some() {
            FEWEST_TRIES
        } else if self.climbs {
            MOST_CLIMBS
        } else {
            MOST_TRIES
        };
        let tries = (CELLS_TO_DRAW / size.area().max(1)).clamp(FEWEST_TRIES, most_tries);
        for tried in 0..tries {
            (draft.is_late, draft.starts_easy, draft.fewest_clues) = (2 * tried >= tries, false, 0);
            draft.check_limits()?;
            match self.try_draft(draft) {
                Ok(puzzle) => return Ok(puzzle),
                Err(DraftError::Again) => {}
                Err(DraftError::Final(failure)) => return Err(failure),
            }
        }
        if draft.unfilled >= tries {
            return Err(draft.misfit());
        }
        let wanted = format!("{} {size} {} puzzle", grade.name(), self.name);
        let choice = if draft.request.pattern.is_some() { "pattern" } else { "size" };
        Err(Failure::Refused(format!(
            "found no {wanted} with one answer in {tries} tries; try another {choice} or difficulty"
        )))
    }

    fn try_draft(&self, draft: &mut Draft) -> Result<Box<dyn Puzzle>, DraftError> {
        let mut puzzle = self.draw.as_ref().expect("the request was admitted")(draft)?;
        // A climb has graded the puzzle as it stands.
        if self.drops_no_clue() {
            return Ok(puzzle);
        }
        drop_spare_clues(&mut *puzzle, draft)?;
        // What easy reasoning gives does not depend on the order, and there is no lower grade.
        let grade = draft.grade;
        if grade == Grade::Easy || Grade::up_to(grade, &*puzzle, draft.limits)? == grade {
            Ok(puzzle)
        } else {
            Err(DraftError::Again)
        }
    }
}
