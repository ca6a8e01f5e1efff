//! Clues as people type them, and as the formats of other programs number them.

use super::{Content, Layer, Mark, Value};
use crate::prelude::*;
use crate::text::{join, list};

/// By the edge that they point at.
const ARROWS: [(char, Edge); 4] = [('<', Edge::Left), ('^', Edge::Top), ('>', Edge::Right), ('v', Edge::Bottom)];

/// Reads a cell as it prints: `r1c1` is at the top left.
pub(crate) fn read_cell(word: &str) -> Option<Pos> {
    let (row, column) = word.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    let index = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
    Some(Pos { x: index(column)?, y: index(row)? })
}

/// The mark that a text stands for. Its case counts only where that tells two marks apart.
fn find_mark(marks: &[Mark], text: &str) -> Option<Mark> {
    let exact = marks.iter().find(|mark| mark.is_typed_as(text));
    exact.or_else(|| marks.iter().find(|mark| mark.spelling().eq_ignore_ascii_case(text))).copied()
}

impl Layer {
    /// A value as it is typed: `3`, `W`, `?`, the list `2.1`, the arrow `3>`, or the path `15 r1c1 r1c2`.
    pub fn spell(self, value: &Value) -> String {
        match value {
            Value::Hidden => self.hidden.map_or("?".into(), Mark::spelling),
            Value::Number(number) => number.to_string(),
            Value::Sign(symbol) => self.mark(value).unwrap_or(Mark::plain(*symbol)).spelling(),
            Value::List(numbers) if numbers.is_empty() => "0".into(),
            Value::List(numbers) => join(numbers, "."),
            Value::Arrow(number, towards) => format!("{number}{}", ARROWS[*towards as usize].0),
            Value::Marked(number, symbol) => format!("{number}{}", self.spell(&Value::Sign(*symbol))),
            Value::Text(text) => text.clone(),
            Value::Path(cells, numbers) => {
                join(numbers.iter().map(usize::to_string).chain(cells.iter().map(Pos::to_string)), " ")
            }
        }
    }

    /// Reads what [`spell`](Layer::spell) writes. It is `Some(None)` for no clue, and `None` for what cannot be read.
    pub fn read(self, text: &str) -> Option<Option<Value>> {
        let is_hidden = self.hidden.is_some() && (text == "?" || text == self.spell(&Value::Hidden));
        let value = match self.content {
            Content::Text => Value::Text(text.into()),
            _ if text == "." => return Some(None),
            _ if is_hidden => Value::Hidden,
            Content::Numbers | Content::Rooms => return self.value(Numeral::Is(text.parse().ok()?)),
            Content::Signs(marks) => match find_mark(marks, text) {
                None if text == "0" => return Some(None),
                mark => mark?.into(),
            },
            Content::Lists if text == "0" => Value::List(Vec::new()),
            Content::Lists => {
                Value::List(text.split(['.', ' ']).map(|number| number.parse().ok()).collect::<Option<_>>()?)
            }
            Content::Arrows => {
                let &(arrow, towards) = ARROWS.iter().find(|&&(arrow, _)| text.ends_with(arrow))?;
                Value::Arrow(text.strip_suffix(arrow)?.parse().ok()?, towards)
            }
            Content::Marked(marks) => match text.find(|letter: char| !letter.is_ascii_digit()) {
                Some(end) => Value::Marked(text[..end].parse().ok()?, find_mark(marks, text[end..].trim())?.symbol),
                None => Value::Number(text.parse().ok()?),
            },
            Content::Paths => {
                let numbers: Vec<usize> = text.split(' ').map_while(|word| word.parse().ok()).collect();
                let cells = text.split(' ').skip(numbers.len()).map(read_cell);
                Value::Path(cells.collect::<Option<_>>()?, numbers)
            }
        };
        self.admits(&value).then_some(Some(value))
    }

    /// What [`read`](Layer::read) takes, for a message.
    pub(crate) fn legend(self) -> String {
        let numbers = format!("from {} to {}", self.least, self.most);
        let values = match self.content {
            Content::Numbers => vec![format!("a number {numbers}")],
            Content::Rooms => return "the letter or the number of a region".into(),
            Content::Signs(marks) => marks.iter().map(|mark| format!("`{}`", mark.spelling())).collect(),
            Content::Lists => vec![format!("numbers {numbers}, such as `2.1`")],
            Content::Arrows => vec![format!("a number {numbers} and one of `<^>v`")],
            Content::Marked(marks) => {
                let letters = join(marks.iter().map(|mark| mark.spelling()), "");
                vec![format!("a number {numbers} and perhaps one of `{letters}`")]
            }
            Content::Paths => return "cells such as `r1c1 r1c2`, perhaps after numbers".into(),
            Content::Text => return "text".into(),
        };
        let hidden = self.hidden.map(|_| format!("`{}`", self.spell(&Value::Hidden)));
        list(["`.`".to_owned()].into_iter().chain(hidden).chain(values), "or")
    }

    /// The value that a format's numeral stands for, as [`read`](Layer::read) gives it. Where a number cannot be
    /// hidden, a question mark says nothing.
    pub(crate) fn value(self, numeral: Numeral) -> Option<Option<Value>> {
        let value = match (numeral, self.content) {
            (Numeral::Blank, _) => return Some(None),
            (Numeral::Is(0), _) if self.least > 0 => return Some(None),
            (Numeral::Hidden, Content::Numbers) if self.hidden.is_none() => return Some(None),
            (Numeral::Hidden, _) => Value::Hidden,
            (Numeral::Is(number), Content::Signs(marks)) => Value::from(*marks.get(number.checked_sub(self.least)?)?),
            (Numeral::Is(number), _) => Value::Number(number),
        };
        self.admits(&value).then_some(Some(value))
    }

    /// The reverse of [`value`](Layer::value), as far as a numeral can tell it.
    pub(crate) fn numeral(self, value: Option<&Value>) -> Numeral {
        match value {
            Some(Value::Hidden) => Numeral::Hidden,
            Some(&Value::Sign(symbol)) => {
                self.marks().iter().position(|mark| mark.symbol == symbol).map(|at| self.least + at).into()
            }
            _ => value.and_then(Value::number).into(),
        }
    }
}
