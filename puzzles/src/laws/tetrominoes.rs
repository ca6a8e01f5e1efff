//! The law that each room has one tetromino, and that no two of one shape share a side.

use super::shapes::place_one;
use crate::genre::*;

const UNLIKE: Rule = Rule::new("two tetrominoes of one shape share no side");
const NO_BLOCK: Rule = Rule::new("a tetromino makes no 2x2 block with the cells beside it");

/// The shapes, but for the square.
const SHAPES: [(char, [(isize, isize); 4]); 4] = [
    ('L', [(0, 0), (1, 0), (2, 0), (0, 1)]),
    ('I', [(0, 0), (1, 0), (2, 0), (3, 0)]),
    ('T', [(0, 0), (1, 0), (2, 0), (1, 1)]),
    ('S', [(0, 0), (1, 0), (1, 1), (2, 1)]),
];

struct Tetrominoes {
    mark: Mark,
    rooms: Layer,
}

/// The law that the cells with a mark in each room are an L, I, T or S of four, turned or mirrored at will, and that
/// two of one shape share no side. The genre must also keep that mark from filling a 2x2 block. Each room is a clue.
pub fn tetrominoes(mark: Mark, rooms: Layer) -> impl Law {
    Tetrominoes { mark, rooms }
}

/// Each way to lay a tetromino with its first cell here, on the board or not: the number of its shape, and its cells.
pub fn tetrominoes_from(first: Pos) -> impl Iterator<Item = (usize, [Pos; 4])> {
    type Steps = [(isize, isize); 4];
    static FORMS: std::sync::LazyLock<Vec<(usize, Steps)>> = std::sync::LazyLock::new(|| {
        let mut forms = Vec::new();
        for (shape, (_, mut steps)) in SHAPES.into_iter().enumerate() {
            // Mirroring in a diagonal and in an axis by turns goes through all eight images.
            for turn in 0..8 {
                steps = steps.map(|(x, y)| if turn % 2 == 0 { (y, x) } else { (-x, y) });
                steps.sort_by_key(|&(x, y)| (y, x));
                forms.push((shape, steps.map(|(x, y)| (x - steps[0].0, y - steps[0].1))));
            }
        }
        forms.sort_unstable();
        forms.dedup();
        forms
    });
    FORMS.iter().map(move |&(shape, steps)| (shape, steps.map(|(dx, dy)| first.step(dx, dy))))
}

/// The placements that lie within some cells, which are in order.
fn placements(cells: &[Pos]) -> impl Iterator<Item = (usize, [Pos; 4])> {
    let all = cells.iter().flat_map(|&first| tetrominoes_from(first));
    all.filter(|(_, placed)| placed.iter().all(|pos| cells.binary_search(pos).is_ok()))
}

/// The cells that would make a 2x2 block with three of a tetromino's.
fn nooks(placed: &[Pos]) -> impl Iterator<Item = Pos> {
    let diagonals = placed.iter().flat_map(|&a| placed.iter().map(move |&b| (a, b)));
    let corners = diagonals.filter(|&(a, b)| a.x.abs_diff(b.x) == 1 && a.y.abs_diff(b.y) == 1);
    corners.map(|(a, b)| Pos { x: a.x, y: b.y }).filter(|pos| !placed.contains(pos))
}

impl Law for Tetrominoes {
    fn post(&self, _: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let rooms = board.rooms(self.rooms);
        // By cell and by shape: the placements that cover it.
        let mut covering = Grid::filled(board.size(), SHAPES.map(|_| Vec::new()));
        for room in rooms.iter() {
            let cells: Vec<(Pos, Lit)> = room.iter().map(|&pos| (pos, vars.is(self.mark, pos))).collect();
            let (shapes, placed): (Vec<usize>, Vec<Vec<Pos>>) =
                placements(room).map(|(shape, placed)| (shape, placed.into())).unzip();
            let taken = place_one(&mut rules.clue(Clue::at(Place::Region(room[0]))), &cells, &placed)?;
            for ((shape, placed), is_taken) in shapes.into_iter().zip(placed).zip(taken) {
                placed.iter().for_each(|&pos| covering[pos][shape].push(is_taken));
                nooks(&placed).for_each(|pos| rules.rule(NO_BLOCK).implies(is_taken, !vars.is(self.mark, pos)));
            }
        }
        let shapes = covering.map(|by_shape| by_shape.each_ref().map(|taken| rules.any(taken.iter().copied())));
        for (pos, has_shape) in shapes.iter() {
            rules.clue(Clue::at(rooms.place(pos))).clause(has_shape.iter().copied().chain([!vars.is(self.mark, pos)]));
        }
        for [a, b] in rooms.walls() {
            rules.rule(UNLIKE).no_adjacent(shapes[a].into_iter().zip(shapes[b]).map(<[Lit; 2]>::from));
        }
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let rooms = board.rooms(self.rooms);
        let (mut faults, mut shapes) = (Vec::new(), Grid::filled(board.size(), None));
        for room in rooms.iter() {
            let marked: Vec<Pos> =
                room.iter().copied().filter(|&pos| entries.is(self.mark, pos) == Some(true)).collect();
            let fits = |(_, placed): &(usize, [Pos; 4])| {
                placed.iter().all(|&pos| entries.is(self.mark, pos) != Some(false))
                    && marked.iter().all(|pos| placed.contains(pos))
            };
            let place = Place::Region(room[0]);
            match placements(room).find(fits) {
                Some((shape, placed)) if marked == placed => marked.iter().for_each(|&pos| shapes[pos] = Some(shape)),
                Some(_) => {}
                None => faults.push(rule.fault([place], format_args!("{place} cannot have just one L, I, T or S"))),
            }
        }
        for [a, b] in rooms.walls() {
            if let Some(shape) = shapes[a].filter(|_| shapes[a] == shapes[b]) {
                let (letter, _) = SHAPES[shape];
                faults.push(
                    UNLIKE.fault([a, b], format_args!("the tetrominoes at {a} and {b} both have the shape {letter}")),
                );
            }
        }
        faults
    }

    fn describe(&self, _: &Board, clue: Clue) -> Option<String> {
        (matches!(clue.place, Place::Region(_)) && clue == Clue::at(clue.place))
            .then(|| format!("{} has one tetromino", clue.place))
    }

    fn reason(&self, _: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        let clue = deduction.applied_clue().filter(|&clue| self.describe(board, clue).is_some())?;
        Some(format!("all the tetrominoes that still fit in {} agree", clue.place))
    }
}
