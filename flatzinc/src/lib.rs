//! Runs FlatZinc on [`cpz_engine`], as the MiniZinc solver interface prescribes.
//!
//! ```
//! use cpz_flatzinc::{Options, run};
//!
//! let source = "var 1..9: x :: output_var; constraint int_times(x, x, 49); solve satisfy;";
//! let mut output = String::new();
//! run(source, &Options::default().with_all(true), |text| output += text)?;
//! assert_eq!(output, "x = 7;\n----------\n==========\n");
//! # Ok::<(), cpz_flatzinc::Error>(())
//! ```

// Start at `solve`. It has `load` turn the text into a `syntax` tree through `parser`, and that into a
// model through `views` and `constraints`. Then it searches as `search` says, and prints with `reporter`.
mod builder;
mod clash;
mod constraints;
mod error;
mod lexer;
mod library;
mod load;
mod options;
mod output;
mod parser;
mod polarity;
mod reporter;
mod search;
mod set;
mod solve;
mod syntax;
mod unbounded;
mod views;

pub use error::Error;
pub use library::{DEFAULT_MEMORY_MIB, SOLVER_ID, solver_files};
pub use load::Problem;
pub use options::Options;
pub use output::UNKNOWN;
pub use solve::run;
