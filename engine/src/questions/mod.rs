//! What can be asked of a model. A *question* is one public call, such as `solve` or `common`, and takes one or
//! more *searches* of the core.

mod assumptions;
mod cores;
mod enumerate;
mod path;
mod reasoner;
mod solution;
mod solver;

pub use cores::Core;
pub use enumerate::Solutions;
pub use reasoner::Reasoner;
pub use solution::Solution;
pub use solver::Solver;

use crate::strengthen::cut_cycle_short;
use crate::{Limits, Model};

impl Model {
    /// Readies the model for propagation. The limits on building go, as whoever asks the questions has their own.
    pub(crate) fn begin_questions(&mut self) {
        self.limit(Limits::default());
        self.store.shortcut = Some(cut_cycle_short);
    }
}
