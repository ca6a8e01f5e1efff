"""The solver: limits, callbacks, signals, and the questions that CP-SAT lacks."""

import itertools
import math
import signal
import threading

import pytest
from random_models import Draw, solutions

from cpz import cp_model


class Calling(cp_model.CpSolverSolutionCallback):
    def __init__(self, action):
        super().__init__()
        self.action = action

    def on_solution_callback(self):
        self.action(self)


def ruler(marks):
    """A Golomb ruler. One of 14 marks has solutions at once, and no proof in any test's time."""
    model = cp_model.CpModel()
    xs = [model.new_int_var(0, marks**3, f"x{index}") for index in range(marks)]
    for x, y in itertools.pairwise(xs):
        model.add(x < y)
    model.add_all_different(y - x for x, y in itertools.combinations(xs, 2))
    model.minimize(xs[-1])
    return model, xs


def solver_with(**parameters):
    solver = cp_model.CpSolver()
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)
    return solver


@pytest.mark.parametrize("workers", [1, 2])
def test_callbacks_see_better_solutions_and_higher_bounds(workers):
    (model, xs), solver = ruler(7), solver_with(num_workers=workers)
    seen, bounds = [], []
    solver.best_bound_callback = bounds.append
    assert solver.solve(model, Calling(lambda now: seen.append(now.value(xs[-1])))) == cp_model.OPTIMAL
    assert seen == sorted(set(seen), reverse=True)
    assert bounds and bounds == sorted(bounds)
    assert (seen[-1], solver.objective_value, solver.best_objective_bound) == (25, 25, 25)


