//! A position as it is shown.

use crate::doubling;
use crate::source::{Source, blank, position};
use anyhow::Result;
use cpz_puzzles::front_end::{Play, Screen};
use cpz_puzzles::svg_sheet;
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The elements of the board. A finished one has its background filled in.
    pub svg: String,
    pub is_finished: bool,
    /// The rules that are broken, and the outline of their places.
    pub faults: Vec<String>,
    pub outline: String,
}

impl View {
    pub fn new(source: &Source, entries: &[String]) -> Result<View> {
        let puzzle = &*source.puzzle()?;
        let position = position(puzzle, entries)?;
        let answer = Play::finished(puzzle, &position)?;
        let screen = Screen::new(puzzle, answer.as_ref().unwrap_or(&position));
        let mut faults = puzzle.faults(&position).unwrap_or_default();
        faults.retain(|fault| !doubling::mends(puzzle, &position, fault));
        Ok(View {
            svg: screen.board(),
            is_finished: answer.is_some(),
            outline: faults.iter().map(|fault| screen.around(&fault.places)).collect(),
            faults: faults.into_iter().map(|fault| fault.text).collect(),
        })
    }
}

/// A small picture of a puzzle, for a list.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Thumbnail {
    pub svg: String,
    pub view_box: [f64; 4],
    pub is_finished: bool,
}

impl Thumbnail {
    /// With no entries, it shows the bare puzzle.
    pub fn new(source: &Source, entries: &[String]) -> Result<Thumbnail> {
        let puzzle = &*source.puzzle()?;
        let position = if entries.is_empty() { blank(puzzle) } else { position(puzzle, entries)? };
        let answer = if entries.is_empty() { None } else { Play::finished(puzzle, &position)? };
        let screen = Screen::new(puzzle, answer.as_ref().unwrap_or(&position));
        Ok(Thumbnail { svg: screen.board(), view_box: screen.view_box(), is_finished: answer.is_some() })
    }
}

pub fn sheet(source: &Source, entries: &[String]) -> Result<String> {
    let puzzle = &*source.puzzle()?;
    let position = position(puzzle, entries)?;
    let shown = Play::finished(puzzle, &position)?.unwrap_or(position);
    Ok(svg_sheet(&[(String::new(), puzzle.picture(&shown))], 1))
}
