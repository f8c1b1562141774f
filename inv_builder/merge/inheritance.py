"""Base classes."""

from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

from inv_builder.model import RECORDS, Path, Symbol
from inv_builder.names import primary_template, split_name, without_arguments

_Name = TypeVar("_Name", bound=Hashable)


def resolve_bases(symbols: list[Symbol]) -> dict[Path, list[Path]]:
    """Each class's bases by their full names. A base from another project stays as it was written."""
    classes = {symbol.path for symbol in symbols if symbol.kind in RECORDS}
    bases: dict[Path, list[Path]] = {}
    for symbol in symbols:
        for written in symbol.bases:
            base = _resolve(split_name(written, dots=True), symbol.path, classes)
            if base != symbol.path and base not in bases.setdefault(symbol.path, []):
                bases[symbol.path].append(base)
    return bases


def _resolve(written: Path, derived: Path, classes: set[Path]) -> Path:
    spellings = (written, (*written[:-1], without_arguments(written[-1])), primary_template(written))
    # Indexes mostly write the full name, so that comes before the enclosing scopes.
    scopes = [(), *(derived[:depth] for depth in range(len(derived) - 1, 0, -1))]
    found = (scope + name for name in spellings for scope in scopes if scope + name in classes)
    return next((base for base in found if base != derived), spellings[-1])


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
