//! [Techniques](crate::Rules::technique) that serve several genres.

mod blocks;
mod counting;
mod inside;
mod motifs;

pub use blocks::{ANY_ROOM, Quota, blocks};
pub use counting::{Crossing, Member, Tight, smallest_sets};
pub use inside::inside_and_outside;
pub use motifs::{Motif, motifs};

/// The indices of the bits that are set, from the lowest.
fn bits(mut set: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
