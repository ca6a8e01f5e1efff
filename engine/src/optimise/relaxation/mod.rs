//! A linear relaxation of the whole model, as a propagator on the cost.
//!
//! `gather.rs` reads the model as rows. Those that the solution breaks are handed to the simplex method, and
//! its multipliers give one exact inequality (`certificate.rs`). That is propagated and explained like any
//! other sum: it bounds the cost, fixes columns by their reduced costs, or fails.

mod branching;
mod certificate;
mod factors;
mod gather;
mod program;
mod rows;
mod simplex;
mod subtours;

use crate::constraints::AtMost;
use crate::core::{Brancher, Posted, PropagatorId, Store};
use crate::optimise::linear_cost::LinearCost;
use crate::{Atom, Conflict, Context, Explanation, Int, Model, Priority, Propagator, Trailed, Watches};
use branching::Branching;
use program::Program;
use std::any::Any;

/// This many steps of the simplex method count as one unit of work.
const STEPS_PER_WORK: usize = 40;

struct Relaxation {
    program: Program,
    branching: Branching,
    /// The inequalities behind inferences, each with its first note. Any past `certificate_count` are stale.
    certificates: Vec<(usize, AtMost)>,
    certificate_count: Trailed,
    /// The number of the latest solve, and of the latest above this node.
    solves: i64,
    last_solve: Trailed,
}

impl Model {
    /// Posts the linear relaxation, at the root. Gives `None` if there is nothing to relax, or too much.
    pub(crate) fn post_relaxation(&mut self, cost: Int, linear: &LinearCost) -> Option<PropagatorId> {
        if self.store.refuted {
            return None;
        }
        let program = Program::new(self, cost, linear)?;
        self.store.state.propagator_work += program.entry_count() as u64;
        let relaxation = Relaxation {
            branching: Branching::new(program.columns.len()),
            program,
            certificates: Vec::new(),
            certificate_count: self.trailed(0),
            solves: 0,
            last_solve: self.trailed(-1),
        };
        let id = PropagatorId(self.store.propagators.len() as u32);
        self.always().post(relaxation);
        (id.index() < self.store.propagators.len()).then_some(id)
    }
}

/// The relaxation, which is out of the store except during the searches of its own strategy.
pub(super) struct Detached {
    pub id: PropagatorId,
    posted: Option<Posted>,
}

/// A brancher that follows the solution of the relaxation with this id.
pub(super) struct Advice(pub Option<PropagatorId>);

impl Detached {
    pub fn new(id: PropagatorId, store: &mut Store) -> Detached {
        Detached { id, posted: store.propagators[id.index()].take() }
    }

    /// Puts the relaxation back, at the root.
    pub fn attach(&mut self, store: &mut Store) -> PropagatorId {
        store.propagators[self.id.index()] = self.posted.take();
        store.state.queue.push(self.id);
        self.id
    }
}

impl Brancher for Advice {
    fn decide(&mut self, store: &mut Store) -> Option<Atom> {
        let propagator: &mut dyn Any = &mut *store.propagators[self.0?.index()].as_mut()?.propagator;
        let Relaxation { branching, program, .. } = propagator.downcast_mut()?;
        branching.choose(&program.simplex, &program.columns, &store.state).filter(|&atom| store.state.is_open(atom))
    }
}

impl Propagator for Relaxation {
    fn kind(&self) -> &'static str {
        "linear relaxation"
    }

    fn priority(&self) -> Priority {
        Priority::Lowest
    }

    fn watch(&self, wake: &mut Watches) {
        wake.max(self.program.cost.x);
        for base in &self.program.columns {
            wake.bounds(base.int());
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        if now.get(self.last_solve) == self.solves && self.program.is_still_solved(now) {
            return Ok(());
        }
        self.solves += 1;
        now.set(self.last_solve, self.solves);
        let certificate = self.program.solve(now);
        now.state.propagator_work += (self.program.take_steps() / STEPS_PER_WORK) as u64;
        self.branching.on_solved(self.program.simplex.objective(), now);
        let Some(certificate) = certificate else { return Ok(()) };

        // Nothing at the root is ever explained.
        self.certificates.truncate(if now.level() == 0 { 0 } else { now.get(self.certificate_count) as usize });
        let first_note = self.certificates.last().map_or(0, |(first, certificate)| first + certificate.note_count());
        let inferred_before = now.inferences.len();
        let outcome = certificate.propagate_from(first_note, now);
        if now.inferences.len() > inferred_before && now.level() > 0 {
            self.certificates.push((first_note, certificate));
            now.set(self.certificate_count, self.certificates.len() as i64);
        }
        outcome
    }

    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        let index = self.certificates.partition_point(|&(first, _)| first <= note) - 1;
        let (first_note, certificate) = &mut self.certificates[index];
        certificate.explain(atom, note - *first_note, because);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Relation::{Eq, Ge, Le};
    use crate::testing::{Scenario, check};

    fn relax(model: &mut Model, cost: Int) {
        let linear = LinearCost::of(cost, model);
        model.post_relaxation(cost, &linear);
    }

    #[test]
    fn agrees_with_brute_force() {
        check(|case| {
            let xs = [case.int(), case.int(), case.int()];
            let cost = case.int();
            let rows = [Le, Ge, Eq].map(|relation| (xs.map(|_| case.number(-2..=2)), relation, case.number(-2..=2)));
            for (weights, relation, total) in rows {
                let terms = weights.into_iter().zip(xs).chain([(i64::from(relation == Eq), cost)]);
                case.model().sum(terms, relation, total).unwrap();
            }
            relax(case.model(), cost);
            case.means(move |point| {
                let [le, ge, eq] = rows.map(|(weights, _, total)| {
                    weights.iter().zip(xs).map(|(a, x)| a * point.int(x)).sum::<i64>() - total
                });
                le <= 0 && ge >= 0 && eq + point.int(cost) == 0
            });
        });
    }

    /// Each two of three add up to 4 or more, which alone moves no bound.
    fn triangle() -> Scenario<4> {
        Scenario::new([0..=9, 0..=9, 0..=9, 0..=27]).post(|model, [x, y, z, cost]| {
            for (a, b) in [(x, y), (y, z), (x, z)] {
                model.require((a + b).at_least(4)).unwrap();
            }
            model.require((x + y + z).equals(cost)).unwrap();
            relax(model, cost);
        })
    }

    #[test]
    fn it_bounds_the_cost_by_rows_together() {
        triangle().narrows_to([0..=9, 0..=9, 0..=9, 6..=27]);
    }

    #[test]
    fn a_bound_is_explained_by_the_bounds_that_it_rests_on() {
        triangle().given(["x0 >= 4"]).narrows_to([4..=9, 0..=9, 0..=9, 8..=27]).because("x3 >= 8", ["x0 >= 4"]);
    }
}
