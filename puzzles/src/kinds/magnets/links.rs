//! Tatham's IDs, and the URLs and files of puzz.link.

use super::regions::partners;
use super::{MINUS, MINUSES, PLUS, PLUSES, POLES, REGIONS, pole};
use crate::board::pair_off;
use crate::genre::puzzlink::{Body, CIRCLES, FLAGS};
use crate::genre::pzprv3::Slot;
use crate::genre::*;

const NUMBERS: Code = Code::new(&[Token::Word(".", Numeral::Blank), tatham::WIDE_DIGIT]);

/// Each cell is the left, right, top or bottom half of its region, or in none. Commas only set them out.
const LAYOUT: Code = Code::new(&[Token::Word("*", Numeral::Blank), Token::Digit("LRTB", 0)]).separated_by(",");

/// `top,left,bottom,right,layout`
pub fn id() -> [Codec; 5] {
    let edge = |what, layer, lines: fn(Size) -> Vec<Line>| {
        let sites = move |board: &Board| lines(board.size()).into_iter().map(|line| (layer, line.into())).collect();
        Codec::from([Codec::sites(what, NUMBERS, sites), Codec::text(",")])
    };
    [
        edge("numbers on the top", PLUSES, |size| size.columns().collect()),
        edge("numbers on the left", PLUSES, |size| size.rows().collect()),
        edge("numbers on the bottom", MINUSES, |size| size.columns().collect()),
        edge("numbers on the right", MINUSES, |size| size.rows().collect()),
        Codec::mapped("cells of the layout", LAYOUT, |board| board.size().cells().collect(), half, put_half),
    ]
}

fn half(board: &Board, pos: Pos) -> Numeral {
    let [left, right, above, below] = pos.sides();
    let label = board.get(REGIONS, pos);
    [right, left, below, above]
        .into_iter()
        .position(|other| label.is_some() && board.get(REGIONS, other) == label)
        .into()
}

/// Two halves get one label just if they face each other.
fn put_half(board: &mut Board, pos: Pos, half: Numeral) -> Result<(), String> {
    let Numeral::Is(half) = half else { return Ok(()) };
    let first = [pos, pos.step(-1, 0), pos, pos.step(0, -1)][half];
    if !board.size().contains(first) {
        return Err(format!("expected two cells in the region at {pos}, found one"));
    }
    board.put(REGIONS, pos, Value::Number(2 * board.size().index(first) + half / 2));
    Ok(())
}

/// The numbers, with `-` before `+` for each line; the walls; and perhaps given poles, and blocked cells.
pub fn url() -> [Codec; 2] {
    let sites =
        |board: &Board| board.sites(PLUSES).into_iter().flat_map(|line| [(MINUSES, line), (PLUSES, line)]).collect();
    [Codec::sites("numbers", puzzlink::NUMBERS, sites), Codec::new(read_cells, write_cells)]
}

/// Makes the regions. A blocked cell is wood, and needs no walls.
fn put_regions(board: &mut Board, is_wall: &Segments<bool>, blocked: &[Pos]) {
    let is_blocked = Grid::from_fn(board.size(), |pos| blocked.binary_search(&pos).is_ok());
    let are_joined = |a, b| !is_wall.between(a, b) && !is_blocked[a] && !is_blocked[b];
    board.set_rooms(REGIONS, &Regions::joining(board.size(), are_joined));
    for &pos in blocked {
        board.put(REGIONS, pos, None);
        board.put(POLES, pos, None);
    }
}

fn read_cells(body: &mut Body, board: &mut Board) -> Result<(), ReadError> {
    let (size, is_wall) = (body.size, body.walls()?);
    if !body.is_at_end() {
        (Codec::layer(POLES, CIRCLES).read)(body, board)?;
    }
    let flags = if body.is_at_end() { Vec::new() } else { FLAGS.read(body, size.area(), "blocked cells")? };
    let blocked: Vec<Pos> =
        size.cells().zip(flags).filter(|&(_, flag)| flag != Numeral::Blank).map(|(pos, _)| pos).collect();
    put_regions(board, &is_wall, &blocked);
    Ok(())
}

fn write_cells(board: &Board) -> Result<String, String> {
    let mut text = puzzlink::write_walls(&board.rooms(REGIONS))?;
    let flags: Vec<Numeral> = board.size().cells().map(|pos| (!board.has(REGIONS, pos)).then_some(1).into()).collect();
    let has_blocked = flags.contains(&Numeral::Is(1));
    if has_blocked || board.clues(POLES).next().is_some() {
        text += &(Codec::layer(POLES, CIRCLES).write)(board)?;
    }
    if has_blocked {
        text += &FLAGS.write(&flags, "blocked cells")?;
    }
    Ok(text)
}

/// A URL has no pole outside a region, so such poles are paired into new ones.
pub fn with_loose_poles_paired(board: &Board) -> Board {
    let (mut paired, size) = (board.clone(), board.size());
    let is_loose = |pos, mark: Mark| !board.has(REGIONS, pos) && pole(board, pos) == Some(mark.symbol);
    let new = pair_off(size, size.cells().filter(|&pos| is_loose(pos, PLUS)), |pos| is_loose(pos, MINUS));
    for (pos, other) in partners(board).known().chain(new.known()) {
        paired.put(REGIONS, pos, Value::Number(size.index(pos.min(other))));
    }
    paired
}

/// The walls between neighbours in a row, and in a column. Then the cells, under two margins: `+` outside, and `-`.
pub fn read_file(file: &mut Reader, board: &mut Board) -> Result<(), ReadError> {
    let size = board.size();
    let mut is_wall = Segments::from_fn(size.centres(), true, |_| false);
    for (dx, dy) in [(1, 0), (0, 1)] {
        pzprv3::words(file, Size { width: size.width - dx, height: size.height - dy }, |pos, word| {
            is_wall[Segment::new(pos, Pos { x: pos.x + dx, y: pos.y + dy })] = word == "1";
            matches!(word, "0" | "1").then_some(())
        })?;
    }
    let mut blocked = Vec::new();
    pzprv3::table(file, board, Size::square(2), |board, slot, word| match (slot, word.split_at_checked(1)?) {
        (Slot::Margin(line, depth), _) => {
            board.put_numeral([PLUSES, MINUSES][depth], line, pzprv3::numeral(word)?).ok()
        }
        (Slot::Cell(pos), ("q", pole)) => board.put_numeral(POLES, pos, pzprv3::numeral(pole)?).ok(),
        (Slot::Cell(pos), ("#", _)) => {
            blocked.push(pos);
            Some(())
        }
        (Slot::Cell(_), (first, _)) => matches!(first, "." | "a" | "s").then_some(()),
    })?;
    put_regions(board, &is_wall, &blocked);
    Ok(())
}
