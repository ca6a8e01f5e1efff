"""`CpSolver` and its callbacks, around the native search."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeVar

from cpz._model import CpModel, LinearExprT, LiteralT
from cpz._native import LinearExpr, Response, Searcher
from cpz._parameters import CpSolverStatus, SatParameters

if TYPE_CHECKING:
    from cpz._model import Index, Series

Expression = TypeVar("Expression", bound=LinearExpr)


class _Results:
    """What a solver and a callback both tell of a search."""

    _response: Response | None = None

    @property
    def _latest(self) -> Response:
        if self._response is None:
            raise RuntimeError("solve() has not been called")
        return self._response

    def value(self, expression: LinearExprT) -> int:
        """The value of a variable or an expression in the solution."""
        return self._latest.value(expression)

    def float_value(self, expression: LinearExprT) -> float:
        """The value of a variable or an expression in the solution, as a float."""
        return float(self.value(expression))

    def boolean_value(self, literal: LiteralT) -> bool:
        """Whether a literal holds in the solution."""
        return self._latest.boolean_value(literal)

    @property
    def objective_value(self) -> float:
        """The objective of the solution; NaN if there is no solution."""
        return _float_or_nan(self._latest.objective)

    @property
    def best_objective_bound(self) -> float:
        """No solution has a better objective than this; NaN if no bound is known."""
        return _float_or_nan(self._latest.bound)

    @property
    def num_booleans(self) -> int:
        """The number of Boolean variables that the model has become."""
        return self._latest.booleans

    @property
    def num_conflicts(self) -> int:
        """The dead ends that the search has met."""
        return self._latest.conflicts

    @property
    def num_branches(self) -> int:
        """The decisions that the search has made."""
        return self._latest.decisions

    @property
    def num_binary_propagations(self) -> int:
        """The literals that the search has propagated."""
        return self._latest.propagations

    @property
    def wall_time(self) -> float:
        """The seconds that the search has taken, loading included."""
        return self._latest.seconds

    @property
    def user_time(self) -> float:
        """The same as `wall_time`."""
        return self.wall_time


def _float_or_nan(number: int | None) -> float:
    return math.nan if number is None else float(number)


def _each(read: Callable[..., object], variables: Index | Series) -> Series:
    import pandas as pd

    index = variables.index if isinstance(variables, pd.Series) else variables
    return pd.Series([read(variable) for variable in variables], index=index)


class CpSolverSolutionCallback(_Results):
    """Subclass this, and give an instance to `CpSolver.solve`. It is called on the thread that called `solve`."""

    _searcher: Searcher | None = None

    def on_solution_callback(self) -> None:
        """Called with each better solution, or with each solution of an enumeration."""
        raise NotImplementedError(f"{type(self).__name__} must define on_solution_callback")

    def OnSolutionCallback(self) -> None:
        """What the solver calls, so that a subclass may define either name."""
        self.on_solution_callback()

    def has_response(self) -> bool:
        """Whether there has been a solution to read."""
        return self._response is not None

    def stop_search(self) -> None:
        """Ends the search at this solution."""
        if self._searcher is None:
            raise RuntimeError("solve() has not been called")
        self._searcher.stop()


class CpSolver(_Results):
    """Searches a model, and holds the result.

    Asked again about a model that has only gained variables and constraints, it keeps what it has learnt. The
    objective, the assumptions and the hints may change freely in between.
    """

    def __init__(self) -> None:
        self.parameters = SatParameters()
        self.log_callback: Callable[[str], object] | None = None
        self.best_bound_callback: Callable[[float], object] | None = None
        self._searcher = Searcher()

    def solve(self, model: CpModel, solution_callback: CpSolverSolutionCallback | None = None) -> CpSolverStatus:
        """Finds a solution, the best one, or all. After a limit or Ctrl-C, it keeps the best so far."""
        parameters = self.parameters
        is_logged = parameters.log_search_progress

        def on_solution(response: Response) -> None:
            if is_logged:
                self._log(f"{response.seconds:8.2f} s  objective {response.objective}, bound {response.bound}")
            if solution_callback is not None:
                solution_callback._response = response
                solution_callback._searcher = self._searcher
                solution_callback.OnSolutionCallback()
            if parameters.stop_after_first_solution:
                self.stop_search()

        def on_bound(bound: int) -> None:
            if self.best_bound_callback is not None:
                self.best_bound_callback(float(bound))

        wants_solutions = is_logged or solution_callback is not None or parameters.stop_after_first_solution
        wants_bounds = self.best_bound_callback is not None
        if is_logged:
            self._log(model.model_stats().rstrip())
        self._response = None
        self._response = self._searcher.solve(
            model, parameters, on_solution if wants_solutions else None, on_bound if wants_bounds else None
        )
        if is_logged:
            self._log(self.response_stats().rstrip())
        return CpSolverStatus(self._response.status)

    def _log(self, text: str) -> None:
        if self.parameters.log_to_stdout:
            print(text, flush=True)
        if self.log_callback is not None:
            self.log_callback(text)

    def Solve(self, model: CpModel, callback: CpSolverSolutionCallback | None = None) -> CpSolverStatus:
        """Another name for `solve`, under which the callback has another name too."""
        return self.solve(model, callback)

    def SearchForAllSolutions(self, model: CpModel, callback: CpSolverSolutionCallback) -> CpSolverStatus:
        """`solve` with `enumerate_all_solutions`, for a model with no objective."""
        if model.has_objective():
            raise TypeError("only a model with no objective can be enumerated")
        before = self.parameters.enumerate_all_solutions
        self.parameters.enumerate_all_solutions = True
        try:
            return self.solve(model, callback)
        finally:
            self.parameters.enumerate_all_solutions = before

    def stop_search(self) -> None:
        """Ends this solver's searches that are running. Any thread may call it."""
        self._searcher.stop()

    def count(self, model: CpModel, expressions: Iterable[LinearExprT] | None = None) -> int:
        """How many solutions differ on the expressions, or else on any variable. The objective plays no part.

        If a limit ends the count, it raises `TimeoutError`.
        """
        return self._searcher.count(model, self.parameters, expressions)

    def common_values(self, model: CpModel, expressions: Iterable[Expression]) -> dict[Expression, int] | None:
        """Each expression that has one value in all solutions, with that value; `None` if there is no solution.

        The objective plays no part. If a limit ends the search, it raises `TimeoutError`.
        """
        asked = list(expressions)
        values = self._searcher.common(model, self.parameters, asked)
        if values is None:
            return None
        return {expression: value for expression, value in zip(asked, values, strict=True) if value is not None}

    def clashing_constraints(self, model: CpModel) -> list[str] | None:
        """The names of constraints that cannot all hold, none of them spare; `None` if there is a solution.

        Constraints with one name count as one. Those with no name always hold, as do intervals and assumptions.
        If a limit ends the search, it raises `TimeoutError`.
        """
        return self._searcher.clash(model, self.parameters)

    def sufficient_assumptions_for_infeasibility(self) -> list[int]:
        """After `INFEASIBLE`: the `index` of each of some assumptions that cannot all hold."""
        return self._latest.core

    def values(self, variables: Index | Series) -> Series:
        """`value` for each item of a pandas series or index."""
        return _each(self.value, variables)

    def float_values(self, expressions: Index | Series) -> Series:
        """`float_value` for each item of a pandas series or index."""
        return _each(self.float_value, expressions)

    def boolean_values(self, variables: Index | Series) -> Series:
        """`boolean_value` for each item of a pandas series or index."""
        return _each(self.boolean_value, variables)

    def status_name(self, status: int | None = None) -> str:
        """The name of a status, or else of that of the last search."""
        return CpSolverStatus(self._latest.status if status is None else status).name

    def response_stats(self) -> str:
        """The result and the work of the last search, a figure to a line."""
        figures = {
            "status": self.status_name(),
            "objective": self._latest.objective,
            "best_bound": self._latest.bound,
            "booleans": self.num_booleans,
            "conflicts": self.num_conflicts,
            "branches": self.num_branches,
            "propagations": self.num_binary_propagations,
            "walltime": f"{self.wall_time:.6f}",
        }
        return "".join(f"{name}: {figure}\n" for name, figure in figures.items() if figure is not None)
