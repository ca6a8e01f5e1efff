//! What a search has found.

use crate::description::{Linear, Literal};
use crate::expression::overflow;
use crate::owner::Owner;
use cpz_engine::Stats;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// How a search has ended, by CP-SAT's numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Unknown = 0,
    Feasible = 2,
    Infeasible = 3,
    Optimal = 4,
}

/// The state of a search: at a solution, or at its end.
#[pyclass(frozen, module = "cpz._native")]
#[derive(Clone)]
pub struct Response {
    pub owner: Owner,
    pub status: Status,
    /// The value of each variable, if there is a solution.
    pub values: Option<Vec<i64>>,
    /// The objective of the solution, if there is one.
    #[pyo3(get)]
    pub objective: Option<i64>,
    /// No solution has a better objective than this.
    #[pyo3(get)]
    pub bound: Option<i64>,
    /// The numbers of some assumptions that cannot all hold.
    #[pyo3(get)]
    pub core: Vec<i64>,
    /// The time since the search was asked for.
    #[pyo3(get)]
    pub seconds: f64,
    /// The number of the engine's Boolean variables.
    #[pyo3(get)]
    pub booleans: usize,
    pub stats: Stats,
}

impl Response {
    fn variable(&self, index: usize) -> PyResult<i64> {
        let values = self.values.as_ref().ok_or_else(|| PyRuntimeError::new_err("no solution has been found"))?;
        values.get(index).copied().ok_or_else(|| PyValueError::new_err("the variable was made after the search"))
    }
}

#[pymethods]
impl Response {
    #[getter]
    fn status(&self) -> u8 {
        self.status as u8
    }

    #[getter]
    fn conflicts(&self) -> u64 {
        self.stats.conflicts
    }

    #[getter]
    fn decisions(&self) -> u64 {
        self.stats.decisions
    }

    #[getter]
    fn propagations(&self) -> u64 {
        self.stats.propagations
    }

    fn value(&self, expression: &Bound<PyAny>) -> PyResult<i128> {
        let Linear { terms, constant } = self.owner.linear(expression)?;
        terms.into_iter().try_fold(constant.into(), |sum: i128, (index, coefficient)| {
            sum.checked_add(i128::from(coefficient) * i128::from(self.variable(index)?)).ok_or_else(overflow)
        })
    }

    fn boolean_value(&self, literal: &Bound<PyAny>) -> PyResult<bool> {
        Ok(match self.owner.literal(literal)? {
            Literal::Constant(holds) => holds,
            Literal::Variable { index, is_negated } => (self.variable(index)? == 1) != is_negated,
        })
    }
}
