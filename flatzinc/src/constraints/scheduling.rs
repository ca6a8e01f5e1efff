//! The global constraints on intervals. Where `present` is given, it has a Boolean for each.

use crate::builder::Builder;
use crate::error::Cause;
use crate::syntax::Expr;
use cpz_engine::{Interval, Lit};

const UNEQUAL_LENGTHS: &str = "expected arrays of one length";

pub fn disjunctive(
    builder: &mut Builder,
    starts: &Expr,
    durations: &Expr,
    present: Option<&Expr>,
) -> Result<(), Cause> {
    let intervals = intervals(builder, starts, durations, present)?;
    Ok(builder.model.no_overlap(intervals)?)
}

pub fn cumulative(
    builder: &mut Builder,
    starts: &Expr,
    durations: &Expr,
    present: Option<&Expr>,
    demands: &Expr,
    capacity: &Expr,
) -> Result<(), Cause> {
    let intervals = intervals(builder, starts, durations, present)?;
    let (demands, capacity) = (builder.ints(demands)?, builder.int(capacity)?);
    if demands.len() != intervals.len() {
        return Err(UNEQUAL_LENGTHS.into());
    }
    let mut tasks = Vec::new();
    for (interval, demand) in intervals.into_iter().zip(demands) {
        tasks.push(builder.model.task(interval, demand)?);
    }
    Ok(builder.model.cumulative(tasks, capacity)?)
}

pub fn diffn(builder: &mut Builder, xs: &Expr, ys: &Expr, widths: &Expr, heights: &Expr) -> Result<(), Cause> {
    let (across, up) = (intervals(builder, xs, widths, None)?, intervals(builder, ys, heights, None)?);
    if across.len() != up.len() {
        return Err(UNEQUAL_LENGTHS.into());
    }
    Ok(builder.model.no_overlap_2d(across.into_iter().zip(up).map(<[Interval; 2]>::from))?)
}

fn intervals(
    builder: &mut Builder,
    starts: &Expr,
    durations: &Expr,
    present: Option<&Expr>,
) -> Result<Vec<Interval>, Cause> {
    let (starts, durations) = (builder.ints(starts)?, builder.ints(durations)?);
    let present = match present {
        Some(present) => builder.lits(present)?,
        None => vec![Lit::TRUE; starts.len()],
    };
    if durations.len() != starts.len() || present.len() != starts.len() {
        return Err(UNEQUAL_LENGTHS.into());
    }
    Ok((0..starts.len()).map(|index| Interval::optional(starts[index], durations[index], present[index])).collect())
}
