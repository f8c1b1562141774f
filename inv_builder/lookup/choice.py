"""Choosing among the full names that a reference could mean, by the kind that its role asks for."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from inv_builder.core.model import BARE, NamePath, Row
from inv_builder.lookup.names.overloads import Fit, joined
from inv_builder.lookup.names.query import Query
from inv_builder.lookup.names.roles import CALLABLE, NAMESPACE, Role
from inv_builder.lookup.names.scopes import Scopes

_TYPES = {"cpp:class", "cpp:union", "cpp:enum", "c:struct", "c:union", "c:enum", "js:class"}
_SECOND_NAMES = {"cpp:type", "c:type", "js:module"}  # typedef struct point point; a namespace merged with a class
_NAMESAKES = {"js:data", "js:function", "c:macro"}  # const Session beside interface Session; a macro named like a class

_Tier = tuple[str, ...]


class Candidate(NamedTuple):
    """A full name that a reference could mean, such as ``geo::Circle`` for ``Circle``, and the table that has it."""

    scopes: Scopes
    query: Query
    path: NamePath  # a full name that the query could mean
    accepts: Callable[[Row], bool] = bool  # which of that name's rows count


class Answer(NamedTuple):
    """The result of a lookup.

    It has no row if the name is unknown, one if it is found, and several if it is ambiguous.
    """

    rows: Sequence[Row] = ()
    overloads: Sequence[Row] = ()  # the function's declarations, where none has the reference's parameters
    is_short: bool = False  # the reference leaves out a scope that nothing has opened
    is_respelled: bool = False  # it was found as Python bindings spell it
    has_ambiguous_scope: bool = False  # the rows are not of the whole name, but of its first part
    is_by_ending: bool = False  # every scope was searched for the name, so one more namesake could change the answer

    def __bool__(self) -> bool:
        return bool(self.rows or self.overloads)

    @property
    def row(self) -> Row | None:
        """The row that was found, if there is just one."""
        if len(self.rows) == 1:
            return self.rows[0]
        return None

    @property
    def is_mismatch(self) -> bool:
        """Whether no declaration has the reference's parameters.

        There may still be a row: ``scale(int)`` links to ``scale(double)`` if that is the only declaration.
        """
        return bool(self.overloads)

    @property
    def is_bare(self) -> bool:
        """Whether a page only shows the name, so that anything documented comes before it."""
        return bool(self.rows) and all(row.priority == BARE for row in self.rows)

    @property
    def is_settled(self) -> bool:
        """Whether a wider search could not do better."""
        return bool(self.rows) and not self.is_mismatch and not self.has_ambiguous_scope

    def only(self, accepts: Callable[[Row], bool]) -> "Answer":
        """Return the answer without the rows that fail a test."""
        rows = list(filter(accepts, self.rows))
        overloads = list(filter(accepts, self.overloads))
        return self._replace(rows=rows, overloads=overloads)


class NamedRow(NamedTuple):
    """A row, with the name under which it was found."""

    scopes: Scopes
    path: NamePath
    row: Row

    @property
    def original(self) -> str:
        """The address of the entry that its entry repeats, or else its own."""
        return self.scopes.original_of(self.row)


class _CandidateFit(NamedTuple):
    scopes: Scopes
    path: NamePath
    fit: Fit


def choose(candidates: list[Candidate], role: Role) -> Answer:
    """Return what the first of the role's tiers finds. A name without documentation counts only if no other fits."""
    if not candidates:
        return Answer()
    answer = _choose(candidates, role)
    if all(row.priority != BARE for row in answer.rows):
        return answer
    documented = [each._replace(accepts=partial(_is_documented, each.accepts)) for each in candidates]
    better = _choose(documented, role)
    return better if better.is_settled else answer


def _is_documented(accepts: Callable[[Row], bool], row: Row) -> bool:
    return row.priority != BARE and accepts(row)


def _choose(candidates: list[Candidate], role: Role) -> Answer:
    query = candidates[0].query
    if query.parameters and any(each.scopes.knows_parameters(each.path) for each in candidates):
        # The Python name of a wrapped function stands for all its overloads, and would fit any parameters.
        candidates = [candidate for candidate in candidates if candidate.scopes.family != "py"]
    for tier in _tiers(role, query):
        found = [_found(candidate, tier, role) for candidate in candidates]
        matches = []
        for scopes, path, fit in found:
            matches += [NamedRow(scopes, path, row) for row in fit.matches]
        if matches:
            return Answer(one_for_each_thing(matches))
        mismatch = joined([each.fit for each in found])
        declarations = distinct(mismatch.declarations)
        if len(declarations) == 1:
            return Answer(mismatch.with_other_types[:1], declarations)
        if declarations:
            return Answer((), declarations)
    return Answer()


