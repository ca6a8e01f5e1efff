//! Sums of cells. The cells of a sum that see each other differ, which says much more than the sum alone.

use crate::engine::{Error, Int, Model};
use crate::genre::*;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Which cells *see* each other: they must differ.
pub struct Peers {
    size: Size,
    /// By the index of one cell, and then of the other.
    sees: Vec<bool>,
}

impl Peers {
    /// The cells of each group see each other.
    pub fn of<'a>(size: Size, groups: impl IntoIterator<Item = &'a [Pos]>) -> Peers {
        let mut sees = vec![false; size.area() * size.area()];
        for group in groups {
            for (a, b) in group.iter().flat_map(|&a| group.iter().map(move |&b| (a, b))) {
                sees[size.index(a) * size.area() + size.index(b)] = a != b;
            }
        }
        Peers { size, sees }
    }

    pub fn sees(&self, a: Pos, b: Pos) -> bool {
        self.sees[self.size.index(a) * self.size.area() + self.size.index(b)]
    }

    /// The cells in a few groups that each see each other, the largest that is found first.
    fn cliques(&self, mut cells: Vec<Pos>) -> Vec<Vec<Pos>> {
        let mut cliques = Vec::new();
        let grown = |seed: Pos, cells: &[Pos]| {
            let mut clique = vec![seed];
            for &pos in cells {
                if clique.iter().all(|&member| self.sees(member, pos)) {
                    clique.push(pos);
                }
            }
            clique
        };
        while let Some(clique) = cells.iter().map(|&seed| grown(seed, &cells)).max_by_key(Vec::len) {
            cells.retain(|pos| !clique.contains(pos));
            cliques.push(clique);
        }
        cliques
    }

    /// Posts that a number which is `taken` in some cells stands in no cell that sees them all.
    pub fn exclude_around(&self, cells: &[Pos], taken: &[(i64, Lit)], vars: &Vars, model: &mut Model) {
        for pos in self.size.cells().filter(|&pos| cells.iter().all(|&cell| self.sees(cell, pos))) {
            for &(number, is_taken) in taken {
                model.implies(is_taken, !vars.cells[pos].is(Symbol::Number(number as u32)));
            }
        }
    }
}

/// Posts that some cells differ and add up to a total.
pub fn post_cage(cells: &[Pos], total: i64, peers: &Peers, vars: &Vars, model: &mut Model) -> Result<(), Error> {
    let total = model.int(total..=total)?;
    let taken = model.sum_of_different(&cells.iter().map(|&pos| vars.values(pos)).collect::<Vec<_>>(), total)?;
    peers.exclude_around(cells, &taken, vars, model);
    Ok(())
}

/// Some cells, each times its weight, add up to a total.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Equation {
    /// In the order of the cells, and with no weight of 0.
    pub terms: Vec<(Pos, i64)>,
    pub total: i64,
}

impl Equation {
    /// A cell may come several times.
    pub fn new(terms: impl IntoIterator<Item = (Pos, i64)>, total: i64) -> Equation {
        let mut weights = BTreeMap::new();
        terms.into_iter().for_each(|(pos, weight)| *weights.entry(pos).or_insert(0) += weight);
        Equation { terms: weights.into_iter().filter(|&(_, weight)| weight != 0).collect(), total }
    }

    pub fn of_total(cells: &[Pos], total: usize) -> Equation {
        Equation::new(cells.iter().map(|&pos| (pos, 1)), total as i64)
    }

    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        self.terms.iter().map(|&(pos, _)| pos)
    }

    /// Whether the total lies between the least and the most that the `options` of the cells give.
    pub fn can_hold(&self, options: impl Fn(Pos) -> RangeInclusive<usize>) -> bool {
        let (mut least, mut most) = (0, 0);
        for &(pos, weight) in &self.terms {
            let [a, b] = [*options(pos).start(), *options(pos).end()].map(|number| weight * number as i64);
            (least, most) = (least + a.min(b), most + a.max(b));
        }
        (least..=most).contains(&self.total)
    }

    /// Each group of cells that have one weight and see each other is one term, with a total of its own.
    pub fn post(&self, peers: &Peers, vars: &Vars, model: &mut Model) -> Result<(), Error> {
        let side = vars.cells.size().width as i64;
        let mut by_weight: BTreeMap<i64, Vec<Pos>> = BTreeMap::new();
        self.terms.iter().for_each(|&(pos, weight)| by_weight.entry(weight).or_default().push(pos));
        let groups: Vec<(i64, Vec<Pos>)> = by_weight
            .into_iter()
            .flat_map(|(weight, cells)| peers.cliques(cells).into_iter().map(move |clique| (weight, clique)))
            .collect();
        if let [(weight @ (-1 | 1), cells)] = &groups[..] {
            return post_cage(cells, self.total * weight, peers, vars, model);
        }
        let mut totals: Vec<(i64, Int)> = Vec::new();
        for (weight, cells) in &groups {
            let count = cells.len() as i64;
            if let [only] = cells[..] {
                totals.push((*weight, vars.number(only)));
            } else {
                let total = model.int(count * (count + 1) / 2..=count * (2 * side + 1 - count) / 2)?;
                model.sum(cells.iter().map(|&pos| (1, vars.number(pos))).chain([(-1, total)]), Eq, 0)?;
                totals.push((*weight, total));
            }
        }
        model.sum(totals, Eq, self.total)
    }
}
