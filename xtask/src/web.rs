//! Builds the web page: the crate `cpz-web` as WebAssembly, and the TypeScript around it.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const SITE: &str = "target/web";
/// Where the TypeScript finds the bindings and their types.
const BINDINGS: &str = "target/web-bindings";

pub fn build(workspace: &Path, genres: &[PathBuf]) -> Result<()> {
    check_tools()?;
    let genres: Vec<PathBuf> = genres.iter().map(|file| find_genre(file)).collect::<Result<_>>()?;
    run(Command::new("cargo")
        .args(["build", "--locked", "--package=cpz-web", "--profile=wasm", "--target-dir=target", "--target", TARGET])
        .env("CPZ_GENRES", env::join_paths(genres)?)
        .current_dir(workspace))?;
    Bindgen::new()
        .input_path(workspace.join("target").join(TARGET).join("wasm/cpz_web.wasm"))
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(workspace.join(BINDINGS))?;
    // The tests import the bindings in Node.js, which would otherwise take them for CommonJS.
    fs::write(workspace.join(BINDINGS).join("package.json"), r#"{ "type": "module" }"#)?;

    let site = workspace.join(SITE);
    if site.exists() {
        fs::remove_dir_all(&site).with_context(|| format!("cannot empty {}", site.display()))?;
    }
    run(npm(workspace).args(["install", "--no-save", "--ignore-scripts"]))?;
    run(npm(workspace).args(["run", "--silent", "bundle"]))?;
    fs::copy(workspace.join(BINDINGS).join("cpz_web_bg.wasm"), site.join("cpz.wasm"))?;
    eprintln!("The site is in {}", site.display());
    Ok(())
}

/// Runs until it is interrupted.
pub fn serve(workspace: &Path, port: u16) -> Result<()> {
    run(npm(workspace).args(["run", "--silent", "serve", "--"]).arg(format!("--serve=127.0.0.1:{port}")))
}

fn find_genre(file: &Path) -> Result<PathBuf> {
    ensure!(file.is_file(), "--genre takes a Rust file, and {} is none", file.display());
    Ok(std::path::absolute(file)?)
}

fn check_tools() -> Result<()> {
    let rustc = Command::new("rustc").args(["--print=target-libdir", "--target", TARGET]).output();
    let libraries = String::from_utf8(rustc.context("cannot run rustc")?.stdout)?;
    ensure!(
        Path::new(libraries.trim()).is_dir(),
        "Rust's {TARGET} target is missing; install it with `rustup target add {TARGET}`"
    );
    let npm = Command::new(NPM).arg("--version").output();
    ensure!(
        npm.is_ok(),
        "npm is missing; install Node.js 20.19 or later, from https://nodejs.org or your package manager"
    );
    Ok(())
}

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn npm(workspace: &Path) -> Command {
    let mut command = Command::new(NPM);
    command.arg("--loglevel=warn").current_dir(workspace.join("web"));
    command
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}
