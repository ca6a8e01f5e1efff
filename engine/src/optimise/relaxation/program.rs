//! The linear program: a pool of rows, of which the simplex method has those that have mattered of late.

use super::certificate::{Cost, add_up};
use super::rows::{Row, Rows};
use super::simplex::{Outcome, Simplex};
use super::subtours::Circuit;
use crate::constraints::AtMost;
use crate::core::Base;
use crate::optimise::linear_cost::LinearCost;
use crate::{Int, Model, Random, State};

const ROWS_PER_ROUND: usize = 100;
const MOST_CUT_ENTRIES: usize = 200_000;

/// The most steps of one solve.
const ROOT_STEPS: usize = 20_000_000;
const NODE_STEPS: usize = 2_000_000;

/// Loose rows are dropped after this many pivots, and one more for each row.
const PIVOTS_PER_REBUILD: usize = 200;

/// A row is broken if it is missed by this much, with its greatest coefficient scaled to 1.
const VIOLATION: f64 = 1e-4;

/// Each cost, with the greatest scaled to 1, is moved by about this much, so that few ratios are tied.
const PERTURBATION: f64 = 1e-7;

pub(super) struct Program {
    pub columns: Vec<Base>,
    pub cost: Cost,
    cost_scale: f64,
    pool: Vec<Pooled>,
    /// By row of the simplex method: its place in the pool.
    active: Vec<usize>,
    circuits: Vec<Circuit>,
    cut_entries: usize,
    pub simplex: Simplex,
    /// The greatest cost that was allowed in the last solve, if that came to the optimum.
    solved_under: Option<i64>,
}

struct Pooled {
    row: Row,
    /// The row's greatest coefficient.
    scale: f64,
    is_active: bool,
}

impl Pooled {
    fn new(row: Row) -> Pooled {
        let scale = row.entries.iter().map(|(_, coefficient)| coefficient.abs()).max().unwrap_or(1) as f64;
        Pooled { row, scale, is_active: false }
    }
}

impl Program {
    pub fn new(model: &Model, x: Int, linear: &LinearCost) -> Option<Program> {
        if linear.terms.is_empty() {
            return None;
        }
        let mut rows = Rows::new(&model.store.state);
        let mut cost = Cost { x, weights: Vec::new(), constant: linear.constant };
        for term in &linear.terms {
            let (sign, base, offset) = term.x.unfolded();
            if !rows.admits(base) {
                return None;
            }
            rows.column(base);
            cost.weights.push(sign * term.coefficient);
            cost.constant += term.at(offset);
        }
        // The equation that defines the cost would only hide the bound behind the one that is known.
        rows.excluded = Some(x.unfolded().1).filter(|base| !rows.column_of.contains_key(base));
        rows.gather(model);
        if rows.rows.is_empty() || rows.is_full() {
            return None;
        }
        cost.weights.resize(rows.columns.len(), 0);
        let circuits = rows.circuits.iter().filter_map(|successors| Circuit::new(successors, &rows)).collect();

        let cost_scale = cost.weights.iter().map(|weight| weight.abs()).max()?.max(1) as f64;
        let mut random = Random::new(0);
        let mut perturbed = |weight: i64, base: &Base| {
            let width = model.store.state.max(base.int()).abs_diff(model.store.state.min(base.int())).max(1) as f64;
            weight as f64 / cost_scale + PERTURBATION * (1000 + random.below(1000)) as f64 / (1000.0 * width)
        };
        let costs: Vec<f64> =
            cost.weights.iter().zip(&rows.columns).map(|(&weight, base)| perturbed(weight, base)).collect();
        Some(Program {
            simplex: Simplex::new(&costs),
            columns: rows.columns,
            cost,
            cost_scale,
            pool: rows.rows.into_iter().map(Pooled::new).collect(),
            active: Vec::new(),
            circuits,
            cut_entries: 0,
            solved_under: None,
        })
    }

    pub fn entry_count(&self) -> usize {
        self.pool.iter().map(|pooled| pooled.row.entries.len()).sum()
    }

    pub fn take_steps(&mut self) -> usize {
        std::mem::take(&mut self.simplex.steps)
    }

    /// Whether the last solution is optimal yet, given that no bound has been loosened since.
    pub fn is_still_solved(&self, state: &State) -> bool {
        let is_within = |(column, base): (usize, &Base)| {
            let range = state.min(base.int()) as f64 - VIOLATION..=state.max(base.int()) as f64 + VIOLATION;
            range.contains(&self.simplex.value(column))
        };
        self.solved_under == Some(state.max(self.cost.x)) && self.columns.iter().enumerate().all(is_within)
    }

