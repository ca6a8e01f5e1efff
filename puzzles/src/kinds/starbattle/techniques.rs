//! Blocks, and counted regions.

use super::{REGIONS, STAR, STARS};
use crate::genre::*;
use crate::techniques::{ANY_ROOM, Crossing, Member, Quota, Tight, blocks, smallest_sets};
use crate::text::list;
use std::sync::Arc;

/// Blocks are easy to see among so many open cells for each star.
const EASY_ROOM: usize = 4;

/// The most regions or lines that are counted together at each grade.
const MEDIUM_COUNT: usize = 2;
const HARD_COUNT: usize = 4;

/// Rows, columns or regions: the clue of each, with its selector.
type Family = Vec<(Clue, Lit)>;

pub fn add(board: &Board, vars: &Vars, rules: &mut Rules) {
    let Some(stars) = board.number(STARS, Place::Board) else { return };
    let groups = [line(board), room(REGIONS)(board)];
    let quota =
        |(place, cells): (Place, &[Pos])| Quota { clues: vec![Clue::at(place)], cells: cells.into(), count: stars };
    let quotas = || groups.iter().flat_map(Groups::iter).map(quota);
    blocks(STAR, quotas(), EASY_ROOM, Grade::Easy, vars, rules);
    if rules.wants(Grade::Medium) {
        blocks(STAR, quotas(), ANY_ROOM, Grade::Medium, vars, rules);
        count_regions(board, stars, vars, rules);
    }
    if rules.wants(Grade::Hard) {
        let pairs = Quota::of_line_pairs(board.size(), |line| Some((Clue::line(line), stars)));
        blocks(STAR, pairs, ANY_ROOM, Grade::Hard, vars, rules);
    }
}

fn count_regions(board: &Board, stars: usize, vars: &Vars, rules: &mut Rules) {
    let (size, regions) = (board.size(), board.rooms(REGIONS));
    // Otherwise the totals differ, and there is no answer.
    if size.width != size.height || regions.iter().len() != size.width {
        return;
    }
    let places: [Vec<Place>; 3] = [
        regions.iter().map(|cells| Place::Region(cells[0])).collect(),
        size.rows().map(Place::Line).collect(),
        size.columns().map(Place::Line).collect(),
    ];
    let families: [Family; 3] =
        places.map(|places| places.into_iter().map(Clue::at).map(|clue| (clue, rules.selector(clue))).collect());
    let pairs = [[0, 1], [0, 2], [1, 2]];
    let crossings = pairs.map(|pair| {
        let member = |pos: Pos| Member {
            lit: vars.is(STAR, pos),
            groups: pair.map(|at| [regions.number(pos), pos.y, pos.x][at]),
        };
        Crossing { members: size.cells().map(member).collect(), groups: size.width, share: stars }
    });
    let shared = Arc::new((crossings, families));
    for (grade, sizes) in [(Grade::Medium, 1..=MEDIUM_COUNT), (Grade::Hard, MEDIUM_COUNT + 1..=HARD_COUNT)] {
        let shared = Arc::clone(&shared);
        rules.technique(grade, move |state| {
            let (crossings, families) = &*shared;
            let sets = smallest_sets(crossings, sizes.clone(), state).into_iter();
            sets.map(|set| finding(pairs[set.crossing].map(|at| &families[at]), set)).collect()
        });
    }
}

fn finding(families: [&Family; 2], set: Tight) -> Finding {
    let takers: Family = set.takers.iter().map(|&group| families[set.family][group]).collect();
    let givers: Family = set.givers.iter().map(|&group| families[1 - set.family][group]).collect();
    let names = |family: &Family| list(family.iter().map(|(clue, _)| clue.place), "and");
    let why = format!(
        "the open stars of {} must lie in {}, and are all that is still needed there",
        names(&takers),
        names(&givers)
    );
    let selectors = takers.iter().chain(&givers).map(|&(_, selector)| selector);
    Finding {
        name: "counted regions",
        why,
        premises: selectors.chain(set.premises).collect(),
        conclusions: set.conclusions,
    }
}
