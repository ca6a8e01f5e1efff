//! From Python's values to those of a description.

use crate::description::{Extent, Linear, Link, Literal};
use crate::expression::{Expression, overflow};
use crate::handles::IntervalVar;
use crate::operators::{BoundedLinearExpression, IntVar, LinearExpr, NotBooleanVariable};
use crate::owner::Owner;
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};

/// A float of this size or more may have been rounded.
const LEAST_INEXACT: f64 = (1u64 << 53) as f64;

pub fn invalid(message: impl ToString) -> PyErr {
    PyValueError::new_err(message.to_string())
}

pub fn wrong_type(expected: &str, found: &Bound<PyAny>) -> PyErr {
    let name = found.get_type().name().map_or_else(|_| "?".into(), |name| name.to_string());
    let advice = if found.is_instance_of::<BoundedLinearExpression>() {
        "; to use a comparison as a value, tie it to a Boolean variable with only_enforce_if"
    } else {
        ""
    };
    PyTypeError::new_err(format!("expected {expected}, found {name}{advice}"))
}

/// An integer or a Boolean of Python or numpy, or a float that is exactly an integer.
pub fn integer(value: &Bound<PyAny>) -> PyResult<i64> {
    match value.extract::<i64>() {
        Ok(integer) => return Ok(integer),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => return Err(overflow()),
        Err(_) => {}
    }
    match value.extract::<f64>() {
        Ok(float) if float.fract() == 0.0 && float.abs() < LEAST_INEXACT => Ok(float as i64),
        Ok(_) => Err(PyTypeError::new_err(format!("the float {value} is not supported: scale the model to integers"))),
        Err(_) => Err(wrong_type("an integer", value)),
    }
}

pub fn expression(value: &Bound<PyAny>) -> PyResult<Expression> {
    match value.cast::<LinearExpr>() {
        Ok(expr) => Ok(expr.get().0.clone()),
        Err(_) if value.is_instance_of::<PyInt>() || value.hasattr("__float__")? => {
            integer(value).map(Expression::number)
        }
        Err(_) => Err(wrong_type("a linear expression or an integer", value)),
    }
}

/// Each item of an iterable, converted.
pub fn list<T>(items: &Bound<PyAny>, mut convert: impl FnMut(&Bound<PyAny>) -> PyResult<T>) -> PyResult<Vec<T>> {
    items.try_iter()?.map(|item| convert(&item?)).collect()
}

/// The items of a call that takes either one iterable or several arguments.
pub fn spread<'py>(arguments: &Bound<'py, PyTuple>) -> Bound<'py, PyAny> {
    let only = arguments.get_item(0).ok().filter(|only| arguments.len() == 1 && !only.is_instance_of::<LinearExpr>());
    only.and_then(|only| only.try_iter().ok()).map_or_else(|| arguments.clone().into_any(), Bound::into_any)
}

/// The items of two lists, side by side.
pub fn paired<A, B>(first: Vec<A>, second: Vec<B>, names: &str) -> PyResult<Vec<(A, B)>> {
    if first.len() != second.len() {
        let (first, second) = (first.len(), second.len());
        return Err(PyValueError::new_err(format!("{names} must be equally many, and are {first} and {second}")));
    }
    Ok(first.into_iter().zip(second).collect())
}

impl Owner {
    pub fn linear(&self, value: &Bound<PyAny>) -> PyResult<Linear> {
        expression(value)?.linear_in(self)
    }

    pub fn linears(&self, values: &Bound<PyAny>) -> PyResult<Vec<Linear>> {
        list(values, |value| self.linear(value))
    }

    /// A Boolean variable, its negation, or a constant. `~True` is -2, and `~False` is -1.
    pub fn literal(&self, value: &Bound<PyAny>) -> PyResult<Literal> {
        const EXPECTED: &str = "a Boolean variable, its negation, True or False";
        let is_negated = value.is_instance_of::<NotBooleanVariable>();
        if let Ok(variable) = value.cast::<IntVar>() {
            variable.get().check_boolean()?;
        } else if !is_negated {
            return match integer(value) {
                Ok(1 | -1) => Ok(Literal::Constant(true)),
                Ok(0 | -2) => Ok(Literal::Constant(false)),
                _ => Err(wrong_type(EXPECTED, value)),
            };
        }
        Ok(Literal::Variable { index: self.linear(value)?.terms[0].0, is_negated })
    }

    pub fn literals(&self, values: &Bound<PyAny>) -> PyResult<Vec<Literal>> {
        list(values, |value| self.literal(value))
    }

    /// The indices of intervals of this model.
    pub fn intervals(&self, intervals: &Bound<PyAny>) -> PyResult<Vec<usize>> {
        list(intervals, |value| {
            let interval = value.cast::<IntervalVar>().map_err(|_| wrong_type("an IntervalVar", value))?.get();
            if self.shares(&interval.owner, Extent { variables: 0, constraints: interval.index + 1 }) {
                Ok(interval.index)
            } else {
                Err(PyValueError::new_err(format!("the interval `{}` belongs to another model", interval.name())))
            }
        })
    }

    /// Arcs or edges, each `(node, node, literal)`.
    pub fn links(&self, links: &Bound<PyAny>) -> PyResult<Vec<Link>> {
        let node = |node: &Bound<PyAny>| {
            usize::try_from(integer(node)?)
                .map_err(|_| PyValueError::new_err(format!("nodes count from 0; found {node}")))
        };
        list(links, |link| match &link.try_iter()?.collect::<PyResult<Vec<_>>>()?[..] {
            [from, to, literal] => Ok((node(from)?, node(to)?, self.literal(literal)?)),
            _ => Err(PyValueError::new_err(format!("expected (node, node, literal), found {link}"))),
        })
    }
}
