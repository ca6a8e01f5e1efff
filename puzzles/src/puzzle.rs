//! What a puzzle gives.

use crate::board::NO_LINE;
use crate::prelude::*;
use std::any::Any;

/// The answer variables of a puzzle.
pub type Cells = Grid<Var<Symbol>>;

/// One puzzle of some kind. A [`Board`](crate::genre::Board) has all of this from its genre; implement it by hand only
/// for what layers and laws cannot say. The first three methods are enough to solve, count, explain and show it.
pub trait Puzzle: Any + Send + Sync {
    /// The size of the answer grid.
    fn size(&self) -> Size;

    /// What a cell of the answer may hold.
    fn symbols(&self) -> Vec<Symbol>;

    /// Posts the rules and the clues, and returns the answer variables.
    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure>;

    /// For a puzzle whose answer is lines: the lattice that its answer grid writes down. Hints then speak of
    /// its segments.
    fn lattice(&self) -> Option<Lattice> {
        None
    }

    /// The cells that are printed filled in, for the default picture and the default words.
    fn given(&self) -> Position {
        Grid::filled(self.size(), None)
    }

    /// The symbol that a person need not write in, such as water: on the web page, a grid is finished once it
    /// would be right with this in every open cell. On a lattice it is that for no line.
    fn background(&self) -> Option<Symbol> {
        self.lattice().map(|_| NO_LINE)
    }

    /// Each rule that a position breaks so far, and where; `None` if the puzzle has no checker.
    /// It uses no engine code, so that it is a second opinion.
    fn check(&self, _position: &Position) -> Option<Vec<String>> {
        None
    }

    /// The same as data. By default the faults have no law and no places.
    fn faults(&self, position: &Position) -> Option<Vec<Fault>> {
        let fault = |text| Fault { law: "the rules", places: Vec::new(), text };
        Some(self.check(position)?.into_iter().map(fault).collect())
    }

    /// The board with its clues, filled in as far as `position` is.
    fn picture(&self, position: &Position) -> Picture {
        let Some(lattice) = self.lattice() else { return Picture::of_symbols(&self.given(), position) };
        let mut picture = Picture::new(Grid::filled(lattice.board(), Glyph::default()));
        if lattice.is_of_corners() {
            picture.dots();
        }
        picture.lines(&lattice.lines(position));
        picture
    }

    /// A symbol in words, to follow "is": "water", "a tent".
    fn name(&self, symbol: Symbol) -> String {
        match self.lattice() {
            Some(_) => ["empty", "drawn", "drawn twice"][symbol.lines()].into(),
            None => symbol.to_string(),
        }
    }

    /// A place of the answer grid in words, if it is not just its cell or segment. Places with one name are
    /// told once.
    fn place_name(&self, _place: Pos) -> Option<String> {
        None
    }

    /// A clue as a statement: "row 3 has two tents".
    fn describe(&self, _clue: Clue) -> Option<String> {
        None
    }

    /// The name of the rule that a clue is an instance of: "a number counts the tents in its line".
    fn clue_rule(&self, _clue: Clue) -> &'static str {
        "every clue holds"
    }

    /// What a clue would have to be for this answer, such as "3": for the [repairs](crate::Repair) of a puzzle.
    /// With `None`, it is to be left out.
    fn clue_in(&self, _clue: Clue, _answer: &Position) -> Option<String> {
        None
    }

    /// Why a deduction holds, to go before ", so ...". Without it, the clues are described.
    fn reason(&self, _deduction: &Deduction) -> Option<String> {
        None
    }

    /// What solvers call a deduction, such as "overlap". One with no changes is the end of a short chain.
    fn technique(&self, _deduction: &Deduction) -> Option<&'static str> {
        None
    }

    /// What breaks at the end of a chain, to follow "but then", where the [checker](Puzzle::check) does not see
    /// it because values are only excluded. The deduction has no changes.
    fn breach(&self, _deduction: &Deduction) -> Option<String> {
        None
    }

    /// How many rounds of inferences, from a supposed value to its contradiction, are still
    /// [medium](crate::Grade::Medium). Lower it where one inference does a lot.
    fn lookahead(&self) -> usize {
        4
    }

    /// Whether people note down the values that a cell can still hold. If there are too many for that, a hint tells
    /// what follows directly only once it fills a cell.
    fn has_candidates(&self) -> bool {
        true
    }

    /// Whether the generator may leave this clue out.
    fn can_drop(&self, _clue: Clue) -> bool {
        false
    }

    /// Leaves out a clue that [`can_drop`](Puzzle::can_drop) allows.
    fn drop_clue(&mut self, _clue: Clue) {}

    /// The puzzle as a game, if it is played move by move.
    fn game(&mut self) -> Option<&mut dyn Game> {
        None
    }
}

/// Turn-by-turn play. The puzzle itself is the state of the game.
pub trait Game {
    /// Makes the next move towards `answer` and returns its line; `None` once the board is full.
    fn play(&mut self, answer: &Position) -> Option<String>;

    /// Whether no move is left.
    fn is_over(&self) -> bool;

    /// Takes over the board that the referee sends for the next turn.
    fn read_turn(&mut self, reader: &mut Reader) -> Result<(), ReadError>;
}
