//! `cardinality`: a sum of literals, which never needs an integer or a propagator.

use super::pseudo_boolean::MAX_TOTAL_WEIGHT;
use crate::core::{Base, Weighted};
use crate::{Error, Lit, Model, Relation};
use std::ops::RangeInclusive;

/// One term of a [`cardinality`](Model::cardinality): a [`Lit`], or one that counts several times, as `(3, lit)`.
#[derive(Clone, Copy, Debug)]
pub struct Multiple {
    times: usize,
    lit: Lit,
}

impl From<Lit> for Multiple {
    fn from(lit: Lit) -> Multiple {
        Multiple { times: 1, lit }
    }
}

impl From<(usize, Lit)> for Multiple {
    fn from((times, lit): (usize, Lit)) -> Multiple {
        Multiple { times, lit }
    }
}

impl Model {
    /// The number of the literals that hold lies in the range. There may be 2^29 of them, multiples included.
    pub fn cardinality(
        &mut self,
        lits: impl IntoIterator<Item = impl Into<Multiple>>,
        range: RangeInclusive<usize>,
    ) -> Result<(), Error> {
        let mut terms = std::mem::take(&mut self.scratch.terms);
        terms.clear();
        let mut total: usize = 0;
        lits.into_iter().map(Into::into).filter(|term| term.times > 0).for_each(|Multiple { times, lit }| {
            total = total.saturating_add(times);
            terms.push(Weighted { lit, weight: times as i32 });
        });
        if total > MAX_TOTAL_WEIGHT as usize {
            return Err(Error::Invalid("a cardinality has over 2^29 terms"));
        }
        let (least, most) = range.into_inner();
        if least == most {
            self.record_equation(terms.iter().map(|term| (term.weight.into(), Base::Lit(term.lit))), least as i128);
            self.post_pseudo_boolean(&mut terms, Relation::Eq, least as i128);
        } else if least == 0 {
            self.post_pseudo_boolean(&mut terms, Relation::Le, most as i128);
        } else {
            if most < total {
                self.post_pseudo_boolean(&mut terms.clone(), Relation::Le, most as i128);
            }
            self.post_pseudo_boolean(&mut terms, Relation::Ge, least as i128);
        }
        self.scratch.terms = terms;
        Ok(())
    }
}
