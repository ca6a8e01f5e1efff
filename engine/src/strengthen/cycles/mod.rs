//! Bounds that chase each other.
//!
//! Under `x < y` and `y < x`, each propagator moves a bound by one and wakes the other, across the
//! whole domain. So when one propagation has made many inferences, they are followed back, each to
//! the latest bound that it rests on. If that comes round to the same bound, the inequalities on the
//! way are added up, and their sum says at once where the bound would end: or that it would not.

mod line;
mod sum;
mod sweep;

use crate::constraints::{AtMost, Element, Inequality, Maximum, Product, div_ceil, saturate};
use crate::core::{AtOnce, Base, Inference, InferenceReason, Map, PropagatorId, Resolved, SignedVar, Store};
use crate::{Atom, Conflict, Context, Lit, State};

/// An inference on the way back: the lower bound of `raised` followed from the inequality.
struct Link {
    raised: SignedVar,
    propagator: PropagatorId,
    inequality: Inequality,
}

/// An atom, and those that it follows from.
struct Conclusion {
    atom: Atom,
    reason: Vec<Atom>,
}

/// Looks for a cycle among the inferences from `start` on, and infers what its sum says. Returns whether that was
/// anything new. With no cycle it runs the propagators of the chain in order, which does not count as new.
pub(crate) fn cut_cycle_short(store: &mut Store, start: usize) -> Result<bool, Conflict> {
    let latest = raisings(&store.state, start)
        .rev()
        .zip(1..)
        .find_map(|((raised, by), count)| Some((Link::of(by, raised, store)?, count)));
    latest.map_or(Ok(false), |(latest, count)| cut_behind(latest, count, store, start))
}

/// As [`cut_cycle_short`], given the latest link, which is the first of the last `count` raisings.
fn cut_behind(latest: Link, count: usize, store: &mut Store, start: usize) -> Result<bool, Conflict> {
    let state = &store.state;
    let cycle = find_cycle(latest, raisings(state, start).rev().skip(count), store);
    let Some(&Link { raised, propagator, .. }) = cycle.first() else {
        return sweep::run_in_order(store, start).map(|()| false);
    };
    let if_new =
        |conclusion: Option<Conclusion>| conclusion?.given_what_holds(state).filter(|it| !state.holds(it.atom));
    let conclusion = if_new(sum::of_inferences(raised, store, start))
        .or_else(|| if_new(line::of_cycle(&cycle, state, state.inferences.len() - start)));
    let Some(Conclusion { atom, reason }) = conclusion else { return Ok(false) };
    let mut now = Context { state: &mut store.state, propagator, sink: &mut AtOnce, has_failed: false };
    now.infer_because(atom, |because| reason.into_iter().for_each(|atom| because.cite(atom)))?;
    Ok(true)
}

/// Links of which each rests on the bound that the next raises, and the last on that of the first; or none.
fn find_cycle<'a>(latest: Link, earlier: impl Iterator<Item = (SignedVar, &'a Inference)>, store: &Store) -> Vec<Link> {
    // By variable and propagator: the link. A cycle may pass one variable twice, as two congruences do.
    let mut seen = Map::from_iter([((latest.raised, latest.propagator.index()), 0)]);
    let mut sources = latest.sources();
    let mut links = vec![latest];
    for (raised, inference) in earlier {
        if sources.binary_search(&Base::Signed(raised)).is_err() {
            continue;
        }
        let key = (raised, inference.propagator.index());
        if let Some(&first) = seen.get(&key) {
            return links.split_off(first);
        }
        let Some(link) = Link::of(inference, raised, store) else { continue };
        sources = link.sources();
        seen.insert(key, links.len());
        links.push(link);
    }
    Vec::new()
}

/// The inferences from `start` on that raised a lower bound, each with its variable.
fn raisings(state: &State, start: usize) -> impl DoubleEndedIterator<Item = (SignedVar, &Inference)> {
    state.inferences[start..].iter().filter_map(|inference| match inference.atom.resolve() {
        Resolved::AtLeast(raised, _) => Some((raised, inference)),
        _ => None,
    })
}

impl Link {
    /// Gives `None` if no inequality is behind the inference.
    fn of(inference: &Inference, raised: SignedVar, store: &Store) -> Option<Link> {
        let InferenceReason::Lazy(note) = inference.reason else { return None };
        let posted = store.propagators[inference.propagator.index()].as_ref()?;
        let (propagator, state) = (&*posted.propagator, &store.state);
        let mut inequality = if let Some(sum) = propagator.downcast::<AtMost>() {
            sum.inequality(note)
        } else if let Some(maximum) = propagator.downcast::<Maximum>() {
            maximum.inequality(note, state)
        } else if let Some(product) = propagator.downcast::<Product>() {
            product.inequality(note, Base::Signed(raised), state)
        } else {
            propagator.downcast::<Element>()?.inequality(note, state)
        }?;
        inequality.conditions.push(posted.guard.into());
        Some(Link { raised, propagator: inference.propagator, inequality })
    }

    /// The variables on whose lower bounds the link rests, sorted.
    fn sources(&self) -> Vec<Base> {
        let mut sources: Vec<Base> = self.inequality.terms.iter().map(|term| term.x.base).collect();
        sources.retain(|&base| base != Base::Signed(-self.raised));
        sources.sort_unstable();
        sources
    }
}

impl Conclusion {
    /// A condition of the cycle may be open. If just one is, and the conclusion is false, that condition is false too.
    fn given_what_holds(self, state: &State) -> Option<Conclusion> {
        let (mut reason, open): (Vec<Atom>, Vec<Atom>) = self.reason.into_iter().partition(|&atom| state.holds(atom));
        match open[..] {
            [] => Some(Conclusion { atom: self.atom, reason }),
            [condition] if state.holds(!self.atom) => {
                reason.push(!self.atom);
                Some(Conclusion { atom: !condition, reason })
            }
            _ => None,
        }
    }
}

/// What `coefficient * x >= least` says of `x`.
fn solve_for(x: SignedVar, coefficient: i128, least: i128) -> Atom {
    let at_least = |x, coefficient| Base::Signed(x).int().at_least(saturate(div_ceil(least, coefficient)));
    match coefficient {
        0 => Lit::from(least <= 0).into(),
        1.. => at_least(x, coefficient),
        _ => at_least(-x, -coefficient),
    }
}

#[cfg(test)]
mod tests;
