//! Time-table reasoning, which enforces `cumulative`.
//!
//! The profile is the sum of the tasks' compulsory parts: the times that they are sure to cover. An
//! inference is explained by one point in time (Schutt, Feydy, Stuckey and Wallace, 2011), so a task
//! crosses a full segment in steps of its own length. Where that would take too many, it jumps,
//! explained by the whole stretch.

use super::{Task, watch_tasks};
use crate::constraints::note::Rule;
use crate::{Atom, Conflict, Context, Explanation, Int, Priority, Propagator, Watches};
use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

/// The index in a note is a task's.
#[derive(Clone, Copy, PartialEq)]
enum TimeTableRule {
    /// The capacity covers the profile where the task's compulsory part begins.
    Peak,
    /// The task avoids a segment that has no room for it.
    Avoid,
}

impl Rule for TimeTableRule {
    const ALL: &[Self] = &[Self::Peak, Self::Avoid];
}

#[derive(Clone)]
pub(super) struct TimeTable {
    pub tasks: Vec<Task>,
    pub capacity: Int,
    max_steps: i64,
    // The rest is as the last run found it.
    parts: Vec<CompulsoryPart>,
    /// The tasks whose parts differed from those of the run before.
    pub changed: Vec<usize>,
    /// The ends of the parts, in order.
    changes: Vec<HeightChange>,
    pub profile: Vec<Segment>,
}

/// What a task is sure to use. The times are empty if it may lie wholly elsewhere.
#[derive(Clone, Default, PartialEq)]
struct CompulsoryPart {
    times: Range<i64>,
    demand: i64,
}

impl CompulsoryPart {
    fn changes(&self, task: usize) -> impl Iterator<Item = HeightChange> + use<> {
        let ends = [(self.times.start, self.demand), (self.times.end, -self.demand)];
        let has_height = self.demand > 0 && !self.times.is_empty();
        ends.into_iter().filter(move |_| has_height).map(move |(time, amount)| HeightChange { time, amount, task })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct HeightChange {
    time: i64,
    amount: i64,
    task: usize,
}

/// A stretch of the profile with one height, above zero. A compulsory part covers all of it or none.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub start: i64,
    pub end: i64,
    height: i64,
    /// The task of the last change at the segment's start.
    task: usize,
}

impl Segment {
    fn overlaps(self, start: i64, duration: i64) -> bool {
        start < self.end && self.start < start + duration
    }
}

impl TimeTable {
    pub fn new(tasks: Vec<Task>, capacity: Int, max_steps: i64) -> TimeTable {
        let parts = vec![CompulsoryPart::default(); tasks.len()];
        TimeTable { tasks, capacity, max_steps, parts, changed: Vec::new(), changes: Vec::new(), profile: Vec::new() }
    }

    /// Brings the parts up to date, and returns whether that changes the profile.
    fn read_parts(&mut self, now: &Context) -> bool {
        self.changed.clear();
        let mut is_new = false;
        for (index, (task, part)) in self.tasks.iter().zip(&mut self.parts).enumerate() {
            let times = now.max(task.start)..now.min(task.start) + now.min(task.duration);
            let current = CompulsoryPart { times, demand: now.min(task.demand) };
            if current == *part {
                continue;
            }
            for change in part.changes(index) {
                self.changes.remove(self.changes.partition_point(|other| *other < change));
                is_new = true;
            }
            for change in current.changes(index) {
                self.changes.insert(self.changes.partition_point(|other| *other < change), change);
                is_new = true;
            }
            *part = current;
            self.changed.push(index);
        }
        is_new
    }

    fn build_profile(&mut self) {
        self.profile.clear();
        let mut height = 0;
        for pair in self.changes.windows(2) {
            let (change, next) = (pair[0], pair[1]);
            height += change.amount;
            if change.time < next.time && height > 0 {
                self.profile.push(Segment { start: change.time, end: next.time, height, task: change.task });
            }
        }
    }

    /// Brings the profile up to date, makes the capacity cover it, and returns its greatest height.
    pub fn cover_peak(&mut self, now: &mut Context) -> Result<i64, Conflict> {
        if self.read_parts(now) {
            self.build_profile();
        }
        let Some(&peak) = self.profile.iter().min_by_key(|segment| Reverse(segment.height)) else { return Ok(0) };
        // An overload is explained by the fewest tasks if no more is claimed than shows it.
        let needed = peak.height.min(now.max(self.capacity) + 1);
        now.infer(self.capacity.at_least(needed), TimeTableRule::Peak.note(peak.task))?;
        Ok(peak.height)
    }

    /// Whether a segment lies outside the task's own compulsory part, and is higher than `room`.
    pub fn is_full(&self, segment: &Segment, index: usize, room: i64) -> bool {
        let own = &self.parts[index].times;
        segment.height > room && (segment.start < own.start || own.end < segment.end)
    }

