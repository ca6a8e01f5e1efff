//! Figures as SVG.

use super::figure::{Figure, Frame, Paint};
use svg::Node;
use svg::node::element::{Group, Path, Text};

fn hex([red, green, blue]: Paint) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub(super) fn node(figure: &Figure) -> Box<dyn Node> {
    match figure {
        Figure::Area { path, paint } => Path::new().set("d", path.as_str()).set("fill", hex(*paint)).into(),
        Figure::Outline { path, paint, width, is_round } => Path::new()
            .set("d", path.as_str())
            .set("fill", "none")
            .set("stroke", hex(*paint))
            .set("stroke-width", *width)
            .set("stroke-linecap", if *is_round { "round" } else { "square" })
            .into(),
        Figure::Text { text, x, baseline, size, paint, is_bold } => {
            // The `svg` crate escapes text, but lets through characters that XML forbids.
            let text =
                text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
            let text = Text::new(text).set("x", *x).set("y", format!("{baseline:.2}")).set("font-size", *size);
            let text = text.set("fill", hex(*paint));
            if *is_bold { text.set("font-weight", "bold").into() } else { text.into() }
        }
        Figure::Group { frame: Frame { x, y, scale }, figures } => {
            let group = Group::new().set("transform", format!("translate({x:.2} {y:.2}) scale({scale:.4})"));
            figures.iter().fold(group, |group, figure| group.add(node(figure))).into()
        }
    }
}
