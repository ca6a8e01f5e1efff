//! The picture of one search: depth and LBD from conflict to conflict.

use super::{Axis, COLOURS, Panel, blank_page, label, stroke};
use crate::Recording;
use crate::recording::{Span, Tally};
use svg::node::Blob;
use svg::node::element::{Element, Path};
use svg::{Document, Node};

const LEFT: f64 = 80.0;
const WIDTH: f64 = 560.0;
const PANEL_HEIGHT: f64 = 150.0;
const PAGE_HEIGHT: f64 = 500.0;
const INSET_SIDE: f64 = 400.0;

impl Recording {
    /// The search as SVG. An `inset`, which is an SVG element with a `viewBox` and no size, is drawn beside it.
    pub fn picture(&self, inset: Option<&str>) -> String {
        draw(self, inset)
    }
}

fn draw(recording: &Recording, inset: Option<&str>) -> String {
    let inset_left = LEFT + WIDTH + 30.0;
    let mut page = blank_page(if inset.is_some() { inset_left + INSET_SIDE + 10.0 } else { inset_left }, PAGE_HEIGHT);
    page.append(label(&recording.summary(), LEFT, 16.0, "start"));

    let across = Axis::counting_to(recording.conflicts() as f64);
    let mut draw_panel = |top, title, colour, tally: fn(&Span) -> Tally| {
        let tallies: Vec<(f64, Tally)> =
            recording.spans().map(|(at, span)| (at, tally(span))).filter(|(_, tally)| tally.count > 0).collect();
        let up = Axis::counting_to(tallies.iter().map(|(_, tally)| tally.max).fold(0.0, f64::max));
        let panel = Panel { left: LEFT, top, width: WIDTH, height: PANEL_HEIGHT, across, up };
        panel.draw_axes(&mut page, "conflicts", title);
        draw_band(&mut page, &panel, &tallies, colour);
        panel
    };
    let panel = draw_panel(80.0, "depth of a conflict", COLOURS[0], |span| span.depth);
    draw_panel(295.0, "LBD of its clause", COLOURS[1], |span| span.lbd);

    let mut draw_ticks = |y: f64, title, colour, is_marked: fn(&Span) -> bool| {
        let marked = recording.spans().filter(|(_, span)| is_marked(span));
        page.append(stroke(marked.map(|(at, _)| format!("M{:.1} {}v10", panel.x(at), y - 5.0)).collect(), colour, 1.0));
        page.append(label(title, LEFT - 8.0, y, "end"));
    };
    draw_ticks(42.0, "solutions", COLOURS[2], |span| span.has_solution);
    draw_ticks(60.0, "restarts", COLOURS[6], |span| span.has_restart);

    if let Some(inset) = inset {
        let mut frame = Element::new("svg");
        for (name, value) in [("x", inset_left), ("y", 50.0), ("width", INSET_SIDE), ("height", INSET_SIDE)] {
            frame.assign(name, value);
        }
        frame.append(Blob::new(inset));
        page.append(frame);
    }
    format!("{page}\n")
}

/// The mean as a line, over a band from the least to the greatest.
fn draw_band(page: &mut Document, panel: &Panel, tallies: &[(f64, Tally)], colour: &str) {
    if tallies.is_empty() {
        return;
    }
    let upper = tallies.iter().map(|&(at, tally)| (at, tally.max));
    let lower = tallies.iter().rev().map(|&(at, tally)| (at, tally.min));
    page.append(Path::new().set("d", panel.path(upper.chain(lower))).set("fill", colour).set("opacity", 0.25));
    let means = panel.path(tallies.iter().map(|&(at, tally)| (at, tally.sum / tally.count as f64)));
    page.append(stroke(means + "h0", colour, 1.2).set("stroke-linecap", "round").set("stroke-linejoin", "round"));
}
