//! The files that a command writes, and the one rule for what they may replace.

use crate::{drafts, input};
use same_file::Handle;
use std::collections::HashMap;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// What kind of file an output is.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Sheet,
    Plot,
    Booklet,
    Table,
    Trace,
    Runs,
    SolverFile,
}

impl Content {
    /// For a kind that may replace its like: its name, and how it begins in every release.
    fn look(self) -> Option<(&'static str, &'static [u8])> {
        Some(match self {
            Content::Sheet => ("sheet", br#"<svg font-family="Helvetica, Arial, sans-serif" height=""#),
            Content::Plot => ("plot", br#"<svg font-family="Helvetica, Arial, sans-serif" font-size="12" height=""#),
            Content::Booklet => {
                ("booklet", b"%PDF-1.7\n%\x80\x80\x80\x80\n\n1 0 obj\n<<\n  /Type /Catalog\n  /Pages 2 0 R\n>>\n")
            }
            Content::Table => {
                ("table", b"heuristic,puzzle,seed,status,seconds,decisions,conflicts,propagations,restarts,objective\n")
            }
            Content::Trace => ("trace", br#"{"event":"search","name":""#),
            Content::Runs | Content::SolverFile => return None,
        })
    }

    /// Whether the file is one of this kind that cpz wrote.
    pub fn is_in(self, path: &Path) -> bool {
        let Some((_, expected)) = self.look() else { return false };
        let mut start = vec![0; expected.len()];
        path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == expected
    }
}

/// A file to write.
pub struct Output {
    /// The option that names it.
    flag: &'static str,
    path: PathBuf,
    content: Content,
    is_forced: bool,
}

impl Output {
    pub fn new(flag: &'static str, path: impl Into<PathBuf>, content: Content, is_forced: bool) -> Output {
        Output { flag, path: path.into(), content, is_forced }
    }

    /// Writes all of it.
    pub fn save(&self, bytes: impl AsRef<[u8]>) -> Result<(), String> {
        self.create()?.write_all(bytes.as_ref()).map_err(|error| self.failure(error))
    }

    /// Opens it, to be written piece by piece. If there is an old file to lose, this is a [draft](drafts).
    pub fn create(&self) -> Result<File, String> {
        let file = match (own_stream(&self.path), self.replaced_file()?) {
            (Some(stream), _) => stream.as_file().try_clone(),
            (None, Some(old)) => drafts::begin(old, self.content == Content::Runs),
            (None, None) => File::create(&self.path),
        };
        file.map_err(|error| self.failure(error))
    }

    /// The message for an error in writing. From here on, no draft can be trusted to be whole.
    pub fn failure(&self, error: io::Error) -> String {
        drafts::abandon();
        format!("cannot write {}: {error}", self.path.display())
    }

    /// The real path of the file that would be lost, if there is one. It is an error if the rule forbids that.
    fn replaced_file(&self) -> Result<Option<PathBuf>, String> {
        let has_content = self.path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0);
        if !has_content || own_stream(&self.path).is_some() {
            return Ok(None);
        }
        if !self.is_forced && !self.content.is_in(&self.path) {
            let why = match self.content.look() {
                Some((name, _)) => format!("is not a {name} that cpz wrote"),
                None => "already exists".into(),
            };
            return Err(format!("{} {why}; {} replaces it only with --force", self.path.display(), self.flag));
        }
        self.path.canonicalize().map(Some).map_err(|error| self.failure(error))
    }

    /// Opens it as for writing, and changes nothing in it. If that makes the file, it is added to `made`.
    fn probe(&self, made: &mut Vec<PathBuf>) -> Result<Handle, String> {
        if let Some(old) = self.replaced_file()? {
            drafts::beside(&old).map_err(|error| self.failure(error))?;
        }
        let is_new = !self.path.exists();
        let file = File::options().create(true).append(true).open(&self.path).map_err(|error| self.failure(error))?;
        if is_new {
            made.extend(self.path.canonicalize());
        }
        Handle::from_file(file).map_err(|error| self.failure(error))
    }
}

/// Standard output or error, if it is redirected to this file. A second opening would write over what is printed.
fn own_stream(path: &Path) -> Option<Handle> {
    let file = path.is_file().then(|| Handle::from_path(path))?.ok()?;
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == file)
}

/// Fails now, and not after the work, if an output is an input, may not replace what is there, cannot be written,
/// or is also another output. It leaves every file as it was.
pub fn claim<'a>(inputs: &[PathBuf], outputs: impl IntoIterator<Item = &'a Output>) -> Result<(), String> {
    let mut made = Vec::new();
    // The key is a hash of the file's handle, as a booklet may have more sheets than a process may keep open.
    let (mut flags, hasher) = (HashMap::new(), RandomState::new());
    let outcome = outputs.into_iter().try_for_each(|output @ Output { flag, path, .. }| {
        // Scripts may rely on `-` as a plain file name for `--csv` and `--plot`.
        if input::is_stdin(path) && !matches!(*flag, "--csv" | "--plot") {
            return Err(format!("{flag} takes the name of a file, and not `-`"));
        }
        input::protect(inputs, path)?;
        // To open and close a named pipe would end the program that reads it.
        if path.exists() && !path.is_file() && !path.is_dir() {
            return Ok(());
        }
        match flags.insert(hasher.hash_one(output.probe(&mut made)?), flag) {
            Some(earlier) => Err(format!("{earlier} and {flag} name the same file")),
            None => Ok(()),
        }
    });
    for empty_file in made {
        let _ = std::fs::remove_file(empty_file);
    }
    outcome
}
