"""The project's own classes and aliases, which lead on into the libraries that they derive from or stand for."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from inv_builder.core.model import Path
from inv_builder.spelling.inheritance import ancestors
from inv_builder.spelling.names import primary_template, split_name


class Inherited(NamedTuple):
    paths: list[Path]  # full names in the libraries
    hides_others: bool  # the name starts with something of the project's, so it is no library's short name


class OwnTypes:
    """What the project declares in one family of languages. The names have no template arguments."""

    def __init__(self, names: Iterable[Path], bases: Mapping[Path, list[str]], first_base_wins: bool) -> None:
        """``bases`` has every class and alias, with its bases or its target as they are written."""
        self._names = {name[:depth] for name in (*names, *bases) for depth in range(1, len(name) + 1)}
        self._bases = bases
        self._first_base_wins = first_base_wins

    def declared(self) -> tuple[list[Path], list[tuple[Path, list[str]]]]:
        """Return the names and the bases, in an order that does not depend on that of the documents."""
        return sorted(self._names), sorted(self._bases.items())

    def follow(self, scope: Path, path: Path, in_library: Callable[[str, Path, Path], list[Path]]) -> Inherited:
        """Follow a path from one of the project's scopes, through its classes and aliases, into the libraries.

        ``in_library`` takes a base as written, the scope in which it is written, and the rest of the path.
        """
        owner = primary_template(scope)
        hides_others = False
        while path and (member := self._own_member(owner, path[0])):
            owner, path = member, path[1:]
            hides_others |= member in self._bases or not path
        found: list[Path] = []
        for base, written_in in self._bases_for_libraries(owner) if path else ():
            found += in_library(base, written_in, path)
            if found and self._first_base_wins:
                break
        return Inherited(found, hides_others)

    def _own_member(self, owner: Path, name: str) -> Path | None:
        members = (primary_template((*each, name)) for each in (owner, *ancestors(owner, self._own_bases)))
        return next((member for member in members if member in self._names), None)

    def _bases_for_libraries(self, owner: Path) -> Iterator[tuple[str, Path]]:
        """Yield all bases, the nearest first. One of the project's own counts only under its full name."""
        for derived in (owner, *ancestors(owner, self._own_bases)):
            for base in self._bases.get(derived, ()):
                own = self._own_type(base, derived)
                yield "::".join(("", *own)) if own else base, derived[:-1]

    @cached_property
    def _own_bases(self) -> dict[Path, list[Path]]:
        return {
            derived: [own for base in bases if (own := self._own_type(base, derived))]
            for derived, bases in self._bases.items()
        }

    def _own_type(self, written: str, derived: Path) -> Path | None:
        path = primary_template(split_name(written.removeprefix("::"), dots=True))
        depths = [0] if written.startswith("::") else reversed(range(len(derived)))
        names = (derived[:depth] + path for depth in depths)
        return next((name for name in names if name in self._bases and name != derived), None)
