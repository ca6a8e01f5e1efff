//! A linear relaxation of the whole model, as a propagator on the cost.
//!
//! `gather.rs` reads the model as rows, and `cuts/` finds more. Those that the solution breaks are handed to the
//! simplex method (`subprogram.rs`), and its multipliers give one exact inequality (`certificate.rs`). That is propagated
//! and explained like any other sum: it bounds the cost, fixes columns by their reduced costs, or fails.

mod branching;
mod certificate;
mod columns;
mod cuts;
mod factors;
mod gather;
mod pool;
mod program;
mod rows;
mod simplex;
mod subprogram;
mod workload;

use crate::constraints::AtMost;
use crate::core::{Brancher, Posted, PropagatorId, Store};
use crate::optimise::linear_cost::LinearCost;
use crate::{Atom, Conflict, Context, Explanation, Int, Model, Priority, Propagator, State, Trailed, Watches};
use branching::Branching;
use program::{Program, Rounds};
use std::any::Any;
use subprogram::Subprogram;

/// This many steps of the simplex method count as one unit of work.
const STEPS_PER_WORK: usize = 80;

struct Relaxation {
    program: Program,
    /// The part for searches of the whole model, and that for the current search of a neighbourhood.
    whole: Part,
    local: Option<Part>,
    scope: Scope,
    branching: Branching,
    /// The inequalities behind inferences, each with its first note. Any past `certificate_count` are stale.
    certificates: Vec<(usize, AtMost)>,
    certificate_count: Trailed,
    /// The number of the latest solve, and of the latest above this node.
    solves: i64,
    last_solve: Trailed,
}

struct Part {
    subprogram: Subprogram,
    rounds: Rounds,
    /// Whether the last solve came to the optimum.
    is_solved: bool,
}

/// What a search asks of the relaxation.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    /// The level of the search's last assumption: its own root.
    pub floor: usize,
    /// Whether most columns are fixed at that level, so that a smaller program pays.
    pub is_local: bool,
}

impl Model {
    /// Posts the linear relaxation, at the root. Gives `None` if there is nothing to relax, or too much.
    pub(crate) fn post_relaxation(&mut self, cost: Int, linear: &LinearCost) -> Option<PropagatorId> {
        if self.store.refuted {
            return None;
        }
        let program = Program::new(self, cost, linear)?;
        let relaxation = Relaxation {
            branching: Branching::new(program.columns.bases.len()),
            whole: Part::new(&program, self.state()),
            local: None,
            scope: Scope::default(),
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

impl Part {
    fn new(program: &Program, state: &State) -> Part {
        let subprogram = Subprogram::new(&program.columns.bases, &program.cost, state);
        Part { subprogram, rounds: Rounds::default(), is_solved: false }
    }

    /// Whether so many columns have been fixed that it pays to begin again without them.
    fn has_shrunk(&self, program: &Program, state: &State) -> bool {
        let is_open = |&&column: &&usize| state.fixed(program.columns.bases[column].int()).is_none();
        3 * self.subprogram.open.iter().filter(is_open).count() < 2 * self.subprogram.open.len()
    }
}

/// The relaxation, which is out of the store except during the searches that ask for it.
pub(super) struct Detached {
    pub id: PropagatorId,
    posted: Option<Posted>,
}

/// A brancher that follows the solution of the relaxation with this id.
pub(super) struct Advice(pub Option<PropagatorId>);

fn relaxation_in(posted: &mut Option<Posted>) -> Option<&mut Relaxation> {
    let propagator: &mut dyn Any = &mut *posted.as_mut()?.propagator;
    propagator.downcast_mut()
}

impl Detached {
    pub fn new(id: PropagatorId, store: &mut Store) -> Detached {
        Detached { id, posted: store.propagators[id.index()].take() }
    }

    /// Puts the relaxation back, to run with the next propagation.
    pub fn attach(&mut self, scope: Scope, store: &mut Store) -> PropagatorId {
        let relaxation = relaxation_in(&mut self.posted).expect("it is detached");
        (relaxation.scope, relaxation.local) = (scope, None);
        relaxation.solves += 1;
        store.propagators[self.id.index()] = self.posted.take();
        store.state.queue.push(self.id);
        self.id
    }

    fn relaxation(&self) -> &Relaxation {
        self.posted.as_ref().and_then(|posted| posted.propagator.downcast()).expect("it is detached")
    }

    /// Whether the program of the whole model needs more steps at its root.
    pub fn is_unfinished(&self) -> bool {
        self.relaxation().whole.rounds.is_unfinished
    }

    /// Each column, with its value in the last solution of the whole model's program.
    pub fn solution(&self) -> impl Iterator<Item = (Int, f64)> {
        let Relaxation { program, whole, .. } = self.relaxation();
        program.columns.bases.iter().zip(&whole.subprogram.values).map(|(base, &value)| (base.int(), value))
    }
}

impl Brancher for Advice {
    fn decide(&mut self, store: &mut Store) -> Option<Atom> {
        let Relaxation { branching, program, whole, local, scope, .. } =
            relaxation_in(&mut store.propagators[self.0?.index()])?;
        let part = if scope.is_local { local.as_ref()? } else { whole };
        store.state.propagator_work += (10 * part.subprogram.open.len() / STEPS_PER_WORK) as u64;
        let atom = branching.choose(&part.subprogram, &program.columns.bases, &store.state);
        atom.filter(|&atom| store.state.is_open(atom))
    }
}

impl Relaxation {
    /// An inequality that holds in every solution, unless the last solution of the program is still optimal.
    fn solve(&mut self, now: &mut Context) -> Option<AtMost> {
        let Relaxation { program, scope, .. } = self;
        let part = match scope.is_local {
            true if now.level() < scope.floor => return None,
            true => self.local.get_or_insert_with(|| Part::new(program, now)),
            false => &mut self.whole,
        };
        // Along a branch, bounds only tighten.
        let is_same_branch = now.get(self.last_solve) == self.solves;
        if is_same_branch
            && part.is_solved
            && part.subprogram.is_within(&program.columns.bases, now.max(program.cost.x), now)
        {
            return None;
        }
        self.solves += 1;
        now.set(self.last_solve, self.solves);
        if now.level() == scope.floor && part.has_shrunk(program, now) {
            *part = Part::new(program, now);
        }
        let rounds = (now.level() <= scope.floor).then_some(&mut part.rounds);
        let (is_optimal, certificate) = program.solve(&mut part.subprogram, rounds, now);
        part.is_solved = is_optimal;
        now.state.propagator_work += (std::mem::take(&mut program.steps) / STEPS_PER_WORK) as u64;
        self.branching.on_solved(part.subprogram.cost(), now);
        certificate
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
        for base in &self.program.columns.bases {
            wake.bounds(base.int());
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        let Some(certificate) = self.solve(now) else { return Ok(()) };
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
