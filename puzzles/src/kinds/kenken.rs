//! KenKen, or Keen: a Latin square with arithmetic cages.

use crate::genre::*;

const CAGES: Layer = Layer::rooms("cages");
const TARGETS: Layer = Layer::regions("targets").marked(&OPERATIONS).kept();

/// The letter of each operation in an ID.
const LETTERS: [(char, Mark); 4] = [('a', SUM), ('s', DIFFERENCE), ('m', PRODUCT), ('d', QUOTIENT)];

/// A letter is so many open sides and then a wall, except that `y` has no wall. Another wall ends the list.
const WALLS: Code = Code::new(&[
    Token::Letter("_abcdefghijklmnopqrstuvwx", "", tatham::wall_after),
    Token::Letter("y", "", |_| vec![Numeral::Blank; 25]),
])
.with_sentinel();

const RULES: &str = "\
    Fill the grid so that each row and each column holds every number once, from 1 up to the length of a row. The \
    numbers in a cage give its target by the operation shown. A number may repeat within a cage.";

pub fn kind() -> Kind {
    let genre =
        Genre::new([CAGES, TARGETS]).latin_square().law("a cage gives its target", cages(CAGES, TARGETS)).lookahead(2);
    let id =
        Codec::from([Codec::new(read_walls, write_walls), Codec::text(","), Codec::new(read_targets, write_targets)])
            .after(unmark_givens);
    Kind::of("kenken", "Fill a Latin square; each cage gives its target by its operation", genre)
        .printed_as("KenKen", RULES)
        .tatham(tatham::Game::new("keen", "de dn dh dx du m").square(), id)
        .climbs(6, lay_out, &[Nudge::Copy])
        .example("4:acb__b_aa_3a_,a14a5m4m12a4m3\n")
}

/// A number after a letter says how often that stands.
fn read_walls(body: &mut puzzlink::Body, board: &mut Board) -> Result<(), ReadError> {
    let cages = tatham::read_rooms(body.size, |sides| {
        let mut letters = String::new();
        for (letter, times) in tatham::lettered_numbers(body.up_to(',')) {
            let times =
                if times.is_empty() { 1 } else { body.line.number(times, 1..=sides + 1, "a count of walls")? };
            letters.extend(std::iter::repeat_n(letter, times).take((sides + 2).saturating_sub(letters.len())));
        }
        WALLS.read_all(body, &letters, sides, "sides")
    })?;
    board.set_rooms(CAGES, &cages);
    Ok(())
}

fn write_walls(board: &Board) -> Result<String, String> {
    let letters: Vec<char> = tatham::write_rooms(&board.rooms(CAGES), WALLS)?.chars().collect();
    let spell =
        |same: &[char]| if same.len() > 2 { format!("{}{}", same[0], same.len()) } else { same.iter().collect() };
    Ok(letters.chunk_by(char::eq).map(spell).collect())
}

fn read_targets(body: &mut puzzlink::Body, board: &mut Board) -> Result<(), ReadError> {
    let (targets, cages) = (tatham::lettered_numbers(body.up_to(',')), board.rooms(CAGES));
    if targets.len() != cages.iter().len() {
        return Err(body.line.error(format_args!(
            "expected a clue for each of {} cages, found {}",
            cages.iter().len(),
            targets.len()
        )));
    }
    for (cells, (letter, number)) in cages.iter().zip(targets) {
        let known = LETTERS.iter().find(|&&(known, _)| known == letter);
        let (_, operation) = known.ok_or_else(|| body.line.expected("`a`, `s`, `m` or `d`", &letter.to_string()))?;
        let target = body.line.number(number, TARGETS.least..=TARGETS.most, "a target")?;
        let is_given = cells.len() == 1 && letter == 'a';
        board.put(
            TARGETS,
            Place::Region(cells[0]),
            if is_given { target.into() } else { Value::Marked(target, operation.symbol) },
        );
    }
    Ok(())
}

fn write_targets(board: &Board) -> Result<String, String> {
    let spell = |place| {
        let value = board.get(TARGETS, place)?;
        let operation = if let Value::Marked(_, operation) = *value { operation } else { SUM.symbol };
        let (letter, _) = LETTERS.iter().find(|(_, mark)| mark.symbol == operation)?;
        Some(format!("{letter}{}", value.number()?))
    };
    board.sites(TARGETS).into_iter().map(spell).collect::<Option<_>>().ok_or("a cage with no target".into())
}

/// The board with no sign in a cage of one cell, as an ID reads back.
fn unmark_givens(board: &Board) -> Board {
    let mut plain = board.clone();
    for cells in board.rooms(CAGES).iter().filter(|cells| cells.len() == 1) {
        if let Some(&Value::Marked(target, operation)) = board.get(TARGETS, Place::Region(cells[0]))
            && operation == SUM.symbol
        {
            plain.put(TARGETS, Place::Region(cells[0]), Value::Number(target));
        }
    }
    plain
}

/// Cages that grow from dominoes, each with a random operation that its numbers allow.
fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let answer = draft.fill(board)?;
    let mut owners = Grid::filled(draft.size, None);
    for [a, b] in draft.shuffled(draft.size.side_pairs()) {
        if owners[a].is_none() && owners[b].is_none() {
            (owners[a], owners[b]) = (Some(a), Some(a));
        }
    }
    board.set_rooms(CAGES, &draft.rooms_around(owners));
    for cells in board.rooms(CAGES).iter() {
        let numbers: Vec<usize> = cells.iter().filter_map(|&pos| answer[pos]?.value()).collect();
        let target = |mark: Mark| Some(Value::Marked(operate(mark.symbol, &numbers)?, mark.symbol));
        // Few cages can have a difference or a quotient, so those are drawn twice as often.
        let operations = draft.shuffled([SUM, DIFFERENCE, DIFFERENCE, PRODUCT, QUOTIENT, QUOTIENT]);
        board.put(TARGETS, Place::Region(cells[0]), operations.into_iter().find_map(target));
    }
    Ok(answer)
}
