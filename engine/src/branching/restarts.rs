//! The restart schedules.

use crate::Restarts;
use crate::model::Tuning;

/// The spans, in learnt clauses, of the two moving averages of their LBD.
const RECENT_CLAUSES: f64 = 32.0;
const USUAL_CLAUSES: f64 = 8192.0;

/// How far the recent LBD must exceed the usual one for [`Restarts::Quality`] to restart.
const MARGIN: f64 = 1.1;

pub(super) struct RestartSchedule {
    policy: Restarts,
    /// A schedule of the caller's own, which overrules the policy.
    own_runs: Option<OwnRuns>,
    unit: u64,
    shortest_run: u64,
    /// The conflicts since the last restart.
    conflicts: u64,
    restarts: u64,
    learnt_clauses: f64,
    recent_lbd: f64,
    usual_lbd: f64,
}

struct OwnRuns {
    current: Option<u64>,
    rest: Box<dyn Iterator<Item = u64> + Send>,
}

impl RestartSchedule {
    pub fn new(
        policy: Restarts,
        runs: Option<Box<dyn Iterator<Item = u64> + Send>>,
        tuning: &Tuning,
    ) -> RestartSchedule {
        let own_runs = runs.map(|mut rest| OwnRuns { current: rest.next(), rest });
        RestartSchedule {
            policy,
            own_runs,
            unit: tuning.restart_unit,
            shortest_run: tuning.shortest_run,
            conflicts: 0,
            restarts: 0,
            learnt_clauses: 0.0,
            recent_lbd: 0.0,
            usual_lbd: 0.0,
        }
    }

    pub fn on_conflict(&mut self) {
        self.conflicts += 1;
    }

    /// Adds an LBD to both averages. Each is a plain mean until it has seen its span of clauses.
    pub fn on_learnt(&mut self, lbd: u32) {
        self.learnt_clauses += 1.0;
        self.recent_lbd += (f64::from(lbd) - self.recent_lbd) / self.learnt_clauses.min(RECENT_CLAUSES);
        self.usual_lbd += (f64::from(lbd) - self.usual_lbd) / self.learnt_clauses.min(USUAL_CLAUSES);
    }

    pub fn on_restart(&mut self) {
        self.conflicts = 0;
        self.restarts += 1;
        if let Some(runs) = &mut self.own_runs {
            runs.current = runs.rest.next();
        }
    }

    pub fn has_seen_conflict(&self) -> bool {
        self.conflicts > 0
    }

    pub fn is_due(&self) -> bool {
        if let Some(runs) = &self.own_runs {
            return runs.current.is_some_and(|length| self.conflicts >= length.max(1));
        }
        if self.conflicts < self.shortest_run {
            return false;
        }
        match self.policy {
            Restarts::Quality if self.learnt_clauses > 0.0 => self.recent_lbd > MARGIN * self.usual_lbd,
            Restarts::Luby | Restarts::Quality => self.conflicts >= self.unit * luby(self.restarts + 1),
            Restarts::Geometric => self.conflicts >= geometric(self.unit, self.restarts),
            Restarts::None => false,
        }
    }
}

/// The `n`-th term of the Luby sequence, from 1.
pub(super) fn luby(n: u64) -> u64 {
    let power = 1 << n.ilog2();
    if n + 1 == 2 * power { power } else { luby(n + 1 - power) }
}

/// `first`, grown by a half so many times.
fn geometric(first: u64, times: u64) -> u64 {
    (0..times).fold(first, |length, _| length + length / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The length of each run within 1,000 conflicts, where the `n`-th learns a clause of `lbd(n)`.
    fn runs(policy: Restarts, lbd: impl Fn(u32) -> Option<u32>) -> Vec<u64> {
        runs_of(RestartSchedule::new(policy, None, &Tuning::default()), lbd)
    }

    fn runs_of(mut schedule: RestartSchedule, lbd: impl Fn(u32) -> Option<u32>) -> Vec<u64> {
        let mut runs = Vec::new();
        for conflict in 0..1000 {
            schedule.on_conflict();
            if let Some(lbd) = lbd(conflict) {
                schedule.on_learnt(lbd);
            }
            if schedule.is_due() {
                runs.push(schedule.conflicts);
                schedule.on_restart();
            }
        }
        runs
    }

    #[test]
    fn luby_sequence() {
        assert_eq!((1..=15).map(luby).collect::<Vec<_>>(), [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }

    #[test]
    fn the_fixed_schedules_have_their_documented_lengths() {
        assert_eq!(runs(Restarts::Luby, |_| Some(5)), [50, 50, 100, 50, 50, 100, 200, 50, 50, 100, 50, 50, 100]);
        assert_eq!(runs(Restarts::Geometric, |_| Some(5)), [50, 75, 112, 168, 252]);
        assert_eq!(runs(Restarts::None, |_| Some(5)), []);
    }

    #[test]
    fn a_schedule_of_ones_own_is_followed_to_its_end() {
        let schedule = RestartSchedule::new(Restarts::Luby, Some(Box::new([3, 0, 50].into_iter())), &Tuning::default());
        assert_eq!(runs_of(schedule, |_| None), [3, 1, 50]);
    }

    #[test]
    fn quality_restarts_when_clauses_get_worse_and_is_luby_without_any() {
        assert_eq!(runs(Restarts::Quality, |_| Some(5)), []);
        assert_eq!(runs(Restarts::Quality, |conflict| Some(if conflict < 950 { 5 } else { 10 })), [954, 20, 20]);
        assert_eq!(runs(Restarts::Quality, |_| None), runs(Restarts::Luby, |_| None));
    }
}
