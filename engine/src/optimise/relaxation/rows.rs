//! Linear constraints over numbered columns, as they are gathered.

use crate::core::{Base, Map};
use crate::{Int, Lit, State, Term};

/// A row with a greater coefficient or bound is left out, so that a certificate fits its integers.
const GREATEST_COEFFICIENT: u64 = 1 << 30;
pub(super) const GREATEST_VALUE: u64 = 1 << 40;

/// Once the rows have this many entries, no more are taken.
const MOST_ENTRIES: usize = 300_000;

/// `lower <= sum of coefficient * column <= upper`. The columns are in order, and the first coefficient is positive.
pub(super) struct Row {
    pub entries: Vec<(usize, i64)>,
    pub lower: i128,
    pub upper: i128,
}

/// Linear constraints that hold in every solution. The state is at the root.
pub(super) struct Rows<'a> {
    pub(super) state: &'a State,
    /// The variable of each column, which is open and not negated.
    pub(super) columns: Vec<Base>,
    pub(super) column_of: Map<Base, usize>,
    pub(super) rows: Vec<Row>,
    row_of: Map<Vec<(usize, i64)>, usize>,
    entry_count: usize,
    /// A variable that no row may have.
    pub(super) excluded: Option<Base>,
    /// Whether a constraint is taken only if its guard is a column already; otherwise, only if it has none.
    pub(super) takes_guarded: bool,
    /// The successors of each circuit.
    pub(super) circuits: Vec<Vec<Int>>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(state: &'a State) -> Rows<'a> {
        Rows {
            state,
            columns: Vec::new(),
            column_of: Map::default(),
            rows: Vec::new(),
            row_of: Map::default(),
            entry_count: 0,
            excluded: None,
            takes_guarded: false,
            circuits: Vec::new(),
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.entry_count > MOST_ENTRIES
    }

    pub(super) fn has(&self, lit: Lit) -> bool {
        self.column_of.contains_key(&Int::from(lit).unfolded().1)
    }

    pub(super) fn column(&mut self, base: Base) -> usize {
        *self.column_of.entry(base).or_insert_with(|| {
            self.columns.push(base);
            self.columns.len() - 1
        })
    }

    /// `guard -> sum of terms <= total`
    pub(super) fn guarded_at_most(&mut self, guard: Lit, terms: &[Term], total: i128) {
        match self.state.value(guard) {
            Some(true) if !self.takes_guarded => self.between(terms.iter().copied(), i128::MIN, total),
            None if self.takes_guarded && self.has(guard) => {
                let greatest: i128 = terms.iter().map(|&term| self.extremes(term)[1]).sum();
                if let Ok(excess @ 1..) = i64::try_from(greatest - total) {
                    self.between(terms.iter().copied().chain([(excess, guard).into()]), i128::MIN, greatest);
                }
            }
            _ => {}
        }
    }

    pub(super) fn circuit(&mut self, guard: Lit, successors: &[Int]) {
        let has_no_loop = (0..).zip(successors).all(|(node, successor)| self.state.holds(successor.differs(node)));
        if self.state.holds(guard) && has_no_loop && !self.takes_guarded {
            self.circuits.push(successors.to_vec());
        }
    }

    /// The least and the greatest value of a term.
    fn extremes(&self, term: Term) -> [i128; 2] {
        let (a, b) = (term.at(self.state.min(term.x)), term.at(self.state.max(term.x)));
        [a.min(b), a.max(b)]
    }

    /// Adds the row `lower <= sum of terms <= upper`, or tightens an earlier one with the same terms.
    pub(super) fn between(&mut self, terms: impl IntoIterator<Item = Term>, lower: i128, upper: i128) {
        let (mut open, mut constant) = (Vec::new(), 0);
        for term in terms {
            let (sign, base, offset) = term.x.unfolded();
            if let Some(value) = self.state.fixed(term.x) {
                constant += term.at(value);
            } else if term.coefficient.unsigned_abs() > GREATEST_COEFFICIENT || !self.admits(base) {
                return;
            } else {
                constant += term.at(offset);
                open.push((base, sign * term.coefficient));
            }
        }
        if self.is_full() || open.len() < 2 {
            return;
        }
        let mut entries: Vec<(usize, i64)> =
            open.iter().map(|&(base, coefficient)| (self.column(base), coefficient)).collect();
        entries.sort_unstable();
        entries.dedup_by(|next, kept| {
            let is_same = next.0 == kept.0;
            if is_same {
                kept.1 += next.1;
            }
            is_same
        });
        entries.retain(|&(_, coefficient)| coefficient != 0);
        self.insert(Row { entries, lower: lower.saturating_sub(constant), upper: upper.saturating_sub(constant) });
    }

    pub(super) fn admits(&self, base: Base) -> bool {
        let is_small = |value: i64| value.unsigned_abs() <= GREATEST_VALUE;
        Some(base) != self.excluded && is_small(self.state.min(base.int())) && is_small(self.state.max(base.int()))
    }

    fn insert(&mut self, Row { mut entries, lower, upper }: Row) {
        let extreme = |end: usize| -> i128 {
            entries
                .iter()
                .map(|&(column, coefficient)| self.extremes((coefficient, self.columns[column].int()).into())[end])
                .sum()
        };
        let (least, greatest) = (extreme(0), extreme(1));
        // A row that cannot hold is left to propagation.
        if (lower <= least && upper >= greatest) || lower > greatest || upper < least {
            return;
        }
        let (mut lower, mut upper) = (lower.max(least), upper.min(greatest));
        if entries[0].1 < 0 {
            entries.iter_mut().for_each(|(_, coefficient)| *coefficient = -*coefficient);
            (lower, upper) = (-upper, -lower);
        }
        if let Some(&index) = self.row_of.get(&entries) {
            let row = &mut self.rows[index];
            row.lower = row.lower.max(lower).min(row.upper);
            row.upper = row.upper.min(upper).max(row.lower);
        } else {
            self.entry_count += entries.len();
            self.row_of.insert(entries.clone(), self.rows.len());
            self.rows.push(Row { entries, lower, upper });
        }
    }
}
