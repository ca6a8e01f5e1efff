//! Finding the easiest deduction that the reported facts allow, and what it rests on.

use super::encoding::Encoding;
use super::fact::Fact;
use crate::Grade;
use crate::engine::{Limits, Reasoner, Stopped};
use crate::prelude::*;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// How many deductions of one tier are compared for the fewest clues.
const CANDIDATES: usize = 12;

/// How many of the cells that the rules fill are weighed for one step.
const FILLED_AT_ONCE: usize = 100;

/// Literals about cells that have been shown to hold.
pub(super) struct Proof {
    /// Never empty.
    pub lits: Vec<Lit>,
    pub support: Support,
    pub method: Method,
}

/// How a proof goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
    /// Propagation gives the literals.
    Direct,
    /// Their negation propagates to a contradiction.
    Probe(Grade),
    /// Search refutes their negation.
    Search,
}

impl Method {
    pub fn grade(self) -> Grade {
        match self {
            Method::Direct => Grade::Easy,
            Method::Probe(grade) => grade,
            Method::Search => Grade::Hard,
        }
    }
}

/// The clues and the reported facts that something follows from.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Support {
    pub clues: BTreeSet<Clue>,
    pub facts: BTreeSet<Lit>,
    /// Of the named rules on the way, the one nearest to the conclusion.
    pub rule: Option<Rule>,
}

/// How hard to try for a proof.
#[derive(Clone, Copy)]
enum Tier {
    Propagate,
    /// Try a value, and follow chains of at most so many inferences.
    Probe {
        rounds: usize,
    },
}

/// Proves facts about cells without search.
pub(super) struct Prover {
    pub encoding: Encoding,
    /// It has assumed the givens and the reported facts.
    pub reasoner: Reasoner,
    /// What the starting position and the steps so far have said.
    reported: BTreeSet<Lit>,
    /// The cells that each literal fills, with their symbols. Constant cells are left out.
    fills: BTreeMap<Lit, Vec<(Pos, Symbol)>>,
    clue_of_selector: BTreeMap<Lit, Clue>,
    rule_of_selector: BTreeMap<Lit, Rule>,
    /// The clues that are not givens. The one to look at first is in front.
    clues: Vec<Clue>,
    lookahead: usize,
    /// Before this place, the trail fills no cell that is still to be reported.
    report_head: usize,
}

impl Prover {
    pub fn new(puzzle: &dyn Puzzle, limits: &Limits) -> Result<Prover, Failure> {
        let (encoding, mut reasoner) = Encoding::build_reasoner(puzzle, limits)?;
        let givens: BTreeSet<Clue> = encoding.givens.iter().copied().collect();
        for given in &givens {
            reasoner.assume(encoding.selectors[given])?;
        }
        // Even with no givens, the rules must be propagated.
        reasoner.assume(Lit::TRUE)?;

        let mut clues: Vec<Clue> = encoding.selectors.keys().copied().filter(|clue| !givens.contains(clue)).collect();
        clues.sort_by_key(|clue| clue.place);
        Ok(Prover {
            fills: fills_by_lit(&encoding.cells),
            clue_of_selector: encoding.selectors.iter().map(|(&clue, &selector)| (selector, clue)).collect(),
            rule_of_selector: encoding.rule_selectors.iter().map(|(&rule, &selector)| (selector, rule)).collect(),
            encoding,
            reasoner,
            reported: BTreeSet::new(),
            clues,
            lookahead: puzzle.lookahead(),
            report_head: 0,
        })
    }

    /// Takes a literal about a cell as told: later proofs may rest on it, and do not repeat it.
    pub fn report(&mut self, lit: Lit) -> Result<(), Stopped> {
        self.reported.insert(lit);
        self.reasoner.assume(lit)?;
        Ok(())
    }

    /// What has been reported, in a form that another build can take.
    pub fn reported_facts(&self) -> Vec<Fact> {
        let fact_of = Fact::by_lit(&self.encoding.cells);
        self.reported.iter().filter_map(|lit| fact_of.get(lit).copied()).collect()
    }

    /// The cells that a literal fills, with their symbols.
    pub fn filled_by(&self, lit: Lit) -> &[(Pos, Symbol)] {
        self.fills.get(&lit).map_or(&[], Vec::as_slice)
    }

