"""CP-SAT's modelling API on cpz: `from cpz import cp_model` takes the place of its import from `ortools`."""

from cpz._camel_case import add_camel_case
from cpz._model import (
    BoolVarT,
    CpModel,
    IntegralT,
    LinearExprT,
    LiteralT,
    object_is_a_false_literal,
    object_is_a_true_literal,
)
from cpz._native import (
    BoundedLinearExpression,
    Constraint,
    Domain,
    IntervalVar,
    IntVar,
    LinearExpr,
    NotBooleanVariable,
)
from cpz._parameters import CpSolverStatus, SatParameters, SearchBranching
from cpz._printers import ObjectiveSolutionPrinter, VarArrayAndObjectiveSolutionPrinter, VarArraySolutionPrinter
from cpz._solver import CpSolver, CpSolverSolutionCallback

INT_MIN = -(2**63)
INT_MAX = 2**63 - 1
INT32_MIN = -(2**31)
INT32_MAX = 2**31 - 1

UNKNOWN = CpSolverStatus.UNKNOWN
MODEL_INVALID = CpSolverStatus.MODEL_INVALID
FEASIBLE = CpSolverStatus.FEASIBLE
INFEASIBLE = CpSolverStatus.INFEASIBLE
OPTIMAL = CpSolverStatus.OPTIMAL

AUTOMATIC_SEARCH = SearchBranching.AUTOMATIC_SEARCH
FIXED_SEARCH = SearchBranching.FIXED_SEARCH
PORTFOLIO_SEARCH = SearchBranching.PORTFOLIO_SEARCH
PARTIAL_FIXED_SEARCH = SearchBranching.PARTIAL_FIXED_SEARCH

# Which variable a decision strategy branches on.
CHOOSE_FIRST = 0
CHOOSE_LOWEST_MIN = 1
CHOOSE_HIGHEST_MAX = 2
CHOOSE_MIN_DOMAIN_SIZE = 3
CHOOSE_MAX_DOMAIN_SIZE = 4

# Which values a decision strategy tries first.
SELECT_MIN_VALUE = 0
SELECT_MAX_VALUE = 1
SELECT_LOWER_HALF = 2
SELECT_UPPER_HALF = 3
SELECT_MEDIAN_VALUE = 4
SELECT_RANDOM_HALF = 5

VariableT = IntVar | IntegralT
ObjLinearExprT = LinearExprT
ArcT = tuple[IntegralT, IntegralT, LiteralT]

for _class in (
    Constraint,
    CpModel,
    CpSolver,
    CpSolverSolutionCallback,
    Domain,
    IntervalVar,
    IntVar,
    LinearExpr,
    NotBooleanVariable,
):
    add_camel_case(_class)

__all__ = [
    "AUTOMATIC_SEARCH",
    "CHOOSE_FIRST",
    "CHOOSE_HIGHEST_MAX",
    "CHOOSE_LOWEST_MIN",
    "CHOOSE_MAX_DOMAIN_SIZE",
    "CHOOSE_MIN_DOMAIN_SIZE",
    "FEASIBLE",
    "FIXED_SEARCH",
    "INFEASIBLE",
    "INT32_MAX",
    "INT32_MIN",
    "INT_MAX",
    "INT_MIN",
    "MODEL_INVALID",
    "OPTIMAL",
    "PARTIAL_FIXED_SEARCH",
    "PORTFOLIO_SEARCH",
    "SELECT_LOWER_HALF",
    "SELECT_MAX_VALUE",
    "SELECT_MEDIAN_VALUE",
    "SELECT_MIN_VALUE",
    "SELECT_RANDOM_HALF",
    "SELECT_UPPER_HALF",
    "UNKNOWN",
    "ArcT",
    "BoolVarT",
    "BoundedLinearExpression",
    "Constraint",
    "CpModel",
    "CpSolver",
    "CpSolverSolutionCallback",
    "CpSolverStatus",
    "Domain",
    "IntVar",
    "IntegralT",
    "IntervalVar",
    "LinearExpr",
    "LinearExprT",
    "LiteralT",
    "NotBooleanVariable",
    "ObjLinearExprT",
    "ObjectiveSolutionPrinter",
    "SatParameters",
    "VarArrayAndObjectiveSolutionPrinter",
    "VarArraySolutionPrinter",
    "VariableT",
    "object_is_a_false_literal",
    "object_is_a_true_literal",
]
