use crate::constraints::tests::assert_domain_consistent;
use crate::testing::{Case, Scenario, check};
use crate::{Int, Limits, Model, Solver};
use std::collections::BTreeSet;

const WIDE: i64 = 1 << 40;

pub fn any_all_different(case: &mut Case) {
    let (vars, xs): (Vec<_>, Vec<_>) = case.list(5, Case::var).into_iter().unzip();
    match case.one_of(&["choices", "matching", "integers"]) {
        "choices" => case.model().all_different::<i64>(vars),
        "matching" => case.model().all_different_by_matching::<i64>(vars),
        _ => case.model().all_different(&xs),
    }
    case.means(move |point| BTreeSet::from_iter(point.ints(&xs)).len() == xs.len());
}

pub fn any_all_different_except_0(case: &mut Case) {
    let xs = case.list(6, Case::int);
    case.model().all_different_except_0(xs.clone());
    case.means(move |point| {
        let mut values = point.ints(&xs);
        values.retain(|&value| value != 0);
        BTreeSet::from_iter(&values).len() == values.len()
    });
}

#[test]
fn agrees_with_brute_force() {
    check(any_all_different);
    check(any_all_different_except_0);
}

#[test]
fn a_value_that_is_taken_goes_from_the_others() {
    Scenario::new([1..=4, 1..=4, 1..=4])
        .post(|model, xs| model.all_different(xs))
        .given(["x0 = 2"])
        .leaves("x1", [1, 3, 4])
        .because("x2 != 2", ["x0 = 2"]);
}

#[test]
fn in_a_permutation_a_value_goes_to_its_last_place() {
    Scenario::new([1..=3, 1..=3, 1..=3])
        .post(|model, xs| model.all_different(xs))
        .given(["x0 <= 2", "x1 <= 2"])
        .narrows_to([1..=2, 1..=2, 3..=3])
        .because("x2 >= 3", ["x0 <= 2", "x1 <= 2"]);
}

#[test]
fn by_matching_a_pair_takes_up_its_values_at_once() {
    Scenario::new([const { 1..=5 }; 3])
        .post(|model, xs| {
            let vars = xs.map(|x| model.values(x).unwrap());
            model.all_different_by_matching(vars);
        })
        .given(["x0 >= 2", "x0 <= 3", "x1 >= 2", "x1 <= 3"])
        .leaves("x2", [1, 4, 5]);
}

#[test]
fn too_few_values_fail_at_once() {
    Scenario::new([1..=3, 1..=3, 1..=3, 1..=3]).post(|model, xs| model.all_different(xs)).fails();
    Scenario::new([1..=3, 1..=3, 1..=3, 1..=3, 1..=9]).post(|model, xs| model.all_different(xs)).fails();
}

#[test]
fn bounds_leave_a_hall_interval_on_either_side() {
    Scenario::new([const { 0..=WIDE }; 4])
        .post(|model, xs| model.all_different(xs))
        .given(["x0 >= 5", "x0 <= 6", "x1 >= 5", "x1 <= 6"])
        .given(["x2 >= 6", "x3 <= 5"])
        .narrows_to([5..=6, 5..=6, 7..=WIDE, 0..=4])
        .because("x2 >= 7", ["x0 >= 5", "x0 <= 6", "x1 >= 5", "x1 <= 6", "x2 >= 6"]);
}

#[test]
fn wide_integers_differ_from_narrow_ones_and_from_each_other() {
    Scenario::new([0..=WIDE, 0..=WIDE, 0..=3])
        .post(|model, xs| model.all_different(xs))
        .given(["x0 = 0"])
        .narrows_to([0..=0, 1..=WIDE, 1..=3])
        .given(["x2 = 1"])
        .narrows_to([0..=0, 2..=WIDE, 1..=1]);
}

#[test]
fn a_wide_integer_passes_a_run_of_taken_values() {
    Scenario::new([const { 0..=WIDE }; 3])
        .post(|model, xs| model.all_different(xs))
        .given(["x0 = 5", "x2 = 6"])
        .given(["x1 >= 5"])
        .because("x1 >= 7", ["x1 >= 5", "x0 = 5", "x2 = 6"]);
}

#[test]
fn with_holes_a_hall_set_keeps_its_values() {
    Scenario::new([1..=5, 1..=5, 1..=5])
        .post(|model, xs| {
            model.require(xs[0].differs(3));
            model.require(xs[1].differs(3));
            model.all_different(xs);
        })
        .given(["x0 >= 2", "x0 <= 4", "x1 >= 2", "x1 <= 4"])
        .leaves("x2", [1, 3, 5])
        .because("x2 != 4", ["x0 >= 2", "x0 <= 4", "x1 >= 2", "x1 <= 4"]);
}

#[test]
fn with_its_reserve_it_is_domain_consistent() {
    assert_domain_consistent(4, |model, xs, random| {
        match random.below(3) {
            0 => model.all_different(xs),
            1 => model.all_different(&xs[..3]),
            _ => model.all_different_except_0(xs.iter().copied()),
        }
        model.records.post_reserve(&mut model.store, model.tuning, &Limits::default()).unwrap();
    });
}

#[test]
fn only_those_that_cannot_be_0_fill_an_interval() {
    Scenario::new([const { 0..=WIDE }; 3])
        .post(|model, xs| model.all_different_except_0(xs))
        .given(["x0 <= 2", "x1 <= 2", "x2 >= 1"])
        .narrows_to([0..=2, 0..=2, 1..=WIDE])
        .given(["x0 >= 1", "x1 >= 1"])
        .narrows_to([1..=2, 1..=2, 3..=WIDE]);
}

#[test]
fn a_hard_search_calls_up_matching_for_choices() {
    let mut model = Model::new();
    let mut vars: Vec<_> = (0..15).map(|_| model.var(0..14)).collect();
    vars.push(model.var(0..30));
    model.all_different(vars);
    let mut solver = Solver::new(model);
    assert!(solver.limit(Limits::default().with_conflicts(1100)).solve().unwrap().is_none());
}

#[test]
fn a_long_permutation_takes_few_literals() {
    let mut model = Model::new();
    let xs: Vec<Int> = model.ints(1100, 1..=1100).unwrap();
    model.all_different(&xs);
    let mut solver = Solver::new(model);
    let solution = solver.solve().unwrap().unwrap();
    assert_eq!(BTreeSet::from_iter(xs.iter().map(|&x| solution.int(x))).len(), 1100);
    assert!(solver.model().state().lit_count() < 10_000);
}
