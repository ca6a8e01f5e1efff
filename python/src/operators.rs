//! The Python classes of expressions, variables and comparisons.

use crate::arguments::{expression, integer, list, paired, spread};
use crate::description::Linear;
use crate::domain::Domain;
use crate::expression::{Expression, overflow};
use crate::owner::Owner;
use pyo3::IntoPyObjectExt;
use pyo3::basic::CompareOp;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use smallvec::smallvec;

/// A sum of variables with integer coefficients, and a constant. Make one with `+`, `-`, `*` and `sum`.
#[pyclass(frozen, subclass, module = "cpz.cp_model")]
pub struct LinearExpr(pub Expression);

/// An integer variable, made by a `CpModel`. One whose values are 0 and 1 is also a literal, and `~b` is its negation.
#[pyclass(frozen, extends = LinearExpr, module = "cpz.cp_model")]
pub struct IntVar {
    owner: Owner,
    /// The variable's place in its model, from 0.
    #[pyo3(get)]
    index: usize,
    /// Whether the variable has no values but 0 and 1.
    #[pyo3(get)]
    is_boolean: bool,
}

/// The negation of a Boolean variable. In an expression it is 1 less the variable.
#[pyclass(frozen, extends = LinearExpr, module = "cpz.cp_model")]
pub struct NotBooleanVariable(Py<IntVar>);

/// A comparison such as `x + y <= 5`, for `CpModel.add`. It has no truth value until it has no variable.
#[pyclass(frozen, module = "cpz.cp_model")]
pub struct BoundedLinearExpression {
    pub expression: Expression,
    pub domain: Domain,
}

impl LinearExpr {
    /// Applies an operator. An array or a series is left to apply it to each of its items.
    fn apply<'py, T: IntoPyObject<'py>>(
        &self,
        other: &Bound<'py, PyAny>,
        operator: impl FnOnce(&Expression, &Expression) -> PyResult<T>,
    ) -> PyResult<Py<PyAny>> {
        match expression(other) {
            Ok(operand) => operator(&self.0, &operand)?.into_py_any(other.py()),
            Err(_) if other.hasattr("__array_ufunc__")? => Ok(other.py().NotImplemented()),
            Err(error) => Err(error),
        }
    }
}

fn unsupported(operation: &str, method: &str) -> PyErr {
    PyTypeError::new_err(format!("{operation} is not linear: use CpModel.{method}"))
}

fn sum(parts: Vec<Expression>) -> PyResult<LinearExpr> {
    parts.iter().try_fold(Expression::default(), |sum, part| sum.plus(part)).map(LinearExpr)
}

#[pymethods]
impl LinearExpr {
    /// The sum of the expressions, given as one iterable or as several arguments.
    #[staticmethod]
    #[pyo3(signature = (*expressions))]
    fn sum(expressions: &Bound<PyTuple>) -> PyResult<LinearExpr> {
        sum(list(&spread(expressions), expression)?)
    }

    /// The sum of each expression times its coefficient.
    #[staticmethod]
    fn weighted_sum(expressions: &Bound<PyAny>, coefficients: &Bound<PyAny>) -> PyResult<LinearExpr> {
        let pairs =
            paired(list(expressions, expression)?, list(coefficients, integer)?, "expressions and coefficients")?;
        sum(pairs.iter().map(|(part, coefficient)| part.times(*coefficient)).collect::<PyResult<_>>()?)
    }

    /// `expr * coeff`
    #[staticmethod]
    fn term(expr: &Bound<PyAny>, coeff: &Bound<PyAny>) -> PyResult<LinearExpr> {
        expression(expr)?.times(integer(coeff)?).map(LinearExpr)
    }

    /// `expr * coeff + offset`
    #[staticmethod]
    fn affine(expr: &Bound<PyAny>, coeff: &Bound<PyAny>, offset: &Bound<PyAny>) -> PyResult<LinearExpr> {
        LinearExpr::term(expr, coeff)?.0.plus(&Expression::number(integer(offset)?)).map(LinearExpr)
    }

    /// A number as an expression.
    #[staticmethod]
    fn constant(value: &Bound<PyAny>) -> PyResult<LinearExpr> {
        Ok(LinearExpr(Expression::number(integer(value)?)))
    }

    /// Always true, as there are no floats.
    fn is_integer(&self) -> bool {
        true
    }

    fn __add__(&self, other: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.apply(other, |this, other| this.plus(other).map(LinearExpr))
    }

    fn __radd__(&self, other: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.__add__(other)
    }

    fn __sub__(&self, other: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.apply(other, |this, other| this.minus(other).map(LinearExpr))
    }

    fn __rsub__(&self, other: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.apply(other, |this, other| other.minus(this).map(LinearExpr))
    }

    fn __mul__(&self, other: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.apply(other, |this, other| match (this.owner(), other.owner()) {
            (_, None) => this.times(other.constant()).map(LinearExpr),
            (None, _) => other.times(this.constant()).map(LinearExpr),
            _ => Err(unsupported("a product of variables", "add_multiplication_equality")),
        })
    }

    fn __rmul__(&self, other: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.__mul__(other)
    }

    fn __neg__(&self) -> PyResult<LinearExpr> {
        self.0.times(-1).map(LinearExpr)
    }

    fn __truediv__(&self, _other: &Bound<PyAny>) -> PyResult<()> {
        Err(unsupported("a quotient", "add_division_equality"))
    }

    fn __floordiv__(&self, _other: &Bound<PyAny>) -> PyResult<()> {
        Err(unsupported("a quotient", "add_division_equality"))
    }

