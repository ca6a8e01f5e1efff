//! Pairing cells with their side neighbours: a maximum bipartite matching.

use crate::{Grid, Pos, Size};
use std::collections::VecDeque;

/// Gives as many `seekers` as it can a side neighbour of their own, among the cells that are `wanted`.
/// Returns each cell's partner. No cell may be both a seeker and wanted.
pub(crate) fn pair_off(
    size: Size,
    seekers: impl Iterator<Item = Pos>,
    wanted: impl Fn(Pos) -> bool,
) -> Grid<Option<Pos>> {
    let mut partner = Grid::filled(size, None::<Pos>);
    // For a wanted cell: the seeker in whose round it was last reached, and from which cell.
    let mut reached = Grid::filled(size, None::<(Pos, Pos)>);
    for seeker in seekers {
        let (mut queue, mut free) = (VecDeque::from([seeker]), None);
        while free.is_none()
            && let Some(from) = queue.pop_front()
        {
            for side in size.sides(from).filter(|&side| wanted(side)) {
                if reached[side].is_none_or(|(round, _)| round != seeker) {
                    reached[side] = Some((seeker, from));
                    queue.extend(partner[side]);
                    free = free.or(partner[side].is_none().then_some(side));
                }
            }
        }
        while let Some(side) = free
            && let Some((_, from)) = reached[side]
        {
            partner[side] = Some(from);
            free = partner[from].replace(side);
        }
    }
    partner
}

#[test]
fn an_earlier_pair_gives_way() {
    let [a, b, c, d] = [0, 1, 2, 3].map(|x| Pos { x, y: 0 });
    let partner = pair_off(Size { width: 4, height: 1 }, [c, a].into_iter(), |pos| pos.x % 2 == 1);
    assert_eq!(partner.values(), [b, a, d, c].map(Some));
}
