"""The parameters of a solver, and the constants that go with a search."""

import math
import warnings
from dataclasses import dataclass
from enum import IntEnum


class CpSolverStatus(IntEnum):
    """How a search has ended. cpz raises an exception where CP-SAT would give `MODEL_INVALID`."""

    UNKNOWN = 0
    MODEL_INVALID = 1
    FEASIBLE = 2
    INFEASIBLE = 3
    OPTIMAL = 4

    def __str__(self) -> str:
        return f"CpSolverStatus.{self.name}"


class SearchBranching(IntEnum):
    """Whether decision strategies rule alone (`FIXED_SEARCH`), or take turns with the solver's own search."""

    AUTOMATIC_SEARCH = 0
    FIXED_SEARCH = 1
    PORTFOLIO_SEARCH = 2
    PARTIAL_FIXED_SEARCH = 7


# These tune parts of CP-SAT that cpz lacks or tunes itself. None can change a status, an optimum or a count.
TUNING_PARAMETERS = frozenset(
    {
        "cp_model_presolve",
        "cp_model_probing_level",
        "keep_all_feasible_solutions_in_presolve",
        "linearization_level",
        "max_presolve_iterations",
        "optimize_with_core",
        "symmetry_level",
        "use_lns",
    }
)


@dataclass(slots=True)
class SatParameters:
    """The settings of a `CpSolver`. To set any other is an error, or a warning if it would only tune CP-SAT."""

    max_time_in_seconds: float = math.inf
    max_number_of_conflicts: int = 2**63 - 1
    max_memory_in_mb: int = 10_000
    absolute_gap_limit: float = 0.0
    relative_gap_limit: float = 0.0
    random_seed: int = 1
    num_workers: int = 0
    search_branching: int = SearchBranching.AUTOMATIC_SEARCH
    enumerate_all_solutions: bool = False
    stop_after_first_solution: bool = False
    fix_variables_to_their_hinted_value: bool = False
    log_search_progress: bool = False
    log_to_stdout: bool = True

    @property
    def num_search_workers(self) -> int:
        """Another name for `num_workers`."""
        return self.num_workers

    @num_search_workers.setter
    def num_search_workers(self, count: int) -> None:
        self.num_workers = count

    def __setattr__(self, name: str, value: object) -> None:
        if name in TUNING_PARAMETERS:
            warnings.warn(f"the parameter {name} tunes CP-SAT, and has no effect in cpz", stacklevel=2)
        elif not hasattr(SatParameters, name):
            raise AttributeError(f"cpz does not support the parameter {name}")
        elif name == "search_branching" and value not in list(SearchBranching):
            raise ValueError(f"cpz does not support the search_branching {value}")
        else:
            object.__setattr__(self, name, value)
