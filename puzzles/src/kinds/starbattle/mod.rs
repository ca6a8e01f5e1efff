//! Star Battle: so many stars in each row, column and region.

mod implied;
mod techniques;

use crate::genre::*;

const STAR: Mark = Mark::new('*', "a star").drawn(|| {
    Glyph::shape("★", "M5 1.3l.9 2.8h3l-2.4 1.8l.9 2.8l-2.4-1.7l-2.4 1.7l.9-2.8l-2.4-1.8h3z").colour(Colour::Blue)
});
const STARS: Layer = Layer::whole("stars").numbers(1..=Size::LIMIT).called("stars in each row, column and region");
const REGIONS: Layer = Layer::rooms("regions");

const COUNTED: &str = "each row, column and region has its number of stars";

const RULES: &str = "\
    Put the given number of stars in each row, each column and each outlined region. No two stars touch, not even at \
    a corner.";

pub fn kind() -> Kind {
    let genre = Genre::new([STARS, REGIONS])
        .marks([EMPTY, STAR])
        .requires(is_complete)
        .law("no two stars touch", count(STAR).in_each(touching_pair).at_most(1))
        .law(COUNTED, count(STAR).in_each(line).equals(STARS))
        .law(COUNTED, count(STAR).in_each(room(REGIONS)).equals(STARS))
        .redundant(implied::post)
        .techniques(Grade::Easy, techniques::add);
    Kind::of("starbattle", "Put so many stars in each row, column and region; no two stars touch", genre)
        .printed_as("Star Battle", RULES)
        .puzzlink(&["starbattle"], [puzzlink::number(STARS), puzzlink::walls(REGIONS)])
        .pzprv3(|file, board| pzprv3::number(file, board, STARS).and_then(|()| pzprv3::rooms(file, board, REGIONS)))
        .climbs(8, lay_out, &[Nudge::Copy])
        .option("stars", "The stars in each row, column and region [default: 1, or 2 from 10x10]")
        .example("5x5 1\nAEECC\nAEECC\nAAECC\nDABBC\nDBBBB\n")
}

fn is_complete(board: &Board) -> Result<(), String> {
    match board.size().cells().find(|&pos| !board.has(REGIONS, pos)) {
        Some(pos) => Err(format!("expected a region for each cell, found none at {pos}")),
        None if board.has(STARS, Place::Board) => Ok(()),
        None => Err("expected the number of stars".into()),
    }
}

/// Stars first, and then a patch around each, joined into regions.
fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let size = draft.size;
    if size.width != size.height {
        return Err(DraftError::refuse(format_args!("a Star Battle is square; not {size}")));
    }
    let usual = if size.width < 10 { 1 } else { 2 };
    let stars = draft.number("stars", 1..=Size::LIMIT)?.unwrap_or(usual);
    board.set(STARS, Place::Board, stars)?;
    board.set_rooms(REGIONS, &Regions::of(&Grid::from_fn(size, |pos| pos.y)));
    let answer = draft.fill(board)?;
    board.set_rooms(REGIONS, &draft.rooms_with(stars, STAR, &answer)?);
    Ok(answer)
}
