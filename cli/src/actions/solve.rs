//! `solve`, `--all` and `--common`.

use crate::Outcome;
use crate::args::{Protocol, Solve};
use crate::batch::Batch;
use crate::input::Records;
use crate::puzzles::{Position, Puzzle, Session};
use crate::reply::{Reply, Shortfall};
use crate::setup::{Setup, in_session};

pub fn run(setup: &Setup, args: &Solve, is_plain: bool) -> Outcome {
    let mut records = Records::new(setup, &args.inputs.names);
    let first = records.next();
    let is_contest = match (setup.options.protocol, &first) {
        (Some(protocol), _) => protocol == Protocol::Codingame,
        (None, Some(first)) => {
            is_plain && args.inputs.names.len() < 2 && first.format().is_some_and(|format| format.name == "codingame")
        }
        (None, None) => false,
    };
    if is_contest && args.inputs.names.len() > 1 {
        return Err("--protocol codingame reads one input; several need --protocol grid or json".into());
    }
    // A referee keeps the pipe open, so a fault in what may be its text must not wait for more.
    let may_be_live = setup.options.protocol.is_none() && is_plain && args.inputs.names.is_empty();
    let is_live_fault = may_be_live
        && first.as_ref().is_some_and(|first| first.is_fault())
        && setup.kind.format_named("codingame").is_some();
    match first {
        Some(first) if is_contest || is_live_fault => super::play::run(setup, first, records.current),
        first => Batch::new(setup, setup.threads()).puzzles(
            setup.shard().take(first.into_iter().chain(records)),
            |puzzle, reply| {
                if args.all {
                    return ask(setup, &*puzzle, reply, all);
                }
                let grid = ask(setup, &*puzzle, reply, |session, _| {
                    Ok(if args.common { session.common() } else { session.solve() }?)
                })?;
                print(&*puzzle, &grid.ok_or(Shortfall::NoAnswer)?, reply);
                Ok(())
            },
        ),
    }
}

/// Puts a question to the puzzle, and books the work to the reply.
pub fn ask<T>(
    setup: &Setup,
    puzzle: &dyn Puzzle,
    reply: &mut Reply,
    question: impl FnOnce(&mut Session, &mut Reply) -> Result<T, Shortfall>,
) -> Result<T, Shortfall> {
    in_session(puzzle, setup.config(), setup.limits(reply.began), |session| {
        let outcome = question(session, reply);
        reply.stats += session.stats();
        outcome
    })?
}

pub fn answer(setup: &Setup, puzzle: &dyn Puzzle, reply: &mut Reply) -> Result<Position, Shortfall> {
    ask(setup, puzzle, reply, |session, _| session.solve()?.ok_or(Shortfall::NoAnswer))
}

fn print_rows(rows: &[String], reply: &mut Reply) {
    reply.paragraph();
    rows.iter().for_each(|row| reply.line(row));
}

pub fn print(puzzle: &dyn Puzzle, grid: &Position, reply: &mut Reply) {
    let rows = grid.lines_among(&puzzle.symbols());
    print_rows(&rows, reply);
    reply.field("solution", &rows);
}

fn all(session: &mut Session, reply: &mut Reply) -> Result<(), Shortfall> {
    let (mut answers, mut outcome) = (session.answers(), Err(Shortfall::NoAnswer));
    reply.list("solutions");
    while let Some(answer) = answers.next_answer()? {
        let rows = answer.lines();
        print_rows(&rows, reply);
        reply.item(&rows);
        outcome = Ok(());
    }
    outcome
}
