use crate::testing::{Case, Point, Scenario, check};
use crate::{Graph, Int, Lit, Model, Solver};

type Edges = Vec<(usize, usize, Lit)>;

/// Most literals of one sort are true, or else few graphs would be of interest.
fn any_graph(case: &mut Case) -> (Vec<Lit>, Edges) {
    let lit = |case: &mut Case, is_open: bool| if is_open || case.number(0..=3) == 0 { case.lit() } else { Lit::TRUE };
    let count = case.number(1..=7);
    let chooses_edges = case.one_of(&[false, true]);
    let vertices = (0..count).map(|_| lit(case, !chooses_edges)).collect();
    let edges = case.list(2 * count as usize, |case| {
        let from = case.number(0..=count - 1);
        let to = (from + case.one_of(&[0, 1, 1, 1, 1, 1, 2, 2, 3])) % count;
        (from as usize, to as usize, lit(case, chooses_edges))
    });
    (vertices, edges)
}

/// The chosen part of a graph.
struct Chosen {
    vertices: Vec<bool>,
    edges: Vec<[usize; 2]>,
}

impl Chosen {
    fn at(point: &Point, vertices: &[Lit], edges: &Edges) -> Chosen {
        let holds = |lit| lit == Lit::TRUE || point.holds(lit);
        Chosen {
            vertices: vertices.iter().map(|&lit| holds(lit)).collect(),
            edges: edges.iter().filter(|edge| holds(edge.2)).map(|&(a, b, _)| [a, b]).collect(),
        }
    }

    /// With just the vertices that the edges touch.
    fn of_edges(self) -> Chosen {
        Chosen { vertices: self.degrees().iter().map(|&degree| degree > 0).collect(), edges: self.edges }
    }

    fn degrees(&self) -> Vec<usize> {
        (0..self.vertices.len())
            .map(|vertex| self.edges.iter().flatten().filter(|&&end| end == vertex).count())
            .collect()
    }

    fn group(&self, seed: usize) -> Vec<bool> {
        let mut members = vec![false; self.vertices.len()];
        members[seed] = true;
        for &[a, b] in self.vertices.iter().flat_map(|_| &self.edges) {
            if self.vertices[a] && self.vertices[b] && (members[a] || members[b]) {
                members[a] = true;
                members[b] = true;
            }
        }
        members
    }

    fn is_connected(&self) -> bool {
        self.vertices.iter().position(|&is_chosen| is_chosen).is_none_or(|seed| self.group(seed) == self.vertices)
    }

    fn is_loops(&self) -> bool {
        self.degrees().iter().zip(&self.vertices).all(|(&degree, &is_chosen)| degree == 2 * usize::from(is_chosen))
    }

    fn is_paths(&self) -> bool {
        let degrees = self.degrees();
        let has_end = |seed| self.group(seed).iter().zip(&degrees).any(|(&is_member, &degree)| is_member && degree < 2);
        degrees.iter().all(|&degree| degree <= 2) && (0..degrees.len()).all(has_end)
    }
}

pub fn any_connected(case: &mut Case) {
    let (vertices, edges) = any_graph(case);
    case.model().connected(&Graph::new(vertices.clone(), edges.clone()));
    case.means(move |point| Chosen::at(point, &vertices, &edges).is_connected());
}

pub fn any_connected_edges(case: &mut Case) {
    let (vertices, edges) = any_graph(case);
    case.model().connected_edges(&edges);
    case.means(move |point| Chosen::at(point, &vertices, &edges).of_edges().is_connected());
}

pub fn any_loops(case: &mut Case) {
    let (vertices, edges) = any_graph(case);
    case.model().loops(&Graph::new(vertices.clone(), edges.clone()));
    case.means(move |point| Chosen::at(point, &vertices, &edges).is_loops());
}

