//! The CodinGame protocol: one puzzle, and never a wait for a line that is not due.

use super::solve;
use crate::Outcome;
use crate::batch::Batch;
use crate::input::{Record, Source, located};
use crate::interrupt::Busy;
use crate::output::print;
use crate::puzzles::Puzzle;
use crate::reply::{Reply, Shortfall};
use crate::setup::Setup;
use std::time::Instant;

pub fn run<'a>(setup: &'a Setup, record: Record<'a>, mut source: Option<Source>) -> Outcome {
    let batch = Batch::new(setup, 1);
    let mut reply = Reply::new(setup, &batch.sequencer, 0);
    let outcome = record.unpack(setup, &mut reply).and_then(|mut puzzle| match &mut source {
        Some(source) if puzzle.game().is_some() => game(setup, &mut *puzzle, source, &mut reply),
        _ => {
            solve::print(&*puzzle, &solve::answer(setup, &*puzzle, &mut reply)?, &mut reply);
            if source.as_ref().is_some_and(|source| source.reader.has_more_waiting()) {
                reply.warn("only this first puzzle was read; a file of many puzzles needs --protocol grid or json");
            }
            Ok(())
        }
    });
    let _busy = Busy::new(crate::Exit::Limit);
    reply.close(outcome);
    Ok(batch.sequencer.exit())
}

/// Prints a move for each board, and all that are left once the input ends.
fn game(setup: &Setup, puzzle: &mut dyn Puzzle, source: &mut Source, reply: &mut Reply) -> Result<(), Shortfall> {
    let mut plan = solve::answer(setup, puzzle, reply)?;
    while let Some(game) = puzzle.game()
        && let Some(line) = game.play(&plan)
    {
        print(format!("{line}\n").as_bytes());
        if game.is_over() || source.reader.is_at_end() {
            continue;
        }
        source.reader.begin_puzzle();
        reply.place.1 = source.reader.peek(0).map_or(0, |line| line.line_number());
        game.read_turn(&mut source.reader).map_err(|error| Shortfall::BadInput(located(source.name, error)))?;
        if puzzle.check(&plan).is_none_or(|faults| !faults.is_empty()) {
            reply.began = Instant::now();
            plan = solve::answer(setup, puzzle, reply)?;
        }
    }
    Ok(())
}