    /// Limits a task's demand by the highest segment of its compulsory part. So an optional task is left out.
    fn limit_demand(&self, now: &mut Context, index: usize) -> Result<(), Conflict> {
        let CompulsoryPart { times, demand } = &self.parts[index];
        let overlapping = self.profile.iter().filter(|segment| segment.start < times.end && times.start < segment.end);
        let Some(highest) = overlapping.max_by_key(|segment| segment.height) else { return Ok(()) };
        let (task, time, others) = (self.tasks[index], highest.start.max(times.start), highest.height - demand);
        now.infer_because(task.demand.at_most(now.max(self.capacity) - others), |because| {
            because.cite(task.start.at_most(time));
            because.cite(task.start.at_least(time + 1 - because.min(task.duration)));
            because.cite_min(task.duration);
            because.cite_max(self.capacity);
            self.cite_running(time..=time, others, Some(index), because);
        })
    }

    /// Moves a task away from the segments that are full.
    fn avoid_full_segments(&self, now: &mut Context, index: usize, room: i64) -> Result<(), Conflict> {
        let is_full = |segment: &&Segment| self.is_full(segment, index, room);
        for &segment in self.profile.iter().filter(is_full) {
            self.push_later(now, index, segment)?;
        }
        for &segment in self.profile.iter().rev().filter(is_full) {
            self.push_earlier(now, index, segment)?;
        }
        Ok(())
    }

    fn push_later(&self, now: &mut Context, index: usize, segment: Segment) -> Result<(), Conflict> {
        let task = self.tasks[index];
        // The count is bounded, as an inference may not show in this run.
        for _ in 0..=self.max_steps {
            let earliest = now.min(task.start);
            let duration = now.min(task.duration);
            if !segment.overlaps(earliest, duration) {
                break;
            }
            let jumps = segment.end.saturating_sub(earliest) / duration > self.max_steps;
            let start = if jumps { segment.end } else { segment.end.min(earliest + duration) };
            now.infer(task.start.at_least(start), TimeTableRule::Avoid.note(index))?;
        }
        Ok(())
    }

    fn push_earlier(&self, now: &mut Context, index: usize, segment: Segment) -> Result<(), Conflict> {
        let task = self.tasks[index];
        for _ in 0..=self.max_steps {
            let latest = now.max(task.start);
            let duration = now.min(task.duration);
            if !segment.overlaps(latest, duration) {
                break;
            }
            let jumps = latest.saturating_sub(segment.start) / duration >= self.max_steps;
            let end = if jumps { segment.start } else { segment.start.max(latest) };
            now.infer(task.start.at_most(end - duration), TimeTableRule::Avoid.note(index))?;
        }
        Ok(())
    }

    /// Cites that the task would run at one of `times` but for the inference, and that others fill them.
    fn explain_avoid(&self, index: usize, would_run: Atom, times: RangeInclusive<i64>, because: &mut Explanation) {
        let task = self.tasks[index];
        because.cite(would_run);
        because.cite_min(task.duration);
        because.cite_min(task.demand);
        because.cite_max(self.capacity);
        let too_high = because.max(self.capacity) - because.min(task.demand) + 1;
        self.cite_running(times, too_high, Some(index), because);
    }

    /// Cites tasks other than `skipped` that run at all of `times` and together demand `height`.
    fn cite_running(&self, times: RangeInclusive<i64>, height: i64, skipped: Option<usize>, because: &mut Explanation) {
        let (first, last) = times.into_inner();
        let mut missing = height;
        for (index, task) in self.tasks.iter().enumerate() {
            if missing <= 0 {
                break;
            }
            if Some(index) == skipped || because.max(task.start) > first {
                continue;
            }
            let lasts_long_enough = task.start.at_least(last + 1 - because.min(task.duration));
            let demand = because.min(task.demand);
            if demand > 0 && because.held(lasts_long_enough) {
                because.cite(lasts_long_enough);
                because.cite(task.start.at_most(first));
                because.cite_min(task.duration);
                because.cite(task.demand.at_least(demand.min(missing)));
                missing -= demand;
            }
        }
    }
}

impl Propagator for TimeTable {
    fn kind(&self) -> &'static str {
        "cumulative"
    }

    fn watch(&self, wake: &mut Watches) {
        watch_tasks(&self.tasks, self.capacity, wake);
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        let peak = self.cover_peak(now)?;
        for (index, task) in self.tasks.iter().enumerate() {
            let room = now.max(self.capacity) - now.min(task.demand);
            if peak > room && now.min(task.duration) > 0 && now.fixed(task.start).is_none() {
                self.avoid_full_segments(now, index, room)?;
            }
            if now.fixed(task.demand).is_none() && !self.parts[index].times.is_empty() {
                self.limit_demand(now, index)?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        let (rule, index) = TimeTableRule::from_note(note);
        let task = self.tasks[index];
        let duration = because.min(task.duration);
        match (rule, atom) {
            (TimeTableRule::Peak, Atom::AtLeast(_, height)) => {
                let time = because.max(task.start);
                self.cite_running(time..=time, height, None, because);
            }
            (TimeTableRule::Avoid, Atom::AtLeast(_, start)) => {
                let first = (because.min(task.start) + duration).min(start) - 1;
                self.explain_avoid(index, task.start.at_least(first + 1 - duration), first..=start - 1, because);
            }
            (TimeTableRule::Avoid, Atom::AtMost(_, start)) => {
                let end = start + duration;
                let last = because.max(task.start).max(end);
                self.explain_avoid(index, task.start.at_most(last), end..=last, because);
            }
            _ => unreachable!("no rule infers {atom:?}"),
        }
    }

    fn priority(&self) -> Priority {
        Priority::Low
    }
}
