//! The kinds of puzzle, and new puzzles of them.

use crate::source::{Source, kind_named};
use crate::{REGISTRY, limits};
use anyhow::{Context, Result, anyhow};
use cpz_puzzles::{Grade, Kind, Puzzle, Request, Size};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct Catalogue {
    kinds: Vec<KindInfo>,
    grades: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct KindInfo {
    name: String,
    title: String,
    rules: String,
    can_generate: bool,
    /// The text of a small puzzle.
    example: Option<String>,
    /// The usual size.
    size: String,
    /// The name and the help of each of the generator's own options.
    options: Vec<(String, String)>,
}

impl Catalogue {
    pub fn new() -> Catalogue {
        let info = |kind: &Kind| KindInfo {
            name: kind.name.into(),
            title: kind.title.clone(),
            rules: kind.rules.clone(),
            can_generate: kind.can_generate(),
            example: kind.examples.first().map(|&text| text.into()),
            size: kind.size.to_string(),
            options: kind.options.iter().map(|&(name, help)| (name.into(), help.into())).collect(),
        };
        Catalogue {
            kinds: REGISTRY.kinds().iter().map(info).collect(),
            grades: Grade::NAMED.iter().map(|&(name, _)| name.into()).collect(),
        }
    }
}

/// What to generate, as it was typed.
#[derive(Deserialize, Tsify)]
pub struct Order {
    pub kind: String,
    pub size: String,
    pub grade: String,
    pub seed: String,
    /// Values for the kind's own options, by name.
    pub options: Vec<(String, String)>,
}

impl Order {
    pub fn generate(&self) -> Result<Source> {
        let kind = kind_named(&self.kind)?;
        let puzzle = kind.generate(&self.request(kind)?, 0, &limits())?;
        Ok(Source { kind: kind.name.into(), text: text_to_edit(kind, &*puzzle)? })
    }

    fn request(&self, kind: &Kind) -> Result<Request> {
        let size = read_size(&self.size)?;
        let &(_, grade) = Grade::NAMED.iter().find(|&&(name, _)| name == self.grade).context("no such grade")?;
        let mut request = Request::new(size, grade);
        request.seed =
            self.seed.parse().with_context(|| format!("expected a whole number as the seed, found `{}`", self.seed))?;
        for &(name, _) in &kind.options {
            let given = self.options.iter().find(|(given, value)| given == name && !value.is_empty());
            request.options.extend(given.map(|(_, value)| (name, value.clone())));
        }
        Ok(request)
    }
}

/// The page's heading writes a size as `6 × 6`.
pub fn read_size(text: &str) -> Result<Size> {
    let sides: Vec<&str> = text.split(['x', '×']).map(str::trim).collect();
    sides.join("x").parse().map_err(|what| anyhow!("expected {what}, found `{text}`"))
}

/// A format of several lines is easier to edit than an ID or a URL.
fn text_to_edit(kind: &Kind, puzzle: &dyn Puzzle) -> Result<String> {
    let in_lines =
        kind.formats.iter().filter(|format| !format.is_one_line).find_map(|format| format.write(puzzle).ok());
    match in_lines {
        Some(text) => Ok(text),
        None => kind.write(puzzle).map_err(anyhow::Error::msg),
    }
}
