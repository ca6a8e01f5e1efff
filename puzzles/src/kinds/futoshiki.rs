//! Futoshiki, or Unequal: a Latin square with signs between cells.

use crate::genre::*;

const LESS: Mark = Mark::new('<', "less than").typed("<^");
const GREATER: Mark = Mark::new('>', "greater than").typed(">v");

const GIVENS: Layer = Layer::cells("givens").numbers(1..=LONGEST_LATIN_SIDE).given();
const SIGNS: Layer = Layer::edges("signs").signs(&[LESS, GREATER]);

const ORDERED: &str = "a sign points at the smaller number";

const UNEQUAL: tatham::Game = tatham::Game::new("unequal", "dt de dk dx dr").square().without(&[('a', "Adjacent")]);
/// In an ID, each cell has the letters of the sides on which its neighbour is smaller.
const SIDES: [(char, isize, isize); 4] = [('U', 0, -1), ('R', 1, 0), ('D', 0, 1), ('L', -1, 0)];

const RULES: &str = "\
    Fill the grid so that each row and each column holds every number once, from 1 up to the length of a row. A sign \
    between two cells points at the smaller of their numbers.";

pub fn kind() -> Kind {
    let genre = Genre::new([GIVENS, SIGNS])
        .latin_square()
        .law(ORDERED, related(SIGNS, LESS, |a, b| a < b))
        .law(ORDERED, related(SIGNS, GREATER, |a, b| a > b))
        .lookahead(2);
    Kind::of("futoshiki", "Fill a Latin square; a sign points at the smaller of two numbers", genre)
        .printed_as("Futoshiki", RULES)
        .tatham(UNEQUAL, Codec::new(read_id, write_id))
        .drafts(6, |draft, board| draft.fill_and_reveal(board))
        .example("4:0,0,0,0D,0,0L,0L,0,0,0,0L,0,0UR,0R,0,0,\n")
}

/// The place and the value of the sign which says that one cell is greater than its neighbour.
fn sign(greater: Pos, less: Pos) -> (Place, Value) {
    (Place::Between(greater.min(less), greater.max(less)), if greater < less { GREATER } else { LESS }.into())
}

fn read_id(body: &mut puzzlink::Body, board: &mut Board) -> Result<(), ReadError> {
    let (line, size) = (body.line, body.size);
    let fields: Vec<&str> = body.field().trim_end_matches(',').split(',').map(str::trim).collect();
    if fields.len() != size.area() {
        return Err(line.error(format_args!(
            "expected {} cells with commas between them, found {}",
            size.area(),
            fields.len()
        )));
    }
    for (pos, field) in size.cells().zip(fields) {
        let (number, letters) = field.split_at(field.find(char::is_alphabetic).unwrap_or(field.len()));
        let number = line.number(number, 0..=LONGEST_LATIN_SIDE, format_args!("the number at {pos}"))?;
        board.put(GIVENS, pos, (number > 0).then_some(number.into()));
        for letter in letters.chars() {
            let side = SIDES.iter().find(|side| side.0 == letter).map(|&(_, dx, dy)| pos.step(dx, dy));
            let side = side.filter(|&side| size.contains(side));
            let side = side.ok_or_else(|| {
                line.expected(format_args!("`U`, `R`, `D` or `L` towards a neighbour of {pos}"), field)
            })?;
            let (place, value) = sign(pos, side);
            if board.has(SIGNS, place) {
                return Err(line.error(format_args!("{place} has two signs")));
            }
            board.put(SIGNS, place, value);
        }
    }
    Ok(())
}

fn write_id(board: &Board) -> Result<String, String> {
    let field = |pos: Pos| {
        let is_greater = |&(_, dx, dy): &(char, isize, isize)| {
            let (place, value) = sign(pos, pos.step(dx, dy));
            board.size().contains(pos.step(dx, dy)) && board.get(SIGNS, place) == Some(&value)
        };
        let letters: String = SIDES.into_iter().filter(is_greater).map(|(letter, ..)| letter).collect();
        format!("{}{letters},", board.number(GIVENS, pos).unwrap_or(0))
    };
    Ok(board.size().cells().map(field).collect())
}