pub fn any_paths_or_loop(case: &mut Case) {
    let (vertices, edges) = any_graph(case);
    case.model().paths_or_loop(&Graph::new(vertices.clone(), edges.clone()));
    case.means(move |point| {
        let chosen = Chosen::at(point, &vertices, &edges).of_edges();
        chosen.is_paths() || (chosen.is_loops() && chosen.is_connected())
    });
}

pub fn any_single_loop(case: &mut Case) {
    let (vertices, edges) = any_graph(case);
    let on_loop: Vec<Lit> = vertices.iter().map(|_| case.model().bool()).collect();
    case.model().single_loop(&Graph::new(on_loop, edges.clone()));
    case.means(move |point| {
        let chosen = Chosen::at(point, &vertices, &edges).of_edges();
        !chosen.edges.is_empty() && chosen.is_loops() && chosen.is_connected()
    });
}

pub fn any_group(case: &mut Case) {
    let (vertices, edges) = any_graph(case);
    let seed = case.number(0..=vertices.len() as i64 - 1) as usize;
    let size = if case.one_of(&[false, true]) { case.int() } else { case.constant(1..=4) };
    case.model().group(&Graph::new(vertices.clone(), edges.clone()), seed, size).unwrap();
    case.means(move |point| {
        let chosen = Chosen::at(point, &vertices, &edges);
        let count = chosen.group(seed).into_iter().filter(|&is_member| is_member).count();
        chosen.vertices[seed] && count as i64 == point.int(size)
    });
}

pub fn any_forest(case: &mut Case) {
    let (vertices, edges) = any_graph(case);
    case.model().forest(&Graph::new(vertices.clone(), edges.clone()));
    case.means(move |point| {
        let chosen = Chosen::at(point, &vertices, &edges);
        // A tree has fewer edges than vertices.
        (0..vertices.len()).filter(|&seed| chosen.vertices[seed]).all(|seed| {
            let members = chosen.group(seed);
            let edges = chosen.edges.iter().filter(|&&[a, b]| members[a] && members[b]);
            edges.count() < members.iter().filter(|&&is_member| is_member).count()
        })
    });
}

pub fn any_piece_sizes(case: &mut Case) {
    let (vertices, edges) = any_graph(case);
    let least = case.number(0..=4) as usize;
    let sizes = least..=case.one_of(&[least, least, least + 1, 2, usize::MAX]);
    case.model().piece_sizes(&Graph::new(vertices.clone(), edges.clone()), sizes.clone());
    case.means(move |point| {
        let chosen = Chosen::at(point, &vertices, &edges);
        let size = |seed| chosen.group(seed).into_iter().filter(|&is_member| is_member).count();
        (0..vertices.len()).all(|seed| !chosen.vertices[seed] || sizes.contains(&size(seed)))
    });
}

#[test]
fn connection_agrees_with_brute_force() {
    check(any_connected);
    check(any_connected_edges);
}

#[test]
fn loops_agree_with_brute_force() {
    check(any_loops);
    check(any_paths_or_loop);
    check(any_single_loop);
    check(any_forest);
}

#[test]
fn a_group_agrees_with_brute_force() {
    check(any_group);
}

#[test]
fn the_sizes_of_pieces_agree_with_brute_force() {
    check(any_piece_sizes);
}

/// The vertices are numbered row by row.
fn grid_edges(width: usize, height: usize) -> impl Iterator<Item = (usize, usize)> {
    let across = (0..width * height).filter(move |at| at % width + 1 < width).map(|at| (at, at + 1));
    across.chain((width..width * height).map(move |at| (at - width, at)))
}

fn grid_of_vertices(width: usize, vertices: &[Lit]) -> Graph {
    let edges = grid_edges(width, vertices.len() / width).map(|(a, b)| (a, b, Lit::TRUE));
    Graph::new(vertices.iter().copied(), edges)
}

fn lits<const N: usize>(model: &mut Model, xs: [Int; N]) -> [Lit; N] {
    xs.map(|x| model.lit(x.equals(1)))
}

