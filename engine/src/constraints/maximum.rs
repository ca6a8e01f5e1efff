//! `maximum`, and the constraints that are made of it.

use crate::{Atom, Conflict, Context, Explanation, Int, Model, Propagator, Watches};

impl Model {
    /// `result` is the greatest of `xs`. With none, there is no solution.
    pub fn maximum(&mut self, xs: impl IntoIterator<Item = Int>, result: Int) {
        self.post(Maximum { xs: xs.into_iter().collect(), result });
    }

    /// `result` is the least of `xs`. With none, there is no solution.
    pub fn minimum(&mut self, xs: impl IntoIterator<Item = Int>, result: Int) {
        self.maximum(xs.into_iter().map(|x| -x), -result);
    }

    /// `result = |x|`
    pub fn abs(&mut self, x: Int, result: Int) {
        self.require(result.at_least(0));
        self.maximum([x, -x], result);
    }

    /// `|x|`, as a view where the sign is known.
    pub(super) fn magnitude(&mut self, x: Int) -> Result<Int, crate::Error> {
        let (min, max) = (self.state.min(x), self.state.max(x));
        if min >= 0 || max <= 0 {
            return Ok(if min >= 0 { x } else { -x });
        }
        let magnitude = self.int(0..=max.max(-min))?;
        self.always().abs(x, magnitude);
        Ok(magnitude)
    }
}

struct Maximum {
    xs: Vec<Int>,
    result: Int,
}

/// A note is `index * 4 + rule`.
const RESULT_REACHES_EACH: usize = 0;
const EACH_WITHIN_RESULT: usize = 1;
const RESULT_WITHIN_ALL: usize = 2;
const ONLY_ONE_REACHES: usize = 3;

impl Propagator for Maximum {
    fn watch(&self, wake: &mut Watches) {
        self.xs.iter().chain([&self.result]).for_each(|&x| wake.bounds(x));
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        let by_min = self.xs.iter().enumerate().max_by_key(|x| now.min(*x.1));
        let Some((at, &highest)) = by_min else { return now.fail(RESULT_WITHIN_ALL) };
        now.infer(self.result.at_least(now.min(highest)), at * 4 + RESULT_REACHES_EACH)?;
        let (floor, mut ceiling) = (now.min(self.result), i64::MIN);
        let (mut reaching, mut last) = (0, 0);
        for (at, &x) in self.xs.iter().enumerate() {
            now.infer(x.at_most(now.max(self.result)), at * 4 + EACH_WITHIN_RESULT)?;
            ceiling = ceiling.max(now.max(x));
            if now.max(x) >= floor {
                (reaching, last) = (reaching + 1, at);
            }
        }
        now.infer(self.result.at_most(ceiling), RESULT_WITHIN_ALL)?;
        if reaching == 1 { now.infer(self.xs[last].at_least(floor), last * 4 + ONLY_ONE_REACHES) } else { Ok(()) }
    }

    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        let (Atom::AtLeast(_, value) | Atom::AtMost(_, value)) = atom else { return };
        match note % 4 {
            RESULT_REACHES_EACH => because.cite(self.xs[note / 4].at_least(value)),
            EACH_WITHIN_RESULT => because.cite(self.result.at_most(value)),
            RESULT_WITHIN_ALL => self.xs.iter().for_each(|x| because.cite(x.at_most(value))),
            _ => {
                because.cite(self.result.at_least(value));
                for (_, x) in self.xs.iter().enumerate().filter(|x| x.0 != note / 4) {
                    because.cite(x.at_most(value - 1));
                }
            }
        }
    }
}
