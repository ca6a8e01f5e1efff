//! Bounds that chase each other.
//!
//! Under `x < y` and `y < x`, each propagator moves a bound by one and wakes the other, across the
//! whole domain. So when one propagation has made many inferences, they are followed back, each to
//! the latest bound that it rests on. If that comes round to the same bound, the inequalities on the
//! way are added up, and their sum says at once where the bound would end: or that it would not.

use crate::constraints::{AtMost, Element, Inequality, Maximum, div_ceil, gcd, saturate};
use crate::core::{AtOnce, Base, Inference, InferenceReason, Map, PropagatorId, Resolved, SignedVar, Store};
use crate::{Atom, Conflict, Context, Int, Lit, Propagator, State};

/// An inference on the way back: the lower bound of `raised` followed from the inequality.
struct Link {
    raised: SignedVar,
    propagator: PropagatorId,
    inequality: Inequality,
}

/// `scale * raised >= slope * source + constant`, where the scale and the slope are positive.
#[derive(Clone, Copy)]
struct Line {
    scale: i128,
    slope: i128,
    constant: i128,
}

/// Looks for a cycle that ends in the latest inference and begins no earlier than that at `start`, and infers
/// what its sum says. Returns whether that was anything new.
pub(crate) fn cut_cycle_short(store: &mut Store, start: usize) -> Result<bool, Conflict> {
    let cycle = find_cycle(store, start);
    cycle.first().map_or(Ok(false), |first| infer_from_sum(store, first, &cycle))
}

/// The inference is put down to the propagator of the `first` link.
fn infer_from_sum(store: &mut Store, first: &Link, cycle: &[Link]) -> Result<bool, Conflict> {
    let mut reason = Vec::new();
    let conclusion = add_up(cycle, &store.state, &mut reason)
        .and_then(|atom| from_what_holds(atom, &mut reason, &store.state))
        .filter(|&atom| !store.state.holds(atom));
    let Some(atom) = conclusion else { return Ok(false) };
    let propagator = first.propagator;
    let mut now = Context { state: &mut store.state, propagator, sink: &mut AtOnce, has_failed: false };
    now.infer_because(atom, |because| reason.into_iter().for_each(|atom| because.cite(atom)))?;
    Ok(true)
}

/// Links of which each rests on the bound that the next raises, and the last on that of the first; or none.
fn find_cycle(store: &Store, start: usize) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    // By variable: the link that raises it.
    let mut raisers: Map<SignedVar, usize> = Map::default();
    // The variables on whose lower bounds the last link rests, sorted.
    let mut sources: Vec<Base> = Vec::new();
    for inference in store.state.inferences[start..].iter().rev() {
        let Resolved::AtLeast(raised, _) = inference.atom.resolve() else { continue };
        if !links.is_empty() && sources.binary_search(&Base::Signed(raised)).is_err() {
            continue;
        }
        if let Some(&first) = raisers.get(&raised) {
            return links.split_off(first);
        }
        let Some(link) = link_of(inference, raised, store) else { continue };
        sources = link.inequality.terms.iter().map(|term| term.x.base).collect();
        sources.retain(|&base| base != Base::Signed(-raised));
        sources.sort_unstable();
        raisers.insert(raised, links.len());
        links.push(link);
    }
    Vec::new()
}

fn link_of(inference: &Inference, raised: SignedVar, store: &Store) -> Option<Link> {
    let InferenceReason::Lazy(note) = inference.reason else { return None };
    let posted = store.propagators[inference.propagator.index()].as_ref()?;
    let mut inequality = inequality_of(&*posted.propagator, note, &store.state)?;
    inequality.conditions.push(posted.guard.into());
    Some(Link { raised, propagator: inference.propagator, inequality })
}

