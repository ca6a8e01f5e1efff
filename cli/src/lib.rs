//! The `cpz` command line as a library, so that your own puzzles and heuristics get all of it.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     cpz::run(cpz::Registry::builtin())
//! }
//! ```

mod actions;
mod args;
mod batch;
mod bench;
mod command;
mod fzn;
mod input;
mod interrupt;
mod output;
mod reply;
mod setup;

pub use cpz_puzzles::{self as puzzles, Registry, engine};

use std::process::ExitCode;

/// How a command ended. A batch ends as the highest of its parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    #[default]
    Done = 0,
    NoAnswer = 1,
    BadInput = 2,
    Limit = 3,
}

/// A command's exit status, or the message of bad input or usage.
type Outcome = Result<Exit, String>;

/// Runs the command line of this process over the puzzles and heuristics of `registry`.
/// It takes over Ctrl-C, and may end the process.
pub fn run(registry: Registry) -> ExitCode {
    let exit = command::dispatch(&registry).unwrap_or_else(|message| {
        output::warn(&message);
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}
