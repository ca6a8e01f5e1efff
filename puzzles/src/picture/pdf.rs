//! Figures as PDF.

use super::figure::{Figure, Frame, INK, Paint};
use super::font::{Subset, text_width};
use super::print::Extent;
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str, TextStr};
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

const POINTS_PER_MILLIMETRE: f64 = 72.0 / 25.4;

/// The pages' names for the plain font and the bold one.
const FONTS: [Name; 2] = [Name(b"Plain"), Name(b"Bold")];

/// In black only, a colour that is lighter than this becomes a tint. A darker one becomes solid.
const DARKEST_TINT: f32 = 0.7;

/// The levels of a grey differ by less than this. It keeps its lightness.
const GREY_SPREAD: u8 = 24;

/// Draws on the pages of one document.
struct Press {
    fonts: [Subset; 2],
    is_black: bool,
}

/// A document with a page for each list of figures. Lengths are in millimetres. If it `is_black`, it takes no other ink.
pub(super) fn document(title: &str, paper: Extent, is_black: bool, pages: &[Vec<Figure>]) -> Result<Vec<u8>, String> {
    let mut next_id = Ref::new(1);
    let [catalog, tree, info, plain, bold] = [(); 5].map(|()| next_id.bump());
    let ids: Vec<[Ref; 2]> = pages.iter().map(|_| [next_id.bump(), next_id.bump()]).collect();
    let [width, height] = [paper.width, paper.height].map(|length| (length * POINTS_PER_MILLIMETRE) as f32);

    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(title));
    pdf.pages(tree).kids(ids.iter().map(|&[page, _]| page)).count(pages.len() as i32);
    let mut press = Press { fonts: [false, true].map(Subset::new), is_black };
    for (figures, [page, stream]) in pages.iter().zip(ids) {
        let mut page = pdf.page(page);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
        page.resources().fonts().pair(FONTS[0], plain).pair(FONTS[1], bold);
        drop(page);

        let mut content = Content::new();
        let scale = POINTS_PER_MILLIMETRE as f32;
        content.transform([scale, 0.0, 0.0, -scale, 0.0, height]);
        figures.iter().try_for_each(|figure| press.draw(&mut content, figure))?;
        pdf.stream(stream, &content.finish());
    }
    for (font, id) in press.fonts.iter().zip([plain, bold]) {
        font.embed(&mut pdf, id, &mut next_id);
    }
    Ok(pdf.finish())
}

impl Press {
    fn draw(&mut self, content: &mut Content, figure: &Figure) -> Result<(), String> {
        match figure {
            Figure::Area { path, .. } | Figure::Outline { path, .. } if path.is_empty() => {}
            Figure::Area { path, paint } => _ = trace(self.ink(content, *paint), path).fill_nonzero(),
            Figure::Outline { path, paint, width, is_round } => {
                let cap = if *is_round { LineCapStyle::RoundCap } else { LineCapStyle::ProjectingSquareCap };
                trace(self.ink(content, *paint).set_line_width(*width as f32).set_line_cap(cap), path).stroke();
            }
            Figure::Text { text, x, baseline, size, paint, is_bold } => {
                let (font, left) = (usize::from(*is_bold), x - text_width(text, *size, *is_bold) / 2.0);
                let codes = self.fonts[font].encode(text)?;
                self.ink(content, *paint).begin_text().set_font(FONTS[font], *size as f32);
                content
                    .set_text_matrix([1.0, 0.0, 0.0, -1.0, left as f32, *baseline as f32])
                    .show(Str(&codes))
                    .end_text();
            }
            Figure::Group { frame: Frame { x, y, scale }, figures } => {
                content.save_state().transform([*scale, 0.0, 0.0, *scale, *x, *y].map(|number| number as f32));
                figures.iter().try_for_each(|figure| self.draw(content, figure))?;
                content.restore_state();
            }
        }
        Ok(())
    }

    /// Sets the paint of areas and of strokes.
    fn ink<'a>(&self, content: &'a mut Content, paint: Paint) -> &'a mut Content {
        let [red, green, blue] = paint.map(|level| f32::from(level) / 255.0);
        if !self.is_black {
            return content.set_fill_rgb(red, green, blue).set_stroke_rgb(red, green, blue);
        }
        let luma = 0.3 * red + 0.59 * green + 0.11 * blue;
        let is_grey = paint != INK && paint.iter().all(|level| level.abs_diff(paint[0]) < GREY_SPREAD);
        let grey = if is_grey || luma > DARKEST_TINT { luma.min(1.0) } else { 0.0 };
        content.set_fill_gray(grey).set_stroke_gray(grey)
    }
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
