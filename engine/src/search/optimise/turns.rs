//! Sharing the work among the strategies. It is counted in work and not in time, so that a run repeats.

use super::question::Question;
use super::strategy::{Player, Strategy};
use crate::search::run::Ending;
use crate::{Solver, Stopped};

/// A turn is longer by this fraction of all the work so far, so that some turn is long enough for any proof.
const GROWTH: u64 = 40;

/// The share of a strategy whose last turns have all paid, beside one whose turns never do.
const GREATEST_SHARE: f64 = 8.0;

/// Branch and bound has so many times the share that it has earned, since its work shows only at the end.
const FIRST_SOLUTION_SHARE: f64 = 4.0;
const PROOF_SHARE: f64 = 2.0;

/// What is left of a strategy's merit after a turn.
const MERIT_KEPT: f64 = 0.7;

/// A turn pays in full if it closes this part of the gap between the bound and the best cost.
const FULL_PAY: f64 = 0.02;

pub(super) struct Turns {
    seats: Vec<Seat>,
    current: Option<Turn>,
    work_before: u64,
}

struct Seat {
    strategy: Strategy,
    /// None until its first turn.
    player: Option<Box<dyn Player>>,
    /// Its work so far, each turn's divided by its share then. The least plays next.
    debt: f64,
    /// From 0 to 1: how well its turns have paid of late.
    merit: f64,
}

/// A turn, with how things stood when it began.
#[derive(Clone, Copy)]
struct Turn {
    seat: usize,
    work: u64,
    end: u64,
    best: Option<i64>,
    bound: i64,
}

impl Seat {
    fn new(strategy: Strategy) -> Seat {
        Seat { strategy, player: None, debt: 0.0, merit: 0.5 }
    }
}

impl Turns {
    pub fn new(solver: &Solver) -> Turns {
        let strategies = match &solver.strategies[..] {
            _ if !solver.learning => vec![Strategy::BranchAndBound],
            [] => Strategy::NAMED.iter().map(|&(_, strategy)| strategy).collect(),
            chosen => chosen.to_vec(),
        };
        Turns {
            seats: strategies.into_iter().map(Seat::new).collect(),
            current: None,
            work_before: solver.model.state.work(),
        }
    }

    /// Returns whether there is a better solution, at which the solver then stands.
    pub fn improve(&mut self, question: &mut Question, solver: &mut Solver) -> Result<bool, Stopped> {
        loop {
            let turn = match self.current {
                Some(turn) => turn,
                None => self.begin_turn(question, solver),
            };
            self.current = Some(turn);
            if solver.model.state.work() >= turn.end {
                self.end_turn(turn, question, solver);
                continue;
            }
            let player = self.seats[turn.seat].player.as_mut().expect("it has been started");
            match player.play(question, solver, turn.end)? {
                Ending::Solution => return Ok(true),
                Ending::Paused => self.end_turn(turn, question, solver),
                Ending::Exhausted => {
                    if let Some(best) = question.best_cost() {
                        question.raise_bound(best, solver);
                    }
                    return Ok(false);
                }
            }
        }
    }

    fn begin_turn(&mut self, question: &mut Question, solver: &mut Solver) -> Turn {
        question.trade(solver);
        let seat = self.next_seat(question, solver);
        let work = solver.model.state.work();
        let length = solver.model.tuning.turn_work + (work - self.work_before) / GROWTH;
        let end = if self.seats.len() == 1 && (solver.member.is_none() || !solver.learning) {
            u64::MAX
        } else {
            work + length
        };
        Turn { seat, work, end, best: question.best_cost(), bound: question.bound }
    }

    /// Starts its strategy if need be.
    fn next_seat(&mut self, question: &Question, solver: &mut Solver) -> usize {
        solver.return_to_root();
        loop {
            let can_play = |seat: &Seat| !seat.strategy.needs_solution() || question.best.is_some();
            let ready = (0..self.seats.len()).filter(|&index| can_play(&self.seats[index]));
            let Some(index) = ready.min_by(|&a, &b| self.seats[a].debt.total_cmp(&self.seats[b].debt)) else {
                self.seats.push(Seat::new(Strategy::BranchAndBound));
                continue;
            };
            if self.seats[index].player.is_none() {
                let started = self.seats.iter().filter(|seat| seat.player.is_some());
                let least_debt = started.map(|seat| seat.debt).reduce(f64::min).unwrap_or(0.0);
                let seat = &mut self.seats[index];
                // It gets no turns for the time that it waited.
                if seat.strategy.needs_solution() {
                    seat.debt = least_debt;
                }
                seat.player = seat.strategy.start(question, solver);
            }
            if self.seats[index].player.is_some() {
                return index;
            }
            self.seats.remove(index);
        }
    }

    fn end_turn(&mut self, turn: Turn, question: &Question, solver: &Solver) {
        let seat = &mut self.seats[turn.seat];
        seat.merit = MERIT_KEPT * seat.merit + (1.0 - MERIT_KEPT) * pay(turn, question);
        let share = 1.0 + (GREATEST_SHARE - 1.0) * seat.merit;
        let base = match (seat.strategy, &question.best) {
            (Strategy::BranchAndBound, None) => FIRST_SOLUTION_SHARE,
            (Strategy::BranchAndBound, Some(_)) => PROOF_SHARE,
            _ => 1.0,
        };
        seat.debt += (solver.model.state.work() - turn.work + 1) as f64 / (share * base);
        self.current = None;
    }
}

/// From 0 to 1. Any better solution is worth half.
fn pay(turn: Turn, question: &Question) -> f64 {
    let (Some(before), Some(after)) = (turn.best, question.best_cost()) else {
        return f64::from(question.best.is_some());
    };
    let gap = before.abs_diff(turn.bound).max(1) as f64;
    let closed = (before.abs_diff(after) + question.bound.abs_diff(turn.bound)) as f64 / gap;
    (closed / FULL_PAY + 0.5 * f64::from(after < before)).min(1.0)
}
