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

fn is_variant(word: &str) -> bool {
    VARIANTS.iter().any(|variant| variant.layer.name == word)
}

/// Whether a line is one of these wherever it stands. No title looks like that.
pub fn is_rule_line(line: &Text) -> bool {
    let (word, rest) = split(line);
    let words = Text::split_words(rest);
    let has_cell = words.clone().any(|word| read_cell(word).is_some());
    let is_clue = has_cell && is_variant(&word);
    let is_misspelt_clue = has_cell
        && !line.contains(':')
        && words.clone().all(|word| read_cell(word).is_some() || word.parse::<usize>().is_ok());
    let is_board_rule = word == RULE_WORD
        && (is_variant(&rest.to_lowercase()) || (line.starts_with("rule ") && rest.starts_with(char::is_alphabetic)));
    let is_text = TEXTS.iter().any(|layer| line.strip_prefix(layer.name).is_some_and(|rest| rest.starts_with(" \"")));
    !remarks::has_marker(line) && (is_boxes(line) || is_clue || is_misspelt_clue || is_board_rule || is_text)
}

/// Whether a line right under a puzzle may be meant as a rule. To pass over that as a title would change the puzzle.
fn may_be_rule_line(line: &Text) -> bool {
    let (word, _) = split(line);
    let letters = line.to_lowercase().replace([' ', '-', '_'], "");
    let is_cell_name =
        |signs: &[u8]| matches!(signs, [b'r', row, b'c', column] if row.is_ascii_digit() && column.is_ascii_digit());
    let names_cell = letters.as_bytes().windows(4).any(is_cell_name) && !line.contains(':');
    let has_keyword =
        (is_variant(&word) || word == BOXES_WORD) && (line.starts_with(char::is_lowercase) || line.contains(','));
    let names_board_rule =
        VARIANTS.iter().any(|variant| variant.shape == Shape::Board && variant.layer.name == letters);
    !remarks::has_marker(line) && (names_cell || has_keyword || names_board_rule)
}

/// Reads all such lines that follow the line with the number `last`.
pub fn read(reader: &mut Reader, board: &mut Board, mut last: usize) -> Result<(), ReadError> {
    while reader
        .peek_entry(0)
        .is_some_and(|line| is_rule_line(line) || (line.line_number() == last + 1 && may_be_rule_line(line)))
    {
        let line = reader.entry("a rule")?;
        read_line(&line, board)?;
        last = line.line_number();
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
    let rest = rest.split(" #").next().unwrap_or_default().replace(':', " ");
    let rest = rest.trim();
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
        let known = VARIANTS.iter().filter(|variant| (variant.shape == Shape::Board) == (is_rule || rest.is_empty()));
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
