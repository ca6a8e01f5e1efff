//! The Python classes that stand for a constraint or an interval of a model.

use crate::arguments::spread;
use crate::description::{Linear, Literal, Rule, Span};
use crate::expression::Expression;
use crate::operators::{IntVar, LinearExpr};
use crate::owner::Owner;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// A constraint that has been added to a model.
#[pyclass(frozen, name = "Constraint", module = "cpz.cp_model")]
pub struct ConstraintHandle {
    pub owner: Owner,
    /// The constraint's place in its model, from 0.
    #[pyo3(get)]
    pub index: usize,
}

#[pymethods]
impl ConstraintHandle {
    /// Makes the constraint hold only where all of the literals do. Any constraint can have a condition.
    #[pyo3(signature = (*literals))]
    fn only_enforce_if<'py>(this: Bound<'py, Self>, literals: &Bound<PyTuple>) -> PyResult<Bound<'py, Self>> {
        let ConstraintHandle { owner, index } = this.get();
        let literals = owner.literals(&spread(literals))?;
        owner.edit(|description| description.constraints[*index].conditions.extend(literals));
        Ok(this)
    }

    /// Names the constraint, and returns it. `CpSolver.clashing_constraints` goes by these names.
    fn with_name(this: Bound<'_, Self>, name: String) -> Bound<'_, Self> {
        this.get().set_name(name);
        this
    }

    /// The constraint's name.
    #[getter]
    fn name(&self) -> String {
        self.owner.snapshot().constraints[self.index].name.clone()
    }

    #[setter]
    fn set_name(&self, name: String) {
        self.owner.edit(|description| description.constraints[self.index].name = name);
    }
}

/// A stretch of time with a start, a size and an end, for the scheduling constraints. It may be optional.
#[pyclass(frozen, module = "cpz.cp_model")]
pub struct IntervalVar {
    pub owner: Owner,
    /// The interval's place among the constraints of its model, from 0.
    #[pyo3(get)]
    pub index: usize,
}

impl IntervalVar {
    /// One part of the interval, as a number or a variable if it is no more than that.
    fn part(&self, py: Python, pick: fn(&Span) -> &Linear) -> PyResult<Py<PyAny>> {
        let Rule::Interval(span) = self.owner.snapshot().constraints[self.index].rule.clone() else {
            unreachable!("an IntervalVar is made only for an interval")
        };
        match (&pick(&span).terms[..], pick(&span).constant) {
            ([], constant) => constant.into_py_any(py),
            (&[(index, 1)], 0) => IntVar::create(py, &self.owner, index)?.into_py_any(py),
            _ => LinearExpr(Expression::new(&self.owner, pick(&span).clone())).into_py_any(py),
        }
    }
}

#[pymethods]
impl IntervalVar {
    /// The interval's name.
    #[getter]
    pub fn name(&self) -> String {
        self.owner.snapshot().constraints[self.index].name.clone()
    }

    /// The interval's start.
    fn start_expr(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.part(py, |span| &span.start)
    }

    /// The interval's size.
    fn size_expr(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.part(py, |span| &span.size)
    }

    /// The interval's end, which is the first moment after it.
    fn end_expr(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.part(py, |span| &span.end)
    }

    /// The literal that says whether the interval is present; none if it is not optional.
    fn presence_literals<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let to_python = |literal: Literal| match literal {
            Literal::Constant(holds) => holds.into_bound_py_any(py),
            Literal::Variable { index, is_negated } => {
                let variable = IntVar::create(py, &self.owner, index)?.into_bound_py_any(py)?;
                if is_negated { variable.bitnot() } else { Ok(variable) }
            }
        };
        let conditions = self.owner.snapshot().constraints[self.index].conditions.clone();
        conditions.into_iter().map(to_python).collect()
    }

    fn __str__(&self) -> String {
        self.name()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let (start, size, end) = (self.start_expr(py)?, self.size_expr(py)?, self.end_expr(py)?);
        Ok(format!("{}(start = {start}, size = {size}, end = {end})", self.name()))
    }

    /// An interval never changes, and holds in a clone of its model too.
    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        this
    }
}