def distinct(rows: Iterable[Row]) -> list[Row]:
    """Return the first row for each address. Two names for one address are no ambiguity."""
    by_address: dict[str, Row] = {}
    for row in rows:
        by_address.setdefault(row.address, row)
    return list(by_address.values())


def one_for_each_thing(found: list[NamedRow]) -> list[Row]:
    """Return the rows without those that repeat another entry, or that are an overload under another of the names.

    After ``namespace kiln { using geo::blur; }``, ``kiln::blur`` and ``geo::blur`` are one thing, and no ambiguity.
    """
    if len(found) < 2:
        return [each.row for each in found]
    holders: dict[str, Row] = {}  # for the address of each original entry, the row that stands for it
    for each in sorted(found, key=_originals_first):
        scopes, path, row = each
        is_first = holders.setdefault(each.original, row) is row
        spells_parameters = row.name.endswith((")", "const", "&"))
        if not is_first or spells_parameters:
            continue
        site = scopes.facts.site_of(row)
        for overload in scopes.overloads.get(path, ()):
            if row.type == overload.type and scopes.facts.site_of(overload) == site:
                holders.setdefault(scopes.original_of(overload), row)
    kept = set(holders.values())
    return distinct(each.row for each in found if each.row in kept)


def _originals_first(found: NamedRow) -> tuple[bool, int]:
    is_repeat = found.original != found.row.address
    return is_repeat, len(found.path)


def _tiers(role: Role, query: Query) -> Sequence[_Tier]:
    """Return the role's tiers as this reference narrows them, by a keyword or by its parameters."""
    if query.keyword:
        role = role.after_keyword(query.keyword)
    if not query.parameters:
        return role.tiers
    callables = [tuple(filter(CALLABLE.__contains__, tier)) for tier in role.tiers]
    if query.parameters == "()" or role.families == ("js",):  # these brackets may follow anything
        return [*callables, *role.tiers]
    return callables


def _found(candidate: Candidate, tier: _Tier, role: Role) -> _CandidateFit:
    """Return how the rows of one full name fit the reference, among the types of one tier."""
    scopes, query, path, accepts = candidate
    if "cpp:class" in tier and len(query.path) == 1:
        path = scopes.class_of_constructor(path) or path  # a class wins over its own constructor
    named = filter(accepts, scopes.rows.get(path, ()))
    rows = [row for row in named if scopes.type_of(row) in tier]
    if role.is_c and len(path) > 1:
        rows = [row for row in rows if row.domain == "c"]  # C sees nothing inside a C++ class or namespace
    if len(rows) > 1:
        rows.sort(key=lambda row: tier.index(scopes.type_of(row)))
        rows = _of_one_kind(rows, scopes, role.is_any)
    if not query.parameters:
        return _CandidateFit(scopes, path, Fit(rows))
    fits = [scopes.fit(path, row, query.parameters, role.checks_every_call) for row in rows]
    return _CandidateFit(scopes, path, joined(fits))


def _of_one_kind(rows: list[Row], scopes: Scopes, is_any: bool) -> list[Row]:
    """Return the rows of the kind that is meant, where a name has several: ``stat`` is a struct and a function."""
    types = {row.type for row in rows}
    if is_any and types & _TYPES:
        lesser = _SECOND_NAMES | _NAMESAKES
        if "c:function" not in types:
            lesser.add("cpp:function")  # outside C, a function with a class's name is its deduction guide
        if "c:member" not in types:
            lesser.add("cpp:member")  # and a variable is Doxygen's reading of "class API Kiln;"
        return [row for row in rows if row.type not in lesser]
    if is_any and types == {"cpp:function", "cpp:member"} and len(distinct(rows)) == 2:
        return [row for row in rows if row.type == "cpp:member"]  # one of Qt's properties, beside its getter
    if is_any and types - _SECOND_NAMES:
        return distinct(row for row in rows if row.type != "js:module")
    best = scopes.type_of(rows[0])
    if best == NAMESPACE:
        return rows[:1]  # many libraries may add to one namespace
    return [row for row in rows if scopes.type_of(row) == best]
