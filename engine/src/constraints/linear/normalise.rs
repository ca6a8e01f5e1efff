//! Bringing a linear constraint to its normal form, and refusing one that could overflow.

use super::{Linear, Relation, Term};
use crate::constraints::{div_ceil, gcd, saturate};
use crate::core::Base;
use crate::{Atom, Error, Int, Lit, State};

/// The greatest magnitude that a sum may reach, well inside `i128`.
const MAX_MAGNITUDE: u128 = 1 << 125;

impl Linear {
    pub fn new(terms: &[Term], relation: Relation, total: i64, state: &State) -> Result<Linear, Error> {
        check_magnitude(terms, state)?;
        let mut total = i128::from(total);
        // Constants and offsets go into the total, and signs into the coefficients.
        let mut positive: Vec<(Base, i128)> = Vec::with_capacity(terms.len());
        for &term in terms {
            if let Some(value) = state.fixed(term.x) {
                total -= term.at(value);
                continue;
            }
            let coefficient = i128::from(term.coefficient);
            let (coefficient, x) =
                if term.x.base.is_negated() { (-coefficient, -term.x) } else { (coefficient, term.x) };
            total -= coefficient * i128::from(x.offset);
            positive.push((x.base, coefficient));
        }
        positive.sort_by_key(|&(base, _)| base);

        let mut merged = Vec::with_capacity(positive.len());
        for same in positive.chunk_by(|(a, _), (b, _)| a == b) {
            let (base, _) = same[0];
            let coefficient: i128 = same.iter().map(|(_, coefficient)| coefficient).sum();
            if coefficient.abs() > Int::LIMIT.into() {
                return Err(Error::Overflow);
            }
            if coefficient == 0 {
                continue;
            }
            let x = Int { base, offset: 0 };
            let x = if coefficient < 0 { -x } else { x };
            // The negation of a literal has an offset.
            total -= coefficient.abs() * i128::from(x.offset);
            merged.push(Term { coefficient: coefficient.abs() as i64, x: Int { base: x.base, offset: 0 } });
        }
        Ok(Linear { terms: merged, relation, total })
    }

    /// The atom that says the same, if there is at most one term.
    pub fn as_atom(&self) -> Option<Atom> {
        let Term { coefficient, x } = match self.terms[..] {
            [] => Term::from(Int::constant(0)),
            [term] => term,
            _ => return None,
        };
        let coefficient = i128::from(coefficient);
        let floor = saturate(self.total.div_euclid(coefficient));
        let divides = self.total % coefficient == 0;
        Some(match self.relation {
            Relation::Eq if divides => x.equals(floor),
            Relation::Eq => Lit::FALSE.into(),
            Relation::Ne if divides => x.differs(floor),
            Relation::Ne => Lit::TRUE.into(),
            Relation::Le => x.at_most(floor),
            Relation::Ge => x.at_least(saturate(div_ceil(self.total, coefficient))),
        })
    }

    /// Divides by the greatest common divisor of the coefficients. If that alone settles the
    /// constraint, as it does `2x + 2y = 1`, returns whether it holds.
    pub(super) fn divide_by_gcd(&mut self) -> Option<bool> {
        let divisor = self.terms.iter().fold(0, |divisor, term| gcd(divisor, term.coefficient.into()));
        for term in &mut self.terms {
            term.coefficient /= divisor as i64;
        }
        let divides = self.total % divisor == 0;
        self.total = match self.relation {
            Relation::Eq if !divides => return Some(false),
            Relation::Ne if !divides => return Some(true),
            Relation::Ge => div_ceil(self.total, divisor),
            _ => self.total.div_euclid(divisor),
        };
        None
    }
}

fn check_magnitude(terms: &[Term], state: &State) -> Result<(), Error> {
    let mut magnitude = 0;
    for &Term { coefficient, x } in terms {
        let extent = state.min(x).unsigned_abs().max(state.max(x).unsigned_abs());
        // The base can lie further from zero than the view, by the offset.
        let base_extent = u128::from(extent) + u128::from(x.offset.unsigned_abs());
        magnitude += u128::from(coefficient.unsigned_abs()) * base_extent;
        if magnitude > MAX_MAGNITUDE {
            return Err(Error::Overflow);
        }
    }
    Ok(())
}
