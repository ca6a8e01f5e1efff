//! The dual simplex method, in floating point. Nothing that it says is trusted: see `certificate.rs`.
//!
//! Each row `i` has a *slack* `s = a * x`, and every variable has two finite bounds. So any basis is dual
//! feasible, with each other variable at the bound that its reduced cost favours, and the method can go on
//! from where it stopped after any change of bounds. The inverse of the basis is kept whole, which suits
//! a few hundred rows, and gives the weights of dual steepest edge for nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// How far a value may lie outside its bounds.
const FEASIBILITY: f64 = 1e-6;
const LEAST_PIVOT: f64 = 1e-7;
/// An entry of the inverse that is smaller than this is rounding error.
const NOISE: f64 = 1e-11;
/// Ratios are compared, and reduced costs told from 0, to this precision.
const TIE: f64 = 1e-9;

#[derive(Clone, Copy, Default)]
struct Variable {
    cost: f64,
    lower: f64,
    upper: f64,
    value: f64,
    reduced_cost: f64,
    is_basic: bool,
}

/// A linear program with its basis. The variables are the columns, and then the slacks.
pub struct Simplex {
    variables: Vec<Variable>,
    /// By column: its rows, with the coefficients.
    columns: Vec<Vec<(usize, f64)>>,
    /// By row: its columns, with the coefficients.
    rows: Vec<Vec<(usize, f64)>>,
    /// By place in the basis: the variable, its row of the inverse, and the square of that row's norm.
    basis: Vec<usize>,
    inverse: Vec<Vec<f64>>,
    norms: Vec<f64>,
    /// The pivots since the inverse was last made afresh.
    pub pivots: usize,
    /// The work since this was last taken, in multiplications. Where it is counted, a factor is a rough guess at the
    /// cost of one pass of that loop; it sets the relaxation's share of the time, and cannot change an optimum.
    pub steps: usize,
    /// A buffer by variable, all 0 between uses.
    pivot_row: Vec<f64>,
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
            inverse: Vec::new(),
            norms: Vec::new(),
            pivots: 0,
            steps: 0,
            pivot_row: vec![0.0; costs.len()],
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
        self.slacks().iter().map(|slack| slack.reduced_cost).collect()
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
    pub fn add_row(&mut self, entries: Vec<(usize, f64)>, lower: f64, upper: f64) {
        let row = self.rows.len();
        let mut inverse_row = vec![0.0; row];
        for &(column, coefficient) in &entries {
            self.columns[column].push((row, coefficient));
            self.pivot_row[column] = coefficient;
        }
        for (&variable, basic_row) in self.basis.iter().zip(&mut self.inverse) {
            let coefficient = self.pivot_row[variable];
            if coefficient != 0.0 {
                inverse_row.iter_mut().zip(&*basic_row).for_each(|(entry, other)| *entry += coefficient * other);
                self.steps += row;
            }
            basic_row.push(0.0);
        }
        inverse_row.push(-1.0);
        let mut value = 0.0;
        for &(column, coefficient) in &entries {
            self.pivot_row[column] = 0.0;
            value += coefficient * self.variables[column].value;
        }
        self.basis.push(self.variables.len());
        self.variables.push(Variable { lower, upper, value, is_basic: true, ..Variable::default() });
        self.pivot_row.push(0.0);
        self.norms.push(inverse_row.iter().map(|entry| entry * entry).sum());
        self.inverse.push(inverse_row);
        self.rows.push(entries);
        self.steps += 4 * row;
    }

