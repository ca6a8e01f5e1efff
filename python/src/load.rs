//! Loading a description into the engine, a part at a time.

use crate::description::{Constraint, Description, Goal, Linear, Literal, Rule, Variable};
use cpz_engine::heuristics::{Script, Stage};
use cpz_engine::{Error, Expr, Int, Interval, Lit, Model, Objective};
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use std::collections::BTreeMap;

/// A domain with holes and more values than this is a range with clauses for its holes.
const MOST_LISTED_VALUES: u128 = 1000;

/// A solver serves until it has so many terms of old questions, beside a few for each variable and constraint.
const LEAST_CLUTTER: usize = 1000;
const CLUTTER_PER_ITEM: usize = 4;

/// What the parts of a description have become in one model of the engine.
#[derive(Default)]
pub struct Encoding {
    pub ints: Vec<Int>,
    /// The intervals, by the indices of their constraints.
    pub intervals: BTreeMap<usize, Interval>,
    /// If constraints are to be switched off by name: the literal under which those of each name hold.
    pub switches: Option<BTreeMap<String, Lit>>,
    constraint_count: usize,
    /// How many conditions the loaded constraints had, all told.
    condition_count: usize,
    /// The terms of the objectives and questions so far. Their definitions stay in the engine's model.
    clutter: usize,
    /// The last goal, and the variable that stands for its objective.
    goal: Option<(Goal, Int)>,
}

/// The exception for what the engine has refused at this place.
pub fn refusal(place: &str, error: Error) -> PyErr {
    match error {
        Error::Overflow => PyOverflowError::new_err(format!("{place}: {error}")),
        _ => PyValueError::new_err(format!("{place}: {error}")),
    }
}

fn count_conditions(constraints: &[Constraint]) -> usize {
    constraints.iter().map(|constraint| constraint.conditions.len()).sum()
}

impl Encoding {
    pub fn with_switches() -> Encoding {
        Encoding { switches: Some(BTreeMap::new()), ..Encoding::default() }
    }

    /// Whether all that is loaded still holds in a later state of the description. A new condition weakens it.
    pub fn is_part_of(&self, description: &Description) -> bool {
        let loaded = description.constraints.get(..self.constraint_count);
        let has_variables = self.ints.len() <= description.variables.len();
        has_variables && loaded.is_some_and(|loaded| count_conditions(loaded) == self.condition_count)
    }

    /// Whether the definitions that old questions have left outweigh the model.
    pub fn is_cluttered(&self) -> bool {
        self.clutter > LEAST_CLUTTER + CLUTTER_PER_ITEM * (self.ints.len() + self.constraint_count)
    }

    /// The integer for an expression that only a question needs.
    pub fn asked(&mut self, model: &mut Model, linear: &Linear) -> Result<Int, Error> {
        if !matches!(linear.terms[..], [] | [(_, 1 | -1)]) {
            self.clutter += linear.terms.len();
        }
        self.int(model, linear)
    }

    /// Loads the variables and the constraints that are new.
    pub fn extend(&mut self, model: &mut Model, description: &Description) -> PyResult<()> {
        for variable in &description.variables[self.ints.len()..] {
            let x =
                declare(model, variable).map_err(|error| refusal(&format!("variable `{}`", variable.name), error))?;
            model.mark_decisions([x]);
            self.ints.push(x);
        }
        for (index, constraint) in description.constraints.iter().enumerate().skip(self.constraint_count) {
            if model.stopped().is_some() {
                break;
            }
            self.load(model, index, constraint).map_err(|error| {
                let name =
                    if constraint.name.is_empty() { index.to_string() } else { format!("`{}`", constraint.name) };
                refusal(&format!("constraint {name} ({})", constraint.rule.name()), error)
            })?;
        }
        self.constraint_count = description.constraints.len();
        self.condition_count = count_conditions(&description.constraints);
        Ok(())
    }

    fn load(&mut self, model: &mut Model, index: usize, constraint: &Constraint) -> Result<(), Error> {
        let mut conditions = self.lits(model, &constraint.conditions);
        if let Rule::Interval(span) = &constraint.rule {
            let is_present = model.all(conditions);
            let interval = self.interval(model, span, is_present)?;
            self.intervals.insert(index, interval);
            return Ok(());
        }
        if let Some(switches) = self.switches.as_mut().filter(|_| !constraint.name.is_empty()) {
            conditions.push(*switches.entry(constraint.name.clone()).or_insert_with(|| model.bool()));
        }
        self.post(model, &constraint.rule, conditions)
    }

    /// The objective of a goal. With no goal it is a constant, so that the first solution is the best.
    pub fn objective(&mut self, model: &mut Model, goal: Option<&Goal>) -> PyResult<Objective> {
        let Some(goal) = goal else { return Ok(Objective::Minimize(0.into())) };
        let x = match &self.goal {
            Some((last, x)) if last == goal => *x,
            _ => self.asked(model, &goal.objective).map_err(|error| refusal("the objective", error))?,
        };
        self.goal = Some((goal.clone(), x));
        Ok(if goal.is_maximised { Objective::Maximize(x.into()) } else { Objective::Minimize(x.into()) })
    }

    /// The best objective that propagation alone allows.
    pub fn plain_bound(&self, model: &Model) -> Option<i64> {
        let (goal, x) = self.goal.as_ref()?;
        Some(if goal.is_maximised { model.state().max(*x) } else { model.state().min(*x) })
    }

    /// The decision strategies, if there are any.
    pub fn script(&self, model: &mut Model, description: &Description) -> PyResult<Option<Script>> {
        let mut stages = Vec::new();
        for strategy in &description.strategies {
            let variables =
                self.each_int(model, &strategy.expressions).map_err(|error| refusal("a decision strategy", error))?;
            stages.push(Stage {
                variables,
                variable_choice: strategy.variable_choice,
                value_choice: strategy.value_choice,
            });
        }
        Ok((!stages.is_empty()).then(|| Script::new(stages)))
    }

    pub fn expr(&self, linear: &Linear) -> Expr {
        linear.terms.iter().map(|&(index, coefficient)| coefficient * self.ints[index]).sum::<Expr>() + linear.constant
    }

    pub fn int(&self, model: &mut Model, linear: &Linear) -> Result<Int, Error> {
        model.define(self.expr(linear))
    }

    pub fn each_int(&self, model: &mut Model, linears: &[Linear]) -> Result<Vec<Int>, Error> {
        linears.iter().map(|linear| self.int(model, linear)).collect()
    }

    pub fn lit(&self, model: &mut Model, literal: Literal) -> Lit {
        match literal {
            Literal::Constant(holds) => holds.into(),
            Literal::Variable { index, is_negated } => model.lit(self.ints[index].equals(i64::from(!is_negated))),
        }
    }

    pub fn lits(&self, model: &mut Model, literals: &[Literal]) -> Vec<Lit> {
        literals.iter().map(|&literal| self.lit(model, literal)).collect()
    }
}

fn declare(model: &mut Model, Variable { domain, .. }: &Variable) -> Result<Int, Error> {
    match *domain.intervals() {
        [(0, 1)] => Ok(model.bool().into()),
        [(first, last)] => model.int(first..=last),
        [(first, _), .., (_, last)] if domain.size() > MOST_LISTED_VALUES => {
            let x = model.int(first..=last)?;
            model.confine(x, domain.ranges());
            Ok(x)
        }
        _ => model.int_in(domain.ranges().flatten()),
    }
}
