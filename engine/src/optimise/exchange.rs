//! What the workers of a portfolio share: the best solution, the bound, and short clauses.
//!
//! A learnt clause holds in every solution that is better than its worker's best. That is shared before
//! any such clause, so whoever has the clause has the solution too.

use crate::core::{Base, Brancher, Event, GLUE, Store};
use crate::{Atom, Best, Lit, State};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A clause is shared if it has at most this many literals, or is glue and has at most `SHORT_GLUE`.
const SHORT: usize = 3;
const SHORT_GLUE: usize = 8;

pub(super) struct Exchange {
    board: Mutex<Board>,
    /// How many literals and domains every worker's model began with.
    pub lit_count: usize,
    pub domain_count: usize,
}

struct Board {
    best: Option<Arc<Best>>,
    bound: i64,
    /// The clauses that wait for each worker; none for one that has not joined yet, or has left.
    inboxes: Vec<Option<Vec<Arc<[Atom]>>>>,
}

/// What a worker is told.
pub(super) struct News {
    pub best: Option<Arc<Best>>,
    pub bound: i64,
    pub clauses: Vec<Arc<[Atom]>>,
}

/// A worker's end of the exchange.
pub(super) struct Member {
    pub exchange: Arc<Exchange>,
    number: usize,
    outbox: Vec<Arc<[Atom]>>,
}

impl Exchange {
    pub fn new(state: &State, workers: usize) -> Exchange {
        let board = Board { best: None, bound: i64::MIN, inboxes: vec![None; workers] };
        Exchange { board: Mutex::new(board), lit_count: state.lit_count(), domain_count: state.domain_owners.len() }
    }

    fn board(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps a solution if it is the best so far, and calls `announce` before any better one can come.
    pub fn offer(&self, solution: Best, announce: impl FnOnce(Arc<Best>)) {
        let mut board = self.board();
        if board.best.as_ref().is_none_or(|best| solution.cost() < best.cost()) {
            let solution = Arc::new(solution);
            board.best = Some(solution.clone());
            announce(solution);
        }
    }
}

impl Member {
    pub fn join(exchange: Arc<Exchange>, number: usize) -> Member {
        exchange.board().inboxes[number] = Some(Vec::new());
        Member { exchange, number, outbox: Vec::new() }
    }

    /// The literal as any worker would understand it.
    fn portable(&self, lit: Lit, state: &State) -> Option<Atom> {
        match state.encoding.link_of(lit) {
            Some(link) if link.var.domain() < self.exchange.domain_count => {
                Some(Base::Signed(link.var).int().at_least(link.value))
            }
            Some(_) => None,
            None => (lit.index() < self.exchange.lit_count).then_some(lit.into()),
        }
    }

    pub fn trade(&mut self, bound: i64) -> News {
        let mut board = self.exchange.board();
        let clauses = board.inboxes[self.number].take().unwrap_or_default();
        for inbox in board.inboxes.iter_mut().flatten() {
            inbox.extend_from_slice(&self.outbox);
        }
        board.inboxes[self.number] = Some(Vec::new());
        self.outbox.clear();
        board.bound = board.bound.max(bound);
        News { best: board.best.clone(), bound: board.bound, clauses }
    }
}

/// A member decides nothing, and offers its short learnt clauses to the other workers.
impl Brancher for Option<&mut Member> {
    fn decide(&mut self, _: &mut Store) -> Option<Atom> {
        None
    }

    fn observe(&mut self, state: &State, event: Event) {
        if let (Some(member), Event::Learnt { clause, lbd, .. }) = (self, event)
            && clause.len() <= if lbd <= GLUE { SHORT_GLUE } else { SHORT }
        {
            let atoms: Option<Arc<[Atom]>> = clause.iter().map(|&lit| member.portable(lit, state)).collect();
            member.outbox.extend(atoms);
        }
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        self.exchange.board().inboxes[self.number] = None;
    }
}
