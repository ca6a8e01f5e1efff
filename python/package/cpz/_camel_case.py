"""The CamelCase names that CP-SAT has beside its own, such as `NewIntVar` and `ObjectiveValue()`."""

import inspect
from collections.abc import Callable

IRREGULAR = {"add_bool_xor": "AddBoolXOr", "negated": "Not"}


def _forwarder(name: str, is_property: bool) -> Callable[..., object]:
    """A method that goes by the name, so that a subclass's override serves under both."""

    def forward(self: object, *args: object, **kwargs: object) -> object:
        member = getattr(self, name)
        return member if is_property else member(*args, **kwargs)

    forward.__doc__ = f"Another name for `{name}`."
    return forward


def add_camel_case(cls: type) -> None:
    """Gives each public member of the class its other name, under which a property is a method."""
    for name in dir(cls):
        other = IRREGULAR.get(name, name.title().replace("_", ""))
        if not name[0].islower() or hasattr(cls, other):
            continue
        member = inspect.getattr_static(cls, name)
        is_static = isinstance(member, staticmethod)
        setattr(cls, other, member if is_static else _forwarder(name, inspect.isdatadescriptor(member)))
