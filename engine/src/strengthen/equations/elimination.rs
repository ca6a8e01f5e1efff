//! Sparse Gaussian elimination modulo a prime.

use crate::Limits;
use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub column: u32,
    pub coefficient: u32,
}

/// `sum of entries = total`. Each list is in order of column, and has no coefficient of zero.
#[derive(Default)]
pub(super) struct Row {
    entries: Vec<Entry>,
    total: u32,
    /// How many times the row counts each of the equations that are tracked.
    sources: Vec<Entry>,
}

/// What elimination may still spend.
pub(super) struct Budget<'a> {
    /// The steps left. Each entry of a row that is added to another takes one.
    pub steps: u64,
    /// How many entries the rows of one system may gain between them, which bounds the memory.
    pub fill_in: usize,
    pub limits: &'a Limits,
}

pub(super) struct OutOfSteps;

impl Row {
    /// Makes a row of entries that may be in any order, and may repeat a column.
    pub fn new(mut entries: Vec<Entry>, total: u32, source: Option<Entry>, prime: u32) -> Row {
        entries.sort_unstable_by_key(|entry| entry.column);
        entries.dedup_by(|next, kept| {
            let is_repeat = next.column == kept.column;
            if is_repeat {
                kept.coefficient = (kept.coefficient + next.coefficient) % prime;
            }
            is_repeat
        });
        entries.retain(|entry| entry.coefficient != 0);
        Row { entries, total, sources: Vec::from_iter(source) }
    }

    fn coefficient(&self, column: u32) -> Option<u32> {
        let index = self.entries.binary_search_by_key(&column, |entry| entry.column).ok()?;
        Some(self.entries[index].coefficient)
    }

    fn size(&self) -> u64 {
        (self.entries.len() + self.sources.len()) as u64
    }
}

/// Looks for a sum of multiples of the rows that reads `0 = c`, with `c` not zero, and returns its sources.
///
/// To keep the rows sparse, it takes the shortest, and pivots on its rarest column.
pub(super) fn find_contradiction(
    mut rows: Vec<Row>,
    column_count: usize,
    prime: u32,
    budget: &mut Budget,
) -> Result<Option<Vec<Entry>>, OutOfSteps> {
    let mut columns = Columns { holders: vec![Vec::new(); column_count], counts: vec![0; column_count], entered: 0 };
    let mut queue = BinaryHeap::new();
    for (index, row) in rows.iter().enumerate() {
        columns.enter(index, row, &Row::default());
        queue.push(Reverse((row.entries.len(), index)));
    }
    let most_entered = columns.entered + budget.fill_in;
    while let Some(Reverse((len, index))) = queue.pop() {
        let has_changed = len != rows[index].entries.len();
        if has_changed {
            continue;
        }
        let row = std::mem::take(&mut rows[index]);
        columns.leave(&row);
        let Some(&pivot) = row.entries.iter().min_by_key(|entry| columns.counts[entry.column as usize]) else {
            if row.total != 0 {
                return Ok(Some(row.sources));
            }
            continue;
        };
        for holder in std::mem::take(&mut columns.holders[pivot.column as usize]) {
            let other = &rows[holder];
            let Some(coefficient) = other.coefficient(pivot.column) else { continue };
            budget.steps = budget.steps.checked_sub(row.size() + other.size()).ok_or(OutOfSteps)?;
            if columns.entered > most_entered || budget.limits.check().is_err() {
                return Err(OutOfSteps);
            }
            let reduced = Combination { left: pivot.coefficient, right: prime - coefficient, prime }.rows(other, &row);
            columns.leave(other);
            columns.enter(holder, &reduced, other);
            queue.push(Reverse((reduced.entries.len(), holder)));
            rows[holder] = reduced;
        }
    }
    Ok(None)
}

/// Where each column occurs.
struct Columns {
    /// By column: the rows that have it, and some that once had.
    holders: Vec<Vec<usize>>,
    /// By column: how many rows have it.
    counts: Vec<u32>,
    /// How often a row has gained a column.
    entered: usize,
}

impl Columns {
    /// Takes in the row at `index`, which was `before` until now.
    fn enter(&mut self, index: usize, row: &Row, before: &Row) {
        let mut earlier = before.entries.iter().peekable();
        for entry in &row.entries {
            self.counts[entry.column as usize] += 1;
            while earlier.next_if(|old| old.column < entry.column).is_some() {}
            if earlier.peek().is_none_or(|old| old.column != entry.column) {
                self.holders[entry.column as usize].push(index);
                self.entered += 1;
            }
        }
    }

    fn leave(&mut self, row: &Row) {
        for entry in &row.entries {
            self.counts[entry.column as usize] -= 1;
        }
    }
}

/// `left * a + right * b`, modulo the prime.
#[derive(Clone, Copy)]
struct Combination {
    left: u32,
    right: u32,
    prime: u32,
}

impl Combination {
    fn numbers(self, a: u32, b: u32) -> u32 {
        let sum = u64::from(self.left) * u64::from(a) + u64::from(self.right) * u64::from(b);
        (sum % u64::from(self.prime)) as u32
    }

    fn rows(self, a: &Row, b: &Row) -> Row {
        Row {
            entries: self.lists(&a.entries, &b.entries),
            total: self.numbers(a.total, b.total),
            sources: self.lists(&a.sources, &b.sources),
        }
    }

    fn lists(self, a: &[Entry], b: &[Entry]) -> Vec<Entry> {
        let column_at = |list: &[Entry], index: usize| list.get(index).map_or(u32::MAX, |entry| entry.column);
        let mut sum = Vec::with_capacity(a.len() + b.len());
        let (mut i, mut j) = (0, 0);
        while i < a.len() || j < b.len() {
            let column = column_at(a, i).min(column_at(b, j));
            let coefficient = match column_at(a, i).cmp(&column_at(b, j)) {
                Ordering::Less => self.numbers(a[i].coefficient, 0),
                Ordering::Greater => self.numbers(0, b[j].coefficient),
                Ordering::Equal => self.numbers(a[i].coefficient, b[j].coefficient),
            };
            if coefficient != 0 {
                sum.push(Entry { column, coefficient });
            }
            i += usize::from(column_at(a, i) == column);
            j += usize::from(column_at(b, j) == column);
        }
        sum
    }
}
