//! The dual simplex method, in floating point. Nothing that it says is trusted: see `certificate.rs`.
//!
//! Each row has a *slack* `s`, with `a * x + s = 0`, and every variable has two finite bounds. So any basis is dual
//! feasible, with each other variable at the bound that its reduced cost favours, and the method can go on
//! from where it stopped after any change of bounds or of rows.

use super::factors::{Factors, NOISE, Sparse};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

/// How far a value may lie outside its bounds.
const FEASIBILITY: f64 = 1e-6;
const LEAST_PIVOT: f64 = 1e-7;
/// Reduced costs are told from 0 to this precision.
const TIE: f64 = 1e-9;
/// The basis is factorised afresh if a pivot's row and its column disagree by this part of it.
const DRIFT: f64 = 1e-6;
/// The least weight of dual steepest edge, which rounding error could otherwise make negative.
const LEAST_WEIGHT: f64 = 1e-4;

#[derive(Clone, Copy, Default)]
struct Variable {
    cost: f64,
    lower: f64,
    upper: f64,
    value: f64,
    reduced_cost: f64,
    /// For a basic variable: the square of the norm of its row of the inverse.
    weight: f64,
    is_basic: bool,
}

/// A linear program with its basis. The variables are the columns, and then the slacks.
pub struct Simplex {
    variables: Vec<Variable>,
    columns: Vec<Sparse>,
    rows: Vec<Sparse>,
    /// By row: the basic variable whose pivot is there.
    basis: Vec<usize>,
    factors: Factors,
    /// Whether the factors must be made afresh before the next pivot.
    is_stale: bool,
    /// The size of the factors when they were new, and the work that their growth has caused since.
    fresh_size: usize,
    overhead: usize,
    pub pivots: usize,
    /// The work since this was last taken, in multiplications. Where it is counted, a factor is a rough guess at the
    /// cost of one pass of that loop; it sets the relaxation's share of the time, and cannot change an optimum.
    pub steps: usize,
    /// A buffer by column, all 0 between uses.
    products: Vec<f64>,
}

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Optimal,
    /// The cutoff was passed, or the steps ran out. The duals give a bound all the same.
    Unfinished,
    /// There is no solution. With these multipliers, one for each row, the rows add up to what cannot hold.
    Infeasible(Vec<f64>),
}

/// A variable that could enter the basis.
#[derive(Clone, Copy)]
struct Candidate {
    variable: usize,
    pivot: f64,
    ratio: f64,
}

impl Simplex {
    /// A program with these costs, no rows, and every column fixed at 0.
    pub fn new(costs: &[f64]) -> Simplex {
        Simplex {
            variables: costs.iter().map(|&cost| Variable { cost, reduced_cost: cost, ..Variable::default() }).collect(),
            columns: vec![Vec::new(); costs.len()],
            rows: Vec::new(),
            basis: Vec::new(),
            factors: Factors::default(),
            is_stale: false,
            fresh_size: 0,
            overhead: 0,
            pivots: 0,
            steps: 0,
            products: vec![0.0; costs.len()],
        }
    }

    pub fn value(&self, column: usize) -> f64 {
        self.variables[column].value
    }

    pub fn objective(&self) -> f64 {
        self.variables.iter().map(|variable| variable.cost * variable.value).sum()
    }

    /// The dual value of each row.
    pub fn duals(&self) -> Vec<f64> {
        self.slacks().iter().map(|slack| -slack.reduced_cost).collect()
    }

    /// Whether a row could be dropped with no change to the solution.
    pub fn is_loose(&self, row: usize) -> bool {
        self.slacks()[row].is_basic
    }

    fn slacks(&self) -> &[Variable] {
        &self.variables[self.columns.len()..]
    }

    pub fn set_bounds(&mut self, column: usize, lower: f64, upper: f64) {
        let variable = &mut self.variables[column];
        (variable.lower, variable.upper) = (lower, upper);
    }

    /// Adds a row, whose slack joins the basis.
    pub fn add_row(&mut self, entries: Sparse, lower: f64, upper: f64) {
        let slack = Variable { lower: -upper, upper: -lower, weight: 1.0, is_basic: true, ..Variable::default() };
        self.push_row(entries, slack);
    }

    fn push_row(&mut self, entries: Sparse, slack: Variable) {
        for &(column, coefficient) in &entries {
            self.columns[column].push((self.rows.len(), coefficient));
        }
        self.steps += 4 * entries.len();
        self.rows.push(entries);
        self.variables.push(slack);
        self.is_stale = true;
    }

    /// Drops the other rows, which must be loose.
    pub fn keep_rows(&mut self, is_kept: &[bool]) {
        let slacks = self.variables.split_off(self.columns.len());
        self.columns.iter_mut().for_each(Vec::clear);
        self.is_stale = true;
        for (row, entries) in take(&mut self.rows).into_iter().enumerate().filter(|&(row, _)| is_kept[row]) {
            self.push_row(entries, slacks[row]);
        }
    }

