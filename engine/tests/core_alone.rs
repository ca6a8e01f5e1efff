//! The core compiles and solves with nothing else of the engine, not even a method that is defined outside it.

#[allow(dead_code, unused_imports, reason = "the rest of the engine is what uses most of it")]
#[path = "../src/core/mod.rs"]
mod core;

use crate::core::{Atom, Brancher, Budget, Inprocessor, Limits, Lit, Outcome, Pause, Search, State, Stopped, Store};

struct FirstOpen;

impl Brancher for FirstOpen {
    fn decide(&mut self, store: &mut Store) -> Option<Atom> {
        let lits = (0..store.state.lit_count()).map(Lit::from_index);
        lits.map(Atom::from).find(|&atom| store.state.is_open(atom))
    }
}

struct Never;

impl Inprocessor for Never {
    fn run_if_due(&mut self, _: &mut Search, _: &mut Store, _: &mut dyn Brancher) -> Result<bool, Stopped> {
        Ok(false)
    }
}

/// Whether each pigeon can have a hole of its own.
fn fit(pigeons: usize, holes: usize, learning: bool) -> bool {
    let mut store = Store::recycling(State::default());
    let sits: Vec<Lit> = (0..pigeons * holes).map(|_| store.state.trail.new_lit()).collect();
    for of_pigeon in sits.chunks(holes) {
        store.add_clause(&mut of_pigeon.to_vec());
    }
    for (index, &lit) in sits.iter().enumerate() {
        for &other in sits[index..].iter().step_by(holes).skip(1) {
            store.add_clause(&mut vec![!lit, !other]);
        }
    }
    let budget = Budget { limits: &Limits::default(), conflicts_before: 0, pause: Pause::NEVER };
    Search::new(learning, &store).run(&mut store, &[], &mut FirstOpen, &mut Never, budget) == Ok(Outcome::Solution)
}

#[test]
fn five_pigeons_need_five_holes() {
    for learning in [true, false] {
        assert_eq!([4, 5].map(|holes| fit(5, holes, learning)), [false, true]);
    }
}
