//! From the simplex method's multipliers to an inequality that holds exactly.
//!
//! Any integer multiples of the rows add up to a true inequality. So the multipliers are scaled and
//! rounded, and the sum is done in integers. Rounding error can make it weak, but never wrong.

use super::columns::{Row, root_range};
use crate::constraints::AtMost;
use crate::core::Base;
use crate::{Int, Lit, State, Term};

/// The greatest multiplier is scaled to about this.
const PRECISION: f64 = (1u64 << 30) as f64;

/// `cost = constant + sum of weight * column`
pub(super) struct Cost {
    pub x: Int,
    /// The weight of each column.
    pub weights: Vec<i64>,
    pub constant: i128,
}

/// Adds up the rows, and the cost if there is one. Gives `None` if a number grows too large.
pub(super) fn add_up(rows: &[(&Row, f64)], cost: Option<&Cost>, columns: &[Base], state: &State) -> Option<AtMost> {
    let greatest = rows.iter().map(|(_, multiplier)| multiplier.abs()).fold(f64::from(cost.is_some()), f64::max);
    let scale = if cost.is_some() { (PRECISION / greatest).floor().max(1.0) } else { PRECISION / greatest };
    // The inequality is `sum of coefficient * column <= total`, with `scale * cost` on the right if there is one.
    let mut coefficients = vec![0; columns.len()];
    let mut total: i128 = 0;
    for &(row, multiplier) in rows {
        let multiplier = i128::from((multiplier * scale).round() as i64);
        total = total.checked_sub(multiplier.checked_mul(if multiplier > 0 { row.lower } else { row.upper })?)?;
        for &(column, coefficient) in &row.entries {
            coefficients[column] -= multiplier * i128::from(coefficient);
        }
    }
    let mut terms = Vec::new();
    if let Some(cost) = cost {
        let scale = scale as i64;
        for (coefficient, &weight) in coefficients.iter_mut().zip(&cost.weights) {
            *coefficient += i128::from(scale) * i128::from(weight);
        }
        total = total.checked_sub(cost.constant.checked_mul(scale.into())?)?;
        // The cost may be a column too. Taken for two variables it propagates less, but no less truly.
        terms.push(Term { coefficient: scale, x: -cost.x });
    }
    for (&coefficient, base) in coefficients.iter().zip(columns).filter(|(coefficient, _)| **coefficient != 0) {
        let [min, max] = root_range(base.int(), state);
        if min == max {
            total = total.checked_sub(coefficient.checked_mul(min.into())?)?;
            continue;
        }
        let x = if coefficient > 0 { base.int() } else { -base.int() };
        terms.push(Term { coefficient: i64::try_from(coefficient.abs()).ok()?, x });
    }
    // A reason leaves out the first terms that it can spare, and rounding leaves many small ones.
    terms.sort_by_key(|term| term.coefficient);
    Some(AtMost::new(Lit::TRUE, terms, total, state))
}
