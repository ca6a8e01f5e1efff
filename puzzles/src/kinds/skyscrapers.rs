//! Skyscrapers, or Towers: a Latin square of heights.

use crate::genre::*;

const GIVENS: Layer = Layer::cells("givens").numbers(1..=LONGEST_LATIN_SIDE).given();
const NEAR: Layer = Layer::margins("near", Edge::Left, Edge::Top).numbers(1..=LONGEST_LATIN_SIDE);
const FAR: Layer = Layer::margins("far", Edge::Right, Edge::Bottom).numbers(1..=LONGEST_LATIN_SIDE);

const IN_VIEW: &str = "a number outside counts the towers in view from there";

const RULES: &str = "\
    Put a tower in each cell, so that each row and each column has every height once, from 1 up to the length of a \
    row. A number outside counts the towers that are seen from there. A tower hides all lower ones behind it.";

pub fn kind() -> Kind {
    let genre = Genre::new([GIVENS, NEAR, FAR])
        .latin_square()
        .requires(has_no_frame_of_clues)
        .law(IN_VIEW, skyline(NEAR))
        .law(IN_VIEW, skyline(FAR))
        .lookahead(2);
    let url =
        [Codec::sites("clues", puzzlink::NUMBERS, outside), Codec::layer(GIVENS, puzzlink::NUMBERS).if_any(GIVENS)];
    let givens = Codec::from([Codec::text(","), Codec::layer(GIVENS, tatham::NUMBERS)]).if_any(GIVENS);
    Kind::of("skyscrapers", "Fill a Latin square with heights; a number counts the towers in view from it", genre)
        .printed_as("Skyscrapers", RULES)
        .puzzlink(&["skyscrapers", "skyscraper", "building"], url)
        .pzprv3(read_file)
        .tatham(tatham::Game::new("towers", "de dh dx du").square(), [Codec::new(read_id, write_id), givens])
        .drafts(6, |draft, board| draft.fill_and_reveal(board))
        .example("https://puzz.link/p?skyscrapers/4/4/i21g3k3i\n")
}

/// Refuses what looks like a smaller board, typed with its clues around it. As it stands, it cannot have just one answer.
fn has_no_frame_of_clues(board: &Board) -> Result<(), String> {
    let (size, givens) = (board.size(), board.labels(GIVENS));
    let (corners, edges): (Vec<Pos>, Vec<Pos>) = size.rim().into_iter().partition(|&pos| size.sides(pos).count() < 3);
    let is_framed = outside(board).into_iter().all(|(layer, place)| !board.has(layer, place))
        && corners.iter().all(|&pos| givens[pos].is_none())
        && edges.iter().filter(|&&pos| givens[pos].is_some()).count() >= size.width - 1
        && size.width > 4
        && givens.known().all(|(_, number)| number + 2 <= size.width);
    if is_framed {
        return Err("the clues seem to stand around the cells; put them on lines under the board, as `top: 1 2 .`, `left:`, `right:` and `bottom:`".into());
    }
    Ok(())
}

/// The places of the clues, as both formats have them: at the top, the bottom, the left and the right.
fn outside(board: &Board) -> Vec<(Layer, Place)> {
    let size = board.size();
    let columns = [NEAR, FAR].into_iter().flat_map(|layer| size.columns().map(move |line| (layer, line.into())));
    columns.chain([NEAR, FAR].into_iter().flat_map(|layer| size.rows().map(move |line| (layer, line.into())))).collect()
}

fn read_id(body: &mut puzzlink::Body, board: &mut Board) -> Result<(), ReadError> {
    let (fields, sites): (Vec<&str>, _) = (body.up_to(',').split('/').collect(), outside(board));
    if fields.len() != sites.len() {
        return Err(body.line.error(format_args!(
            "expected {} clues with `/` between them, found {}",
            sites.len(),
            fields.len()
        )));
    }
    for ((layer, place), field) in sites.into_iter().zip(fields).filter(|(_, field)| !field.is_empty()) {
        board.put(layer, place, Value::Number(body.line.number(field, 1..=LONGEST_LATIN_SIDE, "a clue")?));
    }
    Ok(())
}

fn write_id(board: &Board) -> Result<String, String> {
    let field = |(layer, place)| board.number(layer, place).map_or(String::new(), |number| number.to_string());
    Ok(outside(board).into_iter().map(field).collect::<Vec<_>>().join("/"))
}

/// One table has the clues around the cells. In a cell, a `q` tells a given from the player's entries.
fn read_file(file: &mut Reader, board: &mut Board) -> Result<(), ReadError> {
    let size = board.size();
    pzprv3::words(file, Size { width: size.width + 2, height: size.height + 2 }, |at, word| {
        let (pos, layer) = (at.step(-1, -1), if at.x == 0 || at.y == 0 { NEAR } else { FAR });
        let (layer, place, word) = match (pos.x < size.width, pos.y < size.height) {
            (true, true) => (GIVENS, pos.into(), word.strip_prefix('q').unwrap_or(".")),
            (true, false) => (layer, Place::Line(Line::Column(pos.x)), word),
            (false, true) => (layer, Place::Line(Line::Row(pos.y)), word),
            (false, false) => return Some(()),
        };
        board.put_numeral(layer, place, pzprv3::numeral(word)?).ok()
    })
}
