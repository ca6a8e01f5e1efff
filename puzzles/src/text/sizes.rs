//! Where a typed board begins, and its size: from a line in any of its forms, or else from the rows.

use super::remarks;
use crate::prelude::*;

/// Whether a text can be one cell of a row.
pub(crate) type IsCell<'a> = &'a dyn Fn(&str) -> bool;

/// Whether a size or rows come next.
pub(crate) fn begins(reader: &mut Reader, is_cell: IsCell) -> bool {
    let is_remark = |line: &Text| remarks::is_comment_in_words(line) || remarks::is_rule(line);
    let next = |reader: &mut Reader| (1..).find(|&ahead| !reader.peek(ahead).is_some_and(is_remark)).unwrap_or(1);
    if reader.sees(is_size_line) {
        // Over an ID, a URL or another size, it is a title.
        let ahead = next(reader);
        let is_puzzle = |line: &Text| is_size_line(line) || (line.contains(':') && !has_label(line));
        return !reader.peek(ahead).is_some_and(|line| is_puzzle(line) || line.contains("://"));
    }
    if !reader.sees(|line| is_row(line, is_cell) || line.is_numeric()) {
        return begins_with_mistyped_row(reader, is_cell);
    }
    if loose_size(reader, 0).is_some() || loose_size(reader, 1).is_some() {
        return true;
    }
    // Rows that all look like comments are comments, if a space follows their marker.
    let (rows, _) = bare_rows(reader, is_cell);
    let (first, ahead) = (rows.first().map(row_length), next(reader));
    let has_twin = reader.peek(ahead).is_some_and(|line| is_row(line, is_cell) && Some(row_length(line)) == first);
    let begins_with_comment = rows.first().is_some_and(|row| remarks::has_marker(row)) && !has_twin;
    let are_comments = rows.iter().all(|row| remarks::has_marker(row)) && !may_be_walled_rows(&rows);
    (rows.len() > 1 || has_twin) && !begins_with_comment && !are_comments
}

/// Whether lines such as `#..1` could be rows with a wall at the left, as well as comments.
fn may_be_walled_rows(rows: &[Text]) -> bool {
    rows.iter().all(|row| remarks::has_marker(row) && !row.contains(' ')) && rows.iter().any(|row| row.contains('.'))
}

/// Whether a line that is not mostly cells may still be a row.
fn may_be_row(line: &Text) -> bool {
    let is_other = is_size_line(line) || line.contains(':') || remarks::is_rule(line) || remarks::has_marker(line);
    !is_other && (line.contains('.') || !remarks::is_prose(line))
}

/// Whether such a line is a row, since it touches one and has its length.
fn is_mistyped_row(line: &Text, row: &Text) -> bool {
    may_be_row(line) && row_length(line) == row_length(row) && line.line_number().abs_diff(row.line_number()) == 1
}

fn begins_with_mistyped_row(reader: &mut Reader, is_cell: IsCell) -> bool {
    let Some(first) = reader.peek(0).filter(|line| may_be_row(line)).cloned() else { return false };
    reader.peek(1).is_some_and(|next| is_row(next, is_cell) && is_mistyped_row(&first, next))
}

/// Whether a gap follows its first colon, as none does in an ID or a URL.
pub(crate) fn has_label(line: &Text) -> bool {
    line.split_once(':').is_some_and(|(_, rest)| rest.starts_with([' ', '\t', ',', ';']))
}

