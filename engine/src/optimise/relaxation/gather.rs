//! Reading a model as linear constraints.
//!
//! First come the sums. Clauses, conditional sums and the encodings of integers are weak and many, so they
//! are taken only where they tie together columns that there are already.

use super::rows::Rows;
use crate::constraints::{AtMost, Maximum, Subtours};
use crate::core::{Base, Resolved, Shape};
use crate::model::WeightedChoice;
use crate::{Int, Lit, Model, State, Term};
use std::collections::BTreeSet;

/// The most values of an integer whose equality literals are tied to it.
const MOST_VALUES: usize = 500;

const MOST_CLIQUE_STEPS: usize = 2_000_000;

impl Rows<'_> {
    pub(super) fn gather(&mut self, model: &Model) {
        let state = self.state;
        for (terms, bound) in state.pseudo_boolean.iter() {
            self.between(terms.iter().map(|term| (term.weight.into(), term.lit).into()), i128::MIN, bound.into());
        }
        self.propagators(model);
        for WeightedChoice { result, options } in &model.records.weighted_choices {
            if self.column_of.contains_key(&result.unfolded().1) {
                self.weighted_choice(*result, options);
            }
        }
        self.takes_guarded = true;
        self.propagators(model);
        self.encodings();
        for clause in state.clauses.long_of_model() {
            let lits: Vec<Lit> = clause.collect();
            if lits.iter().all(|&lit| state.value(lit).is_some() || self.has(lit)) {
                self.between(lits.into_iter().map(Term::from), 1, i128::MAX);
            }
        }
        self.cliques();
    }

    fn propagators(&mut self, model: &Model) {
        for posted in model.store.propagators.iter().flatten() {
            if let Some(sum) = posted.propagator.downcast::<AtMost>() {
                self.guarded_at_most(sum.guard, &sum.terms, sum.total);
            } else if let Some(Maximum { xs, result }) = posted.propagator.downcast() {
                for &x in xs {
                    self.guarded_at_most(posted.guard, &[x.into(), (-*result).into()], 0);
                }
            } else if let Some(Subtours { successors, .. }) = posted.propagator.downcast() {
                self.circuit(posted.guard, successors);
            }
        }
    }

    fn weighted_choice(&mut self, result: Int, options: &[(i64, Lit)]) {
        self.between(options.iter().map(|&(_, lit)| lit.into()), 1, 1);
        self.between(options.iter().map(|&option| option.into()).chain([(-1, result).into()]), 0, 0);
    }

    /// Adds the rows that tie a variable to its literals, for each variable of which a literal is a column.
    fn encodings(&mut self) {
        let state = self.state;
        let lits: Vec<Lit> = self.lit_columns().collect();
        let owners: BTreeSet<usize> =
            lits.iter().filter_map(|&lit| state.owner(lit)).map(|owner| owner.index()).collect();
        for owner in owners {
            match state.shapes[owner] {
                Shape::Choice(ref lits) => {
                    self.between(lits.clone().map(|index| Lit::from_index(index as usize).into()), 1, 1)
                }
                Shape::Int(x) => self.value_lits(x),
            }
        }
        for lit in lits {
            if let Some(link) = state.encoding.link_of(lit) {
                let x = Base::Signed(link.var).int();
                if self.column_of.contains_key(&x.unfolded().1) {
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
        let is_column = self.column_of.contains_key(&x.base);
        if options.len() < values.len() || values.len() > MOST_VALUES {
            for (value, lit) in options.into_iter().filter(|_| is_column) {
                self.guarded_at_most(lit, &[x.into()], value.into());
                self.guarded_at_most(lit, &[(-x).into()], (-value).into());
            }
        } else if is_column {
            self.weighted_choice(x, &options);
        } else {
            self.between(options.iter().map(|&(_, lit)| lit.into()), 1, 1);
        }
    }

    /// Adds the binary clauses between columns, each grown greedily into an at-most-one.
    fn cliques(&mut self) {
        let state = self.state;
        let rivals = |lit: Lit| state.clauses.implied_by(lit).iter().map(|&implied| !implied);
        let lits: Vec<Lit> = self.lit_columns().flat_map(|lit| [lit, !lit]).collect();
        let mut covered = BTreeSet::new();
        let mut steps = 0;
        for lit in lits {
            let candidates: BTreeSet<Lit> = rivals(lit).filter(|&rival| self.has(rival)).collect();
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

    fn lit_columns(&self) -> impl Iterator<Item = Lit> {
        self.columns.iter().filter_map(|&base| if let Base::Lit(lit) = base { Some(lit) } else { None })
    }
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
