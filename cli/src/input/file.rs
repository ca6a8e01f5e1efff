//! Opening an input, and naming it in messages.

use crate::puzzles::ReadError;
use encoding_rs_io::DecodeReaderBytes;
use same_file::Handle;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// The path that stands for standard input.
pub const STDIN: &str = "-";

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new(STDIN)
}

/// The name that messages give to an input.
pub fn name_of(path: &Path) -> &str {
    if is_stdin(path) { "<stdin>" } else { path.to_str().unwrap_or("<file>") }
}

/// A file or standard input, decoded to UTF-8.
pub fn open(path: &Path) -> Result<impl Read + Send + use<>, String> {
    Ok(DecodeReaderBytes::new(open_bytes(path)?))
}

/// A file or standard input, as it is.
pub fn open_bytes(path: &Path) -> Result<Box<dyn Read + Send>, String> {
    Ok(if is_stdin(path) {
        Box::new(std::io::stdin())
    } else {
        Box::new(File::open(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?)
    })
}

/// The whole of a file or of standard input.
pub fn read(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Refuses to write to a file that is also an input, under whatever name. With no inputs, that is standard input.
pub fn protect(inputs: &[PathBuf], output: &Path) -> Result<(), String> {
    // Only a plain file can be destroyed, and opening anything else may block.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(target) = open(output) else { return Ok(()) };
    let reads_stdin = inputs.is_empty() || inputs.iter().any(|path| is_stdin(path));
    let stdin = reads_stdin.then(|| Handle::stdin().ok()).flatten();
    if inputs.iter().filter_map(|path| open(path)).chain(stdin).any(|input| input == target) {
        return Err(format!("{} is an input, and would be overwritten", output.display()));
    }
    Ok(())
}

/// An error's message, after the name of its input and its line.
pub fn located(name: &str, error: ReadError) -> String {
    format!("{name}:{}: {}", error.line, error.message)
}
