//! The builtins that have reified forms: comparisons, linear constraints, connectives and `set_in`.

use super::reifiable::{Linear, Reifiable};
use crate::builder::Builder;
use crate::error::Cause;
use crate::set::Set;
use crate::syntax::Expr;
use cpz_engine::Relation::{self, Eq, Le, Ne};
use cpz_engine::{Int, Lit, Model};

/// What a call says, or `None` if it is not a call of one of these builtins.
pub fn reifiable(builder: &mut Builder, name: &str, arguments: &[Expr]) -> Result<Option<Reifiable>, Cause> {
    let condition = match (name, arguments) {
        ("int_eq" | "bool_eq" | "bool2int", [a, b]) => difference(builder, a, b, Eq, 0)?,
        ("int_ne" | "bool_ne" | "bool_not" | "bool_xor", [a, b]) => difference(builder, a, b, Ne, 0)?,
        ("int_le" | "bool_le", [a, b]) => difference(builder, a, b, Le, 0)?,
        ("int_lt" | "bool_lt", [a, b]) => difference(builder, a, b, Le, -1)?,

        ("int_lin_eq" | "bool_lin_eq", [coefficients, xs, total]) => linear(builder, coefficients, xs, Eq, total)?,
        ("int_lin_ne" | "bool_lin_ne", [coefficients, xs, total]) => linear(builder, coefficients, xs, Ne, total)?,
        ("int_lin_le" | "bool_lin_le", [coefficients, xs, total]) => linear(builder, coefficients, xs, Le, total)?,
        ("int_plus", [a, b, sum]) => {
            let terms = vec![(1, builder.int(a)?), (1, builder.int(b)?), (-1, builder.int(sum)?)];
            Reifiable::Linear(Linear { terms, relation: Eq, total: 0 })
        }

        ("bool_and", [a, b]) => Reifiable::And(vec![builder.lit(a)?, builder.lit(b)?]),
        ("bool_or", [a, b]) => Reifiable::Or(vec![builder.lit(a)?, builder.lit(b)?]),
        ("array_bool_and", [bools]) => Reifiable::And(builder.lits(bools)?),
        ("array_bool_or", [bools]) => Reifiable::Or(builder.lits(bools)?),
        ("array_bool_xor", [bools]) => {
            let lits = builder.lits(bools)?;
            Reifiable::And(vec![builder.model.parity(lits)])
        }
        ("bool_clause", [positive, negative]) => {
            let mut lits = builder.lits(positive)?;
            lits.extend(builder.lits(negative)?.into_iter().map(|lit| !lit));
            Reifiable::Or(lits)
        }

        ("set_in", [x, set]) => {
            let x = builder.int(x)?;
            Reifiable::And(vec![membership(builder.model, x, set.set()?)])
        }
        _ => return Ok(None),
    };
    Ok(Some(condition))
}

/// `a - b` stands in `relation` to `total`.
fn difference(builder: &mut Builder, a: &Expr, b: &Expr, relation: Relation, total: i64) -> Result<Reifiable, Cause> {
    let terms = vec![(1, builder.int(a)?), (-1, builder.int(b)?)];
    Ok(Reifiable::Linear(Linear { terms, relation, total }))
}

fn linear(
    builder: &mut Builder,
    coefficients: &Expr,
    xs: &Expr,
    relation: Relation,
    total: &Expr,
) -> Result<Reifiable, Cause> {
    let coefficients = coefficients.constants()?;
    let xs = builder.ints(xs)?;
    if coefficients.len() != xs.len() {
        let found = format!("{} and {}", coefficients.len(), xs.len());
        return Err(format!("expected as many coefficients as variables, found {found}").into());
    }
    let mut terms: Vec<(i64, Int)> = coefficients.into_iter().zip(xs).collect();
    if let Expr::Int(total) = *total {
        return Ok(Reifiable::Linear(Linear { terms, relation, total }));
    }
    // The total of `bool_lin_eq` may be a variable.
    terms.push((-1, builder.int(total)?));
    Ok(Reifiable::Linear(Linear { terms, relation, total: 0 }))
}

/// A literal that holds exactly where `x` is in `set`.
fn membership(model: &mut Model, x: Int, set: &Set) -> Lit {
    let mut in_ranges = Vec::new();
    for range in set.ranges() {
        let in_range = if range.start() == range.end() {
            model.lit(x.equals(*range.start()))
        } else {
            let lower_bound = model.lit(x.at_least(*range.start()));
            let upper_bound = model.lit(x.at_most(*range.end()));
            model.all([lower_bound, upper_bound])
        };
        in_ranges.push(in_range);
    }
    let is_member = model.any(in_ranges);
    // The literals of the ranges move no bound past a gap, which a search of a wide domain would cross value by value.
    if set.ranges().len() > 1 {
        model.when(is_member).confine(x, set.ranges().iter().cloned());
    }
    is_member
}
