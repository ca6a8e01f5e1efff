//! From the JSON of f-puzzles to a board.

use super::DIRECTIONS;
use crate::genre::*;
use crate::kinds::sudoku::variants::{CAGE, CANDIDATES, DRAWING, Numbers, Shape, VARIANTS, Variant, XV};
use crate::kinds::sudoku::{BOXES, GIVENS, LONGEST_SIDE, TEXTS, blank};
use serde_json::Value as Json;

/// The keys that state no rule, of the puzzle and of a cell.
const HARMLESS: [&str; 6] =
    ["size", "grid", "solution", "highlightConflicts", "disabledlogic", "truecandidatesoptions"];
const HARMLESS_IN_CELL: [&str; 8] =
    ["value", "given", "region", "centerPencilMarks", "cornerPencilMarks", "candidates", "highlight", "highlightArray"];
/// The keys of drawings, and those of a cell's colour.
const DRAWINGS: [&str; 5] = ["line", "cage", "text", "circle", "rectangle"];
const COLOURS: [&str; 2] = ["c", "cArray"];

fn is_empty(json: &Json) -> bool {
    json.is_null() || json == false || json == "" || json.as_array().is_some_and(Vec::is_empty)
}

fn list(json: &Json) -> Result<&[Json], String> {
    match json {
        Json::Array(items) => Ok(items),
        Json::Null => Ok(&[]),
        _ => Err(format!("expected a list, found {json}")),
    }
}

/// A number, which may be written as text.
fn number(json: &Json) -> Option<usize> {
    json.as_u64().and_then(|number| number.try_into().ok()).or_else(|| json.as_str()?.trim().parse().ok())
}

fn numbers(json: &Json) -> Result<Vec<usize>, String> {
    list(json)?.iter().map(|item| number(item).ok_or_else(|| format!("expected a number, found {item}"))).collect()
}

/// A cell, which may lie just off the board.
fn cell(json: &Json) -> Result<Pos, String> {
    let parse = || {
        let (row, column) = json.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        Some(Pos { x: column.parse::<u8>().ok()?.into(), y: row.parse::<u8>().ok()?.into() }.step(-1, -1))
    };
    parse().ok_or_else(|| format!("expected a cell such as \"R1C1\", found {json}"))
}

fn cells(json: &Json) -> Result<Vec<Pos>, String> {
    list(json)?.iter().map(cell).collect()
}

pub fn board(json: &Json) -> Result<Board, String> {
    let mut board = read_grid(json)?;
    for (key, _) in json
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, value)| !is_empty(value) && !HARMLESS.contains(&key.as_str()))
    {
        read_key(&mut board, json, key).map_err(|message| format!("in {key:?}: {message}"))?;
    }
    Ok(board)
}

fn read_grid(json: &Json) -> Result<Board, String> {
    let rows = list(&json["grid"])?;
    let side = rows.len();
    if !(1..=LONGEST_SIDE).contains(&side)
        || number(&json["size"]).is_some_and(|size| size != side)
        || rows.iter().any(|row| list(row).map(<[Json]>::len) != Ok(side))
    {
        return Err(format!(
            "expected a \"grid\" of as many rows and columns as the \"size\" says, up to {LONGEST_SIDE}"
        ));
    }
    let mut board = blank(side);
    let usual = board.rooms(BOXES);
    let region = |pos: Pos| rows[pos.y][pos.x].get("region").map_or(Some(usual.number(pos)), number);
    let regions = Grid::from_fn(board.size(), region);
    // With no region at all, the rows stand in for the boxes.
    let boxes = if regions.known().next().is_none() {
        Regions::of(&Grid::from_fn(board.size(), |pos| pos.y))
    } else {
        Regions::of(&regions)
    };
    if let Some(cells) = boxes
        .iter()
        .find(|cells| cells.len() != side || (regions[cells[0]].is_none() && regions.known().next().is_some()))
    {
        return Err(format!(
            "expected a connected region of {side} cells at {}; no other sort is supported",
            super::cell_name(cells[0])
        ));
    }
    board.set_rooms(BOXES, &boxes);
    for pos in board.size().cells() {
        read_cell_entry(&mut board, pos, &rows[pos.y][pos.x])
            .map_err(|message| format!("in {}: {message}", super::cell_name(pos)))?;
    }
    Ok(board)
}

fn read_cell_entry(board: &mut Board, pos: Pos, entry: &Json) -> Result<(), String> {
    let keys = entry.as_object().ok_or_else(|| format!("expected an object, found {entry}"))?;
    if !is_empty(&entry["given"]) && entry["given"] != 0 {
        let value = number(&entry["value"])
            .ok_or_else(|| format!("expected a number as the given, found {}", entry["value"]))?;
        board.put_numeral(GIVENS, pos, Numeral::Is(value))?;
    }
    for (key, value) in keys.iter().filter(|(key, value)| !is_empty(value) && !HARMLESS_IN_CELL.contains(&key.as_str()))
    {
        match key.as_str() {
            key if key == CANDIDATES.key => CANDIDATES.add(board, vec![pos], numbers(value)?)?,
            "c" if value.as_str().is_some_and(|colour| colour.eq_ignore_ascii_case("#ffffff")) => {}
            key if COLOURS.contains(&key) => DRAWING.add(board, vec![pos], Vec::new())?,
            _ => return Err(format!("the key {key:?} may be a rule, and is not supported")),
        }
    }
    Ok(())
}

