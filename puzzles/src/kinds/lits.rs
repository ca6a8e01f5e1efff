//! LITS: a tetromino in each room.

use crate::genre::*;

const ROOMS: Layer = Layer::rooms("rooms");

const CONNECTED: Rule = Rule::new("the shaded cells are connected").forcing("the shaded cells must stay connected");

const RULES: &str = "\
    Shade one tetromino in each room: four cells that are joined through their sides. All the shaded cells are \
    connected, and have no block of 2x2. Two tetrominoes of one shape share no side, even if one is turned or \
    mirrored.";

pub fn kind() -> Kind {
    let genre = Genre::new([ROOMS])
        .marks([UNSHADED, SHADED])
        .law("each room has one shaded tetromino", tetrominoes(SHADED, ROOMS))
        .law("no 2x2 block is shaded", count(SHADED).in_each(block).at_most(3))
        .law(CONNECTED, connected(SHADED));
    Kind::of("lits", "Shade a tetromino in each room, all connected; no two of one shape share a side", genre)
        .printed_as("LITS", RULES)
        .puzzlink(&["lits", "lits/c"], puzzlink::walls(ROOMS))
        .pzprv3(|file, board| pzprv3::rooms(file, board, ROOMS))
        .climbs(8, lay_out, &[Nudge::CopyAndSolve])
        .example("https://puzz.link/p?lits/6/6/0mqf12i23b9t\n")
}

/// Tetrominoes, each beside an earlier one, until no more fit. A room then grows around each.
fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let size = draft.size;
    let placements = draft.shuffled(size.cells().flat_map(tetrominoes_from));
    // By cell: the shape of its tetromino, and that one's first cell.
    let mut owners: Grid<Option<(usize, Pos)>> = Grid::filled(size, None);
    for placed in 0.. {
        draft.check_limits()?;
        let shape_at = |pos| Some((*owners.get(pos)?)?.0);
        let fits = |&&(shape, cells): &&(usize, [Pos; 4])| {
            let is_shaded = |pos| cells.contains(&pos) || shape_at(pos).is_some();
            let fills_block = |pos: Pos| pos.step(1, 1).around_corner().into_iter().all(is_shaded);
            let mut beside = cells.into_iter().flat_map(Pos::sides).filter_map(shape_at).peekable();
            cells.iter().all(|&pos| owners.get(pos) == Some(&None))
                && (placed == 0 || beside.peek().is_some())
                && beside.all(|other| other != shape)
                && !cells.into_iter().flat_map(Pos::around_corner).any(fills_block)
        };
        let Some(&(shape, cells)) = placements.iter().find(fits) else { break };
        cells.into_iter().for_each(|pos| owners[pos] = Some((shape, cells[0])));
    }
    let answer = owners.map(|owner| Some(if owner.is_some() { SHADED } else { UNSHADED }.symbol));
    board.set_rooms(ROOMS, &draft.rooms_around(owners));
    Ok(answer)
}
