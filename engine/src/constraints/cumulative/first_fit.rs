//! `cumulative` over very many tasks. Moving each of `n` starts past each placed task would cost `n^2` literals.
//! So only the tasks that a search takes next are moved, each in one jump to the first time where it fits.

use super::{TimeTable, watch_tasks};
use crate::{Atom, Conflict, Context, Explanation, Priority, Propagator, Watches};

/// So many tasks are moved of the first that are open, and as many of those whose bounds have changed.
const MOVED: usize = 2;

/// The note of a jump is this plus the task's index; any lower is the time table's own.
const FIRST_JUMP: usize = usize::MAX / 2;

#[derive(Clone)]
pub(super) struct FirstFit {
    table: TimeTable,
    /// The work of the explanations since the last run, which has yet to be counted.
    explaining_work: u64,
}

impl FirstFit {
    pub fn new(table: TimeTable) -> FirstFit {
        FirstFit { table, explaining_work: 0 }
    }

    fn jump(&self, index: usize, peak: i64, now: &mut Context) -> Result<(), Conflict> {
        let table = &self.table;
        let task = table.tasks[index];
        let (duration, room) = (now.min(task.duration), now.max(table.capacity) - now.min(task.demand));
        if peak <= room || duration <= 0 || now.fixed(task.start).is_some() {
            return Ok(());
        }
        let mut start = now.min(task.start);
        for segment in &table.profile[table.profile.partition_point(|segment| segment.end <= start)..] {
            if segment.start >= start.saturating_add(duration) {
                break;
            }
            if table.is_full(segment, index, room) {
                start = segment.end;
            }
        }
        now.infer(task.start.at_least(start.min(now.max(task.start) + 1)), FIRST_JUMP + index)
    }
}

impl Propagator for FirstFit {
    fn kind(&self) -> &'static str {
        "cumulative"
    }

    fn watch(&self, wake: &mut Watches) {
        watch_tasks(&self.table.tasks, self.table.capacity, wake);
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        now.state.propagator_work += std::mem::take(&mut self.explaining_work);
        let peak = self.table.cover_peak(now)?;
        let TimeTable { tasks, changed, .. } = &self.table;
        let open: Vec<usize> =
            (0..tasks.len()).filter(|&index| now.fixed(tasks[index].start).is_none()).take(MOVED).collect();
        let others = changed.iter().filter(|index| !open.contains(index)).take(MOVED);
        open.iter().chain(others).try_for_each(|&index| self.jump(index, peak, now))
    }

    /// A jump is explained by all the compulsory parts that it passes.
    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        let (Some(index), Atom::AtLeast(_, start)) = (note.checked_sub(FIRST_JUMP), atom) else {
            return self.table.explain(atom, note, because);
        };
        let TimeTable { tasks, capacity, .. } = &self.table;
        let passed = because.min(tasks[index].start)..start.saturating_add(because.min(tasks[index].duration));
        because.cite_max(*capacity);
        self.explaining_work += tasks.len() as u64;
        for (other, task) in tasks.iter().enumerate() {
            let part = because.max(task.start)..because.min(task.start) + because.min(task.duration);
            let is_passed = other != index && part.start.max(passed.start) < part.end.min(passed.end);
            if is_passed {
                because.cite_max(task.start);
            }
            if is_passed || other == index {
                [task.start, task.duration, task.demand].into_iter().for_each(|x| because.cite_min(x));
            }
        }
    }

    fn priority(&self) -> Priority {
        Priority::Low
    }
}
