//! The file of `--save`, written run by run.

use crate::output;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

pub struct Log<'a> {
    path: &'a Path,
    /// Made for the first line, so that a faulty input leaves an old one alone.
    file: Mutex<Option<File>>,
    failure: OnceLock<String>,
}

impl<'a> Log<'a> {
    pub fn new(path: &'a Path) -> Log<'a> {
        Log { path, file: Mutex::new(None), failure: OnceLock::new() }
    }

    pub fn write(&self, line: &str) {
        if let Err(error) = self.try_write(line) {
            self.failure.get_or_init(|| output::cannot_write(self.path, error));
        }
    }

    fn try_write(&self, line: &str) -> io::Result<()> {
        let mut slot = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let file = match &mut *slot {
            Some(file) => file,
            empty => empty.insert(File::create(self.path)?),
        };
        file.write_all(line.as_bytes())
    }

    pub fn outcome(&self) -> Result<(), String> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }
}
