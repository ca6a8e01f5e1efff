//! `explain`.

use crate::args::Explain;
use crate::puzzles::{Explainer, Grid, Position, Puzzle, Step};
use crate::reply::{Reply, Shortfall};
use crate::setup::Setup;
use crate::{Exit, Outcome};
use serde_json::{Value, json};

pub fn run(setup: &Setup, args: &Explain) -> Outcome {
    let explain =
        |puzzle: &dyn Puzzle, position: &Position, reply: &mut Reply| explain(setup, args, puzzle, position, reply);
    match &args.position {
        Some(grids) => super::check::with_grids(setup, &args.inputs.names, grids, explain),
        None => super::each_puzzle(setup, &args.inputs, |puzzle, reply| {
            explain(&*puzzle, &Grid::filled(puzzle.size(), None), reply)
        }),
    }
}

fn strings<T: ToString>(items: &[T]) -> Vec<String> {
    items.iter().map(T::to_string).collect()
}

fn explain(
    setup: &Setup,
    args: &Explain,
    puzzle: &dyn Puzzle,
    position: &Position,
    reply: &mut Reply,
) -> Result<(), Shortfall> {
    let start = Explainer::new(puzzle, position, setup.limits(reply.began))?;
    reply.paragraph();
    let mut explainer = start.map_err(|clash| {
        let blame = if clash.cells.is_empty() { "There is no answer." } else { "The position has a mistake." };
        reply.line(format!("{blame} {}{}", clash.text, bracketed(&strings(&clash.clues))));
        reply.field("clash", &strings(&clash.clues));
        reply.field("mistakes", &clash.cells.iter().map(|pos| json!({"x": pos.x, "y": pos.y})).collect::<Value>());
        Shortfall::Negative(Exit::NoAnswer)
    })?;
    reply.list("steps");
    for number in 1..=args.steps.unwrap_or(usize::MAX) {
        let step = explainer.next_step();
        reply.stats = explainer.stats();
        let Some(step) = step? else {
            if !explainer.is_full() {
                reply.line("The puzzle has more than one answer, and they part here:");
                explainer.position().lines_among(&puzzle.symbols()).iter().for_each(|row| reply.line(row));
            } else if number == 1 {
                reply.line("The grid is full, and correct.");
            }
            reply.field("unique", &explainer.is_full());
            break;
        };
        reply.line(format!("{number}. {}{}", step.text, bracketed(&strings(&step.clues))));
        reply.item(&as_json(&step));
    }
    Ok(())
}

fn bracketed(clues: &[String]) -> String {
    if clues.is_empty() { String::new() } else { format!(" [{}]", clues.join(" ")) }
}

fn as_json(step: &Step) -> Value {
    let cells = step
        .changes
        .iter()
        .map(|change| json!({"x": change.pos.x, "y": change.pos.y, "values": strings(&change.values)}));
    json!({"cells": cells.collect::<Value>(), "clues": strings(&step.clues), "grade": step.grade.name(), "text": step.text})
}
