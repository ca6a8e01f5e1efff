//! `sum`: brings a linear constraint to its normal form, and picks how to propagate it.

use super::linear::{AtMost, NotEqual};
use super::narrow;
use super::weights::TOTAL_WEIGHT;
use crate::int::{Base, Side};
use crate::{Error, Int, Lit, Model};

/// The greatest magnitude that a sum may reach, well inside `i128`.
const REACH: u128 = 1 << 125;

/// Two variables with at most this many values are compared value by value.
const VALUE_BY_VALUE: u64 = 128;

/// How a sum compares with its total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Relation {
    /// `=`
    Eq,
    /// `!=`
    Ne,
    /// `<=`
    Le,
    /// `>=`
    Ge,
}

/// One term of a sum: a [`Lit`] as 0 or 1, an [`Int`], or either with a coefficient, as `(3, x)`.
#[derive(Clone, Copy, Debug)]
pub struct Term(i64, Int);

impl From<Lit> for Term {
    fn from(lit: Lit) -> Term {
        Term(1, lit.into())
    }
}

impl From<Int> for Term {
    fn from(x: Int) -> Term {
        Term(1, x)
    }
}

impl<X: Into<Int>> From<(i64, X)> for Term {
    fn from((coefficient, x): (i64, X)) -> Term {
        Term(coefficient, x.into())
    }
}

/// Buffers that one constraint hands on to the next.
#[derive(Default)]
pub(crate) struct Scratch {
    pub clause: Vec<Lit>,
    pub lits: Vec<(Lit, i32)>,
    negated: Vec<(Lit, i32)>,
}

impl Model {
    /// The sum of the terms stands in `relation` to `total`. A variable may occur more than once.
    pub fn sum<T: Into<Term>>(
        &mut self,
        terms: impl IntoIterator<Item = T>,
        relation: Relation,
        total: i64,
    ) -> Result<(), Error> {
        // Light terms on literals, the common case, are kept apart: they may make a counter.
        let mut lits = std::mem::take(&mut self.scratch.lits);
        lits.clear();
        let (mut others, mut weight) = (Vec::new(), 0);
        terms.into_iter().map(Into::into).for_each(|Term(coefficient, x)| match x.base {
            Base::Lit(lit) if x.offset == 0 && (1..=TOTAL_WEIGHT as i64 - weight).contains(&coefficient) => {
                weight += coefficient;
                lits.push((lit, coefficient as i32));
            }
            _ => others.push((coefficient, x)),
        });
        let mut outcome = Ok(());
        if others.is_empty() && relation != Relation::Ne {
            self.count(&mut lits, relation, total.into());
        } else {
            others.extend(lits.drain(..).map(|(lit, weight)| (weight.into(), lit.into())));
            outcome = self.normalise(others, total).map(|(terms, total)| self.linear(terms, relation, total));
        }
        self.scratch.lits = lits;
        outcome
    }

    /// A literal that holds exactly where the sum stands in `relation` to `total`.
    pub fn reify<T: Into<Term>>(
        &mut self,
        terms: impl IntoIterator<Item = T>,
        relation: Relation,
        total: i64,
    ) -> Result<Lit, Error> {
        let terms = terms.into_iter().map(Into::into).map(|Term(coefficient, x)| (coefficient, x));
        let (terms, total) = self.normalise(terms.collect(), total)?;
        if let Some(lit) = self.single(&terms, relation, total) {
            return Ok(lit);
        }
        let (opposite, its_total) = match relation {
            Relation::Eq => (Relation::Ne, total),
            Relation::Ne => (Relation::Eq, total),
            Relation::Le => (Relation::Ge, total + 1),
            Relation::Ge => (Relation::Le, total - 1),
        };
        let (holds, mut model) = (self.bool(), self.always());
        model.when(holds).linear(terms.clone(), relation, total);
        model.when(!holds).linear(terms, opposite, its_total);
        Ok(holds)
    }

    fn count(&mut self, lits: &mut Vec<(Lit, i32)>, relation: Relation, total: i128) {
        let total = total.clamp(-1, TOTAL_WEIGHT + 1) as i32 - self.tidy(lits);
        let known = self.state.trail().len();
        let mut negated = std::mem::take(&mut self.scratch.negated);
        negated.clear();
        negated.extend(lits.iter().map(|&(lit, weight)| (!lit, weight)));
        let rest = lits.iter().map(|term| term.1).sum::<i32>() - total;
        if relation != Relation::Ge {
            self.tidy_at_most(lits, total);
        }
        match relation {
            Relation::Le => {}
            _ if self.state.trail().len() == known => self.tidy_at_most(&mut negated, rest),
            _ => self.at_most(&mut negated, rest),
        }
        self.scratch.negated = negated;
    }

