//! The global constraints that the solver library, `mznlib/`, does not decompose.

use crate::builder::Builder;
use crate::error::Cause;
use crate::syntax::Expr;
use cpz_engine::{Graph, Int, Model};

pub fn all_different(builder: &mut Builder, xs: &Expr) -> Result<(), Cause> {
    let xs = builder.ints(xs)?;
    builder.model.all_different(xs);
    Ok(())
}

pub fn all_different_except_0(builder: &mut Builder, xs: &Expr) -> Result<(), Cause> {
    let xs = builder.ints(xs)?;
    builder.model.all_different_except_0(xs);
    Ok(())
}

/// A circuit or a subcircuit, whose nodes count from `first_node`.
pub fn tour(builder: &mut Builder, post: fn(&mut Model, &[Int]), xs: &Expr, first_node: &Expr) -> Result<(), Cause> {
    let shift = first_node.constant()?.saturating_neg();
    let mut successors = builder.ints(xs)?;
    for successor in &mut successors {
        *successor = builder.model.offset(*successor, shift)?;
    }
    post(builder.model, &successors);
    Ok(())
}

/// The ends of the edges count from 0.
pub fn connected(builder: &mut Builder, from: &Expr, to: &Expr, nodes: &Expr, edges: &Expr) -> Result<(), Cause> {
    let nodes = builder.lits(nodes)?;
    let lits = builder.lits(edges)?;
    let (from, to) = (from.constants()?, to.constants()?);
    if from.len() != lits.len() || to.len() != lits.len() {
        return Err("expected two ends for each edge".into());
    }
    let node = |end: i64| usize::try_from(end).ok().filter(|&end| end < nodes.len()).ok_or("an edge ends at no node");
    let mut edges = Vec::new();
    for (index, &lit) in lits.iter().enumerate() {
        edges.push((node(from[index])?, node(to[index])?, lit));
    }
    builder.model.connected(&Graph::new(nodes, edges));
    Ok(())
}

/// `rows` is the table, flattened row by row.
pub fn table(builder: &mut Builder, xs: &Expr, rows: &Expr) -> Result<(), Cause> {
    let cells = rows.constants()?;
    let xs = builder.ints(xs)?;
    // `chunks` panics on a length of 0.
    let rows = cells.chunks(xs.len().max(1));
    builder.model.table(xs, rows)?;
    Ok(())
}

/// The deterministic automaton of a `regular`. States and symbols count from 1.
pub struct Automaton {
    symbols: i64,
    /// The next state: a row for each state, and a column for each symbol.
    transitions: Vec<i64>,
    start: usize,
}

impl Automaton {
    /// The state that stands for a missing transition.
    const FAILING_STATE: i64 = 0;

    /// `states` and `symbols` say how many there are of each.
    pub fn new(states: &Expr, symbols: &Expr, transitions: &Expr, start: &Expr) -> Result<Automaton, Cause> {
        let states = states.constant()?;
        let symbols = symbols.constant()?;
        let transitions = transitions.constants()?;
        let start = start.constant()?;

        let is_state = |state: i64| (1..=states).contains(&state);
        let is_valid = states.checked_mul(symbols) == Some(transitions.len() as i64)
            && transitions.iter().all(|&next| is_state(next) || next == Automaton::FAILING_STATE)
            && is_state(start);
        if !is_valid {
            return Err("expected a move to a state, or 0, for each state and letter".into());
        }
        Ok(Automaton { symbols, transitions, start: start as usize })
    }

    fn next(&self, state: usize, symbol: i64) -> Option<usize> {
        let row = state - 1;
        let column = symbol as usize - 1;
        match self.transitions[row * self.symbols as usize + column] {
            Automaton::FAILING_STATE => None,
            next => Some(next as usize),
        }
    }
}

pub fn regular(builder: &mut Builder, xs: &Expr, automaton: &Automaton, accepting: &Expr) -> Result<(), Cause> {
    let mut vars = Vec::new();
    for x in builder.ints(xs)? {
        vars.push(builder.model.among(x, 1..=automaton.symbols));
    }
    let accepting = accepting.set()?;
    let next = |state, symbol| automaton.next(state, symbol);
    let accepts = |state| accepting.contains(state as i64);
    builder.model.regular(vars, automaton.start, next, accepts);
    Ok(())
}
