use crate::Relation::Le;
use crate::testing::{Scenario, check};
use crate::{Int, Limits, Model, Random};

const WIDE: i64 = 1 << 50;

#[test]
fn agrees_with_brute_force() {
    check(|case| {
        let ring = [case.int(), case.int(), case.int()];
        let ring = &ring[..case.one_of(&[2, 3])];
        let links = (0..ring.len()).map(|index| {
            let next = ring[(index + 1) % ring.len()];
            let terms = [
                (case.one_of(&[1, 1, 2, 3]), ring[index]),
                (case.one_of(&[-1, -1, -2, -3]), next),
                (case.number(0..=1), case.int()),
            ];
            (terms, case.number(-1..=1))
        });
        let links: Vec<_> = links.collect();
        for &(terms, total) in &links {
            case.model().sum(terms, Le, total).unwrap();
        }
        case.means(move |point| {
            links.iter().all(|(terms, total)| terms.iter().map(|&(a, x)| a * point.int(x)).sum::<i64>() <= *total)
        });
    });
    check(|case| {
        let [x, y, product] = [case.int(), case.int(), case.int()];
        let (sign, total) = (case.one_of(&[-1, 1]), case.number(-1..=1));
        case.model().require(x.at_least(0));
        case.model().require(y.at_least(0));
        case.model().product(x, y, product).unwrap();
        case.model().sum([(sign, product), (-sign, x)], Le, total).unwrap();
        case.means(move |point| {
            let [x, y, product] = [x, y, product].map(|x| point.int(x));
            x >= 0 && y >= 0 && x * y == product && sign * (product - x) <= total
        });
    });
}

#[test]
fn a_cycle_at_the_root_is_refuted_however_long_it_is() {
    Scenario::new([const { 0..=WIDE }; 300])
        .post(|model, xs| {
            for pair in xs.windows(2) {
                model.require((pair[0] - pair[1]).at_most(0)).unwrap();
            }
            model.require(xs[299].less_than(xs[0])).unwrap();
        })
        .fails();
}

#[test]
fn a_conditional_cycle_is_explained_by_its_conditions_and_the_other_bounds() {
    Scenario::new([0..=WIDE, 0..=WIDE, 0..=WIDE, 0..=1, 0..=9])
        .post(|model, [x, y, follower, guard, gap]| {
            model.require((x + gap).at_most(y) & y.less_than(follower)).unwrap();
            model.when(guard.equals(1)).require((y - 3).at_most(x)).unwrap();
        })
        .given(["x3 = 1", "x4 >= 3"])
        .given(["x4 >= 4"])
        .fails_because(["x3 >= 1", "x4 >= 4"]);
}

#[test]
fn a_cycle_that_lives_on_rounding_is_refuted() {
    Scenario::new([0..=WIDE, 0..=WIDE, 0..=9])
        .post(|model, [x, y, z]| model.require((4 * x - 6 * y + z).equals(2)).unwrap())
        .given(["x2 = 3"])
        .fails_because(["x2 >= 3", "x2 <= 3"]);
}

#[test]
fn a_cycle_that_would_end_goes_there_at_once() {
    const MANY: i64 = 1_000_000_000_000;
    Scenario::new([0..=WIDE, 0..=WIDE])
        .post(|model, [x, y]| model.require(x.less_than(y) & (MANY * y).at_most((MANY + 1) * x)).unwrap())
        .narrows_to([MANY..=WIDE - 1, MANY + 1..=WIDE]);
}

#[test]
fn a_cycle_may_go_through_a_maximum_or_an_element() {
    Scenario::new([0..=WIDE, 0..=WIDE, 0..=WIDE])
        .post(|model, [x, y, larger]| {
            model.maximum([x, y], larger);
            model.require(larger.less_than(x)).unwrap();
        })
        .fails();
    Scenario::new([0..=WIDE, 0..=9, 10..=WIDE])
        .post(|model, [x, y, larger]| {
            model.maximum([x, y], larger);
            model.require(larger.greater_than(x)).unwrap();
        })
        .fails();
    Scenario::new([0..=3000, 0..=WIDE, 0..=WIDE])
        .post(|model, [x, y, larger]| {
            model.maximum([x, y], larger);
            model.require((y + 3).at_most(larger)).unwrap();
        })
        .narrows_to([0..=3000, 0..=2997, 3..=3000]);
    let element = |difference: i64| {
        Scenario::new([0..=WIDE, 0..=WIDE, 0..=WIDE, 0..=1]).post(|model, [x, y, result, index]| {
            model.element(index, &[x, y], result);
            model.require((result - y).equals(difference)).unwrap();
        })
    };
    element(1).given(["x3 = 1"]).fails_because(["x3 >= 1"]);
    element(-1).given(["x3 = 1"]).fails_because(["x3 >= 1"]);
}

#[test]
fn other_terms_that_cancel_are_no_part_of_the_reason() {
    Scenario::new([0..=WIDE, 0..=WIDE, 0..=WIDE, 0..=1])
        .post(|model, [x, y, z, guard]| {
            model.require((x + y).at_most(z)).unwrap();
            model.when(guard.equals(1)).require(z.less_than(x + y)).unwrap();
        })
        .given(["x0 = 7", "x3 = 1"])
        .fails_because(["x3 >= 1"]);
}

#[test]
fn a_step_may_rest_on_two_moving_bounds() {
    Scenario::new([const { 0..=WIDE }; 3])
        .post(|model, [x, y, z]| {
            model.require((y + z).less_than(2 * x) & x.at_most(y) & x.at_most(z)).unwrap();
        })
        .fails();
}

#[test]
fn congruences_that_clash_are_refuted() {
    let remainders = |second: i64| {
        Scenario::new([const { 0..=WIDE }; 3])
            .post(|model, [x, a, b]| model.require(x.equals(4 * a + 1) & x.equals(6 * b + second)).unwrap())
    };
    remainders(2).fails();
    remainders(3).given(["x0 <= 20"]).narrows_to([9..=9, 2..=2, 1..=1]);
}

#[test]
fn a_cycle_may_go_through_a_product() {
    Scenario::new([0..=WIDE, 1..=9, 0..=WIDE])
        .post(|model, [x, y, product]| {
            model.product(x, y, product).unwrap();
            model.require(product.less_than(x)).unwrap();
        })
        .fails();
}

#[test]
fn a_chain_in_any_order_takes_work_in_step_with_its_length() {
    const LENGTH: usize = 4000;
    let mut model = Model::new();
    let xs: Vec<Int> = (0..LENGTH).map(|_| model.int(0..=WIDE).unwrap()).collect();
    let mut pairs: Vec<&[Int]> = xs.windows(2).collect();
    Random::new(1).shuffle(&mut pairs);
    for pair in pairs {
        model.require(pair[0].less_than(pair[1])).unwrap();
    }
    model.begin_questions();
    assert!(model.store.propagate(&Limits::default()).unwrap().is_ok());
    assert_eq!(model.state().min(xs[LENGTH - 1]), LENGTH as i64 - 1);
    assert!(model.state().work() < 100 * LENGTH as u64, "{}", model.state().work());
}
