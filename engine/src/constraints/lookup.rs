//! `element` over a long array of constants, on bounds, with no literal for any entry.
//! Bounds say little of an unsorted array, so the clauses of `element.rs` are in reserve.

use crate::{Conflict, Context, Int, Propagator, Watches};

/// `result = values[index]`, where other constraints keep the index within the array.
#[derive(Clone)]
pub(super) struct Lookup {
    index: Int,
    values: Vec<i64>,
    result: Int,
    /// About the square root of the length, so that a range takes few blocks and few single entries.
    block_len: usize,
    blocks: Vec<Extremes>,
}

#[derive(Clone, Copy)]
struct Extremes {
    min: i64,
    max: i64,
}

impl Extremes {
    const EMPTY: Extremes = Extremes { min: i64::MAX, max: i64::MIN };

    fn of(value: i64) -> Extremes {
        Extremes { min: value, max: value }
    }

    fn join(self, other: Extremes) -> Extremes {
        Extremes { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

/// The widest range around the result's bounds that has none of the entries passed over so far.
struct Gap {
    result: Extremes,
    around: Extremes,
}

impl Gap {
    /// Passes over entries if they are all on one side of the result, and returns whether they are.
    fn passes(&mut self, entries: Extremes) -> bool {
        if entries.max < self.result.min {
            self.around.min = self.around.min.max(entries.max + 1);
        } else if entries.min > self.result.max {
            self.around.max = self.around.max.min(entries.min - 1);
        } else {
            return false;
        }
        true
    }
}

impl Lookup {
    pub fn new(index: Int, values: Vec<i64>, result: Int) -> Lookup {
        let block_len = values.len().isqrt().max(1);
        let blocks = values.chunks(block_len).map(extremes).collect();
        Lookup { index, values, result, block_len, blocks }
    }

    /// Moves one end of the index past the entries that the result cannot be. `step` is 1 for the
    /// lower bound, and -1 for the upper.
    fn skip_entries(&self, step: i64, now: &mut Context) -> Result<(), Conflict> {
        let positions = now.min(self.index)..=now.max(self.index);
        let first = if step > 0 { *positions.start() } else { *positions.end() };
        let result = Extremes { min: now.min(self.result), max: now.max(self.result) };
        let mut gap = Gap { result, around: Extremes { min: i64::MIN, max: i64::MAX } };
        let block_len = self.block_len as i64;
        let mut position = first;
        while positions.contains(&position) {
            let enters_block = position % block_len == if step > 0 { 0 } else { block_len - 1 };
            if enters_block && gap.passes(self.blocks[(position / block_len) as usize]) {
                position += step * block_len;
            } else if gap.passes(Extremes::of(self.values[position as usize])) {
                position += step;
            } else {
                break;
            }
        }
        let index = if step > 0 { self.index } else { -self.index };
        now.infer_because(index.at_least(step * position), |because| {
            because.cite(index.at_least(step * first));
            because.cite(self.result.at_least(gap.around.min));
            because.cite(self.result.at_most(gap.around.max));
        })
    }

    fn bound_result(&self, now: &mut Context) -> Result<(), Conflict> {
        let (first, last) = (now.min(self.index), now.max(self.index));
        let Extremes { min, max } = self.extremes_between(first as usize, last as usize + 1);
        for atom in [self.result.at_least(min), self.result.at_most(max)] {
            now.infer_because(atom, |because| {
                because.cite(self.index.at_least(first));
                because.cite(self.index.at_most(last));
            })?;
        }
        Ok(())
    }

    fn extremes_between(&self, start: usize, end: usize) -> Extremes {
        let whole = start.div_ceil(self.block_len)..end / self.block_len;
        if whole.is_empty() {
            return extremes(&self.values[start..end]);
        }
        let before = extremes(&self.values[start..whole.start * self.block_len]);
        let after = extremes(&self.values[whole.end * self.block_len..end]);
        self.blocks[whole].iter().copied().fold(before.join(after), Extremes::join)
    }
}

fn extremes(values: &[i64]) -> Extremes {
    values.iter().copied().map(Extremes::of).fold(Extremes::EMPTY, Extremes::join)
}

impl Propagator for Lookup {
    fn kind(&self) -> &'static str {
        "element (constants)"
    }

    fn watch(&self, wake: &mut Watches) {
        wake.bounds(self.index);
        wake.bounds(self.result);
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        // In a probe, what keeps the index within the array may not show yet.
        if now.min(self.index) < 0 || now.max(self.index) >= self.values.len() as i64 {
            return Ok(());
        }
        self.skip_entries(1, now)?;
        self.skip_entries(-1, now)?;
        self.bound_result(now)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Scenario;
    use crate::{Int, Limits, Model, Solver};

    /// 0, 10, 20 and so on up to 500,000, and down again.
    fn hill() -> Vec<Int> {
        (0..=100_000).map(|position: i32| Int::from(10 * position.min(100_000 - position))).collect()
    }

    #[test]
    fn the_index_skips_to_entries_that_fit_for_the_weakest_reason() {
        Scenario::new([-5..=200_000, -5..=900_000])
            .post(|model, [index, result]| model.element(index, &hill(), result))
            .narrows_to([0..=100_000, 0..=500_000])
            .given(["x1 >= 12345"])
            .narrows_to([1235..=98_765, 12_350..=500_000])
            .given(["x0 <= 3000"])
            .narrows_to([1235..=3000, 12_350..=30_000])
            .because("x1 <= 30000", ["x0 >= 1235", "x0 <= 3000"])
            .given(["x1 >= 20001", "x1 <= 20009"])
            .fails();
    }

    #[test]
    fn a_hard_search_gets_the_clauses() {
        let mut model = Model::new();
        let [even, odd, result] = model.int_array(0..=20_000).unwrap();
        for (index, first) in [(even, 0), (odd, 1)] {
            let array: Vec<Int> = (0..6000).map(|position| Int::from(first + 2 * (position * 1237 % 6000))).collect();
            model.element(index, &array, result);
        }
        let mut solver = Solver::new(model);
        assert!(solver.limit(Limits::default().with_conflicts(1100)).solve().unwrap().is_none());
    }

    #[test]
    fn it_makes_no_literal_for_an_entry() {
        let mut model = Model::new();
        let [index, result] = model.int_array(0..=1_000_000).unwrap();
        model.element(index, &hill(), result);
        model.require((index + result).equals(77_000)).unwrap();
        let mut solver = Solver::new(model);
        assert_eq!(solver.solve().unwrap().unwrap().int(index), 7000);
        assert!(solver.model().state().lit_count() < 1000);
    }
}
