//! The cactus plot: how many runs finish within each effort.

use super::{Axis, COLOURS, INK, Panel, blank_page, effort_title, label, stroke};
use crate::Run;
use crate::measure::Meter;
use svg::Node;

const MOST_POINTS: usize = 200;
const LEGEND_LINE: f64 = 18.0;
const LETTER_WIDTH: f64 = 7.0;

/// When the colours run out, they start again with the next kind of dashes.
const DASHES: [&str; 3] = ["none", "6 3", "10 3 2 3"];
const DOTS: &str = "1 4";

/// A name, and its runs.
type Series<'a> = (&'a str, &'a [&'a Run]);

struct Curve<'a> {
    name: &'a str,
    /// Of the runs that finished, from the least.
    efforts: Vec<f64>,
    colour: &'a str,
    dashes: &'a str,
}

pub fn cactus(configurations: &[Series], virtual_best: Option<Series>, meter: Meter) -> String {
    let mut curves = Vec::new();
    for (index, &series) in configurations.iter().enumerate() {
        let dashes = DASHES[index / COLOURS.len() % DASHES.len()];
        curves.push(Curve::new(series, meter, COLOURS[index % COLOURS.len()], dashes));
    }
    curves.extend(virtual_best.map(|series| Curve::new(series, meter, INK, DOTS)));

    let most_runs = curves.iter().map(|curve| curve.efforts.len()).max().unwrap_or(0);
    let across = Axis::counting_to(most_runs as f64);
    let up = Axis::around(curves.iter().flat_map(|curve| curve.efforts.iter().copied()), meter.measure);
    let panel = Panel { left: 80.0, top: 20.0, width: 490.0, height: 320.0, across, up };
    let longest_name = curves.iter().map(|curve| curve.name.chars().count()).max().unwrap_or(0);
    let width = panel.right() + 60.0 + LETTER_WIDTH * longest_name as f64;
    let mut page = blank_page(width, (panel.bottom() + 50.0).max(2.0 * panel.top + LEGEND_LINE * curves.len() as f64));
    panel.draw_axes(&mut page, "runs finished", effort_title(meter.measure));

    for (index, curve) in curves.iter().enumerate() {
        let y = panel.top + 8.0 + LEGEND_LINE * index as f64;
        // A line of no length shows a curve of one point.
        let path = format!("M{} {y}h22{}h0", panel.right() + 16.0, panel.path(curve.points()));
        page.append(
            stroke(path, curve.colour, 2.0).set("stroke-dasharray", curve.dashes).set("stroke-linecap", "round"),
        );
        page.append(label(curve.name, panel.right() + 44.0, y, "start"));
    }
    format!("{page}\n")
}

impl<'a> Curve<'a> {
    fn new((name, runs): Series<'a>, meter: Meter, colour: &'a str, dashes: &'a str) -> Curve<'a> {
        let mut efforts: Vec<f64> = runs.iter().filter(|run| run.is_finished()).map(|run| meter.effort(run)).collect();
        efforts.sort_by(f64::total_cmp);
        Curve { name, efforts, colour, dashes }
    }

    /// A long curve is thinned, but keeps its first point and its last.
    fn points(&self) -> impl Iterator<Item = (f64, f64)> {
        let count = self.efforts.len();
        let is_kept = move |runs: usize| runs == 1 || (count - runs).is_multiple_of(count.div_ceil(MOST_POINTS));
        (1..).zip(&self.efforts).filter(move |&(runs, _)| is_kept(runs)).map(|(runs, &effort)| (runs as f64, effort))
    }
}
