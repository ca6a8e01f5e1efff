//! Pictures on a printable sheet.

use super::Picture;
use super::figure::{Figure, Frame};
use super::print::{CELL, Extent};
use svg::Document;
use svg::node::element::Rectangle;

// Lengths on the sheet, in millimetres.
const A4_WIDTH: f64 = 210.0;
const BORDER: f64 = 10.0;
const LARGEST_CELL: f64 = 10.0;

/// One SVG document, as wide as A4, with the titled pictures in rows of `columns`.
pub fn svg_sheet(pictures: &[(String, Picture)], columns: usize) -> String {
    let columns = columns.clamp(1, pictures.len().max(1));
    let rows = pictures.len().div_ceil(columns);
    // Each picture gets a slot that the largest would fit.
    let mut slot = Extent { width: CELL, height: CELL };
    for (title, picture) in pictures {
        let extent = picture.extent(title);
        slot.width = slot.width.max(extent.width);
        slot.height = slot.height.max(extent.height);
    }
    // Boards that stand close together read as one.
    if pictures.len() > 1 {
        slot = Extent { width: slot.width + 2.0 * CELL, height: slot.height + CELL };
    }
    let scale = ((A4_WIDTH - 2.0 * BORDER) / (slot.width * columns as f64)).min(LARGEST_CELL / CELL);
    let width = (slot.width * columns as f64 * scale + 2.0 * BORDER).round();
    let height = (slot.height * rows as f64 * scale + 2.0 * BORDER).round();

    let mut sheet = Document::new()
        .set("width", format!("{width}mm"))
        .set("height", format!("{height}mm"))
        .set("viewBox", (0, 0, width, height))
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("text-anchor", "middle")
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"));
    for (at, (title, picture)) in pictures.iter().enumerate() {
        let x = slot.width * (at % columns) as f64 + (slot.width - picture.extent(title).width) / 2.0;
        let y = slot.height * (at / columns) as f64;
        let frame = Frame { x: BORDER + scale * x, y: BORDER + scale * y, scale };
        sheet = sheet.add(super::svg::node(&Figure::Group { frame, figures: vec![picture.figure(title)] }));
    }
    format!("{sheet}\n")
}
