//! All that stays the same while a puzzle is played.

use crate::limits;
use crate::source::{Source, entries, kind_named};
use anyhow::Result;
use cpz_puzzles::front_end::{Play, Screen, place_name};
use cpz_puzzles::{Format, Pos, Puzzle, Symbol};
use serde::Serialize;
use tsify::Tsify;

/// Places are those of the answer grid, and go by their index, row by row.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Board {
    pub source: Source,
    /// The puzzle in the first format that can hold it, and so the same whichever format `source` has.
    pub canonical_text: String,
    /// The rules that it has besides those of its kind.
    pub own_rules: Vec<String>,
    /// In cells, such as `8x6`.
    pub size: String,
    /// How many places a row of the answer grid has.
    pub width: usize,
    /// Whether the answer is lines. Its nodes are then in the even rows and columns, with its segments between them.
    pub is_lattice: bool,
    pub view_box: [f64; 4],
    /// The SVG of the puzzle with no entries.
    pub picture: String,
    /// The SVG that numbers the rows and the columns.
    pub indices: String,
    pub places: Vec<PlaceInfo>,
    /// The entries before the first move.
    pub start: Vec<String>,
    /// For each move, the places that it fills, with their entries.
    pub moves: Vec<Vec<(usize, String)>>,
    /// The background comes last.
    pub tools: Vec<Tool>,
    pub exports: Vec<Export>,
}

#[derive(Serialize, Tsify)]
pub struct PlaceInfo {
    name: String,
    centre: [f64; 2],
}

/// What a player can write. Symbols with one name are one tool, as a line across and a line down are.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Tool {
    pub name: String,
    pub symbols: Vec<String>,
    pub is_background: bool,
    /// SVG, around `centre`.
    icon: String,
    centre: [f64; 2],
}

/// The puzzle in one format.
#[derive(Serialize, Tsify)]
#[serde(untagged)]
pub enum Export {
    Written { format: String, text: String },
    Refused { format: String, refusal: String },
}

impl Board {
    pub fn new(source: Source) -> Result<Board> {
        let puzzle = &*source.puzzle()?;
        let kind = kind_named(&source.kind)?;
        let size = puzzle.size();
        let play = Play::new(puzzle, &limits())?;
        let screen = Screen::new(puzzle, &play.start);
        let spell = |&(pos, symbol): &(Pos, Symbol)| (size.index(pos), symbol.to_string());
        Ok(Board {
            canonical_text: kind.write(puzzle).map_err(anyhow::Error::msg)?,
            own_rules: puzzle.picture(&play.start).own_rules().collect(),
            size: puzzle.lattice().map_or(size, |lattice| lattice.board()).to_string(),
            width: size.width,
            is_lattice: puzzle.lattice().is_some(),
            view_box: screen.view_box(),
            picture: screen.board(),
            indices: screen.indices(),
            places: size
                .cells()
                .map(|pos| PlaceInfo { name: place_name(puzzle, pos, None), centre: screen.centre(pos) })
                .collect(),
            start: entries(&play.start),
            moves: play.moves.iter().map(|fills| fills.iter().map(spell).collect()).collect(),
            tools: tools(puzzle, &play),
            exports: kind.formats.iter().map(|format| export(format, puzzle)).collect(),
            source,
        })
    }
}

fn tools(puzzle: &dyn Puzzle, play: &Play) -> Vec<Tool> {
    let mut tools: Vec<Tool> = Vec::new();
    for symbol in puzzle.symbols() {
        let Some(&(place, _)) = play.moves.iter().flatten().find(|&&(_, written)| written == symbol) else { continue };
        let name = puzzle.name(symbol);
        if let Some(tool) = tools.iter_mut().find(|tool| tool.name == name) {
            tool.symbols.push(symbol.to_string());
            continue;
        }
        let mut position = play.start.clone();
        position[place] = Some(symbol);
        let screen = Screen::new(puzzle, &position);
        tools.push(Tool {
            name,
            symbols: vec![symbol.to_string()],
            is_background: puzzle.background() == Some(symbol),
            icon: screen.icon(place),
            centre: screen.centre(place),
        });
    }
    tools.sort_by_key(|tool| tool.is_background);
    tools
}

fn export(format: &Format, puzzle: &dyn Puzzle) -> Export {
    match format.write(puzzle) {
        Ok(text) => Export::Written { format: format.name.into(), text },
        Err(refusal) => Export::Refused { format: format.name.into(), refusal },
    }
}
