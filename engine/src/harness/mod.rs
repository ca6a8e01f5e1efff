//! The brute-force harness. To test a constraint, add its kind to `instance.rs` and name it below.
//! `PROPTEST_CASES` sets how many instances each test draws.

mod audit;
mod instance;

use crate::{Atom, Conflict, Context, Explanation, Int, Propagator, Random, Watches};
use instance::{Eval, Instance, Kind};
use proptest::prelude::{TestCaseError, any};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

fn run(kinds: &[Kind], most: usize) -> audit::Verdict {
    let config = Config { failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&(proptest::collection::vec(any::<u16>(), 300), any::<u64>()), |(choices, seed)| {
        let (build, random) = (|| Instance::new(&choices, kinds, most), &mut Random::new(seed));
        let truth = audit::brute_force(&build());
        audit::inferences(build(), &truth, random).map_err(TestCaseError::fail)?;
        audit::answers(build, &truth, random).map_err(TestCaseError::fail)
    });
    outcome.map_err(|failure| failure.to_string())
}

macro_rules! kinds {
    ($($kind:ident)*) => {
        $(#[test]
        fn $kind() {
            assert_eq!(run(&[instance::$kind], 2), Ok(()));
        })*

        #[test]
        fn mixtures() {
            assert_eq!(run(&[$(instance::$kind),*], 5), Ok(()));
        }
    };
}

kinds!(clause sum reified_sum sum_of_lits no_adjacent table table_vars all_different regular
    element extremes abs product quotient remainder power cumulative);

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    Explanation,
    WakeUp,
    Undo,
}

/// `x <= y`, with one planted fault.
struct Faulty {
    fault: Fault,
    x: Int,
    y: Int,
    highest: i64,
}

impl Propagator for Faulty {
    fn watch(&self, wake: &mut Watches) {
        wake.min(self.x);
        if self.fault != Fault::WakeUp {
            wake.max(self.y);
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        self.highest = now.min(self.x).max(if self.fault == Fault::Undo { self.highest } else { i64::MIN });
        now.infer(self.y.at_least(self.highest), 0)?;
        now.infer(self.x.at_most(now.max(self.y)), 1)
    }

    fn explain(&mut self, _: Atom, note: usize, because: &mut Explanation) {
        match note {
            0 => because.cite_min(self.x),
            _ if self.fault == Fault::Explanation => {}
            _ => because.cite_max(self.y),
        }
    }
}

fn faulty(it: &mut Instance, fault: Fault) -> Eval<bool> {
    let (x, y) = (it.int(), it.int());
    it.model.post(Faulty { fault, x: x.0, y: y.0, highest: i64::MIN });
    Box::new(move |values| x.1(values) <= y.1(values))
}

#[test]
fn planted_faults_are_caught() {
    assert_eq!(run(&[|it| faulty(it, Fault::None)], 1), Ok(()));
    assert!(run(&[|it| faulty(it, Fault::Explanation)], 1).unwrap_err().contains("does not imply"));
    assert!(run(&[|it| faulty(it, Fault::WakeUp)], 1).unwrap_err().contains("wake-up"));
    assert!(run(&[|it| faulty(it, Fault::Undo)], 1).is_err());
}
