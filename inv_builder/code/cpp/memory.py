"""Keeping the results of lookups, without losing the names that they have tried.

On a large site, those names tell which pages to read. So a result that is given again notes them again.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from inv_builder.core.model import Path
from inv_builder.lookup.names.cpp import CppScopes


class Memory:
    """The results of lookups in one table of names."""

    def __init__(self, scopes: CppScopes, keeps_trail: bool) -> None:
        """Without ``keeps_trail``, nobody will ask which names were tried."""
        self.scopes = scopes
        self.keeps_trail = keeps_trail
        self.results: dict[Hashable, tuple[Any, set[Path]]] = {}


class _HasMemory(Protocol):
    memory: Memory


_Owner = TypeVar("_Owner", bound=_HasMemory)
_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


def remembered(
    method: Callable[Concatenate[_Owner, _Parameters], _Result],
) -> Callable[Concatenate[_Owner, _Parameters], _Result]:
    """Keep a method's results in its object's ``memory``."""

    @wraps(method)
    def recall(owner: _Owner, /, *arguments: _Parameters.args, **named: _Parameters.kwargs) -> _Result:
        memory = owner.memory
        scopes = memory.scopes
        key = (method, arguments, *named.items())
        kept = memory.results.get(key)
        if kept is None:
            earlier, scopes.trail = scopes.trail, set()
            result = method(owner, *arguments, **named)
            kept = memory.results[key] = (result, scopes.trail if memory.keeps_trail else set())
            scopes.trail = earlier
        result, trail = kept
        scopes.trail.update(trail)
        return result

    return recall