    /// Solves the program within the current bounds, and returns an inequality that holds in every solution.
    pub fn solve(&mut self, state: &State) -> Option<AtMost> {
        for (column, base) in self.columns.iter().enumerate() {
            self.simplex.set_bounds(column, state.min(base.int()) as f64, state.max(base.int()) as f64);
        }
        if self.simplex.pivots > PIVOTS_PER_REBUILD + self.active.len() {
            self.drop_loose_rows();
        }
        let greatest = state.max(self.cost.x);
        let cutoff = ((i128::from(greatest) - self.cost.constant) as f64 + 0.5) / self.cost_scale
            + 2.0 * PERTURBATION * self.columns.len() as f64;
        let most_steps = self.simplex.steps + if state.level() <= 1 { ROOT_STEPS } else { NODE_STEPS };
        let mut outcome = self.simplex.solve(cutoff, most_steps);
        while outcome == Outcome::Optimal && (self.activate_broken_rows() || self.add_cuts()) {
            outcome = self.simplex.solve(cutoff, most_steps);
        }
        self.solved_under = (outcome == Outcome::Optimal).then_some(greatest);

        let (multipliers, scale, cost) = match outcome {
            Outcome::Infeasible(multipliers) => (multipliers, 1.0, None),
            _ => (self.simplex.duals(), self.cost_scale, Some(&self.cost)),
        };
        let used = self
            .active
            .iter()
            .map(|&index| &self.pool[index])
            .zip(multipliers)
            .filter(|&(_, multiplier)| multiplier != 0.0);
        let rows: Vec<(&Row, f64)> =
            used.map(|(pooled, multiplier)| (&pooled.row, multiplier * scale / pooled.scale)).collect();
        self.simplex.steps +=
            30 * self.columns.len() + rows.iter().map(|(row, _)| 4 * row.entries.len()).sum::<usize>();
        add_up(&rows, cost, &self.columns, state)
    }

    /// Hands the most broken rows to the simplex method. Returns whether there were any.
    fn activate_broken_rows(&mut self) -> bool {
        let mut broken = Vec::new();
        for (index, Pooled { row, scale, .. }) in self.pool.iter().enumerate().filter(|(_, pooled)| !pooled.is_active) {
            let value: f64 =
                row.entries.iter().map(|&(column, coefficient)| coefficient as f64 * self.simplex.value(column)).sum();
            let violation = (row.lower as f64 - value).max(value - row.upper as f64) / scale;
            if violation > VIOLATION {
                broken.push((violation / (row.entries.len() as f64).sqrt(), index));
            }
            self.simplex.steps += 10 + 2 * row.entries.len();
        }
        broken.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        broken.truncate(ROWS_PER_ROUND + self.active.len() / 2);
        for &(_, index) in &broken {
            let Pooled { row, scale, is_active } = &mut self.pool[index];
            let entries =
                row.entries.iter().map(|&(column, coefficient)| (column, coefficient as f64 / *scale)).collect();
            self.simplex.add_row(entries, row.lower as f64 / *scale, row.upper as f64 / *scale);
            *is_active = true;
            self.active.push(index);
        }
        !broken.is_empty()
    }

    /// Adds subtour cuts to the pool, and returns whether the simplex method has got a new row.
    fn add_cuts(&mut self) -> bool {
        if self.cut_entries > MOST_CUT_ENTRIES {
            return false;
        }
        let pooled_before = self.pool.len();
        for circuit in &self.circuits {
            self.simplex.steps += circuit.steps();
            for cut in
                circuit.cuts(|column| self.simplex.value(column)).into_iter().filter(|cut| cut.lower <= cut.upper)
            {
                self.cut_entries += 1 + cut.entries.len();
                self.pool.push(Pooled::new(cut));
            }
        }
        self.pool.len() > pooled_before && self.activate_broken_rows()
    }

    /// Takes the loose rows out of the simplex method. Equations stay, as they would soon be broken again.
    fn drop_loose_rows(&mut self) {
        let mut is_kept = Vec::new();
        for (row, &index) in self.active.iter().enumerate() {
            let pooled = &mut self.pool[index];
            pooled.is_active = pooled.row.lower == pooled.row.upper || !self.simplex.is_loose(row);
            is_kept.push(pooled.is_active);
        }
        self.active.retain(|&index| self.pool[index].is_active);
        self.simplex.keep_rows(&is_kept);
        self.simplex.pivots = 0;
    }
}
