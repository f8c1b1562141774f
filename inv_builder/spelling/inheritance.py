"""Base classes."""

import math
from collections.abc import Collection, Container, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Generic, TypeVar

from inv_builder.core.model import NamePath
from inv_builder.spelling.names import primary_template, without_own_arguments

_Name = TypeVar("_Name", bound=Hashable)


def resolve_base(written: NamePath, derived: NamePath, classes: Container[NamePath]) -> NamePath:
    """Return a base's full name. One from another project stays as it was written, without template arguments."""
    if written in classes and written != derived:  # indexes mostly write the full name
        return written

    scopes: list[NamePath] = [()]
    for depth in reversed(range(1, len(derived))):
        scopes.append(derived[:depth])
    for name in (written, without_own_arguments(written), primary_template(written)):
        for scope in scopes:
            base = scope + name
            if base in classes and base != derived:
                return base
    return primary_template(written)


def ancestors(name: _Name, bases: Mapping[_Name, Iterable[_Name]]) -> Iterator[_Name]:
    """Yield all bases, the nearest first. A cycle ends."""
    found = [name]
    seen = {name}
    for current in found:
        for base in bases.get(current, ()):
            if base not in seen:
                seen.add(base)
                found.append(base)
                yield base


class Hierarchy(Generic[_Name]):
    """Answers many questions about which class derives from which, without a walk to the root for each."""

    def __init__(self, bases: Mapping[_Name, Collection[_Name]]) -> None:
        self.bases = bases
        self.children: dict[_Name, list[_Name]] = {}
        for name in bases:
            for base in bases[name]:
                self.children.setdefault(base, []).append(name)

    def derives(self, name: _Name, ancestor: _Name) -> bool:
        """Tell whether a class has this one among its bases, however far up."""
        floor = self._levels.get(ancestor, -1)
        found = [name]
        seen = {name}
        for current in found:
            for base in self.bases.get(current, ()):
                if base == ancestor:
                    return True
                if base not in seen and self._levels.get(base, math.inf) > floor:
                    seen.add(base)
                    found.append(base)
        return False

    @cached_property
    def _levels(self) -> dict[_Name, int]:
        """The level of each class, which is higher than those of its bases. One that leads into a cycle has none."""
        waiting = {name: len(bases) for name, bases in self.bases.items()}
        ready = [name for name in self.children if not waiting.get(name)]
        levels = dict.fromkeys(ready, 0)
        for base in ready:
            for child in self.children.get(base, ()):
                waiting[child] -= 1
                if not waiting[child]:
                    levels[child] = levels[base] + 1
                    ready.append(child)
        return levels
