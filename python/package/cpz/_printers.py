"""Callbacks that print each solution."""

from collections.abc import Iterable

from cpz._native import IntVar
from cpz._solver import CpSolverSolutionCallback


class _Printer(CpSolverSolutionCallback):
    _shows_objective = True

    def __init__(self, variables: Iterable[IntVar] = ()) -> None:
        self._variables = list(variables)
        self._count = 0

    def on_solution_callback(self) -> None:
        """Prints one line."""
        parts = [f"objective {self.objective_value:.0f}"] if self._shows_objective else []
        parts += [f"{variable} = {self.value(variable)}" for variable in self._variables]
        print(f"solution {self._count} after {self.wall_time:.2f} s: {', '.join(parts)}", flush=True)
        self._count += 1


class ObjectiveSolutionPrinter(_Printer):
    """A callback that prints the objective of each solution."""

    def solution_count(self) -> int:
        """The number of solutions so far. As in CP-SAT, it is a method here and a property of the other printers."""
        return self._count


class VarArrayAndObjectiveSolutionPrinter(_Printer):
    """A callback that prints the objective of each solution, and the values of some variables."""

    @property
    def solution_count(self) -> int:
        """The number of solutions so far."""
        return self._count


class VarArraySolutionPrinter(VarArrayAndObjectiveSolutionPrinter):
    """A callback that prints the values of some variables in each solution."""

    _shows_objective = False
