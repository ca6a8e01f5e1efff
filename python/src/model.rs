//! The methods of `CpModel`. Each checks its arguments, and adds to the description.

use crate::arguments::{expression, integer, invalid, list, paired, spread, wrong_type};
use crate::description::{Automaton, Constraint, Event, Function, Goal, Linear, Link, Literal};
use crate::description::{Rule, Span, Strategy, Variable};
use crate::domain::Domain;
use crate::expression::Expression;
use crate::handles::{ConstraintHandle, IntervalVar};
use crate::load::Encoding;
use crate::operators::{BoundedLinearExpression, IntVar};
use crate::owner::Owner;
use cpz_engine::heuristics::{Value, ValueChoice, VariableChoice};
use cpz_engine::{Int, Model};
use pyo3::exceptions::{PyIndexError, PyOverflowError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use std::collections::{BTreeMap, BTreeSet};

/// CP-SAT's choices of a variable and of a value, in the order of their numbers.
const VARIABLE_CHOICES: [VariableChoice; 5] = {
    use VariableChoice::*;
    [InputOrder, Smallest, Largest, FirstFail, AntiFirstFail]
};
const VALUE_CHOICES: [ValueChoice; 6] = {
    use ValueChoice::*;
    [Indomain(Value::Min), Indomain(Value::Max), Split, ReverseSplit, Indomain(Value::Median), RandomSplit]
};

type Any<'a, 'py> = &'a Bound<'py, PyAny>;
type Items<'a, 'py> = &'a Bound<'py, PyTuple>;
type Added = PyResult<ConstraintHandle>;

/// The part of `CpModel` that is written in Rust.
#[pyclass(frozen, subclass, module = "cpz._native")]
pub struct BaseModel(pub Owner);

impl BaseModel {
    fn push(&self, rule: Rule) -> Added {
        let index = self.0.edit(|description| {
            description.constraints.push(Constraint { name: String::new(), rule, conditions: Default::default() });
            description.constraints.len() - 1
        });
        Ok(ConstraintHandle { owner: self.0.clone(), index })
    }

    fn push_function(&self, function: Function, target: Any, arguments: Vec<Linear>) -> Added {
        self.push(Rule::Function { function, arguments, target: self.0.linear(target)? })
    }

    fn push_table(&self, expressions: Any, tuples: Any, is_allowed: bool) -> Added {
        let (columns, rows) = (self.0.linears(expressions)?, list(tuples, |row| list(row, integer))?);
        if columns.is_empty() {
            return Err(invalid("a table needs an expression"));
        }
        if let Some(row) = rows.iter().find(|row| row.len() != columns.len()) {
            return Err(invalid(format!("expected {} values in each tuple, found {row:?}", columns.len())));
        }
        self.push(Rule::Table { columns, rows, is_allowed })
    }

    fn push_reservoir(&self, times: Any, changes: Any, actives: Option<Any>, least: Any, most: Any) -> Added {
        let changes = paired(self.0.linears(times)?, self.0.linears(changes)?, "times and level changes")?;
        let actives = match actives {
            Some(actives) => self.0.literals(actives)?,
            None => vec![Literal::Constant(true); changes.len()],
        };
        let levels = Domain::between(integer(least)?, integer(most)?);
        if !levels.contains(0) {
            return Err(invalid("a reservoir starts at 0, which must lie between min_level and max_level"));
        }
        let events = paired(changes, actives, "times and actives")?.into_iter();
        let events = events.map(|((time, change), is_active)| Event { time, change, is_active }).collect();
        self.push(Rule::Reservoir { events, levels })
    }

    /// Adds an interval. One with no `end` ends at its start plus its size.
    fn push_interval(
        &self,
        start: Any,
        size: Any,
        end: Option<Any>,
        is_present: Option<Any>,
        name: String,
    ) -> PyResult<IntervalVar> {
        let (start, size) = (expression(start)?, expression(size)?);
        let end = end.map_or_else(|| start.plus(&size), expression)?;
        let owner = &self.0;
        let span = Span { start: start.linear_in(owner)?, size: size.linear_in(owner)?, end: end.linear_in(owner)? };
        if is_present.is_none() && span.size.is_negative_number() {
            return Err(invalid(format!("the interval `{name}` has a negative size")));
        }
        let is_present = is_present.map(|literal| owner.literal(literal)).transpose()?;
        let index = self.push(Rule::Interval(Box::new(span)))?.index;
        owner.edit(|description| {
            description.constraints[index].name = name;
            description.constraints[index].conditions.extend(is_present);
        });
        Ok(IntervalVar { owner: owner.clone(), index })
    }

    fn divisor(&self, divisor: Any) -> PyResult<Linear> {
        let divisor = self.0.linear(divisor)?;
        if divisor == Linear::default() { Err(invalid("the divisor is 0")) } else { Ok(divisor) }
    }

    fn arcs(&self, arcs: Any) -> PyResult<Vec<Link>> {
        let arcs = self.0.links(arcs)?;
        if arcs.is_empty() { Err(invalid("a circuit needs an arc")) } else { Ok(arcs) }
    }

    fn graph(&self, vertices: Any, edges: Any) -> PyResult<(Vec<Literal>, Vec<Link>)> {
        let (vertices, edges) = (self.0.literals(vertices)?, self.0.links(edges)?);
        match edges.iter().find(|&&(from, to, _)| from.max(to) >= vertices.len()) {
            Some((from, to, _)) => {
                Err(invalid(format!("the edge ({from}, {to}) ends past the {} vertices", vertices.len())))
            }
            None => Ok((vertices, edges)),
        }
    }

    fn set_goal(&self, objective: Any, is_maximised: bool) -> PyResult<()> {
        let goal = Goal { objective: self.0.linear(objective)?, is_maximised };
        self.0.edit(|description| description.goal = Some(goal));
        Ok(())
    }
}

#[pymethods]
impl BaseModel {
    /// The arguments are for the `__init__` of a subclass.
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: Items, _kwargs: Option<&Bound<PyDict>>) -> BaseModel {
        BaseModel(Owner::new())
    }

    fn _copy_from(&self, original: &BaseModel) {
        self.0.copy(&original.0);
    }

    /// The model's name.
    #[getter]
    fn name(&self) -> String {
        self.0.snapshot().name.clone()
    }

    #[setter]
    fn set_name(&self, name: String) {
        self.0.edit(|description| description.name = name);
    }

    /// A variable with the values from `lb` to `ub`.
    fn new_int_var(&self, py: Python, lb: Any, ub: Any, name: String) -> PyResult<Py<IntVar>> {
        self.new_int_var_from_domain(py, &Domain::between(integer(lb)?, integer(ub)?), name)
    }

    /// A variable with the values of a `Domain`.
    fn new_int_var_from_domain(&self, py: Python, domain: &Domain, name: String) -> PyResult<Py<IntVar>> {
        let Some((least, greatest)) = domain.bounds() else {
            return Err(invalid(format!("the variable `{name}` has no values")));
        };
        if least < -Int::LIMIT || greatest > Int::LIMIT {
            return Err(PyOverflowError::new_err(format!("the values of `{name}` must lie within 2^62 of zero")));
        }
        let index = self.0.edit(|description| {
            description.variables.push(Variable { name, domain: domain.clone() });
            description.variables.len() - 1
        });
        IntVar::create(py, &self.0, index)
    }

    /// A variable with the values 0 and 1, which is also a literal.
    fn new_bool_var(&self, py: Python, name: String) -> PyResult<Py<IntVar>> {
        self.new_int_var_from_domain(py, &Domain::between(0, 1), name)
    }

    /// A variable with one value.
    fn new_constant(&self, py: Python, value: Any) -> PyResult<Py<IntVar>> {
        self.new_int_var(py, value, value, integer(value)?.to_string())
    }

    /// The variable that has this `index`.
    fn get_int_var_from_proto_index(&self, py: Python, index: usize) -> PyResult<Py<IntVar>> {
        if index >= self.0.snapshot().variables.len() {
            return Err(invalid(format!("no variable has the index {index}")));
        }
        IntVar::create(py, &self.0, index)
    }

    /// The Boolean variable that has this `index`.
    fn get_bool_var_from_proto_index(&self, py: Python, index: usize) -> PyResult<Py<IntVar>> {
        let variable = self.get_int_var_from_proto_index(py, index)?;
        variable.get().check_boolean()?;
        Ok(variable)
    }

    /// The interval that has this `index`.
    fn get_interval_var_from_proto_index(&self, index: usize) -> PyResult<IntervalVar> {
        match self.0.snapshot().constraints.get(index) {
            Some(Constraint { rule: Rule::Interval(_), .. }) => Ok(IntervalVar { owner: self.0.clone(), index }),
            _ => Err(invalid(format!("no interval has the index {index}"))),
        }
    }

    /// Adds a comparison, such as `x + y <= 5`, or one that Python has already found to be `True` or `False`.
    fn add(&self, ct: Any) -> Added {
        if let Ok(comparison) = ct.cast::<BoundedLinearExpression>() {
            let BoundedLinearExpression { expression, domain } = comparison.get();
            return self.push(Rule::Linear(expression.linear_in(&self.0)?, domain.clone()));
        }
        let holds = ct.extract::<bool>().map_err(|_| wrong_type("a comparison such as `x == 1`", ct))?;
        self.push(Rule::Or(vec![Literal::Constant(holds)]))
    }

    /// `lb <= linear_expr <= ub`
    fn add_linear_constraint(&self, linear_expr: Any, lb: Any, ub: Any) -> Added {
        self.add_linear_expression_in_domain(linear_expr, &Domain::between(integer(lb)?, integer(ub)?))
    }

    /// The expression's value is in the domain.
    fn add_linear_expression_in_domain(&self, linear_expr: Any, domain: &Domain) -> Added {
        self.push(Rule::Linear(self.0.linear(linear_expr)?, domain.clone()))
    }

    /// At least one of the literals holds.
    #[pyo3(signature = (*literals))]
    fn add_bool_or(&self, literals: Items) -> Added {
        self.push(Rule::Or(self.0.literals(&spread(literals))?))
    }

    /// The same as `add_bool_or`.
    #[pyo3(signature = (*literals))]
    fn add_at_least_one(&self, literals: Items) -> Added {
        self.add_bool_or(literals)
    }

    /// No two of the literals hold.
    #[pyo3(signature = (*literals))]
    fn add_at_most_one(&self, literals: Items) -> Added {
        self.push(Rule::AtMostOne(self.0.literals(&spread(literals))?))
    }

    /// Just one of the literals holds.
    #[pyo3(signature = (*literals))]
    fn add_exactly_one(&self, literals: Items) -> Added {
        self.push(Rule::ExactlyOne(self.0.literals(&spread(literals))?))
    }

    /// All of the literals hold.
    #[pyo3(signature = (*literals))]
    fn add_bool_and(&self, literals: Items) -> Added {
        self.push(Rule::And(self.0.literals(&spread(literals))?))
    }

    /// An odd number of the literals hold.
    #[pyo3(signature = (*literals))]
    fn add_bool_xor(&self, literals: Items) -> Added {
        self.push(Rule::Xor(self.0.literals(&spread(literals))?))
    }

    /// Where the literal `a` holds, so does `b`.
    fn add_implication(&self, a: Any, b: Any) -> Added {
        self.push(Rule::Or(vec![!self.0.literal(a)?, self.0.literal(b)?]))
    }

    /// No two of the expressions have the same value.
    #[pyo3(signature = (*expressions))]
    fn add_all_different(&self, expressions: Items) -> Added {
        self.push(Rule::AllDifferent(self.0.linears(&spread(expressions))?))
    }

    /// `expressions[index] == target`, where the index lies within the list.
    fn add_element(&self, index: Any, expressions: Any, target: Any) -> Added {
        let (mut index, expressions) = (self.0.linear(index)?, self.0.linears(expressions)?);
        let length = expressions.len() as i64;
        if length == 0 {
            return Err(invalid("add_element needs an expression to choose"));
        }
        // A plain number indexes as it does in Python.
        if index.terms.is_empty() {
            if !(-length..length).contains(&index.constant) {
                return Err(PyIndexError::new_err(format!(
                    "the index {} is past the {length} expressions",
                    index.constant
                )));
            }
            index.constant = index.constant.rem_euclid(length);
        }
        self.push_function(Function::Element, target, [vec![index], expressions].concat())
    }

    /// The expressions have the values of one of the tuples.
    fn add_allowed_assignments(&self, expressions: Any, tuples_list: Any) -> Added {
        self.push_table(expressions, tuples_list, true)
    }

    /// The expressions have the values of none of the tuples.
    fn add_forbidden_assignments(&self, expressions: Any, tuples_list: Any) -> Added {
        self.push_table(expressions, tuples_list, false)
    }

    /// The values of the expressions, in order, lead an automaton from its starting state to a final one.
    ///
    /// Each triple is `(state, value, next state)`. No two have the same state and value, and another next state.
    fn add_automaton(
        &self,
        transition_expressions: Any,
        starting_state: Any,
        final_states: Any,
        transition_triples: Any,
    ) -> Added {
        let mut numbers = BTreeMap::from([(integer(starting_state)?, 0)]);
        let mut number = |state: i64| {
            let next = numbers.len();
            *numbers.entry(state).or_insert(next)
        };
        let mut moves = BTreeMap::new();
        for triple in list(transition_triples, |triple| list(triple, integer))? {
            let [from, label, to] = triple[..] else {
                return Err(invalid(format!("expected (state, value, next state), found {triple:?}")));
            };
            if *moves.entry((number(from), label)).or_insert(number(to)) != number(to) {
                return Err(invalid(format!(
                    "the automaton has two transitions from state {from} on the value {label}"
                )));
            }
        }
        let accepting: BTreeSet<usize> = list(final_states, integer)?.into_iter().map(number).collect();
        if moves.is_empty() || accepting.is_empty() {
            return Err(invalid("an automaton needs a transition and a final state"));
        }
        self.push(Rule::Automaton(Box::new(Automaton {
            word: self.0.linears(transition_expressions)?,
            moves,
            accepting,
        })))
    }

    /// `variables[i] == j` exactly where `inverse_variables[j] == i`, so each list is a permutation of its indices.
    fn add_inverse(&self, variables: Any, inverse_variables: Any) -> Added {
        let pairs =
            paired(self.0.linears(variables)?, self.0.linears(inverse_variables)?, "variables and their inverses")?;
        let (forward, backward) = pairs.into_iter().unzip();
        self.push(Rule::Inverse(forward, backward))
    }

    /// The target is the least of the expressions.
    #[pyo3(signature = (target, *expressions))]
    fn add_min_equality(&self, target: Any, expressions: Items) -> Added {
        self.push_function(Function::Min, target, self.0.linears(&spread(expressions))?)
    }

    /// The target is the greatest of the expressions.
    #[pyo3(signature = (target, *expressions))]
    fn add_max_equality(&self, target: Any, expressions: Items) -> Added {
        self.push_function(Function::Max, target, self.0.linears(&spread(expressions))?)
    }

    /// `target == abs(expr)`
    fn add_abs_equality(&self, target: Any, expr: Any) -> Added {
        let negation = Expression::default().minus(&expression(expr)?)?;
        self.push_function(Function::Max, target, vec![self.0.linear(expr)?, negation.linear_in(&self.0)?])
    }

    /// The target is the product of the expressions.
    #[pyo3(signature = (target, *expressions))]
    fn add_multiplication_equality(&self, target: Any, expressions: Items) -> Added {
        self.push_function(Function::Product, target, self.0.linears(&spread(expressions))?)
    }

    /// The target is `num / denom`, rounded toward zero. The divisor is not zero.
    fn add_division_equality(&self, target: Any, num: Any, denom: Any) -> Added {
        self.push_function(Function::Quotient, target, vec![self.0.linear(num)?, self.divisor(denom)?])
    }

    /// The target is the remainder of `expr / mod`, which has the sign of `expr`. The divisor is not zero.
    fn add_modulo_equality(&self, target: Any, expr: Any, r#mod: Any) -> Added {
        self.push_function(Function::Remainder, target, vec![self.0.linear(expr)?, self.divisor(r#mod)?])
    }

    /// The arcs whose literals hold make one tour. Each is `(tail, head, literal)`.
    ///
    /// A node is left out of the tour exactly where an arc from it to itself is taken.
    fn add_circuit(&self, arcs: Any) -> Added {
        self.push(Rule::Circuit(self.arcs(arcs)?))
    }

    /// As `add_circuit`, but with any number of routes that begin and end at node 0, and share no other node.
    fn add_multiple_circuit(&self, arcs: Any) -> Added {
        let arcs = self.arcs(arcs)?;
        if arcs.iter().any(|&(tail, head, _)| (tail, head) == (0, 0)) {
            return Err(invalid("node 0 is the depot, and may have no arc to itself"));
        }
        self.push(Rule::Routes(arcs))
    }

    /// The chosen vertices are all joined by chosen edges between chosen vertices. CP-SAT has no such constraint.
    ///
    /// Each vertex is a literal, and each edge is `(vertex index, vertex index, literal)`. A literal may be `True`.
    fn add_connected(&self, vertices: Any, edges: Any) -> Added {
        let (vertices, edges) = self.graph(vertices, edges)?;
        self.push(Rule::Connected(vertices, edges))
    }

    /// The chosen edges form one loop, and the chosen vertices are those on it. CP-SAT has no such constraint.
    ///
    /// The graph is undirected, and is given as for `add_connected`.
    fn add_loop(&self, vertices: Any, edges: Any) -> Added {
        let (vertices, edges) = self.graph(vertices, edges)?;
        self.push(Rule::Loop(vertices, edges))
    }

    /// An interval, with `start + size == end` and a size that is not negative.
    fn new_interval_var(&self, start: Any, size: Any, end: Any, name: String) -> PyResult<IntervalVar> {
        self.push_interval(start, size, Some(end), None, name)
    }

    /// An interval that ends at `start + size`.
    fn new_fixed_size_interval_var(&self, start: Any, size: Any, name: String) -> PyResult<IntervalVar> {
        self.push_interval(start, size, None, None, name)
    }

    /// As `new_interval_var` where the literal holds. Elsewhere the interval constrains nothing.
    fn new_optional_interval_var(
        &self,
        start: Any,
        size: Any,
        end: Any,
        is_present: Any,
        name: String,
    ) -> PyResult<IntervalVar> {
        self.push_interval(start, size, Some(end), Some(is_present), name)
    }

    /// As `new_fixed_size_interval_var` where the literal holds. Elsewhere the interval constrains nothing.
    fn new_optional_fixed_size_interval_var(
        &self,
        start: Any,
        size: Any,
        is_present: Any,
        name: String,
    ) -> PyResult<IntervalVar> {
        self.push_interval(start, size, None, Some(is_present), name)
    }

    /// Of any two intervals that are present, one ends before the other starts. So one of size 0 is inside no other.
    fn add_no_overlap(&self, intervals: Any) -> Added {
        self.push(Rule::NoOverlap(self.0.intervals(intervals)?))
    }

    /// No two rectangles overlap. Each is an interval of each list, and is present if both are.
    fn add_no_overlap_2d(&self, x_intervals: Any, y_intervals: Any) -> Added {
        let sides = paired(self.0.intervals(x_intervals)?, self.0.intervals(y_intervals)?, "x and y intervals")?;
        self.push(Rule::NoOverlap2d(sides))
    }

    /// At each moment, the demands of the intervals that are present and running add up to at most the capacity.
    fn add_cumulative(&self, intervals: Any, demands: Any, capacity: Any) -> Added {
        let tasks = paired(self.0.intervals(intervals)?, self.0.linears(demands)?, "intervals and demands")?;
        if tasks.iter().any(|(_, demand)| demand.is_negative_number()) {
            return Err(invalid("a demand is negative"));
        }
        self.push(Rule::Cumulative { tasks, capacity: self.0.linear(capacity)? })
    }

    /// A level starts at 0, changes by so much at each time, and is within the bounds after the changes of each moment.
    fn add_reservoir_constraint(&self, times: Any, level_changes: Any, min_level: Any, max_level: Any) -> Added {
        self.push_reservoir(times, level_changes, None, min_level, max_level)
    }

    /// As `add_reservoir_constraint`, but only the changes whose literals hold take place.
    fn add_reservoir_constraint_with_active(
        &self,
        times: Any,
        level_changes: Any,
        actives: Any,
        min_level: Any,
        max_level: Any,
    ) -> Added {
        self.push_reservoir(times, level_changes, Some(actives), min_level, max_level)
    }

    /// Sets the objective, of which less is better.
    fn minimize(&self, obj: Any) -> PyResult<()> {
        self.set_goal(obj, false)
    }

    /// Sets the objective, of which more is better.
    fn maximize(&self, obj: Any) -> PyResult<()> {
        self.set_goal(obj, true)
    }

    /// Whether there is an objective.
    fn has_objective(&self) -> bool {
        self.0.snapshot().goal.is_some()
    }

    /// Removes the objective.
    fn clear_objective(&self) {
        self.0.edit(|description| description.goal = None);
    }

    /// Has the search try this value of a variable or a literal first. A wrong hint costs only time.
    fn add_hint(&self, var: Any, value: Any) -> PyResult<()> {
        let (linear, value) = (self.0.linear(var)?, integer(value)?);
        let hint = match (&linear.terms[..], linear.constant) {
            (&[(index, 1)], 0) => (index, value),
            (&[(index, -1)], 1) => (index, 1i64.saturating_sub(value)),
            _ => return Err(wrong_type("a variable or its negation", var)),
        };
        self.0.edit(|description| description.hints.push(hint));
        Ok(())
    }

    /// Removes the hints.
    fn clear_hints(&self) {
        self.0.edit(|description| description.hints.clear());
    }

    /// Takes the literal as true, until `clear_assumptions`.
    fn add_assumption(&self, lit: Any) -> PyResult<()> {
        let literal = self.0.literal(lit)?;
        self.0.edit(|description| description.assumptions.push(literal));
        Ok(())
    }

    /// Takes the literals as true, until `clear_assumptions`.
    fn add_assumptions(&self, literals: Any) -> PyResult<()> {
        literals.try_iter()?.try_for_each(|literal| self.add_assumption(&literal?))
    }

    /// Removes the assumptions.
    fn clear_assumptions(&self) {
        self.0.edit(|description| description.assumptions.clear());
    }

    /// Says how to branch on these variables, by a `CHOOSE_` and a `SELECT_` constant, after any earlier strategy.
    fn add_decision_strategy(&self, variables: Any, var_strategy: usize, domain_strategy: usize) -> PyResult<()> {
        let Some((&variable_choice, &value_choice)) =
            VARIABLE_CHOICES.get(var_strategy).zip(VALUE_CHOICES.get(domain_strategy))
        else {
            return Err(invalid("expected a CHOOSE_ constant and a SELECT_ constant"));
        };
        let strategy = Strategy { expressions: self.0.linears(variables)?, variable_choice, value_choice };
        self.0.edit(|description| description.strategies.push(strategy));
        Ok(())
    }

    /// Why the model cannot be solved, such as an overflow; empty if it can.
    fn validate(&self, py: Python) -> String {
        let description = self.0.snapshot();
        let loaded = py.detach(|| {
            let (mut model, mut encoding) = (Model::new(), Encoding::default());
            encoding.extend(&mut model, &description)?;
            encoding.objective(&mut model, description.goal.as_ref())
        });
        loaded.err().map(|error| error.value(py).to_string()).unwrap_or_default()
    }

    /// The number of variables, and of constraints of each kind.
    fn model_stats(&self) -> String {
        let description = self.0.snapshot();
        let mut counts = BTreeMap::new();
        description.constraints.iter().for_each(|constraint| *counts.entry(constraint.rule.name()).or_insert(0) += 1);
        let lines = [("variables", description.variables.len())].into_iter().chain(counts);
        lines.map(|(name, count)| format!("{name}: {count}\n")).collect()
    }
}
