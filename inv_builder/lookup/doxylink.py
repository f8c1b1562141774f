"""Breaking ties as doxylink does, so that documents written for it keep their targets."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.core.model import NamePath, Row, flattened
from inv_builder.inventory import private
from inv_builder.lookup import labels
from inv_builder.lookup.choice import Answer, Candidate, choose
from inv_builder.lookup.finder import Finder, Reach
from inv_builder.lookup.index import Index
from inv_builder.lookup.names.query import Query, path_of
from inv_builder.lookup.names.roles import ANY, CALLABLE
from inv_builder.lookup.names.scopes import Scopes
from inv_builder.spelling.names import compact, ends_with, split_call, without_parameters
from inv_builder.spelling.parameters import could_be_same, split_qualifiers

_ROLE = ANY._replace(checks_every_call=False)
_COMPOUNDS = {"cpp:class", "cpp:union", "cpp:concept", "c:struct", "c:union", "py:class", "py:module"}
_UNKNOWN_SCOPES = {"cpp:enum", "c:enum", "cpp:union", "c:union"}  # doxylink does not look inside these


class _Match(NamedTuple):
    name: str  # as doxylink has it: a file or a group counts as a scope
    row: Row


class DoxylinkFinder:
    """Finds a reference under a role that was doxylink's."""

    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self._index = index = finder.index
        self._unknown_to_doxylink = index.facts.told(private.OUTSIDE)
        own_names, self._structs = _told(index) or _guessed(index)
        self._labels: dict[str, list[Row]] = {}
        self._listed_by: dict[NamePath, list[str]] = {}
        for label in index.of_type("std:label"):
            if name := own_names.get(label.name):
                self._labels.setdefault(name, []).append(label)
                for member in index.facts.told(private.MEMBERS).get(label.name, ()):
                    self._listed_by.setdefault(path_of(without_parameters(member), "cpp"), []).append(name)

    def find(self, text: str) -> Answer:
        """Return what doxylink would link to. Where it would find nothing, return what an entry's own role finds."""
        matches = [_Match(text, label) for label in self._labels.get(text, ())]
        matches += self._listed(text)
        matches += self._ending_inside_arguments(text)
        matches += self._declarations(text)
        matches += self._friends(text)
        if not matches:
            return self._finder.find(text, _ROLE, reach=Reach.ENDINGS)
        name = without_parameters(text)
        best = self._best(matches, name)
        return Answer([best.row], is_short=best.name != name)

    def _best(self, matches: list[_Match], name: str) -> _Match:
        """Choose an exact match, or else the only class, or else the shortest name that is no template."""
        matches = sorted(matches, key=lambda match: match.name[::-1])  # doxylink's own order
        for match in matches:
            if match.name == name:
                return match
        under_own_names = [match for match in matches if match.name == match.row.name]
        classes = [match for match in under_own_names if self._is_class(match.row)]
        if len(classes) == 1:
            return classes[0]
        plain = [match for match in matches if "<" not in match.name]
        return min(plain or matches, key=lambda match: len(match.name))

    def _is_class(self, row: Row) -> bool:
        return row.type in ("cpp:class", "py:class") and row.address not in self._structs

    def _is_member(self, row: Row) -> bool:
        return row.type not in _COMPOUNDS and row not in self._index.facts.namespaces

    def _listed(self, text: str) -> Iterator[_Match]:
        name, _, member = text.partition("::")
        for label in self._labels.get(name, ()):
            for candidate in labels.listed_in(self._index, label.name, member):
                for row in labels.first_listed(self._index, label.name, candidate, _ROLE).rows:
                    if self._is_member(row):
                        yield _Match(without_parameters(text), row)

    def _friends(self, text: str) -> Iterator[_Match]:
        for row in self._index.of_type(private.FRIEND):
            name = private.subject_of(row)
            if name == text or name.endswith(f"::{text}"):
                yield _Match(name, row)

    def _ending_inside_arguments(self, text: str) -> Iterator[_Match]:
        """Yield the names that end with a text that starts inside a template's arguments, as doxylink accepts those."""
        closes_more = text.count(">") > text.count("<")
        if not closes_more or "operator" in text or "(" in text:
            return
        end = compact(text)
        for row in flattened(self._index.cpp.rows.values()):
            if row.name.endswith(end):
                yield _Match(row.name, row)

    def _declarations(self, text: str) -> Iterator[_Match]:
        for scopes, query in self._index.readings(text, ("cpp", "py")):
            if query.is_rooted:
                continue
            for path in scopes.by_last.get(query.path[-1], ()):
                if ends_with(path, query.path) and (row := self._row(scopes, query, path)):
                    yield _Match("::".join(path), row)
                    if len(query.path) == 1 and self._is_member(row):
                        for label in self._listed_by.get(path, ()):
                            yield _Match(f"{label}::{path[-1]}", row)

    def _row(self, scopes: Scopes, query: Query, path: NamePath) -> Row | None:
        """Return the row that doxylink would take for one full name, or None."""
        is_in_unknown_scope = scopes.has_type(path[:-1], *_UNKNOWN_SCOPES)
        if is_in_unknown_scope or "::".join(path) in self._unknown_to_doxylink:
            return None  # so that it does not outrank what doxylink knows
        # With the full name spelled out, a constructor does not give way to its class.
        in_full = Candidate(scopes, query._replace(path=path), path)
        rows = choose([in_full], _ROLE).rows
        if not rows:
            return None
        if not query.parameters:
            return rows[0]
        if path in scopes.overloads:
            _, parameters = split_call(rows[0].name)
            if parameters is None:  # to doxylink, f() does not stand for any overload
                return None
        elif not self._fits_declaration(query.parameters, rows[0]):
            return None
        return next((row for row in rows if row.type in CALLABLE), None)

    def _fits_declaration(self, parameters: str, function: Row) -> bool:
        declared = self._index.facts.about(function, private.PARAMETERS)
        if declared is None:
            return True
        types, qualifiers = split_qualifiers(parameters)
        own_types, own_qualifiers = split_qualifiers(declared)
        return qualifiers == own_qualifiers and could_be_same(types, own_types)


class _TieBreakers(NamedTuple):
    """What doxylink goes by, and public rows do not show."""

    own_names: dict[str, str]  # the id of each group and page, and the name of each file, by its label
    structs: set[str]  # addresses


def _told(index: Index) -> _TieBreakers | None:
    own_names = {private.subject_of(row): row.display for row in index.of_type(private.LABEL)}
    structs = {row.address for row in index.of_type(private.STRUCT)}
    if own_names or structs:
        return _TieBreakers(own_names, structs)
    return None


def _guessed(index: Index) -> _TieBreakers:
    """Work the facts out from Doxygen's page names, for a stored inventory, which lacks the rows that tell them."""
    facts = _TieBreakers({}, set())
    for label in index.of_type("std:label"):
        if "#" in label.address:
            continue
        if label.name.startswith("group__"):
            facts.own_names[label.name] = label.name.removeprefix("group__").replace("__", "_")
        elif "_8" in label.name:  # the dot in a file's page name
            facts.own_names[label.name] = posixpath.basename(label.display)
        else:
            facts.own_names[label.name] = posixpath.basename(label.name)
    for row in index.of_type("cpp:class"):
        if posixpath.basename(row.address).startswith("struct"):
            facts.structs.add(row.address)
    return facts