/// These take many conflicts, and so many reasons, on graphs larger than the harness draws.
#[test]
fn a_grid_has_the_known_numbers_of_pieces_loops_and_polyominoes() {
    let bools = |model: &mut Model, count| (0..count).map(|_| model.bool()).collect::<Vec<Lit>>();

    let mut model = Model::new();
    let cells = bools(&mut model, 16);
    model.connected(&grid_of_vertices(4, &cells));
    assert_eq!(Solver::new(model).count(cells), Ok(11_506 + 1));

    let mut model = Model::new();
    let (on_loop, edges) = (bools(&mut model, 25), bools(&mut model, 40));
    model.single_loop(&Graph::new(on_loop, grid_edges(5, 5).zip(&edges).map(|((a, b), &lit)| (a, b, lit))));
    assert_eq!(Solver::new(model).count(edges), Ok(9349));

    // There are 216 fixed hexominoes, and any of the six cells may be the seed.
    let mut model = Model::new();
    let cells = bools(&mut model, 121);
    let members = model.group(&grid_of_vertices(11, &cells), 60, Int::constant(6)).unwrap();
    assert_eq!(Solver::new(model).count(members.into_iter().map(|(_, lit)| lit)), Ok(6 * 216));
}

/// `x0` to `x8` are the cells of a 3x3 grid.
fn connected_cells() -> Scenario<9> {
    Scenario::new([const { 0..=1 }; 9]).post(|model, xs| {
        let cells = lits(model, xs);
        model.connected(&grid_of_vertices(3, &cells));
    })
}

#[test]
fn a_cut_vertex_between_chosen_ones_is_chosen() {
    connected_cells()
        .given(["x0 = 1", "x3 = 0", "x4 = 0"])
        .leaves("x5", [0, 1])
        .given(["x8 = 1"])
        .narrows_to([1..=1, 1..=1, 1..=1, 0..=0, 0..=0, 1..=1, 0..=1, 0..=1, 1..=1])
        .because("x5 = 1", ["x0 >= 1", "x8 >= 1", "x3 <= 0", "x4 <= 0"]);
}

#[test]
fn what_is_beyond_reach_is_left_out_for_a_cut_with_nothing_spare() {
    connected_cells()
        .given(["x0 = 1", "x1 = 0", "x8 = 0", "x3 = 0"])
        .leaves("x4", [0])
        .because("x4 = 0", ["x0 >= 1", "x1 <= 0", "x3 <= 0"]);
}

#[test]
fn a_bridge_is_chosen_but_not_one_of_two_parallel_edges() {
    Scenario::new([const { 0..=1 }; 4])
        .post(|model, xs| {
            let [a, b, c, d] = lits(model, xs);
            model.connected(&Graph::new([Lit::TRUE; 3], [(0, 1, a), (1, 2, b), (1, 2, c), (2, 0, d)]));
        })
        .given(["x3 = 0"])
        .narrows_to([1..=1, 0..=1, 0..=1, 0..=0])
        .because("x0 = 1", ["x3 <= 0"]);
}

#[test]
fn a_path_stays_open_while_there_is_another_and_a_loop_is_all() {
    let two_triangles = || {
        Scenario::new([const { 0..=1 }; 6]).post(|model, xs| {
            let ends = [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)];
            let edges = ends.into_iter().zip(lits(model, xs)).map(|((a, b), lit)| (a, b, lit));
            model.paths_or_loop(&Graph::new([Lit::TRUE; 6], edges));
        })
    };
    two_triangles()
        .given(["x0 = 1", "x1 = 1"])
        .leaves("x2", [0, 1])
        .given(["x4 = 1"])
        .because("x2 = 0", ["x0 >= 1", "x1 >= 1", "x4 >= 1"]);
    two_triangles().given(["x0 = 1", "x1 = 1", "x2 = 1"]).because("x5 = 0", ["x0 >= 1", "x1 >= 1", "x2 >= 1"]);
}

