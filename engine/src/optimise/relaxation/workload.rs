//! The row of a resource with optional tasks: their energy fits between the first start and the last end.

use super::rows::Rows;
use crate::core::{Base, Map};
use crate::optimise::precedences::{Precedence, Precedences};
use crate::{Int, Lit, Task, Term};

impl Rows<'_> {
    /// The `makespan` is an integer with the tails that lead to it. Each task counts with its least duration.
    pub(super) fn workload(
        &mut self,
        tasks: &[Task],
        capacity: Int,
        makespan: Option<&(Int, Map<Base, i64>)>,
        precedences: &Precedences,
    ) {
        let state = self.state;
        let capacity = state.max(capacity);
        let tasks: Vec<&Task> = tasks.iter().filter(|task| state.min(task.duration) > 0).collect();
        let Some(first) = tasks.iter().map(|task| state.min(task.start)).min() else { return };
        let energy = || tasks.iter().map(|task| Term::from((state.min(task.duration), task.demand)));
        let ends = tasks.iter().map(|task| state.max(task.start) + state.min(task.duration));
        let span = i128::from(ends.fold(first, i64::max)) - i128::from(first);
        self.between(energy(), i128::MIN, span * i128::from(capacity));

        let Some((end, tails)) = makespan else { return };
        let after_end = |task: &&Task| {
            let own = Precedence { guard: Lit::TRUE, from: task.start.base, gap: 0, to: task.start.base };
            let given = match task.demand {
                Int { base: Base::Lit(is_present), offset: 0 } => precedences.given(is_present, state),
                _ => Vec::new(),
            };
            let onward = given.into_iter().chain([own]).filter(|precedence| precedence.from == task.start.base);
            let tail =
                onward.filter_map(|next| Some(i128::from(next.gap) + i128::from(*tails.get(&next.to)?))).max()?;
            Some(tail - i128::from(task.start.offset) - i128::from(state.min(task.duration)))
        };
        // An unknown tail is the least of all.
        let Some(tail) = tasks.iter().map(after_end).min().flatten() else { return };
        // With no task present, the row must hold too.
        let idle = (i128::from(first) + tail).min(state.min(*end).into());
        if let Some(total) = idle.checked_mul(-i128::from(capacity)) {
            self.between(energy().chain([(-capacity, *end).into()]), i128::MIN, total);
        }
    }
}
