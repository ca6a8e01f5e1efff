//! Plots as SVG, and what they are drawn with.

mod axis;
mod cactus;
mod scatter;
mod search;

pub use cactus::cactus;
pub use scatter::scatter;

use crate::Measure;
use axis::Axis;
use svg::node::element::{Path, Rectangle, Text};
use svg::{Document, Node};

/// Okabe and Ito's, which are told apart with any colour vision.
const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#999999"];
const GRID: &str = "#dddddd";
const INK: &str = "#000000";

/// A rectangle of the page, with its two axes.
struct Panel {
    left: f64,
    top: f64,
    width: f64,
    height: f64,
    across: Axis,
    up: Axis,
}

impl Panel {
    fn bottom(&self) -> f64 {
        self.top + self.height
    }

    fn right(&self) -> f64 {
        self.left + self.width
    }

    fn x(&self, value: f64) -> f64 {
        self.left + self.width * self.across.share(value)
    }

    fn y(&self, value: f64) -> f64 {
        self.bottom() - self.height * self.up.share(value)
    }

    /// The path through some points.
    fn path(&self, points: impl IntoIterator<Item = (f64, f64)>) -> String {
        let mut path = String::new();
        for (x, y) in points {
            let command = if path.is_empty() { 'M' } else { 'L' };
            path += &format!("{command}{:.1} {:.1}", self.x(x), self.y(y));
        }
        path
    }

    /// Draws the grid, the ticks' labels and the two titles.
    fn draw_axes(&self, page: &mut Document, across_title: &str, up_title: &str) {
        for (value, text) in self.across.ticks() {
            let x = self.x(value);
            page.append(stroke(format!("M{x:.1} {}v{}", self.top, self.height), GRID, 1.0));
            page.append(label(&text, x, self.bottom() + 14.0, "middle"));
        }
        for (value, text) in self.up.ticks() {
            let y = self.y(value);
            page.append(stroke(format!("M{} {y:.1}h{}", self.left, self.width), GRID, 1.0));
            page.append(label(&text, self.left - 8.0, y, "end"));
        }
        page.append(label(across_title, self.left + self.width / 2.0, self.bottom() + 34.0, "middle"));
        let turned = format!("translate(16 {}) rotate(-90)", self.top + self.height / 2.0);
        page.append(label(up_title, 0.0, 0.0, "middle").set("transform", turned));
    }
}

fn blank_page(width: f64, height: f64) -> Document {
    Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("font-size", 12)
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"))
}

/// Text whose middle is at height `y`.
fn label(text: &str, x: f64, y: f64, anchor: &str) -> Text {
    // The `svg` crate escapes text, but lets through characters that XML forbids.
    let text = text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
    Text::new(text).set("x", x.round()).set("y", y.round() + 4.0).set("text-anchor", anchor)
}

fn stroke(path: String, colour: &str, width: f64) -> Path {
    Path::new().set("d", path).set("fill", "none").set("stroke", colour).set("stroke-width", width)
}

fn effort_title(measure: Measure) -> &'static str {
    match measure {
        Measure::Seconds => "time",
        Measure::Conflicts => "conflicts",
    }
}