/// The inequality behind the inference with this `note`, if it has one.
fn inequality_of(propagator: &dyn Propagator, note: usize, state: &State) -> Option<Inequality> {
    if let Some(sum) = propagator.downcast::<AtMost>() {
        sum.inequality(note)
    } else if let Some(maximum) = propagator.downcast::<Maximum>() {
        maximum.inequality(note, state)
    } else {
        propagator.downcast::<Element>()?.inequality(note, state)
    }
}

/// What the cycle says about the variable that it starts from, with the atoms that this rests on.
/// Gives `None` if it says nothing, or if its numbers grow too large.
fn add_up(cycle: &[Link], state: &State, reason: &mut Vec<Atom>) -> Option<Atom> {
    let x = Int { base: Base::Signed(cycle.first()?.raised), offset: 0 };
    let mut sum = Line { scale: 1, slope: 1, constant: 0 };
    for (index, link) in cycle.iter().enumerate() {
        let source = cycle[(index + 1) % cycle.len()].raised;
        sum = sum.substitute(link.as_line(source, state, reason)?)?;
    }
    // Now `coefficient * x >= constant`.
    let coefficient = sum.scale - sum.slope;
    Some(match coefficient {
        0 => Lit::from(sum.constant <= 0).into(),
        1.. => x.at_least(saturate(div_ceil(sum.constant, coefficient))),
        _ => (-x).at_least(saturate(div_ceil(sum.constant, -coefficient))),
    })
}

/// A condition of the cycle may be open. If just one is, and the conclusion is false, that condition is false too.
fn from_what_holds(conclusion: Atom, reason: &mut Vec<Atom>, state: &State) -> Option<Atom> {
    let open: Vec<Atom> = reason.extract_if(.., |&mut atom| !state.holds(atom)).collect();
    match open[..] {
        [] => Some(conclusion),
        [condition] if state.holds(!conclusion) => {
            reason.push(!conclusion);
            Some(!condition)
        }
        _ => None,
    }
}

impl Link {
    /// The inequality in two of its variables, with each of the others at its lower bound.
    fn as_line(&self, source: SignedVar, state: &State, reason: &mut Vec<Atom>) -> Option<Line> {
        let Inequality { conditions, terms, total } = &self.inequality;
        reason.extend(conditions);
        let mut line = Line { scale: 0, slope: 0, constant: -total };
        for term in terms {
            if term.x.base == Base::Signed(-self.raised) {
                line.scale += i128::from(term.coefficient);
                line.constant += term.at(term.x.offset);
            } else if term.x.base == Base::Signed(source) {
                line.slope += i128::from(term.coefficient);
                line.constant += term.at(term.x.offset);
            } else {
                let min = state.min(term.x);
                line.constant += term.at(min);
                reason.push(term.x.at_least(min));
            }
        }
        (line.scale > 0 && line.slope > 0).then(|| line.reduced())
    }
}

impl Line {
    /// This line, with `inner` giving its source in terms of another.
    fn substitute(self, inner: Line) -> Option<Line> {
        let constant = self.slope.checked_mul(inner.constant)?.checked_add(inner.scale.checked_mul(self.constant)?)?;
        let line =
            Line { scale: self.scale.checked_mul(inner.scale)?, slope: self.slope.checked_mul(inner.slope)?, constant };
        (constant > i128::MIN).then(|| line.reduced())
    }

    /// The line divided by the common factor of its scale and slope. The rounding is what refutes `2x - 2y = 1`.
    fn reduced(self) -> Line {
        let divisor = gcd(self.scale, self.slope);
        Line { scale: self.scale / divisor, slope: self.slope / divisor, constant: div_ceil(self.constant, divisor) }
    }
}

#[cfg(test)]
mod tests {
    use crate::Relation::Le;
    use crate::testing::{Scenario, check};

    const WIDE: i64 = 1 << 50;

