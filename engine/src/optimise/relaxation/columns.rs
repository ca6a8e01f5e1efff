//! The columns of the linear program, and rows over them.

use crate::core::{Base, Map};
use crate::{Int, Lit, State, Term};

/// A row with a greater coefficient or value is left out, so that a certificate fits its integers.
pub(super) const GREATEST_COEFFICIENT: u64 = 1 << 30;
pub(super) const GREATEST_VALUE: u64 = 1 << 40;

/// `lower <= sum of coefficient * column <= upper`. The columns are in order, and the first coefficient is positive.
pub(super) struct Row {
    pub entries: Vec<(usize, i64)>,
    pub lower: i128,
    pub upper: i128,
}

#[derive(Default)]
pub(super) struct Columns {
    /// The variable of each column, which is not negated.
    pub bases: Vec<Base>,
    index: Map<Base, usize>,
}

impl Columns {
    /// The column of which `x` is a view.
    pub fn find(&self, x: Int) -> Option<usize> {
        self.index.get(&x.unfolded().1).copied()
    }

    pub fn has(&self, x: impl Into<Int>) -> bool {
        self.find(x.into()).is_some()
    }

    /// The column of which `x` is a view, made if need be.
    pub fn add(&mut self, x: Int) -> usize {
        let (_, base, _) = x.unfolded();
        *self.index.entry(base).or_insert_with(|| {
            self.bases.push(base);
            self.bases.len() - 1
        })
    }

    pub fn lits(&self) -> impl Iterator<Item = Lit> {
        self.bases.iter().filter_map(|&base| if let Base::Lit(lit) = base { Some(lit) } else { None })
    }

    /// The row `lower <= sum of terms <= upper`. Gives `None` if it says nothing, or has a term that is neither a
    /// column nor fixed at the root. A row that cannot hold is left to propagation.
    pub fn row(&self, terms: &[Term], lower: i128, upper: i128, state: &State) -> Option<Row> {
        let (mut entries, mut constant) = (Vec::new(), 0);
        for term in terms {
            let (sign, _, offset) = term.x.unfolded();
            let [min, max] = root_range(term.x, state);
            if min == max {
                constant += term.at(min);
            } else if term.coefficient.unsigned_abs() <= GREATEST_COEFFICIENT {
                constant += term.at(offset);
                entries.push((self.find(term.x)?, sign * term.coefficient));
            } else {
                return None;
            }
        }
        let mut entries = merged(entries);
        let (mut lower, mut upper) = (lower.saturating_sub(constant), upper.saturating_sub(constant));
        let [least, greatest] = [0, 1].map(|end| {
            let terms = entries.iter().map(|&(column, coefficient)| (coefficient, self.bases[column].int()).into());
            terms.map(|term| extremes(term, state)[end]).sum::<i128>()
        });
        if (lower <= least && upper >= greatest) || lower > greatest || upper < least {
            return None;
        }
        (lower, upper) = (lower.max(least), upper.min(greatest));
        if entries[0].1 < 0 {
            entries.iter_mut().for_each(|(_, coefficient)| *coefficient = -*coefficient);
            (lower, upper) = (-upper, -lower);
        }
        Some(Row { entries, lower, upper })
    }
}

/// The entries in order, with at most one for each column, and none of 0.
fn merged(mut entries: Vec<(usize, i64)>) -> Vec<(usize, i64)> {
    entries.sort_unstable();
    entries.dedup_by(|next, kept| {
        let is_same = next.0 == kept.0;
        if is_same {
            kept.1 += next.1;
        }
        is_same
    });
    entries.retain(|&(_, coefficient)| coefficient != 0);
    entries
}

pub(super) fn root_range(x: Int, state: &State) -> [i64; 2] {
    [state.root_min(x), -state.root_min(-x)]
}

/// The least and the greatest value of a term, at the root.
pub(super) fn extremes(term: Term, state: &State) -> [i128; 2] {
    let [a, b] = root_range(term.x, state).map(|value| term.at(value));
    [a.min(b), a.max(b)]
}
