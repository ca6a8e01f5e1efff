//! How hard a puzzle is for a person: how deep its steps are, and how few are open at a time (Pelánek, 2014).

use super::proof::{Method, Proof};
use crate::Grade;
use std::collections::{BTreeMap, BTreeSet};

// The depth of a step. A chain's grows by one with each link, up to that of a search.
const EASY_DEPTH: usize = 1;
const MEDIUM_DEPTH: usize = 3;
const HARD_DEPTH: usize = 11;
const SEARCH_DEPTH: usize = 30;

/// How hard the steps of an [`Explainer`](crate::Explainer) have been.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// That of the hardest step.
    pub grade: Grade,
    /// Higher for harder, and comparable within one kind: the depth of the deepest step, plus the square roots
    /// of two sums of a step's depth over the number of steps that were open: for the easy steps, and for the rest.
    pub value: f64,
}

/// The sums behind a rating.
#[derive(Default)]
pub struct Effort {
    grade: Option<Grade>,
    deepest: usize,
    /// Over the steps that are not easy.
    depth_per_rival: f64,
    /// Easy steps come in waves: each is in the one after those that it needs, and after the last harder step.
    /// The steps of a wave are open together, so each wave adds 1.
    wave_of: BTreeMap<usize, usize>,
    waves: usize,
    waves_before_harder_step: usize,
}

impl Effort {
    /// Counts a step, which has this `index` and rests on the steps with those of `needs`.
    pub fn add(&mut self, index: usize, proof: &Proof, needs: &BTreeSet<usize>) {
        let depth = depth(proof);
        self.grade = self.grade.max(Some(proof.grade));
        self.deepest = self.deepest.max(depth);
        if proof.grade == Grade::Easy {
            let last_needed = needs.iter().filter_map(|need| self.wave_of.get(need)).max().unwrap_or(&0);
            let wave = self.waves_before_harder_step.max(*last_needed) + 1;
            self.wave_of.insert(index, wave);
            self.waves = self.waves.max(wave);
        } else {
            self.depth_per_rival += depth as f64 / proof.rivals as f64;
            self.waves_before_harder_step = self.waves;
        }
    }

    pub fn rating(&self) -> Rating {
        let value = self.deepest as f64 + (self.waves as f64).sqrt() + self.depth_per_rival.sqrt();
        Rating { grade: self.grade.unwrap_or(Grade::Easy), value: (value * 100.0).round() / 100.0 }
    }
}

fn depth(proof: &Proof) -> usize {
    match (&proof.method, proof.grade) {
        (Method::Search, _) => SEARCH_DEPTH,
        (Method::Chain { inferences, .. }, grade) => {
            let links = inferences.len() + 1;
            if grade == Grade::Medium { EASY_DEPTH + links } else { SEARCH_DEPTH.min(HARD_DEPTH + links) }
        }
        (Method::Direct, Grade::Easy) => EASY_DEPTH,
        (Method::Direct, Grade::Medium) => MEDIUM_DEPTH,
        (Method::Direct, _) => HARD_DEPTH,
    }
}
