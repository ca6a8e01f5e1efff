//! Random instances, which can be built again and again, and solved by brute force.
//!
//! A *small* instance is one or two constraints alone. Its many solutions are what shows up a wrong
//! reason. A *large* one has more of them, and then random clauses until few solutions are left, so
//! that the search has conflicts to learn from.

use super::case::{Case, Meaning};
use super::pick;
use crate::core::Thresholds;
use crate::model::Tuning;
use crate::{Int, Model, Random};
use std::fmt;

/// Variables are added until there are at least this many points.
const SMALL_SPACE: usize = 60;
const LARGE_SPACE: usize = 1500;

/// Clauses are added to a large instance until it has at most this many solutions, or that many constraints.
const FEW_SOLUTIONS: usize = 40;
const MOST_CONSTRAINTS: usize = 60;

/// How often a constraint is drawn in search of one that the planted solution satisfies.
const DRAWS: usize = 30;

/// Draws, posts and gives the meaning of one constraint.
pub(super) type Generator<'a> = &'a dyn Fn(&mut Case);

#[derive(Clone)]
pub(super) struct Instance<'a> {
    /// By variable: two or more values, in order.
    pub domains: Vec<Vec<i64>>,
    pub constraints: Vec<Constraint<'a>>,
    /// By variable: whether it is declared wide and then narrowed, so that its literals are lazy.
    is_wide: Vec<bool>,
    tuning: (Tuning, Thresholds),
}

#[derive(Clone, Copy)]
pub(super) struct Constraint<'a> {
    label: &'static str,
    generator: Generator<'a>,
    seed: u64,
    is_guarded: bool,
}

impl<'a> Instance<'a> {
    pub fn draw(generator: Generator<'a>, seed: u64) -> Instance<'a> {
        let random = &mut Random::new(seed);
        let is_large = random.below(2) == 0;
        let mut instance = Instance::unconstrained(if is_large { LARGE_SPACE } else { SMALL_SPACE }, random);
        let mut solutions = instance.brute_force();
        // Without a planted solution, most instances would fail at the root.
        let is_planted = random.below(8) > 0;
        let planted = is_planted.then(|| solutions[random.below(solutions.len())].clone());

        let mut add = |constraint: Constraint<'a>, random: &mut Random| {
            let meaning = instance.add(constraint, planted.as_deref(), random);
            solutions.retain(|values| meaning.holds(values));
            solutions.len() > FEW_SOLUTIONS && instance.constraints.len() < MOST_CONSTRAINTS
        };
        let mut has_room = true;
        for _ in 0..=random.below(if is_large { 6 } else { 2 }) {
            let is_guarded = random.below(3) == 0;
            has_room = add(Constraint { label: "constraint", generator, seed: 0, is_guarded }, random);
        }
        while is_large && has_room {
            has_room = add(Constraint { label: "clause", generator: &clause, seed: 0, is_guarded: false }, random);
        }
        instance
    }

