//! Sudoku, up to 25x25, with any mixture of variants.

mod fpuzzles;
mod grid;
mod line;
mod links;
mod opensudoku;
mod random;
mod rule_lines;
mod sheet;
mod spelling;
mod techniques;
mod variants;

use crate::genre::*;
use std::sync::{Arc, LazyLock};
use variants::{Shape, VARIANTS};

const LONGEST_SIDE: usize = 25;
/// The sides that have boxes, as a message puts it.
const SIDES: &str = "4, 6, 8, 9 or any other number up to 25 that is not prime";

const GIVENS: Layer = Layer::cells("givens").numbers(1..=LONGEST_SIDE).given();
const BOXES: Layer = Layer::rooms("boxes").called("box");

/// They have the names of their keys in f-puzzles.
const TEXTS: [Layer; 3] = [Layer::text("title"), Layer::text("author"), Layer::text("ruleset")];

const ONCE: &str = "each number stands once in each row, column and box";

const RULES: &str = "\
    Fill the grid so that each row, each column and each outlined box holds every number once, from 1 up to the \
    length of a row.";

static GENRE: LazyLock<Arc<Genre>> = LazyLock::new(|| {
    let genre =
        Genre::new([GIVENS, BOXES].into_iter().chain(VARIANTS.iter().map(|variant| variant.layer)).chain(TEXTS))
            .numbers(|board| board.size().width)
            .requires(has_houses)
            .requires(variants::validate)
            .decorated(name_rules)
            .law(ONCE, different(crate::laws::line))
            .law(ONCE, different(room(BOXES)))
            .redundant(variants::innies::post)
            .reasons(variants::innies::reason)
            .techniques(Grade::Medium, techniques::add)
            .lookahead(2);
    VARIANTS.iter().fold(genre, |genre, &variant| genre.law(variant.rule, variant)).into()
});

pub fn kind() -> Kind {
    Kind::of("sudoku", "Put each number once in every row, column and box", GENRE.clone())
        .printed_as("Sudoku", RULES)
        .format(Format::of_boards("line", line::begins, line::read, line::write).one_line())
        .format(Format::of_boards("grid", grid::begins, grid::read, grid::write))
        .format(
            Format::of_boards("tatham", tatham::begins, links::read_id, links::write_id)
                .one_line()
                .after(links::with_cages_in_order),
        )
        .linked_as("solo")
        .puzzlink(
            &["sudoku"],
            [Codec::new(links::read_boxes, |_| Ok(String::new())), Codec::layer(GIVENS, puzzlink::NUMBERS)],
        )
        .format(Format::of_boards("fpuzzles", fpuzzles::begins, fpuzzles::read, fpuzzles::write_fpuzzles).one_line())
        .format(Format::of_boards("sudokupad", fpuzzles::begins, fpuzzles::read, fpuzzles::write_sudokupad).one_line())
        .format(Format::of_boards("fpuzzles-json", fpuzzles::begins, fpuzzles::read, fpuzzles::write_json).one_line())
        // A link or its JSON may hold a run of digits, so these are looked for before a `line`.
        .import(fpuzzles::begins, fpuzzles::read)
        .pzprv3(links::read_file)
        .import(opensudoku::begins, opensudoku::read)
        .drafts(9, random::lay_out)
        .option("variant", random::HELP)
        .example("1 . . .\n. . 1 2\n. 3 . .\n. . . 4\n")
}

/// Each row, column and box has a cell for every number.
fn has_houses(board: &Board) -> Result<(), String> {
    let size = board.size();
    if size.width != size.height || size.width > LONGEST_SIDE {
        return Err(format!("expected a square of at most {LONGEST_SIDE} cells a side, found {size}"));
    }
    if let Some(cells) = board.rooms(BOXES).iter().find(|cells| cells.len() != size.width) {
        return Err(format!("expected {} cells in the box at {}, found {}", size.width, cells[0], cells.len()));
    }
    let too_large = board.numbers(GIVENS).find(|&(_, number)| number > size.width);
    too_large.map_or(Ok(()), |(place, number)| {
        Err(format!("expected a number up to {} at {place}, found {number}", size.width))
    })
}

/// The customary boxes for a side: as near to square as can be, and not higher than wide.
fn usual_boxes(side: usize) -> Option<Size> {
    let height = (2..=side.isqrt()).rev().find(|&height| side.is_multiple_of(height))?;
    (side <= LONGEST_SIDE).then_some(Size { width: side / height, height })
}

/// A board with boxes of this size, and these numbers row by row. A 0 is an open cell.
fn sudoku(boxes: Size, numbers: impl IntoIterator<Item = usize>) -> Board {
    let size = Size::square(boxes.area());
    let mut board = Board::new(&GENRE, size);
    board.set_rooms(BOXES, &Regions::of(&Grid::from_fn(size, |pos| (pos.x / boxes.width, pos.y / boxes.height))));
    for (pos, number) in size.cells().zip(numbers).filter(|&(_, number)| number > 0) {
        board.put(GIVENS, pos, Value::Number(number));
    }
    board
}

/// The size of the boxes, if they are rectangles like the first.
fn box_size(board: &Board) -> Size {
    let last = board.rooms(BOXES).iter().next().and_then(|cells| cells.last().copied());
    last.map_or(Size::square(1), |Pos { x, y }| Size { width: x + 1, height: y + 1 })
}

/// A board with no clues, and the customary boxes. If its side has none, the rows stand in for them.
fn blank(side: usize) -> Board {
    sudoku(usual_boxes(side).unwrap_or(Size { width: side, height: 1 }), [])
}

/// States the rules in use. Those that hold everywhere are named under the board too, as nothing on it shows them.
fn name_rules(board: &Board, _: &Entries, picture: &mut Picture) {
    let used = VARIANTS.iter().filter(|variant| variant.is_used(board));
    used.clone().for_each(|variant| picture.add_rule(variant.rule));
    let everywhere = used.filter(|variant| variant.shape == Shape::Board);
    picture.caption(crate::text::join(everywhere.map(|variant| variant.layer.name), ", "));
}
