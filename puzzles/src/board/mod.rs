//! What boards are made of.

mod clue;
mod geometry;
mod grid;
mod lattice;
mod numeral;
mod pairing;
mod regions;
mod segments;
mod symbol;
mod total;

pub use clue::{Clue, Place};
pub use geometry::{Line, Pos, Size};
pub use grid::{Grid, Position};
pub(crate) use lattice::NO_LINE;
pub use lattice::{Lattice, Segment};
pub use numeral::Numeral;
pub(crate) use pairing::pair_off;
pub use regions::Regions;
pub use segments::Segments;
pub use symbol::Symbol;
pub(crate) use total::Census;
pub use total::{Total, possible_total};
