//! The format `grid`, which every genre has from its layers.
//!
//! The size comes first, with any number on the whole board after it. Then come the rows of the first layer on cells or
//! corners, and those of any rooms. Each other layer that has clues follows under its name.
//!
//! ```text
//! 3x2
//! . T .
//! . . .
//! rows: 1 0                 a margin; with several, `left:`, `top:`, `right:` and `bottom:`
//! signs: < r1c1 r1c2        a clue on an edge, in a region or along a path, one to a line
//! circles:                  further cells or corners, whose rows follow
//! ```

use super::{join, remarks, sizes, typed};
use crate::genre::{Board, Content, Genre, Layer, Sites, Value, read_cell};
use crate::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

const ROOM_LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn format(genre: &Arc<Genre>) -> Format {
    let (genre, first) = (genre.clone(), unlabelled(&genre.layers).first().copied());
    // Any word is a room's label, so those rows need their size.
    let is_cell = move |text: &str| {
        first.is_some_and(|layer| !layer.is_of_rooms() && (text == "-" || layer.read(text).is_some()))
    };
    // Clues that stand over the size must not pass for a title.
    let blank = Board::new(&genre, Size::square(1));
    let is_label = move |word: &str| labelled(&blank).iter().any(|(label, ..)| label == word);
    let is_section = move |line: &Text| sizes::has_label(line) && has_clues(line) && is_label(&split_label(line).0);
    let begins = move |reader: &mut Reader| sizes::begins(reader, &is_cell) || reader.sees(&is_section);
    Format::of_boards("grid", begins, move |reader| read(reader, &genre, &is_cell), write).derived()
}

/// The layers whose number follows the size.
fn in_heading(layers: &[Layer]) -> Vec<Layer> {
    layers
        .iter()
        .copied()
        .filter(|layer| layer.sites == Sites::Whole && matches!(layer.content, Content::Numbers))
        .collect()
}

/// The layers whose rows need no name.
fn unlabelled(layers: &[Layer]) -> Vec<Layer> {
    let in_rows = layers.iter().copied().filter(|layer| matches!(layer.sites, Sites::Cells | Sites::Corners));
    in_rows.enumerate().filter(|&(at, layer)| at == 0 || layer.is_of_rooms()).map(|(_, layer)| layer).collect()
}

/// Each label, with its layer and the sites that it stands over.
fn labelled(board: &Board) -> Vec<(String, Layer, Vec<Place>)> {
    let plain = [in_heading(board.layers()), unlabelled(board.layers())].concat();
    let mut sections = Vec::new();
    for &layer in board.layers().iter().filter(|layer| plain.iter().all(|plain| plain.name != layer.name)) {
        if let Sites::Margins(..) = layer.sites {
            for lines in [board.size().rows().collect::<Vec<_>>(), board.size().columns().collect()] {
                let (name, plain) = (board.clue(layer, lines[0]).name, Clue::line(lines[0]).name);
                let label = if name == plain { format!("{name}s") } else { name.into() };
                sections.push((label, layer, lines.into_iter().map(Place::Line).collect()));
            }
        } else {
            sections.push((layer.name.into(), layer, board.sites(layer)));
        }
    }
    sections
}

/// How many rows and columns a layer on cells or corners has.
fn extent(board: &Board, layer: Layer) -> Size {
    if layer.sites == Sites::Corners { board.size().corners().nodes() } else { board.size() }
}

fn read(reader: &mut Reader, genre: &Arc<Genre>, is_cell: sizes::IsCell) -> Result<Board, ReadError> {
    let (heading, grids) = (in_heading(&genre.layers), unlabelled(&genre.layers));
    let first_line = reader.next_line_number();
    let (mut size, extra) = sizes::read_size(reader, is_cell, heading.len())?;
    if extra.is_none() && grids.first().is_none_or(|layer| layer.is_of_rooms()) {
        return Err(reader.line("the size")?.unexpected("the size, such as 8x6"));
    }
    if extra.is_none() && grids.first().is_some_and(|layer| layer.sites == Sites::Corners) {
        size = Size { width: size.width.max(2) - 1, height: size.height - 1 };
    }
    let mut board = Board::new(genre, size);
    let extra = extra.unwrap_or(Text::new(first_line, ""));
    let mut numbers = extra.words();
    for layer in heading {
        let what = format!("the number of {} after the size", layer.name);
        board.put(
            layer,
            Place::Board,
            Value::Number(extra.number(numbers.next().unwrap_or_default(), layer.least..=layer.most, what)?),
        );
    }
    for (at, &layer) in grids.iter().enumerate() {
        if at > 0 && reader.is_at_end() {
            reader.line(format_args!("the rows of the {}, with a letter or a number for each cell", layer.name))?;
        }
        read_rows(reader, &mut board, layer)?;
    }
    if let Some(&last) = grids.last() {
        let is_label = |text: &str| last.is_of_rooms() && is_room_label(text);
        typed::expect_no_more_rows(reader, extent(&board, last), &|text| is_label(text) || last.read(text).is_some())?;
    }
    read_sections(reader, &mut board)?;
    Ok(board)
}

