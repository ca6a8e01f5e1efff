//! A text to a [`Problem`] for the engine.
//!
//! Variables, and then constraints, reach the engine in the order of the text. The search depends
//! on that order.

use crate::builder::Builder;
use crate::constraints;
use crate::error::{Cause, Error};
use crate::options::Options;
use crate::output::Outputs;
use crate::parser::parse;
use crate::polarity;
use crate::search::Strategy;
use crate::syntax::{Constraint, Expr, Goal, Program, Variable};
use crate::unbounded::Unbounded;
use crate::views::{self, View};
use cpz_engine::{Config, Int, Limits, Model, Stopped};
use std::ops::RangeInclusive;
use std::time::Instant;

/// A FlatZinc text, loaded. Change how it is searched, or observe it, before you [solve](Problem::solve) it.
pub struct Problem<'a> {
    /// The variables and the constraints.
    pub model: Model,
    /// The search that the annotations and the options ask for.
    pub config: Config,
    pub(crate) source: &'a str,
    pub(crate) goal: Goal<Int>,
    pub(crate) unbounded: Unbounded<'a>,
    pub(crate) outputs: Outputs<'a>,
    pub(crate) options: Options,
    pub(crate) began: Instant,
}

impl<'a> Problem<'a> {
    /// Gives `None` if a limit is reached first.
    pub fn load(source: &'a str, options: &Options) -> Result<Option<Problem<'a>>, Error> {
        let began = Instant::now();
        let Some(program) = parse(source, &options.limits)? else { return Ok(None) };
        let unbounded = Unbounded::analyse(&program);
        let mut model = Model::new();
        let only_implies = polarity::only_implies(&program);
        let Some(mut builder) = build(&mut model, &program, &unbounded, &only_implies, options)? else {
            return Ok(None);
        };
        let Program { outputs, solve, constraints, .. } = program;
        let outputs = Outputs::new(&mut builder, outputs)?;
        if options.names {
            outputs.name_variables(&mut builder);
        }
        let goal = build_goal(&mut builder, &solve.goal).map_err(|cause| Error::new(solve.line, cause))?;
        let strategy = Strategy::read(&mut builder, &solve.annotations, &constraints);
        if !strategy.has_stages() {
            builder.model.mark_decisions(outputs.variables());
        }
        let config = strategy.config(options);
        Ok(Some(Problem { model, config, source, goal, unbounded, outputs, options: options.clone(), began }))
    }

    /// What it minimises or maximises, if anything.
    pub fn objective(&self) -> Option<Int> {
        match self.goal {
            Goal::Satisfy => None,
            Goal::Minimize(objective) | Goal::Maximize(objective) => Some(objective),
        }
    }

    /// Whether an integer with no bounds may have values beyond those that are searched. A search that comes to
    /// its end may then prove nothing.
    pub fn is_unbounded(&self) -> bool {
        !self.unbounded.ranges_are_enough(None)
    }

    /// Whether it has an objective, and higher is better.
    pub fn maximizes(&self) -> bool {
        matches!(self.goal, Goal::Maximize(_))
    }
}

/// Makes the variables and posts the constraints. Gives `None` if a limit is reached first.
pub(crate) fn build<'m>(
    model: &'m mut Model,
    program: &Program,
    unbounded: &Unbounded,
    only_implies: &[bool],
    options: &Options,
) -> Result<Option<Builder<'m>>, Error> {
    let limits = &options.limits;
    let mut builder = Builder::new(model);
    builder.model.limit(limits.clone());
    for (index, (variable, view)) in program.variables.iter().zip(views::find(program)).enumerate() {
        let x = build_variable(&mut builder, variable, view, || unbounded.range(index))
            .map_err(|cause| Error::new(variable.line, cause))?;
        builder.bind(x, variable.is_bool);
        if let Some(name) = variable.name.filter(|_| options.names) {
            builder.name(x, variable.is_bool, name);
        }
        if is_stopped(builder.model, limits, variable.line)? {
            return Ok(None);
        }
    }
    for constraint in &program.constraints {
        post(&mut builder, constraint, only_implies)?;
        if is_stopped(builder.model, limits, constraint.line)? {
            return Ok(None);
        }
    }
    Ok(Some(builder))
}

pub(crate) fn post(builder: &mut Builder, constraint: &Constraint, only_implies: &[bool]) -> Result<(), Error> {
    let Constraint { line, name, arguments, .. } = constraint;
    constraints::post(builder, name, arguments, only_implies)
        .map_err(|cause| Error::new(*line, format!("{name}: {cause}")))
}

/// Whether a limit has been reached by the item at `line`. A model that is too large is an error, as
/// more time would not help.
fn is_stopped(model: &Model, limits: &Limits, line: usize) -> Result<bool, Error> {
    match (model.stopped(), limits.memory) {
        (Some(Stopped::Memory), Some(bytes)) => {
            let cause =
                format!("the model is too large: by here it needs over the memory limit of {} MiB", bytes >> 20);
            Err(Error::new(line, cause))
        }
        (stopped, _) => Ok(stopped.is_some() || limits.check().is_err()),
    }
}

/// `range` is asked only for a variable with no declared bounds.
fn build_variable(
    builder: &mut Builder,
    variable: &Variable,
    view: Option<View>,
    range: impl FnOnce() -> RangeInclusive<i64>,
) -> Result<Int, Cause> {
    let existing = match (&variable.assignment, view) {
        (Some(assignment), _) => Some(builder.int(assignment)?),
        // If the defining constraint is wrong, it gets its message when it is posted.
        (None, Some(view)) => view.build(builder).ok(),
        (None, None) => None,
    };
    if let Some(x) = existing {
        if let Some(domain) = &variable.domain {
            builder.model.confine(x, domain.ranges().iter().cloned());
        }
        return Ok(x);
    }

    let Some(domain) = &variable.domain else {
        return Ok(builder.model.int(range())?);
    };
    match domain.ranges() {
        [range] => Ok(builder.model.int(range.clone())?),
        // A domain with holes was written out value by value, so it is short enough to list.
        _ => Ok(builder.model.int_in(domain.members())?),
    }
}

fn build_goal(builder: &mut Builder, goal: &Goal<Expr>) -> Result<Goal<Int>, Cause> {
    match goal {
        Goal::Satisfy => Ok(Goal::Satisfy),
        Goal::Minimize(objective) => Ok(Goal::Minimize(builder.int(objective)?)),
        Goal::Maximize(objective) => Ok(Goal::Maximize(builder.int(objective)?)),
    }
}
