//! Hidato: a path of numbers through every cell.

use crate::genre::*;

const GIVENS: Layer = Layer::cells("givens").numbers(1..=Size::LIMIT * Size::LIMIT).given();

/// How often the path of a draft is turned, for each cell.
const TURNS_PER_CELL: usize = 40;

const RULES: &str = "\
    Write each number once, from 1 up to the number of cells, so that each touches the next at a side or a corner.";

pub fn kind() -> Kind {
    let genre = Genre::new([GIVENS])
        .numbers(|board| board.size().area())
        .law("each number stands once", different(whole_board))
        .law("each number touches the next", consecutive(GIVENS))
        .without_candidates()
        .lookahead(2);
    Kind::of("hidato", "Number all the cells so that each number touches the next", genre)
        .printed_as("Hidato", RULES)
        .drafts(7, lay_out)
        .example("4x4\n .  8  .  .\n10  .  .  .\n16  .  4  3\n . 14  .  2\n")
}

/// A path along the rows, whose ends are joined again and again to cells that they touch (the backbite move).
fn lay_out(draft: &mut Draft, _: &mut Board) -> Result<Position, DraftError> {
    let size = draft.size;
    let mut path: Vec<Pos> = size.cells().collect();
    path.chunks_mut(size.width).step_by(2).for_each(<[Pos]>::reverse);
    for _ in 0..TURNS_PER_CELL * size.area() {
        draft.check_limits()?;
        if draft.random.below(2) == 0 {
            path.reverse();
        }
        let touched = draft.random.pick(&size.around(path[0]));
        let at = path.iter().position(|&pos| Some(pos) == touched).unwrap_or(0);
        path[..at].reverse();
    }
    let mut answer = Grid::filled(size, None);
    (1..).zip(path).for_each(|(number, pos)| answer[pos] = Some(Symbol::Number(number)));
    Ok(answer)
}
