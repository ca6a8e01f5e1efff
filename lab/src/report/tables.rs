//! A report as text.

use super::row::Figures;
use super::statistics::mean;
use super::{Measure, Report, VIRTUAL_BEST};
use crate::columns;
use crate::results::grouped_by;
use std::fmt::{self, Display, Formatter};

/// In place of a figure that there is not.
const NONE: &str = "-";

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.main_table())?;
        let Some(row) = self.rows.first() else { return Ok(()) };
        if self.meter.measure == Measure::Conflicts {
            f.write_str("Effort is in conflicts. ")?;
        }
        writeln!(f, "Each ratio is to {}.", row.baseline)?;
        if self.results.runs().iter().any(|run| !run.is_finished()) {
            let limit = self.with_unit(&self.amount(self.meter.limit));
            writeln!(f, "A run that was cut short counts as {limit}, which flatters it.")?;
        }
        if self.is_optimisation() {
            write!(f, "\n{}", self.objective_table())?;
        }
        Ok(())
    }
}

impl Report<'_> {
    fn is_optimisation(&self) -> bool {
        self.rows.iter().any(|row| !row.objectives.is_empty())
    }

    fn main_table(&self) -> String {
        let mut header = ["heuristic", "solved"].map(String::from).to_vec();
        header.extend(["median", "geo-mean", "worst", "PAR-2"].map(|name| self.with_unit(name)));
        header.extend(["decisions", "conflicts", "spread", "ratio", "95% interval"].map(String::from));
        if self.is_optimisation() {
            header.push(self.with_unit("integral"));
        }
        let mut lines = vec![header];
        for row in self.ranking() {
            let mut line = self.cells(row.name, &row.figures);
            if !row.objectives.is_empty() {
                line.push(self.integral(mean(row.objectives.iter().map(|objective| objective.primal_integral))));
            }
            lines.push(line);
        }
        if let [row, _, ..] = &self.rows[..] {
            lines.push(self.cells(VIRTUAL_BEST, &row.virtual_best));
        }
        columns(&lines, 1)
    }

    fn cells(&self, name: &str, figures: &Figures) -> Vec<String> {
        let mut cells = vec![name.to_owned(), format!("{}/{}", figures.solved, figures.runs)];
        cells.extend(
            [figures.median, figures.geometric_mean, figures.worst, figures.par2].map(|each| self.amount(each)),
        );
        cells.extend([figures.decisions, figures.conflicts].map(|count| count.to_string()));
        cells.extend([figures.spread, figures.ratio].map(|factor| or_none(factor, factor_text)));
        cells.push(or_none(figures.interval, |[low, high]| format!("{}-{}", factor_text(low), factor_text(high))));
        cells
    }

    /// Instance by instance.
    fn objective_table(&self) -> String {
        let mut header = ["instance", "heuristic", "best", "reached"].map(String::from).to_vec();
        header.extend(["to best", "integral"].map(|name| self.with_unit(name)));
        let mut lines = vec![header];
        for runs in grouped_by(self.results.runs(), |run| &run.instance) {
            for row in self.ranking() {
                let Some(objective) = row.objectives.iter().find(|each| each.instance == runs[0].instance) else {
                    continue;
                };
                lines.push(vec![
                    objective.instance.to_owned(),
                    row.name.to_owned(),
                    or_none(objective.best, |best| best.to_string()),
                    format!("{}/{}", objective.reached, objective.runs),
                    or_none(objective.to_best, |effort| self.amount(effort)),
                    self.integral(objective.primal_integral),
                ]);
            }
        }
        columns(&lines, 2)
    }

    fn with_unit(&self, heading: &str) -> String {
        match self.meter.measure {
            Measure::Seconds => format!("{heading} ms"),
            Measure::Conflicts => heading.to_owned(),
        }
    }

    /// A small gap makes it a small part of the effort.
    fn integral(&self, integral: f64) -> String {
        match self.meter.measure {
            Measure::Seconds => self.amount(integral),
            Measure::Conflicts => format!("{integral:.1}"),
        }
    }

    fn amount(&self, effort: f64) -> String {
        match self.meter.measure {
            Measure::Seconds => format!("{:.3}", effort * 1e3),
            Measure::Conflicts => effort.round().to_string(),
        }
    }
}

/// With at least two figures that count.
fn factor_text(factor: f64) -> String {
    let decimals = (1.0 - factor.log10().floor()).clamp(2.0, 9.0) as usize;
    format!("{factor:.decimals$}")
}

fn or_none<T>(figure: Option<T>, text: impl Fn(T) -> String) -> String {
    figure.map_or(NONE.into(), text)
}
