//! What neighbourhoods know of the model: which variables matter, and what ties them together.

use crate::constraints::{AtMost, Subtours};
use crate::core::Shape;
use crate::optimise::precedences::{Precedence, Precedences};
use crate::optimise::shared::Shared;
use crate::{Int, Lit, Model, Variable};
use std::collections::BTreeSet;

/// A constraint on more than this part of all the variables says little of which belong together.
const LARGEST_SCOPE: f64 = 0.25;

pub(super) struct Structure {
    pub decisions: Vec<Variable>,
    /// The decisions whose values have literals. Other integers, such as times and loads, mostly follow from these.
    pub choices: Vec<Variable>,
    pub booleans: Vec<Variable>,
    /// The successors of the largest circuit.
    pub successors: Vec<Int>,
    /// The conditional precedences, each as its guard and its ends; and all those ends.
    pub orders: Vec<(Lit, [Variable; 2])>,
    pub times: Vec<Variable>,
    /// The variables of each sum and each long clause, in the order of the model; and by variable, its scopes.
    pub scopes: Vec<Vec<Variable>>,
    pub scopes_of: Vec<Vec<usize>>,
}

impl Structure {
    pub fn of(model: &Model, shared: &Shared) -> Structure {
        let state = model.state();
        let cost = state.variable_of(shared.cost.x);
        let is_useful = |&variable: &Variable| {
            Some(variable) != cost && variable.index() < shared.variable_count && state.size(variable) > 1
        };
        let all: Vec<Variable> = state.variables().filter(is_useful).collect();
        let marked = model.records.decisions.iter().filter_map(|&x| state.variable_of(x));
        let mut decisions: Vec<Variable> = marked.filter(is_useful).collect();
        if decisions.len() < 2 {
            decisions.clone_from(&all);
        }
        let is_choice = |&variable: &Variable| match state.shapes[variable.index()] {
            Shape::Int(x) => {
                state.size(variable) > 2 && 2 * state.equality_lits(x).len() as u64 >= state.size(variable)
            }
            Shape::Choice(_) => true,
        };

        let order = |precedence: &Precedence| {
            let [from, to] = [precedence.from, precedence.to].map(|end| state.variable_of(end.int()).filter(is_useful));
            let is_of_model = state.owner(precedence.guard).is_some_and(|owner| is_useful(&owner));
            is_of_model.then_some((precedence.guard, [from?, to?]))
        };
        let orders: Vec<_> = Precedences::of(model).all.iter().filter_map(order).collect();
        let times: BTreeSet<usize> = orders.iter().flat_map(|(_, ends)| ends.map(Variable::index)).collect();

        let mut scopes = scopes(model);
        scopes.iter_mut().for_each(|scope| scope.retain(is_useful));
        scopes.retain(|scope| scope.len() > 1 && scope.len() as f64 <= LARGEST_SCOPE * all.len() as f64);
        let mut scopes_of = vec![Vec::new(); shared.variable_count];
        for (index, scope) in scopes.iter().enumerate() {
            scope.iter().for_each(|variable| scopes_of[variable.index()].push(index));
        }
        let circuits = model.store.propagators.iter().flatten().filter_map(|posted| posted.propagator.downcast());
        let successors = circuits.map(|circuit: &Subtours| &circuit.successors).max_by_key(|nodes| nodes.len());
        Structure {
            choices: decisions.iter().copied().filter(is_choice).collect(),
            booleans: all.iter().copied().filter(|&variable| state.size(variable) == 2).collect(),
            successors: successors.cloned().unwrap_or_default(),
            times: all.iter().copied().filter(|variable| times.contains(&variable.index())).collect(),
            decisions,
            orders,
            scopes,
            scopes_of,
        }
    }
}

fn scopes(model: &Model) -> Vec<Vec<Variable>> {
    let state = model.state();
    let mut scopes: Vec<Vec<Variable>> = Vec::new();
    for (terms, _) in state.pseudo_boolean.iter() {
        scopes.push(terms.iter().filter_map(|term| state.owner(term.lit)).collect());
    }
    for sum in model.store.propagators.iter().flatten().filter_map(|posted| posted.propagator.downcast::<AtMost>()) {
        scopes.push(
            sum.terms.iter().filter_map(|term| state.variable_of(term.x)).chain(state.owner(sum.guard)).collect(),
        );
    }
    scopes.extend(state.clauses.long_of_model().map(|clause| clause.filter_map(|lit| state.owner(lit)).collect()));
    for scope in &mut scopes {
        scope.sort_unstable_by_key(|variable| variable.index());
        scope.dedup();
    }
    // An equation is two inequalities.
    scopes.dedup();
    scopes
}
