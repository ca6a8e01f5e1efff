//! `all_different`. It is enforced by an at-most-one for each value or, over integers with too many
//! values to list, by `taken.rs`. Two redundant propagators add strength:
//!
//! - Hall intervals (`hall.rs`), over integers.
//! - Matching (`matching.rs`): at once where an integer's domain has holes, and otherwise in reserve.

mod digraph;
mod hall;
mod matching;
mod taken;

use crate::{Discrete, Int, Lit, Model, Var};
use hall::HallIntervals;
use matching::{Edge, Matching};
use std::borrow::Borrow;
use taken::TakenValues;

/// The budget of literals is shared out as if there were this many more variables, so that a few
/// wide ones do not get it all.
const EXTRA_SHARES: usize = 20;

/// About what a run for Hall intervals costs for each integer.
const HALL_STEPS: usize = 20;

/// About what a run of matching costs for each edge.
const MATCHING_STEPS: usize = 3;

/// Among very many integers, so many have their bounds moved past taken values.
const MOVED_AMONG_MANY: usize = 2;

/// A search that proves hard has values listed up to this many times the usual budget.
const RESERVE_BUDGETS: usize = 5;

/// With fewer variables, there is nothing for the redundant propagators to add.
const FEWEST_FOR_REDUNDANT: usize = 3;

impl Model {
    /// No two of the variables take the same value.
    pub fn all_different<T: Copy + Ord>(&mut self, vars: impl IntoIterator<Item = impl Discrete<T>>) {
        super::discrete::Sealed::post_all_different(vars.into_iter(), self);
    }

    /// As [`all_different`](Model::all_different), with matching from the start and not in reserve. So a
    /// [`Reasoner`](crate::Reasoner) sees every Hall set.
    #[doc(alias = "domain_consistent")]
    pub fn all_different_by_matching<T: Copy + Ord>(&mut self, vars: impl IntoIterator<Item = impl Borrow<Var<T>>>) {
        let edges = self.exclude_by_value(vars.into_iter(), None);
        self.post_matching(&edges);
    }

    /// No two of the integers take the same value, unless it is 0.
    pub fn all_different_except_0(&mut self, xs: impl IntoIterator<Item = Int>) {
        self.all_different_ints(xs.into_iter().collect(), Some(0));
    }

    pub(super) fn all_different_choices<T: Copy + Ord>(&mut self, vars: impl Iterator<Item = impl Borrow<Var<T>>>) {
        let edges = self.exclude_by_value(vars, None);
        self.keep_in_reserve(move |model| model.post_matching(&edges));
    }

    /// Posts `all_different` on integers, of which any number may take the value `exempt`.
    pub(super) fn all_different_ints(&mut self, xs: Vec<Int>, exempt: Option<i64>) {
        let count = xs.len();
        let is_short = count <= self.tuning.pruned_integers;
        if !self.list_values(&xs, exempt, self.tuning.listed_values) {
            let moved = if is_short { count } else { MOVED_AMONG_MANY };
            let taken_values = TakenValues::new(xs.clone(), exempt, moved, self.trailed(0));
            self.post_cloneable(taken_values);
            self.keep_listing_in_reserve(xs.clone(), exempt);
        }
        if count >= FEWEST_FOR_REDUNDANT {
            self.post_redundant(HallIntervals::new(xs, exempt, is_short), HALL_STEPS * count);
        }
    }

    /// Posts the constraint on the integers whose values are within their share of `budget`, and
    /// returns whether that is all of them.
    fn list_values(&mut self, xs: &[Int], exempt: Option<i64>, budget: usize) -> bool {
        let share = budget / (xs.len() + EXTRA_SHARES);
        let mut listed = Vec::new();
        let mut has_holes = false;
        for &x in xs {
            if self.should_stop() {
                break;
            }
            // A small domain with holes is listed in any case, as it has been written out value by value.
            let most = share.max(self.tuning.eager_values as usize);
            let values: Vec<i64> = self.store.state.values(x).take(most + 1).collect();
            let is_range = self.store.state.max(x).abs_diff(self.store.state.min(x)) < values.len() as u64;
            let allowance = if is_range { share } else { most };
            if values.len() <= allowance {
                has_holes |= !is_range;
                listed.push(self.equalities(x, values));
            }
        }
        let are_all_listed = listed.len() == xs.len();
        let edges = self.exclude_by_value(listed.into_iter(), exempt);
        if has_holes {
            self.post_matching(&edges);
        } else {
            self.keep_in_reserve(move |model| model.post_matching(&edges));
        }
        are_all_listed
    }

    /// Keeps in reserve a literal for each value, with which the search cannot choose one that is taken.
    fn keep_listing_in_reserve(&mut self, xs: Vec<Int>, exempt: Option<i64>) {
        let budget = RESERVE_BUDGETS * self.tuning.listed_values;
        let share = (budget / (xs.len() + EXTRA_SHARES)) as u64;
        let width = |&x: &Int| self.store.state.max(x).abs_diff(self.store.state.min(x));
        if xs.iter().any(|x| width(x) >= share) || !self.spend_eager_budget(xs.iter().map(width).sum()) {
            return;
        }
        // One integer at a time, as limits are checked only between the posts of the reserve.
        for &x in &xs {
            self.keep_in_reserve(move |model| drop(model.equalities(x, model.store.state.values(x).collect())));
        }
        self.keep_in_reserve(move |model| _ = model.list_values(&xs, exempt, budget));
    }

    /// Posts an at-most-one for each value but `exempt`, and returns the graph of variables and values.
    /// In it, each variable has its own copy of the exempt value.
    fn exclude_by_value<T: Copy + Ord>(
        &mut self,
        vars: impl Iterator<Item = impl Borrow<Var<T>>>,
        exempt: Option<T>,
    ) -> Vec<Edge> {
        let mut options: Vec<(T, Lit, u32)> = Vec::new();
        let mut var_count = 0;
        for var in vars {
            let possible =
                var.borrow().options().iter().filter(|&&(_, lit)| self.store.state.value(lit) != Some(false));
            options.extend(possible.map(|&(value, lit)| (value, lit, var_count)));
            var_count += 1;
        }
        options.sort_unstable();
        let by_value = || options.chunk_by(|&(a, ..), &(b, ..)| a == b && Some(a) != exempt);
        let lits_by_value = || by_value().map(|same| same.iter().map(|&(_, lit, _)| lit));
        self.no_adjacent(lits_by_value());
        let value_count = by_value().count() as u32;
        if value_count < var_count {
            self.contradiction();
        } else if value_count == var_count {
            // In a permutation, each value is taken.
            for lits in lits_by_value() {
                self.clause(lits);
            }
        }
        let mut edges = Vec::with_capacity(options.len());
        for (value, same) in (0..).zip(by_value()) {
            edges.extend(same.iter().map(|&(_, lit, var)| Edge { var, value, lit }));
        }
        self.store.table_bytes += size_of_val(&edges[..]) as u64;
        edges
    }

    fn post_matching(&mut self, edges: &[Edge]) {
        let matching = Matching::new(edges);
        if matching.var_count() >= FEWEST_FOR_REDUNDANT {
            self.post_redundant(matching, MATCHING_STEPS * edges.len());
        }
    }
}

#[cfg(test)]
pub(super) mod tests;
