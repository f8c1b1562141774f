"""Choosing among the full names that a reference could mean, by the kind that its role asks for."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from inv_builder.core.model import BARE, Path, Row
from inv_builder.lookup.names.overloads import Fit, joined
from inv_builder.lookup.names.query import Query
from inv_builder.lookup.names.roles import CALLABLE, NAMESPACE, Role
from inv_builder.lookup.names.scopes import Scopes

_TYPES = {"cpp:class", "cpp:union", "cpp:enum", "c:struct", "c:union", "c:enum", "js:class"}
_SECOND_NAMES = {"cpp:type", "c:type", "js:module"}  # typedef struct point point; a namespace merged with a class
_NAMESAKES = {"js:data", "js:function", "c:macro"}  # const Session beside interface Session; a macro named like a class

_Tier = tuple[str, ...]


class Candidate(NamedTuple):
    scopes: Scopes
    query: Query
    path: Path  # a full name that the query could mean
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

    def __bool__(self) -> bool:
        return bool(self.rows or self.overloads)

    @property
    def row(self) -> Row | None:
        if len(self.rows) == 1:
            return self.rows[0]
        return None

    @property
    def is_misfit(self) -> bool:
        """Whether no declaration has the parameters. With a row, the only one has as many, of other types."""
        return bool(self.overloads)

    @property
    def is_bare(self) -> bool:
        """Whether a page only shows the name, so that anything documented comes before it."""
        return bool(self.rows) and all(row.priority == BARE for row in self.rows)

    @property
    def is_settled(self) -> bool:
        """Whether a wider search could not do better."""
        return bool(self.rows) and not self.is_misfit and not self.has_ambiguous_scope

    def only(self, accepts: Callable[[Row], bool]) -> "Answer":
        return self._replace(rows=list(filter(accepts, self.rows)), overloads=list(filter(accepts, self.overloads)))


class _CandidateFit(NamedTuple):
    scopes: Scopes
    path: Path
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
        if rows := one_for_each_thing([(scopes, path, row) for scopes, path, fit in found for row in fit.matches]):
            return Answer(rows)
        if declarations := distinct(row for each in found for row in each.fit.declarations):
            near = [row for each in found for row in each.fit.with_other_types]
            return Answer(near[:1] if len(declarations) == 1 else (), declarations)
    return Answer()


def distinct(rows: Iterable[Row]) -> list[Row]:
    """Return the first row for each address. Two names for one address are no ambiguity."""
    by_address: dict[str, Row] = {}
    for row in rows:
        by_address.setdefault(row.address, row)
    return list(by_address.values())


def one_for_each_thing(found: list[tuple[Scopes, Path, Row]]) -> list[Row]:
    """Return the rows without those that repeat another entry, or that are an overload under another of the names."""
    if len(found) < 2:
        return [row for _, _, row in found]
    holders: dict[str, Row] = {}  # for the address of each original entry, the row that stands for it
    by_rank = sorted(found, key=lambda each: (each[0].original_of(each[2]) != each[2].address, len(each[1])))
    for scopes, path, row in by_rank:
        if holders.setdefault(scopes.original_of(row), row) is row and not row.name.endswith((")", "const", "&")):
            site = scopes.facts.site_of(row)
            for overload in scopes.overloads.get(path, ()):
                if row.type == overload.type and scopes.facts.site_of(overload) == site:
                    holders.setdefault(scopes.original_of(overload), row)
    kept = set(holders.values())
    return distinct(row for _, _, row in found if row in kept)


def _tiers(role: Role, query: Query) -> Sequence[_Tier]:
    if query.keyword:
        role = role.after_keyword(query.keyword)
    if not query.parameters:
        return role.tiers
    callables = [tuple(filter(CALLABLE.__contains__, tier)) for tier in role.tiers]
    if query.parameters == "()" or role.families == ("js",):  # these brackets may follow anything
        return [*callables, *role.tiers]
    return callables


def _found(candidate: Candidate, tier: _Tier, role: Role) -> _CandidateFit:
    scopes, query, path, accepts = candidate
    if "cpp:class" in tier and len(query.path) == 1:
        path = scopes.class_of_constructor(path) or path  # a class wins over its own constructor
    rows = [row for row in scopes.rows.get(path, ()) if scopes.type_of(row) in tier and accepts(row)]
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
    """Among the rows of one name, which come best first, return those of the kind that is meant."""
    types = {row.type for row in rows}
    if is_any and types & _TYPES:
        lesser = _SECOND_NAMES | _NAMESAKES
        if "c:function" not in types:
            lesser.add("cpp:function")  # outside C, a function with a class's name is its deduction guide
        if "c:member" not in types:
            lesser.add("cpp:member")  # and a variable is Doxygen's reading of "class API Kiln;"
        return [row for row in rows if row.type not in lesser]
    if is_any and types - _SECOND_NAMES:
        return distinct(row for row in rows if row.type != "js:module")
    best = scopes.type_of(rows[0])
    if best == NAMESPACE:
        return rows[:1]  # many libraries may add to one namespace
    return [row for row in rows if scopes.type_of(row) == best]
