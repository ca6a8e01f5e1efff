//! From a text to its puzzles, and to their kind where it tells that.

use crate::REGISTRY;
use crate::source::{Source, kind_named};
use anyhow::{Result, bail};
use cpz_puzzles::engine::{Config, Model};
use cpz_puzzles::front_end::{Record, Records};
use cpz_puzzles::{Format, Kind, ReadError, Reader, Session};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use tsify::Tsify;

/// How many records, lines and words are looked at to tell the kind.
const RECORDS_TRIED: usize = 3;
const LINES_SEARCHED: usize = 5;
const WORDS_SEARCHED: usize = 100;
/// How long a puzzle is searched to tell its kind.
const TRIAL_CONFLICTS: u64 = 2000;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Input {
    pub text: String,
    /// Empty unless the text is a file's.
    pub file_name: String,
    /// The kind that the page shows now. Unless it is kept, it only words the message for a text that no kind knows.
    pub kind: String,
    /// Whether only a URL may overrule that kind.
    pub keeps_kind: bool,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Reading {
    /// `null` if the text could be of several kinds, and the user must choose.
    pub kind: Option<String>,
    /// The kinds to choose from; none if the kind is known.
    pub choices: Vec<String>,
    pub items: Vec<Item>,
}

/// A puzzle of the text, or the message about a fault in its place.
#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(untagged)]
pub enum Item {
    Puzzle { source: Source },
    Fault { message: String },
}

impl Input {
    pub fn read(&self) -> Result<Reading> {
        Ok(match self.candidates()?[..] {
            [kind] => Reading {
                kind: Some(kind.name.into()),
                choices: Vec::new(),
                items: self.records(kind).map(|record| self.item(kind, record)).collect(),
            },
            ref kinds => {
                Reading { kind: None, choices: kinds.iter().map(|kind| kind.name.into()).collect(), items: Vec::new() }
            }
        })
    }

    fn records<'a>(&'a self, kind: &'a Kind) -> Records<'a> {
        Records::new(kind, Reader::new(self.text.as_bytes()), None)
    }

    /// Each puzzle is written again in its own format, so that it stands alone.
    fn item(&self, kind: &Kind, record: Result<Record, ReadError>) -> Item {
        let text = match record.and_then(|record| record.parse().puzzle) {
            Ok((puzzle, format)) => format.write(&*puzzle).or_else(|_| kind.write(&*puzzle)),
            Err(error) if self.file_name.is_empty() => Err(error.to_string()),
            Err(error) => Err(format!("{}:{}: {}", self.file_name, error.line, error.message)),
        };
        match text {
            Ok(text) => Item::Puzzle { source: Source { kind: kind.name.into(), text } },
            Err(message) => Item::Fault { message },
        }
    }

    /// The kinds that the text may be of; at least one.
    fn candidates(&self) -> Result<Vec<&'static Kind>> {
        let lines = self.text.lines().map(str::trim).filter(|line| !line.is_empty());
        let first_lines: Vec<&str> = lines.take(LINES_SEARCHED).collect();
        match first_lines.first().and_then(|line| REGISTRY.of_url(line)) {
            Some(Ok(kind)) => return Ok(vec![kind]),
            Some(Err(name)) => bail!("this URL is of a `{}` puzzle, which cpz does not know", name.escape_debug()),
            None if self.keeps_kind => return Ok(vec![kind_named(&self.kind)?]),
            None => {}
        }
        let names = names_in(&format!("{}\n{}", self.file_name, first_lines.join("\n")));
        // A name may be in the plural.
        let is_named = |kind: &&Kind| names.iter().any(|name| kind.is_called(name) || name.starts_with(kind.name));
        let named: Vec<&Kind> = REGISTRY.kinds().iter().filter(is_named).collect();

        let readers = self.best_readers();
        if !readers.is_empty() {
            let named_readers: Vec<&Kind> = readers.iter().copied().filter(is_named).collect();
            if named.is_empty() && readers.len() > 1 {
                let owners: Vec<&Kind> = readers.iter().copied().filter(|kind| self.is_surely_of(kind)).collect();
                if owners.len() == 1 {
                    return Ok(owners);
                }
                // It may be a damaged one.
                let is_choice =
                    |kind: &&Kind| readers.iter().any(|reader| reader.name == kind.name) || self.has_bare_rows_of(kind);
                return Ok(REGISTRY.kinds().iter().filter(is_choice).collect());
            }
            // A named kind that cannot read the text is a choice too: a damaged puzzle of it may fit another kind.
            return Ok(if named_readers.is_empty() { [readers, named].concat() } else { named_readers });
        }

        // The text is damaged, and its message should be that of the kind that was meant.
        let mut meant = named;
        if meant.is_empty() {
            meant = self.furthest_readers();
        }
        if meant.is_empty() {
            meant.push(REGISTRY.get(&self.kind).unwrap_or(&REGISTRY.kinds()[0]));
        }
        Ok(meant)
    }

    /// The kinds that read the most of the first records, with the fewest faults; none if no kind reads any.
    fn best_readers(&self) -> Vec<&'static Kind> {
        best_kinds(|kind| {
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
        let is_unique = || -> Result<bool> {
            let limits = crate::limits().with_conflicts(TRIAL_CONFLICTS);
            let mut session = Session::with(&*puzzle, Config::default(), limits, Model::new())?;
            let mut answers = session.answers();
            Ok(answers.skip()? && !answers.skip()?)
        };
        is_own_grid(format) && is_unique().unwrap_or(false)
    }

    /// Of the kinds that see the start of a puzzle in a damaged text, those that meet the fault last.
    fn furthest_readers(&self) -> Vec<&'static Kind> {
        best_kinds(|kind| {
            let mut reader = Reader::new(self.text.as_bytes());
            kind.skip_remarks(&mut reader);
            kind.detect(&mut reader)?.read(&mut reader).err().map(|error| error.line)
        })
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

/// The kinds with the highest score, of those that have one.
fn best_kinds<S: Ord + Copy>(score: impl Fn(&Kind) -> Option<S>) -> Vec<&'static Kind> {
    let scored: Vec<_> = REGISTRY.kinds().iter().filter_map(|kind| Some((score(kind)?, kind))).collect();
    let best = scored.iter().map(|&(score, _)| score).max();
    scored.into_iter().filter(|&(score, _)| Some(score) == best).map(|(_, kind)| kind).collect()
}
