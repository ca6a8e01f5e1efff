//! The scatter plot: two configurations, run by run.

use super::{Axis, COLOURS, INK, Panel, blank_page, effort_title, label, stroke};
use crate::Run;
use crate::measure::Meter;
use std::cmp::Ordering;
use svg::Node;

const SIDE: f64 = 380.0;

/// The first of each pair goes across, and the second up.
pub fn scatter(names: [&str; 2], pairs: &[[&Run; 2]], meter: Meter) -> String {
    let axis = Axis::around(pairs.iter().flatten().map(|run| meter.effort(run)), meter.measure);
    let panel = Panel { left: 80.0, top: 56.0, width: SIDE, height: SIDE, across: axis, up: axis };
    let mut page = blank_page(panel.right() + 40.0, panel.bottom() + 50.0);
    let [across_title, up_title] = names.map(|name| format!("{name}: {}", effort_title(meter.measure)));
    panel.draw_axes(&mut page, &across_title, &up_title);
    page.append(stroke(format!("M{} {}l{SIDE} -{SIDE}", panel.left, panel.bottom()), INK, 0.7));

    for [first, second] in pairs {
        let (x, y) = (panel.x(meter.effort(first)), panel.y(meter.effort(second)));
        let mark = if first.is_finished() && second.is_finished() {
            stroke(format!("M{x:.1} {y:.1}h0"), COLOURS[0], 6.0).set("stroke-linecap", "round")
        } else {
            stroke(format!("M{x:.1} {y:.1}m-3 -3l6 6m0 -6l-6 6"), COLOURS[1], 1.5)
        };
        page.append(mark.set("opacity", 0.6));
    }

    let orders = pairs.iter().map(|[first, second]| meter.effort(second).total_cmp(&meter.effort(first)));
    let [below, above] =
        [Ordering::Less, Ordering::Greater].map(|side| orders.clone().filter(|&order| order == side).count());
    let tally = format!("Runs: {}. Below the diagonal: {below}. Above it: {above}.", pairs.len());
    page.append(label(&tally, panel.left, 16.0, "start"));
    page.append(label("A cross is a run that a limit cut short, on either side.", panel.left, 34.0, "start"));
    format!("{page}\n")
}