    fn __mod__(&self, _other: &Bound<PyAny>) -> PyResult<()> {
        Err(unsupported("a remainder", "add_modulo_equality"))
    }

    fn __abs__(&self) -> PyResult<()> {
        Err(unsupported("an absolute value", "add_abs_equality"))
    }

    fn __richcmp__(&self, other: &Bound<PyAny>, comparison: CompareOp) -> PyResult<Py<PyAny>> {
        self.apply(other, |this, other| {
            // The constant stays on its side, where `INT_MIN` and `INT_MAX` are no bound.
            let limit = other.constant();
            let domain = match comparison {
                CompareOp::Eq => Domain::between(limit, limit),
                CompareOp::Ne => Domain::between(limit, limit).complement(),
                CompareOp::Le => Domain::between(i64::MIN, limit),
                CompareOp::Ge => Domain::between(limit, i64::MAX),
                CompareOp::Lt => Domain::between(i64::MIN, limit.checked_sub(1).ok_or_else(overflow)?),
                CompareOp::Gt => Domain::between(limit.checked_add(1).ok_or_else(overflow)?, i64::MAX),
            };
            Ok(BoundedLinearExpression { expression: this.minus(&other.without_constant())?, domain })
        })
    }

    fn __bool__(&self) -> PyResult<bool> {
        Err(PyTypeError::new_err(format!("`{}` has no truth value: ask a CpSolver for its value", self.0.text()?)))
    }

    /// A `dict` compares only keys with one hash, so it never asks for the truth of `x == y`.
    fn __hash__(&self) -> PyResult<u64> {
        self.0.fingerprint()
    }

    fn __str__(&self) -> PyResult<String> {
        self.0.text()
    }

    fn __repr__(&self) -> PyResult<String> {
        self.0.text()
    }

    /// An expression never changes, and holds in a clone of its model too.
    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        this
    }
}

impl IntVar {
    pub fn create(py: Python, owner: &Owner, index: usize) -> PyResult<Py<IntVar>> {
        let bounds = owner.snapshot().variables[index].domain.bounds();
        let is_boolean = bounds.is_some_and(|(least, greatest)| least >= 0 && greatest <= 1);
        let expression = Expression::new(owner, Linear { terms: smallvec![(index, 1)], constant: 0 });
        let variable = IntVar { owner: owner.clone(), index, is_boolean };
        Py::new(py, PyClassInitializer::from(LinearExpr(expression)).add_subclass(variable))
    }

    pub fn check_boolean(&self) -> PyResult<()> {
        if self.is_boolean {
            return Ok(());
        }
        let (name, domain) = (self.name(), self.domain().__str__());
        Err(PyTypeError::new_err(format!("expected a Boolean variable, found `{name}` with the values {domain}")))
    }
}

#[pymethods]
impl IntVar {
    /// The variable's name.
    #[getter]
    fn name(&self) -> String {
        self.owner.snapshot().variables[self.index].name.clone()
    }

    #[setter]
    fn set_name(&self, name: String) {
        self.owner.edit(|description| description.variables[self.index].name = name);
    }

    /// Names the variable, and returns it.
    fn with_name(this: Bound<'_, Self>, name: String) -> Bound<'_, Self> {
        this.get().set_name(name);
        this
    }

    /// The values that the variable was made with.
    #[getter]
    fn domain(&self) -> Domain {
        self.owner.snapshot().variables[self.index].domain.clone()
    }

    /// The negation of a Boolean variable.
    fn negated(this: Bound<Self>) -> PyResult<Py<NotBooleanVariable>> {
        let variable = this.get();
        variable.check_boolean()?;
        let expression =
            Expression::new(&variable.owner, Linear { terms: smallvec![(variable.index, -1)], constant: 1 });
        let negation = NotBooleanVariable(this.clone().unbind());
        Py::new(this.py(), PyClassInitializer::from(LinearExpr(expression)).add_subclass(negation))
    }

    fn __invert__(this: Bound<Self>) -> PyResult<Py<NotBooleanVariable>> {
        IntVar::negated(this)
    }
}

#[pymethods]
impl NotBooleanVariable {
    /// `-1 - index` of the variable.
    #[getter]
    fn index(&self) -> i64 {
        !(self.0.get().index as i64)
    }

    /// The variable itself.
    fn negated(&self, py: Python) -> Py<IntVar> {
        self.0.clone_ref(py)
    }

    fn __invert__(&self, py: Python) -> Py<IntVar> {
        self.negated(py)
    }

    fn __str__(&self) -> String {
        format!("not({})", self.0.get().name())
    }
}

#[pymethods]
impl BoundedLinearExpression {
    fn __bool__(&self) -> PyResult<bool> {
        let Linear { terms, constant } = self.expression.linear()?;
        if terms.is_empty() {
            return Ok(self.domain.contains(constant));
        }
        Err(PyTypeError::new_err(format!(
            "`{}` is a constraint, and has no truth value. Give it to CpModel.add, one comparison at a time; \
             to find a variable, use a set or a dict",
            self.__repr__()?
        )))
    }

    fn __repr__(&self) -> PyResult<String> {
        let expression = self.expression.text()?;
        Ok(match *self.domain.intervals() {
            [(first, last)] if first == last => format!("{expression} == {first}"),
            [(i64::MIN, last)] => format!("{expression} <= {last}"),
            [(first, i64::MAX)] => format!("{expression} >= {first}"),
            [(i64::MIN, below), (_, i64::MAX)] => format!("{expression} != {}", below + 1),
            _ => format!("{expression} in {}", self.domain.__str__()),
        })
    }
}
