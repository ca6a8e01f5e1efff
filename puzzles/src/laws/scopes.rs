//! Scopes: the groups of cells that a law is about.

use crate::genre::*;

/// Groups of cells, each with the place that names it. A *scope* is a function from a board to these.
///
/// Collect them from pairs of a place and its cells. A cell may lie off the board, where it holds nothing.
pub struct Groups {
    cells: Vec<Pos>,
    /// Each group's end in `cells`.
    ends: Vec<usize>,
    /// Each group's place; none if they are unnamed.
    places: Vec<Place>,
    /// Whether the groups with one sort of place hold each cell of the board once.
    pub(super) tile: bool,
}

/// A function that finds groups on a board.
pub trait Scope: Fn(&Board) -> Groups + Send + Sync + 'static {}

impl<F: Fn(&Board) -> Groups + Send + Sync + 'static> Scope for F {}

impl<P: Into<Place>, C: IntoIterator<Item = Pos>> FromIterator<(P, C)> for Groups {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(items: I) -> Groups {
        let items = items.into_iter();
        let mut places = Vec::with_capacity(items.size_hint().1.unwrap_or(0));
        let groups = Groups::unnamed(items.map(|(place, cells)| {
            places.push(place.into());
            cells
        }));
        Groups { places, ..groups }
    }
}

impl Groups {
    /// Groups that have no place of their own.
    pub fn unnamed(groups: impl IntoIterator<Item = impl IntoIterator<Item = Pos>>) -> Groups {
        let groups = groups.into_iter();
        let count = groups.size_hint().1.unwrap_or(0);
        let (mut cells, mut ends) = (Vec::with_capacity(4 * count), Vec::with_capacity(count));
        groups.for_each(|group| {
            cells.extend(group);
            ends.push(cells.len());
        });
        Groups { cells, ends, places: Vec::new(), tile: false }
    }

    /// Each group's place and cells.
    pub fn iter(&self) -> impl Iterator<Item = (Place, &[Pos])> + Clone {
        let mut start = 0;
        let place = |at| self.places.get(at).copied().unwrap_or(Place::Board);
        let ends = self.ends.iter().enumerate();
        ends.map(move |(at, &end)| (place(at), &self.cells[std::mem::replace(&mut start, end)..end]))
    }
}

/// For each cell, the group that `around` gives.
pub fn from_each_cell<C: IntoIterator<Item = Pos>>(board: &Board, around: impl Fn(Pos) -> C) -> Groups {
    board.size().cells().map(|pos| (pos, around(pos))).collect()
}

/// All the cells together.
pub fn whole_board(board: &Board) -> Groups {
    Groups::unnamed([board.size().cells()])
}

/// Each cell alone.
pub fn cell(board: &Board) -> Groups {
    from_each_cell(board, |pos| [pos])
}

/// For each cell, the four that share a side with it.
pub fn sides(board: &Board) -> Groups {
    from_each_cell(board, Pos::sides)
}

/// For each cell, the eight that touch it.
pub fn neighbours(board: &Board) -> Groups {
    from_each_cell(board, |pos| board.size().around(pos).into_iter().filter(move |&other| other != pos))
}

/// For each corner, the four cells around it.
pub fn corner(board: &Board) -> Groups {
    let around = |node: Pos| (Place::Corner(node), node.around_corner());
    board.size().corners().nodes().cells().map(around).collect()
}

/// Each row and each column.
pub fn line(board: &Board) -> Groups {
    let size = board.size();
    Groups { tile: true, ..size.lines().map(|line| (line, size.line(line))).collect() }
}

/// Each room of a layer.
pub fn room(rooms: Layer) -> impl Scope {
    move |board: &Board| {
        let rooms = board.rooms(rooms);
        Groups { tile: true, ..rooms.iter().map(|cells| (Place::Region(cells[0]), cells.iter().copied())).collect() }
    }
}

/// The cells of each path of a layer.
pub fn path(paths: Layer) -> impl Scope {
    move |board: &Board| {
        let cells = |value: &Value| if let Value::Path(cells, _) = value { cells.clone() } else { Vec::new() };
        board.clues(paths).map(|(place, value)| (place, cells(value))).collect()
    }
}

/// Each two cells that share a side.
pub fn side_pair(board: &Board) -> Groups {
    Groups::unnamed(board.size().side_pairs())
}

