//! The files of a booklet: `PREFIX-1.svg` and on.

use crate::files::{Content, Output};
use crate::output;
use std::path::PathBuf;

/// The numbered sheets that share a prefix.
pub struct Series {
    prefix: String,
    pub files: Vec<Output>,
}

impl Series {
    pub fn new(prefix: String, sheets: usize, is_forced: bool) -> Series {
        let file = |page| Output::new("--booklet", path(&prefix, page), Content::Sheet, is_forced);
        Series { files: (1..=sheets).map(file).collect(), prefix }
    }

    /// Writes the sheets, and names any that run on from the last: those of an earlier, longer booklet.
    pub fn save(&self, sheets: &[String]) -> Result<(), String> {
        self.files.iter().zip(sheets).try_for_each(|(file, sheet)| file.save(sheet))?;
        let later = (self.files.len() + 1..).map(|page| path(&self.prefix, page));
        for stale in later.take_while(|path| Content::Sheet.is_in(path)) {
            output::warn(&format!("{} is an earlier sheet, and no part of this booklet", stale.display()));
        }
        Ok(())
    }
}

fn path(prefix: &str, page: usize) -> PathBuf {
    format!("{prefix}-{page}.svg").into()
}
