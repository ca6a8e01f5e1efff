//! What boards are made of.

mod clue;
mod geometry;
mod grid;
mod lattice;
mod mentions;
mod noun;
mod numbers;
mod pairing;
mod regions;
mod segments;
mod symbol;
mod tallies;
mod total;

pub use clue::{Clue, Place};
pub use geometry::{Line, Pos, Size};
pub use grid::{Grid, Position};
pub(crate) use lattice::NO_LINE;
pub use lattice::{Lattice, Segment};
pub(crate) use mentions::places_in;
pub use noun::{Noun, possible_total};
pub use numbers::{Numbers, Numeral};
pub(crate) use pairing::pair_off;
pub use regions::Regions;
pub use segments::Segments;
pub use symbol::Symbol;
pub use tallies::Tallies;
pub(crate) use total::Disagreement;
pub use total::Total;
