//! Clues that count a symbol along rows and columns.

use crate::prelude::*;

/// How many cells of each row and column hold one symbol: the clues of many puzzles, with their
/// constraints, checks, words and margins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tallies {
    /// What is counted.
    pub symbol: Symbol,
    /// The count for each row, where it is given.
    pub rows: Vec<Option<usize>>,
    /// The count for each column, where it is given.
    pub columns: Vec<Option<usize>>,
    noun: Noun,
    row_clue_name: &'static str,
    column_clue_name: &'static str,
}

impl Tallies {
    /// Clues named `row:Y` and `column:X`. `nouns` are the words for one and for several of the symbol.
    pub fn new(
        symbol: Symbol,
        nouns: [&'static str; 2],
        rows: Vec<Option<usize>>,
        columns: Vec<Option<usize>>,
    ) -> Tallies {
        Tallies { symbol, rows, columns, noun: Noun::new(nouns), row_clue_name: "row", column_clue_name: "column" }
    }

    /// Gives the clues of rows and of columns other names.
    pub fn named(self, rows: &'static str, columns: &'static str) -> Tallies {
        Tallies { row_clue_name: rows, column_clue_name: columns, ..self }
    }

    /// Gives every line the count that it has in `answer`.
    pub fn count(&mut self, answer: &Position) {
        let count = |line| Some(answer.line(line).filter(|&&cell| cell == Some(self.symbol)).count());
        self.rows = (0..answer.size().height).map(Line::Row).map(count).collect();
        self.columns = (0..answer.size().width).map(Line::Column).map(count).collect();
    }

    /// The count of a line, if it is given.
    pub fn get(&self, line: Line) -> Option<usize> {
        match line {
            Line::Row(y) => *self.rows.get(y)?,
            Line::Column(x) => *self.columns.get(x)?,
        }
    }

    /// The name of a line's clue.
    pub fn clue(&self, line: Line) -> Clue {
        let name = match line {
            Line::Row(_) => self.row_clue_name,
            Line::Column(_) => self.column_clue_name,
        };
        Clue::new(name, Place::Line(line))
    }

    /// Each line that has a count, with it.
    pub fn iter(&self) -> impl Iterator<Item = (Line, usize)> {
        let lines = Size { width: self.columns.len(), height: self.rows.len() }.lines();
        lines.filter_map(|line| Some((line, self.get(line)?)))
    }

    /// The total of the rows of a board, and that of its columns, where each of them has a count.
    pub fn totals(&self, size: Size) -> impl Iterator<Item = Total> {
        let rows = self.total("the rows", (0..size.height).map(Line::Row));
        let columns = self.total("the columns", (0..size.width).map(Line::Column));
        rows.into_iter().chain(columns)
    }

    fn total(&self, name: &'static str, lines: impl Iterator<Item = Line> + Clone) -> Option<Total> {
        let counts = lines.clone().map(|line| self.get(line));
        let is_complete = counts.clone().all(|count| count.is_some());
        is_complete.then(|| Total::new(name, lines.map(|line| self.clue(line)), counts.flatten()))
    }

    /// Posts a sum for each clue, and that the rows and the columns have one total.
    pub fn post(&self, rules: &mut Rules, cells: &Cells) -> Result<(), Failure> {
        rules.agree(self.noun.plural, self.totals(cells.size()));
        for (line, count) in self.iter() {
            rules
                .clue(self.clue(line))
                .cardinality(cells.line(line).map(|cell| cell.is(self.symbol)), count..=count)?;
        }
        Ok(())
    }

    /// The lines that have too many already, or too little room left.
    pub fn check(&self, position: &Position) -> impl Iterator<Item = String> {
        self.iter().filter_map(|(line, count)| {
            let parts = position.size().line(line).map(|pos| position.count_at(pos, self.symbol));
            let has = self.noun.shortfall(count, possible_total(parts, 1))?;
            Some(format!("{line} {has}, but its clue is {count}"))
        })
    }

    /// The line and the count of a clue, if it is one of these.
    fn find(&self, clue: Clue) -> Option<(Line, usize)> {
        let Place::Line(line) = clue.place else { return None };
        self.get(line).filter(|_| self.clue(line) == clue).map(|count| (line, count))
    }

    /// For [`Puzzle::describe`], if the clue is one of these.
    pub fn describe(&self, clue: Clue) -> Option<String> {
        self.find(clue).map(|(line, count)| format!("{line} has {}", self.noun.amount(count)))
    }

    /// For [`Puzzle::clue_in`], if the clue is one of these.
    pub fn clue_in(&self, clue: Clue, answer: &Position) -> Option<String> {
        let (line, _) = self.find(clue)?;
        Some(answer.line(line).filter(|&&cell| cell == Some(self.symbol)).count().to_string())
    }

    /// For [`Puzzle::reason`], if the deduction applies one of these clues.
    pub fn reason(&self, deduction: &Deduction) -> Option<String> {
        let (line, count) = self.find(deduction.applied_clue()?)?;
        self.noun.reason(line.into(), count, self.symbol, deduction, |pos| line.contains(pos))
    }

    /// For [`Puzzle::drop_clue`]: forgets the clue, if it is one of these.
    pub fn drop_clue(&mut self, clue: Clue) {
        match self.find(clue) {
            Some((Line::Row(y), _)) => self.rows[y] = None,
            Some((Line::Column(x), _)) => self.columns[x] = None,
            None => {}
        }
    }

    /// Writes the counts along two edges of a picture.
    pub fn draw(&self, picture: &mut Picture, rows: Edge, columns: Edge) {
        picture.margin(rows, &self.rows);
        picture.margin(columns, &self.columns);
    }
}
