//! Linear constraints, as they are gathered.

use super::columns::{Columns, GREATEST_COEFFICIENT, GREATEST_VALUE, Row, extremes};
use super::cuts::Separator;
use crate::core::{Base, Map};
use crate::{Int, Lit, State, Term};

/// Once the rows have this many entries, no more are taken.
const MOST_ENTRIES: usize = 1_000_000;

/// Linear constraints that hold in every solution. The state is at the root.
pub(super) struct Rows<'a> {
    pub state: &'a State,
    pub columns: Columns,
    pub rows: Vec<Row>,
    row_of: Map<Vec<(usize, i64)>, usize>,
    entry_count: usize,
    /// A variable that no row may have.
    pub excluded: Option<Base>,
    /// The constraints that have too many rows to list.
    pub separators: Vec<Box<dyn Separator>>,
}

impl<'a> Rows<'a> {
    pub fn new(state: &'a State) -> Rows<'a> {
        Rows {
            state,
            columns: Columns::default(),
            rows: Vec::new(),
            row_of: Map::default(),
            entry_count: 0,
            excluded: None,
            separators: Vec::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.entry_count > MOST_ENTRIES
    }

    /// Whether a row could have `x` with no new column.
    pub fn knows(&self, x: impl Into<Int>) -> bool {
        let x = x.into();
        self.state.fixed(x).is_some() || self.columns.has(x)
    }

    /// Whether `x` may be a column.
    pub fn admits(&self, x: Int) -> bool {
        let (_, base, _) = x.unfolded();
        let is_small = |value: i64| value.unsigned_abs() <= GREATEST_VALUE;
        Some(base) != self.excluded && is_small(self.state.min(base.int())) && is_small(self.state.max(base.int()))
    }

    pub fn exactly_one(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.between(lits.into_iter().map(Term::from), 1, 1);
    }

    /// `guard -> sum of terms <= total`, if the guard is known.
    pub fn guarded_at_most(&mut self, guard: Lit, terms: &[Term], total: i128) {
        if self.state.holds(guard) {
            self.between(terms.iter().copied(), i128::MIN, total);
        } else if self.columns.has(guard) {
            let greatest: i128 = terms.iter().map(|&term| extremes(term, self.state)[1]).sum();
            if let Ok(excess @ 1..) = i64::try_from(greatest - total) {
                self.between(terms.iter().copied().chain([(excess, guard).into()]), i128::MIN, greatest);
            }
        }
    }

    /// Adds the row `lower <= sum of terms <= upper`, or tightens an earlier one with the same terms.
    pub fn between(&mut self, terms: impl IntoIterator<Item = Term>, lower: i128, upper: i128) {
        let terms: Vec<Term> = terms.into_iter().collect();
        let state = self.state;
        let open = || terms.iter().filter(|term| state.fixed(term.x).is_none());
        let fits = |term: &Term| term.coefficient.unsigned_abs() <= GREATEST_COEFFICIENT && self.admits(term.x);
        if self.is_full() || open().count() < 2 || !open().all(fits) {
            return;
        }
        for term in open() {
            self.columns.add(term.x);
        }
        let Some(new) = self.columns.row(&terms, lower, upper, state) else { return };
        if let Some(&index) = self.row_of.get(&new.entries) {
            let row = &mut self.rows[index];
            row.lower = row.lower.max(new.lower).min(row.upper);
            row.upper = row.upper.min(new.upper).max(row.lower);
        } else {
            self.entry_count += new.entries.len();
            self.row_of.insert(new.entries.clone(), self.rows.len());
            self.rows.push(new);
        }
    }
}
