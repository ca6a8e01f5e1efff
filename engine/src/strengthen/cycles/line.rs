//! A cycle as a function of one bound. Each step keeps two variables, so that it can be rounded.

use super::{Conclusion, Link, solve_for};
use crate::constraints::{Inequality, div_ceil, gcd};
use crate::core::{Base, SignedVar};
use crate::{Atom, Lit, State};

/// `scale * raised >= slope * source + constant`, where the scale and the slope are positive.
#[derive(Clone, Copy)]
struct Line {
    scale: i128,
    slope: i128,
    constant: i128,
}

/// What the cycle says about the variable that it starts from, in about so many `steps`.
/// Gives `None` if its numbers grow too large.
pub(super) fn of_cycle(cycle: &[Link], state: &State, steps: usize) -> Option<Conclusion> {
    let mut reason = Vec::new();
    let sources = cycle.iter().cycle().skip(1).map(|link| link.raised);
    let lines = cycle.iter().zip(sources).map(|(link, source)| Line::of(link, source, state, &mut reason));
    let lines: Vec<Line> = lines.collect::<Option<_>>()?;
    let sum = lines.iter().try_fold(Line { scale: 1, slope: 1, constant: 0 }, |sum, &line| sum.substitute(line))?;
    let atom = if sum.scale == sum.slope && outruns_period(&lines, steps) == Some(true) {
        Lit::FALSE.into()
    } else {
        solve_for(cycle[0].raised, sum.scale - sum.slope, sum.constant)
    };
    Some(Conclusion { atom, reason })
}

/// Whether rounding alone drives the bound up for ever, in a cycle whose slope is 1. Its solutions repeat with the
/// product of the scales as a period, and the bound never passes a solution. So after a whole period there is none.
fn outruns_period(lines: &[Line], steps: usize) -> Option<bool> {
    let period = lines.iter().try_fold(1, |product: i128, line| product.checked_mul(line.scale))?;
    let mut bound = 0;
    for _ in 0..=steps / lines.len() {
        bound = lines.iter().rev().try_fold(bound, |source, line| line.at(source))?.max(bound);
    }
    Some(bound >= period)
}

impl Line {
    /// The link's inequality in two of its variables, with each of the others at its lower bound.
    fn of(link: &Link, source: SignedVar, state: &State, reason: &mut Vec<Atom>) -> Option<Line> {
        let Inequality { conditions, terms, total } = &link.inequality;
        reason.extend(conditions);
        let mut line = Line { scale: 0, slope: 0, constant: -total };
        for term in terms {
            if term.x.base == Base::Signed(-link.raised) {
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

    /// The least value of the raised variable, at this value of the source.
    fn at(self, source: i128) -> Option<i128> {
        let least = self.slope.checked_mul(source)?.checked_add(self.constant)?;
        (least > i128::MIN).then(|| div_ceil(least, self.scale))
    }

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
