//! Reading a model as linear constraints.
//!
//! First come the sums and the global constraints that always hold. Clauses, conditional sums, tables and the
//! encodings of integers are weak or many, so they are taken only where they bear on columns that there are already.

use super::certificate::Cost;
use super::columns::GREATEST_VALUE;
use super::cuts::{Automaton, Tour};
use super::rows::Rows;
use crate::constraints::{AtMost, Element, Energy, Maximum, Regular, Subtours};
use crate::core::{Base, Map, Resolved, Shape};
use crate::model::{TableSupports, WeightedChoice};
use crate::optimise::linear_cost::LinearCost;
use crate::optimise::precedences::Precedences;
use crate::{Int, Lit, Model, State, Term};
use std::collections::BTreeSet;

/// The most values of an integer whose equality literals are tied to it.
const MOST_VALUES: usize = 500;

const MOST_CLIQUE_STEPS: usize = 2_000_000;

impl Rows<'_> {
    /// Makes the columns of the cost. An `element` over constants is replaced by the literals of its entries.
    pub(super) fn cost(&mut self, x: Int, linear: &LinearCost, model: &Model) -> Option<Cost> {
        let choices = model.records.weighted_choices.iter();
        let choice_of: Map<Base, &WeightedChoice> =
            choices.map(|choice| (choice.result.unfolded().1, choice)).collect();
        let mut cost = Cost { x, weights: Vec::new(), constant: linear.constant };
        for &term in &linear.terms {
            let choice = choice_of.get(&term.x.unfolded().1);
            let by_entry = choice.and_then(|choice| by_entry(term, choice));
            if let Some(choice) = choice.filter(|_| by_entry.is_some()) {
                self.exactly_one(choice.options.iter().map(|&(_, lit)| lit));
            }
            for term in by_entry.unwrap_or_else(|| vec![term]) {
                if let Some(value) = self.state.fixed(term.x) {
                    cost.constant += term.at(value);
                    continue;
                }
                let column = self.admits(term.x).then(|| self.columns.add(term.x))?;
                let (sign, _, offset) = term.x.unfolded();
                cost.weights.resize(self.columns.bases.len(), 0);
                cost.weights[column] = cost.weights[column].checked_add(sign * term.coefficient)?;
                cost.constant += term.at(offset);
            }
        }
        // The equation that defines the cost would only hide the bound behind the one that is known.
        self.excluded = Some(x.unfolded().1).filter(|_| !self.columns.has(x));
        Some(cost)
    }

    pub(super) fn gather(&mut self, model: &Model, linear: &LinearCost) {
        let state = self.state;
        for (terms, bound) in state.pseudo_boolean.iter() {
            self.between(terms.iter().map(|term| (term.weight.into(), term.lit).into()), i128::MIN, bound.into());
        }
        self.sums(model, |guard| state.holds(guard));
        self.globals(model, linear);
        for WeightedChoice { result, options } in &model.records.weighted_choices {
            if self.columns.has(*result) {
                self.weighted_choice(*result, options);
            }
        }
        model.records.tables.iter().for_each(|table| self.table(table));
        self.sums(model, |guard| state.value(guard).is_none());
        self.encodings();
        for clause in state.clauses.long_of_model() {
            let lits: Vec<Lit> = clause.collect();
            if lits.iter().all(|&lit| self.knows(lit)) {
                self.between(lits.into_iter().map(Term::from), 1, i128::MAX);
            }
        }
        self.cliques();
    }

    fn sums(&mut self, model: &Model, takes_guard: impl Fn(Lit) -> bool) {
        for posted in model.store.propagators.iter().flatten() {
            if let Some(sum) = posted.propagator.downcast::<AtMost>().filter(|sum| takes_guard(sum.guard)) {
                self.guarded_at_most(sum.guard, &sum.terms, sum.total);
            } else if let Some(Maximum { xs, result }) =
                posted.propagator.downcast().filter(|_| takes_guard(posted.guard))
            {
                for &x in xs {
                    self.guarded_at_most(posted.guard, &[x.into(), (-*result).into()], 0);
                }
            }
        }
    }

    fn globals(&mut self, model: &Model, linear: &LinearCost) {
        let state = self.state;
        let precedences = Precedences::of(model);
        let end = linear.terms.iter().map(|term| term.x).max_by_key(|&x| state.max(x).abs_diff(state.min(x)));
        let makespan = end.map(|end| (end, precedences.tails(end)));
        for arcs in &model.records.routes {
            let tour = Tour::of_routes(arcs, &precedences, self);
            self.separators.extend(tour.map(|tour| Box::new(tour) as _));
        }
        for posted in model.store.propagators.iter().flatten().filter(|posted| state.holds(posted.guard)) {
            if let Some(Subtours { successors, .. }) = posted.propagator.downcast() {
                let tour = Tour::new(successors, &precedences, self);
                self.separators.extend(tour.map(|tour| Box::new(tour) as _));
            } else if let Some(regular) = posted.propagator.downcast::<Regular>() {
                let automaton = Automaton::new(regular, self);
                self.separators.extend(automaton.map(|automaton| Box::new(automaton) as _));
            } else if let Some(Energy { tasks, capacity, .. }) = posted.propagator.downcast() {
                self.workload(tasks, *capacity, makespan.as_ref(), &precedences);
            } else if let Some(element) = posted.propagator.downcast() {
                self.element(element);
            }
        }
    }

    fn weighted_choice(&mut self, result: Int, options: &[(i64, Lit)]) {
        self.exactly_one(options.iter().map(|&(_, lit)| lit));
        self.between(options.iter().map(|&option| option.into()).chain([(-1, result).into()]), 0, 0);
    }

    /// The result lies between the bounds of the entry that is picked.
    fn element(&mut self, Element { entries, result }: &Element) {
        let state = self.state;
        if !self.columns.has(*result) {
            return;
        }
        self.exactly_one(entries.iter().map(|entry| entry.picked));
        let least = entries.iter().map(|entry| (state.min(entry.x), entry.picked).into());
        self.between(least.chain([(-1, *result).into()]), i128::MIN, 0);
        let greatest = entries.iter().map(|entry| (state.max(entry.x), entry.picked).into());
        self.between(greatest.chain([(-1, *result).into()]), 0, i128::MAX);
    }

    /// One row of a table is taken, and each value is taken as far as its rows are.
    fn table(&mut self, TableSupports { values }: &TableSupports) {
        let is_column = |lit: Lit| match self.state.owner(lit).map(|owner| &self.state.shapes[owner.index()]) {
            Some(&Shape::Int(x)) => self.columns.has(lit) || self.columns.has(x),
            _ => self.columns.has(lit),
        };
        if values.iter().any(|&(lit, _)| is_column(lit)) {
            for (lit, rows) in values {
                self.between(rows.iter().map(|&row| row.into()).chain([(-1, *lit).into()]), 0, 0);
            }
        }
    }

    /// Adds the rows that tie a variable to its literals, for each variable of which a literal is a column.
    fn encodings(&mut self) {
        let state = self.state;
        let lits: Vec<Lit> = self.columns.lits().collect();
        let owners: BTreeSet<usize> =
            lits.iter().filter_map(|&lit| state.owner(lit)).map(|owner| owner.index()).collect();
        for owner in owners {
            match state.shapes[owner] {
                Shape::Choice(ref lits) => self.exactly_one(lits.clone().map(|index| Lit::from_index(index as usize))),
                Shape::Int(x) => self.value_lits(x),
            }
        }
        for lit in lits {
            if let Some(link) = state.encoding.link_of(lit) {
                let x = Base::Signed(link.var).int();
                if self.columns.has(x) {
                    self.guarded_at_most(lit, &[(-x).into()], (-link.value).into());
                    self.guarded_at_most(!lit, &[x.into()], (link.value - 1).into());
                }
            }
        }
    }

    fn value_lits(&mut self, x: Int) {
        if matches!(x.base, Base::Lit(_)) {
            return;
        }
        let values: Vec<i64> = self.state.values(x).take(MOST_VALUES + 1).collect();
        let options: Vec<(i64, Lit)> =
            values.iter().filter_map(|&value| Some((value, equality_lit(x, value, self.state)?))).collect();
        let is_column = self.columns.has(x);
        if options.len() < values.len() || values.len() > MOST_VALUES {
            for (value, lit) in options.into_iter().filter(|_| is_column) {
                self.guarded_at_most(lit, &[x.into()], value.into());
                self.guarded_at_most(lit, &[(-x).into()], (-value).into());
            }
        } else if is_column {
            self.weighted_choice(x, &options);
        } else {
            self.exactly_one(options.iter().map(|&(_, lit)| lit));
        }
    }

    /// Adds the binary clauses between columns, each grown greedily into an at-most-one.
    fn cliques(&mut self) {
        let state = self.state;
        let rivals = |lit: Lit| state.clauses.implied_by(lit).iter().map(|&implied| !implied);
        let lits: Vec<Lit> = self.columns.lits().flat_map(|lit| [lit, !lit]).collect();
        let mut covered = BTreeSet::new();
        let mut steps = 0;
        for lit in lits {
            let candidates: BTreeSet<Lit> = rivals(lit).filter(|&rival| self.columns.has(rival)).collect();
            for &second in &candidates {
                if self.is_full() || steps > MOST_CLIQUE_STEPS || covered.contains(&(lit, second)) {
                    continue;
                }
                let mut clique = vec![lit];
                let (mut next, mut left) = (Some(second), candidates.clone());
                while let Some(member) = next {
                    clique.push(member);
                    steps += state.clauses.implied_by(member).len() + 2 * clique.len() + left.len();
                    left = rivals(member).filter(|rival| left.contains(rival)).collect();
                    next = left.first().copied();
                }
                covered.extend(clique.iter().flat_map(|&a| clique.iter().map(move |&b| (a, b))));
                self.between(clique.into_iter().map(Term::from), i128::MIN, 1);
            }
        }
    }
}

