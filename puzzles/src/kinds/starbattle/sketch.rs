//! Random Star Battles: stars first, and then regions around them.

use super::{STAR, StarBattle};
use crate::Grade;
use crate::engine::Random;
use crate::prelude::*;

/// How often the patches are grown and joined anew, for one set of stars.
const TRIES: usize = 200;

#[derive(Clone)]
pub struct Sky {
    stars: usize,
    is_star: Grid<bool>,
    labels: Grid<usize>,
}

pub fn draw(draft: &mut Draft) -> Result<Sky, DraftError> {
    let size = draft.size;
    let stars = match draft.option("stars") {
        Some(text) => read_stars(text)?,
        // Two stars hardly ever leave a direct first step.
        None if size.width < 10 || draft.grade == Grade::Easy => 1,
        None => 2,
    };
    if size.width != size.height {
        return Err(DraftError::refuse(format_args!("a Star Battle is square; not {size}")));
    }
    let rows = Regions::of(&Grid::from_fn(size, |pos| pos.y));
    let is_star = draft.fill(&StarBattle::new(stars, rows))?.map(|&cell| cell == Some(STAR));
    let labels = (0..TRIES).find_map(|_| join_patches(&grow_patches(&is_star, &mut draft.random), stars));
    Ok(Sky { stars, is_star, labels: labels.ok_or(DraftError::Again)? })
}

fn read_stars(text: &str) -> Result<usize, DraftError> {
    let stars = text.parse().ok().filter(|stars| (1..=Size::LIMIT).contains(stars));
    stars.ok_or_else(|| DraftError::refuse(format_args!("--stars: expected a number such as 2, found `{text}`")))
}

/// A random patch around each star.
fn grow_patches(is_star: &Grid<bool>, random: &mut Random) -> Regions {
    let size = is_star.size();
    let mut owners = Grid::from_fn(size, |pos| is_star[pos].then_some(pos));
    let mut growing: Vec<Pos> = owners.known().map(|(pos, _)| pos).collect();
    while !growing.is_empty() {
        let at = random.below(growing.len());
        let free: Vec<Pos> = size.sides(growing[at]).filter(|&side| owners[side].is_none()).collect();
        match random.pick(&free) {
            Some(side) => {
                owners[side] = owners[growing[at]];
                growing.push(side);
            }
            None => _ = growing.swap_remove(at),
        }
    }
    Regions::of(&owners)
}

/// Labels that join neighbouring patches into regions of so many, if none is left over.
fn join_patches(patches: &Regions, count: usize) -> Option<Grid<usize>> {
    let size = patches.size();
    let mut labels = vec![None; patches.iter().len()];
    for first in 0..labels.len() {
        if labels[first].is_some() {
            continue;
        }
        labels[first] = Some(first);
        for _ in 1..count {
            let walls =
                patches.walls().flat_map(|[a, b]| [[a, b], [b, a]]).map(|wall| wall.map(|pos| patches.number(pos)));
            let next = walls
                .filter(|&[from, to]| labels[from] == Some(first) && labels[to].is_none())
                .map(|[_, to]| to)
                .min()?;
            labels[next] = Some(first);
        }
    }
    Some(Grid::from_fn(size, |pos| labels[patches.number(pos)].unwrap_or_default()))
}

impl Sketch for Sky {
    fn puzzle(&self) -> Box<dyn Puzzle> {
        Box::new(StarBattle::new(self.stars, Regions::of(&self.labels)))
    }

    /// Gives a cell with no star to a neighbouring region.
    fn nudge(&mut self, near: Pos, random: &mut Random) -> bool {
        let size = self.labels.size();
        let others: Vec<usize> =
            size.sides(near).map(|side| self.labels[side]).filter(|&label| label != self.labels[near]).collect();
        let Some(label) = random.pick(&others).filter(|_| !self.is_star[near]) else { return false };
        self.labels[near] = label;
        Regions::of(&self.labels).iter().len() == size.width
    }
}