fn is_room_label(text: &str) -> bool {
    text.chars().all(|letter| letter.is_ascii_alphanumeric())
}

fn read_rows(reader: &mut Reader, board: &mut Board, layer: Layer) -> Result<(), ReadError> {
    let (size, legend) = (extent(board, layer), layer.legend());
    let values = if layer.is_of_rooms() {
        let label = |text: &str| (text == "." || is_room_label(text)).then(|| text.to_owned());
        let mut numbers = BTreeMap::new();
        typed::read_rows(reader, size, &legend, label)?.0.map(|label| {
            let next = numbers.len();
            (label != ".").then(|| Value::Number(*numbers.entry(label.clone()).or_insert(next)))
        })
    } else {
        typed::read_rows(reader, size, &legend, |text| layer.read(text))?.0
    };
    for (place, value) in board.sites(layer).into_iter().zip(values.values()) {
        board.put(layer, place, value.clone());
    }
    Ok(())
}

/// The first word of a line, and the rest. With no colon between them, a capital makes it a title.
fn split_label(line: &Text) -> (String, Text) {
    let (label, rest) = line.split_at(line.find(|letter: char| !letter.is_alphabetic()).unwrap_or(line.len()));
    match rest.trim_start().strip_prefix(':') {
        Some(rest) => (label.to_lowercase(), Text::new(line.line_number(), rest)),
        None => (label.into(), Text::new(line.line_number(), rest)),
    }
}

/// Whether clues follow the first word of a line. The first of several may be any sign.
fn has_clues(line: &Text) -> bool {
    let is_clue =
        |word: &str| read_cell(word).is_some() || word.chars().all(|c| c.is_ascii_digit() || ".-".contains(c));
    let (_, rest) = split_label(line);
    let words: Vec<&str> = rest.words().collect();
    match &words[..] {
        [] => false,
        [only] => is_clue(only),
        [_, others @ ..] => others.iter().all(|word| is_clue(word)),
    }
}

fn read_sections(reader: &mut Reader, board: &mut Board) -> Result<(), ReadError> {
    let sections = labelled(board);
    let labels = || join(sections.iter().map(|(label, ..)| label), ", ");
    let mut done = Vec::new();
    while !sections.is_empty() {
        reader.skip_while(remarks::is_comment_in_words);
        let Some(line) = reader.peek(0).cloned() else { break };
        let (label, rest) = split_label(&line);
        let Some((_, layer, sites)) = sections.iter().find(|(known, ..)| *known == label) else {
            // Under a mistyped label, clues must not pass for a title.
            let is_likely =
                rest.words().count() > 1 || (reader.follows_closely() && line.starts_with(char::is_lowercase));
            if !label.is_empty() && is_likely && has_clues(&line) {
                return Err(line.expected(format_args!("one of {}", labels()), &label));
            }
            break;
        };
        reader.skip();
        let is_single = matches!(layer.sites, Sites::Edges | Sites::Regions | Sites::Paths);
        if !is_single && done.contains(&label) {
            return Err(line.error(format_args!("`{label}` is given twice")));
        }
        match layer.sites {
            Sites::Cells | Sites::Corners if !rest.is_empty() => {
                return Err(line.error(format_args!("expected the rows of `{label}` on the lines under it")));
            }
            Sites::Cells | Sites::Corners => read_rows(reader, board, *layer)?,
            Sites::Margins(..) => read_margin(&rest, board, *layer, sites)?,
            _ => read_clue(&rest, board, *layer)?,
        }
        done.push(label);
    }
    if done.is_empty() && unlabelled(board.layers()).is_empty() {
        let what = format!("clues under one of {}", labels());
        return Err(reader.line(&what)?.unexpected(what));
    }
    Ok(())
}

