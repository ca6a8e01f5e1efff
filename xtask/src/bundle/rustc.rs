//! Asks the compiler what it thinks of a source text.

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use std::process::Command;
use std::{env, fs};

const FILE_NAME: &str = "cpz-bundle.rs";

/// One of rustc's JSON messages.
#[derive(Deserialize)]
pub struct Diagnostic {
    pub level: String,
    pub code: Option<Code>,
    pub spans: Vec<Span>,
    /// As `--error-format short` has it: the lines of a bundle are too long to quote.
    pub rendered: String,
}

#[derive(Deserialize)]
pub struct Code {
    pub code: String,
}

#[derive(Deserialize)]
pub struct Span {
    pub is_primary: bool,
    pub byte_start: usize,
    pub byte_end: usize,
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.level.starts_with("error")
    }

    pub fn is(&self, code: &str) -> bool {
        self.code.as_ref().is_some_and(|own| own.code == code)
    }

    /// The bytes that the message is about.
    pub fn places(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.spans.iter().filter(|span| span.is_primary).map(|span| span.byte_start..span.byte_end)
    }
}

/// The errors and the warnings, with no code generated.
pub fn diagnostics(source: &str) -> Result<Vec<Diagnostic>> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join(FILE_NAME), source)?;
    let output = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["--edition=2021", "--emit=metadata", "--error-format=json", "--json=diagnostic-short"])
        .args(["-Anonstandard_style", "-Abindings_with_variant_name", "--out-dir"])
        .arg(folder.path())
        .arg(format!("--remap-path-prefix={}=", folder.path().display()))
        .arg(folder.path().join(FILE_NAME))
        .output()
        .context("cannot run rustc")?;
    let messages = String::from_utf8_lossy(&output.stderr);
    messages.lines().map(|line| serde_json::from_str(line).with_context(|| format!("rustc said: {line}"))).collect()
}

/// Fails unless the text compiles. Returns the warnings.
pub fn check(source: &str) -> Result<Vec<Diagnostic>> {
    let diagnostics = diagnostics(source)?;
    let errors: String = diagnostics.iter().filter(|it| it.is_error()).map(|it| it.rendered.as_str()).collect();
    if !errors.is_empty() {
        let kept = env::temp_dir().join(FILE_NAME);
        fs::write(&kept, source)?;
        bail!("the bundle does not compile; it is kept as {}\n{errors}", kept.display());
    }
    Ok(diagnostics)
}
