//! The answers of a small board by brute force, from the published rules. No law, model or checker is used.

mod lines;
mod numbers;
mod shading;

use cpz_puzzles::genre::{Board, Value};
use cpz_puzzles::{Line, Place, Pos, Symbol};

type Cell = (i32, i32);
type Answers = Vec<Vec<String>>;

const SIDES: [Cell; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// The lines of each answer, in order.
pub fn answers(kind: &str, board: &Board) -> Answers {
    let size = board.size();
    let sheet = Sheet { board, width: size.width as i32, height: size.height as i32 };
    let mut answers = match kind {
        "magnets" => magnets(&sheet),
        "battleship" => sheet.shadings('o', |_| 'x', battleship),
        "sudoku" => sudoku(&sheet),
        "nonogram" => sheet.shadings('#', |_| '.', nonogram),
        "tents" => sheet.shadings('A', |cell| if sheet.sign("cells", cell) == Some('T') { 'T' } else { '.' }, tents),
        "starbattle" => sheet.shadings('*', |_| '.', starbattle),
        "akari" => sheet.shadings('*', |cell| if sheet.clue("walls", cell).is_some() { '#' } else { '.' }, akari),
        "kakuro" => kakuro(&sheet),
        "hitori" => sheet.shadings('#', |_| '.', hitori),
        "nurikabe" => sheet.shadings('#', |_| '.', nurikabe),
        "slitherlink" => loops(sheet.width, sheet.height, |is_drawn| slitherlink(&sheet, is_drawn)),
        "masyu" => loops(sheet.width - 1, sheet.height - 1, |is_drawn| masyu(&sheet, is_drawn)),
        "hashi" => hashi(&sheet),
        "heyawake" => sheet.shadings('#', |_| '.', shading::heyawake),
        "lits" => sheet.shadings('#', |_| '.', shading::lits),
        "norinori" => sheet.shadings('#', |_| '.', shading::norinori),
        "kurodoko" => sheet.shadings('#', |_| '.', shading::kurodoko),
        "cave" => sheet.shadings('#', |_| '.', shading::cave),
        "yinyang" => sheet.shadings('#', |_| '.', shading::yinyang),
        "minesweeper" => sheet.shadings('*', |_| '.', shading::minesweeper),
        "shakashaka" => shading::shakashaka(&sheet),
        "yajilin" => lines::yajilin(&sheet),
        "country" => loops(sheet.width - 1, sheet.height - 1, |is_drawn| lines::country(&sheet, is_drawn)),
        "shikaku" => lines::shikaku(&sheet),
        "slant" => sheet.shadings('/', |_| '\\', lines::slant),
        "ripple" => numbers::ripple(&sheet),
        "suguru" => numbers::suguru(&sheet),
        "fillomino" => numbers::fillomino(&sheet),
        "hidato" => numbers::hidato(&sheet),
        "skyscrapers" => numbers::latin_squares(&sheet, numbers::skyscrapers),
        "kenken" => numbers::latin_squares(&sheet, numbers::kenken),
        "futoshiki" => numbers::latin_squares(&sheet, numbers::futoshiki),
        _ => panic!("{kind} has no oracle"),
    };
    answers.sort();
    answers
}

/// The clues of a board, by the names of their layers.
struct Sheet<'a> {
    board: &'a Board,
    width: i32,
    height: i32,
}

/// Which places have something. Those off the board do not.
type Has<'a> = &'a dyn Fn(Cell) -> bool;

