//! A laboratory for search heuristics, on any model of [`cpz_engine`].
//!
//! A [`Race`] runs each [`Configuration`] on each [`Instance`]. Its [`Results`] can be saved and joined,
//! and a [`Report`] makes tables and plots of them. [`Trace`] and [`Recording`] show what one search did.
//!
//! ```
//! use cpz_engine::{Model, ValueOrder};
//! use cpz_lab::{Comparison, Configuration, Instance, Race, Report, Task};
//!
//! // The shortest ruler on which no two pairs of marks are equally far apart.
//! let ruler = |count: usize| {
//!     Instance::new(format!("{count} marks"), move |_limits| {
//!         let mut model = Model::new();
//!         let marks = model.ints(count, 0..=50)?;
//!         let mut distances = Vec::new();
//!         for (index, &mark) in marks.iter().enumerate() {
//!             for &earlier in &marks[..index] {
//!                 model.require(earlier.less_than(mark))?;
//!                 distances.push(model.define(mark - earlier)?);
//!             }
//!         }
//!         model.all_different(distances);
//!         Ok(Task::minimize(model, marks[count - 1]))
//!     })
//! };
//! let race = Race::new([
//!     Configuration::new("default", |config| config),
//!     Configuration::new("lowest", |config| config.with_values(ValueOrder::Lowest)),
//! ]);
//! let results = race.with_conflict_limit(10_000).run(&[ruler(5), ruler(6)])?;
//! assert_eq!(results.runs()[0].objective(), Some(11));
//! println!("{}", Report::new(&results, &Comparison::default())?);
//! # Ok::<(), cpz_lab::Error>(())
//! ```

mod columns;
mod measure;
mod plot;
mod race;
mod recording;
mod report;
mod results;
mod trace;

pub use columns::columns;
pub use measure::Measure;
pub use race::{Configuration, Instance, Race, Task};
pub use recording::Recording;
pub use report::{Comparison, Report};
pub use results::{Improvement, Results, Run, Status};
pub use trace::Trace;

/// Why a race, or a report of one, cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);
