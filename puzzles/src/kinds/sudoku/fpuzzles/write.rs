//! From a board to the JSON of f-puzzles.

use super::{DIRECTIONS, cell_name};
use crate::genre::*;
use crate::kinds::sudoku::variants::{CANDIDATES, DRAWING, Item, Numbers, Shape, VARIANTS, Variant, XV};
use crate::kinds::sudoku::{BOXES, GIVENS, TEXTS, blank};
use serde_json::{Value as Json, json};
use std::ops::RangeInclusive;

/// The sides that f-puzzles has.
const SIDES: RangeInclusive<usize> = 3..=16;
/// The keys that f-puzzles and SudokuPad show only through a drawing, which repeats the rule.
const NOT_SHOWN: [&str; 8] =
    ["renban", "whispers", "regionsumline", "entropicline", "zipperline", "slowthermometer", "xsum", "skyscraper"];
/// These are not shown either, and have a list of cells where the other clues of one cell have just that.
const INDEXERS: [&str; 3] = ["rowindexer", "columnindexer", "boxindexer"];

fn names(cells: &[Pos]) -> Json {
    cells.iter().copied().map(cell_name).collect()
}

fn push(json: &mut Json, key: &str, item: Json) {
    match &mut json[key] {
        Json::Array(items) => items.push(item),
        other => *other = json!([item]),
    }
}

pub fn json(board: &Board) -> Result<Json, String> {
    let size = board.size();
    if !SIDES.contains(&size.width) {
        return Err(format!("a {size} board"));
    }
    if DRAWING.is_used(board) {
        return Err("a drawing whose look is not known".into());
    }
    let mut json = json!({ "size": size.width, "grid": grid(board) });
    for layer in TEXTS {
        board.get(layer, Place::Board).into_iter().for_each(|text| json[layer.name] = layer.spell(text).into());
    }
    for variant in &VARIANTS {
        for item in variant.items(board) {
            match variant.key.strip_prefix("negative ") {
                Some(name) => push(&mut json, "negative", name.into()),
                None if variant.shape == Shape::Board => json[variant.key] = true.into(),
                None if *variant == CANDIDATES => {
                    json["grid"][item.cells[0].y][item.cells[0].x][variant.key] = item.numbers.into()
                }
                None => push(&mut json, variant.key, clue(variant, &item, size)),
            }
            if NOT_SHOWN.contains(&variant.key) || INDEXERS.contains(&variant.key) {
                let (key, mut drawing) = drawing(variant, &item, size);
                drawing["fromConstraint"] = variant.key.into();
                push(&mut json, key, drawing);
            }
        }
    }
    Ok(json)
}

fn grid(board: &Board) -> Json {
    let (size, boxes) = (board.size(), board.rooms(BOXES));
    let is_usual = blank(size.width).rooms(BOXES) == boxes;
    let entry = |pos: Pos| {
        let mut entry = board.number(GIVENS, pos).map_or(json!({}), |value| json!({ "value": value, "given": true }));
        if !is_usual {
            entry["region"] = boxes.number(pos).into();
        }
        entry
    };
    size.rows().map(|row| size.line(row).map(entry).collect::<Json>()).collect()
}

/// The cell outside the board from which a line or a diagonal is entered.
fn outside(item: &Item, size: Size) -> String {
    let (dx, dy) = size.heading(item.cells);
    cell_name(item.cells[0].step(-dx, -dy))
}

fn clue(variant: &Variant, item: &Item, size: Size) -> Json {
    let cells = item.cells;
    let mut clue = match variant.shape {
        Shape::Cell if !INDEXERS.contains(&variant.key) => json!({ "cell": cell_name(cells[0]) }),
        Shape::Line => json!({ "lines": [names(cells)] }),
        Shape::Block => return json!({ "cells": names(cells), "values": item.numbers }),
        Shape::Arrow => {
            let (circle, shaft) = cells.split_at(item.numbers.first().map_or(1, |&length| length.max(1)));
            let start =
                circle.iter().copied().min_by_key(|pos| pos.x.abs_diff(shaft[0].x) + pos.y.abs_diff(shaft[0].y));
            return json!({ "cells": names(circle), "lines": [names(&[start.as_slice(), shaft].concat())] });
        }
        Shape::Twins => {
            json!({ "cells": names(&cells[..cells.len() / 2]), "cloneCells": names(&cells[cells.len() / 2..]) })
        }
        Shape::Inward => json!({ "cell": outside(item, size) }),
        Shape::Diagonal => {
            let direction = DIRECTIONS.iter().find(|&&(_, step)| step == size.heading(cells)).map(|(name, _)| name);
            json!({ "cell": outside(item, size), "direction": direction, "cells": names(cells) })
        }
        _ => json!({ "cells": names(cells) }),
    };
    match (item.numbers, variant.numbers) {
        (&[number], Numbers::Usually(usual)) if number == usual(size.width) => {}
        (&[number], _) if *variant == XV => clue["value"] = if number == 5 { "V" } else { "X" }.into(),
        (&[number], _) => clue["value"] = number.to_string().into(),
        _ => {}
    }
    clue
}

/// The key and the fields of a drawing that shows a clue.
fn drawing(variant: &Variant, item: &Item, size: Size) -> (&'static str, Json) {
    let colour = |[red, green, blue]: [u8; 3]| format!("#{red:02X}{green:02X}{blue:02X}");
    let line = |paint| ("line", json!({ "lines": [names(item.cells)], "outlineC": colour(paint), "width": 0.25 }));
    match variant.layer.look {
        Look::Line(paint) => line(paint),
        Look::Outside(prefix) => {
            let text = format!("{prefix}{}", item.numbers[0]);
            ("text", json!({ "cells": [outside(item, size)], "value": text, "fontC": "#000000", "size": 0.5 }))
        }
        Look::Area(paint) => {
            let colour = colour(paint) + "80";
            (
                "rectangle",
                json!({ "cells": names(item.cells), "baseC": colour, "outlineC": colour, "width": 1, "height": 1 }),
            )
        }
        _ => line([0xcf; 3]),
    }
}
