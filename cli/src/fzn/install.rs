//! The files that make cpz a MiniZinc solver.

use crate::exit::{Exit, Outcome};
use crate::output;
use std::path::{Path, PathBuf};

pub fn run(folder: Option<PathBuf>) -> Outcome {
    let folder =
        folder.or_else(user_solver_folder).ok_or("cannot find your home folder; name a folder after --install")?;
    let program = std::env::current_exe().map_err(|error| format!("cannot find this program's own path: {error}"))?;
    let program = program.to_str().ok_or("this program's path is not UTF-8")?;
    for (name, text) in cpz_flatzinc::solver_files(program) {
        let path = folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(&folder))
            .map_err(|error| format!("cannot create {}: {error}", folder.display()))?;
        output::save(path, text)?;
    }
    output::warn(&format!("installed in {}", folder.display()));
    Ok(Exit::Done)
}

/// Where MiniZinc looks for a user's solvers.
fn user_solver_folder() -> Option<PathBuf> {
    if cfg!(windows) {
        Some(Path::new(&std::env::var_os("APPDATA")?).join("MiniZinc/solvers"))
    } else {
        Some(std::env::home_dir()?.join(".minizinc/solvers"))
    }
}