    /// Makes the factors, the reduced costs and the values afresh, which clears the rounding error. A column that
    /// depends on the others leaves the basis for a slack.
    fn refactor(&mut self) {
        let column_count = self.columns.len();
        let basic: Vec<usize> = (0..column_count).filter(|&column| self.variables[column].is_basic).collect();
        let columns: Vec<&Sparse> = basic.iter().map(|&column| &self.columns[column]).collect();
        let is_tight: Vec<bool> = self.slacks().iter().map(|slack| !slack.is_basic).collect();
        let (factors, pivot_rows) = Factors::new(&columns, &is_tight);
        self.basis = (column_count..self.variables.len()).collect();
        for (column, row) in basic.into_iter().zip(pivot_rows) {
            match row {
                Some(row) => self.basis[row] = column,
                None => self.variables[column].is_basic = false,
            }
        }
        for &index in &self.basis {
            let variable = &mut self.variables[index];
            variable.is_basic = true;
            variable.weight = variable.weight.max(LEAST_WEIGHT);
        }
        self.steps += factors.elimination_steps;
        (self.fresh_size, self.overhead, self.is_stale) = (factors.size(), 0, false);
        self.factors = factors;
        self.price_afresh();
        self.solve_for_basic_values();
    }

    fn price_afresh(&mut self) {
        let mut duals: Vec<f64> = self.basis.iter().map(|&index| self.variables[index].cost).collect();
        self.factors.solve_transposed(&mut duals);
        for index in 0..self.variables.len() {
            let priced: f64 = self.entries(index).map(|(row, coefficient)| duals[row] * coefficient).sum();
            let variable = &mut self.variables[index];
            variable.reduced_cost = if variable.is_basic { 0.0 } else { variable.cost - priced };
        }
        self.steps += self.refactor_steps() - self.factors.elimination_steps;
    }

    fn refactor_steps(&self) -> usize {
        self.factors.elimination_steps + 4 * self.fresh_size + 20 * self.variables.len()
    }

    fn solve_for_basic_values(&mut self) {
        let mut values = vec![0.0; self.rows.len()];
        for (index, variable) in self.variables.iter().enumerate() {
            if !variable.is_basic && variable.value != 0.0 {
                self.entries(index).for_each(|(row, coefficient)| values[row] -= coefficient * variable.value);
            }
        }
        self.factors.solve(&mut values);
        self.basis.iter().zip(values).for_each(|(&index, value)| self.variables[index].value = value);
    }

    /// A variable's column of `a * x + s = 0`.
    fn entries(&self, variable: usize) -> impl Iterator<Item = (usize, f64)> {
        let of_column = self.columns.get(variable).into_iter().flatten().copied();
        of_column.chain(variable.checked_sub(self.columns.len()).map(|row| (row, 1.0)))
    }

    /// By row: how much its basic variable falls as these variables rise by these amounts.
    fn direction(&mut self, rises: &[(usize, f64)]) -> Vec<f64> {
        let mut direction = vec![0.0; self.rows.len()];
        for &(variable, rise) in rises {
            self.entries(variable).for_each(|(row, coefficient)| direction[row] += coefficient * rise);
        }
        self.steps += self.factors.solve(&mut direction) + direction.len();
        direction
    }

    /// Gives new values to some variables outside the basis. Those in it follow.
    fn shift(&mut self, moves: &[(usize, f64)]) {
        if moves.is_empty() {
            return;
        }
        let rise = |&(index, to): &(usize, f64)| (index, to - std::mem::replace(&mut self.variables[index].value, to));
        let rises: Sparse = moves.iter().map(rise).collect();
        for (row, fall) in self.direction(&rises).into_iter().enumerate() {
            self.variables[self.basis[row]].value -= fall;
        }
    }

    /// Pivots to the optimum, or until the objective passes `cutoff` or `steps` reaches `most_steps`.
    pub fn solve(&mut self, cutoff: f64, most_steps: usize) -> Outcome {
        let mut objective = self.restore_dual_feasibility();
        while let Some(row) = self.leaving_row() {
            if objective > cutoff || self.steps >= most_steps {
                return Outcome::Unfinished;
            }
            match self.pivot_on(row) {
                Ok(_) if self.is_stale => objective = self.restore_dual_feasibility(),
                Ok(gain) => objective += gain,
                Err(multipliers) => return Outcome::Infeasible(multipliers),
            }
        }
        Outcome::Optimal
    }

