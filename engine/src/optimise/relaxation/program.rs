//! The linear program, and its rounds of solving and cutting.

use super::certificate::{Cost, add_up};
use super::columns::Columns;
use super::cuts::{Cliques, Covers, Point, Separator};
use super::pool::Pooled;
use super::rows::Rows;
use super::simplex::Outcome;
use super::subprogram::Subprogram;
use crate::constraints::AtMost;
use crate::optimise::linear_cost::LinearCost;
use crate::{Int, Model, State};

const MOST_CUT_ENTRIES: usize = 300_000;

/// The most steps of one solve. One that is cut short goes on in the next.
const MOST_STEPS: usize = 20_000_000;

/// Cutting ends after so many rounds in a row that have each raised the cost by less than this part of all the rise.
const IDLE_ROUNDS: u32 = 4;
const LEAST_RISE: f64 = 0.002;

/// Below the root, the search for cuts may take one step for this many of the simplex method.
const STEPS_PER_CUTTING_STEP: usize = 3;

/// A cut that lies nearer than this to the point is not worth a row.
const LEAST_DISTANCE: f64 = 0.005;

pub(super) struct Program {
    pub columns: Columns,
    pub cost: Cost,
    pub pool: Vec<Pooled>,
    pub separators: Vec<Box<dyn Separator>>,
    cut_entries: usize,
    /// The steps that the search for cuts below the root may still take.
    cutting_credit: isize,
    /// The work since this was last taken, in the steps of the simplex method.
    pub steps: usize,
}

/// How the rounds of cuts at a root have gone.
#[derive(Default)]
pub(super) struct Rounds {
    first_cost: Option<f64>,
    last_cost: f64,
    idle: u32,
    /// Whether the last solve ran out of steps.
    pub is_unfinished: bool,
}

impl Rounds {
    /// Takes note of the cost before a round, and returns whether to make it.
    fn go_on(&mut self, cost: f64) -> bool {
        let rise = cost - *self.first_cost.get_or_insert(cost);
        self.idle = if cost - self.last_cost > LEAST_RISE * rise { 0 } else { self.idle + 1 };
        self.last_cost = cost;
        self.idle < IDLE_ROUNDS
    }
}

impl Program {
    pub fn new(model: &Model, x: Int, linear: &LinearCost) -> Option<Program> {
        let mut rows = Rows::new(&model.store.state);
        let mut cost = rows.cost(x, linear, model)?;
        rows.gather(model, linear);
        if rows.rows.is_empty() || rows.is_full() {
            return None;
        }
        let Rows { columns, rows, mut separators, state, .. } = rows;
        cost.weights.resize(columns.bases.len(), 0);
        separators.push(Box::new(Covers::new(&rows, &columns, state)));
        separators.push(Box::new(Cliques::new(&rows, &columns, state)));
        Some(Program {
            steps: 200 * rows.iter().map(|row| row.entries.len()).sum::<usize>(),
            pool: rows.into_iter().map(Pooled::new).collect(),
            cut_entries: 0,
            cutting_credit: 0,
            columns,
            cost,
            separators,
        })
    }

    /// Solves a part of the program within the current bounds; at its root, with `rounds` of cuts. Returns whether
    /// that came to the optimum, and an inequality that holds in every solution.
    pub fn solve(
        &mut self,
        part: &mut Subprogram,
        mut rounds: Option<&mut Rounds>,
        state: &State,
    ) -> (bool, Option<AtMost>) {
        part.set_bounds(&self.columns.bases, &self.pool, state);
        let greatest = state.max(self.cost.x);
        let mut outcome = part.solve(&self.pool, greatest, MOST_STEPS);
        while outcome == Outcome::Optimal
            && (rounds.as_mut().map_or(self.cutting_credit > 0, |rounds| rounds.go_on(part.cost()))
                || part.is_integral())
            && self.add_cuts(part, state)
        {
            outcome = part.solve(&self.pool, greatest, MOST_STEPS);
        }
        let steps = std::mem::take(&mut part.simplex.steps);
        self.steps += steps;
        self.cutting_credit += (steps / STEPS_PER_CUTTING_STEP) as isize;
        if let Some(rounds) = rounds {
            rounds.is_unfinished = outcome == Outcome::Unfinished && steps >= MOST_STEPS;
            self.cutting_credit = 0;
        }

        let is_optimal = outcome == Outcome::Optimal;
        let cost = Some(&self.cost).filter(|_| !matches!(outcome, Outcome::Infeasible(_)));
        let rows = part.multipliers(outcome, &self.pool);
        self.steps += 30 * self.columns.bases.len() + rows.iter().map(|(row, _)| 4 * row.entries.len()).sum::<usize>();
        (is_optimal, add_up(&rows, cost, &self.columns.bases, state))
    }

    /// Adds to the pool the cuts that the solution breaks, and returns whether there were any.
    fn add_cuts(&mut self, part: &mut Subprogram, state: &State) -> bool {
        if self.cut_entries > MOST_CUT_ENTRIES {
            return false;
        }
        let point = Point { columns: &self.columns, values: &part.values, state };
        let mut cuts = Vec::new();
        let steps: usize = self.separators.iter_mut().map(|separator| separator.separate(&point, &mut cuts)).sum();
        part.simplex.steps += steps;
        self.cutting_credit -= steps as isize;
        let mut rows: Vec<_> = cuts.iter().filter_map(|cut| cut.row(&self.columns, state)).collect();
        rows.sort_by(|a, b| a.entries.cmp(&b.entries));
        rows.dedup_by(|a, b| a.entries == b.entries);
        let pooled_before = self.pool.len();
        for cut in rows.into_iter().map(Pooled::new) {
            if cut.distance(&part.values).is_some_and(|distance| distance > LEAST_DISTANCE) {
                self.cut_entries += cut.row.entries.len();
                self.pool.push(cut);
            }
        }
        self.pool.len() > pooled_before
    }
}
