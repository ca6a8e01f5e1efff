//! Local search on weighted violations, after feasibility jump (Luteberget and Sartor, 2023).
//!
//! A step takes a violated row, and tries the jump that would mend it for some of its variables. The best is made if
//! it lowers the weighted violation; otherwise the row's weight rises. The cost is one more row, which demands a
//! better solution. An assignment that breaks no row is handed to the solver, which alone decides what is a solution.

mod assignment;
mod rows;

use super::shared::{Ending, Request, Shared};
use super::strategy::{Running, graceful_pause};
use crate::branching::{Guide, Tries};
use crate::core::{Base, Shape};
use crate::{Atom, Best, Config, Lit, Random, Solver, State, Stopped};
use assignment::{Assignment, Move};
use rows::{Entry, Reader, Reading, stored};
use std::cmp::Reverse;

/// A step compares so many jumps, and looks at so many entries of its row to find them.
const JUMPS: usize = 25;
const MOST_ENTRIES: usize = 1000;

/// This many entries count as one unit of work.
const STEPS_PER_WORK: usize = 5;

/// The row of the cost comes first.
const COST: usize = 0;

pub(super) struct LocalSearch {
    assignment: Assignment,
    /// The variables that have an entry.
    variables: Vec<usize>,
    /// The total of the cost's row that allows a cost of 0.
    zero_cost: i64,
    /// The cost of the solution that the assignment last came from.
    followed: Option<i64>,
    guide: Guide,
    random: Random,
}

impl LocalSearch {
    /// Gives `None` unless the model is made of clauses and sums.
    pub fn new(shared: &Shared, solver: &Solver) -> Option<LocalSearch> {
        if solver.model.store.refuted {
            return None;
        }
        let (state, reader) = (solver.model.state(), Reader::new(&solver.model));
        let mut cost = reader.cost(&shared.linear)?;
        cost.entries.sort_by_key(|entry| Reverse(entry.coefficient.abs()));
        // A cost that is defined by a sum follows from the rest, and no strategy's own variables matter.
        let defined = state.variable_of(shared.cost.x).map(|x| x.index());
        let defined = defined.filter(|&x| cost.entries.iter().all(|entry| entry.variable != x));
        let is_wanted = |entry: &Entry| entry.variable < shared.variable_count && Some(entry.variable) != defined;
        let mut rows = reader.constraints(&solver.assumptions)?;
        rows.retain(|row| row.entries.iter().all(is_wanted));
        let zero_cost = cost.total;
        rows.insert(COST, cost);

        let mut variables: Vec<usize> = rows.iter().flat_map(|row| &row.entries).map(|entry| entry.variable).collect();
        variables.sort_unstable();
        variables.dedup();
        let values = state.shapes[..shared.variable_count].iter().map(|shape| least_value(shape, state)).collect();
        let (guide, random) = (solver.new_guide(Config::default()), Random::new(solver.seed));
        let assignment = Assignment::new(rows, values);
        (!variables.is_empty()).then_some(LocalSearch {
            assignment,
            variables,
            zero_cost,
            followed: None,
            guide,
            random,
        })
    }

    /// Catches up with the best solution, and with what the root has ruled out.
    fn follow(&mut self, shared: &Shared, state: &State) {
        let best = shared.best.as_ref().filter(|best| self.followed != Some(best.cost()));
        for &variable in &self.variables {
            let shape = &state.shapes[variable];
            let value = best.map_or(self.assignment.values[variable], |best| value_in(best, shape));
            let value = if shape.allows(value, state) { value } else { least_value(shape, state) };
            if value != self.assignment.values[variable] {
                self.assignment.make(Move { variable, value });
            }
        }
        self.followed = shared.best_cost();
        let most = self.followed.map_or(state.max(shared.cost.x), |cost| cost - 1);
        self.assignment.set_total(COST, self.zero_cost + most.min(1 << 61));
        self.assignment.steps += self.variables.len();
    }

    fn step(&mut self, row: usize, state: &State) {
        let length = self.assignment.rows[row].entries.len();
        let first = self.random.below(length);
        let mut best: Option<(f64, Move)> = None;
        let mut jumps = 0;
        for index in (first..length).chain(0..first).take(MOST_ENTRIES) {
            self.assignment.steps += 1;
            let entry = self.assignment.rows[row].entries[index];
            let Some(jump) = self.jump(entry, self.assignment.excesses[row], state) else { continue };
            let penalty = self.assignment.penalty(jump);
            if penalty < best.map_or(0.0, |(least, _)| least) {
                best = Some((penalty, jump));
            }
            jumps += 1;
            if jumps == JUMPS {
                break;
            }
        }
        self.assignment.steps += 1;
        match best {
            Some((_, jump)) => self.assignment.make(jump),
            None => self.assignment.weights[row] += 1.0 / self.assignment.rows[row].scale as f64,
        }
    }

