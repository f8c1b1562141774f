"""Breaking ties as doxylink does, so that documents written for it keep their targets."""

from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.lookup.finder import Answer, Finder, choose
from inv_builder.lookup.query import Query, parse, path_of
from inv_builder.lookup.roles import ANY
from inv_builder.lookup.scopes import Scopes
from inv_builder.model import Path, Row
from inv_builder.names import split_call
from inv_builder.parameters import could_be_same, split_qualifiers


class _Candidate(NamedTuple):
    name: str  # as doxylink has it: a file or a group counts as a scope
    row: Row


class DoxylinkFinder:
    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self._listed_by: dict[Path, list[str]] = {}
        for label, names in finder.listings.items():
            for name in names:
                self._listed_by.setdefault(path_of(split_call(name)[0], "cpp"), []).append(label)

    def find(self, text: str) -> Answer:
        """What doxylink would link to; where it would find nothing, what any role finds."""
        candidates = sorted((*self._labels(text), *self._declarations(text)), key=lambda found: found.name[::-1])
        if not candidates:
            return self._finder.find(text, ANY)
        name = split_call(text)[0]
        exact = [found for found in candidates if found.name == name][:1]
        classes = [found for found in candidates if _is_class(found.row) and found.name == found.row.name]
        plain = [found for found in candidates if "<" not in found.name] or candidates
        best = exact or (classes if len(classes) == 1 else [min(plain, key=lambda found: len(found.name))])
        return Answer([best[0].row])

    def _labels(self, text: str) -> Iterator[_Candidate]:
        if rows := [row for row in self._finder.others.get(text.lower(), ()) if row.name == text]:
            # doxylink knows no sections.
            yield from (_Candidate(text, row) for row in rows if "#" not in row.address)
        elif "::" not in text:
            # Labels that collide are renamed, where doxylink takes the first.
            renamed = (f"/{text}", f"group__{text.replace('_', '__')}")
            names = self._finder.others if "." in text else [renamed[1].lower()]
            rows = [row for name in names for row in self._finder.others.get(name, ()) if row.name.endswith(renamed)]
            yield from (_Candidate(text, row) for row in rows)

    def _declarations(self, text: str) -> Iterator[_Candidate]:
        for family in ("cpp", "py"):
            scopes, query = self._finder.scopes(family), parse(text, family)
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
        declared = self._finder.signatures.get("::".join(path)) if path not in scopes.overloads else None
        if query.parameters and declared and not _fits(query.parameters, declared[0]):
            return None
        return rows[0] if rows else None


def _fits(wanted: str, declared: str) -> bool:
    (types, qualifiers), (own_types, own_qualifiers) = split_qualifiers(wanted), split_qualifiers(declared)
    return qualifiers == own_qualifiers and could_be_same(types, own_types)


def _is_class(row: Row) -> bool:
    """A struct is no class to doxylink, and only its page's name tells the two apart."""
    return row.type == "py:class" or (
        row.type == "cpp:class" and not row.address.rpartition("/")[2].startswith("struct")
    )
