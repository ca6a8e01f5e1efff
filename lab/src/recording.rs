//! A record of one search, in bounded memory.

use cpz_engine::observer::Event;
use cpz_engine::{Lit, Observer, State};

/// When there are more spans than this, each two become one.
const MOST_SPANS: usize = 400;

/// An observer that notes how a search went, for a [picture](Recording::picture) of it.
#[derive(Clone, Debug)]
pub struct Recording {
    /// The first has what came before any conflict.
    spans: Vec<Span>,
    conflicts_per_span: u64,
    decisions: u64,
    conflicts: u64,
    restarts: u64,
    solutions: u64,
    /// By literal index.
    involvements: Vec<Involvement>,
}

/// Some conflicts in a row, and what followed each.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    pub depth: Tally,
    pub lbd: Tally,
    pub has_restart: bool,
    pub has_solution: bool,
}

/// With a count of 0, the other fields mean nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub count: u64,
    pub min: f64,
    pub max: f64,
    pub sum: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Involvement {
    conflicts: u64,
    /// The number of the last of them.
    last: u64,
}

impl Default for Recording {
    fn default() -> Recording {
        Recording {
            spans: vec![Span::default()],
            conflicts_per_span: 1,
            decisions: 0,
            conflicts: 0,
            restarts: 0,
            solutions: 0,
            involvements: Vec::new(),
        }
    }
}

impl Recording {
    /// In how many conflicts a literal or its negation took part: in the nogood, or in the analysis.
    pub fn conflicts_of(&self, lit: Lit) -> u64 {
        self.involvements.get(lit.index()).map_or(0, |involvement| involvement.conflicts)
    }

    pub(crate) fn conflicts(&self) -> u64 {
        self.conflicts
    }

    pub(crate) fn summary(&self) -> String {
        let Recording { decisions, conflicts, restarts, solutions, .. } = self;
        format!("decisions: {decisions}, conflicts: {conflicts}, restarts: {restarts}, solutions: {solutions}")
    }

    /// Each with the number of its last conflict.
    pub(crate) fn spans(&self) -> impl Iterator<Item = (f64, &Span)> {
        let last_conflict = |number: u64| (number * self.conflicts_per_span - 1).min(self.conflicts);
        (1..).zip(&self.spans).map(move |(number, span)| (last_conflict(number) as f64, span))
    }

    fn current_span(&mut self) -> &mut Span {
        self.spans.last_mut().expect("there is always one")
    }

    fn begin_conflict(&mut self) {
        self.conflicts += 1;
        if self.conflicts.is_multiple_of(self.conflicts_per_span) {
            if self.spans.len() == MOST_SPANS {
                self.spans = self.spans.chunks(2).map(|pair| pair[0].joined(pair[1])).collect();
                self.conflicts_per_span *= 2;
            }
            self.spans.push(Span::default());
        }
    }

    fn involve(&mut self, lits: &[Lit], state: &State) {
        self.involvements.resize(state.lit_count(), Involvement::default());
        for &lit in lits.iter().filter(|&&lit| state.assigned_at(lit) != Some(0)) {
            let involvement = &mut self.involvements[lit.index()];
            if involvement.last < self.conflicts {
                *involvement = Involvement { conflicts: involvement.conflicts + 1, last: self.conflicts };
            }
        }
    }
}

impl Observer for Recording {
    fn observe(&mut self, state: &State, event: Event) {
        match event {
            Event::Decision(_) => self.decisions += 1,
            Event::Conflict { nogood, .. } => {
                self.begin_conflict();
                self.current_span().depth.add(state.level() as f64);
                self.involve(nogood, state);
            }
            Event::Learnt { lbd, involved, .. } => {
                self.current_span().lbd.add(lbd.into());
                self.involve(involved, state);
            }
            Event::Restart => {
                self.restarts += 1;
                self.current_span().has_restart = true;
            }
            Event::Solution => {
                self.solutions += 1;
                self.current_span().has_solution = true;
            }
            _ => {}
        }
    }
}

impl Span {
    fn joined(self, next: Span) -> Span {
        Span {
            depth: self.depth.joined(next.depth),
            lbd: self.lbd.joined(next.lbd),
            has_restart: self.has_restart || next.has_restart,
            has_solution: self.has_solution || next.has_solution,
        }
    }
}

impl Tally {
    fn add(&mut self, value: f64) {
        *self = self.joined(Tally { count: 1, min: value, max: value, sum: value });
    }

    fn joined(self, other: Tally) -> Tally {
        match (self.count, other.count) {
            (0, _) => other,
            (_, 0) => self,
            _ => Tally {
                count: self.count + other.count,
                min: self.min.min(other.min),
                max: self.max.max(other.max),
                sum: self.sum + other.sum,
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_search_keeps_few_spans_and_every_conflict() {
        let mut recording = Recording::default();
        for number in 1..=10_000 {
            recording.begin_conflict();
            recording.current_span().depth.add(number.into());
        }
        assert!((MOST_SPANS / 2..=MOST_SPANS).contains(&recording.spans.len()));
        assert!(recording.spans().all(|(last, span)| span.depth.max == last));
        assert_eq!(recording.spans().map(|(_, span)| span.depth.count).sum::<u64>(), 10_000);
    }
}
