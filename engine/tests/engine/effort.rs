//! Ceilings on conflicts. A fault in a heuristic gives no wrong answer, so only these can show it.
//!
//! Each is a total over several instances, with room for the noise that any change to the search makes.

use crate::models::three_sat;
use cpz_engine::heuristics::NAMED;
use cpz_engine::*;

/// The conflicts that it takes to solve all the models, each of which has a solution or each none.
fn conflicts(models: impl Iterator<Item = Model>, has_solution: bool, config: impl Fn() -> Config) -> u64 {
    let solve = |model| {
        let mut solver = Solver::with_config(model, config());
        let solution = solver.limit(Limits::default().with_conflicts(500_000)).solve().unwrap();
        assert_eq!(solution.is_some(), has_solution);
        solver.stats().conflicts
    };
    models.map(solve).sum()
}

#[test]
fn heuristics_that_follow_conflicts_refute_random_formulas_in_few() {
    // In input order it takes 20,000.
    for name in ["activity", "recency", "learning-rate", "dom-wdeg", "conflict-history"] {
        let (_, make) = NAMED.iter().find(|(known, _)| *known == name).unwrap();
        let total =
            conflicts((0..5).map(|seed| three_sat(140, 4.8, seed)), false, || Config::default().with_heuristic(make()));
        assert!(total < 10_000, "{name}: {total}");
    }
}

#[test]
fn deletion_keeps_the_clauses_that_a_long_refutation_needs() {
    let total = conflicts((0..2).map(|seed| three_sat(220, 4.5, seed)), false, Config::default);
    assert!(total < 55_000, "{total}");
}

#[test]
fn target_phases_lead_to_the_solutions_of_large_loose_formulas() {
    let total = conflicts((0..10).map(|seed| three_sat(600, 3.8, seed)), true, Config::default);
    assert!(total < 500_000, "{total}");
}