impl Sheet<'_> {
    fn value(&self, layer: &str, place: Place) -> Option<&Value> {
        self.board.get(*self.board.layers().iter().find(|known| known.name == layer).unwrap(), place)
    }

    fn clue(&self, layer: &str, (x, y): Cell) -> Option<&Value> {
        self.contains((x, y)).then(|| self.value(layer, Place::Cell(Pos { x: x as usize, y: y as usize })))?
    }

    fn number(&self, layer: &str, cell: Cell) -> Option<usize> {
        self.clue(layer, cell)?.number()
    }

    fn sign(&self, layer: &str, cell: Cell) -> Option<char> {
        if let Some(&Value::Sign(Symbol::Char(sign))) = self.clue(layer, cell) { Some(sign) } else { None }
    }

    fn contains(&self, (x, y): Cell) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        cells(self.width, self.height)
    }

    fn lines(&self) -> impl Iterator<Item = (Place, Vec<Cell>)> {
        let rows = (0..self.height).map(|y| (Line::Row(y as usize), (0..self.width).map(|x| (x, y)).collect()));
        let columns = (0..self.width).map(|x| (Line::Column(x as usize), (0..self.height).map(|y| (x, y)).collect()));
        rows.chain(columns).map(|(line, cells)| (Place::Line(line), cells))
    }

    fn meets_margins(&self, layer: &str, has: Has) -> bool {
        self.lines().all(|(line, cells)| fits(self.value(layer, line).and_then(Value::number), count(cells, has)))
    }

    /// Each set of cells that is right, written with `mark`.
    fn shadings(&self, mark: char, other: impl Fn(Cell) -> char, is_right: fn(&Sheet, Has) -> bool) -> Answers {
        let answer = |bits: u32| {
            let has = |(x, y): Cell| self.contains((x, y)) && bits >> (y * self.width + x) & 1 == 1;
            is_right(self, &has).then(|| write(self.width, self.height, |at| if has(at) { mark } else { other(at) }))
        };
        (0..1 << (self.width * self.height)).filter_map(answer).collect()
    }

    /// Whether two cells that have something lie one of these steps apart.
    fn has_pair(&self, steps: &[Cell], has: Has) -> bool {
        self.cells().any(|cell| has(cell) && steps.iter().any(|&step| has(add(cell, step, 1))))
    }

    /// The cells of each room, row by row.
    fn rooms(&self, layer: &str) -> Vec<Vec<Cell>> {
        let mut rooms =
            groups(self.cells().collect(), |a, b| are_beside(a, b) && self.number(layer, a) == self.number(layer, b));
        rooms.iter_mut().for_each(|room| room.sort_by_key(|&(x, y)| (y, x)));
        rooms
    }

    fn room_clue(&self, layer: &str, room: &[Cell]) -> Option<&Value> {
        self.value(layer, Place::Region(pos(room[0])))
    }

    fn groups(&self, has: Has) -> Vec<Vec<Cell>> {
        groups(self.cells().filter(|&cell| has(cell)).collect(), are_beside)
    }
}

fn pos((x, y): Cell) -> Pos {
    Pos { x: x as usize, y: y as usize }
}

fn cells(width: i32, height: i32) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

fn write(width: i32, height: i32, letter: impl Fn(Cell) -> char) -> Vec<String> {
    (0..height).map(|y| (0..width).map(|x| letter((x, y))).collect()).collect()
}

fn add((x, y): Cell, (dx, dy): Cell, times: i32) -> Cell {
    (x + times * dx, y + times * dy)
}

fn sides(cell: Cell) -> [Cell; 4] {
    SIDES.map(|step| add(cell, step, 1))
}

fn are_beside(a: Cell, b: Cell) -> bool {
    sides(a).contains(&b)
}

fn count(cells: impl IntoIterator<Item = Cell>, has: Has) -> usize {
    cells.into_iter().filter(|&cell| has(cell)).count()
}

fn fits(clue: Option<usize>, count: usize) -> bool {
    clue.is_none_or(|clue| clue == count)
}

fn groups(mut left: Vec<Cell>, are_joined: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
    let mut groups = Vec::new();
    while let Some(first) = left.pop() {
        let mut group = vec![first];
        while let Some(at) = left.iter().position(|&cell| group.iter().any(|&member| are_joined(member, cell))) {
            group.push(left.swap_remove(at));
        }
        groups.push(group);
    }
    groups
}

/// Every list of so many numbers below `base`.
fn choices(length: usize, base: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..base.pow(length as u32)).map(move |code| (0..length).map(|at| code / base.pow(at as u32) % base).collect())
}

