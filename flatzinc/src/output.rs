//! FlatZinc's output format: solutions, status lines and statistics.

use crate::builder::Builder;
use crate::error::Error;
use crate::syntax::Output;
use cpz_engine::{Int, Stats};
use std::time::Duration;

const SOLUTION_SEPARATOR: &str = "----------\n";
pub const SEARCH_COMPLETE: &str = "==========\n";
pub const UNSATISFIABLE: &str = "=====UNSATISFIABLE=====\n";
/// What is printed where a limit comes before any solution.
pub const UNKNOWN: &str = "=====UNKNOWN=====\n";

/// The output variables and arrays, in the order of their declarations.
pub struct Outputs<'a> {
    items: Vec<Item<'a>>,
}

struct Item<'a> {
    declaration: Output<'a>,
    elements: Vec<Int>,
}

impl<'a> Outputs<'a> {
    pub fn new(builder: &mut Builder, declarations: Vec<Output<'a>>) -> Result<Outputs<'a>, Error> {
        let mut items = Vec::new();
        for declaration in declarations {
            let mut elements = Vec::new();
            for element in declaration.elements.iter() {
                elements.push(builder.int(element).map_err(|cause| Error::new(declaration.line, cause))?);
            }
            items.push(Item { declaration, elements });
        }
        Ok(Outputs { items })
    }

    pub fn variables(&self) -> impl Iterator<Item = Int> {
        self.items.iter().flat_map(|item| item.elements.iter().copied())
    }

    /// Names each variable as the MiniZinc model does, such as `start[2,3]`.
    pub fn name_variables(&self, builder: &mut Builder) {
        for Item { declaration, elements } in &self.items {
            for (place, &x) in elements.iter().enumerate() {
                builder.name(x, declaration.is_bool, &element_name(declaration, place));
            }
        }
    }

    /// A line for each item, and then the separator.
    pub fn format(&self, value_of: impl Fn(Int) -> i64) -> String {
        let mut text = String::new();
        for item in &self.items {
            text += &item.format(&value_of);
        }
        text + SOLUTION_SEPARATOR
    }
}

impl Item<'_> {
    /// Such as `x = 3;` or `b = array2d(1..1, 1..2, [true, false]);`.
    fn format(&self, value_of: impl Fn(Int) -> i64) -> String {
        let Output { name, is_bool, index_sets, .. } = &self.declaration;
        let format_value = |&x: &Int| {
            let value = value_of(x);
            if *is_bool { (value == 1).to_string() } else { value.to_string() }
        };
        let values = comma_separated(self.elements.iter().map(format_value));
        if index_sets.is_empty() {
            return format!("{name} = {values};\n");
        }
        let dimensions = index_sets.len();
        let index_sets = comma_separated(index_sets.iter().map(|set| format!("{}..{}", set.start(), set.end())));
        format!("{name} = array{dimensions}d({index_sets}, [{values}]);\n")
    }
}

/// The last index runs fastest.
fn element_name(declaration: &Output, place: usize) -> String {
    if declaration.index_sets.is_empty() {
        return declaration.name.to_owned();
    }
    let mut rest = place as i128;
    let mut indices = Vec::new();
    for set in declaration.index_sets.iter().rev() {
        let (first, last) = (i128::from(*set.start()), i128::from(*set.end()));
        let length = (last - first + 1).max(1);
        indices.insert(0, (first + rest % length).to_string());
        rest /= length;
    }
    format!("{}[{}]", declaration.name, indices.join(","))
}

fn comma_separated(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}

/// What `-s` reports.
pub struct Statistics {
    pub init_time: Duration,
    pub solve_time: Duration,
    pub solutions: u64,
    pub search: Stats,
    /// The best value found, when optimising.
    pub objective: Option<i64>,
    /// No value is better than this.
    pub bound: Option<i64>,
}

impl Statistics {
    /// A block of lines, under MiniZinc's standard names.
    pub fn format(&self) -> String {
        let mut entries = vec![
            format!("initTime={:.6}", self.init_time.as_secs_f64()),
            format!("solveTime={:.6}", self.solve_time.as_secs_f64()),
            format!("nSolutions={}", self.solutions),
            format!("nodes={}", self.search.decisions),
            format!("failures={}", self.search.conflicts),
            format!("propagations={}", self.search.propagations),
            format!("restarts={}", self.search.restarts),
        ];
        if let Some(objective) = self.objective {
            entries.push(format!("objective={objective}"));
        }
        if let Some(bound) = self.bound {
            entries.push(format!("objectiveBound={bound}"));
        }
        statistics_block(&entries)
    }
}

pub fn statistics_block(entries: &[String]) -> String {
    let lines: String = entries.iter().map(|entry| format!("%%%mzn-stat: {entry}\n")).collect();
    lines + "%%%mzn-stat-end\n"
}
