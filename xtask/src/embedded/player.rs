//! The CodinGame protocol, as `cpz KIND --protocol codingame` speaks it, with the same exit codes.

use cpz_puzzles::engine::Error;
use cpz_puzzles::{Failure, Position, Puzzle, ReadError, Reader, Session};
use std::io::{BufReader, stdin};
use std::process::exit;

const NO_ANSWER: i32 = 1;
const BAD_INPUT: i32 = 2;

/// The advice on a second puzzle. A bundle has no options, so that of `cpz` would be of no use.
const ADVICE: &str = "a file of many puzzles needs one run for each";
const ADVICE_OF_CPZ: &str = "a file of many puzzles needs --protocol grid or json";

type Write<P> = fn(&P) -> Result<String, String>;

/// Reads a puzzle from standard input, and prints its answer or plays its moves.
pub fn run<P: Puzzle>(read: fn(&mut Reader) -> Result<P, ReadError>, write: Write<P>) {
    let mut reader = Reader::new(BufReader::new(stdin()));
    let mut puzzle = read(&mut reader).unwrap_or_else(|error| refuse(error));
    if puzzle.game().is_some() {
        play_moves(&mut puzzle, &mut reader, write).unwrap_or_else(|error| refuse(error));
    } else {
        println!("{}", solve(&puzzle).lines().join("\n"));
        if reader.has_more_waiting() {
            eprintln!("warning: only this first puzzle was read; {ADVICE}");
        }
    }
}

/// Prints a move for each board, and all that are left once the input ends.
fn play_moves<P: Puzzle>(puzzle: &mut P, reader: &mut Reader, write: Write<P>) -> Result<(), ReadError> {
    let mut plan = solve(puzzle);
    while let Some(game) = puzzle.game() {
        let Some(line) = game.play(&plan) else { break };
        println!("{line}");
        if game.is_over() {
            break;
        }
        reader.skip_remarks();
        if reader.is_at_end() {
            continue;
        }

        reader.begin_puzzle();
        let expected = write(puzzle);
        puzzle.game().map_or(Ok(()), |game| game.read_turn(reader))?;
        // The checker could tell whether the plan still holds, but it would take a tenth of the room.
        if expected.is_err() || write(puzzle) != expected {
            plan = solve(puzzle);
        }
    }
    Ok(())
}

fn solve(puzzle: &dyn Puzzle) -> Position {
    match Session::new(puzzle).and_then(|mut session| Ok(session.solve()?)) {
        Ok(Some(answer)) => answer,
        Ok(None) => fail(NO_ANSWER, "the puzzle has no answer"),
        Err(Failure::Refused(why)) => fail(BAD_INPUT, &why),
        Err(Failure::Model(Error::Invalid(why))) => fail(BAD_INPUT, why),
        Err(_) => fail(BAD_INPUT, "the puzzle is too large"),
    }
}

fn refuse(error: ReadError) -> ! {
    fail(BAD_INPUT, &format!("line {}: {}", error.line, error.message.replace(ADVICE_OF_CPZ, ADVICE)))
}

fn fail(code: i32, message: &str) -> ! {
    eprintln!("error: {message}");
    exit(code)
}