    /// Puts each variable outside the basis at the bound that it favours. Returns the objective.
    fn restore_dual_feasibility(&mut self) -> f64 {
        if self.is_stale {
            self.refactor();
        }
        let mut moves = Vec::new();
        for (index, variable) in self.variables.iter().enumerate().filter(|(_, variable)| !variable.is_basic) {
            let is_indifferent = variable.reduced_cost.abs() <= 2.0 * TIE;
            let favours_upper =
                if is_indifferent { variable.value >= variable.upper } else { variable.reduced_cost < 0.0 };
            let bound = if favours_upper { variable.upper } else { variable.lower };
            if bound != variable.value {
                moves.push((index, bound));
            }
        }
        self.steps += 4 * self.variables.len();
        self.shift(&moves);
        self.objective()
    }

    /// The row of the basic variable that is furthest outside its bounds, by dual steepest edge.
    fn leaving_row(&self) -> Option<usize> {
        let mut best = None;
        let mut highest = 0.0;
        for (row, &index) in self.basis.iter().enumerate() {
            let Variable { lower, upper, value, weight, .. } = self.variables[index];
            let excess = (lower - value).max(value - upper);
            if excess > FEASIBILITY && excess * excess > highest * weight {
                (best, highest) = (Some(row), excess * excess / weight);
            }
        }
        best
    }

    /// Pivots out the variable of `row`. Returns the objective's rise, or multipliers that show that none can enter.
    fn pivot_on(&mut self, row: usize) -> Result<f64, Vec<f64>> {
        let leaving = self.basis[row];
        let Variable { lower, upper, value, .. } = self.variables[leaving];
        let (bound, sign) = if value < lower { (lower, 1.0) } else { (upper, -1.0) };
        let inverse_row = self.inverse_row(row);
        let pivot_row = self.pivot_row(&inverse_row);
        let Some((entering, flips)) = self.ratio_test(&pivot_row, sign, (bound - value).abs()) else {
            return Err(inverse_row.iter().map(|entry| -sign * entry).collect());
        };
        let direction = self.direction(&[(entering.variable, 1.0)]);
        let has_drifted = (direction[row] - entering.pivot).abs() > DRIFT * entering.pivot.abs();
        if has_drifted && self.factors.size() > self.fresh_size {
            self.is_stale = true;
            return Ok(0.0);
        }

        let mut gain: f64 = flips
            .iter()
            .map(|&(index, to)| self.variables[index].reduced_cost * (to - self.variables[index].value))
            .sum();
        self.shift(&flips);
        let rise = (self.variables[leaving].value - bound) / entering.pivot;
        gain += rise * self.variables[entering.variable].reduced_cost;
        let dual_step = self.variables[entering.variable].reduced_cost / entering.pivot;
        for &(index, entry) in &pivot_row {
            self.variables[index].reduced_cost -= dual_step * entry;
        }
        let weight = self.move_basic_variables(rise, row, &direction, inverse_row);

        let old = &mut self.variables[leaving];
        *old = Variable { value: bound, reduced_cost: -dual_step, is_basic: false, ..*old };
        let new = &mut self.variables[entering.variable];
        *new = Variable { value: new.value + rise, reduced_cost: 0.0, weight, is_basic: true, ..*new };
        self.basis[row] = entering.variable;
        self.factors.replace(row, &direction);
        self.pivots += 1;
        self.overhead += 2 * (self.factors.size() - self.fresh_size);
        self.is_stale = has_drifted || self.overhead > self.refactor_steps();
        Ok(gain)
    }

    /// Updates the values and the weights (Forrest and Goldfarb, 1992) as the entering variable rises, and
    /// returns its weight.
    fn move_basic_variables(&mut self, rise: f64, row: usize, direction: &[f64], inverse_row: Vec<f64>) -> f64 {
        let weight: f64 = inverse_row.iter().map(|entry| entry * entry).sum();
        let mut overlaps = inverse_row;
        self.steps += self.factors.solve(&mut overlaps) + 6 * self.rows.len();
        for (other, &fall) in direction.iter().enumerate().filter(|(_, fall)| **fall != 0.0) {
            let (variable, ratio) = (&mut self.variables[self.basis[other]], fall / direction[row]);
            variable.value -= rise * fall;
            variable.weight = (variable.weight + ratio * (ratio * weight - 2.0 * overlaps[other])).max(LEAST_WEIGHT);
        }
        (weight / (direction[row] * direction[row])).max(LEAST_WEIGHT)
    }

    fn inverse_row(&mut self, row: usize) -> Vec<f64> {
        let mut inverse_row = vec![0.0; self.rows.len()];
        inverse_row[row] = 1.0;
        self.factors.solve_transposed(&mut inverse_row);
        self.steps += 2 * self.factors.size();
        inverse_row
    }

