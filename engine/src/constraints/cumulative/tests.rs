use crate::testing::{Case, Point, Scenario, check};
use crate::{Int, Interval, Lit, Model, Task};
use std::collections::BTreeSet;
use std::ops::Range;

pub fn any_cumulative(case: &mut Case) {
    let size = |case: &mut Case| if case.number(0..=4) == 0 { case.int() } else { case.constant(0..=3) };
    let tasks = case.list(4, |case| Task { start: case.int(), duration: size(case), demand: size(case) });
    let capacity = size(case);
    case.model().cumulative(tasks.clone(), capacity).unwrap();
    case.means(move |point| {
        let runs_at = |task: &Task, time: i64| (0..point.int(task.duration)).contains(&(time - point.int(task.start)));
        let height =
            |time| tasks.iter().filter(|task| runs_at(task, time)).map(|task| point.int(task.demand)).sum::<i64>();
        let fits = |task: &Task| height(point.int(task.start)) <= point.int(capacity);
        let sizes = tasks.iter().flat_map(|task| [task.duration, task.demand]).chain([capacity]);
        sizes.map(|size| point.int(size)).all(|size| size >= 0) && tasks.iter().all(fits)
    });
}

pub fn any_disjunctive(case: &mut Case) {
    let duration = |case: &mut Case| if case.number(0..=3) == 0 { case.int() } else { case.constant(0..=3) };
    let tasks = case.list(5, |case| (case.int(), duration(case)));
    case.model().disjunctive(tasks.clone()).unwrap();
    case.means(move |point| {
        let spans = tasks.iter().map(|&(start, duration)| point.int(start)..point.int(start) + point.int(duration));
        let moments: Vec<i64> = spans.flatten().collect();
        BTreeSet::from_iter(&moments).len() == moments.len()
            && tasks.iter().all(|&(_, duration)| point.int(duration) >= 0)
    });
}

fn any_interval(case: &mut Case) -> Interval {
    let duration = if case.number(0..=4) == 0 { case.int() } else { case.constant(0..=3) };
    let is_present = if case.number(0..=1) == 0 { case.lit() } else { Lit::TRUE };
    Interval::optional(case.int(), duration, is_present)
}

fn span(point: &Point, interval: Interval) -> Range<i64> {
    point.int(interval.start)..point.int(interval.start) + point.int(interval.duration)
}

/// Optional intervals on a machine, or on a resource.
pub fn any_optional_tasks(case: &mut Case) {
    let is_machine = case.one_of(&[false, true]);
    let size = |case: &mut Case| {
        if is_machine {
            case.constant(1..=1)
        } else if case.number(0..=4) == 0 {
            case.int()
        } else {
            case.constant(0..=3)
        }
    };
    let uses = case.list(4, |case| (any_interval(case), size(case)));
    let (capacity, model) = (size(case), case.model());
    if is_machine {
        model.no_overlap(uses.iter().map(|&(interval, _)| interval)).unwrap();
    } else {
        let tasks: Vec<Task> = uses.iter().map(|&(interval, demand)| model.task(interval, demand).unwrap()).collect();
        model.cumulative(tasks, capacity).unwrap();
    }
    case.means(move |point| {
        let present = || uses.iter().filter(|(interval, _)| point.holds(interval.is_present));
        let running = |time| present().filter(move |&&(interval, _)| span(point, interval).contains(&time));
        let height = |time| running(time).map(|&(_, demand)| point.int(demand)).sum::<i64>();
        let sizes = uses.iter().map(|(interval, _)| interval.duration).chain(present().map(|&(_, demand)| demand));
        sizes.chain([capacity]).all(|size| point.int(size) >= 0)
            && present().all(|(interval, _)| height(point.int(interval.start)) <= point.int(capacity))
    });
}