    fn unconstrained(points: usize, random: &mut Random) -> Instance<'a> {
        let mut domains: Vec<Vec<i64>> = Vec::new();
        while domains.iter().map(Vec::len).product::<usize>() < points {
            domains.push(draw_domain(random));
        }
        let is_wide = domains.iter().map(|_| random.below(5) == 0).collect();
        Instance { domains, constraints: Vec::new(), is_wide, tuning: draw_tuning(random) }
    }

    /// Adds the constraint with a new seed: if possible, one with which it holds at `planted`.
    fn add(&mut self, mut constraint: Constraint<'a>, planted: Option<&[i64]>, random: &mut Random) -> Meaning {
        let mut draws = 0;
        loop {
            constraint.seed = random.bits();
            draws += 1;
            let meaning = self.meaning(constraint);
            if draws == DRAWS || planted.is_none_or(|values| meaning.holds(values)) {
                self.constraints.push(constraint);
                return meaning;
            }
        }
    }

    /// The model and its variables.
    pub fn build(&self) -> (Model, Vec<Int>) {
        let (mut model, variables) = self.declare();
        for constraint in &self.constraints {
            self.post(*constraint, &mut model, &variables);
        }
        (model, variables)
    }

    fn declare(&self) -> (Model, Vec<Int>) {
        let mut model = Model::new();
        (model.tuning, model.store.thresholds) = self.tuning;
        model.begin_questions();
        let mut variables = Vec::new();
        for (index, domain) in self.domains.iter().enumerate() {
            let x = if self.is_wide[index] { model.int(-5000..=5000) } else { model.int_in(domain.clone()) };
            let x = x.expect("the values are small");
            if self.is_wide[index] {
                model.confine(x, domain.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]));
            }
            model.name_int(x, &format!("x{index}"));
            variables.push(x);
        }
        (model, variables)
    }

    fn post(&self, constraint: Constraint, model: &mut Model, variables: &[Int]) -> Meaning {
        Case::new(model, variables, &self.domains, constraint.seed).post(constraint.generator, constraint.is_guarded)
    }

    /// A constraint's meaning, from a model of its own, so that it owes nothing to what other constraints propagate.
    fn meaning(&self, constraint: Constraint) -> Meaning {
        let (mut model, variables) = self.declare();
        self.post(constraint, &mut model, &variables)
    }

    /// The values of the variables in each solution, in order.
    pub fn brute_force(&self) -> Vec<Vec<i64>> {
        let mut points = vec![Vec::new()];
        for domain in &self.domains {
            let extend = |point: &Vec<i64>| -> Vec<Vec<i64>> {
                domain.iter().map(|&value| [point.as_slice(), &[value]].concat()).collect()
            };
            points = points.iter().flat_map(extend).collect();
        }
        for &constraint in &self.constraints {
            let meaning = self.meaning(constraint);
            points.retain(|values| meaning.holds(values));
        }
        points
    }
}

/// A Boolean, a range, or a range with holes.
fn draw_domain(random: &mut Random) -> Vec<i64> {
    let shape = random.below(5);
    if shape == 0 {
        return vec![0, 1];
    }
    let min = pick(&[-3, -2, -1, 0, 0, 1], random);
    let mut domain: Vec<i64> = (min..).take(2 + random.below(5)).collect();
    if shape == 1 {
        domain.remove(domain.len() / 2);
        domain.push(7);
    }
    domain
}

/// Draws the thresholds. In a third of the instances each is the one that ships. In the rest, most are tiny.
fn draw_tuning(random: &mut Random) -> (Tuning, Thresholds) {
    let shipped = Tuning::default();
    if random.below(3) == 0 {
        return (shipped, Thresholds::default());
    }
    let thresholds = Thresholds {
        shortcut_inferences: pick(&[2, 3], random),
        reclaim_lits: 1,
        first_learnt_limit: 1,
        learnt_limit_step: 1,
        minimisation_depth: pick(&[0, 1, Thresholds::default().minimisation_depth], random),
    };
    let tuning = Tuning {
        eager_values: pick(&[2, shipped.eager_values], random),
        eager_budget: pick(&[0, shipped.eager_budget], random),
        pairwise_lits: pick(&[2, shipped.pairwise_lits], random),
        recounted_terms: pick(&[0, shipped.recounted_terms], random),
        compared_values: pick(&[0, shipped.compared_values], random),
        cumulative_steps: pick(&[1, 2], random),
        equation_conflicts: pick(&[0, 1], random),
        reserve_conflicts: pick(&[0, 1], random),
        listed_values: pick(&[0, 80, shipped.listed_values], random),
        pruned_integers: pick(&[0, shipped.pruned_integers], random),
        ordered_tasks: pick(&[0, shipped.ordered_tasks], random),
        listed_entries: pick(&[0, shipped.listed_entries], random),
        flipped_run: 1,
        failed_steps: 1,
        restart_unit: 2,
        shortest_run: 2,
        vivification_conflicts: pick(&[1, shipped.vivification_conflicts], random),
        sweep_conflicts: pick(&[1, 3], random),
        easy_improvements: 0,
        turn_work: pick(&[1, 20], random),
    };
    (tuning, thresholds)
}

fn clause(case: &mut Case) {
    let lits = [case.lit(), case.lit(), case.lit()];
    case.model().clause(lits);
    case.means(move |point| lits.iter().any(|&lit| point.holds(lit)));
}

impl fmt::Display for Instance<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, domain) in self.domains.iter().enumerate() {
            writeln!(f, "  x{index} in {domain:?}")?;
        }
        for &constraint in &self.constraints {
            writeln!(f, "  {}{}", constraint.label, self.meaning(constraint))?;
        }
        Ok(())
    }
}
