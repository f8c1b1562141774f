"""Breaking ties as doxylink does, so that documents written for it keep their targets."""

from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.lookup.finder import Answer, Finder, choose
from inv_builder.lookup.query import Query, parse, path_of
from inv_builder.lookup.roles import ANY, CALLABLE
from inv_builder.lookup.scopes import Scopes
from inv_builder.model import Path, Row
from inv_builder.names import compact, split_call
from inv_builder.parameters import could_be_same, split_qualifiers
from inv_builder.rows.private import FRIEND, SIGNATURE, read_private


class _Candidate(NamedTuple):
    name: str  # as doxylink has it: a file or a group counts as a scope
    row: Row


class DoxylinkFinder:
    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self._signatures = read_private(finder.of_type(SIGNATURE), SIGNATURE)
        self._labels: dict[str, list[Row]] = {}
        self._listed_by: dict[Path, list[str]] = {}
        for label in finder.of_type("std:label"):
            if "#" not in label.address:  # doxylink knows no sections
                name = _own_name(label)
                self._labels.setdefault(name, []).append(label)
                for member in finder.listings.get(label.name, ()):
                    self._listed_by.setdefault(path_of(split_call(member)[0], "cpp"), []).append(name)

    def find(self, text: str) -> Answer:
        """What doxylink would link to; where it would find nothing, what any role finds."""
        labels = (_Candidate(text, row) for row in self._labels.get(text, ()))
        candidates = [*labels, *self._listed(text), *self._declarations(text), *self._friends(text)]
        if not candidates:
            return self._finder.find(text, ANY)
        candidates.sort(key=lambda found: found.name[::-1])
        name = split_call(text)[0]
        exact = [found for found in candidates if found.name == name][:1]
        classes = [found for found in candidates if _is_class(found.row) and found.name == found.row.name]
        plain = [found for found in candidates if "<" not in found.name] or candidates
        best = exact or (classes if len(classes) == 1 else [min(plain, key=lambda found: len(found.name))])
        return Answer([best[0].row])

    def _listed(self, text: str) -> Iterator[_Candidate]:
        name, _, member = text.partition("::")
        for label in self._labels.get(name, ()):
            for place in self._finder.listed(f"{label.name}::{member}"):
                for row in self._finder.first_listed(label.name, place).rows:
                    if "#" in row.address:  # to doxylink, a class is no member
                        yield _Candidate(split_call(text)[0], row)

    def _friends(self, text: str) -> Iterator[_Candidate]:
        names = ((row.name.rpartition(":")[0], row) for row in self._finder.of_type(FRIEND))
        return (_Candidate(name, row) for name, row in names if f"::{name}".endswith(f"::{text}"))

    def _declarations(self, text: str) -> Iterator[_Candidate]:
        for family in ("cpp", "py"):
            scopes, query = self._finder.scopes(family), parse(text, family)
            if text.count(">") > text.count("<") and "operator" not in text and "(" not in text:
                # To doxylink any end of a name will do, even one that starts inside a template's arguments.
                end = compact(text)
                ends = (row for rows in scopes.rows.values() for row in rows if row.name.endswith(end))
                yield from (_Candidate(row.name, row) for row in ends)
            if query is None or query.is_rooted:
                continue
            for path in scopes.by_last.get(query.path[-1], ()):
                if path[-len(query.path) :] == query.path and (row := self._row(scopes, query, path)):
                    yield _Candidate("::".join(path), row)
                    if "#" in row.address and len(query.path) == 1:
                        yield from (_Candidate(f"{label}::{path[-1]}", row) for label in self._listed_by.get(path, ()))

    def _row(self, scopes: Scopes, query: Query, path: Path) -> Row | None:
        owner_types = {row.type for row in scopes.rows.get(path[:-1], ())}
        if owner_types & {"cpp:enum", "c:enum", "cpp:union", "c:union"}:
            return None  # unknown to doxylink, so it must not outrank what is known
        # With the full name spelled out, a constructor does not give way to its class.
        rows = choose([(scopes, query._replace(path=path), path)], ANY).rows
        if query.parameters == "()" and path in scopes.overloads and rows and split_call(rows[0].name)[1] is None:
            return None
        declared = self._signatures.get("::".join(path)) if path not in scopes.overloads else None
        if query.parameters and declared and not _fits(query.parameters, declared[0]):
            return None
        return next((row for row in rows if not query.parameters or row.type in CALLABLE), None)


def _own_name(label: Row) -> str:
    """The id of a group or the name of a file, also where a collision has renamed its label."""
    if label.name.startswith("group__"):
        return label.name.removeprefix("group__").replace("__", "_")
    return (label.display if "_8" in label.name else label.name).rpartition("/")[2]  # _8 is the dot in a page's stem


def _fits(wanted: str, declared: str) -> bool:
    (types, qualifiers), (own_types, own_qualifiers) = split_qualifiers(wanted), split_qualifiers(declared)
    return qualifiers == own_qualifiers and could_be_same(types, own_types)


def _is_class(row: Row) -> bool:
    """A struct is no class to doxylink, and only its page's name tells the two apart."""
    return row.type == "py:class" or (
        row.type == "cpp:class" and not row.address.rpartition("/")[2].startswith("struct")
    )
