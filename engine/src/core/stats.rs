//! Counting the work.

/// The work done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Branches chosen.
    pub decisions: u64,
    /// Conflicts met.
    pub conflicts: u64,
    /// Literals that went through unit propagation.
    pub propagations: u64,
    /// Restarts made.
    pub restarts: u64,
    /// Learnt clauses deleted.
    pub deleted_clauses: u64,
}

impl std::ops::AddAssign for Stats {
    fn add_assign(&mut self, other: Stats) {
        self.decisions += other.decisions;
        self.conflicts += other.conflicts;
        self.propagations += other.propagations;
        self.restarts += other.restarts;
        self.deleted_clauses += other.deleted_clauses;
    }
}