    /// The easiest deduction that needs no search.
    pub fn easiest(&mut self) -> Result<Option<Proof>, Stopped> {
        if let Some(proof) = self.by_rules() {
            return Ok(Some(proof));
        }
        if let Some(proof) = self.by_one_clue()? {
            return Ok(Some(proof));
        }
        let chain_lengths = (1..=self.lookahead).chain([2 * self.lookahead, usize::MAX]);
        let probes = chain_lengths.map(|rounds| Tier::Probe { rounds });
        for tier in [Tier::Propagate].into_iter().chain(probes) {
            if let Some(proof) = self.by_all_clues(tier)? {
                return Ok(Some(proof));
            }
        }
        Ok(None)
    }

    /// Cells that the rules alone now fill. What the rules merely exclude is not worth a step.
    fn by_rules(&mut self) -> Option<Proof> {
        let trail = self.reasoner.state().trail();
        while self.report_head < trail.len() && !self.fills_unreported_cell(trail[self.report_head]) {
            self.report_head += 1;
        }
        let unreported = trail[self.report_head..].iter().copied().filter(|&lit| self.fills_unreported_cell(lit));
        let unreported: Vec<Lit> = unreported.take(FILLED_AT_ONCE).collect();
        self.simplest_among(&unreported)
    }

    fn fills_unreported_cell(&self, lit: Lit) -> bool {
        !self.reported.contains(&lit) && self.filled_by(lit).iter().any(|&(pos, _)| !self.is_given(pos))
    }

    fn is_given(&self, pos: Pos) -> bool {
        let selector = self.encoding.selectors.get(&Clue::cell(pos));
        selector.is_some_and(|&selector| self.reasoner.state().holds(selector))
    }

    /// What one clue forces. The next call goes on from that clue, as a person would.
    fn by_one_clue(&mut self) -> Result<Option<Proof>, Stopped> {
        for at in 0..self.clues.len() {
            let start = self.trail_len();
            let proof = self.with_clues(&[self.clues[at]], |prover| {
                let implied = prover.cell_lits_since(start);
                Ok(prover.simplest_among(&implied))
            })?;
            if proof.is_some() {
                self.clues.rotate_left(at);
                return Ok(proof);
            }
        }
        Ok(None)
    }

    /// Of the first few deductions of a tier, the one that needs the fewest clues.
    fn by_all_clues(&mut self, tier: Tier) -> Result<Option<Proof>, Stopped> {
        let start = self.trail_len();
        let candidates = self.with_clues(&self.clues.clone(), |prover| prover.candidates(start, tier))?;
        let mut proofs = Vec::new();
        for candidate in candidates {
            proofs.push(self.drop_spare_clues(candidate, tier)?);
        }
        Ok(proofs.into_iter().min_by_key(|proof| proof.support.clues.len()))
    }

    /// Does some work with more clues in force.
    fn with_clues<T>(
        &mut self,
        clues: &[Clue],
        work: impl FnOnce(&mut Prover) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        let depth = self.reasoner.depth();
        let outcome = self.assume_clues(clues).and_then(|()| work(self));
        self.reasoner.retract(depth);
        outcome
    }

    fn assume_clues(&mut self, clues: &[Clue]) -> Result<(), Stopped> {
        for clue in clues {
            self.reasoner.assume(self.encoding.selectors[clue])?;
        }
        Ok(())
    }

    fn trail_len(&self) -> usize {
        self.reasoner.state().trail().len()
    }

    /// The literals about cells on the trail, from `start` on.
    fn cell_lits_since(&self, start: usize) -> Vec<Lit> {
        let is_about_cell = |lit: Lit| self.fills.contains_key(&lit) || self.fills.contains_key(&!lit);
        self.reasoner.state().trail()[start..].iter().copied().filter(|&lit| is_about_cell(lit)).collect()
    }

    /// Those of the `implied` literals that follow from the same fewest clues, and not from each other.
    fn simplest_among(&mut self, implied: &[Lit]) -> Option<Proof> {
        let peers: BTreeSet<Lit> = implied.iter().copied().collect();
        let mut independent = Vec::new();
        for &lit in implied {
            let support = self.support_stopping_at(&[lit], &peers);
            if support.facts.is_disjoint(&peers) {
                independent.push((lit, support));
            }
        }
        let (_, simplest) = independent.iter().min_by_key(|(_, support)| support.clues.len())?;
        let lits = independent.iter().filter(|(_, support)| support == simplest).map(|&(lit, _)| lit).collect();
        Some(Proof { lits, support: simplest.clone(), method: Method::Direct })
    }

