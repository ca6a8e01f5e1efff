//! The lines under the rows of a `grid` that give its boxes, its variants and its title.
//!
//! ```text
//! boxes AABB ACCB ADCB DDDC
//! rule antiknight
//! cage 15 r1c1 r1c2
//! title "Any text, as in JSON"
//! ```

use super::variants::{Shape, VARIANTS};
use super::{BOXES, TEXTS, box_size, sudoku};
use crate::genre::*;
use crate::text::{join, remarks};

const BOXES_WORD: &str = "boxes";
const RULE_WORD: &str = "rule";
const BOX_LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The first word of a line in small letters and with no colon, and the rest.
fn split(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once([' ', '\t', ':']).unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim_start_matches([' ', '\t', ':']))
}

pub fn is_boxes(line: &Text) -> bool {
    let (word, rest) = split(line);
    let mut rows = rest.split_whitespace();
    word == BOXES_WORD && rows.next().is_some_and(|row| row.len() > 2 && row.len().abs_diff(1 + rows.count()) <= 1)
}

/// Whether a line is one of these, if perhaps a mistyped one. To pass over that as a title would change the puzzle.
pub fn is_one(line: &Text) -> bool {
    let (word, rest) = split(line);
    let mut words = Text::split_words(rest);
    let is_variant = |name: &str| VARIANTS.iter().any(|variant| variant.layer.name == name);
    let is_all_clue = words.clone().all(|word| read_cell(word).is_some() || word.parse::<usize>().is_ok());
    let has_cell = words.any(|word| read_cell(word).is_some());
    !remarks::has_marker(line)
        && (is_boxes(line)
            || (has_cell && (is_all_clue || is_variant(&word)))
            || (is_variant(&word) && is_all_clue && line.starts_with(char::is_lowercase))
            || (word == RULE_WORD
                && rest.starts_with(char::is_alphabetic)
                && (!rest.contains(' ') || line.starts_with(RULE_WORD)))
            || (TEXTS.iter().any(|layer| layer.name == word) && rest.starts_with('"')))
}

/// Reads all such lines that come next.
pub fn read(reader: &mut Reader, board: &mut Board) -> Result<(), ReadError> {
    while reader.peek_entry(0).is_some_and(is_one) {
        let line = reader.entry("a rule")?;
        read_line(&line, board)?;
    }
    Ok(())
}

fn read_line(line: &Text, board: &mut Board) -> Result<(), ReadError> {
    let (word, rest) = split(line);
    if let Some(&layer) = TEXTS.iter().find(|layer| layer.name == word) {
        let text: String =
            serde_json::from_str(rest).map_err(|_| line.expected("text in double quotes, as in JSON", rest))?;
        board.put(layer, Place::Board, Value::Text(text));
        return Ok(());
    }
    if word == BOXES_WORD {
        let (size, rows): (Size, Vec<Vec<char>>) =
            (board.size(), rest.split_whitespace().map(|row| row.chars().collect()).collect());
        if rows.len() != size.height || rows.iter().any(|row| row.len() != size.width) {
            return Err(line.expected(
                format_args!("{0} words of {0} letters, a letter for the box of each cell", size.width),
                rest,
            ));
        }
        board.set_rooms(BOXES, &Regions::of(&Grid::from_fn(size, |pos| rows[pos.y][pos.x])));
        return Ok(());
    }
    let is_rule = word == RULE_WORD;
    let (name, rest) = if is_rule { (rest.to_lowercase(), "") } else { (word, rest) };
    let Some(variant) = VARIANTS.iter().find(|variant| variant.layer.name == name) else {
        let known = VARIANTS.iter().filter(|variant| (variant.shape == Shape::Board) == is_rule);
        return Err(
            line.expected(format_args!("one of {}", join(known.map(|variant| variant.layer.name), ", ")), &name)
        );
    };
    let numbers: Vec<usize> = Text::split_words(rest).map_while(|word| word.parse().ok()).collect();
    let cell = |word| read_cell(word).ok_or_else(|| line.expected("any numbers, and then cells such as r1c1", word));
    let cells = Text::split_words(rest).skip(numbers.len()).map(cell).collect::<Result<_, _>>()?;
    variant.add(board, cells, numbers).map_err(|message| line.error(message))
}

/// Whether the boxes are rectangles of one size, and not whole lines.
pub fn has_regular_boxes(board: &Board) -> bool {
    let boxes = box_size(board);
    boxes.area() == board.size().width
        && boxes.width.min(boxes.height) > 1
        && sudoku(boxes, []).rooms(BOXES) == board.rooms(BOXES)
}

pub fn write(board: &Board) -> String {
    let mut lines = Vec::new();
    if !has_regular_boxes(board) {
        let boxes = board.rooms(BOXES);
        let letters = Grid::from_fn(board.size(), |pos| boxes.number(pos))
            .spell(|&number| BOX_LETTERS[number % BOX_LETTERS.len()].into());
        lines.push(format!("{BOXES_WORD} {}", join(letters.lines(), " ")));
    }
    for layer in TEXTS {
        lines.extend(
            board
                .get(layer, Place::Board)
                .map(|text| format!("{} {}", layer.name, serde_json::Value::from(layer.spell(text)))),
        );
    }
    lines.extend(VARIANTS.iter().flat_map(|variant| variant.items(board).map(|item| variant.spell(&item))));
    lines.into_iter().map(|line| line + "\n").collect()
}
