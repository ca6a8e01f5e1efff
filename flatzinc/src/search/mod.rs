//! Search annotations: reading them, and the search that they prescribe.

mod heuristic;
mod values;
mod variables;

use crate::builder::Builder;
use crate::options::Options;
use crate::syntax::{Constraint, Expr};
use cpz_engine::{Config, Int, Restarts};
use heuristic::AnnotatedSearch;
use values::ValueChoice;
use variables::{Degrees, VariableChoice};

/// What the annotations of a solve item ask for.
#[derive(Default)]
pub struct Strategy {
    /// In order, with each `seq_search` flattened.
    phases: Vec<Phase>,
    /// The conflicts in each run, if a restart annotation gives them.
    runs: Option<Box<dyn Iterator<Item = u64> + Send>>,
    /// Empty unless a phase needs them.
    degrees: Degrees,
}

/// An `int_search` or a `bool_search`.
struct Phase {
    variables: Vec<Int>,
    variable_choice: VariableChoice,
    value_choice: ValueChoice,
}

impl Strategy {
    /// A `warm_start` goes into the model, as hints. A solver may ignore annotations, so unknown and
    /// malformed ones are left out.
    pub fn read(builder: &mut Builder, annotations: &[Expr], constraints: &[Constraint]) -> Strategy {
        let mut strategy = Strategy::default();
        strategy.add(builder, annotations);
        builder.model.mark_decisions(strategy.phases.iter().flat_map(|phase| phase.variables.iter().copied()));
        if strategy.phases.iter().any(|phase| phase.variable_choice.needs_degrees()) {
            strategy.degrees = Degrees::count(builder, constraints);
        }
        strategy
    }

    fn add(&mut self, builder: &mut Builder, annotations: &[Expr]) {
        for annotation in annotations.iter().filter_map(Expr::as_annotation) {
            match annotation {
                ("seq_search" | "warm_start_array", [Expr::Array(sequence)]) => self.add(builder, sequence),
                ("int_search" | "bool_search", [variables, variable_choice, value_choice, ..]) => {
                    let Ok(variables) = builder.ints(variables) else { continue };
                    self.phases.push(Phase {
                        variables,
                        variable_choice: VariableChoice::named(name_of(variable_choice)),
                        value_choice: ValueChoice::named(name_of(value_choice)),
                    });
                }
                ("warm_start", [variables, values]) => {
                    let (Ok(xs), Ok(values)) = (builder.ints(variables), values.constants()) else { continue };
                    for (x, value) in xs.into_iter().zip(values) {
                        builder.model.hint(x.equals(value));
                    }
                }
                (name, arguments) => self.runs = runs(name, arguments).or(self.runs.take()),
            }
        }
    }

    pub fn has_phases(&self) -> bool {
        !self.phases.is_empty()
    }

    /// Free search restarts as the engine does by default, and so does one with no annotations.
    pub fn config(self, options: &Options) -> Config {
        let mut config = Config::default().with_seed(options.seed).with_gap(options.gap);
        if !self.phases.is_empty() {
            config.heuristic = Box::new(AnnotatedSearch::new(self.phases, self.degrees, options.free));
            if !options.free {
                config.restarts = Restarts::None;
                config.strategies = vec![cpz_engine::Strategy::BranchAndBound];
            }
        }
        if !options.free {
            config.runs = self.runs;
        }
        config
    }
}

fn name_of<'a>(annotation: &Expr<'a>) -> &'a str {
    annotation.as_annotation().map_or("", |(name, _arguments)| name)
}

/// The conflicts in each run, if this is a restart annotation.
fn runs(name: &str, arguments: &[Expr]) -> Option<Box<dyn Iterator<Item = u64> + Send>> {
    if name == "restart_none" {
        return Some(Box::new(std::iter::empty()));
    }
    let (scale, rest) = arguments.split_last()?;
    let scale = u64::try_from(scale.constant().ok()?).ok()?;
    let geometric =
        |base: f64| std::iter::successors(Some(scale as f64), move |run| Some(run * base)).map(|run| run as u64);
    Some(match (name, rest) {
        ("restart_constant", []) => Box::new(std::iter::repeat(scale)),
        ("restart_linear", []) => Box::new((1..).map(move |run| scale.saturating_mul(run))),
        ("restart_luby", []) => Box::new(Restarts::luby_sequence().map(move |run| scale.saturating_mul(run))),
        ("restart_geometric", &[Expr::Float(base)]) => Box::new(geometric(base)),
        ("restart_geometric", &[Expr::Int(base)]) => Box::new(geometric(base as f64)),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_restart_annotation_has_its_runs() {
        let first = |name, arguments: &[Expr]| runs(name, arguments).unwrap().take(4).collect::<Vec<_>>();
        assert_eq!(first("restart_constant", &[Expr::Int(10)]), [10, 10, 10, 10]);
        assert_eq!(first("restart_linear", &[Expr::Int(10)]), [10, 20, 30, 40]);
        assert_eq!(first("restart_luby", &[Expr::Int(10)]), [10, 10, 20, 10]);
        assert_eq!(first("restart_geometric", &[Expr::Float(1.5), Expr::Int(10)]), [10, 15, 22, 33]);
        assert!(first("restart_none", &[]).is_empty());
    }
}
