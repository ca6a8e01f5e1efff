//! Sharing the work among the strategies. It is counted in work and not in time, so that a run repeats.

use super::relaxation::Detached;
use super::shared::{Ending, Shared};
use super::strategy::Running;
use crate::{Best, Gap, Solver, Stopped, Strategy};

/// A turn is longer by this fraction of all the work so far, so that some turn is long enough for any proof.
const GROWTH: u64 = 40;

/// The share of a strategy whose last turns have all paid, beside one whose turns never do.
const GREATEST_SHARE: f64 = 8.0;

/// Branch and bound has so many times the share that it has earned, since its work shows only at the end.
const FIRST_SOLUTION_SHARE: f64 = 4.0;
const PROOF_SHARE: f64 = 2.0;

/// Local search is seldom the best way to improve a solution, and soon shows it if it is.
const LOCAL_SHARE: f64 = 0.3;

/// What a relaxation that closes the whole gap adds to the shares of the strategies that use it.
const TIGHT_SHARE: f64 = 12.0;

/// Until the relaxation is solved, its worth is unknown. Early in a run, it has this share.
const ROOT_SHARE: f64 = 8.0;
const YOUNG_WORK: u64 = 30_000_000;

/// What is left of a strategy's reward after a turn.
const REWARD_KEPT: f64 = 0.7;

/// A turn has the full reward if it closes this part of the gap between the bound and the best cost.
const FULL_REWARD: f64 = 0.02;

pub(super) struct Turns {
    entries: Vec<Entry>,
    current: Option<Turn>,
    work_before: u64,
}

struct Entry {
    strategy: Strategy,
    /// The strategy under way; `None` until its first turn.
    running: Option<Box<dyn Running>>,
    /// The strategy's work so far, each turn's divided by its share then. The least runs next.
    virtual_work: f64,
    /// How well the strategy's turns have paid of late, from 0 to 1.
    reward: f64,
    /// How much of the gap its turns have closed of late, and the work that they took.
    gain: f64,
    work: f64,
}

/// A turn, with how things stood when it began.
#[derive(Clone, Copy)]
struct Turn {
    entry: usize,
    work: u64,
    end: u64,
    best: Option<i64>,
    bound: i64,
}

impl Entry {
    fn new(strategy: Strategy) -> Entry {
        Entry { strategy, running: None, virtual_work: 0.0, reward: 0.5, gain: 0.0, work: 0.0 }
    }

    /// The gain for each unit of work.
    fn pace(&self) -> f64 {
        self.gain / (self.work + 1.0)
    }
}

impl Turns {
    pub fn new(solver: &Solver) -> Turns {
        let strategies = match &solver.strategies[..] {
            _ if !solver.search.learning => vec![Strategy::BranchAndBound],
            [] => Strategy::NAMED.iter().map(|&(_, strategy)| strategy).collect(),
            chosen => chosen.to_vec(),
        };
        Turns {
            entries: strategies.into_iter().map(Entry::new).collect(),
            current: None,
            work_before: solver.model.store.state.work(),
        }
    }

    /// A solution better than the last, if there is one.
    pub fn improve(&mut self, shared: &mut Shared, solver: &mut Solver) -> Result<Option<Best>, Stopped> {
        loop {
            if shared.best_cost().is_some_and(|cost| solver.gap.is_met(cost, shared.bound)) {
                return Err(Stopped::Gap);
            }
            let turn = match self.current {
                Some(turn) => turn,
                None => self.begin_turn(shared, solver),
            };
            self.current = Some(turn);
            if solver.model.store.state.work() >= turn.end {
                self.end_turn(turn, shared, solver);
                continue;
            }
            let running = self.entries[turn.entry].running.as_mut().expect("it has been started");
            match running.run(shared, solver, turn.end)? {
                Ending::Better(best) => return Ok(Some(best)),
                Ending::Paused => self.end_turn(turn, shared, solver),
                Ending::Core(_) => unreachable!("a strategy deals with its own cores"),
                Ending::Exhausted => {
                    if let Some(best) = shared.best_cost() {
                        shared.raise_bound(best, solver);
                    }
                    return Ok(None);
                }
            }
        }
    }

    fn begin_turn(&mut self, shared: &mut Shared, solver: &mut Solver) -> Turn {
        shared.trade(solver);
        let entry = self.next_entry(shared, solver);
        let work = solver.model.store.state.work();
        let length = solver.model.tuning.turn_work + (work - self.work_before) / GROWTH;
        // Between turns, news is traded and the gap is looked at.
        let needs_breaks = self.entries.len() > 1 || shared.member.is_some() || solver.gap != Gap::default();
        let end = if needs_breaks && solver.search.learning { work + length } else { u64::MAX };
        Turn { entry, work, end, best: shared.best_cost(), bound: shared.bound }
    }