/// A term on the result of a choice, as a term for each option. Gives `None` if a weight is too large.
fn by_entry(term: Term, WeightedChoice { result, options }: &WeightedChoice) -> Option<Vec<Term>> {
    let ((sign, _, offset), (result_sign, _, result_offset)) = (term.x.unfolded(), result.unfolded());
    let of_option = |&(value, lit): &(i64, Lit)| {
        let x = (sign * result_sign).checked_mul(value.checked_sub(result_offset)?)?.checked_add(offset)?;
        let weight = term.coefficient.checked_mul(x).filter(|weight| weight.unsigned_abs() <= GREATEST_VALUE)?;
        Some(Term::from((weight, lit)))
    };
    options.iter().map(of_option).collect()
}

/// The literal of `x = value`, if there is one. At an end of the domain, a bound literal says as much.
pub(super) fn equality_lit(x: Int, value: i64, state: &State) -> Option<Lit> {
    let bound_lit = |x: Int, value: i64| match x.at_least(value).resolve() {
        Resolved::Lit(lit) => Some(lit),
        Resolved::AtLeast(var, value) => {
            let neighbours = state.encoding.neighbours(var, value);
            (neighbours.weaker == neighbours.stronger).then_some(neighbours.weaker)
        }
        _ => None,
    };
    match x.equals(value).resolve() {
        _ if state.fixed(x) == Some(value) => Some(Lit::TRUE),
        Resolved::Equal(var, stored) if state.equalities.get(var, stored).is_some() => {
            state.equalities.get(var, stored)
        }
        _ if value == state.max(x) => bound_lit(x, value),
        _ if value == state.min(x) => bound_lit(-x, -value),
        _ => None,
    }
}
