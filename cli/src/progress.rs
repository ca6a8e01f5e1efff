//! Telling how a long search is getting on.

use crate::engine::observer::Event;
use crate::engine::{Int, Observer, State};
use indicatif::HumanCount;
use std::time::{Duration, Instant};

const PERIOD: Duration = Duration::from_secs(1);
const EVENTS_PER_LOOK: u32 = 1024;

/// An observer that tells its counts about once a second.
pub struct Progress {
    tell: Box<dyn FnMut(String) + Send>,
    objective: Option<Int>,
    began: Instant,
    told: Instant,
    events: u32,
    decisions: u64,
    conflicts: u64,
    restarts: u64,
    solutions: u64,
    best: Option<i64>,
    bound: Option<i64>,
}

impl Progress {
    pub fn new(began: Instant, objective: Option<Int>, tell: impl FnMut(String) + Send + 'static) -> Progress {
        Progress {
            tell: Box::new(tell),
            objective,
            began,
            told: began,
            events: 0,
            decisions: 0,
            conflicts: 0,
            restarts: 0,
            solutions: 0,
            best: None,
            bound: None,
        }
    }

    pub fn has_told(&self) -> bool {
        self.told > self.began
    }

    fn text(&self) -> String {
        let counts = [self.decisions, self.conflicts, self.restarts, self.solutions];
        let [decisions, conflicts, restarts, solutions] = counts.map(HumanCount);
        let seconds = (self.told - self.began).as_secs_f64();
        let best = self.best.map(|best| format!("objective {best}, ")).unwrap_or_default();
        let bound = self.bound.map(|bound| format!("bound {bound}, ")).unwrap_or_default();
        format!(
            "{seconds:.0} s: {best}{bound}solutions {solutions}, conflicts {conflicts}, decisions {decisions}, restarts {restarts}"
        )
    }
}

impl Observer for Progress {
    fn observe(&mut self, state: &State, event: Event) {
        match event {
            Event::Decision(_) => self.decisions += 1,
            Event::Conflict { .. } => self.conflicts += 1,
            Event::Restart => self.restarts += 1,
            Event::Solution => {
                self.solutions += 1;
                self.best = self.objective.map(|objective| state.min(objective));
            }
            Event::Bound(bound) => self.bound = Some(bound),
            _ => {}
        }
        self.events = self.events.wrapping_add(1);
        if self.events.is_multiple_of(EVENTS_PER_LOOK) && self.told.elapsed() >= PERIOD {
            self.told = Instant::now();
            let text = self.text();
            (self.tell)(text);
        }
    }
}
