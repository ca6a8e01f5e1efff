//! The combinations of a sum of different numbers, in words.

use crate::genre::*;
use crate::text::{join, list};

/// The name of the technique.
pub const COMBINATIONS: &str = "combinations";

/// The most combinations that a hint lists.
const MOST_COMBINATIONS: usize = 6;
/// Past this many sets for some of its cells, a sum is taken to have too many combinations.
const MOST_PARTIAL_SETS: usize = 1000;

/// "1+6 or 3+4": the sets that the cells could hold just before a deduction, if they are few. The numbers go up to 31.
pub fn combinations(board: &Board, cells: &[Pos], total: usize, deduction: &Deduction) -> Option<String> {
    // The sets that the cells so far can hold, with a bit for each number.
    let mut sets = vec![0u32];
    let numbers = |set: u32| (1..u32::BITS as usize).filter(move |number| set >> number & 1 == 1);
    let symbols: Vec<Symbol> = board.marks().into_iter().map(Symbol::from).collect();
    for &pos in cells {
        let possible = symbols.iter().filter(|&&symbol| deduction.could_be(board.middle(pos), symbol));
        let options: Vec<usize> = possible.filter_map(|symbol| symbol.value()).collect();
        let grown = sets
            .iter()
            .flat_map(|&set| options.iter().map(move |number| set | 1 << number).filter(move |&more| more != set));
        sets = grown.filter(|&set| numbers(set).sum::<usize>() <= total).collect();
        sets.sort_unstable();
        sets.dedup();
        if sets.len() > MOST_PARTIAL_SETS {
            return None;
        }
    }
    sets.retain(|&set| numbers(set).sum::<usize>() == total);
    let sums = sets.iter().rev().map(|&set| join(numbers(set), "+"));
    (1..=MOST_COMBINATIONS).contains(&sets.len()).then(|| list(sums, "or"))
}
