"""Expressions, and the mistakes that people make with them."""

import copy
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from cpz import cp_model


@pytest.fixture
def model():
    return cp_model.CpModel()


@pytest.fixture
def xs(model):
    return [model.new_int_var(0, 9, name) for name in "xyz"]


def test_terms_are_gathered(xs):
    x, y, z = xs
    assert str(3 - (x + 2 * y) * 2 + x + z - z) == "-x - 4 * y + 3"
    assert str(cp_model.LinearExpr.weighted_sum(xs, [1, 0, -2]) + cp_model.LinearExpr.sum(x, 4)) == "2 * x - 2 * z + 4"


def test_sums_that_share_a_beginning_stay_apart(model):
    xs = [model.new_bool_var(name) for name in "abcdefg"]
    start = sum(xs[:5])
    first, second = start + xs[5], start + xs[6]
    assert [str(part).replace(" + ", "") for part in (start, first, second)] == ["abcde", "abcdef", "abcdeg"]


def test_a_recurrence_stays_short(model):
    total = sum(model.new_bool_var("") for _ in range(9))
    for _ in range(60):
        total += total
    assert str(total).startswith(f"{2**60} * #0 + ")


def test_numpy_numbers_and_arrays_work_on_either_side(model, xs):
    x = xs[0]
    assert str(np.int32(2) * x + x * np.uint8(3) - np.int64(1) + np.True_ * x + 2.0 * x) == "8 * x - 1"
    assert str(np.dot(np.array([1, 2, 3]), xs)) == "x + 2 * y + 3 * z"
    assert [str(item) for item in x * np.array([2, 3])] == ["2 * x", "3 * x"]
    model.add(np.int64(8) <= x)
    model.add_allowed_assignments(np.array(xs[1:]), np.array([[1, 2], [3, 4]]))
    assert cp_model.CpSolver().count(model) == 4


def test_series_have_a_variable_for_each_label(model):
    index = pd.Index(["a", "b"])
    starts = model.new_int_var_series("start", index, 0, pd.Series([0, 9], index=index))
    model.add_no_overlap(model.new_fixed_size_interval_var_series("task", index, starts, 3))
    model.minimize(starts.sum())
    solver = cp_model.CpSolver()
    solver.solve(model)
    assert (starts["b"].name, solver.values(starts).to_dict()) == ("start[b]", {"a": 0, "b": 3})


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda m, x, y: bool(x == y), TypeError, "x - y == 0` is a constraint"),
        (lambda m, x, y: m.add(0 <= x <= 5), TypeError, "one comparison at a time"),
        (lambda m, x, y: max(x, y), TypeError, "no truth value"),
        (lambda m, x, y: x or y, TypeError, "`x` has no truth value"),
        (lambda m, x, y: x == None, TypeError, "found NoneType"),  # noqa: E711
        (lambda m, x, y: x * y, TypeError, "add_multiplication_equality"),
        (lambda m, x, y: x // 2, TypeError, "add_division_equality"),
        (lambda m, x, y: m.minimize(0.5 * x), TypeError, "the float 0.5"),
        (lambda m, x, y: m.minimize(np.float64(0.5) * x), TypeError, "the float 0.5"),
        (lambda m, x, y: m.add(x), TypeError, "expected a comparison"),
        (lambda m, x, y: m.add_bool_or(x), TypeError, r"found `x` with the values \[0,9\]"),
        (lambda m, x, y: m.add_bool_or(x == 1, y == 1), TypeError, "only_enforce_if"),
        (lambda m, x, y: x * 2**62 * 2, OverflowError, "64 bits"),
        (lambda m, x, y: x * 2**62 + x * 2**62, OverflowError, "64 bits"),
        (lambda m, x, y: x + 2**63, OverflowError, "64 bits"),
        (lambda m, x, y: m.new_int_var(0, cp_model.INT_MAX, "w"), OverflowError, "`w`"),
        (lambda m, x, y: m.new_int_var(3, 2, "w"), ValueError, "`w` has no values"),
        (lambda m, x, y: x + cp_model.CpModel().new_bool_var(""), ValueError, "another model"),
        (lambda m, x, y: cp_model.CpModel().add(x == 1), ValueError, "another model"),
        (
            lambda m, x, y: cp_model.CpModel().add_no_overlap([m.new_fixed_size_interval_var(x, 1, "i")]),
            ValueError,
            "`i`",
        ),
        (lambda m, x, y: m.add_allowed_assignments([x, y], [[1]]), ValueError, "2 values in each tuple"),
        (lambda m, x, y: m.add_automaton([x], 0, [0], [(0, 1, 0), (0, 1, 2)]), ValueError, "two transitions"),
        (lambda m, x, y: m.add_cumulative([], [1], 1), ValueError, "equally many"),
        (lambda m, x, y: m.add_connected([True], [(0, 1, True)]), ValueError, "past the 1 vertices"),
        (lambda m, x, y: m.add_element(2, [x, y], x), IndexError, "past the 2"),
        (lambda m, x, y: m.add_automaton([x], 0, [], [(0, 1, 0)]), ValueError, "final state"),
        (lambda m, x, y: m.add_modulo_equality(x, y, 0), ValueError, "divisor"),
        (lambda m, x, y: m.new_fixed_size_interval_var(x, -1, "i"), ValueError, "`i` has a negative size"),
        (lambda m, x, y: m.proto, AttributeError, "proto"),
    ],
)
def test_a_mistake_is_named(model, xs, mistake, error, words):
    with pytest.raises(error, match=words):
        mistake(model, *xs[:2])


