//! Hashi, or Bridges: join the islands into one group.

use crate::genre::*;

const ISLANDS: Layer =
    Layer::cells("islands").numbers(1..=puzzlink::LARGEST_NUMBER).or_hidden().permanent().kept().styled(Glyph::circled);

const BRIDGES: tatham::Game =
    tatham::Game::new("bridges", "i# e# d#").with("m2").without(&[('L', "Bridges with no loops")]);
const ID: Code = Code::new(&[tatham::GAPS, Token::Digit("123456789", 1)]);

/// How often a draft tries a new island, for each cell.
const TRIES_PER_CELL: usize = 10;
const LONGEST_BRIDGE: usize = 5;

const RULES: &str = "\
    Join all the islands into one group by bridges that run across or down and never cross. At most two bridges join \
    the same two islands. A number counts the bridges of its island.";

pub fn kind() -> Kind {
    let genre = Genre::new([ISLANDS])
        .bridges(ISLANDS)
        .law("a number counts the bridges of its island", count(Bridges).in_each(ways_out).equals(ISLANDS))
        .lookahead(3);
    let about = "Join all islands by single or double bridges that do not cross; a number counts its bridges";
    Kind::of("hashi", about, genre)
        .printed_as("Hashi", RULES)
        .puzzlink(&["hashi", "hashikake", "bridges"], Codec::layer(ISLANDS, puzzlink::NUMBERS))
        .pzprv3(|file, board| pzprv3::cells(file, board, ISLANDS))
        .tatham(BRIDGES, Codec::layer(ISLANDS, ID))
        .climbs(9, lay_out, &[Nudge::Entry])
        .example("5x4\n3 . 4 . 2\n. . . . .\n. . 1 . .\n2 . . . 2\n")
}

/// Islands that grow outward from one, so that bridges can join them.
fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let size = draft.size;
    let mut islands = vec![size.cell(draft.random.below(size.area()))];
    // By an island, or by the bridge that led to one.
    let mut is_taken = Grid::from_fn(size, |pos| pos == islands[0]);
    for _ in 0..TRIES_PER_CELL * size.area() {
        let from = islands[draft.random.below(islands.len())];
        let length = 2 + draft.random.below(LONGEST_BRIDGE - 1);
        let (dx, dy) = [(-1, 0), (1, 0), (0, -1), (0, 1)][draft.random.below(4)];
        let way: Vec<Pos> = size.ray(from.step(dx, dy), dx, dy).take(length).collect();
        let Some(&to) = way.get(length - 1) else { continue };
        if way.iter().all(|&pos| !is_taken[pos]) && !to.sides().iter().any(|side| islands.contains(side)) {
            way.into_iter().for_each(|pos| is_taken[pos] = true);
            islands.push(to);
        }
    }
    for pos in islands {
        board.set(ISLANDS, pos, Value::Hidden)?;
    }
    draft.fill(board)
}
