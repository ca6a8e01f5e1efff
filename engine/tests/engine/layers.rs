//! The engine's modules import one way only, so there is no circle. `core_alone.rs` shows more of the core.

use std::fs::{read_dir, read_to_string};
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LAYERS: [&str; 9] =
    ["core", "model", "constraints", "expression", "branching", "strengthen", "questions", "optimise", "testing"];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The code of each file in a folder, without comments and tests.
fn code_in(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    for path in read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(code_in(&path));
        } else if !path.ends_with("tests.rs") {
            let text = read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|&line| line != "#[cfg(test)]");
            files.push((path, lines.filter(|line| !line.trim_start().starts_with("//")).collect()));
        }
    }
    files
}

/// The name of a layer, and the names that the crate's root exports from it.
fn names_of(layer: &str) -> Vec<String> {
    let root = read_to_string(source_folder().join("lib.rs")).unwrap();
    let exports = root.lines().filter_map(|line| line.strip_prefix(&format!("pub use {layer}::")));
    exports.flat_map(words).chain([layer]).map(String::from).collect()
}

/// What follows each `crate::`: one name, or those in braces.
fn imports(code: &str) -> impl Iterator<Item = &str> {
    code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => words(list.split('}').next().unwrap()).collect(),
        None => Vec::from_iter(words(rest).next()),
    })
}

#[test]
fn no_module_imports_a_later_one() {
    for (index, layer) in LAYERS.into_iter().enumerate() {
        let later: Vec<String> =
            LAYERS[index + 1..].iter().chain(&["observer"]).flat_map(|later| names_of(later)).collect();
        let files = code_in(&source_folder().join(layer));
        assert!(files.iter().any(|(_, code)| imports(code).next().is_some()));
        for (path, code) in files {
            let upward = imports(&code).find(|name| later.iter().any(|known| known == name));
            assert_eq!(upward, None, "in {}", path.display());
        }
    }
}
