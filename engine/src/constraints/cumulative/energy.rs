//! Overload checking and edge finding.
//!
//! A task's *energy* is its duration times its demand. The tasks that lie within a window of time must
//! not have more than the resource has there. A task that starts within the window and may end after
//! it can use only what they leave, which bounds its start. The windows run from an earliest start to a
//! latest end. Upper bounds move by the same rule, with time reversed.
//!
//! Each task counts with its least duration and demand.

use super::{Task, watch_tasks};
use crate::{Atom, Conflict, Context, Explanation, Int, Priority, Propagator, Watches};
use std::cmp::Reverse;

/// Where there are more windows than this, only some latest ends are tried, so that one run stays short.
const MOST_WINDOWS: usize = 1_000_000;

#[derive(Clone)]
pub(crate) struct Energy {
    pub tasks: Vec<Task>,
    pub capacity: Int,
    // The rest is built afresh in each run.
    /// The tasks that have energy, from the latest `earliest_start`.
    spans: Vec<Span>,
    /// The distinct latest ends of the tasks, from the latest.
    ends: Vec<i64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Time {
    Forward,
    Reversed,
}

/// A task as the run found it.
#[derive(Clone, Copy)]
struct Span {
    task: Task,
    time: Time,
    earliest_start: i64,
    latest_end: i64,
    duration: i64,
    demand: i64,
}

#[derive(Clone, Copy)]
struct Window {
    start: i64,
    end: i64,
}

impl Span {
    fn new(task: Task, time: Time, now: &Context) -> Span {
        let duration = now.min(task.duration);
        let (start, end) = (now.min(task.start), now.max(task.start) + duration);
        let (earliest_start, latest_end) = if time == Time::Forward { (start, end) } else { (-end, -start) };
        Span { task, time, earliest_start, latest_end, duration, demand: now.min(task.demand) }
    }

    /// The energy that the task uses before `end` if it starts as early as it can.
    fn energy_before(&self, end: i64) -> i128 {
        i128::from(self.demand) * i128::from(self.duration.min(end.saturating_sub(self.earliest_start)))
    }

    fn starts_from(&self, moment: i64) -> Atom {
        match self.time {
            Time::Forward => self.task.start.at_least(moment),
            Time::Reversed => self.task.start.at_most((-moment).saturating_sub(self.duration)),
        }
    }

    fn ends_by(&self, moment: i64) -> Atom {
        match self.time {
            Time::Forward => self.task.start.at_most(moment.saturating_sub(self.duration)),
            Time::Reversed => self.task.start.at_least(-moment),
        }
    }

    fn cite_size(&self, because: &mut Explanation) {
        because.cite(self.task.duration.at_least(self.duration));
        because.cite(self.task.demand.at_least(self.demand));
    }
}

impl Energy {
    pub fn new(tasks: Vec<Task>, capacity: Int) -> Energy {
        Energy { tasks, capacity, spans: Vec::new(), ends: Vec::new() }
    }

    fn read_tasks(&mut self, time: Time, now: &Context) {
        self.spans.clear();
        self.spans.extend(self.tasks.iter().map(|&task| Span::new(task, time, now)));
        self.spans.retain(|span| span.duration > 0 && span.demand > 0);
        self.spans.sort_by_key(|span| Reverse(span.earliest_start));
        self.ends.clear();
        self.ends.extend(self.spans.iter().map(|span| span.latest_end));
        self.ends.sort_unstable_by_key(|&end| Reverse(end));
        self.ends.dedup();
    }

    /// Goes through the windows that close at `end`, from the shortest. Of the tasks that stick out
    /// of each, it tries the one that needs the most energy there.
    fn check_windows(&self, end: i64, now: &mut Context) -> Result<(), Conflict> {
        let capacity = i128::from(now.max(self.capacity));
        let mut inside = 0;
        let mut hungriest: Option<&Span> = None;
        let mut hunger = 0;
        let first = self.spans.partition_point(|span| span.earliest_start >= end);
        for (index, span) in self.spans.iter().enumerate().skip(first) {
            let energy = span.energy_before(end);
            if span.latest_end <= end {
                inside += energy;
            } else if energy > hunger {
                hungriest = Some(span);
                hunger = energy;
            }
            let window = Window { start: span.earliest_start, end };
            let left = capacity * (i128::from(end) - i128::from(window.start)) - inside;
            if left < 0 {
                return now.fail_because(|because| self.cite_window(window, index, because));
            }
            if let Some(pushed) = hungriest.filter(|_| hunger > left) {
                let time_inside = (left / i128::from(pushed.demand)) as i64;
                now.infer_because(pushed.starts_from(end - time_inside), |because| {
                    because.cite(pushed.starts_from(window.start));
                    pushed.cite_size(because);
                    self.cite_window(window, index, because);
                })?;
            }
        }
        Ok(())
    }

    /// Cites the capacity, and the tasks within the window among the spans up to `last`.
    fn cite_window(&self, window: Window, last: usize, because: &mut Explanation) {
        because.cite_max(self.capacity);
        for span in self.spans[..=last].iter().filter(|span| span.latest_end <= window.end) {
            because.cite(span.starts_from(window.start));
            because.cite(span.ends_by(window.end));
            span.cite_size(because);
        }
    }
}

impl Propagator for Energy {
    fn kind(&self) -> &'static str {
        "cumulative (energy)"
    }

    fn watch(&self, wake: &mut Watches) {
        watch_tasks(&self.tasks, self.capacity, wake);
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        for time in [Time::Forward, Time::Reversed] {
            self.read_tasks(time, now);
            let stride = 1 + self.ends.len() * self.spans.len() / MOST_WINDOWS;
            // The earliest first, as a short window has a short reason.
            for &end in self.ends.iter().step_by(stride).rev() {
                self.check_windows(end, now)?;
            }
        }
        Ok(())
    }

    fn priority(&self) -> Priority {
        Priority::Lowest
    }
}
