//! Which variables a neighbourhood frees, and what it keeps of the rest.

use super::structure::Structure;
use crate::core::Shape;
use crate::optimise::shared::Shared;
use crate::{Atom, Best, Lit, Random, State, Variable};
use std::collections::{BTreeMap, VecDeque};

/// The distance of a variable that a pattern does not reach.
const FAR: u64 = u64::MAX;

/// A value of the relaxation this near to an integer counts as that integer.
const LEAST_DIFFERENCE: f64 = 0.01;

/// Which variables are freed together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pattern {
    Scattered,
    /// Two runs in the order of the variables.
    Runs,
    /// The variables whose values are nearest to those of one or two chosen at random: for times, windows.
    NearValues,
    /// The variables that have some values, such as the items of some bins.
    SameValues,
    /// The variables of constraints that follow each other in the model, such as the days of a week.
    Constraints,
    /// The variables that constraints tie most closely to one chosen at random.
    Connected,
    /// A few stretches of a circuit.
    Segments,
    /// The variables on which the relaxation and the best solution differ most (RINS; Danna and others, 2005).
    Disagreement,
    /// The columns that are fractional in the relaxation, and some others. The rest keep their values there, so
    /// this may lead far from the best solution (RENS; Berthold, 2014).
    Fractions,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Keeping {
    /// Each variable that is not freed keeps its value.
    Values,
    /// Times that are not freed keep their order, and may slide.
    Order,
}

#[derive(Clone)]
pub(super) struct Recipe {
    pub variables: Vec<Variable>,
    pub pattern: Pattern,
    pub keeping: Keeping,
}

impl Recipe {
    /// The recipes that suit a model.
    pub fn all(structure: &Structure, state: &State) -> Vec<Recipe> {
        let Structure { decisions, choices, booleans, successors, times, .. } = structure;
        let mut recipes = Vec::new();
        let mut add = |variables: &[Variable], keeping, patterns: &[Pattern]| {
            let is_of_use = |pattern: &&Pattern| match pattern {
                Pattern::NearValues | Pattern::SameValues => variables.iter().any(|&variable| state.size(variable) > 2),
                Pattern::Constraints | Pattern::Connected => !structure.scopes.is_empty(),
                _ => true,
            };
            let patterns = patterns.iter().filter(is_of_use).filter(|_| variables.len() >= 2);
            recipes.extend(patterns.map(|&pattern| Recipe { variables: variables.to_vec(), pattern, keeping }));
        };
        add(
            decisions,
            Keeping::Values,
            &[
                Pattern::Fractions,
                Pattern::Disagreement,
                Pattern::Scattered,
                Pattern::Runs,
                Pattern::NearValues,
                Pattern::Constraints,
                Pattern::Connected,
            ],
        );
        add(choices, Keeping::Values, &[Pattern::SameValues]);
        if choices != decisions {
            add(choices, Keeping::Values, &[Pattern::Disagreement, Pattern::Scattered, Pattern::Runs]);
        }
        if booleans != decisions {
            add(booleans, Keeping::Values, &[Pattern::Scattered, Pattern::Runs]);
        }
        let successors: Vec<Variable> = successors.iter().filter_map(|&x| state.variable_of(x)).collect();
        add(&successors, Keeping::Values, &[Pattern::Segments]);
        add(times, Keeping::Order, &[Pattern::NearValues, Pattern::Runs, Pattern::Scattered]);
        recipes
    }

    /// What is kept of the best solution when this `part` of the variables is freed.
    pub fn kept(
        &self,
        part: f64,
        structure: &Structure,
        shared: &Shared,
        state: &State,
        random: &mut Random,
    ) -> Vec<Atom> {
        let best = shared.best.as_ref().expect("neighbourhoods are searched once there is a solution");
        let free_count = ((self.variables.len() as f64 * part) as usize + 1).min(self.variables.len());
        let mut distances = vec![FAR; state.shapes.len()];
        match self.pattern {
            Pattern::Fractions => return integral_columns(part, shared, random),
            Pattern::Scattered => {}
            Pattern::Runs | Pattern::NearValues | Pattern::SameValues => {
                self.by_place_or_value(&mut distances, best, state, random)
            }
            Pattern::Constraints => by_constraint(&mut distances, structure, random),
            Pattern::Connected => {
                by_connection(&mut distances, self.variables[random.below(self.variables.len())], structure)
            }
            Pattern::Segments => along_circuit(&mut distances, structure, best, state, random),
            Pattern::Disagreement => by_disagreement(&mut distances, shared, best, state),
        }
        let mut variables = self.variables.clone();
        random.shuffle(&mut variables);
        variables.sort_by_key(|variable| distances[variable.index()]);
        let (free, others) = variables.split_at(free_count);
        match self.keeping {
            Keeping::Values => others.iter().flat_map(|&variable| keeping(variable, best, state)).flatten().collect(),
            Keeping::Order => {
                let mut is_free = vec![false; state.shapes.len()];
                free.iter().for_each(|variable| is_free[variable.index()] = true);
                let stays = |(guard, ends): &&(Lit, [Variable; 2])| {
                    best.holds(*guard) && !ends.iter().any(|end| is_free[end.index()])
                };
                structure.orders.iter().filter(stays).map(|&(guard, _)| guard.into()).collect()
            }
        }
    }

