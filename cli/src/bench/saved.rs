//! `cpz report`: tables and plots from the runs that benches have saved.

use super::Files;
use crate::args::{Force, TableProtocol, View};
use crate::exit::Outcome;
use crate::input;
use crate::lab::Results;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// Files from `bench --save`, or `-`; several are joined
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// How to print the table
    #[arg(long, default_value = "grid")]
    protocol: TableProtocol,
    #[command(flatten)]
    view: View,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args) -> Outcome {
    let files = Files::claim(&args.view, &args.files, args.force.is_given)?;
    let mut parts = Vec::new();
    for path in &args.files {
        let part = Results::from_json_lines(&input::read(path)?, input::name_of(path));
        parts.push(part.map_err(|error| error.to_string())?);
    }
    let results = Results::join(parts).map_err(|error| error.to_string())?;
    let saved = files.save.iter().try_for_each(|file| file.save(results.to_json_lines()));
    saved.and(super::show(&results, &args.view, &files, args.protocol == TableProtocol::Json))
}
