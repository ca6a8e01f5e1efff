//! The group of a vertex, and its size.
//!
//! Each vertex near enough gets a literal that says that it is a member. Clauses keep the members
//! closed under joining, a sum counts them, and they are connected. [`Radius`] adds that a member lies
//! no further away than the size allows.

use super::Graph;
use super::adjacency::Arc;
use super::barrier::Barrier;
use super::connected::Connected;
use crate::core::Map;
use crate::{Atom, Conflict, Context, Error, Explanation, Int, Lit, Model, Propagator, Relation, Term, Watches};
use std::collections::VecDeque;

/// The seed's index among the members.
const SEED: usize = 0;

const UNREACHED: i64 = i64::MAX / 2;

impl Model {
    /// The vertex `seed` is chosen, and its *group* has `size` members: the seed and all that are joined to
    /// it, directly or through each other.
    ///
    /// Returns the vertices that may be members, each with the literal that says that it is. They lie
    /// within the greatest size of the seed, so keep that small.
    ///
    /// # Panics
    ///
    /// If the seed is no vertex.
    #[doc(alias = "component", alias = "island")]
    pub fn group(&mut self, graph: &Graph, seed: usize, size: Int) -> Result<Vec<(usize, Lit)>, Error> {
        let (nearby, indices) = self.vertices_near(graph, seed, self.store.state.max(size));
        let mut members = vec![Lit::TRUE];
        members.resize_with(nearby.len(), || self.bool());

        let mut edges = Vec::new();
        for (index, &vertex) in nearby.iter().enumerate() {
            self.implies(members[index], graph.vertices[vertex]);
            for arc in graph.adjacency.of(vertex) {
                let neighbour = indices.get(&arc.head()).copied();
                let is_member = neighbour.map_or(Lit::FALSE, |neighbour| members[neighbour]);
                self.clause([!members[index], !arc.edge_lit, !arc.head_lit, is_member]);
                if let Some(neighbour) = neighbour.filter(|&neighbour| neighbour > index) {
                    edges.push((index, neighbour, arc.edge_lit));
                }
            }
        }
        let terms = members.iter().map(|&member| Term::from(member));
        self.sum(terms.chain([(-1, size).into()]), Relation::Eq, 0)?;

        let group = Graph::new(members.iter().copied(), edges);
        self.post_redundant(Connected::with_size(group.clone(), size), group.size());
        self.post_cloneable(Radius {
            group,
            size,
            from_seed: Distances::default(),
            to_member: Distances::default(),
            barrier: Barrier::default(),
        });
        Ok(nearby.into_iter().zip(members).collect())
    }

    /// The vertices on paths of at most `length` vertices from the seed, nearest first, and the index of each.
    fn vertices_near(&mut self, graph: &Graph, seed: usize, length: i64) -> (Vec<usize>, Map<usize, usize>) {
        let mut nearby = vec![seed];
        let mut indices = Map::from_iter([(seed, SEED)]);
        let mut layer = 0..1;
        for _ in 1..length {
            if layer.is_empty() || self.should_stop() {
                break;
            }
            for index in layer.clone() {
                for arc in graph.adjacency.of(nearby[index]) {
                    if arc.barrier(|lit| self.store.state.holds(!lit)).is_none() && !indices.contains_key(&arc.head()) {
                        indices.insert(arc.head(), nearby.len());
                        nearby.push(arc.head());
                    }
                }
            }
            layer = layer.end..nearby.len();
        }
        (nearby, indices)
    }
}

/// A path from the seed to a member cannot add more members than the size has room for.
#[derive(Clone)]
struct Radius {
    group: Graph,
    size: Int,
    from_seed: Distances,
    to_member: Distances,
    barrier: Barrier,
}

/// For each vertex, the fewest new members on a path to it, both ends included.
#[derive(Clone, Default)]
struct Distances {
    by_vertex: Vec<i64>,
    queue: VecDeque<usize>,
}

impl Distances {
    /// Breadth first, as far as `most`. A step to a member is free.
    fn measure(
        &mut self,
        group: &Graph,
        start: usize,
        most: i64,
        is_member: impl Fn(Lit) -> bool,
        is_barred: impl Fn(Arc) -> bool,
    ) {
        self.by_vertex.clear();
        self.by_vertex.resize(group.vertices.len(), UNREACHED);
        self.by_vertex[start] = i64::from(!is_member(group.vertices[start]));
        self.queue.push_back(start);
        while let Some(vertex) = self.queue.pop_front() {
            for &arc in group.adjacency.of(vertex) {
                // The cost of a step depends only on its head, so the first path to a vertex is the best.
                if self.by_vertex[arc.head()] != UNREACHED || is_barred(arc) {
                    continue;
                }
                if is_member(arc.head_lit) {
                    self.by_vertex[arc.head()] = self.by_vertex[vertex];
                    self.queue.push_front(arc.head());
                } else if self.by_vertex[vertex] < most {
                    self.by_vertex[arc.head()] = self.by_vertex[vertex] + 1;
                    self.queue.push_back(arc.head());
                }
            }
        }
    }
}

impl Radius {
    /// How many more members there may be.
    fn room(&self, most: i64, is_member: impl Fn(Lit) -> bool) -> i64 {
        most - self.group.vertices.iter().filter(|&&lit| is_member(lit)).count() as i64
    }
}

impl Propagator for Radius {
    fn kind(&self) -> &'static str {
        "group"
    }

    fn watch(&self, wake: &mut Watches) {
        for &lit in &self.group.vertices {
            wake.bounds(lit.into());
        }
        for edge in &self.group.edges {
            wake.when(!edge.lit);
        }
        wake.max(self.size);
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        let is_member = |lit| now.value(lit) == Some(true);
        let is_barred = |arc: Arc| arc.barrier(|lit| now.value(lit) == Some(false)).is_some();
        let room = self.room(now.max(self.size), is_member);
        self.from_seed.measure(&self.group, SEED, room, is_member, is_barred);
        for (vertex, &lit) in self.group.vertices.iter().enumerate() {
            if self.from_seed.by_vertex[vertex] == UNREACHED {
                now.infer(!lit, vertex)?;
            }
        }
        Ok(())
    }

    /// Any path that is short enough meets a false literal. The reason has the first of each.
    fn explain(&mut self, atom: Atom, far: usize, because: &mut Explanation) {
        let group = &self.group;
        let is_member = |lit| because.held(lit);
        let is_barred = |arc: Arc| arc.barrier(|lit| because.held(!lit)).is_some();
        self.from_seed.measure(group, SEED, UNREACHED, is_member, is_barred);
        if self.from_seed.by_vertex[far] == UNREACHED {
            // With no path at all, neither the size nor the members matter.
            let Atom::True(inferred) = atom else { unreachable!("only literals are inferred") };
            return self.barrier.cite_cut_off(group, far, inferred, because);
        }
        let room = self.room(because.max(self.size), is_member);
        self.to_member.measure(group, far, room, is_member, |_| false);

        because.cite_max(self.size);
        for (vertex, &lit) in group.vertices.iter().enumerate() {
            if vertex != far && because.held(lit) {
                because.cite(lit);
            }
            let so_far = self.from_seed.by_vertex[vertex];
            for arc in group.adjacency.of(vertex) {
                if so_far + self.to_member.by_vertex[arc.head()] <= room
                    && let Some(barrier) = arc.barrier(|lit| because.held(!lit))
                {
                    because.cite(!barrier);
                }
            }
        }
    }
}
