//! Drafts: a random answer, and the clues of the variants that were asked for.

use super::variants::{
    ALL_RATIOS, CAGE, DIFFERENCE_DOT, FALLING_DIAGONAL, NONCONSECUTIVE, RATIO_DOT, RISING_DIAGONAL, THERMOMETER,
    Variant,
};
use super::{BOXES, LONGEST_SIDE, SIDES, blank, usual_boxes};
use crate::genre::*;

pub const HELP: &str = "Further rules, with commas between them: killer, x, jigsaw, thermo, kropki";
const NAMES: [&str; 5] = ["killer", "x", "jigsaw", "thermo", "kropki"];

/// How often two cells of a Jigsaw may change boxes, for each cell.
const SWAPS_PER_CELL: usize = 30;
/// It makes the customary 35 givens on 9x9.
const PERCENT_GIVEN_IF_EASY: usize = 44;
const LARGEST_CAGE: usize = 5;
const SHORTEST_THERMOMETER: usize = 3;

pub fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let option = draft.option("variant").unwrap_or_default().to_lowercase();
    let names: Vec<&str> = option.split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
    if let Some(name) = names.iter().find(|name| !NAMES.contains(name)) {
        return Err(DraftError::refuse(format_args!(
            "--variant: expected some of {}, found `{name}`",
            NAMES.join(", ")
        )));
    }
    let Size { width, height } = draft.size;
    let has_boxes = usual_boxes(width).is_some() || (names.contains(&"jigsaw") && (3..=LONGEST_SIDE).contains(&width));
    if width != height || !has_boxes {
        return Err(DraftError::refuse(format_args!("a Sudoku is square, with a side of {SIDES}; not {}", draft.size)));
    }
    *board = blank(width);
    if names.contains(&"x") {
        add(RISING_DIAGONAL, board, [])?;
        add(FALLING_DIAGONAL, board, [])?;
    }
    if names.is_empty() && draft.grade == Grade::Easy {
        draft.fewest_clues = width * width * PERCENT_GIVEN_IF_EASY / 100;
    }
    let answer = draft.fill(board)?;
    let numbers = answer.map(|cell| cell.and_then(Symbol::value).unwrap_or(0));
    for name in NAMES.into_iter().filter(|name| names.contains(name)) {
        match name {
            "killer" => add_cages(draft, board, &numbers)?,
            "jigsaw" => jumble_boxes(draft, board, &numbers)?,
            "thermo" => add_thermometers(draft, board, &numbers)?,
            "kropki" => add_dots(board, &numbers)?,
            _ => {}
        }
    }
    board.derive(&answer, true);
    Ok(answer)
}

fn add(variant: Variant, board: &mut Board, cells: impl Into<Vec<Pos>>) -> Result<(), DraftError> {
    variant.add(board, cells.into(), Vec::new()).map_err(DraftError::refuse)
}

/// Cages that grow from pairs. Their sums are derived later.
fn add_cages(draft: &mut Draft, board: &mut Board, numbers: &Grid<usize>) -> Result<(), DraftError> {
    let size = draft.size;
    let mut cages = Grid::from_fn(size, |pos| vec![pos]);
    let pairs = draft.shuffled(size.side_pairs());
    // Only some pairs may begin a cage, so that cells are left to join one.
    let (beginning, joining) = ((2, &pairs[..size.area()]), (1, &pairs[..]));
    for (needed_alone, pairs) in [beginning, joining] {
        for &[a, b] in pairs {
            let joined = [&cages[a][..], &cages[b]].concat();
            let alone = [a, b].into_iter().filter(|&pos| cages[pos].len() == 1).count();
            let differ = cages[a].iter().all(|&one| cages[b].iter().all(|&other| numbers[one] != numbers[other]));
            if alone >= needed_alone && differ && joined.len() <= LARGEST_CAGE {
                joined.iter().for_each(|&pos| cages[pos] = joined.clone());
            }
        }
    }
    Regions::of(&cages).iter().try_for_each(|cells| add(CAGE, board, cells))
}

/// Two cells with one number change boxes, wherever both boxes stay connected. So the answer stays right.
fn jumble_boxes(draft: &mut Draft, board: &mut Board, numbers: &Grid<usize>) -> Result<(), DraftError> {
    let (size, mut boxes) = (draft.size, board.rooms(BOXES));
    for _ in 0..SWAPS_PER_CELL * size.area() {
        draft.check_limits()?;
        let pos = size.cell(draft.random.below(size.area()));
        let Some(side) = Some(pos.sides()[draft.random.below(4)]).filter(|&side| size.contains(side)) else { continue };
        let Some(&twin) = boxes.cells(side).iter().find(|&&other| numbers[other] == numbers[pos] && other != pos)
        else {
            continue;
        };
        if size.sides(twin).any(|beside| beside != pos && boxes.number(beside) == boxes.number(pos)) {
            let mut labels = Grid::from_fn(size, |cell| boxes.number(cell));
            (labels[pos], labels[twin]) = (labels[twin], labels[pos]);
            boxes = Some(Regions::of(&labels)).filter(|swapped| swapped.iter().len() == size.width).unwrap_or(boxes);
        }
    }
    board.set_rooms(BOXES, &boxes);
    Ok(())
}

/// Thermometers that share no cell and do not cross, each rising by the least steps from a random bulb.
fn add_thermometers(draft: &mut Draft, board: &mut Board, numbers: &Grid<usize>) -> Result<(), DraftError> {
    let size = draft.size;
    let mut is_taken = Grid::filled(size, false);
    for bulb in draft.shuffled(size.cells()).into_iter().take(size.area() / 2) {
        let mut cells = vec![bulb];
        loop {
            let last = cells[cells.len() - 1];
            let is_used = |pos: Pos| is_taken[pos] || cells.contains(&pos);
            let crosses = |pos: Pos| is_used(Pos { x: pos.x, ..last }) && is_used(Pos { y: pos.y, ..last });
            let ways_on = size
                .around(last)
                .into_iter()
                .filter(|&pos| !is_taken[pos] && numbers[pos] > numbers[last] && !crosses(pos));
            let Some(next) = ways_on.min_by_key(|&pos| numbers[pos]) else { break };
            cells.push(next);
        }
        if !is_taken[bulb] && cells.len() >= SHORTEST_THERMOMETER.max(size.width / 2) {
            cells.iter().for_each(|&pos| is_taken[pos] = true);
            add(THERMOMETER, board, cells)?;
        }
    }
    if THERMOMETER.is_used(board) { Ok(()) } else { Err(DraftError::Again) }
}

/// Every dot that the answer has, and the rules which say that there are no others.
fn add_dots(board: &mut Board, numbers: &Grid<usize>) -> Result<(), DraftError> {
    for pair @ [a, b] in board.size().side_pairs() {
        let (small, large) = (numbers[a].min(numbers[b]), numbers[a].max(numbers[b]));
        if large == small + 1 {
            add(DIFFERENCE_DOT, board, pair)?;
        } else if large == 2 * small {
            add(RATIO_DOT, board, pair)?;
        }
    }
    add(NONCONSECUTIVE, board, [])?;
    add(ALL_RATIOS, board, [])
}
