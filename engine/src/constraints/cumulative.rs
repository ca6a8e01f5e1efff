//! `cumulative`: tasks that share a resource.
//!
//! It reasons on the profile of the parts that tasks are sure to cover, and explains each inference
//! by one point in time (Schutt, Feydy, Stuckey and Wallace, 2011), or a leap by its whole stretch.

use crate::{Atom, Conflict, Context, Error, Explanation, Int, Model, Propagator, Relation, Watches};

/// Something that uses a resource for a while.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    /// The first moment of use.
    pub start: Int,
    /// How long it lasts.
    pub duration: Int,
    /// How much it uses at each moment.
    pub demand: Int,
}

impl Model {
    /// At no moment do the running tasks demand more than `capacity`.
    /// Durations, demands and the capacity are not negative.
    pub fn cumulative(&mut self, tasks: impl IntoIterator<Item = Task>, capacity: Int) -> Result<(), Error> {
        let mut tasks: Vec<Task> = tasks.into_iter().collect();
        let extent = |x| i128::from(self.state.max(x).max(-self.state.min(x)));
        let demands: i128 = tasks.iter().map(|task| extent(task.demand)).sum();
        let ends = tasks.iter().map(|task| extent(task.start) + extent(task.duration));
        if ends.chain([demands]).any(|size| size > Int::LIMIT.into()) {
            return Err(Error::Overflow);
        }
        for x in tasks.iter().flat_map(|task| [task.duration, task.demand]).chain([capacity]) {
            self.require(x.at_least(0));
        }
        tasks.retain(|task| self.state.max(task.duration) > 0 && self.state.max(task.demand) > 0);
        for task in &tasks {
            let runs = self.lit(task.duration.at_least(1));
            self.when(runs).sum([task.demand, -capacity], Relation::Le, 0)?;
        }
        // An explanation takes tasks in this order until it has enough.
        tasks.sort_by_key(|task| -self.state.min(task.demand));
        self.post(Cumulative { tasks, capacity, parts: Vec::new(), events: Vec::new(), profile: Vec::new() });
        Ok(())
    }
}

/// A task crosses a full stretch in steps of its own length, which explain best, unless it would take
/// more than this many. The harness's stretches are short.
const STEPS: i64 = if cfg!(test) { 1 } else { 16 };

/// A note is `task * 2 + rule`.
const PEAK: usize = 0;
const PUSH: usize = 1;

struct Cumulative {
    tasks: Vec<Task>,
    capacity: Int,
    /// By task: the times that it is sure to cover.
    parts: Vec<(i64, i64)>,
    /// Time, change of height, task.
    events: Vec<(i64, i64, usize)>,
    /// From, until, height.
    profile: Vec<(i64, i64, i64)>,
}

impl Cumulative {
    /// Returns the greatest height, and a task whose sure part begins there.
    fn build_profile(&mut self, now: &Context) -> (i64, usize) {
        self.parts.clear();
        self.events.clear();
        self.profile.clear();
        for (at, task) in self.tasks.iter().enumerate() {
            let (from, until) = (now.max(task.start), now.min(task.start) + now.min(task.duration));
            self.parts.push((from, until));
            if let demand @ 1.. = now.min(task.demand)
                && from < until
            {
                self.events.extend([(from, demand, at), (until, -demand, at)]);
            }
        }
        self.events.sort_unstable();
        let (mut height, mut peak) = (0, (0, 0));
        for pair in self.events.windows(2) {
            let ((from, change, task), until) = (pair[0], pair[1].0);
            height += change;
            if from < until && height > 0 {
                self.profile.push((from, until, height));
                peak = if height > peak.0 { (height, task) } else { peak };
            }
        }
        peak
    }

    /// Moves a task's start away from the stretches that have no room for it.
    fn push(&self, now: &mut Context, at: usize, room: i64) -> Result<(), Conflict> {
        let (Task { start, duration, .. }, own) = (self.tasks[at], self.parts[at]);
        let full =
            self.profile.iter().filter(|&&(from, until, height)| height > room && (from < own.0 || own.1 < until));
        for &(from, until, _) in full.clone() {
            for _ in 0..=STEPS {
                let (begin, length) = (now.min(start), now.min(duration));
                if begin + length <= from || until <= begin {
                    break;
                }
                let leaps = until.saturating_sub(begin) / length > STEPS;
                now.infer(start.at_least(if leaps { until } else { until.min(begin + length) }), at * 2 + PUSH)?;
            }
        }
        for &(from, until, _) in full.rev() {
            for _ in 0..=STEPS {
                let (begin, length) = (now.max(start), now.min(duration));
                if begin + length <= from || until <= begin {
                    break;
                }
                let leaps = begin.saturating_sub(from) / length >= STEPS;
                now.infer(start.at_most(if leaps { from } else { from.max(begin) } - length), at * 2 + PUSH)?;
            }
        }
        Ok(())
    }

    /// Cites tasks other than `skipped` that run from `first` to `last` and together demand `height`.
    fn cite_running(
        &self,
        [first, last]: [i64; 2],
        mut height: i64,
        skipped: Option<usize>,
        because: &mut Explanation,
    ) {
        for (at, task) in self.tasks.iter().enumerate() {
            if height > 0 && Some(at) != skipped && because.max(task.start) <= first {
                let (begun, demand) =
                    (task.start.at_least(last + 1 - because.min(task.duration)), because.min(task.demand));
                if demand > 0 && because.held(begun) {
                    because.cite(begun);
                    because.cite(task.start.at_most(first));
                    because.cite_min(task.duration);
                    because.cite(task.demand.at_least(demand.min(height)));
                    height -= demand;
                }
            }
        }
    }
}

impl Propagator for Cumulative {
    fn watch(&self, wake: &mut Watches) {
        wake.max(self.capacity);
        for task in &self.tasks {
            wake.bounds(task.start);
            wake.min(task.duration);
            wake.min(task.demand);
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        let (peak, task) = self.build_profile(now);
        now.infer(self.capacity.at_least(peak.min(now.max(self.capacity) + 1)), task * 2 + PEAK)?;
        for (at, task) in self.tasks.iter().enumerate() {
            let room = now.max(self.capacity) - now.min(task.demand);
            if peak > room && now.min(task.duration) > 0 && now.fixed(task.start).is_none() {
                self.push(now, at, room)?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        let (Atom::AtLeast(_, value) | Atom::AtMost(_, value)) = atom else { return };
        let Some(&task) = self.tasks.get(note / 2) else { return };
        if note % 2 == PEAK {
            return self.cite_running([because.max(task.start); 2], value, None, because);
        }
        let length = because.min(task.duration);
        // Short of the new bound, the task would run at one of these times.
        let (first, last) = (
            (because.min(task.start) + length).min(value) - 1,
            because.max(task.start).max(value.saturating_add(length)),
        );
        let (times, would_run) = match atom {
            Atom::AtLeast(..) => ([first, value - 1], task.start.at_least(first + 1 - length)),
            _ => ([value + length, last], task.start.at_most(last)),
        };
        because.cite(would_run);
        because.cite_min(task.duration);
        because.cite_min(task.demand);
        because.cite_max(self.capacity);
        self.cite_running(times, because.max(self.capacity) - because.min(task.demand) + 1, Some(note / 2), because);
    }

    fn is_costly(&self) -> bool {
        true
    }
}
