//! Results as JSON Lines, which can be read back, and as CSV.

use super::conditions::FORMAT;
use super::{Conditions, Results};
use crate::{Error, Run};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Line<C, R> {
    Race(C),
    Run(R),
}

impl Line<&Conditions, &Run> {
    /// With its line break.
    pub fn text(&self) -> String {
        serde_json::to_string(self).expect("plain data serialises") + "\n"
    }
}

/// No run takes so many seconds.
const CENTURY: f64 = 3e9;

/// The part of a race's line that every format has.
#[derive(Deserialize)]
struct Version {
    format: u32,
}

const CSV_HEADER: [&str; 10] = [
    "heuristic",
    "puzzle",
    "seed",
    "status",
    "seconds",
    "decisions",
    "conflicts",
    "propagations",
    "restarts",
    "objective",
];

impl Results {
    /// A line for each race, with the version of cpz, the options and the machine; then a line for each run.
    pub fn to_json_lines(&self) -> String {
        let lines = self.conditions.iter().map(Line::Race).chain(self.runs.iter().map(Line::Run));
        lines.map(|line| line.text()).collect()
    }

    /// Reads what [`to_json_lines`](Results::to_json_lines) wrote, or several such texts end to end.
    /// Messages call the text by `name`. A last line that is cut short, as by a crash, is left out, and the
    /// [caveats](crate::Report::caveats) of a report say so.
    pub fn from_json_lines(text: &str, name: &str) -> Result<Results, Error> {
        let (mut conditions, mut runs) = (Vec::new(), Vec::new());
        let mut cut_lines = Vec::new();
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
        while let Some((number, line)) = lines.next() {
            if let Ok(Line::<Version, ()>::Race(Version { format })) = serde_json::from_str(line)
                && format > FORMAT
            {
                return Err(Error(format!(
                    "{name}:{number}: these runs are of format {format}, which needs a later cpz"
                )));
            }
            match serde_json::from_str(line) {
                Ok(Line::Race(race)) => conditions.push(race),
                Ok(Line::Run(_)) if conditions.is_empty() => {
                    return Err(Error(format!("{name}:{number}: expected the line of a race before its runs")));
                }
                Ok(Line::Run(run)) if !has_possible_times(&run) => {
                    return Err(Error(format!(
                        "{name}:{number}: expected times of 0 seconds or more, and under a century"
                    )));
                }
                Ok(Line::Run(run)) => runs.push(run),
                Err(error) if error.is_eof() && lines.peek().is_none() && !conditions.is_empty() => {
                    cut_lines.push(format!("{name}:{number}"));
                }
                Err(error) => {
                    // The parser has seen only this line.
                    let cause = error.to_string().replace(" at line 1 ", " at ");
                    return Err(Error(format!("{name}:{number}: expected a saved race or run: {cause}")));
                }
            }
        }
        let results = Results::new(conditions, runs).map_err(|error| Error(format!("{name}: {error}")))?;
        Ok(Results { cut_lines, ..results })
    }

    /// A header, and a record for each run.
    pub fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(CSV_HEADER).expect("writing to memory succeeds");
        for run in &self.runs {
            let Run { seed, status, seconds, decisions, conflicts, propagations, restarts, .. } = run;
            let [configuration, instance] = [&run.configuration, &run.instance].map(|name| escape_formula(name));
            let work = (seconds, decisions, conflicts, propagations, restarts);
            let record = (configuration, instance, seed, status, work, run.objective());
            writer.serialize(record).expect("writing to memory succeeds");
        }
        let bytes = writer.into_inner().expect("writing to memory succeeds");
        String::from_utf8(bytes).expect("it is all text")
    }
}

fn has_possible_times(run: &Run) -> bool {
    let times = run.improvements.iter().map(|improvement| improvement.seconds);
    times.chain([run.seconds]).all(|seconds| (0.0..CENTURY).contains(&seconds))
}

/// A spreadsheet would run a name that begins like a formula.
fn escape_formula(name: &str) -> String {
    if name.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{name}") } else { name.to_owned() }
}