/// The numbers of a line that has nothing else but an `x` after the first, and whether it has that.
fn numbers(line: &Text) -> Option<(Vec<&str>, bool)> {
    let (first, rest) = line.split_once(['x', 'X', '×']).unwrap_or((line, ""));
    let words = |text| Text::split_words(text).collect::<Vec<_>>();
    let (first, rest) = (words(first), words(rest));
    let has_cross = line.contains(['x', 'X', '×']);
    let are_numbers = first.iter().chain(&rest).all(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    (are_numbers && (!has_cross || (first.len() == 1 && !rest.is_empty()))).then(|| ([first, rest].concat(), has_cross))
}

/// Whether it is `WxH`, of any size, and perhaps numbers after that.
pub(crate) fn is_size_line(line: &Text) -> bool {
    numbers(line).is_some_and(|(_, has_cross)| has_cross)
}

/// Whether a line is mostly cells, and so a row, if perhaps a mistyped one.
fn is_row(line: &Text, is_cell: IsCell) -> bool {
    let letters = line.words().flat_map(|word| word.matches(|_| true));
    let cells = letters.clone().filter(|letter| is_cell(letter) || letter.starts_with(char::is_numeric)).count();
    let has_cell_words = 2 * line.words().filter(|word| is_cell(word)).count() > line.words().count();
    let has_cell_letters = 2 * cells > letters.count() && !remarks::is_comment_in_words(line);
    (has_cell_words || has_cell_letters) && !line.contains(':') && !is_size_line(line)
}

fn row_length(line: &Text) -> usize {
    match line.words().count() {
        1 => line.words().map(|word| word.chars().count()).sum(),
        words => words,
    }
}

/// The rows that come next with no gap, and how many lines they take with the remarks among them.
fn bare_rows(reader: &mut Reader, is_cell: IsCell) -> (Vec<Text>, usize) {
    let first = reader.next_line_number();
    let is_comment = |line: &Text| remarks::is_comment_in_words(line) && !is_row(line, is_cell);
    let belongs =
        |line: &Text, ahead| line.line_number() == first + ahead && (is_row(line, is_cell) || is_comment(line));
    let block =
        (0..=2 * Size::LIMIT).map_while(|ahead| reader.peek(ahead).filter(|line| belongs(line, ahead)).cloned());
    let mut block: Vec<Text> = block.collect();
    // A line of dashes is a rule, unless a row of its length has dashes for empty cells.
    let is_like =
        |rule: &Text, row: &Text| row_length(row) == row_length(rule) && uses_dashes(std::slice::from_ref(row));
    let rule = block.iter().position(|line| remarks::is_rule(line) && !block.iter().any(|row| is_like(line, row)));
    block.truncate(rule.unwrap_or(block.len()));
    let length = block.len();
    block.retain(|line| !is_comment(line));
    (block, length)
}

/// The size, if the next one or two lines give it with no `x` and the row under them fits it; and how many lines that
/// is. The numbers may come in either order. So many `extra` ones follow them.
pub(crate) fn loose_size(reader: &mut Reader, extra: usize) -> Option<(Size, usize)> {
    let mut sides: Vec<usize> = Vec::new();
    for lines in 1..=2 {
        let line = reader.peek(lines - 1)?;
        let own_length = row_length(line);
        sides.extend(numbers(line)?.0.into_iter().map(|word| word.parse().unwrap_or(usize::MAX)));
        let row = reader.peek_after_remarks(lines).filter(|row| !is_size_line(row))?;
        if row.contains(':') {
            // A genre with no rows goes on with a label.
            let &[width, height] = &sides[..] else { return None };
            return (row.starts_with(char::is_lowercase) && has_label(row)).then_some((Size { width, height }, lines));
        }
        let width = row_length(row);
        // A line that is as long as the next may be a row itself.
        if width == own_length && extra == 0 {
            continue;
        }
        match sides[..sides.len().saturating_sub(extra)] {
            [a, b] if a == width || b == width => {
                return Some((Size { width, height: if a == width { b } else { a } }, lines));
            }
            [side] if side == width => return Some((Size::square(side), lines)),
            _ => {}
        }
    }
    None
}

/// The size of rows that have none over them.
fn size_of_rows(reader: &mut Reader, is_cell: IsCell) -> Result<Size, ReadError> {
    if !reader.sees(|line| is_row(line, is_cell)) && begins_with_mistyped_row(reader, is_cell) {
        return Err(reader.line("a row")?.unexpected("a row of the board, or its size"));
    }
    let (rows, length) = bare_rows(reader, is_cell);
    if let Some((line, _)) = reader.peek(length).zip(rows.last()).filter(|(line, last)| is_mistyped_row(line, last)) {
        return Err(line.unexpected("a row of the board"));
    }
    let Some(first) = rows.first() else { return Err(reader.line("the size")?.unexpected("the size, such as 8x6")) };
    let size = Size { width: row_length(first), height: rows.len() };
    let ask =
        |cause: &str| Err(first.error(format_args!("{cause}; put the size on a line over the rows, such as 8x6")));
    if size.width <= 2 && first.is_numeric() {
        return ask("this line could be a size or a row");
    }
    if may_be_walled_rows(&rows) {
        return ask("these lines could be comments or rows");
    }
    // A stray blank line, or a row that looks like a title, must not cut one board into two.
    let is_more = |line: &Text| is_row(line, is_cell) && row_length(line) == size.width && !remarks::has_marker(line);
    let mut goes_on = false;
    for ahead in length..length + 2 {
        let Some(line) = reader.peek(ahead).filter(|line| !is_size_line(line)) else { break };
        goes_on |= is_more(line);
    }
    if (goes_on && size.width != size.height) || size.height == 1 {
        return ask("cannot tell where this board ends");
    }
    Ok(size)
}

/// Reads the size in any of its forms. It returns the line too, if it has the `extra` numbers that are to follow.
pub(crate) fn read_size(reader: &mut Reader, is_cell: IsCell, extra: usize) -> Result<(Size, Option<Text>), ReadError> {
    let line_number = reader.next_line_number();
    let (size, line) = if reader.sees(is_size_line) {
        let line = reader.line("the size")?;
        let words = numbers(&line).unwrap_or_default().0;
        if let Some(surplus) = words.get(2 + extra) {
            return Err(line.expected("no further number after the size", surplus));
        }
        let [width, height] = [words[0], words[1]].map(|side| side.parse().unwrap_or(usize::MAX));
        (Size { width, height }, Some(Text::new(line_number, &words[2..].join(" "))))
    } else if let Some((size, lines)) = loose_size(reader, extra) {
        (1..lines).for_each(|_| reader.skip());
        let line = reader.line("the size")?;
        let words: Vec<&str> = line.words().collect();
        (size, Some(Text::new(line_number, &words[words.len().saturating_sub(extra)..].join(" "))))
    } else {
        (size_of_rows(reader, is_cell)?, None)
    };
    if ![size.width, size.height].iter().all(|side| (1..=Size::LIMIT).contains(side)) {
        let message = format!("expected a size with 1 to {} cells a side, found {size}", Size::LIMIT);
        return Err(ReadError { line: line_number, message });
    }
    Ok((size, line))
}

/// Whether some rows have dashes for empty cells, so that a line of dashes among them is a row.
pub(super) fn uses_dashes(rows: &[Text]) -> bool {
    rows.iter().any(|row| row.contains('-') && !remarks::is_rule(row))
}
