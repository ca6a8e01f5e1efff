//! Each of CP-SAT's constraints, in those of the engine.

use crate::description::{Automaton, Event, Function, Link, Literal, Rule, Span};
use crate::domain::Domain;
use crate::load::Encoding;
use cpz_engine::Relation::{Eq, Ge, Le, Ne};
use cpz_engine::{Error, Expr, Graph, Int, Interval, Lit, Model};
use std::collections::BTreeSet;

type Posted = Result<(), Error>;

impl Encoding {
    /// Posts a rule, which need hold only where all of the conditions do.
    pub fn post(&self, model: &mut Model, rule: &Rule, conditions: Vec<Lit>) -> Posted {
        // A clause takes its conditions as they are, and needs no literal for their conjunction.
        let unless = conditions.iter().map(|&condition| !condition);
        match rule {
            Rule::Or(literals) => {
                let lits = self.lits(model, literals);
                model.clause(unless.chain(lits));
            }
            Rule::And(literals) => {
                for lit in self.lits(model, literals) {
                    model.clause(unless.clone().chain([lit]));
                }
            }
            _ => {
                let guard = model.all(conditions);
                self.post_guarded(&mut model.when(guard), rule, guard)?;
            }
        }
        Ok(())
    }

    fn post_guarded(&self, model: &mut Model, rule: &Rule, guard: Lit) -> Posted {
        match rule {
            Rule::Or(_) | Rule::And(_) | Rule::Interval(_) => unreachable!("these need no guard"),
            Rule::Linear(linear, domain) => {
                let terms: Vec<(i64, Int)> =
                    linear.terms.iter().map(|&(index, factor)| (factor, self.ints[index])).collect();
                sum_in(model, &terms, linear.constant, domain)?;
            }
            Rule::Xor(literals) => {
                let lits = self.lits(model, literals);
                let is_odd = model.parity(lits);
                model.require(is_odd);
            }
            Rule::AtMostOne(literals) | Rule::ExactlyOne(literals) => {
                let (lits, least) = (self.lits(model, literals), matches!(rule, Rule::ExactlyOne(_)).into());
                model.cardinality(lits, least..=1)?;
            }
            Rule::AllDifferent(linears) => {
                let xs = self.each_int(model, linears)?;
                model.all_different(xs);
            }
            Rule::Function { function, arguments, target } => {
                let (arguments, target) = (self.each_int(model, arguments)?, self.int(model, target)?);
                apply(model, *function, arguments, target)?;
            }
            Rule::Table { columns, rows, is_allowed } => {
                let xs = self.each_int(model, columns)?;
                if *is_allowed {
                    model.table(xs, rows)?;
                } else {
                    rows.iter().for_each(|row| model.clause(xs.iter().zip(row).map(|(x, &value)| x.differs(value))));
                }
            }
            Rule::Automaton(automaton) => self.automaton(model, automaton, guard)?,
            Rule::Inverse(forward, backward) => {
                let (forward, backward) = (self.each_int(model, forward)?, self.each_int(model, backward)?);
                inverse(model, &forward, &backward);
                inverse(model, &backward, &forward);
                model.all_different(forward);
            }
            Rule::Circuit(arcs) => {
                let (node_count, arcs) = renumbered(self.links(model, arcs), None);
                model.circuit_of_arcs(node_count, &arcs)?;
            }
            Rule::Routes(arcs) => {
                let (node_count, arcs) = renumbered(self.links(model, arcs), Some(0));
                model.routes(node_count, &arcs)?;
            }
            Rule::Connected(vertices, edges) => {
                let graph = self.graph(model, vertices, edges);
                model.connected(&graph);
            }
            Rule::Loop(vertices, edges) => {
                let graph = self.graph(model, vertices, edges);
                model.single_loop(&graph);
            }
            Rule::NoOverlap(indices) => {
                let intervals: Vec<Interval> = indices.iter().map(|index| self.intervals[index]).collect();
                keep_instants_outside(model, &intervals)?;
                model.no_overlap(intervals)?;
            }
            Rule::NoOverlap2d(sides) => {
                model.no_overlap_2d(sides.iter().map(|(x, y)| [self.intervals[x], self.intervals[y]]))?;
            }
            Rule::Cumulative { tasks, capacity } => {
                let mut loaded = Vec::new();
                for (index, demand) in tasks {
                    let demand = self.int(model, demand)?;
                    loaded.push(model.task(self.intervals[index], demand)?);
                }
                let capacity = self.int(model, capacity)?;
                model.cumulative(loaded, capacity)?;
            }
            Rule::Reservoir { events, levels } => self.reservoir(model, events, levels)?,
        }
        Ok(())
    }