    /// Makes everything afresh from the rows that are kept, which clears the rounding error. The basis stays as far
    /// as it can.
    pub fn rebuild(&mut self, is_kept: &[bool]) {
        let column_count = self.columns.len();
        let slacks = self.variables.split_off(column_count);
        let basic_columns: Vec<usize> = (0..column_count).filter(|&column| self.variables[column].is_basic).collect();
        self.columns.iter_mut().for_each(Vec::clear);
        self.pivot_row.truncate(column_count);
        (self.basis, self.inverse, self.norms) = Default::default();
        let mut is_tight = Vec::new();
        for (row, entries) in std::mem::take(&mut self.rows).into_iter().enumerate() {
            if is_kept[row] {
                self.add_row(entries, slacks[row].lower, slacks[row].upper);
                is_tight.push(!slacks[row].is_basic);
            }
        }
        // Each column that was basic takes the place of the tight slack with the largest pivot.
        for column in basic_columns {
            self.variables[column].is_basic = false;
            let direction = self.direction(column);
            let places = (0..direction.len()).filter(|&place| is_tight[place] && direction[place].abs() > LEAST_PIVOT);
            if let Some(place) = places.max_by(|&a, &b| direction[a].abs().total_cmp(&direction[b].abs())) {
                is_tight[place] = false;
                self.exchange(place, column, &direction);
            }
        }
        self.price_afresh();
        self.pivots = 0;
    }

    fn price_afresh(&mut self) {
        let mut duals = vec![0.0; self.rows.len()];
        for (&variable, inverse_row) in self.basis.iter().zip(&self.inverse) {
            let cost = self.variables[variable].cost;
            duals.iter_mut().zip(inverse_row).for_each(|(dual, entry)| *dual += cost * entry);
        }
        for index in 0..self.variables.len() {
            let priced: f64 = self.entries(index).map(|(row, coefficient)| duals[row] * coefficient).sum();
            let variable = &mut self.variables[index];
            variable.reduced_cost = if variable.is_basic { 0.0 } else { variable.cost - priced };
        }
        self.steps += self.rows.len().pow(2) + self.variables.len();
    }

    /// A variable's column of `a * x - s = 0`.
    fn entries(&self, variable: usize) -> impl Iterator<Item = (usize, f64)> {
        let of_column = self.columns.get(variable).into_iter().flatten().copied();
        of_column.chain(variable.checked_sub(self.columns.len()).map(|row| (row, -1.0)))
    }

    /// By place: how much each basic variable falls as this one rises.
    fn direction(&mut self, variable: usize) -> Vec<f64> {
        let entries: Vec<(usize, f64)> = self.entries(variable).collect();
        self.times_inverse(&entries)
    }

    fn times_inverse(&mut self, entries: &[(usize, f64)]) -> Vec<f64> {
        self.steps += (2 + entries.len()) * self.inverse.len();
        let product = |inverse_row: &Vec<f64>| entries.iter().map(|&(row, entry)| inverse_row[row] * entry).sum();
        self.inverse.iter().map(product).collect()
    }

    /// Gives new values to some variables outside the basis. Those in it follow.
    fn shift(&mut self, moves: &[(usize, f64)]) {
        if moves.is_empty() {
            return;
        }
        let mut changes = vec![0.0; self.rows.len()];
        for &(variable, value) in moves {
            let change = value - std::mem::replace(&mut self.variables[variable].value, value);
            self.entries(variable).for_each(|(row, coefficient)| changes[row] += coefficient * change);
        }
        let changes: Vec<(usize, f64)> = changes.into_iter().enumerate().filter(|&(_, change)| change != 0.0).collect();
        for (place, fall) in self.times_inverse(&changes).into_iter().enumerate() {
            self.variables[self.basis[place]].value -= fall;
        }
    }

    /// Pivots to the optimum, or until the objective passes `cutoff` or `steps` reaches `most_steps`.
    pub fn solve(&mut self, cutoff: f64, most_steps: usize) -> Outcome {
        self.move_to_favoured_bounds();
        let mut objective = self.objective();
        while let Some(place) = self.leaving_place() {
            if objective > cutoff || self.steps >= most_steps {
                return Outcome::Unfinished;
            }
            match self.pivot_on(place) {
                Ok(gain) => objective += gain,
                Err(multipliers) => return Outcome::Infeasible(multipliers),
            }
        }
        Outcome::Optimal
    }

