use crate::testing::{Case, Point, Scenario, check};
use crate::{Condition, Error, Expr, Int, Model, Solver};

type Meaning<T> = Box<dyn Fn(&Point) -> T>;

fn any_expr(case: &mut Case) -> (Expr, Meaning<i64>) {
    let (x, y, lit, k) = (case.int(), case.int(), case.lit(), case.number(-3..=3));
    match case.number(0..=5) {
        0 => (x + y, Box::new(move |point| point.int(x) + point.int(y))),
        1 => (k * x - y, Box::new(move |point| k * point.int(x) - point.int(y))),
        2 => (k - x * 2, Box::new(move |point| k - point.int(x) * 2)),
        3 => (-(k + lit), Box::new(move |point| -k - i64::from(point.holds(lit)))),
        4 => (x.at_most(k) + y, Box::new(move |point| i64::from(point.int(x) <= k) + point.int(y))),
        _ => {
            let mut expr: Expr = [x, y].iter().sum();
            expr += k;
            expr -= lit;
            (expr, Box::new(move |point| point.int(x) + point.int(y) + k - i64::from(point.holds(lit))))
        }
    }
}

fn any_comparison(case: &mut Case) -> (Condition, Meaning<bool>) {
    let ((left, left_value), (right, right_value)) = (any_expr(case), any_expr(case));
    let (condition, compare): (_, fn(&i64, &i64) -> bool) = match case.number(0..=5) {
        0 => (left.equals(right), i64::eq),
        1 => (left.differs(right), i64::ne),
        2 => (left.at_most(right), i64::le),
        3 => (left.at_least(right), i64::ge),
        4 => (left.less_than(right), i64::lt),
        _ => (left.greater_than(right), i64::gt),
    };
    (condition, Box::new(move |point| compare(&left_value(point), &right_value(point))))
}

fn any_condition(case: &mut Case, depth: u32) -> (Condition, Meaning<bool>) {
    if depth == 0 {
        let (x, y, lit) = (case.int(), case.int(), case.lit());
        return match case.number(0..=4) {
            0 => (lit.into(), Box::new(move |point| point.holds(lit))),
            1 => (x.less_than(y), Box::new(move |point| point.int(x) < point.int(y))),
            2 => (x.greater_than(y), Box::new(move |point| point.int(x) > point.int(y))),
            _ => any_comparison(case),
        };
    }
    let ((a, a_holds), (b, b_holds)) = (any_condition(case, depth - 1), any_condition(case, depth - 1));
    match case.number(0..=4) {
        0 => (a | b, Box::new(move |point| a_holds(point) || b_holds(point))),
        1 => (a & b, Box::new(move |point| a_holds(point) && b_holds(point))),
        2 => (a.implies(b), Box::new(move |point| !a_holds(point) || b_holds(point))),
        3 => (!Condition::any([a, b]), Box::new(move |point| !(a_holds(point) || b_holds(point)))),
        _ => (!Condition::all([a, b]), Box::new(move |point| !(a_holds(point) && b_holds(point)))),
    }
}

#[test]
fn a_variable_compares_with_a_variable_or_an_expression() {
    let count = |compare: fn(Int, Int) -> Condition| {
        let mut model = Model::new();
        let [x, y] = model.int_array(0..=3).unwrap();
        model.require(compare(x, y)).unwrap();
        Solver::new(model).count([x, y]).unwrap()
    };
    assert_eq!([count(Int::equals), count(Int::differs)], [4, 12]);
    assert_eq!([count(|x, y| x.at_most(y - 1)), count(|x, y| x.at_least(y - 1))], [6, 13]);
}

#[test]
fn a_required_condition_agrees_with_brute_force() {
    check(|case| {
        let depth = case.one_of(&[0, 1, 2]);
        let (condition, holds) = any_condition(case, depth);
        case.model().require(condition).unwrap();
        case.means(holds);
    });
}

#[test]
fn the_literal_of_a_condition_agrees_with_brute_force() {
    check(|case| {
        let (depth, wanted) = (case.one_of(&[0, 1, 2]), case.lit());
        let (condition, holds) = any_condition(case, depth);
        let lit = case.model().lit_of(condition).unwrap();
        case.model().require(lit.implies(wanted) & wanted.implies(lit)).unwrap();
        case.means(move |point| holds(point) == point.holds(wanted));
    });
}

#[test]
fn a_defined_integer_agrees_with_brute_force() {
    check(|case| {
        let ((expr, value), other) = (any_expr(case), case.int());
        let defined = case.model().define(expr).unwrap();
        case.model().require((defined - other).equals(0)).unwrap();
        case.means(move |point| value(point) == point.int(other));
    });
}

#[test]
fn one_side_of_a_disjunction_holds_once_the_other_cannot() {
    Scenario::new([0..=9, 0..=9])
        .post(|model, [a, b]| model.require((a + 4).at_most(b) | (b + 3).at_most(a)).unwrap())
        .given(["x1 <= 3"])
        .narrows_to([3..=9, 0..=3]);
}

#[test]
fn a_shifted_or_negated_variable_is_defined_as_a_view() {
    let mut model = Model::new();
    let x = model.int(0..=9).unwrap();
    assert_eq!(model.define(10 - x), model.offset(-x, 10));
    assert_eq!(model.define(2 * x - x), Ok(x));
}

#[test]
fn numbers_that_grow_too_large_are_refused_and_post_nothing() {
    let mut model = Model::new();
    let x = model.int(0..=9).unwrap();
    let too_large = [x * i64::MAX * 2, x + i64::MAX + 1, x - i64::MIN, -(x + i64::MAX + 1), x * i64::MAX];
    for expr in too_large {
        assert_eq!(model.require(x.at_most(3) & (0 - expr.clone()).at_most(0)), Err(Error::Overflow));
        assert_eq!(model.lit_of(expr.clone().differs(1)), Err(Error::Overflow));
        assert_eq!(model.define(expr), Err(Error::Overflow));
    }
    assert_eq!(model.define(x * Int::LIMIT), Err(Error::Overflow));
    assert_eq!(Solver::new(model).count([x]), Ok(10));
}

#[test]
fn a_dot_product_needs_no_dereferencing() {
    let mut model = Model::new();
    let xs = model.ints(2, 0..=9).unwrap();
    let cost: Expr = xs.iter().zip(&[2, 5]).map(|(x, price)| price * x + -x * price * 2).sum();
    model.require(cost.equals(-12)).unwrap();
    assert_eq!(Solver::new(model).count(xs), Ok(2));
}
