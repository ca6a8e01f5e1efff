use crate::testing::{Case, Scenario, check};
use crate::{Model, Solver};

pub fn any_circuit(case: &mut Case) {
    let successors = case.list(5, Case::int);
    let may_leave_out = case.one_of(&[false, true]);
    if may_leave_out {
        case.model().subcircuit(&successors);
    } else {
        case.model().circuit(&successors);
    }
    case.means(move |point| is_tour(&point.ints(&successors), may_leave_out));
}

fn is_tour(successors: &[i64], may_leave_out: bool) -> bool {
    let nodes = 0..successors.len() as i64;
    let on_tour: Vec<i64> = nodes.clone().filter(|&node| successors[node as usize] != node).collect();
    if !successors.iter().all(|next| nodes.contains(next)) || (on_tour.len() < successors.len() && !may_leave_out) {
        return false;
    }
    let step = |&node: &i64| Some(successors[node as usize]);
    let mut visited: Vec<i64> =
        std::iter::successors(on_tour.first().copied(), step).skip(1).take(on_tour.len()).collect();
    visited.sort_unstable();
    visited == on_tour
}

#[test]
fn agrees_with_brute_force() {
    check(any_circuit);
}

/// The harness seldom draws two cycles, so here each node chooses between two arcs.
#[test]
fn agrees_with_brute_force_on_sparse_graphs() {
    check(|case| {
        let count = case.number(4..=7);
        let mut draw_node =
            |node: i64| (case.lit(), [(node + case.one_of(&[0, 1, 1])) % count, case.number(0..=count - 1)]);
        let nodes: Vec<_> = (0..count).map(&mut draw_node).collect();
        let model = case.model();
        let mut successors = Vec::new();
        for &(switch, heads) in &nodes {
            let successor = model.int_in(heads).unwrap();
            model.always().when(switch).require(successor.equals(heads[0]));
            model.always().when(!switch).require(successor.equals(heads[1]));
            successors.push(successor);
        }
        model.subcircuit(&successors);
        case.means(move |point| {
            let chosen: Vec<i64> =
                nodes.iter().map(|&(switch, heads)| heads[usize::from(!point.holds(switch))]).collect();
            is_tour(&chosen, true)
        });
    });
}

#[test]
fn a_complete_graph_has_the_tours_that_it_should() {
    let count = |nodes: usize, post: fn(&mut Model, &[crate::Int])| {
        let mut model = Model::new();
        let successors = model.ints(nodes, -1..=9).unwrap();
        post(&mut model, &successors);
        Solver::new(model).count(successors).unwrap()
    };
    assert_eq!([0, 1, 2, 3, 7].map(|nodes| count(nodes, Model::circuit)), [1, 0, 1, 2, 720]);
    assert_eq!([0, 1, 2, 3, 6].map(|nodes| count(nodes, Model::subcircuit)), [1, 1, 2, 6, 410]);
}

#[test]
fn a_path_stays_open_while_it_misses_a_node_of_the_tour() {
    Scenario::new([const { 0..=5 }; 6])
        .post(|model, xs| model.subcircuit(&xs))
        .given(["x1 = 2", "x2 = 3"])
        .leaves("x3", [0, 1, 4, 5])
        .given(["x4 != 4"])
        .leaves("x3", [0, 4, 5])
        .because("x3 != 1", ["x1 = 2", "x2 = 3", "x4 != 4"]);
}

#[test]
fn a_cycle_leaves_the_rest_out() {
    Scenario::new([const { 0..=4 }; 5])
        .post(|model, xs| model.subcircuit(&xs))
        .given(["x1 = 2", "x2 = 1"])
        .narrows_to([0..=0, 2..=2, 1..=1, 3..=3, 4..=4])
        .because("x3 = 3", ["x1 = 2", "x2 = 1"]);
}

#[test]
fn nodes_with_no_way_out_fail_before_any_arc_is_fixed() {
    Scenario::new([0..=3, 0..=3, 0..=3, 0..=5, 0..=5, 0..=5])
        .post(|model, xs| model.circuit(&xs))
        .given(["x0 <= 2", "x1 <= 2", "x2 <= 1"])
        .fails_because(["x0 <= 2", "x1 <= 2", "x2 <= 2"]);
}

/// Arcs that make a tour or routes often enough.
pub fn any_arcs(case: &mut Case) {
    let (count, has_depot) = (case.number(1..=4) as usize, case.one_of(&[false, true]));
    let mut arcs = Vec::new();
    for tail in 0..count {
        let switch = case.lit();
        for lit in [switch, !switch, case.lit()].into_iter().take(case.one_of(&[2, 2, 2, 3])) {
            arcs.push((tail, (tail + case.one_of(&[0, 1, 1, 1, 2, 3])) % count, lit));
        }
    }
    arcs.retain(|&(tail, head, _)| !has_depot || (tail, head) != (0, 0));
    let post = if has_depot { Model::routes } else { Model::circuit_of_arcs };
    post(case.model(), count, &arcs).unwrap();
    case.means(move |point| {
        let taken = || arcs.iter().filter(|&&(.., lit)| point.holds(lit));
        let next = |node: &usize| taken().find(|(tail, ..)| tail == node).map(|&(_, head, _)| head);
        let degrees = |node| [taken().filter(|arc| arc.0 == node).count(), taken().filter(|arc| arc.1 == node).count()];
        let comes_home =
            |node| next(&node) == Some(node) || std::iter::successors(Some(node), next).take(count).any(|at| at == 0);
        if has_depot {
            (1..count).all(|node| degrees(node) == [1, 1] && comes_home(node))
        } else {
            let successors = || (0..count).filter_map(|node| Some(next(&node)? as i64)).collect::<Vec<_>>();
            (0..count).all(|node| degrees(node) == [1, 1]) && is_tour(&successors(), true)
        }
    });
}

#[test]
fn arcs_agree_with_brute_force() {
    check(any_arcs);
}

#[test]
fn a_complete_graph_has_the_routes_that_it_should() {
    let mut model = Model::new();
    let pairs = (0..5).flat_map(|tail| (0..5).map(move |head| (tail, head))).filter(|(tail, head)| tail != head);
    let arcs: Vec<_> = pairs.map(|(tail, head)| (tail, head, model.bool())).collect();
    model.routes(5, &arcs).unwrap();
    // The ways to split four stops into lists.
    assert_eq!(Solver::new(model).count(arcs.iter().map(|&(.., lit)| lit)), Ok(73));
}