def test_a_search_ends_at_the_solution_whose_callback_stops_it():
    model = cp_model.CpModel()
    x = model.new_int_var(0, 1000, "x")
    model.add_decision_strategy([x], cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
    solver, seen = solver_with(enumerate_all_solutions=True, search_branching=cp_model.FIXED_SEARCH), []

    def take_three(now):
        seen.append(now.value(x))
        if len(seen) == 3:
            now.stop_search()

    assert solver.solve(model, Calling(take_three)) == cp_model.FEASIBLE
    assert (seen, solver.value(x)) == ([1000, 999, 998], 998)


@pytest.mark.parametrize(
    ("limit", "status"),
    [
        ({"max_number_of_conflicts": 500}, cp_model.FEASIBLE),
        ({"stop_after_first_solution": True}, cp_model.FEASIBLE),
        ({"relative_gap_limit": 0.99}, cp_model.OPTIMAL),
        ({"absolute_gap_limit": 1000}, cp_model.OPTIMAL),
    ],
)
def test_a_limit_keeps_the_best_solution(limit, status):
    (model, xs), solver = ruler(14), solver_with(**limit)
    assert solver.solve(model) == status
    assert solver.best_objective_bound < solver.objective_value == solver.value(xs[-1])


def test_with_no_time_there_is_no_value():
    (model, xs), solver = ruler(14), solver_with(max_time_in_seconds=0)
    assert solver.solve(model) == cp_model.UNKNOWN
    assert math.isnan(solver.objective_value)
    with pytest.raises(RuntimeError, match="no solution"):
        solver.value(xs[0])
    with pytest.raises(TimeoutError):
        solver.count(model)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("stop", [lambda _: signal.raise_signal(signal.SIGINT), cp_model.CpSolver.stop_search])
def test_another_thread_runs_during_a_search_and_may_end_it(stop, workers):
    (model, xs), solver = ruler(14), solver_with(num_workers=workers)
    has_solution = threading.Event()
    stopper = threading.Thread(target=lambda: has_solution.wait() and stop(solver))
    stopper.start()
    status = solver.solve(model, Calling(lambda _: has_solution.set()))
    stopper.join()
    assert (status, solver.objective_value) == (cp_model.FEASIBLE, solver.value(xs[-1]))


def test_ctrl_c_in_a_count_is_an_exception():
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        cp_model.CpSolver().count(ruler(14)[0])


def test_an_exception_in_a_callback_comes_out_and_the_solver_lives_on():
    solver = cp_model.CpSolver()
    with pytest.raises(ZeroDivisionError):
        solver.solve(ruler(14)[0], Calling(lambda _: 1 / 0))
    assert (solver.solve(ruler(4)[0]), solver.objective_value) == (cp_model.OPTIMAL, 6)


def test_a_callback_may_change_the_model_for_the_next_search():
    model, solver = cp_model.CpModel(), solver_with(enumerate_all_solutions=True)
    x = model.new_int_var(0, 9, "x")
    assert solver.solve(model, Calling(lambda now: model.add(x != now.value(x)))) == cp_model.OPTIMAL
    assert solver.solve(model) == cp_model.INFEASIBLE


def test_a_callback_may_ask_its_own_solver_and_then_stop_it():
    solver = cp_model.CpSolver()
    callback = Calling(lambda now: (solver.count(cp_model.CpModel()), now.stop_search()))
    assert solver.solve(ruler(14)[0], callback) == cp_model.FEASIBLE


def test_a_stop_at_a_bound_ends_the_search_as_the_callbacks_saw_it():
    solver, seen = cp_model.CpSolver(), [math.nan]
    solver.best_bound_callback = lambda _: solver.stop_search()
    solver.solve(ruler(14)[0], Calling(lambda now: seen.append(now.objective_value)))
    assert str(solver.objective_value) == str(seen[-1])


def test_hints_that_were_never_tried_do_not_outlast_clear_hints():
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    x, b = model.new_int_var(0, 9, "x"), model.new_bool_var("b")
    model.add_hint(x, 6)
    model.add_assumptions([b, ~b])
    assert solver.solve(model) == cp_model.INFEASIBLE
    model.clear_assumptions()
    model.clear_hints()
    model.add_hint(x, 3)
    assert (solver.solve(model), solver.value(x)) == (cp_model.OPTIMAL, 3)


def test_old_objectives_do_not_pile_up():
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    xs = [model.new_bool_var("") for _ in range(50)]
    sizes = []
    for price in range(200):
        model.maximize(sum(xs[1:]) + (price % 3 + 2) * xs[0])
        solver.solve(model)
        sizes.append(solver.num_booleans)
    assert max(sizes[100:]) < 2 * max(sizes[:30])


def test_an_overflow_names_its_constraint():
    model = cp_model.CpModel()
    x = model.new_int_var(0, 2**40, "x")
    model.add_multiplication_equality(x, x, x, x).with_name("cube")
    assert "`cube` (multiplication_equality)" in model.validate()
    with pytest.raises(OverflowError, match="`cube`"):
        cp_model.CpSolver().solve(model)


def test_no_parameter_is_ignored_in_silence():
    with pytest.raises(AttributeError, match="max_deterministic_time"):
        solver_with(max_deterministic_time=1)
    with pytest.warns(UserWarning, match="linearization_level"):
        solver_with(linearization_level=2)
    with pytest.raises(ValueError, match="time limit"):
        solver_with(max_time_in_seconds=-1).solve(cp_model.CpModel())


def test_the_log_has_each_solution_and_the_end(capsys):
    solver, lines = solver_with(log_search_progress=True, log_to_stdout=False), []
    solver.log_callback = lines.append
    solver.solve(ruler(5)[0])
    assert "objective 11," in lines[-2] and "status: OPTIMAL" in lines[-1]
    assert capsys.readouterr().out == ""


def test_hints_are_tried_first_and_may_be_made_to_hold():
    model = cp_model.CpModel()
    x, b = model.new_int_var(0, 9, "x"), model.new_bool_var("b")
    model.add_hint(x, 6)
    model.add_hint(~b, False)
    solver = cp_model.CpSolver()
    solver.solve(model)
    assert (solver.value(x), solver.boolean_value(b)) == (6, True)
    assert solver_with(fix_variables_to_their_hinted_value=True).count(model) == 1


@pytest.mark.parametrize("workers", [1, 2])
def test_a_core_has_just_the_assumptions_that_clash(workers):
    model, solver = cp_model.CpModel(), solver_with(num_workers=workers)
    a, b, c = (model.new_bool_var(name) for name in "abc")
    model.add_implication(a, c)
    model.add_assumptions([a, b, ~c])
    assert solver.solve(model) == cp_model.INFEASIBLE
    assert solver.sufficient_assumptions_for_infeasibility() == [a.index, (~c).index]
    model.clear_assumptions()
    assert solver.solve(model) == cp_model.OPTIMAL


def test_a_second_search_keeps_what_was_learnt():
    (model, xs), solver = ruler(8), cp_model.CpSolver()
    solver.solve(model)
    first = solver.num_conflicts
    model.add(xs[-1] <= 33)
    assert solver.solve(model) == cp_model.INFEASIBLE
    assert solver.num_conflicts < first / 10


def test_a_later_condition_weakens_a_constraint_that_was_loaded():
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    b = model.new_bool_var("b")
    never = model.add(False)
    assert solver.count(model) == 0
    never.only_enforce_if(b)
    assert solver.count(model) == 1


@pytest.mark.parametrize("seed", range(150))
def test_common_values_and_clashes_agree_with_counts(seed):
    def build(names):
        """The seed's model, with only the constraints of these names in force."""
        draw = Draw(cp_model, seed)
        for name in "abcd":
            draw.add_constraint().with_name(name).only_enforce_if(name in names)
        return draw

    draw, solver = build("abcd"), cp_model.CpSolver()
    common, clash = solver.common_values(draw.model, draw.ints), solver.clashing_constraints(draw.model)
    assert (common is None) == (clash is not None) == (solver.count(draw.model, []) == 0)
    if clash is None:
        assert [x in common for x in draw.ints] == [solver.count(draw.model, [x]) == 1 for x in draw.ints]
    else:
        assert solver.count(build(clash).model, []) == 0
        assert all(solver.count(build(set(clash) - {name}).model, []) == 1 for name in clash)


@pytest.mark.parametrize("seed", range(300))
def test_any_constraint_holds_just_where_its_condition_does(seed):
    def found(make_condition):
        draw = Draw(cp_model, seed)
        draw.add_constraint().only_enforce_if(make_condition(draw.new_bool()))
        return solutions(cp_model, cp_model.CpSolver(), draw)

    where_true = [values for values in found(lambda _: True) if values[-1] == 1]
    where_false = [values for values in found(lambda _: False) if values[-1] == 0]
    assert found(lambda condition: condition) == sorted(where_true + where_false)


def test_the_printers_show_each_solution(capsys):
    model = cp_model.CpModel()
    x = model.new_int_var(4, 4, "x")
    model.maximize(2 * x)
    for printer in (cp_model.VarArraySolutionPrinter([x]), cp_model.VarArrayAndObjectiveSolutionPrinter([x])):
        cp_model.CpSolver().solve(model, printer)
        assert printer.solution_count == 1
    assert [line.split(": ")[1] for line in capsys.readouterr().out.splitlines()] == ["x = 4", "objective 8, x = 4"]


def test_a_grid_has_so_many_connected_sets_and_loops():
    cells = list(itertools.product(range(3), repeat=2))
    sides = [(i, j) for (i, a), (j, b) in itertools.combinations(enumerate(cells), 2) if math.dist(a, b) == 1]
    sets, loops = cp_model.CpModel(), cp_model.CpModel()
    sets.add_connected([sets.new_bool_var("") for _ in cells], [(*side, True) for side in sides])
    loops.add_loop([loops.new_bool_var("") for _ in cells], [(*side, loops.new_bool_var("")) for side in sides])
    assert [cp_model.CpSolver().count(model) for model in (sets, loops)] == [218 + 1, 13]
