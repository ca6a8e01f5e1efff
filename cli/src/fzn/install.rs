//! The files that make cpz a MiniZinc solver.

use crate::exit::{Exit, Outcome};
use crate::files::{self, Content, Output};
use crate::output;
use cpz_flatzinc::SOLVER_ID;
use serde_json::{Value, json};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// MiniZinc half-reifies some conditions that need both directions, and only this flag stops all of that.
const COMPILER_FLAG: &str = "--no-half-reifications";

pub fn run(folder: Option<PathBuf>, is_forced: bool) -> Outcome {
    let folder = folder
        .or_else(|| Some(user_folder()?.join("solvers")))
        .ok_or("cannot find your home folder; name a folder after --install")?;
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
    // The preferences come first, as a failure to write them gives up every draft so far.
    if let Err(why) = add_compiler_flag() {
        output::warn(&format!("{why}; give MiniZinc {COMPILER_FLAG} yourself, or it may let in forbidden solutions"));
    }
    outputs.iter().try_for_each(|(file, text)| file.save(text))?;
    output::warn(&format!("installed in {}", folder.display()));
    Ok(Exit::Done)
}

/// Whether the folder has a solver configuration of cpz's. The library beside it is then cpz's too.
fn is_installed(folder: &Path) -> bool {
    let text = std::fs::read(folder.join("cpz.msc")).unwrap_or_default();
    serde_json::from_slice::<Value>(&text).is_ok_and(|configuration| configuration["id"] == SOLVER_ID)
}

/// Makes [`COMPILER_FLAG`] a default for cpz alone. A solver configuration cannot do that; the user's preferences can.
fn add_compiler_flag() -> Result<(), String> {
    let folder = user_folder().ok_or("cannot find your home folder")?;
    let path = folder.join("Preferences.json");
    let unreadable = |why: &dyn std::fmt::Display| format!("cannot read {}: {why}", path.display());
    let mut preferences: serde_json::Map<String, Value> = match std::fs::read(&path) {
        Ok(text) => serde_json::from_slice(&text).map_err(|error| unreadable(&error))?,
        Err(error) if error.kind() == ErrorKind::NotFound => Default::default(),
        Err(error) => return Err(unreadable(&error)),
    };
    let defaults = preferences.entry("solverDefaults").or_insert(json!([]));
    let defaults = defaults.as_array_mut().ok_or_else(|| unreadable(&"`solverDefaults` is not a list"))?;
    let entry = json!([SOLVER_ID, COMPILER_FLAG, ""]);
    if defaults.contains(&entry) {
        return Ok(());
    }
    defaults.push(entry);

    std::fs::create_dir_all(&folder).map_err(|error| format!("cannot create {}: {error}", folder.display()))?;
    let file = Output::new("--install", &path, Content::SolverFile, true);
    files::claim(&[], [&file])?;
    file.save(format!("{:#}\n", Value::Object(preferences)))?;
    output::warn(&format!("added {COMPILER_FLAG}, for cpz alone, to {}", path.display()));
    Ok(())
}

/// Where MiniZinc looks for a user's solvers and preferences.
fn user_folder() -> Option<PathBuf> {
    if cfg!(windows) {
        Some(Path::new(&std::env::var_os("APPDATA")?).join("MiniZinc"))
    } else {
        Some(std::env::home_dir()?.join(".minizinc"))
    }
}
