//! The `cpz` command line as a library, so that your own puzzles and heuristics get all of it.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     cpz::run(cpz::Registry::builtin())
//! }
//! ```

// Each group of modules imports only from itself and the groups below it, and never in a circle.

// The commands.
mod actions;
mod booklet;
mod command;
mod fzn;

// Racing heuristics.
mod bench;

// Running an action on each puzzle.
mod batch;
mod grids;
mod job;
mod session;

// Printing what an action reports.
mod json;
mod printer;
mod report;
mod sequencer;

// Options and input.
mod args;
mod choice;
mod files;
mod input;
mod progress;
mod setup;
mod watcher;

// The process.
mod drafts;
mod exit;
mod interrupt;
mod output;

pub use cpz_lab as lab;
pub use cpz_puzzles::{self as puzzles, Registry, engine};

use exit::Exit;
use std::process::ExitCode;

/// Runs the command line of this process over the puzzles and heuristics of `registry`.
/// It takes over Ctrl-C, and may end the process.
pub fn run(registry: Registry) -> ExitCode {
    let exit = command::dispatch(&registry).unwrap_or_else(|message| {
        output::warn(&message);
        Exit::BadInput
    });
    ExitCode::from(drafts::settle(exit) as u8)
}