def test_variables_and_literals_are_keys(model):
    bools = [model.new_bool_var("") for _ in range(1000)]
    places = {literal: index for index, literal in enumerate(bools + [~b for b in bools])}
    assert (places[model.get_bool_var_from_proto_index(7)], places[~bools[7]]) == (7, 1007)
    assert cp_model.CpModel().new_bool_var("") not in places


def test_the_new_variables_of_a_model_and_of_its_clone_are_different_keys(model, xs):
    clone = model.clone()
    assert len({xs[0], clone.get_int_var_from_proto_index(0), model.new_bool_var(""), clone.new_bool_var("")}) == 3


def test_a_set_of_variables_has_one_order_in_every_run():
    program = "from cpz.cp_model import *; m = CpModel(); print({m.new_bool_var(name) for name in 'abcdefghij'})"
    assert len({subprocess.check_output([sys.executable, "-c", program]) for _ in range(3)}) == 1


def test_the_ends_of_the_integers_are_no_bounds(model, xs):
    model.add_linear_constraint(xs[0] - 7, 0, cp_model.INT_MAX)
    model.add(xs[1] + 1 >= cp_model.INT_MIN)
    model.add_linear_constraint(xs[2] + 5, -sys.maxsize, 20)
    assert cp_model.CpSolver().count(model) == 300


@pytest.mark.parametrize("make_clone", [cp_model.CpModel.clone, copy.deepcopy])
def test_a_clone_shares_the_earlier_variables_and_nothing_later(model, xs, make_clone):
    clone = make_clone(model)
    late = model.new_bool_var("late")
    clone.add(xs[0] + clone.new_bool_var("own") == 0)
    solver = cp_model.CpSolver()
    assert (solver.count(model, xs), solver.count(clone, xs)) == (1000, 100)
    with pytest.raises(ValueError, match="another model"):
        clone.add(late == 1)


def test_camel_case_names_and_subclasses_work():
    class Shop(cp_model.CpModel):
        def __init__(self, most):
            super().__init__()
            self.open = self.NewBoolVar("open")
            self.stock = self.NewIntVarFromDomain(cp_model.Domain.FromValues([0, most]), "stock")

    shop, solver = Shop(5), cp_model.CpSolver()
    shop.Add(shop.stock == 0).OnlyEnforceIf(shop.open.Not())
    shop.Maximize(cp_model.LinearExpr.Sum([shop.stock, -shop.open]))
    assert (solver.StatusName(solver.Solve(shop)), solver.ObjectiveValue(), shop.stock.Name()) == (
        "OPTIMAL",
        4,
        "stock",
    )
