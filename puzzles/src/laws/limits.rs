//! Limits on the size of a model.

use crate::Failure;

/// The most numbers that the cells of a board may have to choose from, all together.
const MOST_CANDIDATES: usize = 1_000_000;

/// Refuses a model that would have more than the `most` of something. `what` is a plural that names it.
pub fn check_size(count: usize, most: usize, what: &str) -> Result<(), Failure> {
    if count > most {
        return Err(Failure::Refused(format!("there are over {most} {what}, which is the limit")));
    }
    Ok(())
}

/// Refuses a model whose cells would have too many candidates in all.
pub fn check_candidates(count: usize) -> Result<(), Failure> {
    check_size(count, MOST_CANDIDATES, "candidates in the cells")
}
