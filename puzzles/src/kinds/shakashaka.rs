//! Shakashaka: half-shade cells so that only white rectangles are left.

use crate::genre::*;

const WALL: Mark = Mark::new('#', "a wall").drawn(Glyph::default);

const WALLS: Layer =
    Layer::cells("walls").numbers(0..=4).or_hidden_as(WALL).holding(WALL).permanent().styled(Glyph::dark);

const RECTANGLES: Rule =
    Rule::new("every white area is a rectangle").forcing("the white area at {place} must be part of a rectangle");

/// The most diagonals along one side of a tilted rectangle of a draft.
const LONGEST_SIDE: isize = 3;

const RULES: &str = "\
    Shade half of some white cells, as a triangle in one of the four corners. Every area that stays white is a \
    rectangle, upright or tilted. A number counts the triangles in the cells that share a side with its own.";

pub fn kind() -> Kind {
    let genre = Genre::new([WALLS])
        .marks([EMPTY].into_iter().chain(TRIANGLES))
        .law(RECTANGLES, WhiteRectangles)
        .law("a number counts the triangles beside it", count(Triangles).in_each(sides).equals(WALLS))
        .lookahead(3);
    Kind::of("shakashaka", "Half-shade cells so that every white area is a rectangle", genre)
        .printed_as("Shakashaka", RULES)
        .puzzlink(&["shakashaka"], Codec::layer(WALLS, puzzlink::SMALL_NUMBERS))
        .pzprv3(read_file)
        .drafts(10, lay_out)
        .example("https://puzz.link/p?shakashaka/6/6/06bw1.k.ja\n")
}

/// A wall with no number is a 5.
fn read_file(file: &mut Reader, board: &mut Board) -> Result<(), ReadError> {
    let numeral = |word: &str| if word == "5" { Some(Numeral::Hidden) } else { pzprv3::numeral(word) };
    pzprv3::words(file, board.size(), |pos, word| board.put_numeral(WALLS, pos, numeral(word)?).ok())
}

/// The cells of the tilted rectangle whose top lies at a corner, with so many diagonals down to the left and right.
fn tilted(top: Pos, left: isize, right: isize) -> Vec<(Pos, Mark)> {
    let [top_left, top_right, bottom_right, bottom_left] = TRIANGLES;
    let mark = |dx: isize, dy: isize| match (dx + dy + 1, dy - dx) {
        (rising, falling) if rising < 0 || falling < 0 || rising > 2 * right || falling > 2 * left => None,
        (0, _) => Some(top_left),
        (_, 0) => Some(top_right),
        (rising, _) if rising == 2 * right => Some(bottom_right),
        (_, falling) if falling == 2 * left => Some(bottom_left),
        _ => Some(EMPTY),
    };
    let steps = (0..left + right).flat_map(|dy| (-left..right).map(move |dx| (dx, dy)));
    steps.filter_map(|(dx, dy)| Some((top.step(dx, dy), mark(dx, dy)?))).collect()
}

/// Tilted rectangles wherever they still fit, and then walls until the other cells are rectangles too.
fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let size = draft.size;
    let mut answer = Grid::filled(size, None);
    for longest in (1..=LONGEST_SIDE).rev() {
        // Small ones would fit nearly anywhere, and leave the numbers nothing to decide.
        for top in draft.shuffled(size.cells()).into_iter().take(size.area() * longest as usize / LONGEST_SIDE as usize)
        {
            let [left, right] = [(); 2].map(|()| 1 + draft.random.below(longest as usize) as isize);
            let cells = tilted(top, left, right);
            if cells.iter().all(|&(pos, _)| answer.get(pos) == Some(&None)) {
                cells.into_iter().for_each(|(pos, mark)| answer[pos] = Some(mark.symbol));
            }
        }
    }
    let is_free = |answer: &Position, pos| answer.get(pos) == Some(&None);
    for pos in draft.shuffled(size.cells()) {
        let is_crowded = pos.sides().into_iter().filter(|&side| is_free(&answer, side)).count() > draft.random.below(2);
        if is_free(&answer, pos) && is_crowded {
            answer[pos] = Some(WALL.symbol);
            board.set(WALLS, pos, Value::Hidden)?;
        }
    }
    Ok(answer.map(|cell| cell.or(Some(EMPTY.symbol))))
}