    fn move_to_favoured_bounds(&mut self) {
        let mut moves = Vec::new();
        for (index, variable) in self.variables.iter().enumerate().filter(|(_, variable)| !variable.is_basic) {
            let is_indifferent = variable.reduced_cost.abs() <= TIE;
            let favours_upper =
                if is_indifferent { variable.value >= variable.upper } else { variable.reduced_cost < 0.0 };
            let bound = if favours_upper { variable.upper } else { variable.lower };
            if bound != variable.value {
                moves.push((index, bound));
            }
        }
        self.steps += 4 * self.variables.len();
        self.shift(&moves);
    }

    /// The place in the basis of the variable that is furthest outside its bounds, by dual steepest edge.
    fn leaving_place(&self) -> Option<usize> {
        let mut best = None;
        let mut highest = 0.0;
        for (place, (&index, norm)) in self.basis.iter().zip(&self.norms).enumerate() {
            let Variable { lower, upper, value, .. } = self.variables[index];
            let excess = (lower - value).max(value - upper);
            if excess > FEASIBILITY && excess * excess > highest * norm {
                (best, highest) = (Some(place), excess * excess / norm);
            }
        }
        best
    }

    /// Pivots out the variable at `place`. Returns the objective's rise, or multipliers that show that none can enter.
    fn pivot_on(&mut self, place: usize) -> Result<f64, Vec<f64>> {
        let leaving = self.basis[place];
        let Variable { lower, upper, value, .. } = self.variables[leaving];
        let (bound, sign) = if value < lower { (lower, 1.0) } else { (upper, -1.0) };
        let pivot_row = self.pivot_row(place);
        let Some((entering, flips)) = self.ratio_test(&pivot_row, sign, (bound - value).abs()) else {
            return Err(self.inverse[place].iter().map(|entry| -sign * entry).collect());
        };

        let mut gain: f64 = flips
            .iter()
            .map(|&(index, to)| self.variables[index].reduced_cost * (to - self.variables[index].value))
            .sum();
        self.shift(&flips);
        let direction = self.direction(entering.variable);
        let rise = (self.variables[leaving].value - bound) / entering.pivot;
        gain += rise * self.variables[entering.variable].reduced_cost;
        for (&index, fall) in self.basis.iter().zip(&direction) {
            self.variables[index].value -= rise * fall;
        }
        self.variables[entering.variable].value += rise;
        self.variables[leaving].value = bound;

        let dual_step = self.variables[entering.variable].reduced_cost / entering.pivot;
        for &(index, entry) in &pivot_row {
            self.variables[index].reduced_cost -= dual_step * entry;
        }
        self.variables[entering.variable].reduced_cost = 0.0;
        self.variables[leaving].reduced_cost = -dual_step;
        self.exchange(place, entering.variable, &direction);
        Ok(gain)
    }

    /// The variables outside the basis, each with how much the one at `place` falls as it rises.
    fn pivot_row(&mut self, place: usize) -> Vec<(usize, f64)> {
        let mut entries = Vec::new();
        for (row, &multiplier) in self.inverse[place].iter().enumerate().filter(|(_, entry)| **entry != 0.0) {
            entries.push((self.columns.len() + row, -multiplier));
            for &(column, coefficient) in &self.rows[row] {
                if self.pivot_row[column] == 0.0 {
                    entries.push((column, 0.0));
                }
                self.pivot_row[column] += multiplier * coefficient;
            }
            self.steps += 3 * self.rows[row].len();
        }
        for (index, entry) in &mut entries {
            *entry += std::mem::take(&mut self.pivot_row[*index]);
        }
        entries.retain(|&(index, entry)| entry.abs() > NOISE && !self.variables[index].is_basic);
        self.steps += 4 * self.rows.len() + 20 * entries.len();
        entries
    }

