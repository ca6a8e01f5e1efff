//! Figures as PDF. The type is Helvetica, which every reader has, so the file is the same on every machine.

use super::figure::{Figure, Frame, Paint};
use super::print::Extent;
use pdf_core_14_font_afms::{HELVETICA, HELVETICA_BOLD};
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};
use std::sync::LazyLock;
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

const POINTS_PER_MILLIMETRE: f64 = 72.0 / 25.4;

/// The plain font and the bold one.
const FONTS: [Name; 2] = [Name(b"Helvetica"), Name(b"Helvetica-Bold")];

/// For each font, by code: the width of each ASCII character, in thousandths of the size.
static WIDTHS: LazyLock<[Vec<f64>; 2]> = LazyLock::new(|| [HELVETICA, HELVETICA_BOLD].map(widths));

/// The width of a digit, which stands in for those that are not known.
const USUAL_WIDTH: f64 = 556.0;

/// Reads the lines such as `C 32 ; WX 278 ; ...` of a font's metrics.
fn widths(metrics: &str) -> Vec<f64> {
    let mut widths = vec![USUAL_WIDTH; 128];
    for line in metrics.lines() {
        if let ["C", code, ";", "WX", width, ..] = line.split(' ').collect::<Vec<_>>()[..]
            && let (Ok(code @ ..128), Ok(width)) = (code.parse::<usize>(), width.parse())
        {
            widths[code] = width;
        }
    }
    widths
}

pub(super) fn text_width(text: &str, size: f64, is_bold: bool) -> f64 {
    let width = |letter: char| WIDTHS[usize::from(is_bold)].get(letter as usize).copied().unwrap_or(USUAL_WIDTH);
    text.chars().map(width).sum::<f64>() * size / 1000.0
}

/// The characters of `WinAnsiEncoding` from code 0x80 on, where it departs from Latin-1. A space marks an unused code.
const BEYOND_LATIN_1: &str = "€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";

/// A character's code in `WinAnsiEncoding`, if it has one.
fn code(letter: char) -> Option<u8> {
    match letter {
        ' '..='~' | '\u{a0}'..='ÿ' => Some(letter as u8),
        // The encoding has no minus sign, and the en dash looks the same.
        '−' => code('–'),
        _ => BEYOND_LATIN_1.chars().position(|known| known == letter).map(|at| 0x80 + at as u8),
    }
}

fn encode(text: &str) -> Result<Vec<u8>, String> {
    let lack = |letter: char| format!("the PDF's font lacks {letter:?} (U+{:04X}), in {text:?}", u32::from(letter));
    text.chars().map(|letter| code(letter).ok_or_else(|| lack(letter))).collect()
}

/// A document with a page for each list of figures. Lengths are in millimetres.
pub(super) fn document(paper: Extent, pages: &[Vec<Figure>]) -> Result<Vec<u8>, String> {
    let mut last_id = Ref::new(1);
    let [catalog, tree, plain, bold] = [(); 4].map(|()| last_id.bump());
    let ids: Vec<[Ref; 2]> = pages.iter().map(|_| [last_id.bump(), last_id.bump()]).collect();
    let [width, height] = [paper.width, paper.height].map(|length| (length * POINTS_PER_MILLIMETRE) as f32);

    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids(ids.iter().map(|&[page, _]| page)).count(pages.len() as i32);
    for (id, font) in [plain, bold].into_iter().zip(FONTS) {
        pdf.type1_font(id).base_font(font).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    for (figures, [page, stream]) in pages.iter().zip(ids) {
        let mut page = pdf.page(page);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
        page.resources().fonts().pair(FONTS[0], plain).pair(FONTS[1], bold);
        drop(page);

        let mut content = Content::new();
        let scale = POINTS_PER_MILLIMETRE as f32;
        content.transform([scale, 0.0, 0.0, -scale, 0.0, height]);
        figures.iter().try_for_each(|figure| draw(&mut content, figure))?;
        pdf.stream(stream, &content.finish());
    }
    Ok(pdf.finish())
}

fn draw(content: &mut Content, figure: &Figure) -> Result<(), String> {
    let shares = |paint: &Paint| paint.map(|level| f32::from(level) / 255.0);
    match figure {
        Figure::Area { path, .. } | Figure::Outline { path, .. } if path.is_empty() => {}
        Figure::Area { path, paint } => {
            let [red, green, blue] = shares(paint);
            trace(content.set_fill_rgb(red, green, blue), path).fill_nonzero();
        }
        Figure::Outline { path, paint, width, is_round } => {
            let [red, green, blue] = shares(paint);
            let cap = if *is_round { LineCapStyle::RoundCap } else { LineCapStyle::ProjectingSquareCap };
            trace(content.set_stroke_rgb(red, green, blue).set_line_width(*width as f32).set_line_cap(cap), path)
                .stroke();
        }
        Figure::Text { text, x, baseline, size, paint, is_bold } => {
            let [red, green, blue] = shares(paint);
            let left = x - text_width(text, *size, *is_bold) / 2.0;
            content.set_fill_rgb(red, green, blue).begin_text().set_font(FONTS[usize::from(*is_bold)], *size as f32);
            content
                .set_text_matrix([1.0, 0.0, 0.0, -1.0, left as f32, *baseline as f32])
                .show(Str(&encode(text)?))
                .end_text();
        }
        Figure::Group { frame: Frame { x, y, scale }, figures } => {
            content.save_state().transform([*scale, 0.0, 0.0, *scale, *x, *y].map(|number| number as f32));
            figures.iter().try_for_each(|figure| draw(content, figure))?;
            content.restore_state();
        }
    }
    Ok(())
}

/// Follows an SVG path, as far as it is well formed.
fn trace<'a>(content: &'a mut Content, path: &str) -> &'a mut Content {
    // Arcs become curves by trigonometry, whose last digits differ between machines.
    let rounded = |length: f64| ((length * 1000.0).round() / 1000.0) as f32;
    for segment in SimplifyingPathParser::from(path).map_while(Result::ok) {
        match segment {
            SimplePathSegment::MoveTo { x, y } => content.move_to(rounded(x), rounded(y)),
            SimplePathSegment::LineTo { x, y } => content.line_to(rounded(x), rounded(y)),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                content.cubic_to(rounded(x1), rounded(y1), rounded(x2), rounded(y2), rounded(x), rounded(y))
            }
            // PDF has no quadratic curves, and at the size of a cell this cubic looks the same.
            SimplePathSegment::Quadratic { x1, y1, x, y } => {
                content.cubic_to_initial(rounded(x1), rounded(y1), rounded(x), rounded(y))
            }
            SimplePathSegment::ClosePath => content.close_path(),
        };
    }
    content
}
