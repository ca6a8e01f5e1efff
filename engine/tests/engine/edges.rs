//! Empty things, and numbers at the ends of their range.

use cpz_engine::Relation::{Eq, Ge, Le};
use cpz_engine::*;

/// Each is a constraint that cannot hold.
const EMPTY_THINGS: [fn(&mut Model); 9] = [
    |model| _ = model.var::<u8>([]),
    |model| _ = model.int_in([]),
    |model| _ = model.int(std::ops::RangeInclusive::new(1, 0)),
    |model| _ = model.table_vars::<u8, 2>(&[]),
    |model| model.table([Var::constant(1)], [[1]; 0]).unwrap(),
    |model| model.sum::<Lit>([], Ge, 1).unwrap(),
    |model| model.maximum([], 0.into()),
    |model| model.element(0.into(), &[], 0.into()),
    |model| model.confine(0.into(), []),
];

#[test]
fn an_empty_thing_has_no_solution_and_later_posts_do_no_harm() {
    for post in EMPTY_THINGS {
        let mut model = Model::new();
        let x = model.int(0..=9).unwrap();
        post(&mut model);
        model.product(x, x, x).unwrap();
        model.require(x.equals(1));
        assert_eq!(Solver::new(model).count([x]), Ok(0));
    }
}

#[test]
fn an_empty_thing_under_a_condition_only_makes_it_false() {
    for post in EMPTY_THINGS {
        let mut model = Model::new();
        let condition = model.bool();
        post(&mut model.when(condition));
        assert_eq!(Solver::new(model).common(&[!condition]), Ok(Some(vec![!condition])));
    }
}

#[test]
fn arithmetic_is_exact_up_to_its_limit_and_refused_past_it() {
    let mut model = Model::new();
    let (x, square) = (model.int(i32::MIN.into()..=-2_147_483_647).unwrap(), model.int(0..=Int::LIMIT).unwrap());
    model.product(x, x, square).unwrap();
    model.sum([(Int::LIMIT, x), (1 << 31, square)], Ge, 0).unwrap();
    assert_eq!(model.int(0..=i64::MAX), Err(Error::Overflow));
    assert_eq!(model.offset(square, 1), Err(Error::Overflow));
    assert_eq!(model.sum([(i64::MIN, x)], Le, 0), Err(Error::Overflow));
    assert_eq!(model.sum([(Int::LIMIT, square); 3], Le, 0), Err(Error::Overflow));
    assert!(matches!(model.table([Var::constant(1)], [[1, 2]]), Err(Error::Invalid(_))));
    let mut solver = Solver::new(model);
    assert_eq!(solver.count([x]), Ok(1));
    assert_eq!(solver.solve().unwrap().unwrap().int(square), 1 << 62);
}

#[test]
fn constraints_hold_at_the_ends_of_the_range() {
    fn check(post: fn(&mut Model, [Int; 3]), meaning: fn(i128, i128) -> Option<i128>) {
        let ends = [-Int::LIMIT, -Int::LIMIT + 1, -1, 0, 2, Int::LIMIT - 1, Int::LIMIT];
        let mut model = Model::new();
        let vars = [(); 3].map(|()| model.int_in(ends).unwrap());
        post(&mut model, vars);
        let results = ends.iter().flat_map(|&x| ends.map(|y| meaning(x.into(), y.into())));
        let expected = results.filter(|&z| ends.iter().any(|&end| Some(end.into()) == z)).count();
        assert_eq!(Solver::new(model).count(vars), Ok(expected as u64));
    }
    check(|model, [x, y, z]| model.sum([x, y, -z], Eq, 0).unwrap(), i128::checked_add);
    check(|model, [x, y, z]| model.product(x, y, z).unwrap(), i128::checked_mul);
    check(|model, [x, y, z]| model.quotient(x, y, z).unwrap(), i128::checked_div);
    check(|model, [x, y, z]| model.remainder(x, y, z).unwrap(), i128::checked_rem);
    check(|model, [x, y, z]| model.minimum([x, y], z), |x, y| Some(x.min(y)));
    check(
        |model, [x, y, z]| model.element(y, &[x, x, -x], z),
        |x, y| [x, x, -x].get(usize::try_from(y).ok()?).copied(),
    );
    check(|model, [x, y, z]| model.power(x, y, z).unwrap(), saturating_power);
}

fn saturating_power(base: i128, exponent: i128) -> Option<i128> {
    // Of a large exponent, only the parity matters.
    let magnitude = exponent.abs().min(200 + exponent.abs() % 2);
    let whole = base.saturating_pow(magnitude as u32);
    if exponent < 0 { 1i128.checked_div(whole) } else { Some(whole) }
}

#[test]
fn tasks_do_not_crawl_along_a_wide_horizon() {
    let earliest = |demand: i32| {
        let mut model = Model::new();
        let start = model.int(0..=Int::LIMIT / 2).unwrap();
        let long = Task { start: 0.into(), duration: model.define(1 << 50).unwrap(), demand: 2.into() };
        model.cumulative([long, Task { start, duration: 1.into(), demand: demand.into() }], 2.into()).unwrap();
        let mut solver = Solver::new(model);
        solver.limit(Limits::default().with_conflicts(10)).solve().unwrap().map(|solution| solution.int(start))
    };
    assert_eq!([1, 3].map(earliest), [Some(1 << 50), None]);
}

#[test]
fn an_objective_does_not_creep_across_a_wide_domain() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.int(0..=1_000_000_000_000).unwrap());
    model.sum([(3, x), (-2, y)], Le, 7).unwrap();
    let mut values = Vec::new();
    let on_better = |best: &Best| {
        values.push(best.int(x));
        assert!(values.len() < 2000);
    };
    Portfolio::new(model, Config::default(), 1).unwrap().best(Objective::Maximize(x.into()), on_better).unwrap();
    assert_eq!(values.last(), Some(&666_666_666_669));
}
