//! Adds the user's own genres to the page. `cargo xtask web --genre FILE` lists their files in `CPZ_GENRES`.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=CPZ_GENRES");
    let files = env::var_os("CPZ_GENRES").unwrap_or_default();
    let mut modules = String::new();
    let mut registry = String::from("Registry::builtin()");
    for (number, file) in env::split_paths(&files).filter(|file| file.is_file()).enumerate() {
        modules += &format!("#[path = {file:?}] mod genre_{number};\n");
        registry += &format!(".with(genre_{number}::kind())");
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::write(folder.join("registry.rs"), format!("{modules}fn registry() -> Registry {{ {registry} }}\n"))
}