    pub fn interval(&self, model: &mut Model, span: &Span, is_present: Lit) -> Result<Interval, Error> {
        let (start, size) = (self.int(model, &span.start)?, self.int(model, &span.size)?);
        model
            .when(is_present)
            .require((self.expr(&span.start) + self.expr(&span.size)).equals(self.expr(&span.end)))?;
        model.implies(is_present, size.at_least(0));
        // An absent interval may have a negative size, but the engine's may not.
        let mut duration = size;
        if model.state().min(size) < 0 {
            duration = model.int(0..=model.state().max(size).max(0))?;
            model.maximum([size, 0.into()], duration);
        }
        Ok(Interval::optional(start, duration, is_present))
    }

    fn links(&self, model: &mut Model, links: &[Link]) -> Vec<(usize, usize, Lit)> {
        links.iter().map(|&(from, to, literal)| (from, to, self.lit(model, literal))).collect()
    }

    fn graph(&self, model: &mut Model, vertices: &[Literal], edges: &[Link]) -> Graph {
        Graph::new(self.lits(model, vertices), self.links(model, edges))
    }

    fn automaton(&self, model: &mut Model, automaton: &Automaton, guard: Lit) -> Posted {
        let labels: BTreeSet<i64> = automaton.moves.keys().map(|&(_, label)| label).collect();
        let mut word = Vec::new();
        for x in self.each_int(model, &automaton.word)? {
            // `among` confines for good, so under a condition a new variable stands for the letter.
            if guard == Lit::TRUE {
                word.push(model.among(x, labels.iter().copied()));
            } else {
                let letter = model.var(labels.iter().copied());
                labels.iter().for_each(|&label| model.implies(letter.is(label), x.equals(label)));
                word.push(letter);
            }
        }
        let next = |state, label| automaton.moves.get(&(state, label)).copied();
        model.regular(word, 0, next, |state| automaton.accepting.contains(&state));
        Ok(())
    }

    /// The level is checked at the time of each active event.
    fn reservoir(&self, model: &mut Model, events: &[Event], levels: &Domain) -> Posted {
        let mut changes = Vec::new();
        for event in events {
            changes.push((self.expr(&event.time), self.int(model, &event.change)?, self.lit(model, event.is_active)));
        }
        for (time, _, is_active) in &changes {
            let mut terms = Vec::new();
            for (other_time, change, takes_place) in &changes {
                if model.stopped().is_some() {
                    return Ok(());
                }
                let is_no_later = model.lit_of(other_time.clone().at_most(time.clone()))?;
                let counts = Int::from(model.all([*takes_place, is_no_later]));
                terms.push(match model.state().fixed(*change) {
                    Some(amount) => (amount, counts),
                    None => (1, product(model, *change, counts)?),
                });
            }
            sum_in(&mut model.when(*is_active), &terms, 0, levels)?;
        }
        Ok(())
    }
}

