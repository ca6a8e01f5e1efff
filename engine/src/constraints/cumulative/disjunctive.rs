//! `disjunctive`: a literal for the order of each two tasks, which the search can branch on and learn about.

use super::{Task, TimeTable};
use crate::{Error, Int, Model, Relation};

impl Model {
    /// No two of the tasks overlap. Each is its start and its duration, which is not negative.
    /// A task of no duration fits anywhere, even inside another.
    #[doc(alias = "no_overlap", alias = "unary_resource")]
    pub fn disjunctive(&mut self, tasks: impl IntoIterator<Item = (Int, Int)>) -> Result<(), Error> {
        let one = Int::from(1);
        let tasks = tasks.into_iter().map(|(start, duration)| Task { start, duration, demand: one });
        let tasks = self.admit_tasks(tasks.collect(), one)?;
        self.post_energy(tasks.clone(), one);
        if tasks.len() > self.tuning.ordered_tasks {
            self.post_cloneable(TimeTable::new(tasks, one, self.tuning.cumulative_steps));
            return Ok(());
        }
        for (index, &task) in tasks.iter().enumerate() {
            for &earlier in &tasks[..index] {
                self.put_in_some_order(earlier, task)?;
            }
        }
        Ok(())
    }

    fn put_in_some_order(&mut self, a: Task, b: Task) -> Result<(), Error> {
        let always_precedes = |a: Task, b: Task| {
            self.store.state.max(a.start) + self.store.state.max(a.duration) <= self.store.state.min(b.start)
        };
        if always_precedes(a, b) || always_precedes(b, a) {
            return Ok(());
        }
        let take_time = [a, b].map(|task| self.lit(task.duration.at_least(1)));
        let both_take_time = self.all(take_time);
        let a_is_first = self.bool();
        for (order, first, second) in [(a_is_first, a, b), (!a_is_first, b, a)] {
            self.when(both_take_time).when(order).sum([first.start, first.duration, -second.start], Relation::Le, 0)?;
        }
        Ok(())
    }
}
