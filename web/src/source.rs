//! Puzzles and positions as the page holds them.

use crate::REGISTRY;
use anyhow::{Context, Result, ensure};
use cpz_puzzles::{Grid, Kind, Position, Puzzle, Symbol};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The entry of an open place.
pub const OPEN: &str = "?";

/// One puzzle, as it stands in an address.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Source {
    pub kind: String,
    pub text: String,
}

impl Source {
    pub fn puzzle(&self) -> Result<Box<dyn Puzzle>> {
        Ok(kind_named(&self.kind)?.parse(&self.text)?)
    }
}

pub fn kind_named(name: &str) -> Result<&'static Kind> {
    REGISTRY
        .get(name)
        .with_context(|| format!("there is no kind of puzzle called `{:.40}`", name.escape_debug().to_string()))
}

/// The symbol at each place of the answer grid, row by row.
pub fn entries(position: &Position) -> Vec<String> {
    position.values().iter().copied().map(spell).collect()
}

pub fn spell(entry: Option<Symbol>) -> String {
    entry.map_or(OPEN.into(), |symbol| symbol.to_string())
}

/// The position with these [`entries`].
pub fn position(puzzle: &dyn Puzzle, entries: &[String]) -> Result<Position> {
    let size = puzzle.size();
    ensure!(entries.len() == size.area(), "the position has {} places, and the puzzle {}", entries.len(), size.area());
    let symbols: Vec<_> = puzzle.symbols().into_iter().map(|symbol| (symbol.to_string(), symbol)).collect();
    let symbol_of = |entry: &String| symbols.iter().find(|(spelling, _)| spelling == entry).map(|&(_, symbol)| symbol);
    Ok(Grid::from_fn(size, |pos| symbol_of(&entries[size.index(pos)])))
}

pub fn blank(puzzle: &dyn Puzzle) -> Position {
    Grid::filled(puzzle.size(), None)
}
