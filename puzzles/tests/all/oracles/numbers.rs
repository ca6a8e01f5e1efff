//! The oracles of genres in which cells are numbered.

use super::*;

/// The number in each cell.
type At<'a> = &'a dyn Fn(Cell) -> usize;

/// Each numbering up to `largest` that keeps the givens, has no two equal numbers that `clash`, and is right.
fn numberings(
    sheet: &Sheet,
    largest: impl Fn(Cell) -> usize,
    clash: impl Fn(Cell, Cell, usize) -> bool,
    is_right: impl Fn(At) -> bool,
) -> Answers {
    let has_givens = sheet.board.layers().iter().any(|layer| layer.name == "givens");
    let mut grids = vec![Vec::new()];
    for cell in sheet.cells() {
        for grid in std::mem::take(&mut grids) {
            for number in
                (1..=largest(cell)).filter(|&number| !has_givens || fits(sheet.number("givens", cell), number))
            {
                if sheet.cells().zip(&grid).all(|(other, &same)| same != number || !clash(other, cell, number)) {
                    grids.push([&grid[..], &[number]].concat());
                }
            }
        }
    }
    grids.retain(|grid| is_right(&|(x, y)| grid[(y * sheet.width + x) as usize]));
    grids.iter().map(|grid| write_digits(grid, sheet.width as usize, " ")).collect()
}

fn touch(a: Cell, b: Cell) -> bool {
    (a.0 - b.0).abs() <= 1 && (a.1 - b.1).abs() <= 1
}

fn share_line(a: Cell, b: Cell) -> bool {
    a.0 == b.0 || a.1 == b.1
}

fn numbered_rooms(sheet: &Sheet, are_too_close: fn(Cell, Cell, usize) -> bool) -> Answers {
    let rooms = sheet.rooms("rooms");
    let room = |cell| rooms.iter().find(|room| room.contains(&cell)).unwrap();
    numberings(
        sheet,
        |cell| room(cell).len(),
        |a, b, number| room(a) == room(b) || are_too_close(a, b, number),
        |_| true,
    )
}

pub fn ripple(sheet: &Sheet) -> Answers {
    numbered_rooms(sheet, |a, b, number| share_line(a, b) && (b.0 - a.0) + (b.1 - a.1) - 1 < number as i32)
}

pub fn suguru(sheet: &Sheet) -> Answers {
    numbered_rooms(sheet, |a, b, _| touch(a, b))
}

pub fn fillomino(sheet: &Sheet) -> Answers {
    let has_sizes = |at: At| {
        let groups = groups(sheet.cells().collect(), |a, b| are_beside(a, b) && at(a) == at(b));
        groups.iter().all(|group| group.len() == at(group[0]))
    };
    let has_enough = |at: At| {
        sheet.cells().all(|cell| count(sheet.cells(), &|other| at(other) == at(cell)).is_multiple_of(at(cell)))
    };
    numberings(sheet, |_| sheet.cells().count(), |_, _, _| false, |at| has_enough(at) && has_sizes(at))
}

pub fn hidato(sheet: &Sheet) -> Answers {
    let is_path = |at: At| sheet.cells().all(|a| sheet.cells().all(|b| at(a) + 1 != at(b) || touch(a, b)));
    numberings(sheet, |_| sheet.cells().count(), |_, _, _| true, is_path)
}

pub fn latin_squares(sheet: &Sheet, is_right: fn(&Sheet, At) -> bool) -> Answers {
    numberings(sheet, |_| sheet.width as usize, |a, b, _| share_line(a, b), |at| is_right(sheet, at))
}

pub fn skyscrapers(sheet: &Sheet, at: At) -> bool {
    let seen = |heights: Vec<usize>| {
        (0..heights.len()).filter(|&far| heights[..far].iter().all(|&near| near < heights[far])).count()
    };
    sheet.lines().all(|(line, cells)| {
        let clue = |layer| sheet.value(layer, line).and_then(Value::number);
        let heights = cells.into_iter().map(at);
        fits(clue("near"), seen(heights.clone().collect())) && fits(clue("far"), seen(heights.rev().collect()))
    })
}

pub fn kenken(sheet: &Sheet, at: At) -> bool {
    sheet.rooms("cages").iter().all(|cage| {
        let numbers: Vec<usize> = cage.iter().map(|&cell| at(cell)).collect();
        let gives = |target: usize, operation: char| match (operation, &numbers[..]) {
            ('+', _) => numbers.iter().sum::<usize>() == target,
            ('×', _) => numbers.iter().product::<usize>() == target,
            ('−', &[a, b]) => a.abs_diff(b) == target,
            ('÷', &[a, b]) => a * target == b || b * target == a,
            _ => false,
        };
        match sheet.room_clue("targets", cage) {
            Some(&Value::Marked(target, Symbol::Char(operation))) => gives(target, operation),
            Some(&Value::Number(target)) => "+−×÷".chars().any(|operation| gives(target, operation)),
            _ => true,
        }
    })
}

pub fn futoshiki(sheet: &Sheet, at: At) -> bool {
    let pairs = sheet.cells().flat_map(|a| [(1, 0), (0, 1)].map(|step| (a, add(a, step, 1))));
    pairs.filter(|&(_, b)| sheet.contains(b)).all(|(a, b)| match sheet.value("signs", Place::Between(pos(a), pos(b))) {
        Some(sign) => (*sign == Value::Sign(Symbol::Char('<'))) == (at(a) < at(b)),
        None => true,
    })
}
