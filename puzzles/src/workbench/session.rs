//! A puzzle with its clues in force: solving, counting and comparing answers.

use super::reasoning::place;
use crate::engine::{Config, Limits, Model, Random, Solution, Solutions, Solver, Stats, Stopped, ValueOrder};
use crate::prelude::*;
use std::fmt::{self, Debug, Formatter};

/// A puzzle's model in a solver.
pub struct Session {
    pub(super) solver: Solver,
    pub(super) cells: Cells,
    count_by: Vec<Lit>,
}

/// The answers of a puzzle, one at a time.
pub struct Answers<'a> {
    solutions: Solutions<'a>,
    cells: &'a Cells,
}

/// Words that are debugged without quotes.
struct Words(String);

impl Debug for Words {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn answer(cells: &Cells, solution: Solution) -> Position {
    cells.map(|cell| Some(solution.get(cell)))
}

/// The literal of each value of each cell.
pub(super) fn cell_lits(cells: &Cells) -> Vec<Lit> {
    cells.values().iter().flat_map(Var::lits).collect()
}

/// The position in which each cell has the value whose literal `holds`, if one does.
pub(super) fn settled(cells: &Cells, holds: impl Fn(Lit) -> bool) -> Position {
    cells.map(|cell| cell.options().iter().find(|&&(_, lit)| holds(lit)).map(|&(symbol, _)| symbol))
}

impl Session {
    /// A session with the default search and no limits.
    pub fn new(puzzle: &dyn Puzzle) -> Result<Session, Failure> {
        Session::with(puzzle, Config::default(), Limits::default(), Model::new())
    }

    /// A session that builds in `spare`, an empty model: a new one, or one from [`recycle`](Session::recycle).
    pub fn with(puzzle: &dyn Puzzle, config: Config, limits: Limits, spare: Model) -> Result<Session, Failure> {
        let mut rules = Rules::with_fixed_clues(spare, limits);
        let cells = puzzle.model(&mut rules)?;
        let mut solver = Solver::with_config(rules.model, config);
        solver.limit(rules.limits);
        Ok(Session { solver, cells, count_by: rules.count_by })
    }

    /// A session whose answers are drawn at random.
    pub(crate) fn at_random(puzzle: &dyn Puzzle, random: &mut Random, limits: Limits) -> Result<Session, Failure> {
        let config = Config::default().with_seed(random.bits()).with_values(ValueOrder::Random);
        Session::with(puzzle, config, limits, Model::new())
    }

    /// The model that a session would solve, and its cells, for a solver of your own.
    pub fn build(puzzle: &dyn Puzzle, limits: Limits) -> Result<(Model, Cells), Failure> {
        let mut rules = Rules::with_fixed_clues(Model::new(), limits);
        let cells = puzzle.model(&mut rules)?;
        Ok((rules.model, cells))
    }

    /// The model, to [observe](Model::observe) its search.
    pub fn model(&mut self) -> &mut Model {
        self.solver.model()
    }

    /// The variable of each cell of the answer.
    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// Names the cells as hints do, so that a literal is [described](crate::engine::State::describe) as `r5c4 = water`.
    pub fn name_cells(&mut self, puzzle: &dyn Puzzle) {
        for (pos, cell) in self.cells.iter() {
            let values = cell.map(|symbol| Words(puzzle.name(symbol)));
            self.solver.model().name_var(&values, &place(puzzle, pos, None));
        }
    }

    /// One answer, if there is any.
    pub fn solve(&mut self) -> Result<Option<Position>, Stopped> {
        Ok(self.solver.solve()?.map(|solution| answer(&self.cells, solution)))
    }

    /// Every answer, each once.
    pub fn answers(&mut self) -> Answers<'_> {
        let lits = self.count_by.iter().copied().chain(cell_lits(&self.cells));
        Answers { solutions: self.solver.solutions(lits).sweeping(), cells: &self.cells }
    }

    /// The cells that all answers share, if there is any answer.
    pub fn common(&mut self) -> Result<Option<Position>, Stopped> {
        let Some(mut common) = self.solver.common(&cell_lits(&self.cells))? else { return Ok(None) };
        common.sort_unstable();
        Ok(Some(settled(&self.cells, |lit| common.binary_search(&lit).is_ok())))
    }

    /// For each cell, the symbols that it has in some answer, if there is any answer.
    pub fn candidates(&mut self) -> Result<Option<Grid<Vec<Symbol>>>, Stopped> {
        let exclusions: Vec<Lit> = cell_lits(&self.cells).into_iter().map(|lit| !lit).collect();
        let Some(mut excluded) = self.solver.common(&exclusions)? else { return Ok(None) };
        excluded.sort_unstable();
        Ok(Some(self.cells.map(|cell| {
            let possible = cell.options().iter().filter(|&&(_, lit)| excluded.binary_search(&!lit).is_err());
            possible.map(|&(symbol, _)| symbol).collect()
        })))
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.solver.stats()
    }

    /// An empty model in this session's memory.
    pub fn recycle(self) -> Model {
        self.solver.recycle()
    }
}

impl Answers<'_> {
    /// The next answer, if there is one.
    pub fn next_answer(&mut self) -> Result<Option<Position>, Stopped> {
        Ok(self.solutions.next_solution()?.map(|solution| answer(self.cells, solution)))
    }

    /// Passes over the next answer, and says whether there was one.
    pub fn skip(&mut self) -> Result<bool, Stopped> {
        Ok(self.solutions.next_solution()?.is_some())
    }
}
