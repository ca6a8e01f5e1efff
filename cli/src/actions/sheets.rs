//! The files of a booklet: `PREFIX-1.svg` and on. Only sheets that cpz wrote are replaced or removed.

use crate::{input, output};
use std::io::Read;
use std::path::{Path, PathBuf};

/// How every sheet begins, in every release. An editor that saves one writes it otherwise.
const SHEET_START: &[u8] = br#"<svg font-family="Helvetica, Arial, sans-serif" height=""#;

/// The numbered sheets that share a prefix.
pub struct Series {
    pub prefix: String,
    pub sheets: Vec<String>,
}

/// Writes nothing unless every file can be replaced.
pub fn save(all_series: &[Series], inputs: &[PathBuf]) -> Result<(), String> {
    for (path, _) in all_series.iter().flat_map(Series::files) {
        input::protect(inputs, &path)?;
        if path.exists() && !is_sheet(&path) {
            return Err(format!("{} is not a sheet that cpz wrote; move it, or choose another prefix", path.display()));
        }
    }
    for series in all_series {
        for (path, sheet) in series.files() {
            output::save(path, sheet)?;
        }
        for path in series.stale_sheets() {
            std::fs::remove_file(&path).map_err(|error| format!("cannot remove {}: {error}", path.display()))?;
        }
    }
    Ok(())
}

impl Series {
    fn path(&self, page: usize) -> PathBuf {
        format!("{}-{page}.svg", self.prefix).into()
    }

    fn files(&self) -> impl Iterator<Item = (PathBuf, &String)> {
        (1..).zip(&self.sheets).map(|(page, sheet)| (self.path(page), sheet))
    }

    /// The sheets that run on from the last: those of an earlier, longer booklet.
    fn stale_sheets(&self) -> Vec<PathBuf> {
        (self.sheets.len() + 1..).map(|page| self.path(page)).take_while(|path| is_sheet(path)).collect()
    }
}

fn is_sheet(path: &Path) -> bool {
    let mut start = [0; SHEET_START.len()];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == SHEET_START
}
