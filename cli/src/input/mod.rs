//! From files, pipes and arguments to puzzles.

mod file;
mod picture;
mod record;
mod records;

pub use file::{is_stdin, located, name_of, open, protect, read};
pub use picture::picture;
pub use record::{Origin, Record};
pub use records::{Records, Source};
