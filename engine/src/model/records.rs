//! What a model notes beside its constraints, for the search and for reasoning that goes beyond any one of them.

use super::{Model, Tuning};
use crate::core::{Base, Int, Limits, Lit, Map, State, Stopped, Store};
use std::collections::VecDeque;
use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

/// The memory that one term of an equation takes.
const TERM_BYTES: u64 = 16;

#[derive(Clone, Default)]
pub(crate) struct Records {
    /// The variables of [`mark_decisions`](Model::mark_decisions).
    pub decisions: Vec<Int>,
    /// The literals of [`always_prefer`](Model::always_prefer) that no search has taken yet.
    pub always_preferred: Vec<Lit>,
    pub equations: Equations,
    /// Each `element` over constants that always holds.
    pub weighted_choices: Vec<WeightedChoice>,
    /// Each `table` with a literal for each row that always holds.
    pub tables: Vec<TableSupports>,
    /// The arcs of each `routes` that always holds.
    pub routes: Vec<Vec<(usize, usize, Lit)>>,
    /// By guard, dividend and divisor: the quotient and the remainder.
    pub divisions: Map<(Lit, Int, Int), [Int; 2]>,
    /// Posts that have been put off until a search proves hard.
    pub reserve: VecDeque<Reserved>,
    /// How much of [`Tuning::eager_budget`] has been asked for.
    pub eager_values: u64,
}

/// The linear equations, each of which is posted in some other way too.
#[derive(Clone, Default)]
pub(crate) struct Equations {
    equations: Vec<Equation>,
    terms: Vec<(i64, Base)>,
}

/// `guard -> sum of terms = total`
#[derive(Clone)]
struct Equation {
    guard: Lit,
    terms: Range<usize>,
    total: i128,
}

/// `result` is the weight of the one literal that holds.
#[derive(Clone)]
pub(crate) struct WeightedChoice {
    pub result: Int,
    pub options: Vec<(i64, Lit)>,
}

/// The literal of each value of a table's variables, with those of the rows that have it. Just one row is taken.
#[derive(Clone)]
pub(crate) struct TableSupports {
    pub values: Vec<(Lit, Vec<Lit>)>,
}

/// A post that has been put off, with its guard.
#[derive(Clone)]
pub(crate) struct Reserved {
    guard: Lit,
    post: Arc<dyn Fn(&mut Model) + Send + Sync>,
}

impl Equations {
    /// The guard, the terms and the total of each equation.
    pub fn iter(&self) -> impl Iterator<Item = (Lit, &[(i64, Base)], i128)> {
        self.equations.iter().map(|equation| (equation.guard, &self.terms[equation.terms.clone()], equation.total))
    }

    /// The terms and the total of each equation whose guard holds for good.
    pub fn unconditional<'a>(&'a self, state: &'a State) -> impl Iterator<Item = (&'a [(i64, Base)], i128)> {
        self.iter().filter(|&(guard, ..)| state.trail.holds_at_root(guard)).map(|(_, terms, total)| (terms, total))
    }

    pub fn term_count(&self) -> usize {
        self.terms.len()
    }
}

impl Records {
    /// Empty records that reuse these records' buffers.
    pub(super) fn recycled(self) -> Records {
        let mut equations = self.equations;
        equations.equations.clear();
        equations.terms.clear();
        Records { equations, ..Records::default() }
    }

    /// Posts the reserve, at the root. A post is never cut short, which would leave the store incomplete: at a
    /// limit, the later ones stay in reserve.
    pub fn post_reserve(&mut self, store: &mut Store, tuning: Tuning, limits: &Limits) -> Result<(), Stopped> {
        let mut model = Model { store: take(store), records: take(self), tuning, ..Model::new() };
        let mut outcome = Ok(());
        while outcome.is_ok()
            && let Some(Reserved { guard, post }) = model.records.reserve.pop_front()
        {
            post(&mut model.when(guard));
            outcome = model.store.check(limits);
        }
        *store = model.store;
        *self = model.records;
        outcome
    }
}

impl Model {
    /// Takes note of an equation that is being posted.
    #[inline]
    pub(crate) fn record_equation(&mut self, terms: impl Iterator<Item = (i64, Base)>, total: i128) {
        let Equations { equations, terms: all_terms } = &mut self.records.equations;
        let start = all_terms.len();
        all_terms.extend(terms);
        equations.push(Equation { guard: self.guard, terms: start..all_terms.len(), total });
        self.store.table_bytes += TERM_BYTES * (all_terms.len() - start) as u64;
    }

    /// Keeps `post` for a search that proves hard. It must declare no variable, and change no solution.
    pub(crate) fn keep_in_reserve(&mut self, post: impl Fn(&mut Model) + Send + Sync + 'static) {
        self.records.reserve.push_back(Reserved { guard: self.guard, post: Arc::new(post) });
    }
}