pub fn any_rectangles(case: &mut Case) {
    let rectangles = case.list(3, |case| [any_interval(case), any_interval(case)]);
    case.model().no_overlap_2d(rectangles.clone()).unwrap();
    case.means(move |point| {
        let present = rectangles.iter().filter(|sides| sides.iter().all(|side| point.holds(side.is_present)));
        let spans: Vec<_> = present.map(|sides| sides.map(|side| span(point, side))).collect();
        let are_apart =
            |a: usize, b: usize| spans[a].iter().zip(&spans[b]).any(|(a, b)| a.end <= b.start || b.end <= a.start);
        (0..spans.len()).all(|a| (0..a).all(|b| are_apart(a, b)))
    });
}

#[test]
fn agrees_with_brute_force() {
    check(any_optional_tasks);
    check(any_rectangles);
    check(any_cumulative);
    check(any_disjunctive);
}

/// Tasks that each demand 2, with these starts and durations.
fn post<const N: usize>(model: &mut Model, tasks: [(Int, i32); N], capacity: Int) {
    let tasks = tasks.map(|(start, duration)| Task { start, duration: duration.into(), demand: 2.into() });
    model.cumulative(tasks, capacity).unwrap();
}

#[test]
fn a_task_steps_across_a_compulsory_part_either_way() {
    Scenario::new([0..=20, 0..=20])
        .post(|model, [long, short]| post(model, [(long, 6), (short, 2)], 3.into()))
        .given(["x0 >= 4", "x0 <= 6"])
        .given(["x1 >= 5"])
        .narrows_to([4..=6, 10..=20])
        .because("x1 >= 7", ["x0 <= 6", "x0 >= 1", "x1 >= 5"])
        .undo()
        .given(["x1 <= 9"])
        .narrows_to([4..=6, 0..=4])
        .because("x1 <= 7", ["x0 <= 9", "x0 >= 4", "x1 <= 9"]);
}

#[test]
fn the_capacity_covers_the_peak() {
    Scenario::new([0..=9, 0..=9, 0..=9])
        .post(|model, [a, b, capacity]| post(model, [(a, 4), (b, 4)], capacity))
        .narrows_to([0..=9, 0..=9, 2..=9])
        .given(["x0 <= 1", "x1 <= 3", "x1 >= 2"])
        .narrows_to([0..=1, 2..=3, 4..=9])
        .because("x2 >= 4", ["x0 <= 3", "x1 <= 3"]);
}

#[test]
fn the_capacity_covers_the_mean_demand() {
    Scenario::new([0..=3, 0..=3, 0..=3, 0..=3, 0..=9])
        .post(|model, [a, b, c, d, capacity]| post(model, [a, b, c, d].map(|start| (start, 2)), capacity))
        .narrows_to([0..=3, 0..=3, 0..=3, 0..=3, 4..=9]);
}

#[test]
fn a_task_jumps_a_stretch_of_many_times_its_length() {
    Scenario::new([0..=5, 0..=2000])
        .post(|model, [long, short]| post(model, [(long, 1000), (short, 1)], 2.into()))
        .given(["x1 >= 5"])
        .because("x1 >= 1000", ["x1 >= 5"]);
}

#[test]
fn a_window_with_too_much_energy_fails_with_no_compulsory_part() {
    Scenario::new([const { 0..=20 }; 6])
        .post(|model, xs| post(model, xs.map(|start| (start, 2)), 4.into()))
        .given(["x0 <= 2", "x1 <= 2", "x2 <= 2", "x3 <= 2", "x4 <= 2", "x5 <= 9"])
        .fails_because(["x0 <= 2", "x1 <= 2", "x2 <= 2", "x3 <= 2", "x4 <= 2"]);
}

