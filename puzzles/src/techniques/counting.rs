//! The counting argument: where some groups must take all that some others have to give, no further group gets any.
//!
//! Sudoku's box-line, sets and fish are this, and so are the counted regions of Star Battle.

use super::bits;
use crate::engine::State;
use crate::prelude::*;
use std::ops::RangeInclusive;

/// Two families of at most 128 groups, each with every literal in one group. Each group has so many true literals.
pub struct Crossing {
    pub members: Vec<Member>,
    /// How many groups each family has.
    pub groups: usize,
    pub share: usize,
}

/// A literal, with the index of its group in each family.
#[derive(Clone, Copy)]
pub struct Member {
    pub lit: Lit,
    pub groups: [usize; 2],
}

/// The groups of one family of a crossing, as they stand.
struct Side<'a> {
    crossing: &'a Crossing,
    family: usize,
    /// By group of this family: the groups of the other with which it shares an open literal.
    reach: Vec<u128>,
    /// By family and group: how many true literals it still lacks.
    lacks: [Vec<usize>; 2],
}

/// Some groups of one family, the *takers*, that need all that their *givers* in the other still lack.
pub struct Tight {
    /// The index of the crossing, and the family of the takers.
    pub crossing: usize,
    pub family: usize,
    pub takers: Vec<usize>,
    pub givers: Vec<usize>,
    /// The true literals of cells that it rests on.
    pub premises: Vec<Lit>,
    /// The givers' other open literals, negated.
    pub conclusions: Vec<Lit>,
}

/// The tight sets with the fewest takers that exclude something, among those with a number of them in a range.
pub fn smallest_sets(crossings: &[Crossing], sizes: RangeInclusive<usize>, state: &State) -> Vec<Tight> {
    let sides: Vec<[Side; 2]> = crossings.iter().map(|crossing| Side::both(crossing, state)).collect();
    let mut found = Vec::new();
    for size in sizes {
        for (index, side) in
            sides.iter().enumerate().flat_map(|(index, both)| both.iter().map(move |side| (index, side)))
        {
            side.grow(0, 0, size, &mut |takers, givers| found.push(side.tight(index, takers, givers, state)));
        }
        if !found.is_empty() {
            break;
        }
    }
    found
}

impl<'a> Side<'a> {
    fn both(crossing: &'a Crossing, state: &State) -> [Side<'a>; 2] {
        let mut reach = [(); 2].map(|()| vec![0; crossing.groups]);
        let mut lacks = [(); 2].map(|()| vec![crossing.share; crossing.groups]);
        for &Member { lit, groups: [a, b] } in &crossing.members {
            match state.value(lit) {
                None => (reach[0][a], reach[1][b]) = (reach[0][a] | 1 << b, reach[1][b] | 1 << a),
                Some(true) => {
                    (lacks[0][a], lacks[1][b]) = (lacks[0][a].saturating_sub(1), lacks[1][b].saturating_sub(1))
                }
                Some(false) => {}
            }
        }
        let [first, second] = reach;
        [
            Side { crossing, family: 0, reach: first, lacks: lacks.clone() },
            Side { crossing, family: 1, reach: second, lacks },
        ]
    }

    /// Adds later groups to the `takers` until they are so many, and reports each set that is then tight and excludes
    /// something. A set may have no more givers than its size.
    fn grow(&self, takers: u128, givers: u128, size: usize, report: &mut impl FnMut(u128, u128)) {
        if takers.count_ones() as usize == size {
            let lacking = |groups, family: usize| bits(groups).map(|group| self.lacks[family][group]).sum::<usize>();
            let has_rival =
                (0..self.reach.len()).any(|group| takers >> group & 1 == 0 && self.reach[group] & givers != 0);
            if has_rival && lacking(takers, self.family) == lacking(givers, 1 - self.family) {
                report(takers, givers);
            }
            return;
        }
        for group in (u128::BITS - takers.leading_zeros()) as usize..self.reach.len() {
            let more = givers | self.reach[group];
            if self.reach[group] != 0 && more.count_ones() as usize <= size {
                self.grow(takers | 1 << group, more, size, report);
            }
        }
    }

    fn tight(&self, crossing: usize, takers: u128, givers: u128, state: &State) -> Tight {
        let (mut premises, mut conclusions) = (Vec::new(), Vec::new());
        for &Member { lit, groups } in &self.crossing.members {
            let (is_taker, is_giver) =
                (takers >> groups[self.family] & 1 == 1, givers >> groups[1 - self.family] & 1 == 1);
            match (is_taker, is_giver, state.value(lit)) {
                (true, false, Some(false)) => premises.push(!lit),
                (false, true, Some(true)) => premises.push(lit),
                (false, true, None) => conclusions.push(!lit),
                _ => {}
            }
        }
        let (takers, givers) = (bits(takers).collect(), bits(givers).collect());
        Tight { crossing, family: self.family, takers, givers, premises, conclusions }
    }
}
