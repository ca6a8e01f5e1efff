//! Telling the kind of a puzzle from its text.

use crate::engine::{Config, Limits, Model};
use crate::text::Records;
use crate::{Failure, Format, Kind, Reader, Registry, Session};
use std::cmp::Reverse;

/// How many records, lines and words are looked at to tell the kind.
const RECORDS_TRIED: usize = 3;
const LINES_SEARCHED: usize = 5;
const WORDS_SEARCHED: usize = 100;
/// How long a puzzle is searched to tell its kind.
const TRIAL_CONFLICTS: u64 = 2000;

/// A text of puzzles whose kind is not known.
pub struct Unknown<'r, 't> {
    /// The kinds to choose from.
    pub registry: &'r Registry,
    /// The whole text.
    pub text: &'t str,
    /// Empty unless the text is a file's.
    pub file_name: &'t str,
    /// The limits of a trial search.
    pub limits: Limits,
}

impl<'r> Unknown<'r, '_> {
    /// The kind that the text names if it begins with a URL, or a message if that kind is unknown.
    pub fn linked_kind(&self) -> Option<Result<&'r Kind, String>> {
        let kind = self.registry.of_url(self.first_lines().first()?)?;
        Some(kind.map_err(|name| format!("this URL is of a `{}` puzzle, which cpz does not know", name.escape_debug())))
    }

    /// The kinds that the text may be of, whole or damaged; none if it is like no puzzle.
    pub fn kinds(&self) -> Vec<&'r Kind> {
        let names = names_in(&format!("{}\n{}", self.file_name, self.first_lines().join("\n")));
        // A name may be in the plural.
        let is_named = |kind: &&Kind| names.iter().any(|name| kind.is_called(name) || name.starts_with(kind.name));
        let named: Vec<&Kind> = self.registry.kinds().iter().filter(is_named).collect();

        let readers = self.best_readers();
        if readers.is_empty() {
            // The text is damaged, and its message should be that of the kind that was meant.
            return if named.is_empty() { self.furthest_readers() } else { named };
        }
        if named.is_empty() && readers.len() > 1 {
            let owners: Vec<&Kind> = readers.iter().copied().filter(|kind| self.is_surely_of(kind)).collect();
            if owners.len() == 1 {
                return owners;
            }
            // It may be a damaged one.
            let is_choice =
                |kind: &&Kind| readers.iter().any(|reader| reader.name == kind.name) || self.has_bare_rows_of(kind);
            return self.registry.kinds().iter().filter(is_choice).collect();
        }
        let named_readers: Vec<&Kind> = readers.iter().copied().filter(is_named).collect();
        // A named kind that cannot read the text is a choice too: a damaged puzzle of it may fit another kind.
        if named_readers.is_empty() { [readers, named].concat() } else { named_readers }
    }

    fn first_lines(&self) -> Vec<&str> {
        self.text.lines().map(str::trim).filter(|line| !line.is_empty()).take(LINES_SEARCHED).collect()
    }

    /// The kinds that read the most of the first records, with the fewest faults; none if no kind reads any.
    fn best_readers(&self) -> Vec<&'r Kind> {
        self.best_kinds(|kind| {
            let puzzles = self.records(kind).take(RECORDS_TRIED).map(|record| record?.parse().puzzle);
            let (read, faults): (Vec<_>, Vec<_>) = puzzles.partition(Result::is_ok);
            (!read.is_empty()).then_some((read.len(), Reverse(faults.len())))
        })
    }

    /// Whether the text begins with no size, as a `grid` of the kind's own.
    fn has_bare_rows_of(&self, kind: &Kind) -> bool {
        let mut reader = Reader::new(self.text.as_bytes());
        kind.skip_remarks(&mut reader);
        !reader.sees(|line| line.contains('x')) && kind.detect(&mut reader).is_some_and(is_own_grid)
    }

    /// Whether the first puzzle is in a `grid` of the kind's own, and has one answer. Bare rows of numbers fit the
    /// derived `grid` of many kinds, but such rows are a Sudoku.
    fn is_surely_of(&self, kind: &Kind) -> bool {
        let Some(Ok((puzzle, format))) = self.records(kind).next().map(|record| record?.parse().puzzle) else {
            return false;
        };
        let is_unique = || -> Result<bool, Failure> {
            let limits = self.limits.clone().with_conflicts(TRIAL_CONFLICTS);
            let mut session = Session::with(&*puzzle, Config::default(), limits, Model::new())?;
            let mut answers = session.answers();
            Ok(answers.skip()? && !answers.skip()?)
        };
        is_own_grid(format) && is_unique().unwrap_or(false)
    }

    /// Of the kinds that see the start of a puzzle in a damaged text, those that meet the fault last.
    fn furthest_readers(&self) -> Vec<&'r Kind> {
        self.best_kinds(|kind| {
            let mut reader = Reader::new(self.text.as_bytes());
            kind.skip_remarks(&mut reader);
            kind.detect(&mut reader)?.read(&mut reader).err().map(|error| error.line)
        })
    }

    /// The kinds with the highest score, of those that have one.
    fn best_kinds<S: Ord + Copy>(&self, score: impl Fn(&Kind) -> Option<S>) -> Vec<&'r Kind> {
        let scored: Vec<_> = self.registry.kinds().iter().filter_map(|kind| Some((score(kind)?, kind))).collect();
        let best = scored.iter().map(|&(score, _)| score).max();
        scored.into_iter().filter(|&(score, _)| Some(score) == best).map(|(_, kind)| kind).collect()
    }

    fn records<'k>(&'k self, kind: &'k Kind) -> Records<'k> {
        Records::new(kind, Reader::new(self.text.as_bytes()), None)
    }
}

fn is_own_grid(format: &Format) -> bool {
    format.name == "grid" && !format.is_derived
}

/// Each word in lower case, and each two that follow each other as one: "Light Up" is `lightup`.
fn names_in(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let words: Vec<String> = words.take(WORDS_SEARCHED).map(str::to_lowercase).collect();
    let pairs: Vec<String> = words.windows(2).map(<[String]>::concat).collect();
    [words, pairs].concat()
}
