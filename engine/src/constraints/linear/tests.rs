use crate::Relation::{self, Eq, Ge, Le, Ne};
use crate::testing::{Case, Point, Scenario, check};
use crate::{Int, Model};

/// Random coefficients for `xs`, a relation and a total.
struct Comparison {
    terms: Vec<(i64, Int)>,
    relation: Relation,
    total: i64,
}

impl Comparison {
    fn draw(case: &mut Case, xs: Vec<Int>) -> Comparison {
        let (least, greatest) = case.one_of(&[(1, 1), (-1, 1), (1, 3), (-3, 3)]);
        let terms = xs.into_iter().map(|x| (case.number(least..=greatest), x)).collect();
        Comparison { terms, relation: case.one_of(&[Le, Ge, Eq, Ne]), total: case.number(-1..=4) }
    }

    fn holds(&self, point: &Point) -> bool {
        let sum: i64 = self.terms.iter().map(|&(coefficient, x)| coefficient * point.int(x)).sum();
        match self.relation {
            Le => sum <= self.total,
            Ge => sum >= self.total,
            Eq => sum == self.total,
            Ne => sum != self.total,
        }
    }

    fn post(self, case: &mut Case) {
        case.model().sum(self.terms.clone(), self.relation, self.total).unwrap();
        case.means(move |point| self.holds(point));
    }
}

pub fn any_sum(case: &mut Case) {
    let xs = case.list(4, Case::int);
    Comparison::draw(case, xs).post(case);
}

pub fn any_sum_of_lits(case: &mut Case) {
    let xs = case.list(9, |case| case.lit().into());
    Comparison::draw(case, xs).post(case);
}

pub fn any_cardinality(case: &mut Case) {
    let terms = case.list(7, |case| (case.one_of(&[1, 1, 1, 0, 2, 3]), case.lit()));
    let least: usize = case.one_of(&[0, 0, 1, 2, 4]);
    let most = case.one_of(&[least, least, least + 1, 1, usize::MAX]);
    case.model().cardinality(terms.clone(), least..=most).unwrap();
    case.means(move |point| {
        let holding = terms.iter().filter(|&&(_, lit)| point.holds(lit));
        (least..=most).contains(&holding.map(|&(times, _)| times).sum())
    });
}

pub fn any_reified_sum(case: &mut Case) {
    let xs = case.list(3, Case::int);
    let sum = Comparison::draw(case, xs);
    let wanted = case.lit();
    let holds = case.model().reify(sum.terms.clone(), sum.relation, sum.total).unwrap();
    case.model().sum([(1, holds), (-1, wanted)], Eq, 0).unwrap();
    case.means(move |point| sum.holds(point) == point.holds(wanted));
}

#[test]
fn agrees_with_brute_force() {
    check(any_sum);
    check(any_sum_of_lits);
    check(any_cardinality);
    check(any_reified_sum);
}

#[test]
fn a_cardinality_settles_the_literals_that_its_range_needs() {
    Scenario::new([0..=1, 0..=1, 0..=1])
        .post(|model, xs| {
            let [a, b, c] = xs.map(|x| model.lit(x.at_least(1)));
            model.cardinality([(2, a), (1, b), (1, c)], 2..=3).unwrap();
        })
        .narrows_to([0..=1, 0..=1, 0..=1])
        .given(["x1 = 0"])
        .narrows_to([1..=1, 0..=0, 0..=1]);
}

#[test]
fn a_cardinality_that_is_too_large_is_refused() {
    let mut model = Model::new();
    let lit = model.bool();
    assert!(model.cardinality([(usize::MAX, lit), (2, lit)], 0..=1).is_err());
}

#[test]
fn an_inequality_rounds_its_bounds_and_cites_no_more_than_it_needs() {
    Scenario::new([0..=20, 0..=20, 0..=20])
        .post(|model, [x, y, z]| model.sum([(5, x), (1, y), (2, z)], Le, 23).unwrap())
        .narrows_to([0..=4, 0..=20, 0..=11])
        .given(["x1 >= 7", "x2 >= 2"])
        .narrows_to([0..=2, 7..=19, 2..=8])
        .because("x0 <= 2", ["x1 >= 5", "x2 >= 2"]);
}

#[test]
fn a_sum_that_cannot_hold_makes_its_condition_false() {
    let reified = |relation| {
        Scenario::new([0..=1, 0..=500, 0..=500]).post(|model: &mut Model, [holds, x, y]| {
            model.when(holds.equals(1)).sum([x, y], relation, 10).unwrap();
        })
    };
    reified(Le).given(["x1 >= 4", "x2 >= 7"]).because("x0 <= 0", ["x1 >= 4", "x2 >= 7"]);
    reified(Le).given(["x1 >= 4"]).narrows_to([0..=1, 4..=500, 0..=500]);
    reified(Ne).given(["x1 = 4", "x2 = 6"]).because("x0 <= 0", ["x1 = 4", "x2 = 6"]);
}

#[test]
fn a_disequality_removes_a_value_from_the_last_open_variable() {
    Scenario::new([0..=4, 0..=4, 0..=4])
        .post(|model, [x, y, z]| model.sum([(1, x), (1, y), (2, z)], Ne, 7).unwrap())
        .given(["x0 = 1", "x1 = 2"])
        .leaves("x2", [0, 1, 3, 4])
        .because("x2 != 2", ["x0 = 1", "x1 = 2"])
        .undo()
        .given(["x0 = 1", "x1 = 1"])
        .leaves("x2", 0..=4);
}

#[test]
fn an_equality_of_two_small_variables_carries_holes_both_ways() {
    Scenario::new([0..=5, 0..=5])
        .post(|model, [x, y]| model.sum([(2, x), (2, y)], Eq, 10).unwrap())
        .given(["x0 != 1", "x1 != 2"])
        .leaves("x0", [0, 2, 4, 5])
        .leaves("x1", [0, 1, 3, 5]);
}

#[test]
fn a_common_divisor_can_settle_a_sum_of_any_width() {
    let post = |relation| {
        Scenario::new([-1 << 40..=1 << 40, -1 << 40..=1 << 40])
            .post(|model, [x, y]| model.sum([(4, x), (-6, y)], relation, 1).unwrap())
    };
    post(Eq).fails();
    post(Ne).given(["x0 = 0"]).narrows_to([0..=0, -1 << 40..=1 << 40]);
}

#[test]
fn weighted_literals_are_propagated_both_ways() {
    Scenario::new([const { 0..=1 }; 4])
        .post(|model, [a, b, c, d]| model.sum([(5, a), (3, b), (2, c), (1, d)], Eq, 6).unwrap())
        .given(["x1 = 1"])
        .narrows_to([0..=0, 1..=1, 1..=1, 1..=1])
        .because("x0 <= 0", ["x1 >= 1"])
        .because("x2 >= 1", ["x0 <= 0"]);
}
