//! The least value of a very long sum, kept up by tags, so that a run takes time only for what has changed.

use super::Term;
use crate::core::WATCHES_PER_WORK;
use crate::{Context, Model, Trailed};
use std::cmp::Reverse;

#[derive(Clone)]
pub(super) struct Tally {
    first_sum: i128,
    /// How far the least sum has risen since then.
    rise: Trailed,
    /// By term: the least value that has been counted.
    mins: Vec<Trailed>,
    /// The most by which each term can rise, with its index, the widest first.
    widths: Vec<(i128, usize)>,
}

impl Tally {
    /// Gives `None` if the sum is too wide for a trailed integer.
    pub fn new(terms: &[Term], model: &mut Model) -> Option<Tally> {
        let state = model.state();
        let mut widths: Vec<(i128, usize)> = terms.iter().map(|term| term.width(state)).zip(0..).collect();
        widths.sort_by_key(|&(width, _)| Reverse(width));
        i64::try_from(widths.iter().map(|&(width, _)| width).sum::<i128>()).ok()?;
        Some(Tally {
            first_sum: terms.iter().map(|term| term.at(state.min(term.x))).sum(),
            rise: model.trailed(0),
            mins: terms.iter().map(|term| model.trailed(model.state().min(term.x))).collect(),
            widths,
        })
    }

    /// Each term is tagged with its index.
    pub fn least_sum(&self, terms: &[Term], now: &mut Context) -> i128 {
        let mut rise = now.get(self.rise);
        while let Some(index) = now.next_change() {
            let min = now.min(terms[index].x);
            rise += terms[index].coefficient * (min - now.get(self.mins[index]));
            now.set(self.mins[index], min);
        }
        now.set(self.rise, rise);
        // The store has counted the work of a pass over all the terms.
        let unspent = u64::from(terms.len() as u32 / WATCHES_PER_WORK);
        now.state.propagator_work = now.state.propagator_work.saturating_sub(unspent);
        self.first_sum + i128::from(rise)
    }

    /// The indices of the terms that may be able to rise by more than the slack.
    pub fn wider_than<'a>(&'a self, slack: i128, now: &mut Context) -> impl Iterator<Item = usize> + use<'a> {
        let count = self.widths.partition_point(|&(width, _)| width > slack);
        now.state.propagator_work += u64::from(count as u32 / WATCHES_PER_WORK);
        self.widths[..count].iter().map(|&(_, index)| index)
    }
}
