//! `element`: a result that an index picks from an array.

use crate::{Atom, Conflict, Context, Explanation, Int, Lit, Model, Propagator, Watches};

impl Model {
    /// `result = array[index]`, counting from 0. The index must lie within the array.
    pub fn element(&mut self, index: Int, array: &[Int], result: Int) {
        self.require(index.at_least(0));
        self.require(index.at_most(array.len() as i64 - 1));
        let mut options: Vec<(Lit, Int)> = (0..).zip(array).map(|(at, &x)| (self.lit(index.equals(at)), x)).collect();
        options.retain(|option| self.state.value(option.0) != Some(false));
        match options.iter().map(|&(picked, x)| Some((self.state.fixed(x)?, picked))).collect() {
            Some(constants) => self.pick_constant(constants, result),
            None => self.post(Element { options, result }),
        }
    }

    fn pick_constant(&mut self, mut options: Vec<(i64, Lit)>, result: Int) {
        options.sort_unstable();
        let by_value = options.chunk_by(|a, b| a.0 == b.0);
        self.confine(result, by_value.clone().map(|same| same[0].0..=same[0].0));
        for same in by_value {
            let equal = self.lit(result.equals(same[0].0));
            self.clause(same.iter().map(|option| option.1).chain([!equal]));
            same.iter().for_each(|option| self.implies(option.1, equal));
        }
    }
}

/// Each rule is written for lower bounds, and runs again with everything negated.
struct Element {
    options: Vec<(Lit, Int)>,
    result: Int,
}

/// A note is `option * 8 + rule * 2 + negated`.
const ABOVE_RESULT: usize = 0;
const RESULT_FROM_OPTIONS: usize = 2;
const PICKED_FROM_RESULT: usize = 4;

fn signed(x: Int, note: usize) -> Int {
    if note & 1 == 1 { -x } else { x }
}

impl Propagator for Element {
    fn watch(&self, wake: &mut Watches) {
        wake.bounds(self.result);
        for &(picked, x) in &self.options {
            wake.bounds(picked.into());
            wake.bounds(x);
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        for sign in [0, 1] {
            let (result, mut least) = (signed(self.result, sign), i64::MAX);
            for (at, &(picked, x)) in self.options.iter().enumerate() {
                let (x, note) = (signed(x, sign), at * 8 + sign);
                match now.value(picked) {
                    Some(false) => continue,
                    _ if now.min(x) > now.max(result) => {
                        now.infer(!picked, note + ABOVE_RESULT)?;
                        continue;
                    }
                    Some(true) => now.infer(x.at_least(now.min(result)), note + PICKED_FROM_RESULT)?,
                    None => {}
                }
                least = least.min(now.min(x));
            }
            now.infer(result.at_least(least.min(now.max(result) + 1)), sign + RESULT_FROM_OPTIONS)?;
        }
        Ok(())
    }

    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        let ((picked, x), result) = (self.options[note / 8], signed(self.result, note));
        match (note & 6, atom) {
            (RESULT_FROM_OPTIONS, Atom::AtLeast(_, value)) => {
                for &(picked, x) in &self.options {
                    because.cite(if because.held(!picked) {
                        (!picked).into()
                    } else {
                        signed(x, note).at_least(value)
                    });
                }
            }
            (PICKED_FROM_RESULT, Atom::AtLeast(_, value)) => {
                because.cite(picked);
                because.cite(result.at_least(value));
            }
            _ => {
                because.cite_max(result);
                because.cite(signed(x, note).at_least(because.max(result) + 1));
            }
        }
    }
}
