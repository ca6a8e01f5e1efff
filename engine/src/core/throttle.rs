//! How often a redundant propagator runs: one that only adds strength to a constraint that others enforce.
//!
//! Such propagators are costly, and on many models of no use. So one runs at every wake-up only while its
//! inferences take part in conflicts, and otherwise now and then.

// Credit is counted in steps of an inner loop.
const CREDIT_PER_WAKE_UP: i64 = 16;
/// The credit for each reason that conflict analysis asks for. A long reason teaches little, and earns less.
const CREDIT_PER_USE: i64 = 5000;
const COST_PER_CITED_LIT: i64 = 5;
const MOST_CREDIT: i64 = 200_000;

/// What any run costs, however small the constraint.
const FIXED_STEPS: usize = 100;

/// Keeps a propagator's cost in step with its use: it runs only while it has credit.
#[derive(Clone, Copy)]
pub(crate) struct Throttle {
    steps_per_run: i64,
    credit: i64,
}

impl Throttle {
    /// A throttle for a propagator whose run takes about so many `steps`. The first run is always admitted.
    pub fn new(steps: usize) -> Throttle {
        Throttle { steps_per_run: (FIXED_STEPS + steps) as i64, credit: MOST_CREDIT }
    }

    /// Takes note of a wake-up, and returns whether to run.
    pub fn admits_run(&mut self) -> bool {
        self.credit += CREDIT_PER_WAKE_UP;
        let has_credit = self.credit > 0;
        if has_credit {
            self.credit -= self.steps_per_run;
        }
        has_credit
    }

    pub fn on_reason_used(&mut self, length: usize) {
        self.credit = MOST_CREDIT.min(self.credit + CREDIT_PER_USE - COST_PER_CITED_LIT * length as i64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_propagator_runs_seldom_until_it_is_of_use() {
        let mut throttle = Throttle { steps_per_run: 10 * CREDIT_PER_WAKE_UP, credit: 0 };
        let runs_in = |wake_ups, throttle: &mut Throttle| (0..wake_ups).filter(|_| throttle.admits_run()).count();
        assert_eq!(runs_in(100, &mut throttle), 10);
        throttle.on_reason_used(0);
        assert_eq!(runs_in(30, &mut throttle), 30);
        assert_eq!(runs_in(1000, &mut throttle), 105);
        throttle.on_reason_used(10_000);
        assert_eq!(runs_in(1000, &mut throttle), 0);
    }
}
