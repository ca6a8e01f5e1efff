//! One file for each action.

mod check;
mod count;
mod explain;
mod generate;
mod play;
mod show;
mod solve;

use crate::Outcome;
use crate::args::{Action, Inputs, Protocol, Solve};
use crate::batch::Batch;
use crate::input::Records;
use crate::puzzles::Puzzle;
use crate::reply::{Reply, Shortfall};
use crate::setup::Setup;

/// `plain` holds what was written in place of an action.
pub fn perform(setup: &Setup, action: Option<Action>, plain: Solve) -> Outcome {
    let action = match action {
        None => Action::Solve(plain),
        Some(action) if plain == Solve::default() => action,
        Some(_) => return Err("the action comes first, before any input, --all or --common".into()),
    };
    let options = &setup.options;
    if !matches!(action, Action::Bench(_))
        && options.heuristic.len().max(options.values.len()).max(options.restarts.len()) > 1
    {
        return Err("only `bench` takes more than one heuristic, value order or restart policy".into());
    }
    let is_plain_solve =
        matches!(action, Action::Solve(Solve { all: false, common: false, .. })) && options.shard.is_none();
    if options.protocol == Some(Protocol::Codingame) && !is_plain_solve {
        return Err("--protocol codingame is only for a plain solve of one puzzle".into());
    }
    crate::interrupt::listen(crate::Exit::Limit)?;
    match &action {
        Action::Solve(args) => solve::run(setup, args, is_plain_solve),
        Action::Count(args) => count::run(setup, args),
        Action::Check(args) => check::run(setup, args),
        Action::Explain(args) => explain::run(setup, args),
        Action::Generate(args) => generate::run(setup, args),
        Action::Show(args) => show::run(setup, args),
        Action::Convert(args) => {
            each_puzzle(setup, &args.inputs, |puzzle, reply| generate::write(setup, Some(&args.to), &*puzzle, reply))
        }
        Action::Bench(args) => crate::bench::run(setup, args),
    }
}

/// Replies to this shard's puzzles, on all the threads.
pub fn each_puzzle(
    setup: &Setup,
    inputs: &Inputs,
    work: impl Fn(Box<dyn Puzzle>, &mut Reply) -> Result<(), Shortfall> + Sync,
) -> Outcome {
    Batch::new(setup, setup.threads()).puzzles(setup.shard().take(Records::new(setup, &inputs.names)), work)
}
