//! Paths and texts on a plane: what a picture comes to in print, before it is SVG or PDF.

/// Red, green and blue.
pub(super) type Paint = [u8; 3];

pub(super) const INK: Paint = [0x1a; 3];
pub(super) const WHITE: Paint = [0xff; 3];

/// Where a figure stands, and its scale. `y` grows downward.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub x: f64,
    pub y: f64,
    pub scale: f64,
}

/// Later figures cover earlier ones.
pub(super) enum Figure {
    /// An SVG path, filled.
    Area {
        path: String,
        paint: Paint,
    },
    /// An SVG path, drawn with a pen.
    Outline {
        path: String,
        paint: Paint,
        width: f64,
        is_round: bool,
    },
    /// Text that is centred on `x`.
    Text {
        text: String,
        x: f64,
        baseline: f64,
        size: f64,
        paint: Paint,
        is_bold: bool,
    },
    Group {
        frame: Frame,
        figures: Vec<Figure>,
    },
}

impl Figure {
    /// Plain text that is centred on a point.
    pub fn text(text: &str, x: f64, y: f64, size: f64, paint: Paint) -> Figure {
        // Digits are about 0.7 of the font size high.
        Figure::Text { text: text.into(), x, baseline: y + 0.35 * size, size, paint, is_bold: false }
    }

    pub fn bold(mut self) -> Figure {
        if let Figure::Text { is_bold, .. } = &mut self {
            *is_bold = true;
        }
        self
    }
}

pub(super) fn rectangle(x: f64, y: f64, width: f64, height: f64) -> String {
    format!("M{x} {y}h{width}v{height}h-{width}z")
}

pub(super) fn circle(x: f64, y: f64, radius: f64) -> String {
    let (left, across) = (x - radius, 2.0 * radius);
    format!("M{left:.2} {y}a{radius} {radius} 0 0 1 {across} 0a{radius} {radius} 0 0 1 -{across} 0z")
}
