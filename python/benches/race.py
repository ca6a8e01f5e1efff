"""Times cpz beside CP-SAT on the same calls, in turns. Prints the best of a few runs for each job."""

import importlib
import random
import time
from collections.abc import Callable
from types import ModuleType

RUNS = 3


def build_large(cp_model: ModuleType) -> None:
    """200,000 constraints on 20,000 variables: sums, conditional comparisons and clauses."""
    model = cp_model.CpModel()
    xs = [model.new_int_var(0, 100, f"x{index}") for index in range(10_000)]
    bools = [model.new_bool_var(f"b{index}") for index in range(10_000)]
    for index in range(50_000):
        i, j, k = index % 10_000, index * 7 % 9973, index * 13 % 9967
        model.add(xs[i] + 2 * xs[j] - xs[k] <= 150)
        model.add(xs[i] + 3 <= xs[k]).only_enforce_if(bools[j])
        model.add_bool_or(bools[i], ~bools[j], bools[k])
        model.add(sum(bools[k : k + 8]) <= 6)


def solve_tiny(cp_model: ModuleType) -> None:
    """1,000 knapsacks of six items, each with a model and a solver of its own."""
    draw = random.Random(1)
    for _ in range(1000):
        model, solver = cp_model.CpModel(), cp_model.CpSolver()
        solver.parameters.num_workers = 1
        counts = [model.new_int_var(0, 3, "") for _ in range(6)]
        model.add(sum(draw.randint(2, 9) * count for count in counts) <= 20)
        model.maximize(sum(draw.randint(1, 9) * count for count in counts))
        assert solver.solve(model) == cp_model.OPTIMAL


def enumerate_queens(cp_model: ModuleType) -> None:
    """The 724 ways to place 10 queens, each read in a callback."""
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    rows = [model.new_int_var(0, 9, "") for _ in range(10)]
    for slope in (-1, 0, 1):
        model.add_all_different(row + slope * column for column, row in enumerate(rows))
    found = set()
    callback = cp_model.CpSolverSolutionCallback()
    callback.on_solution_callback = lambda: found.add(tuple(map(callback.value, rows)))
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, callback)
    assert len(found) == 724


def seconds(job: Callable[[ModuleType], None], cp_model: ModuleType) -> float:
    began = time.perf_counter()
    job(cp_model)
    return time.perf_counter() - began


def main() -> None:
    modules = [importlib.import_module(name) for name in ("cpz.cp_model", "ortools.sat.python.cp_model")]
    for job in (build_large, solve_tiny, enumerate_queens):
        runs = [[seconds(job, module) for module in modules] for _ in range(RUNS)]
        ours, theirs = (min(times) for times in zip(*runs, strict=True))
        print(f"{job.__name__:18} cpz {ours:.3f} s  CP-SAT {theirs:.3f} s  lead {theirs / ours:.1f}x")


if __name__ == "__main__":
    main()
