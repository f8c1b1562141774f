"""Keeping the results of lookups, without losing the names that they have tried.

On a site by URL, those names tell which pages to read. So a result that is given again notes them again.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from inv_builder.core.model import NamePath
from inv_builder.lookup.names.cpp import CppScopes


class Memory:
    """The results of lookups in one table of names."""

    def __init__(self, scopes: CppScopes, keeps_tried_names: bool) -> None:
        """Without ``keeps_tried_names``, nobody will ask which names were tried."""
        self.scopes = scopes
        self.keeps_tried_names = keeps_tried_names
        self.results: dict[Hashable, tuple[Any, set[NamePath]]] = {}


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
            earlier, scopes.tried_names = scopes.tried_names, set()
            result = method(owner, *arguments, **named)
            kept = memory.results[key] = (result, scopes.tried_names if memory.keeps_tried_names else set())
            scopes.tried_names = earlier
        result, tried_names = kept
        scopes.tried_names.update(tried_names)
        return result

    return recall
