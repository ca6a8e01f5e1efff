//! Wide domains: literals are given back, and branching does not go value by value.

use cpz_engine::heuristics::{Branch, NAMED};
use cpz_engine::*;

/// Counts the solutions, and the literals that the model then has.
fn count_and_lits(model: Model, xs: &[Int], config: Config) -> (u64, usize) {
    let mut solver = Solver::with_config(model, config);
    let count = solver.count(xs.iter().copied()).unwrap();
    (count, solver.model().state().lit_count())
}

#[test]
fn an_enumeration_holds_few_literals_in_any_configuration() {
    for &(name, make) in NAMED {
        for &(_, values) in ValueOrder::NAMED {
            let mut model = Model::new();
            let x = model.int(-10_000..=10_000).unwrap();
            let (count, lits) =
                count_and_lits(model, &[x], Config::default().with_heuristic(make()).with_values(values));
            assert_eq!(count, 20_001);
            assert!(lits < 1000, "{name}, {values:?}: {lits}");
        }
    }
}

#[test]
fn so_does_one_with_constraints() {
    let mut model = Model::new();
    let [x, y, z] = model.int_array(0..=20_000).unwrap();
    model.require((x + y).equals(20_000) & (x - z).differs(0) & (z - y).at_least(0) & (z - y).at_most(1)).unwrap();
    let (count, lits) = count_and_lits(model, &[x, y, z], Config::default());
    assert_eq!(count, 40_000);
    assert!(lits < 5000, "{lits}");
}

#[test]
fn a_literal_that_the_caller_holds_keeps_its_meaning() {
    let mut model = Model::new();
    let x = model.int(0..=5000).unwrap();
    let early = model.lit(x.at_least(1234));
    let mut solver = Solver::new(model);
    assert_eq!(solver.count([x]), Ok(5001));
    // Some of these the search has made already.
    let late: Vec<Lit> = (4900..=5000).map(|value| solver.model().lit(x.at_least(value))).collect();
    assert_eq!(solver.count([x]), Ok(5001));
    assert_eq!(solver.assume([early]).count([x]), Ok(3767));
    for (lit, count) in late.into_iter().rev().zip(1..) {
        assert_eq!(solver.assume([lit]).count([x]), Ok(count));
    }
}

/// `x >= least`, which it checks on the upper bound and explains by that bound as it is.
struct Reaches(Int, i64);

impl Propagator for Reaches {
    fn watch(&self, wake: &mut Watches) {
        wake.max(self.0);
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        if now.max(self.0) < self.1 { now.fail_because(|because| because.cite_max(self.0)) } else { Ok(()) }
    }
}

struct LeastValue(Int);

impl Heuristic for LeastValue {
    fn choose(&mut self, state: &State) -> Option<Branch> {
        Some(Branch::Try(self.0.at_most(state.min(self.0))))
    }
}

#[test]
fn where_steps_fail_halving_finds_the_same_value() {
    for is_prescribed in [false, true] {
        let mut model = Model::new();
        let x = model.int(0..=1 << 40).unwrap();
        model.post(Reaches(x, 123_456_789));
        let config = Config::default().with_values(ValueOrder::Lowest);
        let config = if is_prescribed { config.with_heuristic(Box::new(LeastValue(x))) } else { config };
        let mut solver = Solver::with_config(model, config);
        let solution = solver.limit(Limits::default().with_conflicts(100)).solve().unwrap().unwrap();
        assert_eq!(solution.int(x), 123_456_789);
    }
}

#[test]
fn a_wide_integer_goes_back_to_its_saved_value() {
    let mut model = Model::new();
    let x = model.int(0..=1 << 40).unwrap();
    model.hint(x.at_least(777));
    let mut solver = Solver::new(model);
    assert_eq!(solver.solve().unwrap().unwrap().int(x), 777);
    assert_eq!(solver.solve().unwrap().unwrap().int(x), 777);
}

#[test]
fn holes_are_found_without_listing_values() {
    let mut model = Model::new();
    let x = model.int_in([-7, 0, 1, 2, 3, 1 << 40]).unwrap();
    model.require(x.differs(1));
    model.require(x.at_least(0));
    let view = model.offset(-x, 10).unwrap();
    let mut holes: Vec<_> = model.state().holes(view).collect();
    holes.sort_by_key(|hole| *hole.start());
    assert_eq!(holes, [11 - (1 << 40)..=6, 9..=9]);
    assert_eq!(model.state().variable_of(view), model.state().variables().next());
}

#[test]
fn a_hole_of_any_width_costs_one_literal() {
    let mut model = Model::new();
    let x = model.int_in([0, 1_000_000_000]).unwrap();
    let high = model.lit(x.at_least(7));
    assert_eq!(model.lit(x.equals(1_000_000_000)), high);
    assert_eq!(model.lit(x.at_most(999)), !high);
    assert_eq!(model.lit(x.equals(5)), Lit::FALSE);
    assert_eq!(model.state().lit_count(), 2);
}

#[test]
fn a_long_list_of_values_gets_literals_for_its_holes_alone() {
    let values: Vec<i64> = (0..3000).filter(|value| value % 500 != 7).collect();
    let mut model = Model::new();
    let x = model.int_in(values.clone()).unwrap();
    assert_eq!(model.state().lit_count(), 1 + 6);
    assert!(model.state().values(x).eq(values.clone()));
    assert_eq!(Solver::new(model).count([x]), Ok(values.len() as u64));
}

#[test]
fn literals_made_on_demand_imply_each_other_and_are_undone() {
    let mut model = Model::new();
    let x = model.int(0..=1_000_000_000).unwrap();
    let [high, low, middle] = [900, 100, 500].map(|value| model.lit(x.at_least(value)));
    let mut reasoner = Reasoner::new(model);
    assert_eq!(reasoner.assume(middle), Ok(true));
    assert_eq!([low, high].map(|lit| reasoner.state().value(lit)), [Some(true), None]);
    assert_eq!(reasoner.assume(!high), Ok(true));
    assert_eq!((reasoner.state().min(x), reasoner.state().max(x), reasoner.state().min(-x)), (500, 899, -899));
    reasoner.retract(0);
    assert_eq!((reasoner.state().min(x), reasoner.state().max(x)), (0, 1_000_000_000));
}
