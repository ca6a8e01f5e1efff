//! Pictures in black and white, as rows of text.

use super::remarks;
use crate::prelude::*;

impl Reader<'_> {
    /// Reads rows of `#` and `.` up to the end of the input: whether each cell is dark.
    pub fn picture(&mut self) -> Result<Grid<bool>, ReadError> {
        self.skip_while(remarks::is_comment_in_words);
        let mut line = self.line("the first row of a picture")?;
        let width = line.words().map(|word| word.chars().count()).sum();
        let cell = |cell: &str| match cell {
            "#" | "X" | "x" | "*" | "1" | "█" => Some(true),
            "." | "-" | "_" | "0" => Some(false),
            _ => None,
        };
        let mut cells = Vec::new();
        loop {
            if !(1..=Size::LIMIT).contains(&width) || cells.len() == width * Size::LIMIT {
                return Err(line.error(format_args!("a picture has 1 to {} cells a side", Size::LIMIT)));
            }
            cells.extend(line.cells(width, "`#` for a filled cell or `.` for an empty one", cell)?);
            self.skip_while(remarks::is_comment_in_words);
            if self.is_at_end() {
                return Ok(Grid::from_cells(Size { width, height: cells.len() / width }, cells));
            }
            line = self.line("a row")?;
        }
    }
}
