//! The restart schedules.

use crate::Restarts;

const UNIT: u64 = 100;

#[derive(Default)]
pub(super) struct Schedule {
    conflicts: u64,
    restarts: u64,
    /// Moving averages of the learnt clauses' glue, and the number of clauses seen.
    recent: f64,
    usual: f64,
    clauses: f64,
}

impl Schedule {
    pub fn conflict(&mut self) {
        self.conflicts += 1;
    }

    pub fn learnt(&mut self, glue: u32) {
        self.clauses += 1.0;
        self.recent += (f64::from(glue) - self.recent) / self.clauses.min(32.0);
        self.usual += (f64::from(glue) - self.usual) / self.clauses.min(8192.0);
    }

    /// Whether to restart now; if so, the next run begins.
    pub fn is_due(&mut self, policy: Restarts) -> bool {
        let due = self.conflicts >= 20
            && match policy {
                Restarts::Quality if self.clauses > 0.0 => self.recent > 1.1 * self.usual,
                Restarts::Luby | Restarts::Quality => self.conflicts >= UNIT * luby(self.restarts + 1),
                Restarts::Geometric => self.conflicts >= (0..self.restarts).fold(UNIT, |run, _| run + run / 2),
                Restarts::None => false,
            };
        if due {
            (self.conflicts, self.restarts) = (0, self.restarts + 1);
        }
        due
    }
}

/// The `n`-th term, from 1.
fn luby(n: u64) -> u64 {
    let power = 1 << n.ilog2();
    if n + 1 == 2 * power { power } else { luby(n + 1 - power) }
}

#[test]
fn luby_sequence() {
    assert_eq!((1..=15).map(luby).collect::<Vec<_>>(), [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
}
