"""Base classes."""

from collections.abc import Container, Hashable, Iterable, Mapping
from typing import TypeVar

from inv_builder.core.model import Path
from inv_builder.spelling.names import primary_template, without_arguments

_Name = TypeVar("_Name", bound=Hashable)


def resolve_base(written: Path, derived: Path, classes: Container[Path]) -> Path:
    """A base's full name. One from another project stays as it was written, without template arguments."""
    spellings = [written, (*written[:-1], without_arguments(written[-1])), primary_template(written)]
    enclosing = [derived[:depth] for depth in range(len(derived) - 1, 0, -1)]
    for name in spellings:
        for scope in ((), *enclosing):  # indexes mostly write the full name
            base = scope + name
            if base in classes and base != derived:
                return base
    return spellings[-1]


def ancestors(name: _Name, bases: Mapping[_Name, Iterable[_Name]]) -> list[_Name]:
    """All bases, the nearest first. A cycle ends."""
    found = [name]
    seen = {name}
    for current in found:
        for base in bases.get(current, ()):
            if base not in seen:
                seen.add(base)
                found.append(base)
    return found[1:]