    /// The long-step rule: passes the variables that can go to their other bound without making up the `shortfall`.
    /// Returns the one that enters, and those moves. `sign` is that of the change that the leaving variable needs.
    fn ratio_test(
        &self,
        pivot_row: &[(usize, f64)],
        sign: f64,
        mut shortfall: f64,
    ) -> Option<(Candidate, Vec<(usize, f64)>)> {
        let mut candidates = Vec::new();
        for &(index, pivot) in pivot_row.iter().filter(|(_, pivot)| pivot.abs() > LEAST_PIVOT) {
            let Variable { lower, upper, value, reduced_cost, .. } = self.variables[index];
            let can_help = if pivot * sign < 0.0 { value < upper } else { value > lower };
            if can_help {
                candidates.push(Candidate { variable: index, pivot, ratio: (-sign * reduced_cost / pivot).max(0.0) });
            }
        }
        // Ratios that are tied count as equal, and the largest pivot among them comes first.
        let order = |candidate: &Candidate| ((candidate.ratio / TIE) as u64, Reverse(candidate.pivot.abs().to_bits()));
        let mut queue: BinaryHeap<_> =
            candidates.iter().enumerate().map(|(at, candidate)| Reverse((order(candidate), at))).collect();
        let mut flips = Vec::new();
        loop {
            let Reverse((_, at)) = queue.pop()?;
            let candidate = candidates[at];
            let Variable { lower, upper, value, .. } = self.variables[candidate.variable];
            shortfall -= candidate.pivot.abs() * (upper - lower);
            if shortfall <= FEASIBILITY {
                return Some((candidate, flips));
            }
            flips.push((candidate.variable, if value < upper { upper } else { lower }));
        }
    }

    /// Puts a variable into the basis at `place`, given its `direction`.
    fn exchange(&mut self, place: usize, entering: usize, direction: &[f64]) {
        self.variables[self.basis[place]].is_basic = false;
        self.variables[entering].is_basic = true;
        self.basis[place] = entering;
        self.inverse[place].iter_mut().for_each(|entry| *entry /= direction[place]);
        let entries: Vec<(usize, f64)> =
            self.inverse[place].iter().copied().enumerate().filter(|&(_, entry)| entry != 0.0).collect();
        self.norms[place] = entries.iter().map(|(_, entry)| entry * entry).sum();
        for (other, &factor) in
            direction.iter().enumerate().filter(|&(other, factor)| other != place && factor.abs() > NOISE)
        {
            let (inverse_row, norm) = (&mut self.inverse[other], &mut self.norms[other]);
            for &(row, entry) in &entries {
                let old = inverse_row[row];
                let new = old - factor * entry;
                inverse_row[row] = if new.abs() > NOISE { new } else { 0.0 };
                *norm += new * new - old * old;
            }
            *norm = norm.max(NOISE);
            self.steps += 2 * entries.len();
        }
        self.pivots += 1;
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
    fn it_goes_on_after_new_bounds_new_rows_and_a_rebuild() {
        let mut simplex = example();
        assert_eq!(optimum(&mut simplex), [3.0, 1.0]);
        simplex.set_bounds(0, 0.0, 1.5);
        assert_eq!(optimum(&mut simplex), [1.5, 1.5]);
        simplex.add_row(vec![(0, 2.0), (1, 1.0)], 0.0, 3.0);
        assert_eq!(optimum(&mut simplex), [0.6, 1.8]);
        simplex.rebuild(&[false, true, true]);
        assert_eq!((optimum(&mut simplex), simplex.pivots), ([0.6, 1.8], 0));
    }

    #[test]
    fn infeasibility_comes_with_the_rows_that_show_it() {
        let mut simplex = example();
        simplex.set_bounds(1, 2.5, 3.0);
        let Outcome::Infeasible(multipliers) = simplex.solve(f64::MAX, usize::MAX) else { panic!() };
        assert!(multipliers[0] == 0.0 && multipliers[1] < 0.0, "{multipliers:?}");
    }
}
