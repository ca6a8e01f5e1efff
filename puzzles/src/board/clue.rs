//! The names of clues.

use crate::{Line, Pos};
use std::fmt;

/// The name of something that a puzzle tells. It prints as `fleet`, `left:3` or `cell:4,0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Clue {
    /// What sort of clue it is.
    pub name: &'static str,
    /// What it is about.
    pub place: Place,
}

/// What a clue or a rule is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Place {
    /// One cell.
    Cell(Pos),
    /// A row or a column.
    Line(Line),
    /// The whole board.
    Board,
    /// The [region](crate::Regions) whose first cell this is.
    Region(Pos),
    /// A node of the lattice of [corners](crate::Size::corners).
    Corner(Pos),
    /// The side that two cells share, the left or upper cell first.
    Between(Pos, Pos),
    /// The path with this number among those of its [layer](crate::genre::Layer::paths).
    Path(usize),
}

impl From<Pos> for Place {
    fn from(pos: Pos) -> Place {
        Place::Cell(pos)
    }
}

impl From<Line> for Place {
    fn from(line: Line) -> Place {
        Place::Line(line)
    }
}

/// `r1c5`, `row 3`, `the board` or `the region at r1c5`.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Place::Cell(pos) => pos.fmt(f),
            Place::Line(line) => line.fmt(f),
            Place::Board => f.write_str("the board"),
            Place::Region(first) => write!(f, "the region at {first}"),
            Place::Corner(node) => write!(f, "the top left corner of {node}"),
            Place::Between(a, b) => write!(f, "the side between {a} and {b}"),
            Place::Path(number) => write!(f, "path {}", number + 1),
        }
    }
}

impl Clue {
    /// A clue of any sort.
    pub const fn new(name: &'static str, place: Place) -> Clue {
        Clue { name, place }
    }

    /// `cell:X,Y`
    pub fn cell(pos: Pos) -> Clue {
        Clue::new("cell", Place::Cell(pos))
    }

    /// `row:Y` or `column:X`
    pub fn line(line: Line) -> Clue {
        Clue::at(line.into())
    }

    /// The clue that is named after the sort of its place, such as `cell:X,Y` or `region:X,Y`. JSON names places so.
    pub fn at(place: Place) -> Clue {
        let name = match place {
            Place::Cell(_) => "cell",
            Place::Line(Line::Row(_)) => "row",
            Place::Line(Line::Column(_)) => "column",
            Place::Board => "board",
            Place::Region(_) => "region",
            Place::Corner(_) => "corner",
            Place::Between(..) => "edge",
            Place::Path(_) => "path",
        };
        Clue::new(name, place)
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.place {
            Place::Cell(pos) | Place::Region(pos) | Place::Corner(pos) => {
                write!(f, "{}:{},{}", self.name, pos.x, pos.y)
            }
            Place::Line(line) => write!(f, "{}:{}", self.name, line.index()),
            Place::Between(a, b) => write!(f, "{}:{},{}-{},{}", self.name, a.x, a.y, b.x, b.y),
            Place::Path(number) => write!(f, "{}:{number}", self.name),
            Place::Board => f.write_str(self.name),
        }
    }
}
