//! Dividing a puzzle's search among threads or processes.

use super::fact::Fact;
use crate::Session;
use crate::engine::{Limits, Model, Reasoner};
use crate::prelude::*;

/// A share of a puzzle's search: the answers in which some cells do, or do not, hold some symbols.
///
/// It comes from [`Session::parts`], and suits any session of the same puzzle. The default is the whole search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Part {
    facts: Vec<Fact>,
}

impl Part {
    /// The answers that agree with the filled cells of a position.
    pub(crate) fn agreeing_with(position: &Position) -> Part {
        Part { facts: position.known().map(|(pos, symbol)| Fact::filled(pos, symbol)).collect() }
    }
}

impl Session {
    /// Divides the search into about `count` parts. Each answer lies in exactly one.
    ///
    /// The division is the same every time, in whatever order the model makes its variables or lists their values.
    ///
    /// ```
    /// use cpz_puzzles::{Registry, Session, engine::Limits};
    ///
    /// let puzzle = Registry::builtin().get("sudoku").unwrap().parse(&". . . .\n".repeat(4))?;
    /// let mut session = Session::new(&*puzzle)?;
    /// let mut count = 0;
    /// for part in Session::parts(&*puzzle, 8, Limits::default())? {
    ///     let mut answers = session.within_part(&part).answers();
    ///     while answers.skip()? {
    ///         count += 1;
    ///     }
    /// }
    /// assert_eq!(count, 288);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parts(puzzle: &dyn Puzzle, count: usize, limits: Limits) -> Result<Vec<Part>, Failure> {
        let mut rules = Rules::with_fixed_clues(Model::new(), limits);
        let cells = puzzle.model(&mut rules)?;
        let candidates: Vec<Lit> = Fact::all(&cells).iter().map(|fact| fact.lit(&cells)).collect();
        let cubes = Reasoner::new(rules.model).limit(rules.limits).split(&candidates, count)?;

        let fact_of = Fact::by_lit(&cells);
        Ok(cubes.iter().map(|cube| Part { facts: cube.iter().map(|lit| fact_of[lit]).collect() }).collect())
    }

    /// The questions that follow see only this part, in place of any set before.
    /// It must be a part of this session's puzzle.
    pub fn within_part(&mut self, part: &Part) -> &mut Session {
        self.solver.assume(part.facts.iter().map(|fact| fact.lit(&self.cells)));
        self
    }
}
