//! `cpz report`: tables and plots from the runs that benches have saved.

use crate::args::{TableProtocol, View};
use crate::exit::Outcome;
use crate::lab::Results;
use crate::{input, output};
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
}

pub fn run(args: &Args) -> Outcome {
    let mut parts = Vec::new();
    for path in &args.files {
        let part = Results::from_json_lines(&input::read(path)?, input::name_of(path));
        parts.push(part.map_err(|error| error.to_string())?);
    }
    let results = Results::join(parts).map_err(|error| error.to_string())?;
    super::claim_files(&args.view, &args.files)?;
    let saved = args.view.save.iter().try_for_each(|path| output::save(path, results.to_json_lines()));
    saved.and(super::show(&results, &args.view, args.protocol == TableProtocol::Json))
}
