//! From a text to its puzzles, and to their kind where it tells that.

use crate::source::{Source, kind_named};
use crate::{REGISTRY, limits};
use anyhow::{Context, Result};
use cpz_puzzles::front_end::{Record, Records, Unknown};
use cpz_puzzles::{Kind, ReadError, Reader};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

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
        let unknown = Unknown { registry: &REGISTRY, text: &self.text, file_name: &self.file_name, limits: limits() };
        let mut kinds = match unknown.linked_kind() {
            Some(kind) => vec![kind.map_err(anyhow::Error::msg)?],
            None if self.keeps_kind => vec![kind_named(&self.kind)?],
            None => unknown.kinds(),
        };
        if kinds.is_empty() {
            kinds.push(REGISTRY.get(&self.kind).context("the text is no puzzle of any kind that cpz reads")?);
        }
        Ok(kinds)
    }
}
