//! The part of the linear program that the simplex method has: the columns that were open when it was made, and
//! the rows that have mattered of late. It needs no more to be sound, as certificates are made of whole rows.

use super::certificate::Cost;
use super::columns::Row;
use super::pool::{Pooled, VIOLATION};
use super::simplex::{Outcome, Simplex};
use crate::core::Base;
use crate::{Random, State};

/// A round takes in at most this many broken rows, and half as many again as there are.
const ROWS_PER_ROUND: usize = 100;

/// Loose rows are dropped after this many pivots, and one more for each row.
const PIVOTS_PER_DROP: usize = 200;

/// Each cost, with the greatest scaled to 1, is moved by about this much, so that few ratios are tied.
const PERTURBATION: f64 = 1e-6;

pub(super) struct Subprogram {
    /// By column of the simplex method: the program's column.
    pub open: Vec<usize>,
    /// By column of the program: that of the simplex method, and the value.
    places: Vec<Option<usize>>,
    pub values: Vec<f64>,
    /// By row of the simplex method: its place in the pool.
    active: Vec<usize>,
    /// The other rows of the pool that could be broken, up to `pooled`.
    waiting: Vec<usize>,
    pooled: usize,
    pub simplex: Simplex,
    /// The cost is `cost_offset + cost_scale * objective`, but for at most `cost_error` from the perturbation.
    cost_scale: f64,
    cost_offset: f64,
    cost_error: f64,
}

impl Subprogram {
    pub fn new(bases: &[Base], cost: &Cost, state: &State) -> Subprogram {
        let values: Vec<f64> = bases.iter().map(|base| state.min(base.int()) as f64).collect();
        let open: Vec<usize> = (0..bases.len()).filter(|&column| state.fixed(bases[column].int()).is_none()).collect();
        let cost_scale = open.iter().map(|&column| cost.weights[column].abs()).fold(1, i64::max) as f64;
        let mut places = vec![None; bases.len()];
        let (mut costs, mut cost_error) = (Vec::new(), 0.0);
        let mut random = Random::new(0);
        for &column in &open {
            let max = state.max(bases[column].int()) as f64;
            let perturbation = PERTURBATION * (1000 + random.below(1000)) as f64 / (1000.0 * (max - values[column]));
            places[column] = Some(costs.len());
            costs.push(cost.weights[column] as f64 / cost_scale + perturbation);
            cost_error += cost_scale * perturbation * max;
        }
        let fixed = (0..bases.len()).filter(|&column| places[column].is_none());
        let cost_offset = fixed.map(|column| cost.weights[column] as f64 * values[column]).sum::<f64>();
        Subprogram {
            simplex: Simplex::new(&costs),
            cost_offset: cost_offset + cost.constant as f64,
            active: Vec::new(),
            waiting: Vec::new(),
            pooled: 0,
            open,
            places,
            values,
            cost_scale,
            cost_error,
        }
    }

    /// The cost of the last solution, roughly.
    pub fn cost(&self) -> f64 {
        self.cost_offset + self.cost_scale * self.simplex.objective()
    }

    pub fn is_integral(&self) -> bool {
        self.open.iter().all(|&column| (self.values[column] - self.values[column].round()).abs() < VIOLATION)
    }

    /// Whether the last solution lies within the current bounds, and costs no more than `greatest`.
    pub fn is_within(&self, bases: &[Base], greatest: i64, state: &State) -> bool {
        self.cost() <= greatest as f64 + 0.5
            && self.open.iter().all(|&column| {
                let x = bases[column].int();
                (state.min(x) as f64 - VIOLATION..=state.max(x) as f64 + VIOLATION).contains(&self.values[column])
            })
    }

    pub fn set_bounds(&mut self, bases: &[Base], pool: &[Pooled], state: &State) {
        for (place, &column) in self.open.iter().enumerate() {
            let x = bases[column].int();
            self.simplex.set_bounds(place, state.min(x) as f64, state.max(x) as f64);
        }
        self.simplex.steps += 10 * self.open.len();
        if self.simplex.pivots > PIVOTS_PER_DROP + self.active.len() {
            self.drop_loose_rows(pool);
        }
    }

