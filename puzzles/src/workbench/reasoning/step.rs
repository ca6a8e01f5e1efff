//! What the explainer gives out.

use crate::Grade;
use crate::prelude::*;

/// One deduction. It follows from the rules, the starting position, the steps before it and its clues.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The cells that lose values. A lemma has none.
    pub changes: Vec<Change>,
    /// The clues that it needs.
    pub clues: Vec<Clue>,
    /// The name of the rule or the technique that it uses; `contradiction` if a chain proves it, `lemma` if it
    /// is a part of a longer chain, and `search` where only that will do.
    pub rule: &'static str,
    /// If it supposes a value: that, what follows, and last what breaks. A lemma may stop before anything does.
    pub chain: Vec<Link>,
    /// The reasoning that it takes.
    pub grade: Grade,
    /// The step in at most 60 words.
    pub text: String,
    /// Whether the text leaves out the links of the chain, which are too many for it.
    pub is_abridged: bool,
    /// What it shows, in words and without the reasons: "r1c1 must be water".
    pub conclusion: String,
}

/// A part of a chain. The first is the supposition. Each later one follows from the rules, the links and the
/// steps before it, and its clues.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Link {
    /// The cells that would lose values. A contradiction has none.
    pub changes: Vec<Change>,
    /// The clues that it needs.
    pub clues: Vec<Clue>,
    /// The name of the rule that it uses, or `supposition`.
    pub rule: &'static str,
    /// The link in at most 25 words.
    pub text: String,
    /// In a contradiction, where it lies.
    pub broken: Vec<Place>,
}

/// A cell that loses values.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// Which cell.
    pub pos: Pos,
    /// The symbols still possible there.
    pub values: Vec<Symbol>,
    /// The symbols that this step rules out.
    pub lost: Vec<Symbol>,
}

impl Change {
    pub(super) fn fills(&self) -> bool {
        self.values.len() == 1
    }
}
