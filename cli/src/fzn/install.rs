//! The files that make cpz a MiniZinc solver.

use crate::exit::{Exit, Outcome};
use crate::files::{self, Content, Output};
use crate::output;
use serde_json::Value;
use std::path::{Path, PathBuf};

pub fn run(folder: Option<PathBuf>, is_forced: bool) -> Outcome {
    let folder =
        folder.or_else(user_solver_folder).ok_or("cannot find your home folder; name a folder after --install")?;
    let program = std::env::current_exe().map_err(|error| format!("cannot find this program's own path: {error}"))?;
    let program = program.to_str().ok_or("this program's path is not UTF-8")?;
    let is_upgrade = is_installed(&folder);
    let mut outputs = Vec::new();
    for (name, text) in cpz_flatzinc::solver_files(program) {
        let path = folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(&folder))
            .map_err(|error| format!("cannot create {}: {error}", folder.display()))?;
        let is_own = is_upgrade || std::fs::read_to_string(&path).is_ok_and(|old| old == text);
        outputs.push((Output::new("--install", path, Content::SolverFile, is_forced || is_own), text));
    }
    files::claim(&[], outputs.iter().map(|(file, _)| file))?;
    outputs.iter().try_for_each(|(file, text)| file.save(text))?;
    output::warn(&format!("installed in {}", folder.display()));
    Ok(Exit::Done)
}

/// Whether the folder has a solver configuration of cpz's. The library beside it is then cpz's too.
fn is_installed(folder: &Path) -> bool {
    let text = std::fs::read(folder.join("cpz.msc")).unwrap_or_default();
    serde_json::from_slice::<Value>(&text).is_ok_and(|configuration| configuration["id"] == "org.cpz.cpz")
}

/// Where MiniZinc looks for a user's solvers.
fn user_solver_folder() -> Option<PathBuf> {
    if cfg!(windows) {
        Some(Path::new(&std::env::var_os("APPDATA")?).join("MiniZinc/solvers"))
    } else {
        Some(std::env::home_dir()?.join(".minizinc/solvers"))
    }
}
