//! Checks propagation itself, on random dives: wake-ups, undoing, reasons and probes.

use super::Verdict;
use super::comparison::Comparison;
use super::instance::Instance;
use super::scenario::{decide, propagate};
use crate::core::{AtOnce, PropagatorId};
use crate::{Int, Limits, Lit, Model, Random, Reasoner, State};

/// The decisions drawn for each instance, and the probes.
const DECISIONS: usize = 60;
const PROBES: usize = 8;

/// Literals that the engine claims never hold together.
struct Nogood {
    reason: Vec<Lit>,
    /// The literal that was inferred, or the false literal for a conflict.
    conclusion: Lit,
}

pub(super) fn check(instance: &Instance, solutions: &[Vec<i64>], random: &mut Random) -> Verdict {
    let (mut model, variables) = instance.build();
    if random.below(2) == 0 {
        model.records.post_reserve(&mut model.store, model.tuning, &Limits::default()).expect("there is no limit");
    }
    if model.store.refuted || propagate(&mut model).is_err() {
        return Ok(());
    }
    let nogoods = dive(&mut model, &variables, &instance.domains, random)?;
    for values in solutions {
        go_to_solution(&mut model, &variables, values)?;
        let state = &model.store.state;
        let is_broken =
            |nogood: &&Nogood| state.holds(!nogood.conclusion) && nogood.reason.iter().all(|&lit| state.holds(lit));
        if let Some(Nogood { reason, conclusion }) = nogoods.iter().find(is_broken) {
            let reason: Vec<String> = reason.iter().map(|&lit| state.describe(lit)).collect();
            let conclusion = state.describe(*conclusion);
            return Err(format!("the reason {reason:?} does not imply `{conclusion}`: see the solution {values:?}"));
        }
    }
    probe(instance, solutions, random)
}

/// Decides and backtracks at random, and collects every reason on the way.
fn dive(model: &mut Model, variables: &[Int], domains: &[Vec<i64>], random: &mut Random) -> Verdict<Vec<Nogood>> {
    let mut nogoods = Vec::new();
    // The domains at each level.
    let mut snapshots = Vec::new();
    for _ in 0..DECISIONS {
        let atom = Comparison::draw(domains, random).atom(variables);
        let mut backtracks = random.below(4) == 0;
        if !model.store.state.holds(atom) && !model.store.state.holds(!atom) {
            snapshots.push(snapshot(&model.store.state));
            if let Err(conflict) = decide(model, atom) {
                let mut reason = Vec::new();
                model.store.nogood(&conflict, &mut reason);
                if !reason.iter().all(|&lit| model.store.state.holds(lit)) {
                    return Err("the reason for a conflict cites what does not hold".into());
                }
                nogoods.push(Nogood { reason, conclusion: Lit::FALSE });
                backtracks = true;
            } else {
                check_fixpoint(model)
                    .map_err(|fault| format!("{fault}, after deciding {:?}", decisions(&model.store.state)))?;
            }
            collect_reasons(model, &mut nogoods)?;
        }
        if backtracks && !snapshots.is_empty() {
            let level = random.below(snapshots.len());
            model.store.state.backtrack(level);
            if snapshots[level] != snapshot(&model.store.state) {
                return Err("backtracking did not restore the domains".into());
            }
            snapshots.truncate(level);
        }
    }
    Ok(nogoods)
}

fn decisions(state: &State) -> Vec<String> {
    (0..state.level()).map(|level| state.describe(state.lits_above(level)[0])).collect()
}

fn snapshot(state: &State) -> (Vec<Lit>, Vec<i64>) {
    (state.trail().to_vec(), state.bounds.all_lower().to_vec())
}

fn check_fixpoint(model: &mut Model) -> Verdict {
    const CAUSE: &str = "a wake-up was missed, or a propagator counts a tag twice or has state that is not trailed";
    let known = model.store.state.trail().len();
    model.store.state.log_every_tag();
    for id in 0..model.store.propagators.len() as u32 {
        if model.store.run_propagator(PropagatorId(id), &mut AtOnce).is_err() {
            return Err(format!("{CAUSE}: one more run finds a conflict"));
        }
        if let Some(&lit) = model.store.state.trail().get(known) {
            return Err(format!("{CAUSE}: one more run infers `{}`", model.store.state.describe(lit)));
        }
    }
    Ok(())
}

/// Asks for the newest level's reasons only now, when the domains have moved on.
fn collect_reasons(model: &mut Model, nogoods: &mut Vec<Nogood>) -> Verdict {
    let implied = model.store.state.lits_above(model.store.state.level() - 1)[1..].to_vec();
    for conclusion in implied {
        let mut reason = Vec::new();
        model.store.reason(conclusion, &mut reason);
        let trail = &model.store.state.trail;
        if !reason.iter().all(|&lit| trail.held(lit, trail.origin(conclusion).position)) {
            return Err(format!(
                "the reason for `{}` cites what did not hold yet",
                model.store.state.describe(conclusion)
            ));
        }
        nogoods.push(Nogood { reason, conclusion });
    }
    Ok(())
}

fn go_to_solution(model: &mut Model, variables: &[Int], values: &[i64]) -> Verdict {
    model.store.state.backtrack(0);
    for (x, &value) in variables.iter().zip(values) {
        for atom in [x.at_least(value), x.at_most(value)] {
            if model.store.state.holds(atom) {
                continue;
            }
            if model.store.state.holds(!atom) || decide(model, atom).is_err() {
                return Err(format!("propagation removed the solution {values:?}"));
            }
        }
    }
    Ok(())
}

/// Checks probes, which hold inferences back: a propagator must put up with that.
fn probe(instance: &Instance, solutions: &[Vec<i64>], random: &mut Random) -> Verdict {
    let (mut model, variables) = instance.build();
    let comparisons = [(); PROBES].map(|()| Comparison::draw(&instance.domains, random));
    let lits = comparisons.map(|comparison| model.lit(comparison.atom(&variables)));
    let mut reasoner = Reasoner::new(model);
    for (comparison, lit) in comparisons.into_iter().zip(lits) {
        let survives = reasoner.probe(lit, 1 + random.below(6)) == Ok(true);
        let state = reasoner.state();
        let is_left = |values: &[i64]| variables.iter().zip(values).all(|(x, &value)| !state.holds(x.differs(value)));
        if let Some(values) = solutions.iter().find(|values| comparison.holds(values) && !(survives && is_left(values)))
        {
            return Err(format!("a probe of `{comparison}` removed the solution {values:?}"));
        }
        reasoner.retract(0);
    }
    Ok(())
}
