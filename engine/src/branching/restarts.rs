//! The restart schedules.

use crate::Restarts;
use crate::model::Tuning;
use std::iter;

/// The spans, in learnt clauses, of the two moving averages of their LBD.
const RECENT_CLAUSES: f64 = 32.0;
const USUAL_CLAUSES: f64 = 8192.0;

/// How far the recent LBD must exceed the usual one for [`Restarts::Quality`] to restart.
const MARGIN: f64 = 1.1;

pub(super) struct RestartSchedule {
    /// The conflicts in this run, if it is to end, and in each later one.
    length: Option<u64>,
    later_lengths: Box<dyn Iterator<Item = u64> + Send>,
    /// Whether the LBD decides, in place of the lengths, once a clause has been learnt.
    goes_by_quality: bool,
    shortest_run: u64,
    /// The conflicts since the last restart.
    conflicts: u64,
    learnt_clauses: f64,
    recent_lbd: f64,
    usual_lbd: f64,
}

impl RestartSchedule {
    /// The caller's own `runs` overrule the policy.
    pub fn new(
        policy: Restarts,
        runs: Option<Box<dyn Iterator<Item = u64> + Send>>,
        tuning: &Tuning,
    ) -> RestartSchedule {
        let (unit, goes_by_quality) = (tuning.restart_unit, policy == Restarts::Quality && runs.is_none());
        let mut lengths = runs.unwrap_or_else(|| match policy {
            Restarts::Luby | Restarts::Quality => Box::new(Restarts::luby_sequence().map(move |term| unit * term)),
            Restarts::Geometric => Box::new(iter::successors(Some(unit), |length| Some(length + length / 2))),
            Restarts::None => Box::new(iter::empty()),
        });
        RestartSchedule {
            length: lengths.next(),
            later_lengths: lengths,
            goes_by_quality,
            shortest_run: tuning.shortest_run,
            conflicts: 0,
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
        self.length = self.later_lengths.next();
    }

    pub fn has_seen_conflict(&self) -> bool {
        self.conflicts > 0
    }

    pub fn is_due(&self) -> bool {
        if self.goes_by_quality && self.learnt_clauses > 0.0 {
            return self.conflicts >= self.shortest_run && self.recent_lbd > MARGIN * self.usual_lbd;
        }
        self.length.is_some_and(|length| self.conflicts >= length.max(1))
    }
}

/// The `n`-th term of the Luby sequence, from 1.
pub(super) fn luby(n: u64) -> u64 {
    let power = 1 << n.ilog2();
    if n + 1 == 2 * power { power } else { luby(n + 1 - power) }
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
