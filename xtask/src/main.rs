//! Builds what Cargo cannot. Run it as `cargo xtask`.

mod bundle;
// Source text for the bundles. It is a module only so that it is formatted, linted and tested.
#[cfg(test)]
mod embedded;
mod web;

use anyhow::Result;
use clap::Parser;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Builds what Cargo cannot.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Print a puzzle's solver as one source file, to submit to CodinGame
    Bundle {
        /// A kind of puzzle that has a `codingame` format, such as magnets or battleship
        kind: String,
    },
    /// Build the web page into target/web
    Web {
        /// Add a genre of your own: a Rust file with a `pub fn kind() -> Kind`
        #[arg(long = "genre", value_name = "FILE")]
        genres: Vec<PathBuf>,
        /// Then serve it on localhost
        #[arg(long)]
        serve: bool,
        /// The port to serve on
        #[arg(long, default_value_t = 8000, requires = "serve")]
        port: u16,
    },
}

fn main() -> ExitCode {
    let Err(error) = run(Task::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Bundle { kind } => Ok(stdout().write_all(bundle::bundle(workspace(), &kind)?.as_bytes())?),
        Task::Web { genres, serve, port } => {
            web::build(workspace(), &genres)?;
            if serve { web::serve(workspace(), port) } else { Ok(()) }
        }
    }
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}