    fn by_place_or_value(&self, distances: &mut [u64], best: &Best, state: &State, random: &mut Random) {
        let value = |place: usize| value_in(best, self.variables[place], state);
        let first = random.below(self.variables.len());
        let is_one_window = self.keeping == Keeping::Order && self.pattern == Pattern::NearValues;
        let centres = [first, if is_one_window { first } else { random.below(self.variables.len()) }];
        let mut ranks = BTreeMap::new();
        for (place, variable) in self.variables.iter().enumerate() {
            distances[variable.index()] = match self.pattern {
                Pattern::Runs => centres.map(|centre| place.abs_diff(centre) as u64).into_iter().fold(FAR, u64::min),
                Pattern::NearValues => {
                    centres.map(|centre| value(place).abs_diff(value(centre))).into_iter().fold(FAR, u64::min)
                }
                _ => *ranks.entry(value(place)).or_insert_with(|| random.bits()),
            };
        }
    }
}

fn by_constraint(distances: &mut [u64], structure: &Structure, random: &mut Random) {
    let centre = random.below(structure.scopes.len());
    for (distance, scopes) in distances.iter_mut().zip(&structure.scopes_of) {
        *distance = scopes.iter().map(|scope| scope.abs_diff(centre) as u64).fold(FAR, u64::min);
    }
}

/// Numbers the variables in the order of a breadth-first search.
fn by_connection(distances: &mut [u64], first: Variable, structure: &Structure) {
    let mut is_visited = vec![false; structure.scopes.len()];
    let mut queue = VecDeque::from([first]);
    let mut count = 0;
    distances[first.index()] = 0;
    while let Some(variable) = queue.pop_front() {
        for &scope in &structure.scopes_of[variable.index()] {
            if std::mem::replace(&mut is_visited[scope], true) {
                continue;
            }
            count += 1;
            for &other in &structure.scopes[scope] {
                if distances[other.index()] == FAR {
                    distances[other.index()] = count;
                    queue.push_back(other);
                }
            }
        }
    }
}

fn along_circuit(distances: &mut [u64], structure: &Structure, best: &Best, state: &State, random: &mut Random) {
    let successors = &structure.successors;
    for _ in 0..2 + random.below(4) {
        let mut next = Some(successors[random.below(successors.len())]);
        for step in 0..successors.len() as u64 {
            let Some(successor) = next else { break };
            if let Some(variable) = state.variable_of(successor) {
                distances[variable.index()] = distances[variable.index()].min(step);
            }
            // Under a guard that fails, a successor may be no node.
            next = usize::try_from(best.int(successor)).ok().and_then(|node| successors.get(node).copied());
        }
    }
}

fn by_disagreement(distances: &mut [u64], shared: &Shared, best: &Best, state: &State) {
    for (x, value) in shared.relaxation.iter().flat_map(|relaxation| relaxation.solution()) {
        let Some(variable) = state.variable_of(x).filter(|variable| variable.index() < shared.variable_count) else {
            continue;
        };
        let difference = (value - best.int(x) as f64).abs();
        if difference > LEAST_DIFFERENCE {
            distances[variable.index()] = 0;
        }
    }
}

/// The atoms that keep the relaxation's integral values, but for a `part` of them.
fn integral_columns(part: f64, shared: &Shared, random: &mut Random) -> Vec<Atom> {
    let columns = shared.relaxation.iter().flat_map(|relaxation| relaxation.solution());
    let integral = columns.filter(|(_, value)| (value - value.round()).abs() <= LEAST_DIFFERENCE);
    let kept = integral.filter(|_| random.bits() as f64 >= part * u64::MAX as f64);
    kept.flat_map(|(x, value)| [x.at_least(value.round() as i64), x.at_most(value.round() as i64)]).collect()
}

/// The atoms that keep a variable at its value, unless that has been ruled out.
fn keeping(variable: Variable, best: &Best, state: &State) -> [Option<Atom>; 2] {
    let value = value_in(best, variable, state);
    match state.shapes[variable.index()] {
        Shape::Int(x) if state.holds(x.differs(value)) => [None, None],
        Shape::Int(x) => [x.at_least(value), x.at_most(value)].map(Some),
        Shape::Choice(_) => [Some(Lit::from_index(value as usize).into()), None],
    }
}

/// An integer's value, or the index of the literal that a choice has chosen.
fn value_in(best: &Best, variable: Variable, state: &State) -> i64 {
    match &state.shapes[variable.index()] {
        Shape::Int(x) => best.int(*x),
        Shape::Choice(lits) => {
            let chosen = lits.clone().find(|&index| best.holds(Lit::from_index(index as usize)));
            chosen.expect("a solution makes each choice").into()
        }
    }
}
