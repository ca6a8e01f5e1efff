//! Fillomino: each group of equal numbers has that many cells.

use crate::genre::*;

const GIVENS: Layer = Layer::cells("givens").numbers(1..=puzzlink::LARGEST_NUMBER).given();

/// The cells in a group of a draft, on average, at first.
const GROUP_AREA: usize = 3;
/// The largest number that a generated puzzle has.
const LARGEST_GROUP: usize = 9;

const RULES: &str = "\
    Write a number in each cell, so that each group of equal numbers that are joined through their sides has that \
    many cells. A group may hold several given numbers, or none.";

pub fn kind() -> Kind {
    let id = Codec::layer(GIVENS, tatham::DIGITS)
        .unless(|board| board.number_past(GIVENS, board.size().width.max(board.size().height).max(3)));
    Kind::of(
        "fillomino",
        "Write numbers so that each group of equal ones has that many cells",
        Genre::new([GIVENS]).polyominoes().lookahead(2),
    )
    .printed_as("Fillomino", RULES)
    .puzzlink(&["fillomino"], [Codec::layer(GIVENS, puzzlink::NUMBERS), Codec::without("given walls")])
    .pzprv3(read_file)
    .tatham(tatham::Game::new("filling", ""), id)
    .drafts(9, lay_out)
    .example("5x5\n. . . . .\n2 . . 4 3\n. . 2 . .\n. 1 . 4 4\n6 . . 2 1\n")
}

/// After the givens come the player's numbers and the walls, of which a given one has an `X`.
fn read_file(file: &mut Reader, board: &mut Board) -> Result<(), ReadError> {
    pzprv3::cells(file, board, GIVENS)?;
    let is_given_wall = |line: &Text| line.split_whitespace().any(|word| word == "X" || word == "-X");
    match (0..3 * board.size().height - 1)
        .find_map(|ahead| file.peek(ahead).filter(|line| is_given_wall(line)).cloned())
    {
        Some(line) => Err(line.error("given walls are not supported")),
        None => Ok(()),
    }
}

/// Random groups. Where two of one size meet or one is too large, a cell changes sides.
fn lay_out(draft: &mut Draft, _: &mut Board) -> Result<Position, DraftError> {
    let size = draft.size;
    let seeds = Grid::from_fn(size, |pos| (draft.random.below(GROUP_AREA) == 0).then_some(pos));
    let mut groups = draft.rooms_around(seeds);
    loop {
        draft.check_limits()?;
        let area = |pos| groups.cells(pos).len();
        let mut faulty: Vec<Pos> = groups.walls().filter(|&[a, b]| area(a) == area(b)).flatten().collect();
        faulty.extend(size.cells().filter(|&pos| area(pos) > LARGEST_GROUP));
        if faulty.is_empty() {
            return Ok(Grid::from_fn(size, |pos| Some(Symbol::Number(area(pos) as u32))));
        }
        let mut labels = Grid::from_fn(size, |pos| Some(groups.number(pos)));
        for _ in 0..faulty.len().div_ceil(LARGEST_GROUP) {
            let pos = faulty[draft.random.below(faulty.len())];
            labels[pos] = labels.get(pos.sides()[draft.random.below(4)]).copied().flatten();
        }
        groups = Regions::of(&labels);
    }
}
