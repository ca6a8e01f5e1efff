//! `disjunctive`: a literal for the order of each two tasks, which the search can branch on and learn about.

use super::{Interval, Task};
use crate::{Error, Int, Model, Relation};

impl Model {
    /// No two of the tasks overlap. Each is its start and its duration, which is not negative.
    /// A task of no duration fits anywhere, even inside another.
    pub fn disjunctive(&mut self, tasks: impl IntoIterator<Item = (Int, Int)>) -> Result<(), Error> {
        self.no_overlap(tasks.into_iter().map(|(start, duration)| Interval::new(start, duration)))
    }

    /// As [`disjunctive`](Model::disjunctive), for intervals that may be optional.
    ///
    /// ```
    /// use cpz_engine::{Interval, Model, Objective::Maximize, Solver};
    ///
    /// let mut model = Model::new();
    /// let starts = model.int_array::<3>(0..=4)?;
    /// let [a, b, c] = starts.map(|start| Interval::optional(start, 3, model.bool()));
    /// model.no_overlap([a, b, c])?;
    /// let booked = Maximize(a.is_present + b.is_present + c.is_present);
    /// assert_eq!(Solver::new(model).best(booked)?.unwrap().objective(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "unary_resource")]
    pub fn no_overlap(&mut self, intervals: impl IntoIterator<Item = Interval>) -> Result<(), Error> {
        let one = Int::from(1);
        let tasks = intervals.into_iter().map(|interval| self.task(interval, one)).collect::<Result<_, _>>()?;
        let tasks = self.admit_tasks(tasks, one)?;
        self.post_energy(tasks.clone(), one);
        if tasks.len() > self.tuning.ordered_tasks {
            self.post_time_table(tasks, one);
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
        let take_time = [a.duration, a.demand, b.duration, b.demand].map(|size| self.lit(size.at_least(1)));
        let both_take_time = self.all(take_time);
        let a_is_first = self.bool();
        for (order, first, second) in [(a_is_first, a, b), (!a_is_first, b, a)] {
            self.when(both_take_time).when(order).sum([first.start, first.duration, -second.start], Relation::Le, 0)?;
        }
        Ok(())
    }
}
