//! Grid puzzles as models over [`cpz_engine`], and everything that they share.
//!
//! ```
//! use cpz_puzzles::{Registry, Session};
//!
//! let registry = Registry::builtin();
//! let puzzle = registry.get("magnets").unwrap().parse("2x2:1.,.0,0.,..,LRLR")?;
//! let answer = Session::new(&*puzzle)?.solve()?.expect("it has an answer");
//! assert_eq!(answer.lines(), ["+-", "xx"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A new puzzle is declared as a [`genre`], and named and given formats as a [`Kind`].

mod board;
pub mod genre;
mod kind;
mod kinds;
mod laws;
mod picture;
mod puzzle;
mod recognition;
mod registry;
mod rules;
mod techniques;
mod text;
mod workbench;

pub use board::{Clue, Grid, Line, Place, Pos, Position, Size, Symbol, Total};
pub use board::{Lattice, Numeral, Regions, Segment, Segments, possible_total};
pub use cpz_engine as engine;
pub use kind::{Format, Kind};
pub use picture::{Booklet, Colour, Credit, Edge, Glyph, Look, Paper, Picture, svg_heat_map, svg_sheet};
pub use puzzle::{Cells, Game, Puzzle};
pub use registry::Registry;
pub use rules::{Fault, Finding, Rule, Rules};
pub use text::{ReadError, Reader, Text, puzzlink, typed};
pub use workbench::*;

/// What the command line and the web page need of this crate beyond its API. It may change in any release.
#[doc(hidden)]
pub mod front_end {
    pub use crate::picture::Screen;
    pub use crate::recognition::Unknown;
    pub use crate::text::json::{read_unfinished, write_unfinished};
    pub use crate::text::{ParsedRecord, Record, Records, preamble};
    pub use crate::workbench::play::Play;
    pub use crate::workbench::reasoning::words::{legend, place as place_name};
}

/// What a puzzle's own code usually needs.
pub mod prelude {
    pub use crate::engine::Relation::{Eq, Ge, Le};
    pub use crate::engine::{Lit, Var};
    pub use crate::{Cells, Deduction, Failure, Fault, Finding, Puzzle, Rule, Rules};
    pub use crate::{Clue, Grid, Line, Place, Pos, Position, Size, Symbol, Total};
    pub use crate::{Colour, Edge, Glyph, Look, Picture};
    pub use crate::{Draft, DraftError, Kind, Sketch};
    pub use crate::{Format, ReadError, Reader, Text};
    pub use crate::{Lattice, Numeral, Regions, Segment, Segments, possible_total};
}