    /// The index of the entry whose turn is next. Its strategy is started if need be.
    fn next_entry(&mut self, shared: &mut Shared, solver: &mut Solver) -> usize {
        loop {
            if !self.entries.iter().any(|entry| entry.strategy.can_prove()) {
                self.entries.push(Entry::new(Strategy::BranchAndBound));
            }
            let can_run = |entry: &Entry| !entry.strategy.needs_solution() || shared.best.is_some();
            let ready = (0..self.entries.len()).filter(|&index| can_run(&self.entries[index]));
            let index = ready
                .min_by(|&a, &b| self.entries[a].virtual_work.total_cmp(&self.entries[b].virtual_work))
                .expect("a strategy that can prove needs no solution");
            if self.entries[index].running.is_none() {
                let started = self.entries.iter().filter(|entry| entry.running.is_some());
                let least_work = started.map(|entry| entry.virtual_work).reduce(f64::min).unwrap_or(0.0);
                let entry = &mut self.entries[index];
                // A strategy gets no turns for the time that it waited.
                if entry.strategy.needs_solution() {
                    entry.virtual_work = least_work;
                }
                entry.running = entry.strategy.start(shared, solver);
            }
            if self.entries[index].running.is_some() {
                return index;
            }
            self.entries.remove(index);
        }
    }

    fn end_turn(&mut self, turn: Turn, shared: &Shared, solver: &Solver) {
        let entry = &mut self.entries[turn.entry];
        entry.reward = REWARD_KEPT * entry.reward + (1.0 - REWARD_KEPT) * reward(turn, shared);
        entry.gain = REWARD_KEPT * entry.gain + gain(turn, shared);
        entry.work = REWARD_KEPT * entry.work + (solver.model.state().work() - turn.work) as f64;
        let fastest = self.entries.iter().map(Entry::pace).fold(f64::MIN_POSITIVE, f64::max);
        let entry = &mut self.entries[turn.entry];
        let pace = if turn.best.is_some() { entry.pace() / fastest } else { 1.0 };
        let share = 1.0 + (GREATEST_SHARE - 1.0) * entry.reward * pace;
        let is_young = solver.model.state().work() - self.work_before < YOUNG_WORK;
        let base = base_share(entry.strategy, shared, is_young);
        entry.virtual_work += (solver.model.store.state.work() - turn.work + 1) as f64 / (share * base);
        self.current = None;
    }
}

/// The share of a strategy whose turns do not pay.
fn base_share(strategy: Strategy, shared: &Shared, is_young: bool) -> f64 {
    let square = |x: f64| x * x;
    let is_root_unfinished = shared.relaxation.as_ref().is_some_and(Detached::is_unfinished);
    match (strategy, &shared.best) {
        (Strategy::BranchAndBound, None) => FIRST_SOLUTION_SHARE,
        (Strategy::BranchAndBound, Some(_)) => PROOF_SHARE,
        (Strategy::Relaxation, _) if is_root_unfinished && is_young => ROOT_SHARE,
        (Strategy::Relaxation | Strategy::Neighbourhoods, _) => {
            1.0 + TIGHT_SHARE * square(square(shared.relaxation_merit()))
        }
        (Strategy::LocalSearch, Some(_)) => LOCAL_SHARE,
        _ => 1.0,
    }
}

/// How well a turn has paid, from 0 to 1. Any better solution is worth half.
fn reward(turn: Turn, shared: &Shared) -> f64 {
    let (Some(before), Some(after)) = (turn.best, shared.best_cost()) else {
        return f64::from(shared.best.is_some());
    };
    let gap = before.abs_diff(turn.bound).max(1) as f64;
    let closed = (before.abs_diff(after) + shared.bound.abs_diff(turn.bound)) as f64 / gap;
    (closed / FULL_REWARD + 0.5 * f64::from(after < before)).min(1.0)
}

/// How much a turn has taken off the gap between the bound and the best cost.
fn gain(turn: Turn, shared: &Shared) -> f64 {
    turn.best
        .zip(shared.best_cost())
        .map_or(0.0, |(before, after)| before.abs_diff(after) as f64 + shared.bound.abs_diff(turn.bound) as f64)
}
