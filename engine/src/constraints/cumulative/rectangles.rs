//! `no_overlap_2d`: a literal for each way in which two rectangles can lie apart.

use super::{Interval, Task};
use crate::{Error, Int, Model, Relation};

impl Model {
    /// Of each two rectangles that are present, one ends before the other starts on some axis. Each is its interval
    /// on the two axes, and is present if both are. So one with no area may lie on another's border, but not inside.
    #[doc(alias = "diffn")]
    pub fn no_overlap_2d(&mut self, rectangles: impl IntoIterator<Item = [Interval; 2]>) -> Result<(), Error> {
        let rectangles: Vec<[Interval; 2]> = rectangles.into_iter().collect();
        for (index, &rectangle) in rectangles.iter().enumerate() {
            for &earlier in &rectangles[..index] {
                if self.should_stop() {
                    return Ok(());
                }
                self.keep_apart(earlier, rectangle)?;
            }
        }
        self.keep_projection_in_reserve(&rectangles, 0, 1);
        self.keep_projection_in_reserve(&rectangles, 1, 0);
        Ok(())
    }

    fn keep_apart(&mut self, a: [Interval; 2], b: [Interval; 2]) -> Result<(), Error> {
        let orders = [(a[0], b[0]), (b[0], a[0]), (a[1], b[1]), (b[1], a[1])];
        let mut ways: Vec<_> = a.iter().chain(&b).map(|side| !side.is_present).collect();
        for (first, second) in orders {
            let precedes = self.bool();
            self.always().when(precedes).sum([first.start, first.duration, -second.start], Relation::Le, 0)?;
            ways.push(precedes);
        }
        self.clause(ways);
        Ok(())
    }

    /// The rectangles that cross a line fit side by side, which is a `cumulative` along the axis.
    fn keep_projection_in_reserve(&mut self, rectangles: &[[Interval; 2]], along: usize, across: usize) {
        let state = &self.store.state;
        let is_solid = |side: &Interval| state.holds(side.is_present) && state.min(side.duration) >= 0;
        let solid = || rectangles.iter().filter(|sides| sides.iter().all(is_solid));
        let first = solid().map(|sides| state.min(sides[across].start)).min();
        let last =
            solid().map(|sides| state.max(sides[across].start).saturating_add(state.max(sides[across].duration))).max();
        let Some(width) =
            last.zip(first).map(|(last, first)| last.saturating_sub(first)).filter(|&width| width <= Int::LIMIT)
        else {
            return;
        };
        let task = |sides: &[Interval; 2]| Task {
            start: sides[along].start,
            duration: sides[along].duration,
            demand: sides[across].duration,
        };
        let tasks: Vec<Task> = solid().map(task).collect();
        self.keep_in_reserve(move |model| {
            // Sizes that are too large for a `cumulative` are left to the pairs.
            if let Ok(tasks) = model.admit_tasks(tasks.clone(), Int::constant(width)) {
                model.post_energy(tasks.clone(), Int::constant(width));
                model.post_time_table(tasks, Int::constant(width));
            }
        });
    }
}
