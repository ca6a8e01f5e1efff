"""`CpModel`: the native model, and the methods that only combine its own."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

from cpz._native import BaseModel, Domain, IntVar, LinearExpr, NotBooleanVariable

if TYPE_CHECKING:
    import pandas as pd

    Index: TypeAlias = pd.Index[Any]
    Series: TypeAlias = pd.Series[Any]

IntegralT: TypeAlias = SupportsIndex
BoolVarT: TypeAlias = IntVar | NotBooleanVariable
LiteralT: TypeAlias = IntVar | NotBooleanVariable | SupportsIndex
LinearExprT: TypeAlias = LinearExpr | SupportsIndex


def object_is_a_true_literal(literal: LiteralT) -> bool:
    """Whether the literal is `True`, or a variable that was made with no other value."""
    if isinstance(literal, NotBooleanVariable):
        return object_is_a_false_literal(~literal)
    return literal.domain == Domain(1, 1) if isinstance(literal, IntVar) else int(literal) in (1, ~0)


def object_is_a_false_literal(literal: LiteralT) -> bool:
    """Whether the literal is `False`, or a variable that was made with no other value."""
    if isinstance(literal, NotBooleanVariable):
        return object_is_a_true_literal(~literal)
    return literal.domain == Domain(0, 0) if isinstance(literal, IntVar) else int(literal) in (0, ~1)


def _series(make: Callable[..., object], name: str, index: Index, *arguments: object) -> Series:
    """One new object for each label. An argument is a series over the same index, or one value for them all."""
    import pandas as pd

    if not isinstance(index, pd.Index):
        raise TypeError(f"expected a pandas Index, found {type(index).__name__}")
    if any(isinstance(argument, pd.Series) and not argument.index.equals(index) for argument in arguments):
        raise ValueError(f"a series that is given for {name} has another index")
    columns = [argument if isinstance(argument, pd.Series) else [argument] * len(index) for argument in arguments]
    made = [make(*row, f"{name}[{label}]") for label, *row in zip(index, *columns, strict=True)]
    return pd.Series(made, index=index, dtype=object)


class CpModel(BaseModel):
    """Variables, constraints and an objective. Methods named `new_` make variables, and `add_` post constraints."""

    def __init__(self) -> None:
        """Makes an empty model."""

    def clone(self) -> CpModel:
        """A copy that can be changed on its own. The variables and intervals made so far belong to both."""
        clone = CpModel()
        clone._copy_from(self)
        return clone

    def __deepcopy__(self, memo: object) -> CpModel:
        return self.clone()

    def add_map_domain(self, var: IntVar, bool_var_array: Iterable[BoolVarT], offset: int = 0) -> None:
        """The literal at each place `i` holds exactly where `var == i + offset`."""
        for value, literal in enumerate(bool_var_array, offset):
            self.add(var == value).only_enforce_if(literal)
            self.add(var != value).only_enforce_if(~literal)

    def new_int_var_series(
        self, name: str, index: Index, lower_bounds: IntegralT | Series, upper_bounds: IntegralT | Series
    ) -> Series:
        """`new_int_var` for each label of a pandas index."""
        return _series(self.new_int_var, name, index, lower_bounds, upper_bounds)

    def new_bool_var_series(self, name: str, index: Index) -> Series:
        """`new_bool_var` for each label of a pandas index."""
        return _series(self.new_bool_var, name, index)

    def new_interval_var_series(
        self,
        name: str,
        index: Index,
        starts: LinearExprT | Series,
        sizes: LinearExprT | Series,
        ends: LinearExprT | Series,
    ) -> Series:
        """`new_interval_var` for each label of a pandas index."""
        return _series(self.new_interval_var, name, index, starts, sizes, ends)

    def new_fixed_size_interval_var_series(
        self, name: str, index: Index, starts: LinearExprT | Series, sizes: IntegralT | Series
    ) -> Series:
        """`new_fixed_size_interval_var` for each label of a pandas index."""
        return _series(self.new_fixed_size_interval_var, name, index, starts, sizes)

    def new_optional_interval_var_series(
        self,
        name: str,
        index: Index,
        starts: LinearExprT | Series,
        sizes: LinearExprT | Series,
        ends: LinearExprT | Series,
        are_present: LiteralT | Series,
    ) -> Series:
        """`new_optional_interval_var` for each label of a pandas index."""
        return _series(self.new_optional_interval_var, name, index, starts, sizes, ends, are_present)

    def new_optional_fixed_size_interval_var_series(
        self,
        name: str,
        index: Index,
        starts: LinearExprT | Series,
        sizes: IntegralT | Series,
        are_present: LiteralT | Series,
    ) -> Series:
        """`new_optional_fixed_size_interval_var` for each label of a pandas index."""
        return _series(self.new_optional_fixed_size_interval_var, name, index, starts, sizes, are_present)
