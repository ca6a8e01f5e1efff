//! Search annotations: reading them, and the search that they prescribe.

use crate::builder::Builder;
use crate::options::Options;
use crate::syntax::{Constraint, Expr};
use cpz_engine::heuristics::{Script, Stage, Value, ValueChoice, VariableChoice};
use cpz_engine::{Config, Restarts};

/// What the annotations of a solve item ask for.
#[derive(Default)]
pub struct Strategy {
    /// A stage for each `int_search` and `bool_search`, in order, with each `seq_search` flattened.
    stages: Vec<Stage>,
    /// The conflicts in each run, if a restart annotation gives them.
    runs: Option<Box<dyn Iterator<Item = u64> + Send>>,
    /// The number of constraints on each variable; empty unless a stage needs them.
    degrees: Vec<u64>,
}

impl Strategy {
    /// A `warm_start` goes into the model, as hints. A solver may ignore annotations, so unknown and
    /// malformed ones are left out.
    pub fn read(builder: &mut Builder, annotations: &[Expr], constraints: &[Constraint]) -> Strategy {
        let mut strategy = Strategy::default();
        strategy.add(builder, annotations);
        builder.model.mark_decisions(strategy.stages.iter().flat_map(|stage| stage.variables.iter().copied()));
        if strategy.stages.iter().any(|stage| stage.variable_choice.needs_degrees()) {
            strategy.degrees = count_degrees(builder, constraints);
        }
        strategy
    }

    fn add(&mut self, builder: &mut Builder, annotations: &[Expr]) {
        for annotation in annotations.iter().filter_map(Expr::as_annotation) {
            match annotation {
                ("seq_search" | "warm_start_array", [Expr::Array(sequence)]) => self.add(builder, sequence),
                ("int_search" | "bool_search", [variables, variable_choice, value_choice, ..]) => {
                    let Ok(variables) = builder.ints(variables) else { continue };
                    self.stages.push(Stage {
                        variables,
                        variable_choice: variable_choice_named(name_of(variable_choice)),
                        value_choice: value_choice_named(name_of(value_choice)),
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

    pub fn has_stages(&self) -> bool {
        !self.stages.is_empty()
    }

    /// Free search restarts as the engine does by default, and so does one with no annotations.
    pub fn config(self, options: &Options) -> Config {
        let mut config = Config::default().with_seed(options.seed).with_gap(options.gap);
        if !self.stages.is_empty() {
            let script = Script::new(self.stages).with_degrees(self.degrees);
            config = if options.free { script.in_turns(config) } else { script.alone(config) };
        }
        if !options.free {
            config.runs = self.runs;
        }
        config
    }
}

fn variable_choice_named(name: &str) -> VariableChoice {
    match name {
        "first_fail" => VariableChoice::FirstFail,
        "anti_first_fail" => VariableChoice::AntiFirstFail,
        "smallest" => VariableChoice::Smallest,
        "largest" => VariableChoice::Largest,
        "occurrence" => VariableChoice::Occurrence,
        "most_constrained" => VariableChoice::MostConstrained,
        "max_regret" => VariableChoice::MaxRegret,
        "dom_w_deg" | "impact" => VariableChoice::DomWDeg,
        "random_order" => VariableChoice::RandomOrder,
        _ => VariableChoice::InputOrder,
    }
}

fn value_choice_named(name: &str) -> ValueChoice {
    match name {
        "indomain_max" => ValueChoice::Indomain(Value::Max),
        "indomain_median" => ValueChoice::Indomain(Value::Median),
        "indomain_middle" => ValueChoice::Indomain(Value::Middle),
        "indomain_random" => ValueChoice::Indomain(Value::Random),
        "outdomain_min" => ValueChoice::Outdomain(Value::Min),
        "outdomain_max" => ValueChoice::Outdomain(Value::Max),
        "outdomain_median" => ValueChoice::Outdomain(Value::Median),
        "outdomain_random" => ValueChoice::Outdomain(Value::Random),
        "indomain_split" => ValueChoice::Split,
        "indomain_reverse_split" => ValueChoice::ReverseSplit,
        "indomain_split_random" => ValueChoice::RandomSplit,
        "indomain_interval" => ValueChoice::Interval,
        _ => ValueChoice::Indomain(Value::Min),
    }
}

fn count_degrees(builder: &mut Builder, constraints: &[Constraint]) -> Vec<u64> {
    let mut degrees = vec![0; builder.model.state().variables().count()];
    for constraint in constraints {
        let mut indices = Vec::new();
        for expr in constraint.scalars().filter(|expr| matches!(expr, Expr::Variable(_))) {
            let variable = builder.int(expr).ok().and_then(|x| builder.model.state().variable_of(x));
            indices.extend(variable.map(|variable| variable.index()));
        }
        indices.sort_unstable();
        indices.dedup();
        for index in indices {
            degrees[index] += 1;
        }
    }
    degrees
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
