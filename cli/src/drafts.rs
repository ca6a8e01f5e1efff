//! New versions of files. Each waits beside the old one until the command's exit status is known.

use crate::exit::Exit;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use tempfile::{NamedTempFile, TempPath};

/// The list is the process's own, as a signal or a closed pipe may end a command from any thread.
static DRAFTS: Mutex<Vec<Draft>> = Mutex::new(Vec::new());

struct Draft {
    new: TempPath,
    old: PathBuf,
    outlives_failure: bool,
}

/// An empty file beside `old`, with its permissions. Dropping it removes it.
pub fn beside(old: &Path) -> io::Result<NamedTempFile> {
    let (folder, name) = (old.parent().unwrap_or(old), old.file_name().unwrap_or_default());
    let prefix = format!("{}.", name.display());
    let new = tempfile::Builder::new().prefix(&prefix).suffix(".partial").tempfile_in(folder)?;
    new.as_file().set_permissions(old.metadata()?.permissions())?;
    Ok(new)
}

/// A file that takes the place of `old`, a path with no links in it, unless the command fails.
pub fn begin(old: PathBuf, outlives_failure: bool) -> io::Result<File> {
    let (file, new) = beside(&old)?.into_parts();
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner).push(Draft { new, old, outlives_failure });
    Ok(file)
}

/// Gives up the drafts so far, and so leaves their old files whole.
pub fn abandon() {
    settle(Exit::BadInput);
}

/// Puts the drafts in place, unless the command has failed. It returns the status to exit with.
pub fn settle(mut exit: Exit) -> Exit {
    let mut drafts = DRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
    for Draft { mut new, old, outlives_failure } in drafts.drain(..) {
        new.disable_cleanup(outlives_failure);
        if exit != Exit::BadInput
            && let Err(error) = replace(&old, &new)
        {
            let _ = writeln!(io::stderr(), "cpz: cannot write {}: {error}", old.display());
            exit = Exit::BadInput;
        }
        if exit == Exit::BadInput && outlives_failure {
            let _ = writeln!(io::stderr(), "cpz: {} is as it was; the new one is {}", old.display(), new.display());
        }
    }
    exit
}

/// The new content reaches the disk first, so that a power cut leaves one version whole.
fn replace(old: &Path, new: &Path) -> io::Result<()> {
    File::options().append(true).open(new)?.sync_all()?;
    std::fs::rename(new, old)
}

/// Ends the process with its drafts settled.
pub fn exit(exit: Exit) -> ! {
    std::process::exit(settle(exit) as i32)
}
