//! The oracles of genres in which cells are shaded.

use super::*;

fn is_shaded_apart(sheet: &Sheet, is_shaded: Has) -> bool {
    !sheet.has_pair(&SIDES, is_shaded) && sheet.groups(&|cell| !is_shaded(cell)).len() <= 1
}

fn has_block(sheet: &Sheet, has: Has) -> bool {
    cells(sheet.width - 1, sheet.height - 1).any(|cell| count(cells(2, 2).map(|step| add(cell, step, 1)), has) == 4)
}

pub fn heyawake(sheet: &Sheet, is_shaded: Has) -> bool {
    let walls = |run: &[Cell]| {
        run.windows(2).filter(|pair| sheet.number("rooms", pair[0]) != sheet.number("rooms", pair[1])).count()
    };
    let is_counted = |room: &Vec<Cell>| {
        fits(sheet.room_clue("numbers", room).and_then(Value::number), count(room.clone(), is_shaded))
    };
    is_shaded_apart(sheet, is_shaded)
        && sheet.rooms("rooms").iter().all(is_counted)
        && sheet.lines().all(|(_, cells)| cells.split(|&cell| is_shaded(cell)).all(|run| walls(run) < 2))
}

pub fn lits(sheet: &Sheet, is_shaded: Has) -> bool {
    let shaded = |room: Vec<Cell>| room.into_iter().filter(|&cell| is_shaded(cell)).collect();
    let pieces: Vec<Vec<Cell>> = sheet.rooms("rooms").into_iter().map(shaded).collect();
    // The squared distances between its cells tell a tetromino's shape, however it lies.
    let shape = |piece: &[Cell]| {
        let distance = |a: Cell, b: Cell| (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2);
        let mut distances: Vec<i32> = piece.iter().flat_map(|&a| piece.iter().map(move |&b| distance(a, b))).collect();
        distances.sort();
        distances
    };
    let clash = |a: &Vec<Cell>, b: &Vec<Cell>| {
        a != b && shape(a) == shape(b) && a.iter().any(|&a| b.iter().any(|&b| are_beside(a, b)))
    };
    pieces.iter().all(|piece| piece.len() == 4 && groups(piece.clone(), are_beside).len() == 1)
        && !has_block(sheet, is_shaded)
        && sheet.groups(is_shaded).len() == 1
        && !pieces.iter().any(|a| pieces.iter().any(|b| clash(a, b)))
}

pub fn norinori(sheet: &Sheet, is_shaded: Has) -> bool {
    sheet.groups(is_shaded).iter().all(|group| group.len() == 2)
        && sheet.rooms("rooms").into_iter().all(|room| count(room, is_shaded) == 2)
}

fn meets_views(sheet: &Sheet, is_shaded: Has) -> bool {
    sheet.cells().filter(|&cell| sheet.clue("numbers", cell).is_some()).all(|cell| {
        let seen =
            |step| (1..).map(|far| add(cell, step, far)).take_while(|&at| sheet.contains(at) && !is_shaded(at)).count();
        !is_shaded(cell) && fits(sheet.number("numbers", cell), 1 + SIDES.map(seen).iter().sum::<usize>())
    })
}

pub fn kurodoko(sheet: &Sheet, is_shaded: Has) -> bool {
    meets_views(sheet, is_shaded) && is_shaded_apart(sheet, is_shaded)
}

pub fn cave(sheet: &Sheet, is_shaded: Has) -> bool {
    let reaches_frame =
        |group: &Vec<Cell>| group.iter().flat_map(|&cell| sides(cell)).any(|side| !sheet.contains(side));
    meets_views(sheet, is_shaded)
        && sheet.groups(&|cell| !is_shaded(cell)).len() <= 1
        && sheet.groups(is_shaded).iter().all(reaches_frame)
}

pub fn yinyang(sheet: &Sheet, is_black: Has) -> bool {
    sheet.cells().all(|cell| sheet.sign("stones", cell).is_none_or(|stone| (stone == '#') == is_black(cell)))
        && [is_black, &|cell| !is_black(cell)].iter().all(|has| !has_block(sheet, has) && sheet.groups(has).len() <= 1)
}

pub fn minesweeper(sheet: &Sheet, is_mine: Has) -> bool {
    sheet.cells().filter(|&cell| sheet.clue("numbers", cell).is_some()).all(|(x, y)| {
        let around = cells(3, 3).map(|(dx, dy)| (x + dx - 1, y + dy - 1));
        !is_mine((x, y)) && fits(sheet.number("numbers", (x, y)), count(around, is_mine))
    })
}

/// Each cell is cut into four triangles that meet in its middle. A white area is a rectangle just if it fills its
/// upright or its tilted bounding box.
pub fn shakashaka(sheet: &Sheet) -> Answers {
    let open: Vec<Cell> = sheet.cells().filter(|&cell| sheet.clue("walls", cell).is_none()).collect();
    let answer = |choice: Vec<usize>| {
        let letter =
            |cell| open.iter().position(|&other| other == cell).map_or('#', |at| ['.', '7', '9', '1', '3'][choice[at]]);
        let is_triangle = |cell| letter(cell).is_ascii_digit();
        if !sheet.cells().all(|cell| fits(sheet.number("walls", cell), count(sides(cell), &is_triangle))) {
            return None;
        }
        // A white quarter is its three corners, in half cells.
        let mut quarters: Vec<[Cell; 3]> = Vec::new();
        for (&(x, y), (step, shaded_by)) in
            open.iter().flat_map(|cell| SIDES.into_iter().zip(["71", "93", "79", "13"]).map(move |side| (cell, side)))
        {
            let (middle, along) = ((2 * x + 1, 2 * y + 1), (step.1, step.0));
            if !shaded_by.contains(letter((x, y))) {
                quarters.push([middle, add(add(middle, step, 1), along, 1), add(add(middle, step, 1), along, -1)]);
            }
        }
        let share_side = |(a, _): Cell, (b, _): Cell| {
            quarters[a as usize].iter().filter(|corner| quarters[b as usize].contains(corner)).count() == 2
        };
        let is_rectangle = |area: &Vec<Cell>| {
            let extent = |measure: fn(Cell) -> i32| {
                let values = area.iter().flat_map(|&(at, _)| quarters[at as usize]).map(measure);
                (values.clone().max().unwrap() - values.min().unwrap()) as usize
            };
            area.len() == extent(|(x, _)| x) * extent(|(_, y)| y)
                || 2 * area.len() == extent(|(x, y)| x + y) * extent(|(x, y)| x - y)
        };
        let areas = groups(cells(quarters.len() as i32, 1).collect(), share_side);
        areas.iter().all(is_rectangle).then(|| write(sheet.width, sheet.height, letter))
    };
    choices(open.len(), 5).filter_map(answer).collect()
}
