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
/// One in so many of the tries that meet an island closes a loop.
const LOOP_ODDS: usize = 12;
/// Double bridges make large numbers, which leave little choice.
const PERCENT_DOUBLE_IF_EASY: usize = 70;
const PERCENT_DOUBLE: usize = 25;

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

/// Islands that grow outward from one, each at the end of a bridge, and some bridges that close loops.
fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let size = draft.size;
    let mut islands = vec![size.cell(draft.random.below(size.area()))];
    board.set(ISLANDS, islands[0], Value::Hidden)?;
    let mut lines = Segments::from_fn(size.centres(), 0usize, |_| 0);
    let doubles = if draft.grade == Grade::Easy { PERCENT_DOUBLE_IF_EASY } else { PERCENT_DOUBLE };
    for _ in 0..TRIES_PER_CELL * size.area() {
        let from = islands[draft.random.below(islands.len())];
        let length = 2 + draft.random.below(LONGEST_BRIDGE - 1);
        let (dx, dy) = [(-1, 0), (1, 0), (0, -1), (0, 1)][draft.random.below(4)];
        let (way, to) = (size.ray(from, dx, dy).take(length), from.step(length as isize * dx, length as isize * dy));
        let is_water = |pos: Pos| !board.has(ISLANDS, pos) && lines.at(pos) == [0; 4];
        if !size.contains(to) || !way.clone().skip(1).all(is_water) {
            continue;
        }
        if is_water(to) && !to.sides().iter().any(|&side| board.has(ISLANDS, side)) {
            board.set(ISLANDS, to, Value::Hidden)?;
            islands.push(to);
        } else if !board.has(ISLANDS, to) || draft.random.below(LOOP_ODDS) > 0 {
            continue;
        }
        let count = 1 + usize::from(draft.random.below(100) < doubles);
        way.for_each(|pos| lines[Segment::new(pos, pos.step(dx, dy))] = count);
    }
    Ok(lines.position())
}
