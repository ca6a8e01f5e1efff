//! Conflict analysis: from a contradiction to a clause that prevents it.

use crate::state::Reason;
use crate::{Lit, Model};

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    /// Met during resolution, or implied by what the clause keeps.
    Seen,
    /// Known not to follow from what the clause keeps.
    Needed,
}

/// How far minimisation follows reasons.
const DEPTH: u32 = 30;

#[derive(Default)]
pub(super) struct Analysis {
    /// The clause learnt: the literal that it asserts, then one of the next highest level.
    pub clause: Vec<Lit>,
    /// The number of levels in the clause.
    pub glue: u32,
    /// Every literal that resolution met.
    pub involved: Vec<Lit>,
    marks: Vec<Mark>,
    marked: Vec<Lit>,
    /// By level: the earliest trail position that the clause has there.
    earliest: Vec<u32>,
    stack: Vec<Lit>,
}

impl Analysis {
    /// Resolves true literals that clash, some of the current level, back to the first unique
    /// implication point.
    pub fn learn(&mut self, model: &mut Model, clashing: &[Lit], now: u32) {
        let level = model.state.level();
        self.start(model, clashing);
        self.clause.clear();
        self.clause.push(Lit::FALSE);
        let (mut pending, mut position) = (0, model.state.trail().len());
        loop {
            for lit in self.stack.drain(..) {
                let its_level = model.state.level_of(lit);
                if self.marks[lit.index()] == Mark::Unseen && its_level > 0 {
                    self.marks[lit.index()] = Mark::Seen;
                    self.involved.push(lit);
                    if its_level == level { pending += 1 } else { self.clause.push(!lit) }
                }
            }
            let lit = loop {
                position -= 1;
                let lit = model.state.trail()[position];
                if self.marks[lit.index()] == Mark::Seen {
                    break lit;
                }
            };
            pending -= 1;
            if pending == 0 {
                self.clause[0] = !lit;
                break;
            }
            if let Reason::Clause(clause) = model.state.trail.origin(lit).reason {
                model.state.clauses.touch(clause, now);
            }
            model.grounds(lit, &mut self.stack);
        }
        self.minimise(model);
        if let Some(second) = (1..self.clause.len()).max_by_key(|&at| model.state.level_of(self.clause[at])) {
            self.clause.swap(1, second);
        }
    }

    /// The assumptions and decisions that the clashing literals rest on.
    pub fn sources(&mut self, model: &mut Model, clashing: &[Lit]) -> Vec<Lit> {
        self.start(model, clashing);
        let mut sources = Vec::new();
        while let Some(lit) = self.stack.pop() {
            if self.marks[lit.index()] == Mark::Unseen && model.state.level_of(lit) > 0 {
                self.marks[lit.index()] = Mark::Seen;
                self.marked.push(lit);
                match model.state.trail.origin(lit).reason {
                    Reason::Given => sources.push(lit),
                    _ => model.grounds(lit, &mut self.stack),
                }
            }
        }
        sources
    }

    fn start(&mut self, model: &Model, clashing: &[Lit]) {
        for lit in self.involved.drain(..).chain(self.marked.drain(..)) {
            self.marks[lit.index()] = Mark::Unseen;
        }
        self.marks.resize(model.state.lit_count(), Mark::Unseen);
        self.stack.extend_from_slice(clashing);
    }

    /// Drops the literals that the others imply.
    fn minimise(&mut self, model: &mut Model) {
        self.earliest.resize(self.earliest.len().max(model.state.level()), u32::MAX);
        self.glue = 1;
        for &lit in &self.clause[1..] {
            let origin = model.state.trail.origin(lit);
            let earliest = &mut self.earliest[origin.level as usize];
            self.glue += u32::from(*earliest == u32::MAX);
            *earliest = origin.position.min(*earliest);
        }
        let mut kept = 1;
        for at in 1..self.clause.len() {
            if !self.follows(model, !self.clause[at], 0) {
                self.clause.swap(kept, at);
                kept += 1;
            }
        }
        for &lit in &self.clause[1..] {
            self.earliest[model.state.level_of(lit)] = u32::MAX;
        }
        self.clause.truncate(kept);
    }

    /// Whether the grounds of `lit` all lead back to literals of the clause.
    fn follows(&mut self, model: &mut Model, lit: Lit, depth: u32) -> bool {
        let origin = *model.state.trail.origin(lit);
        if origin.position <= self.earliest[origin.level as usize] || depth > DEPTH {
            return false;
        }
        let start = self.stack.len();
        model.grounds(lit, &mut self.stack);
        let follows = (start..self.stack.len()).all(|at| {
            let ground = self.stack[at];
            if self.marks[ground.index()] == Mark::Unseen {
                let follows = model.state.level_of(ground) == 0 || self.follows(model, ground, depth + 1);
                self.marks[ground.index()] = if follows { Mark::Seen } else { Mark::Needed };
                self.marked.push(ground);
            }
            self.marks[ground.index()] == Mark::Seen
        });
        self.stack.truncate(start);
        follows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn learns_at_the_first_implication_point_and_drops_what_follows() {
        let mut model = Model::new();
        let [a, b, idle, c, point, d, e] = [(); 7].map(|()| model.bool());
        model.clause([!a, b]);
        model.clause([!c, point]);
        model.clause([!point, !a, d]);
        model.clause([!point, !b, e]);
        model.clause([!d, !e]);
        let mut outcome = Ok(());
        for lit in [a, idle, c] {
            model.state.open_level();
            model.state.trail.assign(lit, Reason::Given);
            outcome = model.state.follow();
        }
        let (mut analysis, mut clashing) = (Analysis::default(), Vec::new());
        model.clashing(outcome.unwrap_err(), &mut clashing);
        analysis.learn(&mut model, &clashing, 0);
        assert_eq!((analysis.clause.clone(), analysis.glue), (vec![!point, !a], 2));
        let mut sources = analysis.sources(&mut model, &clashing);
        sources.sort();
        assert_eq!(sources, [a, c]);
    }
}
