//! How hard a puzzle is for a person: how deep its steps are, and how few are open at a time (Pelánek, 2014).

use super::proof::Prover;
use crate::engine::{Config, Limits, Model, Random, Stopped};
use crate::prelude::*;
use crate::{Grade, Session};

/// A puzzle is walked through about as often as it takes to fill so many cells, within bounds.
const CELLS_TO_WALK: usize = 2000;
const MOST_WALKS: usize = 20;
/// No further walk begins after so much work.
const ENOUGH_WORK: u64 = 1_000_000;

// The depth of a step. A direct one has 1.
const MEDIUM_TECHNIQUE_DEPTH: usize = 10;
const HARD_TECHNIQUE_DEPTH: usize = 30;
const DEPTH_PER_LINK: usize = 5;
/// For a step that no plain chain makes. No chain counts as deeper.
const GREATEST_DEPTH: usize = 150;

/// How hard a puzzle is. If it has several answers, it is rated up to where they part.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The weakest reasoning that solves it.
    pub grade: Grade,
    /// Higher for harder, and comparable within one kind. Each of some walks through the puzzle takes at random one of
    /// the easiest steps that are open, and charges it its depth over their number. This is their mean.
    pub value: f64,
    /// Whether it has just one answer.
    pub is_unique: bool,
}

/// What one step shows.
type Facts = Vec<Lit>;

impl Rating {
    /// The rating of a puzzle, or `None` if it has no answer.
    pub fn of(puzzle: &dyn Puzzle, limits: &Limits) -> Result<Option<Rating>, Failure> {
        let mut session = Session::with(puzzle, Config::default(), limits.clone(), Model::new())?;
        let Some(common) = session.common()? else { return Ok(None) };
        let mut prover = Prover::of(Rules::for_reasoning(Grade::Hard, limits.clone()).with_every_clue(), puzzle)?;
        let encoding = &prover.tracer.encoding;
        let selectors: Vec<Lit> = encoding.all_selectors().collect();
        let lits = |position: &Position| position.known().map(|(pos, symbol)| encoding.cells[pos].is(symbol)).collect();
        let (givens, goal): (Vec<Lit>, Vec<Lit>) = (lits(&puzzle.given()), lits(&common));

        let grade = prover.assuming(&selectors, |prover| {
            let (hardest, _) = prover.exhaust_in_turn(Grade::Hard)?;
            Ok(if goal.iter().all(|&lit| prover.tracer.holds(lit)) { hardest } else { Grade::Extreme })
        })?;
        prover.skip_answer(&common);
        let (start, mut random) = ([selectors, givens].concat(), Random::new(0));
        let most_walks = (CELLS_TO_WALK / puzzle.size().area().max(1)).clamp(1, MOST_WALKS);
        let (mut total, mut walks, most_work) = (0.0, 0, prover.work() + ENOUGH_WORK);
        while walks < most_walks && prover.work() < most_work {
            total += prover.assuming(&[], |prover| prover.walk(&start, &goal, &mut random))?;
            walks += 1;
        }
        let value = (100.0 * total / walks as f64).round() / 100.0;
        Ok(Some(Rating { grade, value, is_unique: !common.values().contains(&None) }))
    }
}

impl Prover {
    /// The cost of one walk from the `start` until the whole `goal` holds.
    fn walk(&mut self, start: &[Lit], goal: &[Lit], random: &mut Random) -> Result<f64, Stopped> {
        let mut cost = 0.0;
        let mut direct = self.fills_after(start)?;
        loop {
            let taken = if let Some(fill) = random.pick(&direct) {
                cost += 1.0 / direct.len() as f64;
                vec![fill]
            } else {
                let left: Vec<Lit> = goal.iter().copied().filter(|&lit| self.tracer.is_open(lit)).collect();
                let Some(guess) = random.pick(&left) else { return Ok(cost) };
                let (depth, mut steps) = self.easiest_steps()?.unwrap_or((GREATEST_DEPTH, vec![vec![guess]]));
                cost += depth as f64 / steps.len() as f64;
                steps.swap_remove(random.below(steps.len()))
            };
            direct.extend(self.fills_after(&taken)?);
            direct.retain(|&lit| self.tracer.is_open(lit));
            direct.sort();
            direct.dedup();
        }
    }

    /// Assumes some literals, and returns the ways to fill a cell that then follow directly. They are left open.
    fn fills_after(&mut self, lits: &[Lit]) -> Result<Vec<Lit>, Stopped> {
        let meanings = &self.tracer.meanings;
        Ok(self.tracer.reasoner.assume_up_to(lits, |lit| meanings.is_fill(lit))?.unwrap_or_default())
    }

    /// Where no direct step is left: the depth of the easiest steps that are open, and what each shows.
    fn easiest_steps(&mut self) -> Result<Option<(usize, Vec<Facts>)>, Stopped> {
        let tiers = [
            (Grade::Easy, 1),
            (Grade::Medium, MEDIUM_TECHNIQUE_DEPTH),
            (Grade::Hard, HARD_TECHNIQUE_DEPTH),
            (Grade::Extreme, GREATEST_DEPTH),
        ];
        for (grade, depth) in tiers {
            let mut steps: Vec<Facts> = self.facts_by_rules(grade)?.into_iter().map(|fact| vec![fact]).collect();
            if steps.is_empty() {
                steps.extend(self.findings(grade).into_iter().map(|finding| finding.conclusions));
            }
            if !steps.is_empty() {
                return Ok(Some((depth, steps)));
            }
            let chains = if grade > Grade::Easy { self.chains(grade)? } else { Vec::new() };
            if let Some(links) = chains.iter().map(|chain| chain.links()).min() {
                let shortest = chains.into_iter().filter(|chain| chain.links() == links);
                return Ok(Some((
                    GREATEST_DEPTH.min(DEPTH_PER_LINK * links),
                    shortest.map(|chain| chain.lits).collect(),
                )));
            }
        }
        Ok(None)
    }
}
