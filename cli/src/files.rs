//! Making sure of the files that a command is to write.

use crate::{input, output};
use std::fs::OpenOptions;
use std::path::PathBuf;

/// Fails now, and not after the work, if a file is an input, cannot be written, or is named by two flags.
/// It leaves every file as it was.
pub fn claim(inputs: &[PathBuf], outputs: &[(&str, &Option<PathBuf>)]) -> Result<(), String> {
    let named: Vec<(&str, &PathBuf)> =
        outputs.iter().filter_map(|&(flag, path)| Some((flag, path.as_ref()?))).collect();
    let new_files: Vec<&PathBuf> =
        named.iter().map(|&(_, path)| path).filter(|path| path.symlink_metadata().is_err()).collect();
    let outcome = try_each(inputs, &named);
    for path in new_files {
        // The try may have failed before it made this one.
        let _ = std::fs::remove_file(path);
    }
    outcome
}

fn try_each(inputs: &[PathBuf], named: &[(&str, &PathBuf)]) -> Result<(), String> {
    for (index, &(flag, path)) in named.iter().enumerate() {
        // These two have always taken `-` for a name.
        if input::is_stdin(path) && !matches!(flag, "--csv" | "--plot") {
            return Err(format!("{flag} takes the name of a file, and not `-`"));
        }
        input::protect(inputs, path)?;
        // To open and close a named pipe would end the program that reads it.
        if path.exists() && !path.is_file() && !path.is_dir() {
            continue;
        }
        OpenOptions::new().create(true).append(true).open(path).map_err(|error| output::cannot_write(path, error))?;
        let is_same = |other: &PathBuf| other.is_file() && same_file::is_same_file(path, other).unwrap_or(false);
        if let Some((earlier, _)) = named[..index].iter().find(|(_, other)| is_same(other)) {
            return Err(format!("{earlier} and {flag} name the same file"));
        }
    }
    Ok(())
}