/// The terms and the constant add up to a value of the domain.
fn sum_in(model: &mut Model, terms: &[(i64, Int)], constant: i64, domain: &Domain) -> Posted {
    // The constant is a term, as a bound less the constant may not fit in 64 bits.
    let mut compare = |relation, bound| model.sum(terms.iter().copied().chain([(constant, 1.into())]), relation, bound);
    match *domain.intervals() {
        [(first, last)] if first == last => compare(Eq, first),
        [(i64::MIN, i64::MAX)] => Ok(()),
        [(i64::MIN, last)] => compare(Le, last),
        [(first, i64::MAX)] => compare(Ge, first),
        [(first, last)] => compare(Ge, first).and_then(|()| compare(Le, last)),
        [(i64::MIN, below), (above, i64::MAX)] if above.abs_diff(below) == 2 => compare(Ne, below + 1),
        _ => {
            let value = model.define(terms.iter().map(|&(factor, x)| factor * x).sum::<Expr>() + constant)?;
            model.confine(value, domain.ranges());
            Ok(())
        }
    }
}

fn apply(model: &mut Model, function: Function, arguments: Vec<Int>, target: Int) -> Posted {
    match function {
        Function::Min => model.minimum(arguments, target),
        Function::Max => model.maximum(arguments, target),
        Function::Element => model.element(arguments[0], &arguments[1..], target),
        Function::Quotient => model.quotient(arguments[0], arguments[1], target)?,
        Function::Remainder => model.remainder(arguments[0], arguments[1], target)?,
        Function::Product => match arguments[..] {
            [] => model.require(target.equals(1)),
            [only] => model.sum([only, -target], Eq, 0)?,
            [first, ref middle @ .., last] => {
                let partial = middle.iter().try_fold(first, |partial, &factor| product(model, partial, factor))?;
                model.product(partial, last, target)?;
            }
        },
    }
    Ok(())
}

/// A new variable that is the product of two.
fn product(model: &mut Model, x: Int, y: Int) -> Result<Int, Error> {
    let size = |x: Int| model.state().min(x).abs().max(model.state().max(x).abs());
    let greatest = size(x).checked_mul(size(y)).ok_or(Error::Overflow)?;
    let result = model.int(-greatest..=greatest)?;
    model.product(x, y, result)?;
    Ok(result)
}

/// Each of `from` is an index into `to`, where its own index stands.
fn inverse(model: &mut Model, from: &[Int], to: &[Int]) {
    for (index, &x) in (0..).zip(from) {
        if model.stopped().is_some() {
            return;
        }
        model.confine(x, [0..=to.len() as i64 - 1]);
        (0..).zip(to).for_each(|(value, y)| model.implies(x.equals(value), y.equals(index)));
    }
}

/// The number of nodes, and the arcs with their nodes numbered in order from 0. A node with no arc does not count,
/// unless it is the depot.
fn renumbered(arcs: Vec<(usize, usize, Lit)>, depot: Option<usize>) -> (usize, Vec<(usize, usize, Lit)>) {
    let nodes: BTreeSet<usize> = arcs.iter().flat_map(|&(tail, head, _)| [tail, head]).chain(depot).collect();
    let nodes: Vec<usize> = nodes.into_iter().collect();
    let number = |node| nodes.partition_point(|&other| other < node);
    (nodes.len(), arcs.into_iter().map(|(tail, head, lit)| (number(tail), number(head), lit)).collect())
}

/// The engine lets an interval of size 0 lie inside another, and CP-SAT does not.
fn keep_instants_outside(model: &mut Model, intervals: &[Interval]) -> Posted {
    for (index, instant) in intervals.iter().enumerate() {
        if model.state().min(instant.duration) > 0 || model.stopped().is_some() {
            continue;
        }
        for (_, other) in intervals.iter().enumerate().filter(|&(other_index, _)| other_index != index) {
            let is_outside = instant.start.at_most(other.start) | (other.start + other.duration).at_most(instant.start);
            let applies = model.all([instant.is_present.into(), other.is_present.into(), instant.duration.at_most(0)]);
            model.when(applies).require(is_outside)?;
        }
    }
    Ok(())
}