    /// The nearest move that takes `excess` off the entry, or as much as it can.
    fn jump(&mut self, Entry { variable, reading, coefficient }: Entry, excess: i64, state: &State) -> Option<Move> {
        let (shape, now) = (&state.shapes[variable], self.assignment.values[variable]);
        let (min, max) = shape.range(state).into_inner();
        let aim = match reading {
            Reading::Value => now - coefficient.signum() * (1 + (excess - 1) / coefficient.abs()),
            _ if (reading.of(now) == 1) != (coefficient > 0) => return None,
            Reading::AtLeast(least) => least - i64::from(coefficient > 0),
            Reading::Equal(_) if coefficient > 0 => min + (self.random.bits() % (max.abs_diff(min) + 1)) as i64,
            Reading::Equal(value) => value,
        };
        let value = if min < aim && aim < max { past_holes(shape, aim, aim > now, state) } else { aim.clamp(min, max) };
        (value != now && shape.allows(value, state)).then_some(Move { variable, value })
    }

    /// Lowers each term of the cost, the heaviest first, for as long as that breaks no row.
    fn descend(&mut self, state: &State) {
        for index in 0..self.assignment.rows[COST].entries.len() {
            let entry = self.assignment.rows[COST].entries[index];
            let mut amount = entry.coefficient.abs();
            while let Some(jump) = self.jump(entry, amount, state).filter(|&jump| !self.assignment.harms(jump)) {
                self.assignment.make(jump);
                amount = amount.saturating_mul(2).min(1 << 61);
                if entry.reading != Reading::Value {
                    break;
                }
            }
        }
    }

    /// Has the solver complete the assignment, or mend it in a few conflicts.
    fn hand_over(&mut self, shared: &mut Shared, solver: &mut Solver) -> Result<Ending, Stopped> {
        let shapes = &solver.model.state().shapes;
        let taking = |&variable: &usize| shapes[variable].taking(self.assignment.values[variable]);
        let kept: Vec<Atom> = self.variables.iter().flat_map(taking).collect();
        let request = Request { kept: &kept, ..Request::new(Some(&mut self.guide), graceful_pause(solver, 0)) };
        shared.attempt(solver, request, Tries(std::iter::empty()))
    }

    /// Moves a variable at random, to leave an assignment that the solver has refused.
    fn kick(&mut self, state: &State) {
        let Some(variable) = self.random.pick(&self.variables) else { return };
        let entry = Entry { variable, reading: Reading::Equal(self.assignment.values[variable]), coefficient: 1 };
        if let Some(jump) = self.jump(entry, 1, state) {
            self.assignment.make(jump);
        }
    }
}

impl Running for LocalSearch {
    fn run(&mut self, shared: &mut Shared, solver: &mut Solver, end: u64) -> Result<Ending, Stopped> {
        // The domains of a refuted store mean nothing.
        if solver.model.store.refuted {
            return Ok(Ending::Paused);
        }
        self.follow(shared, solver.model.state());
        while let Some(row) = self.random.pick(&self.assignment.violated) {
            self.step(row, solver.model.state());
            let store = &mut solver.model.store;
            store.state.propagator_work += (self.assignment.steps / STEPS_PER_WORK) as u64;
            self.assignment.steps %= STEPS_PER_WORK;
            store.poll(&solver.limits)?;
            if store.state.work() >= end {
                return Ok(Ending::Paused);
            }
        }
        self.descend(solver.model.state());
        match self.hand_over(shared, solver)? {
            Ending::Paused | Ending::Core(_) => {
                self.kick(solver.model.state());
                Ok(Ending::Paused)
            }
            ending => Ok(ending),
        }
    }
}

fn least_value(shape: &Shape, state: &State) -> i64 {
    let range = shape.range(state);
    range.clone().find(|&value| shape.allows(value, state)).unwrap_or(*range.start())
}

/// The value itself, or the next in its direction if a domain with holes lacks it.
fn past_holes(shape: &Shape, value: i64, is_upward: bool, state: &State) -> i64 {
    match shape {
        Shape::Int(x) => match stored(*x).base {
            Base::Signed(var) if is_upward => state.encoding.round_up(var, value),
            Base::Signed(var) => -state.encoding.round_up(-var, -value),
            Base::Lit(_) => value,
        },
        Shape::Choice(_) => value,
    }
}

fn value_in(best: &Best, shape: &Shape) -> i64 {
    match shape {
        Shape::Int(x) => best.int(stored(*x)),
        Shape::Choice(lits) => {
            lits.clone().find(|&index| best.holds(Lit::from_index(index as usize))).map_or(0, i64::from)
        }
    }
}

#[cfg(test)]
mod tests;
