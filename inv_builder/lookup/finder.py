"""Finding the one row that a reference means."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from inv_builder.lookup import overloads
from inv_builder.lookup.query import Query, parse, path_of
from inv_builder.lookup.roles import ANY, CALLABLE, FAMILIES, NAMESPACE, Role, type_of
from inv_builder.lookup.scopes import Scopes
from inv_builder.model import Path, Row
from inv_builder.names import is_constructor, split_call, split_name
from inv_builder.rows.private import BASES, INLINE, MEMBERS, is_private, read_private

_IGNORE_CASE = ("std:label", "std:term")
_TYPES = {"cpp:class", "cpp:union", "cpp:enum", "c:struct", "c:union", "c:enum", "js:class"}
_SECOND_NAMES = {"cpp:type", "c:type", "js:module"}  # typedef struct point point; a namespace merged with a class

Place = tuple[Scopes, Query, Path]  # a full name that a query could mean


class Answer(NamedTuple):
    """No row if the name is unknown, one if it is found, and several if it is ambiguous."""

    rows: Sequence[Row] = ()
    overloads: Sequence[Row] = ()  # of a function that is known, where none has the parameters

    def __bool__(self) -> bool:
        return bool(self.rows or self.overloads)

    @property
    def row(self) -> Row | None:
        return self.rows[0] if len(self.rows) == 1 else None


class Finder:
    def __init__(self, rows: Iterable[Row], namespaces: Iterable[str] = ()) -> None:
        self._namespaces = [tuple(filter(None, split_name(name, dots=True))) for name in namespaces]
        self._by_type: dict[str, list[Row]] = {}
        for row in rows:
            self._by_type.setdefault(row.type, []).append(row)
        self._scopes: dict[str, Scopes] = {}

    def scopes(self, family: str) -> Scopes:
        if family not in self._scopes:
            # An inline namespace lends its names to its parent as a base does to a class.
            bases = self._private(BASES) | self._private(INLINE)
            self._scopes[family] = Scopes(family, self._rows_of(family), bases)
        return self._scopes[family]

    def _rows_of(self, family: str | None) -> list[Row]:
        groups = (rows for type_, rows in self._by_type.items() if FAMILIES.get(type_.partition(":")[0]) == family)
        return [row for rows in groups if not is_private(rows[0]) for row in rows]

    def _private(self, type_: str) -> dict[str, list[str]]:
        return read_private(self.of_type(type_), type_)

    def of_type(self, type_: str) -> list[Row]:
        return self._by_type.get(type_, [])

    @cached_property
    def others(self) -> dict[str, list[Row]]:
        """Labels, and the rows of domains that have no scopes, by their names in lower case."""
        others: dict[str, list[Row]] = {}
        for row in self._rows_of(None):
            others.setdefault(row.name.lower(), []).append(row)
        return others

    @cached_property
    def listings(self) -> dict[str, list[str]]:
        """The names that each file and group lists."""
        return self._private(MEMBERS)

    def find(self, text: str, role: Role, scope: Path = (), guess_tails: bool = True) -> Answer:
        """Try the places where a name could be, the surest first. The first that has anything decides."""
        queries = [(self.scopes(family), query) for family in role.families if (query := parse(text, family))]
        return next(filter(None, self._answers(text, queries, role, scope, guess_tails)), Answer())

    def _answers(
        self, text: str, queries: list[tuple[Scopes, Query]], role: Role, scope: Path, guess_tails: bool
    ) -> Iterator[Answer]:
        relative = [(scopes, query) for scopes, query in queries if not query.is_rooted]
        for depth in range(len(scope), -1, -1):
            starts = relative if depth else queries
            yield choose([(s, q, path) for s, q in starts for path in s.walk(scope[:depth], q.path)], role)
        yield choose(
            [(s, q, path) for s, q in relative for ns in self._namespaces for path in s.walk(ns, q.path)], role
        )
        if role.is_any:
            yield Answer(_distinct(row for row in self.others.get(text.lower(), ()) if row.name == text))
        if guess_tails:
            yield choose([(s, q, path) for s, q in relative for path in s.tails(q.path)], role)
        if role.is_any:
            yield self.find_other(text)
            yield self._find_listed(text, role)

    def find_other(self, text: str, types: Sequence[str] = _IGNORE_CASE) -> Answer:
        """A label, or another row that has no scope."""
        found = (row for name in (text, text.replace(" ", "_")) for row in self.others.get(name.lower(), ()))
        rows = [row for row in found if row.type in types and (row.type in _IGNORE_CASE or row.name == text)]
        return Answer(_distinct([row for row in rows if row.name == text] or rows))

    def _find_listed(self, text: str, role: Role) -> Answer:
        """``group::member`` and ``file.h::member``."""
        places = self.listed(text)
        return self.first_listed(text.partition("::")[0], places[0]) if len(places) == 1 else choose(places, role)

    def listed(self, text: str) -> list[Place]:
        """The names that ``label::member`` could mean, in the order in which the file or group lists them."""
        label, _, member = text.partition("::")
        query = parse(member, "cpp") if label in self.listings else None
        if query is None:
            return []
        paths = dict.fromkeys(path_of(split_call(name)[0], "cpp") for name in self.listings[label])
        return [(self.scopes("cpp"), query, path) for path in paths if path[-len(query.path) :] == query.path]

    def first_listed(self, label: str, place: Place) -> Answer:
        """Without parameters, the overload that the label lists first: the very first may be in another file."""
        scopes, query, path = place
        by_name = {row.name: row for row in scopes.overloads.get(path, ()) if query.parameters is None}
        own = [by_name[name] for name in self.listings[label] if name in by_name]
        return Answer(own[:1]) if own else choose([place], ANY)

    def is_scope(self, text: str, family: str, scope: Path) -> bool:
        """Whether the name is that of a scope which holds documented things, though it has no page itself."""
        scopes, query = self.scopes(family), parse(text, family)
        starts = [*(scope[:depth] for depth in range(len(scope) + 1)), *self._namespaces]
        return query is not None and any(start + query.path in scopes.unlisted for start in starts)


def choose(places: list[Place], role: Role) -> Answer:
    """What a role makes of the full names that a reference could mean."""
    if not places:
        return Answer()
    tiers = role.tiers
    if parameters := places[0][1].parameters:
        if any(path in scopes.overloads for scopes, _, path in places):
            # The Python name of a wrapped function stands for all its overloads, and would fit any parameters.
            places = [place for place in places if place[0].family != "py"]
        calls = tuple(tuple(type_ for type_ in tier if type_ in CALLABLE) for tier in tiers)
        tiers = calls + tiers if parameters == "()" or role.families == ("js",) else calls
    for tier in tiers:
        found: list[Row] = []
        mismatched: list[Row] = []
        for scopes, query, path in places:
            if "cpp:class" in tier and len(query.path) == 1 and is_constructor(path) and path[:-1] in scopes.rows:
                path = path[:-1]
            rows = _one_thing([row for row in scopes.rows.get(path, ()) if type_of(row) in tier], tier, role.is_any)
            known = scopes.overloads.get(path) if rows and "cpp:function" in tier else None
            if known and query.parameters:
                chosen = overloads.matching(query.parameters, known, rows[0].address)
                # Sphinx's own way to write any function is f().
                rows = chosen or (rows if query.parameters == "()" else [])
                mismatched += known
            found += rows
        if found or mismatched:
            return Answer(_distinct(found), () if found else mismatched)
    return Answer()


def _one_thing(rows: list[Row], tier: tuple[str, ...], is_any: bool) -> list[Row]:
    """Among the rows of one name, those of the thing that is meant."""
    if len(rows) < 2:
        return rows
    rows.sort(key=lambda row: tier.index(type_of(row)))
    types = {row.type for row in rows}
    if is_any and types & _TYPES:
        # Outside C, a function with a class's name is its deduction guide.
        lesser = _SECOND_NAMES if "c:function" in types else _SECOND_NAMES | {"cpp:function"}
        return [row for row in rows if row.type not in lesser]
    if is_any and types - _SECOND_NAMES:
        return [row for row in rows if row.type != "js:module"]
    if type_of(rows[0]) == NAMESPACE:
        return rows[:1]  # many libraries may add to one namespace
    return [row for row in rows if type_of(row) == type_of(rows[0])]


def _distinct(rows: Iterable[Row]) -> list[Row]:
    """Two names for one address are no ambiguity."""
    by_address: dict[str, Row] = {}
    for row in rows:
        by_address.setdefault(row.address, row)
    return list(by_address.values())
