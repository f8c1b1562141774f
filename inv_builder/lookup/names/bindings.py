"""Python names as bindings spell them: in a module that only a pattern names, in another case, or run together."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from inv_builder.core.model import NamePath, flattened, grouped
from inv_builder.core.options import ANY_MODULES
from inv_builder.lookup.names.scopes import Scopes

_BETWEEN_WORDS = re.compile(r"(?<=[^_])_++(?=[^_])")  # not the underscores of __init__ or Mat_


class PythonBindings:
    """Finds the Python names that bindings give to C++."""

    def __init__(self, scopes: Scopes, modules: Mapping[str, list[str]]) -> None:
        """``modules`` has, for each mapped module or pattern, the modules in which its rows are written."""
        self._scopes = scopes
        self._modules: dict[NamePath, list[NamePath]] = {}
        for pattern, homes in modules.items():
            self._modules[_parts(pattern)] = list(map(_parts, homes))

    def within_modules(self, path: NamePath) -> Iterator[tuple[NamePath, NamePath]]:
        """Yield each way to read a name as a mapped module and a name inside it."""
        for pattern, homes in self._modules.items():
            for home in homes:
                for rest in _after(pattern, path):
                    yield home, rest
                    if self._scopes.has_type((*home, rest[0]), "py:class"):
                        break  # what follows is its member, so the pattern must not take it for a module

    def walk(self, module: NamePath, path: NamePath) -> list[NamePath]:
        """Return the full names that a path can mean inside a module."""
        owners = [module]
        for name in path:
            owners = flattened(self._members(owner, name) for owner in owners)
        return owners

    def _members(self, scope: NamePath, name: str) -> list[NamePath]:
        if exact := self._scopes.walk(scope, (name,)):
            return exact
        return list(self._spelled(scope, _BETWEEN_WORDS.split(name)))

    def _spelled(self, scope: NamePath, words: list[str]) -> Iterator[NamePath]:
        """Yield the names that these words spell. Any run of them may be one name, as in ``ORB_create``."""
        for count in range(1, len(words) + 1):
            letters = "".join(words[:count]).lower()
            for name in self._names.get(letters, ()):
                for member in self._scopes.walk(scope, (name,)):
                    if count == len(words):
                        yield member
                    else:
                        yield from self._spelled(member, words[count:])

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        """Every last name, under its letters in lower case."""
        return grouped(self._scopes.by_last, lambda name: _BETWEEN_WORDS.sub("", name).lower())


def _parts(name: str) -> NamePath:
    return tuple(name.split("."))


def _after(pattern: NamePath, path: NamePath) -> Iterator[NamePath]:
    """Yield what can be left of a path after a module or a pattern, the longest first."""
    if not path:
        return
    if not pattern:
        yield path
    elif pattern[0] == ANY_MODULES:
        for length in range(1, len(path)):
            yield from _after(pattern[1:], path[length:])
    elif pattern[0] == path[0]:
        yield from _after(pattern[1:], path[1:])
