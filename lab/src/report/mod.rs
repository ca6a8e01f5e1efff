//! Tables and plots of results.

mod objectives;
mod row;
mod statistics;
mod tables;

use crate::measure::{Measure, Meter};
use crate::results::grouped_by;
use crate::{Error, Results, Run, plot};
use objectives::References;
use row::{Counterparts, Figures, Row};

const VIRTUAL_BEST: &str = "virtual best";

/// How a report compares runs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Comparison {
    /// By default conflicts if they were limited, and otherwise seconds.
    pub measure: Option<Measure>,
    /// The name of the configuration that the ratios are to; by default the first.
    pub baseline: Option<String>,
}

/// The figures of some results. `Display` gives its tables.
pub struct Report<'a> {
    results: &'a Results,
    meter: Meter,
    /// In the order of the race.
    rows: Vec<Row<'a>>,
    /// For each instance and seed, the run with the least effort.
    virtual_best: Vec<&'a Run>,
}

impl<'a> Report<'a> {
    /// It fails if there is no run of the baseline that is named.
    pub fn new(results: &'a Results, comparison: &Comparison) -> Result<Report<'a>, Error> {
        let meter = Meter::new(comparison.measure, results);
        let mut configurations = grouped_by(results.runs(), |run| &run.configuration);
        configurations.sort_by_key(|runs| results.place_of(&runs[0].configuration));
        let baseline = match &comparison.baseline {
            Some(name) => Some(find(&configurations, name, |runs| &runs[0].configuration)?),
            None => configurations.first(),
        };
        let virtual_best = virtual_best(results.runs(), meter);
        let mut rows = Vec::new();
        if let Some(baseline) = baseline {
            let references = References::new(results.runs());
            let virtual_figures = Figures::new(&virtual_best, baseline, meter);
            for runs in &configurations {
                let instances = grouped_by(runs.iter().copied(), |run| &run.instance);
                rows.push(Row {
                    name: &runs[0].configuration,
                    figures: Figures::new(runs, baseline, meter),
                    measure: meter.measure,
                    baseline: &baseline[0].configuration,
                    virtual_best: virtual_figures,
                    objectives: instances.iter().filter_map(|runs| references.objective(runs, meter)).collect(),
                    runs: runs.clone(),
                });
            }
        }
        Ok(Report { results, meter, rows, virtual_best })
    }

    /// A line of JSON for each configuration, in the order of the race.
    pub fn to_json_lines(&self) -> String {
        self.rows.iter().map(|row| serde_json::to_string(row).expect("plain data serialises") + "\n").collect()
    }

    /// What may make the figures mislead, as sentences.
    pub fn caveats(&self) -> Vec<String> {
        let mut caveats = Vec::new();
        for place in &self.results.cut_lines {
            caveats.push(format!("{place}: the last line is cut short, and is left out"));
        }
        let versions = self.results.distinct(|race| &race.version);
        if versions.len() > 1 {
            caveats.push(format!("the runs are of different versions: {}", versions.join(", ")));
        }
        let processors = self.results.distinct(|race| &race.machine.processor);
        if processors.len() > 1 && self.meter.measure == Measure::Seconds {
            caveats.push(format!("the times are from different processors: {}", processors.join(", ")));
        }
        let is_early = |run: &Run| !run.is_finished() && (run.conflicts as f64) < self.meter.limit;
        if self.meter.measure == Measure::Conflicts && self.results.runs().iter().any(is_early) {
            caveats.push("time or memory has cut some runs short, so their conflicts may not repeat".into());
        }
        if let Some(missing) = self.results.missing() {
            caveats.push(missing);
        } else if self.rows.iter().any(|row| row.runs.len() < self.virtual_best.len()) {
            caveats.push("not every configuration has run on every instance and seed".into());
        }
        caveats
    }

    /// As SVG: for each configuration and the virtual best, how many runs finish within each effort.
    pub fn cactus(&self) -> String {
        let curves: Vec<_> = self.rows.iter().map(|row| (row.name, &row.runs[..])).collect();
        let virtual_best = (self.rows.len() > 1).then_some((VIRTUAL_BEST, &self.virtual_best[..]));
        plot::cactus(&curves, virtual_best, self.meter)
    }

    /// As SVG: the effort of each run of the baseline against that of a rival, which by default is the one with the
    /// best PAR-2.
    pub fn scatter(&self, rival: Option<&str>) -> Result<String, Error> {
        let rival = match rival {
            Some(name) => find(&self.rows, name, |row| row.name)?,
            None => self
                .ranking()
                .find(|row| row.name != row.baseline)
                .ok_or(Error("a scatter plot needs two configurations".into()))?,
        };
        let baseline = find(&self.rows, rival.baseline, |row| row.name)?;
        let counterparts = Counterparts::new(&rival.runs);
        let pairs: Vec<_> = baseline.runs.iter().filter_map(|&run| Some([run, counterparts.of(run)?])).collect();
        Ok(plot::scatter([baseline.name, rival.name], &pairs, self.meter))
    }

    /// The best PAR-2 first.
    fn ranking(&self) -> impl Iterator<Item = &Row<'a>> {
        let mut rows: Vec<&Row> = self.rows.iter().collect();
        rows.sort_by(|a, b| a.figures.par2.total_cmp(&b.figures.par2));
        rows.into_iter()
    }
}

fn virtual_best(runs: &[Run], meter: Meter) -> Vec<&Run> {
    let order =
        |a: &&Run, b: &&Run| b.is_finished().cmp(&a.is_finished()).then(meter.effort(a).total_cmp(&meter.effort(b)));
    let contests = grouped_by(runs, |run| (&run.instance, run.seed));
    contests.into_iter().filter_map(|runs| runs.into_iter().min_by(order)).collect()
}

/// The configuration with this name.
fn find<'t, T>(all: &'t [T], name: &str, name_of: impl Fn(&T) -> &str) -> Result<&'t T, Error> {
    all.iter().find(|each| name_of(each) == name).ok_or_else(|| {
        let names: Vec<&str> = all.iter().map(&name_of).collect();
        Error(format!("there is no run of `{name}`; the configurations are: {}", names.join(", ")))
    })
}
