//! The oracles of genres in which lines are drawn.

use super::*;
use cpz_puzzles::Edge;

fn is_visited((x, y): Cell, is_drawn: Has) -> bool {
    count(sides((2 * x, 2 * y)), is_drawn) > 0
}

pub fn yajilin(sheet: &Sheet) -> Answers {
    let shade = |rows: Vec<String>| {
        let letter = |(x, y): Cell| rows.get(y as usize).and_then(|row| row.chars().nth(x as usize)).unwrap_or('.');
        let is_drawn = |place| "-|".contains(letter(place));
        let is_shaded =
            |cell| sheet.contains(cell) && sheet.clue("arrows", cell).is_none() && !is_visited(cell, &is_drawn);
        let is_met = |cell| match sheet.clue("arrows", cell) {
            None => true,
            Some(_) if is_visited(cell, &is_drawn) => false,
            Some(&Value::Arrow(number, towards)) => {
                let step = SIDES[[Edge::Left, Edge::Right, Edge::Top, Edge::Bottom]
                    .iter()
                    .position(|&edge| edge == towards)
                    .unwrap()];
                count((1..sheet.width + sheet.height).map(|far| add(cell, step, far)), &is_shaded) == number
            }
            Some(_) => true,
        };
        let shaded = |(x, y)| if letter((x, y)) == '+' && is_shaded((x / 2, y / 2)) { '#' } else { letter((x, y)) };
        (sheet.cells().all(is_met) && !sheet.has_pair(&SIDES, &is_shaded))
            .then(|| write(2 * sheet.width - 1, 2 * sheet.height - 1, shaded))
    };
    loops(sheet.width - 1, sheet.height - 1, |_| true).into_iter().filter_map(shade).collect()
}

pub fn country(sheet: &Sheet, is_drawn: Has) -> bool {
    sheet.rooms("rooms").iter().all(|room| {
        let (on_loop, off_loop): (Vec<Cell>, Vec<Cell>) = room.iter().partition(|&&cell| is_visited(cell, is_drawn));
        let is_off_elsewhere = |cell| sheet.contains(cell) && !room.contains(&cell) && !is_visited(cell, is_drawn);
        fits(sheet.room_clue("numbers", room).and_then(Value::number), on_loop.len())
            && groups(on_loop, |a, b| are_beside(a, b) && is_drawn(add(a, b, 1))).len() == 1
            && count(off_loop.into_iter().flat_map(sides), &is_off_elsewhere) == 0
    })
}

pub fn shikaku(sheet: &Sheet) -> Answers {
    // Each way to cut the board, by a rectangle at a time from the first free cell.
    let (mut unfinished, mut answers): (Vec<Vec<Vec<Cell>>>, _) = (vec![Vec::new()], Vec::new());
    while let Some(rectangles) = unfinished.pop() {
        let owner = |cell| rectangles.iter().position(|rectangle| rectangle.contains(&cell));
        let Some(first) = sheet.cells().find(|&cell| owner(cell).is_none()) else {
            let parts = |(x, y): Cell| owner((x / 2, y / 2)) != owner(((x - 1).div_euclid(2), (y - 1).div_euclid(2)));
            answers.push(write_lattice(2 * sheet.width + 1, 2 * sheet.height + 1, |place| parts(place).into()));
            continue;
        };
        for (right, down) in cells(sheet.width - first.0, sheet.height - first.1) {
            let rectangle: Vec<Cell> = cells(right + 1, down + 1).map(|step| add(first, step, 1)).collect();
            let clues: Vec<&Value> = rectangle.iter().filter_map(|&cell| sheet.clue("areas", cell)).collect();
            if clues.len() == 1
                && fits(clues[0].number(), rectangle.len())
                && rectangle.iter().all(|&cell| owner(cell).is_none())
            {
                unfinished.push([&rectangles[..], &[rectangle]].concat());
            }
        }
    }
    answers
}

pub fn slant(sheet: &Sheet, is_rising: Has) -> bool {
    let ends = |(x, y)| if is_rising((x, y)) { [(x, y + 1), (x + 1, y)] } else { [(x, y), (x + 1, y + 1)] };
    let diagonals: Vec<[Cell; 2]> = sheet.cells().map(ends).collect();
    let nodes: Vec<Cell> = cells(sheet.width + 1, sheet.height + 1).collect();
    let is_met = |node: &Cell| {
        let clue = sheet.value("numbers", Place::Corner(pos(*node))).and_then(Value::number);
        fits(clue, diagonals.iter().filter(|ends| ends.contains(node)).count())
    };
    let are_joined = |a, b| diagonals.contains(&[a, b]) || diagonals.contains(&[b, a]);
    // A forest has one tree for each node more than it has edges.
    nodes.iter().all(is_met) && groups(nodes.clone(), are_joined).len() + diagonals.len() == nodes.len()
}
