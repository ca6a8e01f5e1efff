//! A search as JSON Lines.

use cpz_engine::observer::Event;
use cpz_engine::{Int, Lit, Observer, State};
use serde::Serialize;
use std::io::{self, Write};

/// An observer that writes a line of JSON for each decision, flip, conflict, learnt clause, restart and solution.
/// Literals are [described](State::describe) by their variables' names.
pub struct Trace<W> {
    writer: W,
    objective: Option<Int>,
    /// Nothing is written after the first error.
    outcome: io::Result<()>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum Line<'a> {
    Search {
        name: &'a str,
    },
    Decision {
        level: usize,
        literal: String,
    },
    Flip {
        level: usize,
        literal: String,
    },
    Conflict {
        level: usize,
        constraint: &'a str,
        nogood: Vec<String>,
    },
    Learnt {
        clause: Vec<String>,
        lbd: u32,
        backjump: usize,
    },
    Restart,
    Bound {
        bound: i64,
    },
    Solution {
        level: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        objective: Option<i64>,
    },
}

impl<W: Write> Trace<W> {
    /// Begins with a line that names the search. Each solution's line has the value of the `objective`, if
    /// there is one. The writer should be buffered.
    pub fn new(writer: W, name: &str, objective: Option<Int>) -> Trace<W> {
        let mut trace = Trace { writer, objective, outcome: Ok(()) };
        trace.write(&Line::Search { name });
        trace
    }

    /// Flushes the writer and gives it back, or else the first error.
    pub fn finish(mut self) -> io::Result<W> {
        self.outcome?;
        self.writer.flush()?;
        Ok(self.writer)
    }

    fn write(&mut self, line: &Line) {
        if self.outcome.is_ok() {
            // In one piece, so that a buffered writer never passes on half a line.
            let text = serde_json::to_string(line).expect("plain data serialises") + "\n";
            self.outcome = self.writer.write_all(text.as_bytes());
        }
    }
}

impl<W: Write + Send + 'static> Observer for Trace<W> {
    fn observe(&mut self, state: &State, event: Event) {
        let level = state.level();
        let describe = |lits: &[Lit]| lits.iter().map(|&lit| state.describe(lit)).collect();
        self.write(&match event {
            Event::Decision(lit) => Line::Decision { level, literal: state.describe(lit) },
            Event::Flip(lit) => Line::Flip { level, literal: state.describe(lit) },
            Event::Conflict { constraint, nogood, .. } => {
                let mut nogood = nogood.to_vec();
                nogood.retain(|&lit| state.assigned_at(lit) != Some(0));
                Line::Conflict { level, constraint, nogood: describe(&nogood) }
            }
            Event::Learnt { clause, lbd, backjump, .. } => Line::Learnt { clause: describe(clause), lbd, backjump },
            Event::Restart => Line::Restart,
            Event::Solution => Line::Solution { level, objective: self.objective.map(|x| state.min(x)) },
            Event::Bound(bound) => Line::Bound { bound },
            _ => return,
        });
    }
}