    /// The variables outside the basis, each with how much the basic one of this row of the inverse falls as it rises.
    fn pivot_row(&mut self, inverse_row: &[f64]) -> Sparse {
        let mut entries = Vec::new();
        for (row, &multiplier) in inverse_row.iter().enumerate().filter(|(_, entry)| entry.abs() > NOISE) {
            if !self.is_loose(row) {
                entries.push((self.columns.len() + row, multiplier));
            }
            for &(column, coefficient) in &self.rows[row] {
                self.products[column] += multiplier * coefficient;
            }
            self.steps += 5 + self.rows[row].len();
        }
        for (column, product) in self.products.iter_mut().enumerate().filter(|(_, product)| **product != 0.0) {
            let entry = take(product);
            if entry.abs() > NOISE && !self.variables[column].is_basic {
                entries.push((column, entry));
            }
        }
        self.steps += self.variables.len() + 20 * entries.len();
        entries
    }

    /// The long-step rule: passes the variables that can go to their other bound without making up the `shortfall`.
    /// Returns the one that enters, and those moves. `sign` is that of the change that the leaving variable needs.
    fn ratio_test(&self, pivot_row: &[(usize, f64)], sign: f64, mut shortfall: f64) -> Option<(Candidate, Sparse)> {
        let mut candidates = Vec::new();
        for &(index, pivot) in pivot_row.iter().filter(|(_, pivot)| pivot.abs() > LEAST_PIVOT) {
            let Variable { lower, upper, value, reduced_cost, .. } = self.variables[index];
            let can_help = if pivot * sign < 0.0 { value < upper } else { value > lower };
            if can_help {
                candidates.push(Candidate { variable: index, pivot, ratio: (-sign * reduced_cost / pivot).max(0.0) });
            }
        }
        let mut queue: BinaryHeap<_> = candidates
            .iter()
            .enumerate()
            .map(|(at, candidate)| Reverse((candidate.ratio.abs().to_bits(), at)))
            .collect();
        let mut by_ratio = std::iter::from_fn(|| queue.pop().map(|Reverse((_, at))| candidates[at]));
        let mut flips = Vec::new();
        let mut entering = loop {
            let candidate = by_ratio.next()?;
            let Variable { lower, upper, value, .. } = self.variables[candidate.variable];
            shortfall -= candidate.pivot.abs() * (upper - lower);
            if shortfall <= FEASIBILITY {
                break candidate;
            }
            flips.push((candidate.variable, if value < upper { upper } else { lower }));
        };
        // Harris's rule: of the ratios that are tied within the precision, the one with the largest pivot is taken.
        let mut limit = entering.ratio + TIE / entering.pivot.abs();
        while let Some(tied) = by_ratio.next().filter(|candidate| candidate.ratio <= limit) {
            limit = limit.min(tied.ratio + TIE / tied.pivot.abs());
            if tied.pivot.abs() > entering.pivot.abs() {
                entering = tied;
            }
        }
        Some((entering, flips))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The most of `3x + 2y`, with `x + y <= 4` and `x + 3y <= 6`, and both from 0 to 3.
    fn example() -> Simplex {
        let mut simplex = Simplex::new(&[-3.0, -2.0]);
        simplex.set_bounds(0, 0.0, 3.0);
        simplex.set_bounds(1, 0.0, 3.0);
        simplex.add_row(vec![(0, 1.0), (1, 1.0)], 0.0, 4.0);
        simplex.add_row(vec![(0, 1.0), (1, 3.0)], 0.0, 6.0);
        simplex
    }

    fn optimum(simplex: &mut Simplex) -> [f64; 2] {
        assert_eq!(simplex.solve(f64::MAX, usize::MAX), Outcome::Optimal);
        [0, 1].map(|column| (simplex.value(column) * 1e6).round() / 1e6)
    }

    #[test]
    fn it_goes_on_after_new_bounds_new_rows_and_dropped_rows() {
        let mut simplex = example();
        assert_eq!(optimum(&mut simplex), [3.0, 1.0]);
        simplex.set_bounds(0, 0.0, 1.5);
        assert_eq!(optimum(&mut simplex), [1.5, 1.5]);
        simplex.add_row(vec![(0, 2.0), (1, 1.0)], 0.0, 3.0);
        assert_eq!(optimum(&mut simplex), [0.6, 1.8]);
        let pivots = simplex.pivots;
        simplex.keep_rows(&[false, true, true]);
        assert_eq!((optimum(&mut simplex), simplex.pivots), ([0.6, 1.8], pivots));
    }

    #[test]
    fn infeasibility_comes_with_the_rows_that_show_it() {
        let mut simplex = example();
        simplex.set_bounds(1, 2.5, 3.0);
        let Outcome::Infeasible(multipliers) = simplex.solve(f64::MAX, usize::MAX) else { panic!() };
        assert!(multipliers[0] == 0.0 && multipliers[1] < 0.0, "{multipliers:?}");
    }
}