/// Whether a drawing says that it shows a rule, such as "Region Sum Line", which the puzzle has.
fn repeats_rule(json: &Json, drawing: &Json) -> bool {
    let name = drawing["fromConstraint"].as_str().unwrap_or_default().to_lowercase().replace([' ', '-'], "");
    VARIANTS.iter().any(|variant| *variant != DRAWING && name.contains(variant.key) && !is_empty(&json[variant.key]))
}

fn read_key(board: &mut Board, json: &Json, key: &str) -> Result<(), String> {
    let value = &json[key];
    let variant = |key: &str| {
        VARIANTS.iter().find(|variant| variant.key == key).ok_or("this may be a rule, and is not supported")
    };
    if let Some(&layer) = TEXTS.iter().find(|layer| layer.name == key) {
        board.put(layer, Place::Board, Value::Text(value.as_str().map_or_else(|| value.to_string(), String::from)));
        return Ok(());
    }
    if DRAWINGS.contains(&key) {
        let mut own = list(value)?.iter().filter(|item| !repeats_rule(json, item));
        return own.try_for_each(|item| add_drawing(board, item));
    }
    if key == "negative" {
        return list(value)?.iter().try_for_each(|name| {
            let variant = variant(&format!("negative {}", name.as_str().unwrap_or_default()))
                .map_err(|cause| format!("{name}: {cause}"))?;
            variant.add(board, Vec::new(), Vec::new())
        });
    }
    match variant(key)? {
        variant if variant.shape != Shape::Board => {
            list(value)?.iter().try_for_each(|item| add_item(board, variant, item))
        }
        variant if value == true => variant.add(board, Vec::new(), Vec::new()),
        _ => Err(format!("expected true or false, found {value}")),
    }
}

/// Notes a drawing by its cells, or the nearest ones on the board. One with no cells only holds data for SudokuPad.
fn add_drawing(board: &mut Board, item: &Json) -> Result<(), String> {
    let mut drawn = cells(&item["cells"])?;
    drawn.extend(item.get("cell").map(cell).transpose()?);
    list(&item["lines"])?.iter().try_for_each(|line| cells(line).map(|cells| drawn.extend(cells)))?;
    let nearest = |along: usize| along.wrapping_add(1).clamp(1, board.size().width) - 1;
    let mut drawn: Vec<Pos> = drawn.into_iter().map(|pos| Pos { x: nearest(pos.x), y: nearest(pos.y) }).collect();
    drawn.sort_unstable();
    drawn.dedup();
    if drawn.is_empty() { Ok(()) } else { DRAWING.add(board, drawn, Vec::new()) }
}

fn add_item(board: &mut Board, variant: &Variant, item: &Json) -> Result<(), String> {
    let (size, value) = (board.size(), &item["value"]);
    let numbers = match (value.as_str().map(str::trim), variant.numbers) {
        (_, Numbers::Several) => numbers(&item["values"])?,
        (Some("X" | "x"), _) if *variant == XV => vec![10],
        (Some("V" | "v"), _) if *variant == XV => vec![5],
        (_, Numbers::Optional) if number(value) == Some(0) => Vec::new(),
        _ => Vec::from_iter(number(value)),
    };
    // A clue whose number is missing or is text, such as `>10`, means whatever the setter's words say.
    let needs_number =
        matches!(variant.numbers, Numbers::One | Numbers::Several) || (!is_empty(value) && number(value).is_none());
    if numbers.is_empty() && needs_number {
        if *variant == CAGE {
            CAGE.add(board, cells(&item["cells"])?, Vec::new())?;
        }
        return add_drawing(board, item);
    }
    let lines = list(&item["lines"])?.iter().map(cells);
    match variant.shape {
        Shape::Line if item["lines"].is_null() => Err(format!("expected \"lines\" in {item}")),
        Shape::Line => lines.into_iter().try_for_each(|line| match line? {
            line if line.len() < 2 => Ok(()),
            line => variant.add(board, line, numbers.clone()),
        }),
        Shape::Arrow => {
            let mut circle = cells(&item["cells"])?;
            circle.sort_unstable();
            let shafts =
                lines.collect::<Result<Vec<_>, _>>()?.into_iter().filter(|line| line.len() > 1).collect::<Vec<_>>();
            if shafts.is_empty() {
                return add_drawing(board, item);
            }
            let length = Vec::from_iter((circle.len() != 1).then_some(circle.len()));
            shafts.iter().try_for_each(|line| variant.add(board, [&circle, &line[1..]].concat(), length.clone()))
        }
        Shape::Twins => {
            let (area, copy) = (cells(&item["cells"])?, cells(&item["cloneCells"])?);
            if area.len() != copy.len() {
                return Err("expected as many \"cloneCells\" as \"cells\"".into());
            }
            variant.add(board, [area, copy].concat(), numbers)
        }
        Shape::Inward | Shape::Diagonal => {
            let outside = cell(&item["cell"])?;
            let inward =
                [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().find(|&(dx, dy)| size.contains(outside.step(dx, dy)));
            let slanted = DIRECTIONS.iter().find(|(name, _)| item["direction"] == *name).map(|&(_, step)| step);
            let step =
                if variant.shape == Shape::Inward { inward } else { slanted }.filter(|_| !size.contains(outside));
            let (dx, dy) = step
                .ok_or_else(|| format!("expected a clue just outside the board that points into it, found {item}"))?;
            variant.add(board, size.ray(outside.step(dx, dy), dx, dy).collect(), numbers)
        }
        _ => {
            let mut own = cells(&item["cells"])?;
            own.extend(item.get("cell").map(cell).transpose()?);
            variant.add(board, own, numbers)
        }
    }
}