    #[test]
    fn agrees_with_brute_force() {
        check(|case| {
            let ring = [case.int(), case.int(), case.int()];
            let ring = &ring[..case.one_of(&[2, 3])];
            let links = (0..ring.len()).map(|index| {
                let next = ring[(index + 1) % ring.len()];
                let terms = [
                    (case.one_of(&[1, 1, 2, 3]), ring[index]),
                    (case.one_of(&[-1, -1, -2, -3]), next),
                    (case.number(0..=1), case.int()),
                ];
                (terms, case.number(-1..=1))
            });
            let links: Vec<_> = links.collect();
            for &(terms, total) in &links {
                case.model().sum(terms, Le, total).unwrap();
            }
            case.means(move |point| {
                links.iter().all(|(terms, total)| terms.iter().map(|&(a, x)| a * point.int(x)).sum::<i64>() <= *total)
            });
        });
    }

    #[test]
    fn a_cycle_at_the_root_is_refuted_however_long_it_is() {
        Scenario::new([const { 0..=WIDE }; 300])
            .post(|model, xs| {
                for pair in xs.windows(2) {
                    model.require((pair[0] - pair[1]).at_most(0)).unwrap();
                }
                model.require(xs[299].less_than(xs[0])).unwrap();
            })
            .fails();
    }

    #[test]
    fn a_conditional_cycle_is_explained_by_its_conditions_and_the_other_bounds() {
        Scenario::new([0..=WIDE, 0..=WIDE, 0..=WIDE, 0..=1, 0..=9])
            .post(|model, [x, y, follower, guard, gap]| {
                model.require((x + gap).at_most(y) & y.less_than(follower)).unwrap();
                model.when(guard.equals(1)).require((y - 3).at_most(x)).unwrap();
            })
            .given(["x3 = 1", "x4 >= 3"])
            .given(["x4 >= 4"])
            .fails_because(["x3 >= 1", "x4 >= 4"]);
    }

    #[test]
    fn a_cycle_that_lives_on_rounding_is_refuted() {
        Scenario::new([0..=WIDE, 0..=WIDE, 0..=9])
            .post(|model, [x, y, z]| model.require((4 * x - 6 * y + z).equals(2)).unwrap())
            .given(["x2 = 3"])
            .fails_because(["x2 >= 3", "x2 <= 3"]);
    }

    #[test]
    fn a_cycle_that_would_end_goes_there_at_once() {
        const MANY: i64 = 1_000_000_000_000;
        Scenario::new([0..=WIDE, 0..=WIDE])
            .post(|model, [x, y]| model.require(x.less_than(y) & (MANY * y).at_most((MANY + 1) * x)).unwrap())
            .narrows_to([MANY..=WIDE - 1, MANY + 1..=WIDE]);
    }

    #[test]
    fn a_cycle_may_go_through_a_maximum_or_an_element() {
        Scenario::new([0..=WIDE, 0..=WIDE, 0..=WIDE])
            .post(|model, [x, y, larger]| {
                model.maximum([x, y], larger);
                model.require(larger.less_than(x)).unwrap();
            })
            .fails();
        Scenario::new([0..=WIDE, 0..=9, 10..=WIDE])
            .post(|model, [x, y, larger]| {
                model.maximum([x, y], larger);
                model.require(larger.greater_than(x)).unwrap();
            })
            .fails();
        Scenario::new([0..=3000, 0..=WIDE, 0..=WIDE])
            .post(|model, [x, y, larger]| {
                model.maximum([x, y], larger);
                model.require((y + 3).at_most(larger)).unwrap();
            })
            .narrows_to([0..=3000, 0..=2997, 3..=3000]);
        let element = |difference: i64| {
            Scenario::new([0..=WIDE, 0..=WIDE, 0..=WIDE, 0..=1]).post(|model, [x, y, result, index]| {
                model.element(index, &[x, y], result);
                model.require((result - y).equals(difference)).unwrap();
            })
        };
        element(1).given(["x3 = 1"]).fails_because(["x3 >= 1"]);
        element(-1).given(["x3 = 1"]).fails_because(["x3 >= 1"]);
    }
}