/// Each two cells that share only a corner.
pub fn corner_pair(board: &Board) -> Groups {
    Groups::unnamed(board.size().corner_pairs())
}

/// Each two cells that share a side or a corner.
pub fn touching_pair(board: &Board) -> Groups {
    Groups::unnamed(board.size().side_pairs().chain(board.size().corner_pairs()))
}

/// Each two cells that share a side, but not a room of a layer.
pub fn pair_across_wall(rooms: Layer) -> impl Scope {
    move |board: &Board| {
        let labels = board.labels(rooms);
        Groups::unnamed(board.size().side_pairs().filter(|&[a, b]| labels[a].is_none() || labels[a] != labels[b]))
    }
}

/// Each shortest stretch of a row or a column that crosses two walls between the rooms of a layer.
pub fn run_across_two_walls(rooms: Layer) -> impl Scope {
    move |board: &Board| {
        let rooms = board.rooms(rooms);
        let mut runs = Vec::new();
        for line in board.size().lines() {
            let cells: Vec<Pos> = board.size().line(line).collect();
            let after_walls: Vec<usize> =
                (1..cells.len()).filter(|&at| rooms.number(cells[at - 1]) != rooms.number(cells[at])).collect();
            runs.extend(after_walls.windows(2).map(|pair| cells[pair[0] - 1].up_to(cells[pair[1]])));
        }
        Groups::unnamed(runs)
    }
}

/// Each block of 2x2 cells.
pub fn block(board: &Board) -> Groups {
    Groups::unnamed(board.size().blocks())
}

/// Each stretch of a row or a column in which a layer has no clue.
pub fn run_between(walls: Layer) -> impl Scope {
    move |board: &Board| {
        let walls = board.grid(walls);
        let lines: Vec<Vec<Pos>> = board.size().lines().map(|line| board.size().line(line).collect()).collect();
        let runs = lines.iter().flat_map(|cells| cells.split(|&pos| walls[pos].is_some()));
        Groups::unnamed(runs.filter(|run| !run.is_empty()).map(|run| run.iter().copied()))
    }
}

/// For each cell in which a layer has no clue: itself, and its row and column as far as the next clue.
pub fn sight_between(walls: Layer) -> impl Scope {
    move |board: &Board| {
        let runs = run_between(walls)(board);
        // The runs across come first, so each open cell ends up with its run across and then its run down.
        let mut through: Grid<[&[Pos]; 2]> = Grid::filled(board.size(), [&[]; 2]);
        for (_, run) in runs.iter() {
            run.iter().for_each(|&pos| through[pos] = [through[pos][1], run]);
        }
        let open = through.iter().filter(|(_, [across, _])| !across.is_empty());
        open.map(|(pos, [across, down])| (pos, across.iter().filter(move |&&other| other != pos).chain(*down).copied()))
            .collect()
    }
}

/// For each clue of a layer of arrows, the cells that it points at, up to the frame.
pub fn ray(arrows: Layer) -> impl Scope {
    move |board: &Board| {
        let ray = |(pos, value): (Pos, &Value)| {
            let &Value::Arrow(_, towards) = value else { return None };
            let (dx, dy) = [(-1, 0), (0, -1), (1, 0), (0, 1)][towards as usize];
            Some((pos, board.size().ray(pos.step(dx, dy), dx, dy)))
        };
        board.cells(arrows).filter_map(ray).collect()
    }
}

/// For lines on the corners: the four segments around each cell.
pub fn outline(board: &Board) -> Groups {
    from_each_cell(board, |pos| board.size().corners().middle(pos).sides())
}

/// For lines between the centres: the four segments that lead out of each cell.
pub fn ways_out(board: &Board) -> Groups {
    from_each_cell(board, |pos| board.size().centres().middle(pos).sides())
}

/// For lines between the centres: the segments that lead out of each room of a layer, if it has any.
pub fn doors(rooms: Layer) -> impl Scope {
    move |board: &Board| {
        let rooms = board.rooms(rooms);
        let mut doors = vec![Vec::new(); rooms.iter().len()];
        for [a, b] in rooms.walls() {
            [a, b].into_iter().for_each(|pos| doors[rooms.number(pos)].push(Segment::new(a, b).place()));
        }
        let places = rooms.iter().map(|cells| Place::Region(cells[0]));
        places.zip(doors).filter(|(_, doors)| !doors.is_empty()).collect()
    }
}
