//! Linear expressions as immutable values, which Python's `sum` adds up in linear time.

use crate::description::{Extent, Linear, Term};
use crate::owner::{Owner, lock};
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use smallvec::SmallVec;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Mutex};

/// A sum with fewer terms is copied, so that no variable keeps a long buffer alive.
const LEAST_SHARED: usize = 4;

/// The first `length` terms of a buffer, and a constant. A longer sum may go on in the same buffer.
#[derive(Clone, Default)]
pub struct Expression {
    /// `None` for a number.
    buffer: Option<Arc<Buffer>>,
    length: usize,
    constant: i64,
}

/// Terms in any order, of which several may have one variable. They are only ever appended to.
struct Buffer {
    owner: Owner,
    terms: Mutex<SmallVec<[Term; 2]>>,
}

pub fn overflow() -> PyErr {
    PyOverflowError::new_err("a coefficient or a constant does not fit in 64 bits")
}

fn foreign() -> PyErr {
    PyValueError::new_err("a variable belongs to another model")
}

impl Expression {
    pub fn number(constant: i64) -> Expression {
        Expression { constant, ..Expression::default() }
    }

    pub fn new(owner: &Owner, Linear { terms, constant }: Linear) -> Expression {
        let length = terms.len();
        Expression {
            buffer: Some(Arc::new(Buffer { owner: owner.clone(), terms: Mutex::new(terms) })),
            length,
            constant,
        }
    }

    pub fn owner(&self) -> Option<&Owner> {
        self.buffer.as_ref().map(|buffer| &buffer.owner)
    }

    pub fn constant(&self) -> i64 {
        self.constant
    }

    /// The expression with each variable in one term.
    pub fn linear(&self) -> PyResult<Linear> {
        Ok(Linear { terms: merged(self.terms())?, constant: self.constant })
    }

    /// As [`linear`](Expression::linear), if the variables are those of the model.
    pub fn linear_in(&self, owner: &Owner) -> PyResult<Linear> {
        if self.belongs_to(owner) { self.linear() } else { Err(foreign()) }
    }

    fn belongs_to(&self, owner: &Owner) -> bool {
        self.owner().is_none_or(|own| own.is(owner) || owner.shares(own, self.extent()))
    }

    /// How much of its model the expression needs.
    fn extent(&self) -> Extent {
        Extent { variables: self.terms().iter().map(|&(variable, _)| variable + 1).max().unwrap_or(0), constraints: 0 }
    }

    /// A hash that is the same in every run. Equal expressions share it, and others almost never do.
    pub fn fingerprint(&self) -> PyResult<u64> {
        let Linear { terms, constant } = self.linear()?;
        let origin = self.owner().map(|owner| owner.origin(self.extent()));
        Ok(BuildHasherDefault::<DefaultHasher>::new().hash_one((origin, terms, constant)))
    }

    fn terms(&self) -> SmallVec<[Term; 2]> {
        self.buffer.as_ref().map(|buffer| SmallVec::from_slice(&lock(&buffer.terms)[..self.length])).unwrap_or_default()
    }

    pub fn plus(&self, other: &Expression) -> PyResult<Expression> {
        let constant = self.constant.checked_add(other.constant).ok_or_else(overflow)?;
        let (long, short) = match (&self.buffer, &other.buffer) {
            (_, None) => return Ok(Expression { constant, ..self.clone() }),
            (None, _) => return Ok(Expression { constant, ..other.clone() }),
            _ if self.length >= other.length => (self, other),
            _ => (other, self),
        };
        let has_both = |owner: &&Owner| short.belongs_to(owner) && long.belongs_to(owner);
        let owner = long.owner().into_iter().chain(short.owner()).find(has_both).ok_or_else(foreign)?;
        // Merged terms keep a recurrence such as `e = e + e` from doubling in length.
        let added = merged(short.terms())?;
        if let Some(buffer) =
            long.buffer.as_ref().filter(|buffer| long.length >= LEAST_SHARED && buffer.owner.is(owner))
        {
            let mut terms = lock(&buffer.terms);
            if terms.len() == long.length {
                terms.extend(added);
                return Ok(Expression { buffer: Some(buffer.clone()), length: terms.len(), constant });
            }
        }
        let mut terms = long.terms();
        terms.extend(added);
        Ok(Expression::new(owner, Linear { terms: merged(terms)?, constant }))
    }

    pub fn minus(&self, other: &Expression) -> PyResult<Expression> {
        self.plus(&other.times(-1)?)
    }

    pub fn times(&self, factor: i64) -> PyResult<Expression> {
        let Linear { mut terms, mut constant } = self.linear()?;
        for number in terms.iter_mut().map(|(_, coefficient)| coefficient).chain([&mut constant]) {
            *number = number.checked_mul(factor).ok_or_else(overflow)?;
        }
        Ok(self
            .owner()
            .map_or(Expression::number(constant), |owner| Expression::new(owner, Linear { terms, constant })))
    }

    /// The terms alone.
    pub fn without_constant(&self) -> Expression {
        Expression { constant: 0, ..self.clone() }
    }

    /// The expression as a person would write it: `2 * x - y + 7`.
    pub fn text(&self) -> PyResult<String> {
        let Some(description) = self.owner().map(Owner::snapshot) else { return Ok(self.constant.to_string()) };
        let mut parts = Vec::new();
        for (index, coefficient) in self.linear()?.terms {
            let name = &description.variables[index].name;
            let name = if name.is_empty() { &format!("#{index}") } else { name };
            let size = coefficient.unsigned_abs();
            parts.push((coefficient < 0, if size == 1 { name.clone() } else { format!("{size} * {name}") }));
        }
        if self.constant != 0 || parts.is_empty() {
            parts.push((self.constant < 0, self.constant.unsigned_abs().to_string()));
        }
        let mut text = String::new();
        for (is_negative, part) in parts {
            text += match (text.is_empty(), is_negative) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            text += &part;
        }
        Ok(text)
    }
}

fn merged(mut terms: SmallVec<[Term; 2]>) -> PyResult<SmallVec<[Term; 2]>> {
    terms.sort_unstable_by_key(|&(variable, _)| variable);
    let mut has_overflowed = false;
    terms.dedup_by(|next, kept| {
        let is_same = next.0 == kept.0;
        if is_same {
            let (sum, overflows) = kept.1.overflowing_add(next.1);
            kept.1 = sum;
            has_overflowed |= overflows;
        }
        is_same
    });
    terms.retain(|&mut (_, coefficient)| coefficient != 0);
    if has_overflowed { Err(overflow()) } else { Ok(terms) }
}
