"""The project's own classes and aliases, which lead on into the libraries that they derive from or stand for."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from inv_builder.core.model import NamePath
from inv_builder.spelling.inheritance import ancestors
from inv_builder.spelling.names import primary_template, scopes_outward, split_name, with_outer_scopes


class Inherited(NamedTuple):
    """Where a name leads from one of the project's own scopes."""

    paths: list[NamePath]  # full names in the libraries
    hides_others: bool  # the name starts with something of the project's, so it is no library's short name


class OwnTypes:
    """What the project declares in one family of languages. The names have no template arguments."""

    def __init__(self, names: Iterable[NamePath], bases: Mapping[NamePath, list[str]], first_base_wins: bool) -> None:
        """``bases`` has every class and alias, with its bases or its target as they are written."""
        self._names: set[NamePath] = set()
        for name in (*names, *bases):
            self._names.update(with_outer_scopes(name))
        self._bases = bases
        self._first_base_wins = first_base_wins

    def declared(self) -> tuple[list[NamePath], list[tuple[NamePath, list[str]]]]:
        """Return the names and the bases, in an order that does not depend on that of the documents."""
        return sorted(self._names), sorted(self._bases.items())

    def follow(
        self, scope: NamePath, path: NamePath, in_library: Callable[[str, NamePath, NamePath], list[NamePath]]
    ) -> Inherited:
        """Follow a path from one of the project's scopes, through its classes and aliases, into the libraries.

        ``in_library`` takes a base as written, the scope in which it is written, and the rest of the path.
        """
        owner = primary_template(scope)
        hides_others = False
        while path and (member := self._own_member(owner, path[0])):
            owner, path = member, path[1:]
            hides_others |= member in self._bases or not path
        if not path:
            return Inherited([], hides_others)
        found: list[NamePath] = []
        for base, written_in in self._bases_for_libraries(owner):
            found += in_library(base, written_in, path)
            if found and self._first_base_wins:
                break
        return Inherited(found, hides_others)

    def _own_member(self, owner: NamePath, name: str) -> NamePath | None:
        for holder in (owner, *ancestors(owner, self._own_bases)):
            member = primary_template((*holder, name))
            if member in self._names:
                return member
        return None

    def _bases_for_libraries(self, owner: NamePath) -> Iterator[tuple[str, NamePath]]:
        """Yield all bases, the nearest first. One of the project's own counts only under its full name."""
        for derived in (owner, *ancestors(owner, self._own_bases)):
            for base in self._bases.get(derived, ()):
                own = self._own_type(base, derived)
                yield "::".join(("", *own)) if own else base, derived[:-1]

    @cached_property
    def _own_bases(self) -> dict[NamePath, list[NamePath]]:
        """For each class, those of its bases that the project declares too."""
        own_bases = {}
        for derived, bases in self._bases.items():
            types = [self._own_type(base, derived) for base in bases]
            own_bases[derived] = list(filter(None, types))
        return own_bases

    def _own_type(self, written: str, derived: NamePath) -> NamePath | None:
        path = primary_template(split_name(written.removeprefix("::"), dots=True))
        around = () if written.startswith("::") else derived[:-1]
        for scope in scopes_outward(around):
            name = scope + path
            if name in self._bases and name != derived:
                return name
        return None