    /// Follows the reasons of true literals back to clues and reported facts.
    pub fn support(&mut self, lits: &[Lit]) -> Support {
        self.support_stopping_at(lits, &BTreeSet::new())
    }

    /// As [`support`](Prover::support), but the `peers` met on the way count as facts too.
    fn support_stopping_at(&mut self, lits: &[Lit], peers: &BTreeSet<Lit>) -> Support {
        let mut support = Support::default();
        let mut seen = BTreeSet::new();
        let mut queue = VecDeque::from_iter(lits.iter().copied());
        while let Some(lit) = queue.pop_front() {
            let is_new = seen.insert(lit);
            if !is_new {
                continue;
            }
            if let Some(&clue) = self.clue_of_selector.get(&lit) {
                support.clues.insert(clue);
            } else if let Some(&rule) = self.rule_of_selector.get(&lit) {
                support.rule.get_or_insert(rule);
            } else if self.reported.contains(&lit) || (peers.contains(&lit) && !lits.contains(&lit)) {
                support.facts.insert(lit);
            } else {
                queue.extend(self.reasoner.reason(lit));
            }
        }
        support
    }

    /// The first few proofs of a tier. The consequences of the clues in force begin at `start` on the trail.
    fn candidates(&mut self, start: usize, tier: Tier) -> Result<Vec<Proof>, Stopped> {
        let goals = match tier {
            Tier::Propagate => self.cell_lits_since(start),
            Tier::Probe { .. } => {
                let open = self.fills.keys().filter(|&&lit| self.reasoner.state().value(lit).is_none());
                open.map(|&lit| !lit).collect()
            }
        };
        let mut proofs = Vec::new();
        for goal in goals {
            if let Some(proof) = self.prove(goal, tier)? {
                proofs.push(proof);
            }
            if proofs.len() == CANDIDATES {
                break;
            }
        }
        Ok(proofs)
    }

    fn prove(&mut self, goal: Lit, tier: Tier) -> Result<Option<Proof>, Stopped> {
        match tier {
            Tier::Propagate => Ok(self.prove_directly(goal)),
            Tier::Probe { rounds } => self.prove_by_probe(goal, rounds),
        }
    }

    fn prove_directly(&mut self, goal: Lit) -> Option<Proof> {
        if !self.reasoner.state().holds(goal) {
            return None;
        }
        Some(Proof { lits: vec![goal], support: self.support(&[goal]), method: Method::Direct })
    }

    fn prove_by_probe(&mut self, goal: Lit, rounds: usize) -> Result<Option<Proof>, Stopped> {
        let depth = self.reasoner.depth();
        let is_consistent = self.reasoner.probe(!goal, rounds)?;
        let mut proof = None;
        if !is_consistent {
            let contradiction = self.reasoner.contradiction();
            let grade = if rounds <= self.lookahead { Grade::Medium } else { Grade::Hard };
            let support = self.support(&contradiction);
            proof = Some(Proof { lits: vec![goal], support, method: Method::Probe(grade) });
        }
        self.reasoner.retract(depth);
        Ok(proof)
    }

    /// Drops each clue without which the same tier still proves the goal. Givens stay in force anyway.
    fn drop_spare_clues(&mut self, mut proof: Proof, tier: Tier) -> Result<Proof, Stopped> {
        debug_assert_eq!(proof.lits.len(), 1, "a candidate has one goal");
        let goal = proof.lits[0];
        for spare in proof.support.clues.clone() {
            if !proof.support.clues.contains(&spare) || !self.clues.contains(&spare) {
                continue;
            }
            let rest: Vec<Clue> = proof.support.clues.iter().copied().filter(|&clue| clue != spare).collect();
            if let Some(simpler) = self.with_clues(&rest, |prover| prover.prove(goal, tier))? {
                proof = simpler;
            }
        }
        Ok(proof)
    }
}

fn fills_by_lit(cells: &Cells) -> BTreeMap<Lit, Vec<(Pos, Symbol)>> {
    let mut fills: BTreeMap<Lit, Vec<_>> = BTreeMap::new();
    for (pos, cell) in cells.iter().filter(|(_, cell)| cell.options().len() > 1) {
        for &(symbol, lit) in cell.options() {
            fills.entry(lit).or_default().push((pos, symbol));
        }
    }
    fills
}
