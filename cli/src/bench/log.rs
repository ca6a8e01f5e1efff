//! The file of `--save`, written run by run.

use crate::files::Output;
use std::fs::File;
use std::io::Write;
use std::sync::{Mutex, OnceLock, PoisonError};

pub struct Log<'a> {
    output: &'a Output,
    /// Made for the first line, so that a faulty input leaves no empty one.
    file: Mutex<Option<File>>,
    failure: OnceLock<String>,
}

impl<'a> Log<'a> {
    pub fn new(output: &'a Output) -> Log<'a> {
        Log { output, file: Mutex::new(None), failure: OnceLock::new() }
    }

    pub fn write(&self, line: &str) {
        if let Err(message) = self.try_write(line) {
            self.failure.get_or_init(|| message);
        }
    }

    fn try_write(&self, line: &str) -> Result<(), String> {
        let mut slot = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let file = match &mut *slot {
            Some(file) => file,
            empty => empty.insert(self.output.create()?),
        };
        file.write_all(line.as_bytes()).map_err(|error| self.output.failure(error))
    }

    pub fn outcome(&self) -> Result<(), String> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }
}