#[test]
fn a_task_leaves_a_window_that_has_no_energy_for_it_either_way() {
    Scenario::new([const { 0..=20 }; 5])
        .post(|model, xs| post(model, xs.map(|start| (start, 2)), 4.into()))
        .given(["x0 <= 2", "x1 <= 2", "x2 <= 2", "x3 <= 2"])
        .narrows_to([0..=2, 0..=2, 0..=2, 0..=2, 4..=20])
        .because("x4 >= 4", ["x0 <= 2", "x1 <= 2", "x2 <= 2", "x3 <= 2"])
        .undo()
        .given(["x0 >= 18", "x1 >= 18", "x2 >= 18", "x3 >= 18"])
        .narrows_to([18..=20, 18..=20, 18..=20, 18..=20, 0..=16]);
}

#[test]
fn a_task_that_cannot_go_first_goes_second() {
    Scenario::new([0..=20, 0..=20])
        .post(|model, [a, b]| model.disjunctive([(a, 5.into()), (b, 3.into())]).unwrap())
        .given(["x0 >= 4", "x1 <= 8"])
        .narrows_to([4..=20, 0..=8])
        .given(["x1 >= 2"])
        .narrows_to([5..=20, 2..=8])
        .because("x0 >= 5", ["x0 >= 4", "x1 <= 8", "x1 >= 2"]);
}

#[test]
fn a_task_goes_after_a_set_that_it_cannot_precede() {
    Scenario::new([0..=5, 0..=5, 0..=20])
        .post(|model, xs| model.disjunctive(xs.map(|start| (start, 3.into()))).unwrap())
        .narrows_to([0..=5, 0..=5, 6..=20]);
}

#[test]
fn a_task_of_no_duration_fits_anywhere() {
    Scenario::new([0..=0, 0..=20, 0..=3])
        .post(|model, [a, b, duration]| model.disjunctive([(a, 5.into()), (b, duration)]).unwrap())
        .narrows_to([0..=0, 0..=20, 0..=3])
        .given(["x2 >= 1"])
        .narrows_to([0..=0, 5..=20, 1..=3]);
}

#[test]
fn an_optional_task_with_no_room_is_absent() {
    Scenario::new([0..=9, 0..=9, 0..=1])
        .post(|model, [a, b, is_present]| {
            let optional = Interval::optional(b, 4, model.lit(is_present.equals(1)));
            let tasks = [Interval::new(a, 4), optional].map(|interval| model.task(interval, 2).unwrap());
            model.cumulative(tasks, 3.into()).unwrap();
        })
        .given(["x0 <= 1", "x1 <= 3"])
        .narrows_to([0..=1, 0..=3, 0..=0])
        .because("x2 <= 0", ["x0 <= 3", "x1 <= 3"]);
}

#[test]
fn an_optional_interval_is_moved_only_once_it_is_present() {
    Scenario::new([0..=0, 0..=9, 0..=1])
        .post(|model, [a, b, is_present]| {
            let optional = Interval::optional(b, 2, model.lit(is_present.equals(1)));
            model.no_overlap([Interval::new(a, 5), optional]).unwrap();
        })
        .narrows_to([0..=0, 0..=9, 0..=1])
        .given(["x2 = 1"])
        .narrows_to([0..=0, 5..=9, 1..=1]);
}

#[test]
fn among_very_many_tasks_the_next_jumps_to_where_it_fits() {
    Scenario::new([0..=30, 0..=30, 0..=30])
        .post(|model, xs| {
            model.tuning.pruned_integers = 2;
            post(model, xs.map(|start| (start, 4)), 2.into());
        })
        .given(["x0 = 2", "x1 = 9"])
        .narrows_to([2..=2, 9..=9, 13..=30]);
}

#[test]
fn rectangles_that_overlap_on_one_axis_part_on_the_other() {
    Scenario::new([0..=9, 0..=9, 0..=9, 0..=9])
        .post(|model, [ax, ay, bx, by]| {
            model
                .no_overlap_2d([[ax, ay], [bx, by]].map(|corner| corner.map(|start| Interval::new(start, 3))))
                .unwrap();
        })
        .given(["x0 <= 1", "x2 <= 1", "x1 <= 2"])
        .narrows_to([0..=1, 0..=2, 0..=1, 3..=9]);
}
