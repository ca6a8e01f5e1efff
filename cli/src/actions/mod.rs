//! One file for each action.
//!
//! An action is a function from a puzzle and its [`Job`](crate::job::Job) to a [`Report`](crate::report::Report).
//! [`each_puzzle`](crate::batch::each_puzzle) gives it the inputs, threads, shards and protocols. To add one,
//! give it a variant of [`Action`], a file like `convert.rs`, and an arm in [`perform`].

mod bench;
mod check;
mod convert;
mod count;
mod explain;
mod generate;
mod grade;
mod play;
mod sheets;
mod show;
mod solve;
mod spare;

use crate::args::{Action, Count, Options, Protocol, Solve};
use crate::exit::{Exit, Outcome};
use crate::input::Records;
use crate::setup::Setup;
use crate::watcher::Watcher;
use crate::{choice, interrupt};

/// Runs an action. `implicit_solve` holds the arguments that were written with no action before them.
pub fn perform(mut setup: Setup, action: Option<Action>, implicit_solve: Solve) -> Outcome {
    let action = match action {
        None => Action::Solve(implicit_solve),
        Some(action) if implicit_solve == Solve::default() => action,
        Some(_) => return Err("the action comes first, before any input, --all, --common or --candidates".into()),
    };
    check_usage(&action, &setup.options)?;
    interrupt::listen(Exit::Limit)?;
    if let Action::Solve(Solve { inputs, .. }) | Action::Count(Count { inputs, .. }) = &action {
        setup.watcher = Watcher::open(&setup.options.watch, &inputs.names, setup.options.force.is_given)?;
    }
    let setup = &setup;
    let outcome = match &action {
        Action::Solve(args) if is_plain_solve(&action, &setup.options) => play::run(setup, args),
        Action::Solve(args) => solve::run(setup, args, Records::new(setup, &args.inputs.names)),
        Action::Count(args) => count::run(setup, args),
        Action::Check(args) => check::run(setup, args),
        Action::Explain(args) => explain::run(setup, args),
        Action::Grade(inputs) => grade::run(setup, inputs),
        Action::Spare(inputs) => spare::run(setup, inputs),
        Action::Generate(args) => generate::run(setup, args),
        Action::Show(args) => show::run(setup, args),
        Action::Convert(args) => convert::run(setup, args),
        Action::Bench(args) => bench::run(setup, args),
    };
    setup.watcher.finish(outcome?)
}

/// Refuses options that do not go with the action.
fn check_usage(action: &Action, options: &Options) -> Result<(), String> {
    if !matches!(action, Action::Bench(_)) {
        choice::check_single(&options.search)?;
    }
    if options.watch.is_wanted() && !matches!(action, Action::Solve(_) | Action::Count(_)) {
        return Err("--trace, --search-plot and --profile are only for `solve` and `count`".into());
    }
    if options.search.conflict_limit.is_some() && matches!(action, Action::Generate(_)) {
        return Err("`generate` sets its own limits on conflicts; --time-limit bounds it".into());
    }
    if options.protocol == Some(Protocol::Codingame) && !is_plain_solve(action, options) {
        return Err("--protocol codingame is only for a plain solve of one puzzle".into());
    }
    Ok(())
}

/// Whether it asks for one answer and no more, as a contest does.
fn is_plain_solve(action: &Action, options: &Options) -> bool {
    matches!(action, Action::Solve(Solve { all: false, common: false, candidates: false, .. }))
        && options.shard.is_none()
}
