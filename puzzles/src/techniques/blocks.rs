//! Room for marks that may not touch: a group that barely has it for its number forces some cells, and clears others.

use super::bits;
use crate::engine::State;
use crate::genre::*;
use crate::text::{amount, list};

const NAME: &str = "blocks";

/// The room for [`blocks`] that leaves out no group.
pub const ANY_ROOM: usize = usize::MAX;

/// Some cells that have so many of a mark, by the clues of some places.
pub struct Quota {
    pub clues: Vec<Clue>,
    /// Cells that touch should lie close together in the list.
    pub cells: Vec<Pos>,
    pub count: usize,
}

/// A quota with a bit for each of its cells.
struct Group {
    quota: Quota,
    selectors: Vec<Lit>,
    /// The literal of each of its cells and then of each cell around them, with the cells that a mark there rules out.
    reach: Vec<(Lit, u128)>,
}

/// Adds the technique for a mark of which no two touch, not even at a corner. It looks at a group once that has at
/// most `room` open cells for each of its marks. Very large groups are left out.
pub fn blocks(
    mark: Mark,
    quotas: impl IntoIterator<Item = Quota>,
    room: usize,
    grade: Grade,
    vars: &Vars,
    rules: &mut Rules,
) {
    let quotas = quotas.into_iter().filter(|quota| quota.cells.len() <= u128::BITS as usize);
    let groups: Vec<Group> = quotas.map(|quota| Group::new(quota, mark, vars, rules)).collect();
    rules.technique(grade, move |state| groups.iter().flat_map(|group| group.findings(mark, room, state)).collect());
}

impl Quota {
    /// Each two neighbouring lines that both have a quota, as one.
    pub fn of_line_pairs(size: Size, of_line: impl Fn(Line) -> Option<(Clue, usize)>) -> Vec<Quota> {
        let pairs = size.rows().zip(size.rows().skip(1)).chain(size.columns().zip(size.columns().skip(1)));
        let quota = |(first, second): (Line, Line)| {
            let ((first_clue, first_count), (second_clue, second_count)) = (of_line(first)?, of_line(second)?);
            let cells = size.line(first).zip(size.line(second)).flat_map(|(a, b)| [a, b]).collect();
            Some(Quota { clues: vec![first_clue, second_clue], cells, count: first_count.saturating_add(second_count) })
        };
        pairs.filter_map(quota).collect()
    }
}

impl Group {
    fn new(quota: Quota, mark: Mark, vars: &Vars, rules: &mut Rules) -> Group {
        let size = vars.cells.size();
        let mut covers = Grid::filled(size, 0);
        for (index, &cell) in quota.cells.iter().enumerate() {
            let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| cell.step(dx, dy)));
            around.filter(|&pos| size.contains(pos)).for_each(|pos| covers[pos] |= 1 << index);
        }
        let mut reach: Vec<_> =
            quota.cells.iter().map(|&pos| (vars.is(mark, pos), std::mem::take(&mut covers[pos]))).collect();
        reach.extend(
            covers.iter().filter(|&(_, &covered)| covered != 0).map(|(pos, &covered)| (vars.is(mark, pos), covered)),
        );
        Group { selectors: quota.clues.iter().map(|&clue| rules.selector(clue)).collect(), quota, reach }
    }

    fn findings(&self, mark: Mark, room: usize, state: &State) -> Vec<Finding> {
        let own = &self.reach[..self.quota.cells.len()];
        let with_value =
            |value| (0..own.len()).filter(|&at| state.value(own[at].0) == value).fold(0u128, |set, at| set | 1 << at);
        let (open, lacks) =
            (with_value(None), self.quota.count.saturating_sub(with_value(Some(true)).count_ones() as usize));
        if lacks == 0 || open.count_ones() as usize > room.saturating_mul(self.quota.count) {
            return Vec::new();
        }
        let Some(packing) = self.pack(open, lacks) else { return Vec::new() };

        let is_forced = |&at: &usize| self.pack(open & !(1 << at), lacks).is_none();
        let forced: Vec<Lit> = bits(packing).filter(is_forced).map(|at| own[at].0).collect();
        let is_in_the_way = |&(at, &(lit, covered)): &(usize, &(Lit, u128))| {
            let others = lacks - usize::from(at < own.len());
            state.value(lit).is_none()
                && ((packing & !covered).count_ones() as usize) < others
                && self.pack(open & !covered, others).is_none()
        };
        let cleared: Vec<Lit> =
            self.reach.iter().enumerate().filter(is_in_the_way).map(|(_, &(lit, _))| !lit).collect();

        let finding = |conclusions: Vec<Lit>| {
            let (place, marks) =
                (list(self.quota.clues.iter().map(|clue| clue.place), "and"), amount(self.quota.count, &mark.noun()));
            let why = if conclusions == forced {
                format!("the {marks} of {place} may not touch, and every way to fit them in has this in common")
            } else {
                format!("{} in the way would leave too little room for the {marks} of {place}", mark.name())
            };
            let empty = bits(with_value(Some(false))).map(|at| !own[at].0);
            let premises = empty.chain(bits(with_value(Some(true))).map(|at| own[at].0)).chain(self.selectors.clone());
            Finding { name: NAME, why, premises: premises.collect(), conclusions }
        };
        [forced.clone(), cleared].into_iter().filter(|conclusions| !conclusions.is_empty()).map(finding).collect()
    }

    /// So many of the `open` cells, of which no two touch.
    fn pack(&self, open: u128, count: usize) -> Option<u128> {
        if count == 0 {
            return Some(0);
        }
        let first = bits(open).next().filter(|_| self.block_count(open) >= count)?;
        let with_first = self.pack(open & !self.reach[first].1, count - 1).map(|others| others | 1 << first);
        with_first.or_else(|| self.pack(open & !(1 << first), count))
    }

    /// The blocks of a greedy cover. The cells of a block all touch, so it has room for one mark.
    fn block_count(&self, mut open: u128) -> usize {
        let mut count = 0;
        while open != 0 {
            let mut fitting = open;
            while let Some(cell) = bits(fitting).next() {
                open &= !(1 << cell);
                fitting &= self.reach[cell].1 & open;
            }
            count += 1;
        }
        count
    }
}