    /// Solves the program with all the pool's rows, unless the cost passes `greatest`, or the steps `most_steps`.
    pub fn solve(&mut self, pool: &[Pooled], greatest: i64, most_steps: usize) -> Outcome {
        self.meet_new_rows(pool);
        let cutoff = (greatest as f64 + 0.5 - self.cost_offset + self.cost_error) / self.cost_scale;
        loop {
            let outcome = self.simplex.solve(cutoff, most_steps);
            for (place, &column) in self.open.iter().enumerate() {
                self.values[column] = self.simplex.value(place);
            }
            if outcome != Outcome::Optimal || !self.activate_broken_rows(pool) {
                return outcome;
            }
        }
    }

    /// The rows whose multiples, with the cost if there may be a solution, make the certificate of an outcome.
    pub fn multipliers<'a>(&self, outcome: Outcome, pool: &'a [Pooled]) -> Vec<(&'a Row, f64)> {
        let (multipliers, scale) = match outcome {
            Outcome::Infeasible(multipliers) => (multipliers, 1.0),
            _ => (self.simplex.duals(), self.cost_scale),
        };
        let used = self.active.iter().zip(multipliers).filter(|&(_, multiplier)| multiplier != 0.0);
        used.map(|(&index, multiplier)| (&pool[index].row, multiplier * scale / pool[index].scale)).collect()
    }

    /// Equations join at once, as they would soon be broken. A row with no open column never does.
    fn meet_new_rows(&mut self, pool: &[Pooled]) {
        for (index, pooled) in pool.iter().enumerate().skip(self.pooled) {
            self.simplex.steps += 2 * pooled.row.entries.len();
            if pooled.row.entries.iter().all(|&(column, _)| self.places[column].is_none()) {
                continue;
            }
            if pooled.is_equation() { self.activate(index, pool) } else { self.waiting.push(index) }
        }
        self.pooled = pool.len();
    }

    /// Hands the most broken rows to the simplex method. Returns whether there were any.
    fn activate_broken_rows(&mut self, pool: &[Pooled]) -> bool {
        let mut broken = Vec::new();
        for (at, &index) in self.waiting.iter().enumerate() {
            broken.extend(pool[index].distance(&self.values).map(|distance| (distance, at)));
            self.simplex.steps += 15 + 2 * pool[index].row.entries.len();
        }
        broken.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        broken.truncate(ROWS_PER_ROUND + self.active.len() / 2);
        broken.sort_by_key(|&(_, at)| at);
        for &(_, at) in broken.iter().rev() {
            let index = self.waiting.swap_remove(at);
            self.activate(index, pool);
        }
        !broken.is_empty()
    }

    fn activate(&mut self, index: usize, pool: &[Pooled]) {
        let Pooled { row, scale, .. } = &pool[index];
        let (mut entries, mut fixed) = (Vec::new(), 0.0);
        for &(column, coefficient) in &row.entries {
            match self.places[column] {
                Some(place) => entries.push((place, coefficient as f64 / scale)),
                None => fixed += coefficient as f64 * self.values[column],
            }
        }
        self.simplex.add_row(entries, (row.lower as f64 - fixed) / scale, (row.upper as f64 - fixed) / scale);
        self.active.push(index);
    }

    fn drop_loose_rows(&mut self, pool: &[Pooled]) {
        let is_kept = |row: usize| pool[self.active[row]].is_equation() || !self.simplex.is_loose(row);
        let is_kept: Vec<bool> = (0..self.active.len()).map(is_kept).collect();
        for (index, &is_kept) in std::mem::take(&mut self.active).into_iter().zip(&is_kept) {
            if is_kept { self.active.push(index) } else { self.waiting.push(index) }
        }
        self.simplex.keep_rows(&is_kept);
        self.simplex.pivots = 0;
    }
}