fn read_margin(line: &Text, board: &mut Board, layer: Layer, sites: &[Place]) -> Result<(), ReadError> {
    let value = |text: &str| if matches!(text, "-" | "-1") { Some(None) } else { layer.read(text) };
    for (&place, value) in sites.iter().zip(line.cells(sites.len(), &layer.legend(), value)?) {
        board.put(layer, place, value);
    }
    Ok(())
}

/// Reads one clue, and after it the cells that tell its place.
fn read_clue(line: &Text, board: &mut Board, layer: Layer) -> Result<(), ReadError> {
    let words: Vec<&str> = line.words().collect();
    let (count, example) = match layer.sites {
        Sites::Edges => (2, "and then two cells that share a side, such as r1c1 r1c2"),
        Sites::Regions => (1, "and then a cell of the region, such as r1c1"),
        _ => (0, "after the name"),
    };
    let wrong = || line.unexpected(format_args!("{}, {example}", layer.legend()));
    let (value, cells) = words.split_at(words.len().checked_sub(count).ok_or_else(wrong)?);
    let cells: Option<Vec<Pos>> =
        cells.iter().map(|word| read_cell(word).filter(|&pos| board.size().contains(pos))).collect();
    let place = match cells.ok_or_else(wrong)?[..] {
        [a, b] if a < b => Place::Between(a, b),
        [pos] => board.room_layer().map(|rooms| board.rooms(rooms).place(pos)).ok_or_else(wrong)?,
        [] => board.sites(layer).pop().ok_or_else(wrong)?,
        _ => return Err(line.unexpected("the left or the upper cell first")),
    };
    if board.has(layer, place) {
        return Err(line.error(format_args!("{place} has two clues among the {}", layer.name)));
    }
    let value = layer.read(&value.join(" ")).flatten().ok_or_else(wrong)?;
    board.set(layer, place, value).map_err(|failure| line.error(failure))
}

fn write(board: &Board) -> Result<String, String> {
    let spell = |layer: Layer, place| board.get(layer, place).map_or(".".into(), |value| layer.spell(value));
    let heading = in_heading(board.layers()).into_iter().map(|layer| spell(layer, Place::Board));
    let mut text = join([board.size().to_string()].into_iter().chain(heading), " ") + "\n";
    for layer in unlabelled(board.layers()) {
        text += &write_rows(board, layer);
    }
    for (label, layer, sites) in labelled(board) {
        let clued = sites.iter().copied().filter(|&place| board.has(layer, place));
        match layer.sites {
            _ if clued.clone().next().is_none() => {}
            Sites::Cells | Sites::Corners => text += &format!("{label}:\n{}", write_rows(board, layer)),
            Sites::Margins(..) => {
                text += &format!("{label}: {}\n", join(sites.iter().map(|&place| spell(layer, place)), " "))
            }
            Sites::Whole => text += &format!("{label}: {}\n", spell(layer, Place::Board).replace('.', " ")),
            _ => text.extend(clued.map(|place| format!("{label}: {}{}\n", spell(layer, place), cells_of(place)))),
        }
    }
    Ok(text)
}

/// The cells that tell the place of a clue.
fn cells_of(place: Place) -> String {
    match place {
        Place::Between(a, b) => format!(" {a} {b}"),
        Place::Region(first) => format!(" {first}"),
        _ => String::new(),
    }
}

fn write_rows(board: &Board, layer: Layer) -> String {
    let rooms = layer.is_of_rooms().then(|| board.rooms(layer));
    let spell = |place| match (board.get(layer, place), &rooms, place) {
        (None, ..) => ".".into(),
        (_, Some(rooms), Place::Cell(pos)) if rooms.iter().len() <= ROOM_LETTERS.len() => {
            ROOM_LETTERS[rooms.number(pos)..][..1].into()
        }
        (_, Some(rooms), Place::Cell(pos)) => rooms.number(pos).to_string(),
        (Some(value), ..) => layer.spell(value),
    };
    typed::write_rows(&Grid::from_cells(extent(board, layer), board.sites(layer).into_iter().map(spell).collect()))
}
