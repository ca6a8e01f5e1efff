//! Makes one source file for CodinGame from the engine and a puzzle. `docs/codingame.md` describes the passes.

mod dead_code;
mod edition;
mod entry;
mod expand;
mod fixed_clues;
mod flatten;
mod format_strings;
mod load;
mod macros;
mod names;
mod print;
mod reach;
mod receiver;
mod rename;
mod rustc;
mod scopes;
mod stand_ins;
mod unmade;

use anyhow::{Result, ensure};
use std::path::Path;

/// The most characters that CodinGame takes.
const LIMIT: usize = 100_000;

pub fn bundle(workspace: &Path, kind: &str) -> Result<String> {
    let mut file = load::crates(workspace)?;
    entry::add_main(&mut file, kind)?;
    macros::to_calls(&mut file)?;
    stand_ins::replace(&mut file);
    flatten::flatten(&mut file);
    fixed_clues::fold(&mut file);
    edition::lower(&mut file);
    dead_code::drop_unused(&mut file)?;
    dead_code::drop_unused_operators(&mut file)?;
    dead_code::drop_unused(&mut file)?;
    unmade::empty_uncallable(&mut file);
    dead_code::drop_unused(&mut file)?;
    receiver::alias(&mut file);
    rename::shorten(&mut file)?;

    // Only the passes need a line for each item.
    let source = header(kind) + &print::print(&file).replace("\nimpl", "impl");
    rustc::check(&source)?;
    check_size(&source)?;
    Ok(source)
}

fn header(kind: &str) -> String {
    let version = env!("CARGO_PKG_VERSION");
    format!(
        "// A solver for {kind} on CodinGame: the cpz constraint engine and its model of the puzzle.\n\
         // Made from cpz {version} by `cargo xtask bundle {kind}`. To change it, change cpz.\n\
         // Copyright (c) 2026 The cpz authors. MIT licence: https://opensource.org/license/mit\n\
         #![allow(warnings,bindings_with_variant_name)]\n"
    )
}

fn check_size(source: &str) -> Result<()> {
    let size = source.chars().count();
    ensure!(size <= LIMIT, "the bundle has {size} characters, and CodinGame takes at most {LIMIT}");
    Ok(())
}

#[cfg(test)]
mod tests;
