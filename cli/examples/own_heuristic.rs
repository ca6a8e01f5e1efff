//! The whole command line, with a heuristic of your own. docs/heuristics.md races it against the others.

use cpz::engine::heuristics::{Activity, Branch, ConflictInfo};
use cpz::engine::{Heuristic, Lit, State};

/// Goes back to the literals of the last clause of a low LBD while any is open, and otherwise asks activity.
#[derive(Default)]
struct GlueFirst {
    glue: Vec<Lit>,
    activity: Activity,
}

impl Heuristic for GlueFirst {
    fn choose(&mut self, state: &State) -> Option<Branch> {
        match self.glue.iter().find(|&&lit| state.value(lit).is_none()) {
            Some(&lit) => Some(Branch::Lit(lit)),
            None => self.activity.choose(state),
        }
    }

    fn seed(&mut self, seed: u64) {
        self.activity.seed(seed);
    }

    fn conflict(&mut self, state: &State, conflict: ConflictInfo) {
        if conflict.lbd <= 4 {
            self.glue = conflict.learnt.to_vec();
        }
        self.activity.conflict(state, conflict);
    }

    fn undo(&mut self, lits: &[Lit]) {
        self.activity.undo(lits);
    }
}

fn main() -> std::process::ExitCode {
    cpz::run(cpz::Registry::builtin().with_heuristic("glue-first", || Box::new(GlueFirst::default())))
}
