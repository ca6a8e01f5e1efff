//! The laws that genres are made of, and the groups of cells that those speak of.

mod bridges;
mod cages;
mod connected;
mod consecutive;
mod count;
mod counted;
mod diagonals;
mod different;
mod islands;
mod latin;
mod numbered_rooms;
mod off_loop;
mod one_loop;
mod pairing;
mod pattern;
mod polyominoes;
mod rectangles;
mod related;
mod repeats;
mod runs;
mod scopes;
mod shaded_apart;
mod shapes;
mod sight;
mod skyline;
mod tetrominoes;
mod triangles;

pub use cages::{OPERATIONS, cages, operate};
pub use connected::{Connected, connected, no_chequers};
pub use consecutive::consecutive;
pub use count::{Count, count};
pub use counted::{Bridges, Counted, Lines, Visits};
pub use diagonals::{Diagonals, FALLING, NoLoop, RISING, quarters};
pub use different::{Different, different};
pub use islands::islands;
pub use latin::LONGEST_LATIN_SIDE;
pub use numbered_rooms::{Reach, apart};
pub use off_loop::off_loop;
pub(crate) use one_loop::loop_faults;
pub use pairing::paired;
pub use pattern::{Pattern, pattern};
pub use related::related;
pub use repeats::no_repeats;
pub use runs::runs_in_order;
pub use scopes::*;
pub use sight::sees;
pub use skyline::skyline;
pub use tetrominoes::{tetrominoes, tetrominoes_from};
pub use triangles::{TRIANGLES, Triangles, WhiteRectangles};

/// The most numbers that the cells of a board may have to choose from, all together.
const MOST_CANDIDATES: usize = 1_000_000;

/// Refuses a model whose cells would have so many candidates, if that is too many.
fn limit_candidates(count: usize) -> Result<(), crate::Failure> {
    if count > MOST_CANDIDATES {
        return Err(crate::Failure::Refused(format!(
            "the cells have over {MOST_CANDIDATES} candidates in all, which is the limit"
        )));
    }
    Ok(())
}
