//! Finding the reified constraints of which one direction is enough.
//!
//! If a hidden Boolean `b` occurs elsewhere only where true is the easier value, `b <-> c` can be posted as
//! `b -> c`: making `b` true wherever `c` holds mends any solution, and changes no output.

use crate::constraints::reified_by;
use crate::syntax::{Constraint, Expr, Goal, Program};

/// By variable: whether it need only imply the condition that it reifies.
pub fn only_implies(program: &Program) -> Vec<bool> {
    // The variables that must be exact, and by variable, the operands that must be exact if it is.
    let mut exact = visible_variables(program);
    let mut operands: Vec<Option<&[Expr]>> = vec![None; program.variables.len()];
    for constraint in &program.constraints {
        let positive = positive_operands(constraint);
        let mut others: Vec<&Expr> = constraint.scalars().skip(positive.len()).collect();
        match reified_by(constraint) {
            Some(&Expr::Variable(control)) if operands[control].is_none() => {
                operands[control] = Some(positive);
                others.pop();
            }
            None | Some(Expr::Bool(true)) => {}
            Some(_) => others.extend(positive),
        }
        exact.extend(others.into_iter().filter_map(Expr::as_variable));
    }
    while let Some(variable) = exact.pop() {
        exact.extend(operands[variable].take().into_iter().flatten().filter_map(Expr::as_variable));
    }
    operands.iter().map(Option::is_some).collect()
}

/// The first arguments of a connective, which can only help it by being true.
fn positive_operands<'p>(constraint: &'p Constraint) -> &'p [Expr<'p>] {
    match (constraint.name, constraint.arguments.first()) {
        ("bool_clause" | "bool_clause_reif" | "array_bool_or" | "array_bool_and", Some(Expr::Array(operands))) => {
            operands
        }
        _ => &[],
    }
}

/// The variables of the output and of the solve item, and those on either side of an assignment.
fn visible_variables(program: &Program) -> Vec<usize> {
    let mut visible = Vec::new();
    let mut pending: Vec<&Expr> = program.outputs.iter().flat_map(|output| output.elements.iter()).collect();
    pending.extend(&program.solve.annotations);
    if let Goal::Minimize(objective) | Goal::Maximize(objective) = &program.solve.goal {
        pending.push(objective);
    }
    for (index, variable) in program.variables.iter().enumerate() {
        if let Some(assignment) = &variable.assignment {
            visible.push(index);
            pending.push(assignment);
        }
    }
    while let Some(expr) = pending.pop() {
        match expr {
            Expr::Variable(index) => visible.push(*index),
            Expr::Array(elements) => pending.extend(elements.iter()),
            Expr::Annotation(annotation) => pending.extend(&annotation.arguments),
            _ => {}
        }
    }
    visible
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parser::parse;

    /// Whether `a <-> x < y` is halved, beside these further items.
    fn is_halved(items: &str) -> bool {
        let source = format!(
            "var bool: a; var bool: b; var bool: c; var bool: shown :: output_var; var 0..9: x; var 0..9: y;
             constraint int_lt_reif(x, y, a); {items} solve satisfy;"
        );
        only_implies(&parse(&source, &Default::default()).unwrap().unwrap())[0]
    }

    #[test]
    fn a_condition_is_halved_only_if_nothing_gains_by_its_being_false() {
        let halved = [
            "constraint bool_clause([a, b], [c]);",
            "constraint array_bool_or([a, b], true);",
            "constraint array_bool_and([a, b], c); constraint bool_clause([c, shown], []);",
        ];
        let whole = [
            "constraint bool_clause([b], [a]);",
            "constraint array_bool_and([a, b], false);",
            "constraint array_bool_or([a, b], shown);",
            "constraint array_bool_and([a, b], c); constraint bool_clause([], [c]);",
            "constraint int_le_reif(x, 3, c); constraint array_bool_or([a, b], c);",
            "constraint int_le_reif(x, 3, a);",
            "constraint bool2int(a, x);",
        ];
        assert_eq!((halved.map(is_halved), whole.map(is_halved)), ([true; 3], [false; 7]));
    }
}
