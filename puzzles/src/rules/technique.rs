//! Techniques that look at the candidates, as a person does, and name what they find.

use super::Rules;
use crate::Grade;
use crate::engine::{Lit, State};

/// One use of a technique. See [`Rules::technique`].
#[derive(Clone, Debug)]
pub struct Finding {
    /// The technique's name, such as "X-Wing".
    pub name: &'static str,
    /// Why it holds, to go before ", so ...".
    pub why: String,
    /// The literals that it rests on: of cells, and the [selectors](Rules::selector) of clues. It counts only if they
    /// all hold.
    pub premises: Vec<Lit>,
    /// The literals of cells that follow from those by the rules.
    pub conclusions: Vec<Lit>,
}

/// A technique, as the function that finds its uses.
pub(crate) struct Technique {
    pub grade: Grade,
    pub find: Box<Find>,
}

type Find = dyn Fn(&State) -> Vec<Finding> + Send + Sync;

impl Rules {
    /// Whether this build has any use for the techniques of a grade. A search has none.
    pub fn wants(&self, grade: Grade) -> bool {
        self.hardest.is_some_and(|hardest| grade <= hardest)
    }

    /// Adds a technique, for what a [redundant rule](super::Rule::graded) cannot say. Hints turn to it when nothing of
    /// a lower grade is left, and no technique that was added before it. It cannot be extreme.
    pub fn technique(&mut self, grade: Grade, find: impl Fn(&State) -> Vec<Finding> + Send + Sync + 'static) {
        self.techniques.push(Technique { grade, find: Box::new(find) });
    }
}
