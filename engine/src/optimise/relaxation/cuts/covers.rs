//! Cover cuts: of some items that together overflow a knapsack, one stays out.

use super::knapsack::Knapsack;
use super::{Cut, LEAST_VIOLATION, NEGLIGIBLE, Point, Separator};
use crate::optimise::relaxation::columns::{Columns, Row};
use crate::{State, Term};

pub struct Covers {
    knapsacks: Vec<Knapsack>,
}

impl Covers {
    /// Takes the knapsacks whose weights differ. The others have no cover that is not implied.
    pub fn new(rows: &[Row], columns: &Columns, state: &State) -> Covers {
        let knapsacks = rows.iter().flat_map(|row| Knapsack::of(row, columns, state));
        let has_covers = |Knapsack { items, capacity }: &Knapsack| {
            items.len() > 2 && items.iter().any(|&(weight, _)| weight != items[0].0 || capacity % weight != 0)
        };
        Covers { knapsacks: knapsacks.filter(has_covers).collect() }
    }
}

impl Separator for Covers {
    fn separate(&mut self, point: &Point, cuts: &mut Vec<Cut>) -> usize {
        cuts.extend(self.knapsacks.iter().filter_map(|knapsack| lifted_cover(knapsack, point)));
        self.knapsacks.iter().map(|knapsack| 20 * knapsack.items.len()).sum()
    }
}

fn lifted_cover(knapsack: &Knapsack, point: &Point) -> Option<Cut> {
    let values: Vec<f64> = knapsack.items.iter().map(|&(_, lit)| point.value(lit)).collect();
    let cover = minimal_cover(knapsack, &values)?;
    // Balas's lifting: an item that outweighs the `k` heaviest of the cover counts `k` times.
    let mut heaviest = vec![0];
    for &item in cover.iter().rev() {
        heaviest.push(heaviest[heaviest.len() - 1] + knapsack.items[item].0);
    }
    let (mut terms, mut value) = (Vec::new(), 0.0);
    for (item, &(weight, lit)) in knapsack.items.iter().enumerate() {
        let is_in_cover = cover.binary_search(&item).is_ok();
        let coefficient = if is_in_cover { 1 } else { heaviest.partition_point(|&sum| sum <= weight) - 1 };
        if coefficient > 0 {
            terms.push(Term::from((coefficient as i64, lit)));
            value += coefficient as f64 * values[item];
        }
    }
    let total = cover.len() as i128 - 1;
    (value > total as f64 + LEAST_VIOLATION).then_some(Cut { terms, total })
}

/// Items, in order, that overflow the knapsack and are as fully taken as a greedy choice finds.
fn minimal_cover(Knapsack { items, capacity }: &Knapsack, values: &[f64]) -> Option<Vec<usize>> {
    let mut taken: Vec<usize> = (0..items.len()).filter(|&item| values[item] > NEGLIGIBLE).collect();
    let absence = |item: usize| (1.0 - values[item]) / items[item].0 as f64;
    taken.sort_by(|&a, &b| absence(a).total_cmp(&absence(b)));
    let (mut cover, mut load) = (Vec::new(), 0);
    let mut taken = taken.into_iter();
    while load <= *capacity {
        let item = taken.next()?;
        cover.push(item);
        load += items[item].0;
    }
    cover.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    cover.retain(|&item| {
        let is_needed = load - items[item].0 <= *capacity;
        if !is_needed {
            load -= items[item].0;
        }
        is_needed
    });
    cover.sort_unstable();
    Some(cover)
}
