//! Posting a constraint item, by the name of its predicate.

mod builtins;
mod functional;
mod globals;
mod reifiable;
mod scheduling;

use crate::builder::Builder;
use crate::error::Cause;
use crate::syntax::{Constraint, Expr};
use cpz_engine::Model;
use functional::Operator;
use globals::Automaton;

/// The Boolean that holds exactly where the constraint's condition does, if it is fully reified.
pub fn reified_by<'p>(constraint: &'p Constraint) -> Option<&'p Expr<'p>> {
    let call = ReifiedCall::recognise(constraint.name, &constraint.arguments)?;
    matches!(call.reification, Reification::Full).then_some(call.control)
}

/// `only_implies` says of each variable whether half reification will do for it.
pub fn post(builder: &mut Builder, name: &str, arguments: &[Expr], only_implies: &[bool]) -> Result<(), Cause> {
    if let Some(call) = ReifiedCall::recognise(name, arguments)
        && let Some(condition) = builtins::reifiable(builder, call.base_name, call.arguments)?
    {
        let control = builder.lit(call.control)?;
        let is_half_enough = call.control.as_variable().is_some_and(|variable| only_implies[variable]);
        return match call.reification {
            Reification::Full if !is_half_enough => condition.reify(builder.model, control),
            _ => condition.half_reify(builder.model, control),
        };
    }
    if let Some(call) = ReifiedCall::recognise(name, arguments)
        && matches!(call.reification, Reification::Half)
    {
        let control = builder.lit(call.control)?;
        return builder.when(control, |builder| post_unreifiable(builder, call.base_name, call.arguments));
    }
    match builtins::reifiable(builder, name, arguments)? {
        Some(condition) => condition.require(builder.model),
        None => post_unreifiable(builder, name, arguments),
    }
}

fn post_unreifiable(builder: &mut Builder, name: &str, arguments: &[Expr]) -> Result<(), Cause> {
    match (name, arguments) {
        ("int_abs", [a, result]) => functional::abs(builder, a, result),
        ("int_times", [a, b, result]) => functional::arithmetic(builder, Operator::Times, a, b, result),
        ("int_div", [a, b, result]) => functional::arithmetic(builder, Operator::Div, a, b, result),
        ("int_mod", [a, b, result]) => functional::arithmetic(builder, Operator::Mod, a, b, result),
        ("int_pow" | "int_pow_fixed", [a, b, result]) => functional::arithmetic(builder, Operator::Pow, a, b, result),
        ("int_max", [a, b, result]) => functional::arithmetic(builder, Operator::Max, a, b, result),
        ("int_min", [a, b, result]) => functional::arithmetic(builder, Operator::Min, a, b, result),
        ("array_int_maximum", [result, xs]) => functional::maximum(builder, result, xs),
        ("array_int_minimum", [result, xs]) => functional::minimum(builder, result, xs),
        (
            "array_int_element" | "array_bool_element" | "array_var_int_element" | "array_var_bool_element",
            [index, array, result],
        ) => functional::element(builder, index, array, result),

        ("fzn_all_different_int" | "all_different_int", [xs]) => globals::all_different(builder, xs),
        ("fzn_alldifferent_except_0", [xs]) => globals::all_different_except_0(builder, xs),
        ("cpz_circuit", [xs, first_node]) => globals::tour(builder, Model::circuit, xs, first_node),
        ("cpz_subcircuit", [xs, first_node]) => globals::tour(builder, Model::subcircuit, xs, first_node),
        ("cpz_connected", [from, to, nodes, edges]) => globals::connected(builder, from, to, nodes, edges),
        ("cpz_table", [xs, rows]) => globals::table(builder, xs, rows),
        ("cpz_regular", [xs, states, symbols, transitions, start, accepting]) => {
            let automaton = Automaton::new(states, symbols, transitions, start)?;
            globals::regular(builder, xs, &automaton, accepting)
        }

        ("fzn_disjunctive", [starts, durations]) => scheduling::disjunctive(builder, starts, durations, None),
        ("cpz_disjunctive_opt", [starts, durations, present]) => {
            scheduling::disjunctive(builder, starts, durations, Some(present))
        }
        ("fzn_cumulative", [starts, durations, demands, capacity]) => {
            scheduling::cumulative(builder, starts, durations, None, demands, capacity)
        }
        ("cpz_cumulative_opt", [starts, durations, present, demands, capacity]) => {
            scheduling::cumulative(builder, starts, durations, Some(present), demands, capacity)
        }
        ("fzn_diffn", [xs, ys, widths, heights]) => scheduling::diffn(builder, xs, ys, widths, heights),
        _ => Err(format!("unknown constraint, or not one that takes {} arguments", arguments.len()).into()),
    }
}

/// A call whose last argument is a Boolean that controls a condition on the others.
struct ReifiedCall<'p> {
    /// The name of the predicate without `_reif` or `_imp`.
    base_name: &'p str,
    arguments: &'p [Expr<'p>],
    control: &'p Expr<'p>,
    reification: Reification,
}

enum Reification {
    /// `control <-> condition`
    Full,
    /// `control -> condition`
    Half,
}

impl<'p> ReifiedCall<'p> {
    fn recognise(name: &'p str, arguments: &'p [Expr<'p>]) -> Option<ReifiedCall<'p>> {
        let is_reified_without_suffix = matches!(
            (name, arguments.len()),
            ("array_bool_and" | "array_bool_or", 2) | ("bool_and" | "bool_or" | "bool_xor", 3)
        );
        let (base_name, reification) = if is_reified_without_suffix {
            (name, Reification::Full)
        } else if let Some(base_name) = name.strip_suffix("_reif") {
            (base_name, Reification::Full)
        } else if let Some(base_name) = name.strip_suffix("_imp") {
            (base_name, Reification::Half)
        } else {
            return None;
        };
        let (control, arguments) = arguments.split_last()?;
        Some(ReifiedCall { base_name, arguments, control, reification })
    }
}
