//! A board tinted by a number for each place of its answer.

use super::Picture;
use super::figure::{Figure, Paint, WHITE, rectangle};
use super::print::{CELL, top_left};
use crate::{Grid, Puzzle};
use svg::Document;

const HOTTEST: Paint = [0xe8, 0x59, 0x0c];
const SEGMENT_WIDTH: f64 = 3.0;

/// The unsolved puzzle as an SVG element with no size of its own, tinted deepest where the count is highest.
/// `counts` is of the [size](Puzzle::size) of an answer.
pub fn svg_heat_map(puzzle: &dyn Puzzle, counts: &Grid<u64>, title: &str) -> String {
    let mut picture = puzzle.picture(&puzzle.given());
    picture.indices();
    let highest = counts.values().iter().copied().max().unwrap_or(0);
    let mut tints = Vec::new();
    for (pos, &count) in counts.iter().filter(|&(_, &count)| count > 0) {
        let paint = tint(count as f64 / highest as f64);
        match puzzle.lattice() {
            Some(lattice) => tints.extend(lattice.segment_at(pos).map(|segment| {
                let path = picture.segment_path(segment, 0.0);
                Figure::Outline { path, paint, width: SEGMENT_WIDTH, is_round: true }
            })),
            None => {
                let (x, y) = top_left(picture.drawn_at(pos));
                tints.push(Figure::Area { path: rectangle(x, y, CELL, CELL), paint });
            }
        }
    }
    element(&picture, tints, title)
}

fn element(picture: &Picture, tints: Vec<Figure>, title: &str) -> String {
    let extent = picture.extent(title);
    Document::new()
        .set("viewBox", (0, 0, extent.width, extent.height))
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("text-anchor", "middle")
        .add(super::svg::node(&picture.figure_over(tints, title)))
        .to_string()
}

/// From white at 0 to the hottest at 1.
fn tint(share: f64) -> Paint {
    [0, 1, 2].map(|channel| (f64::from(WHITE[channel]) * (1.0 - share) + f64::from(HOTTEST[channel]) * share) as u8)
}
