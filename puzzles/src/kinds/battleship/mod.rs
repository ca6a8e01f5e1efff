//! Battleship Solitaire: find a fleet of straight ships that never touch.

mod codingame;
mod csc384;
mod draw;
mod fleet;
mod letters;
mod links;
mod pieces;
mod placement;
mod random;
mod shadows;

use crate::genre::*;
use fleet::Fleet;
use pieces::{LOOKS, PART, PIECES};
use std::sync::{Arc, LazyLock};

const WATER: Mark = Mark::background('x', "water");
const SHIP: Mark = Mark::new('o', "ship");

/// No board within the size limit has room for more.
const MOST_SHIPS: usize = Size::LIMIT * Size::LIMIT;

const REVEALED: Layer = Layer::cells("pieces").signs(&PIECES).numbers(0..=6).or_hidden_as(PART);
const MARKERS: Layer = Layer::margins("markers", Edge::Right, Edge::Bottom);
/// The length of each ship.
const FLEET: Layer = Layer::whole("fleet").lists().numbers(1..=MOST_SHIPS).unordered();

const RULES: &str = "\
    Place the fleet that is shown under the board. Ships lie across or down, and never touch, not even at a corner. \
    A number counts the ship cells in its line. Some parts of ships, and some water, may be shown.";

static GENRE: LazyLock<Arc<Genre>> = LazyLock::new(|| {
    let mut genre = Genre::new([REVEALED, MARKERS, FLEET]).marks([WATER, SHIP]);
    for (piece, looks) in LOOKS {
        let has_its_look = pattern(SHIP, Pos::cross, move |is_ship| pieces::fits(looks, is_ship.map(Some)));
        genre = genre.law("a revealed piece looks as it is shown", has_its_look.under(REVEALED, piece));
    }
    genre
        .law("a marker counts the ship cells in its line", count(SHIP).in_each(line).equals(MARKERS))
        .law("ships neither bend nor touch at a corner", count(SHIP).in_each(corner_pair).at_most(1))
        .law(Rule::new("the ships are just those of the fleet").known_as("counting the fleet"), Fleet)
        .into()
});

pub fn kind() -> Kind {
    Kind::of("battleship", "Place a fleet of straight ships that never touch, not even at a corner", GENRE.clone())
        .printed_as("Battleship", RULES)
        .format(Format::new("codingame", codingame::begins, codingame::read, codingame::write))
        .format(Format::of_boards("csc384", csc384::begins, csc384::read, csc384::write))
        .puzzlink(&["battleship"], Codec::new(links::read_url, links::write_url))
        .pzprv3(links::read_file)
        .drafts(8, random::lay_out)
        .option("fleet", "The length of each ship, such as 4,3,3,2 [default: the customary fleet for the size]")
        .example("5\n3 0 1 1 2\n3 1 1 0 2\n4\n3 2 1 1\n^....\n.....\n.....\n.....\n...<.\n")
}

/// The length of each ship, longest first.
fn lengths(board: &Board) -> &[usize] {
    board.get(FLEET, Place::Board).map_or(&[], Value::list)
}

/// Each length with its number of ships, longest first.
fn classes(board: &Board) -> impl Iterator<Item = (usize, usize)> {
    lengths(board).chunk_by(|a, b| a == b).map(|same| (same[0], same.len()))
}