const TOUCHING: [Cell; 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

fn magnets(sheet: &Sheet) -> Answers {
    let region = |cell| sheet.number("regions", cell);
    let in_regions = sheet.cells().filter(|&cell| region(cell).is_some()).collect();
    let pairs = groups(in_regions, |a, b| are_beside(a, b) && region(a) == region(b));
    let answer = |choice: Vec<usize>| {
        let letter = |cell: Cell| match pairs.iter().position(|pair| pair.contains(&cell)) {
            Some(at) => [['+', '-'], ['-', '+'], ['x', 'x']][choice[at]][usize::from(pairs[at][0] == cell)],
            None => sheet.sign("poles", cell).unwrap_or('x'),
        };
        let is_right = [('+', "pluses"), ('-', "minuses")].into_iter().all(|(pole, layer)| {
            let has = |cell| letter(cell) == pole;
            !sheet.has_pair(&SIDES, &has) && sheet.meets_margins(layer, &has)
        });
        is_right.then(|| write(sheet.width, sheet.height, letter))
    };
    choices(pairs.len(), 3).filter_map(answer).collect()
}

fn battleship(sheet: &Sheet, is_ship: Has) -> bool {
    if sheet.has_pair(&[(1, 1), (-1, 1)], is_ship) || !sheet.meets_margins("markers", is_ship) {
        return false;
    }
    let look = |cell| match sides(cell).map(is_ship) {
        _ if !is_ship(cell) => 'x',
        [false, false, false, false] => 'o',
        [false, true, ..] => '<',
        [true, false, ..] => '>',
        [.., false, true] => '^',
        [.., true, false] => 'v',
        _ => '#',
    };
    let mut lengths: Vec<usize> = sheet.groups(is_ship).iter().map(Vec::len).collect();
    lengths.sort_by(|a, b| b.cmp(a));
    lengths == sheet.value("fleet", Place::Board).unwrap().list()
        && sheet.cells().all(|cell| sheet.sign("pieces", cell).is_none_or(|piece| piece == look(cell)))
}

/// For a 4x4 board.
fn sudoku(sheet: &Sheet) -> Answers {
    let mut grids = vec![Vec::new()];
    for (x, y) in sheet.cells() {
        let sees = |(a, b): Cell| a == x || b == y || (a / 2, b / 2) == (x / 2, y / 2);
        for grid in std::mem::take(&mut grids) {
            for digit in (1..=4).filter(|&digit| fits(sheet.number("givens", (x, y)), digit)) {
                if sheet.cells().zip(&grid).all(|(cell, &other)| other != digit || !sees(cell)) {
                    grids.push([&grid[..], &[digit]].concat());
                }
            }
        }
    }
    grids.iter().map(|grid| write_digits(grid, 4, " ")).collect()
}

fn write_digits(digits: &[usize], width: usize, gap: &str) -> Vec<String> {
    digits.chunks(width).map(|row| row.iter().map(usize::to_string).collect::<Vec<_>>().join(gap)).collect()
}

fn nonogram(sheet: &Sheet, is_filled: Has) -> bool {
    sheet.lines().all(|(line, cells)| {
        let runs = cells.split(|&cell| !is_filled(cell)).map(<[_]>::len).filter(|&length| length > 0);
        runs.eq(sheet.value("runs", line).unwrap().list().iter().copied())
    })
}

fn tents(sheet: &Sheet, is_tent: Has) -> bool {
    if sheet.has_pair(&TOUCHING, is_tent) || !sheet.meets_margins("counts", is_tent) {
        return false;
    }
    let trees: Vec<Cell> = sheet.cells().filter(|&cell| sheet.sign("cells", cell) == Some('T')).collect();
    let tents: Vec<Cell> = sheet.cells().filter(|&cell| is_tent(cell)).collect();
    let covers = |ways: Vec<usize>| {
        tents.iter().all(|&tent| trees.iter().zip(&ways).any(|(&tree, &way)| sides(tree)[way] == tent))
    };
    tents.len() == trees.len() && count(trees.clone(), is_tent) == 0 && choices(trees.len(), 4).any(covers)
}

fn starbattle(sheet: &Sheet, is_star: Has) -> bool {
    if sheet.has_pair(&TOUCHING, is_star) {
        return false;
    }
    let stars = sheet.value("stars", Place::Board).and_then(Value::number);
    let are_joined = |a, b| are_beside(a, b) && sheet.number("regions", a) == sheet.number("regions", b);
    sheet.lines().all(|(_, cells)| fits(stars, count(cells, is_star)))
        && groups(sheet.cells().collect(), are_joined).into_iter().all(|cells| fits(stars, count(cells, is_star)))
}

fn akari(sheet: &Sheet, is_lamp: Has) -> bool {
    let is_white = |cell: &Cell| sheet.contains(*cell) && sheet.clue("walls", *cell).is_none();
    sheet.cells().all(|cell| {
        if !is_white(&cell) {
            return !is_lamp(cell) && fits(sheet.number("walls", cell), count(sides(cell), is_lamp));
        }
        let seen = SIDES.into_iter().flat_map(|step| (1..).map(move |far| add(cell, step, far)).take_while(is_white));
        is_lamp(cell) == (count(seen, is_lamp) == 0)
    })
}

/// For a board with no blocks but its frame.
fn kakuro(sheet: &Sheet) -> Answers {
    let is_right = |digits: &Vec<usize>| {
        sheet.lines().all(|(line, cells)| {
            let run: Vec<usize> = cells.iter().map(|(x, y)| digits[(y * sheet.width + x) as usize]).collect();
            let layer = if matches!(line, Place::Line(Line::Row(_))) { "across" } else { "down" };
            (1..run.len()).all(|at| !run[..at].contains(&run[at]))
                && fits(sheet.number(layer, cells[0]), run.iter().sum())
        })
    };
    let fillings = choices(sheet.cells().count(), 9).map(|choice| choice.iter().map(|digit| digit + 1).collect());
    fillings.filter(is_right).map(|digits| write_digits(&digits, sheet.width as usize, "")).collect()
}

fn hitori(sheet: &Sheet, is_shaded: Has) -> bool {
    let has_no_repeat = |cells: Vec<Cell>| {
        let left: Vec<usize> = cells
            .into_iter()
            .filter(|&cell| !is_shaded(cell))
            .filter_map(|cell| sheet.number("numbers", cell))
            .collect();
        (1..left.len()).all(|at| !left[..at].contains(&left[at]))
    };
    !sheet.has_pair(&SIDES, is_shaded)
        && sheet.lines().all(|(_, cells)| has_no_repeat(cells))
        && sheet.groups(&|cell| !is_shaded(cell)).len() == 1
}

fn nurikabe(sheet: &Sheet, is_sea: Has) -> bool {
    let is_numbered = |cell| sheet.clue("sizes", cell).is_some();
    let is_pool = |(x, y): Cell| count([(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)], is_sea) == 4;
    let is_island = |island: &Vec<Cell>| {
        count(island.clone(), &is_numbered) == 1
            && island.iter().all(|&cell| fits(sheet.number("sizes", cell), island.len()))
    };
    !sheet.cells().any(|cell| is_pool(cell) || (is_sea(cell) && is_numbered(cell)))
        && sheet.groups(is_sea).len() <= 1
        && sheet.groups(&|cell| !is_sea(cell)).iter().all(is_island)
}

/// The loops around so many faces. A segment goes by its place in the answer, where the nodes are at even places.
fn loops(columns: i32, rows: i32, is_right: impl Fn(Has) -> bool) -> Answers {
    let (width, height) = (2 * columns + 1, 2 * rows + 1);
    let answer = |bits: u32| {
        let is_inside = |(x, y): Cell| {
            (0..width).contains(&x)
                && (0..height).contains(&y)
                && x % 2 == 1
                && y % 2 == 1
                && bits >> (y / 2 * columns + x / 2) & 1 == 1
        };
        let is_drawn = |place: Cell| (place.0 + place.1) % 2 == 1 && count(sides(place), &is_inside) == 1;
        let nodes = cells(columns + 1, rows + 1).map(|(x, y)| (2 * x, 2 * y));
        let visited: Vec<Cell> = nodes.filter(|&node| count(sides(node), &is_drawn) > 0).collect();
        let are_joined = |a, b| SIDES.iter().any(|&step| add(a, step, 2) == b && is_drawn(add(a, step, 1)));
        let is_loop =
            visited.iter().all(|&node| count(sides(node), &is_drawn) == 2) && groups(visited, are_joined).len() == 1;
        (is_loop && is_right(&is_drawn)).then(|| write_lattice(width, height, |place| is_drawn(place).into()))
    };
    (0..1 << (columns * rows)).filter_map(answer).collect()
}

fn write_lattice(width: i32, height: i32, lines: impl Fn(Cell) -> usize) -> Vec<String> {
    write(width, height, |(x, y)| match (x % 2, y % 2) {
        (0, 0) => '+',
        (1, 0) => ['.', '-', '='][lines((x, y))],
        (0, 1) => ['.', '|', 'H'][lines((x, y))],
        _ => '.',
    })
}

fn slitherlink(sheet: &Sheet, is_drawn: Has) -> bool {
    sheet.cells().all(|(x, y)| fits(sheet.number("numbers", (x, y)), count(sides((2 * x + 1, 2 * y + 1)), is_drawn)))
}

fn masyu(sheet: &Sheet, is_drawn: Has) -> bool {
    sheet.cells().all(|(x, y)| {
        let ways: Vec<Cell> = SIDES.into_iter().filter(|&step| is_drawn(add((2 * x, 2 * y), step, 1))).collect();
        let going_on = ways.iter().filter(|&&step| is_drawn(add((2 * x, 2 * y), step, 3))).count();
        let is_straight = ways.len() == 2 && add(ways[0], ways[1], 1) == (0, 0);
        match sheet.sign("pearls", (x, y)) {
            Some('W') => is_straight && going_on < 2,
            Some(_) => !is_straight && going_on == 2,
            None => true,
        }
    })
}

fn hashi(sheet: &Sheet) -> Answers {
    let islands: Vec<Cell> = sheet.cells().filter(|&cell| sheet.clue("islands", cell).is_some()).collect();
    // Each two islands that face each other, with the places of the answer between them.
    let mut links: Vec<([Cell; 2], Vec<Cell>)> = Vec::new();
    for (&from, step) in islands.iter().flat_map(|island| [(island, (1, 0)), (island, (0, 1))]) {
        if let Some(far) = (1..sheet.width.max(sheet.height)).find(|&far| islands.contains(&add(from, step, far))) {
            let places = (1..2 * far).map(|at| add((2 * from.0, 2 * from.1), step, at)).collect();
            links.push(([from, add(from, step, far)], places));
        }
    }
    let answer = |choice: Vec<usize>| {
        let built = || links.iter().zip(&choice).filter(|&(_, &bridges)| bridges > 0);
        let is_met = |island: &Cell| {
            let bridges = built().filter(|((ends, _), _)| ends.contains(island)).map(|(_, bridges)| bridges).sum();
            bridges > 0 && fits(sheet.number("islands", *island), bridges)
        };
        let over = |place| built().filter(move |((_, places), _)| places.contains(&place));
        let are_joined = |a, b| built().any(|((ends, _), _)| ends.contains(&a) && ends.contains(&b));
        let is_right = islands.iter().all(is_met)
            && sheet.cells().all(|(x, y)| over((2 * x, 2 * y)).count() <= 1)
            && groups(islands.clone(), are_joined).len() <= 1;
        let lines = |place| over(place).map(|(_, bridges)| bridges).sum();
        is_right.then(|| write_lattice(2 * sheet.width - 1, 2 * sheet.height - 1, lines))
    };
    choices(links.len(), 3).filter_map(answer).collect()
}