#[test]
fn a_loop_neither_ends_nor_branches() {
    Scenario::new([const { 0..=1 }; 5])
        .post(|model, xs| {
            let [is_on_loop, edges @ ..] = lits(model, xs);
            model.loops(&Graph::new([is_on_loop; 2], edges.map(|lit| (0, 1, lit))));
        })
        .given(["x1 = 1", "x2 = 1"])
        .narrows_to([1..=1, 1..=1, 1..=1, 0..=0, 0..=0])
        .undo()
        .given(["x1 = 1", "x2 = 0", "x3 = 0"])
        .leaves("x4", [1]);
}

/// `x0` to `x8` are the cells of a 3x3 grid, and all that are chosen belong to the group of the first.
#[test]
fn a_group_reaches_only_as_far_as_its_size() {
    Scenario::new([const { 0..=1 }; 9])
        .post(|model, xs| {
            let cells = lits(model, xs);
            for (cell, is_member) in model.group(&grid_of_vertices(3, &cells), 0, Int::constant(4)).unwrap() {
                model.implies(cells[cell], is_member);
            }
        })
        .given(["x1 = 0"])
        .narrows_to([1..=1, 0..=0, 0..=0, 1..=1, 0..=1, 0..=1, 0..=1, 0..=1, 0..=1])
        .because("x3 = 1", ["x1 <= 0"])
        .given(["x6 = 1"])
        .leaves("x5", [0]);
}

/// `x0` to `x8` are the cells of a 3x3 grid.
fn pieces_of(size: usize) -> Scenario<9> {
    Scenario::new([const { 0..=1 }; 9]).post(move |model, xs| {
        let cells = lits(model, xs);
        model.piece_sizes(&grid_of_vertices(3, &cells), size..=size);
    })
}

#[test]
fn a_vertex_with_too_little_room_is_left_out() {
    pieces_of(3)
        .given(["x3 = 0", "x4 = 0", "x8 = 0"])
        .leaves("x0", [0, 1])
        .given(["x2 = 0"])
        .narrows_to([const { 0..=0 }; 9])
        .because("x1 = 0", ["x2 <= 0", "x3 <= 0", "x4 <= 0"]);
}

#[test]
fn a_vertex_that_would_make_a_piece_too_large_is_left_out() {
    pieces_of(2).given(["x0 = 1", "x2 = 1"]).leaves("x1", [0]).because("x1 = 0", ["x0 >= 1", "x2 >= 1"]);
}

#[test]
fn a_piece_takes_the_exit_that_it_cannot_do_without() {
    // The other exit leads to just one vertex.
    pieces_of(3)
        .given(["x1 = 1", "x3 = 0", "x4 = 0"])
        .leaves("x0", [0, 1])
        .because("x2 = 1", ["x1 >= 1", "x3 <= 0", "x4 <= 0"]);
}

#[test]
fn a_vertex_that_would_close_a_loop_is_left_out_for_just_that_loop() {
    Scenario::new([const { 0..=1 }; 9])
        .post(|model, xs| {
            let cells = lits(model, xs);
            model.forest(&grid_of_vertices(3, &cells));
        })
        .given(["x1 = 1", "x2 = 1", "x3 = 1"])
        .leaves("x4", [0, 1])
        .given(["x0 = 1"])
        .because("x4 = 0", ["x0 >= 1", "x1 >= 1", "x3 >= 1"]);
}

#[test]
fn an_edge_that_would_close_a_loop_is_left_out() {
    Scenario::new([const { 0..=1 }; 4])
        .post(|model, xs| {
            let edges = lits(model, xs).into_iter().enumerate().map(|(at, lit)| (at, (at + 1) % 4, lit));
            model.forest(&Graph::new([Lit::TRUE; 4], edges));
        })
        .given(["x0 = 1", "x2 = 1"])
        .leaves("x3", [0, 1])
        .given(["x1 = 1"])
        .because("x3 = 0", ["x0 >= 1", "x1 >= 1", "x2 >= 1"]);
}