    /// Gives positive coefficients on distinct, open, unshifted variables, and the total that is left.
    fn normalise(&self, terms: Vec<(i64, Int)>, total: i64) -> Result<(Vec<(i64, Int)>, i128), Error> {
        let (mut total, mut reach) = (i128::from(total), 0);
        let mut keyed = Vec::with_capacity(terms.len());
        for (coefficient, x) in terms {
            let coefficient = i128::from(coefficient);
            let extent = [self.state.min(x), self.state.max(x)].map(i64::unsigned_abs);
            reach += coefficient.unsigned_abs()
                * (u128::from(extent[0].max(extent[1])) + u128::from(x.offset.unsigned_abs()));
            if reach > REACH {
                return Err(Error::Overflow);
            }
            if let Some(value) = self.state.fixed(x) {
                total -= coefficient * i128::from(value);
                continue;
            }
            let (key, negated) = match x.base {
                Base::Lit(lit) => ((false, lit.index()), !lit.is_positive()),
                Base::Side(side) => ((true, side.domain()), side.is_negated()),
            };
            let (coefficient, x) = if negated { (-coefficient, -x) } else { (coefficient, x) };
            total -= coefficient * i128::from(x.offset);
            keyed.push((key, coefficient));
        }
        keyed.sort_by_key(|term| term.0);
        let mut merged = Vec::with_capacity(keyed.len());
        for same in keyed.chunk_by(|a, b| a.0 == b.0) {
            let coefficient: i128 = same.iter().map(|term| term.1).sum();
            if coefficient.abs() > Int::LIMIT.into() {
                return Err(Error::Overflow);
            }
            let base = match same[0].0 {
                (true, domain) => Base::Side(Side(2 * domain as u32 + u32::from(coefficient < 0))),
                (false, index) => {
                    total -= coefficient.min(0);
                    Base::Lit(Lit::from_index(index).is(coefficient > 0))
                }
            };
            merged.extend((coefficient != 0).then_some((coefficient.abs() as i64, Int { base, offset: 0 })));
        }
        Ok((merged, total))
    }

    /// The literal that says the same as a normal sum of at most one term.
    fn single(&mut self, terms: &[(i64, Int)], relation: Relation, total: i128) -> Option<Lit> {
        let (coefficient, x) = match *terms {
            [] => (1, 0.into()),
            [(coefficient, x)] => (i128::from(coefficient), x),
            _ => return None,
        };
        let floor = narrow(total.div_euclid(coefficient));
        let exact = total % coefficient == 0;
        Some(match relation {
            Relation::Eq | Relation::Ne if !exact => (relation == Relation::Ne).into(),
            Relation::Eq => self.lit(x.equals(floor)),
            Relation::Ne => self.lit(x.differs(floor)),
            Relation::Le => self.lit(x.at_most(floor)),
            Relation::Ge => self.lit(x.at_least(floor.saturating_add((!exact).into()))),
        })
    }

    fn linear(&mut self, mut terms: Vec<(i64, Int)>, relation: Relation, total: i128) {
        if let Some(lit) = self.single(&terms, relation, total) {
            return self.clause([lit]);
        }
        // Dividing by the common factor settles 2x + 2y = 1 without search.
        let factor = terms.iter().fold(0, |factor, term| gcd(factor, term.0));
        terms.iter_mut().for_each(|term| term.0 /= factor);
        let (floor, exact) = (total.div_euclid(factor.into()), total % i128::from(factor) == 0);
        let total = match relation {
            Relation::Eq if !exact => return self.clause([]),
            Relation::Ne if !exact => return,
            Relation::Ge => floor + i128::from(!exact),
            _ => floor,
        };
        if relation != Relation::Ne
            && let Some(mut lits) = light_lits(&terms)
        {
            return self.count(&mut lits, relation, total);
        }
        if let ([(1, x), (1, y)], Relation::Eq | Relation::Ne) = (&terms[..], relation)
            && self.value_by_value([*x, *y], relation == Relation::Eq, total)
            && relation == Relation::Ne
        {
            return;
        }
        let guard = self.guard;
        let negated = terms.iter().map(|&(coefficient, x)| (coefficient, -x));
        match relation {
            Relation::Ne => return self.always().post(NotEqual { guard, terms, total }),
            Relation::Le => {}
            Relation::Eq | Relation::Ge => {
                self.always().post(AtMost { guard, terms: negated.collect(), total: -total })
            }
        }
        if relation != Relation::Ge {
            self.always().post(AtMost { guard, terms, total });
        }
    }

    /// Ties `x + y` to `total` with a clause for each value, if there are few. Holes then carry over.
    fn value_by_value(&mut self, [x, y]: [Int; 2], equal: bool, total: i128) -> bool {
        let span = |x| self.state.max(x).abs_diff(self.state.min(x));
        let span = span(x).max(span(y));
        let Some(total) = i64::try_from(total).ok().filter(|_| span < VALUE_BY_VALUE && self.can_afford(span)) else {
            return false;
        };
        for (x, y) in [(x, y), (y, x)].into_iter().take(1 + usize::from(equal)) {
            for value in self.state.min(x)..=self.state.max(x) {
                let (here, there) = (self.lit(x.equals(value)), self.lit(y.equals(total.saturating_sub(value))));
                self.implies(here, there.is(equal));
            }
        }
        true
    }
}

/// The terms as weighted literals, if they all are and a counter can hold them.
fn light_lits(terms: &[(i64, Int)]) -> Option<Vec<(Lit, i32)>> {
    let light = terms.iter().map(|term| i128::from(term.0)).sum::<i128>() <= TOTAL_WEIGHT;
    let weighted = |&(weight, x): &(i64, Int)| match x.base {
        Base::Lit(lit) if light => Some((lit, weight as i32)),
        _ => None,
    };
    terms.iter().map(weighted).collect()
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
