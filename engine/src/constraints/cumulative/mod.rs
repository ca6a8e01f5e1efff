//! Tasks that share a resource: `cumulative`, and `disjunctive` for one that takes a task at a time.

mod disjunctive;
mod energy;
mod first_fit;
mod interval;
mod rectangles;
mod time_table;

use super::{div_ceil, saturate};
use crate::{Error, Int, Model, Relation, Watches};
pub(crate) use energy::Energy;
use first_fit::FirstFit;
pub use interval::Interval;
use std::cmp::Reverse;
use time_table::TimeTable;

/// Something that uses a resource for a while.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    /// The first moment of use.
    pub start: Int,
    /// How long the task lasts.
    pub duration: Int,
    /// How much of the resource the task uses at each moment.
    pub demand: Int,
}

impl Model {
    /// At no moment do the running tasks demand more than `capacity`.
    /// Durations, demands and the capacity are not negative.
    pub fn cumulative(&mut self, tasks: impl IntoIterator<Item = Task>, capacity: Int) -> Result<(), Error> {
        let tasks = self.admit_tasks(tasks.into_iter().collect(), capacity)?;
        for task in &tasks {
            self.when(task.duration.at_least(1)).sum([task.demand, -capacity], Relation::Le, 0)?;
        }
        // The propagators only test a capacity against the energy, which gives no bound for an objective.
        if self.store.state.fixed(capacity).is_none() {
            self.require(capacity.at_least(self.mean_demand(&tasks)));
        }
        self.post_energy(tasks.clone(), capacity);
        self.post_time_table(tasks, capacity);
        Ok(())
    }

    /// The least energy of the tasks, over the time from the earliest start to the latest end, rounded up.
    fn mean_demand(&self, tasks: &[Task]) -> i64 {
        let state = &self.store.state;
        let least = |x| i128::from(state.min(x).max(0));
        let energy = tasks.iter().map(|task| least(task.duration) * least(task.demand)).sum();
        let first = tasks.iter().map(|task| state.min(task.start)).min().unwrap_or(0);
        let last = tasks.iter().map(|task| state.max(task.start) + state.max(task.duration)).max().unwrap_or(0);
        saturate(div_ceil(energy, (i128::from(last) - i128::from(first)).max(1)))
    }

    fn post_time_table(&mut self, tasks: Vec<Task>, capacity: Int) {
        let steps = self.tuning.cumulative_steps;
        let mut by_demand = tasks.clone();
        // An explanation takes tasks in this order until it has enough.
        by_demand.sort_by_key(|task| Reverse(self.store.state.min(task.demand)));
        let table = TimeTable::new(by_demand, capacity, steps);
        if tasks.len() <= self.tuning.pruned_integers {
            self.post_cloneable(table);
        } else {
            self.post_cloneable(FirstFit::new(TimeTable::new(tasks, capacity, steps)));
            self.keep_in_reserve(move |model| model.post_cloneable(table.clone()));
        }
    }

    /// Checks the sizes, and returns the tasks that can use any of the resource.
    fn admit_tasks(&mut self, mut tasks: Vec<Task>, capacity: Int) -> Result<Vec<Task>, Error> {
        let extent = |x| i128::from(self.store.state.max(x).max(-self.store.state.min(x)));
        let total_demand: i128 = tasks.iter().map(|task| extent(task.demand)).sum();
        let ends = tasks.iter().map(|task| extent(task.start) + extent(task.duration));
        if ends.chain([total_demand]).any(|size| size > Int::LIMIT.into()) {
            return Err(Error::Overflow);
        }
        for x in tasks.iter().flat_map(|task| [task.duration, task.demand]).chain([capacity]) {
            self.require(x.at_least(0));
        }
        tasks.retain(|task| self.store.state.max(task.duration) > 0 && self.store.state.max(task.demand) > 0);
        Ok(tasks)
    }

    /// Posts overload checking and edge finding, except for two tasks, where they add next to nothing.
    fn post_energy(&mut self, tasks: Vec<Task>, capacity: Int) {
        let steps = 2 * tasks.len() * tasks.len();
        if tasks.len() > 2 {
            self.post_redundant(Energy::new(tasks, capacity), steps);
        }
    }
}

/// Watches the changes that can leave less room for a task.
fn watch_tasks(tasks: &[Task], capacity: Int, wake: &mut Watches) {
    wake.max(capacity);
    for task in tasks {
        wake.bounds(task.start);
        wake.min(task.duration);
        wake.min(task.demand);
    }
}

#[cfg(test)]
pub(super) mod tests;
