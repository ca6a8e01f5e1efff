//! What the tests of several constraints share.

use super::*;
use crate::testing::Case;
use crate::{Error, Int, Model, Random, Reasoner, Solver};

/// Every generator is listed here, so that the harness also mixes it with the others.
pub fn any_constraint(case: &mut Case) {
    let generators: &[fn(&mut Case)] = &[
        all_different::tests::any_all_different,
        all_different::tests::any_all_different_except_0,
        circuit::tests::any_arcs,
        circuit::tests::any_circuit,
        confine::tests::any_confine,
        cumulative::tests::any_cumulative,
        cumulative::tests::any_disjunctive,
        cumulative::tests::any_optional_tasks,
        cumulative::tests::any_rectangles,
        distribution::tests::any_bin_packing,
        distribution::tests::any_global_cardinality,
        element::tests::any_element,
        graph::tests::any_connected,
        graph::tests::any_connected_edges,
        graph::tests::any_forest,
        graph::tests::any_group,
        graph::tests::any_loops,
        graph::tests::any_paths_or_loop,
        graph::tests::any_piece_sizes,
        graph::tests::any_single_loop,
        linear::tests::any_reified_sum,
        linear::tests::any_sum,
        linear::tests::any_sum_of_lits,
        linear::tests::any_cardinality,
        maximum::tests::any_abs,
        maximum::tests::any_extreme,
        no_adjacent::tests::any_no_adjacent,
        parity::tests::any_parity,
        power::tests::any_power,
        product::tests::any_product,
        product::tests::any_quotient,
        product::tests::any_remainder,
        regular::tests::any_regular,
        table::tests::any_table,
        table::tests::any_table_vars,
        value_set::tests::any_sum_of_different,
        value_set::tests::any_value_set,
    ];
    case.one_of(generators)(case);
}

type PostOperation = fn(&mut Model, Int, Int, Int) -> Result<(), Error>;

/// `operation(x, y) = result`
pub fn any_operation(case: &mut Case, post: PostOperation, operation: fn(i64, i64) -> Option<i64>) {
    let (x, y, result) = (case.int(), case.int(), case.int());
    post(case.model(), x, y, result).unwrap();
    case.means(move |point| operation(point.int(x), point.int(y)) == Some(point.int(result)));
}

/// Posts a random constraint on distinct variables from 0 to 3, and removes values at random.
/// Propagation must then leave only values that some solution has.
pub fn assert_domain_consistent(arity: usize, post: impl Fn(&mut Model, &[Int], &mut Random)) {
    for seed in 0..100 {
        let build = || {
            let mut model = Model::new();
            let xs = model.ints(arity, 0..=3).unwrap();
            let lits: Vec<_> = xs.iter().flat_map(|&x| model.values(x).unwrap().lits().collect::<Vec<_>>()).collect();
            let random = &mut Random::new(seed);
            post(&mut model, &xs, random);
            let removals: Vec<_> = (0..arity).map(|_| !lits[random.below(lits.len())]).collect();
            (model, lits, removals)
        };
        let (model, lits, removals) = build();
        let mut reasoner = Reasoner::new(model);
        if !removals.iter().all(|&removal| reasoner.assume(removal).unwrap()) {
            continue;
        }
        let mut solver = Solver::new(build().0);
        for lit in lits.into_iter().filter(|&lit| !reasoner.state().holds(!lit)) {
            let is_supported = solver.assume(removals.iter().copied().chain([lit])).solve().unwrap().is_some();
            assert!(is_supported, "with seed {seed}, `{}` is left", reasoner.state().describe(lit));
        }
    }
}
