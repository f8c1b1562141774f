"""What a role makes of the full names that a reference could mean."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from inv_builder.core.model import Path, Row
from inv_builder.lookup.query import Query
from inv_builder.lookup.roles import CALLABLE, NAMESPACE, Role
from inv_builder.lookup.scopes import Scopes
from inv_builder.spelling.names import is_constructor

_TYPES = {"cpp:class", "cpp:union", "cpp:enum", "c:struct", "c:union", "c:enum", "js:class"}
_SECOND_NAMES = {"cpp:type", "c:type", "js:module"}  # typedef struct point point; a namespace merged with a class
_NAMESAKES = {"js:data", "js:function", "c:macro"}  # const Session beside interface Session; a macro named like a class

_Tier = tuple[str, ...]


class Candidate(NamedTuple):
    scopes: Scopes
    query: Query
    path: Path  # a full name that the query could mean


class Way(Enum):
    """How a name was found."""

    SCOPE = auto()  # in an enclosing scope, or the global one
    OPEN_SCOPE = auto()
    BINDING = auto()
    TAIL = auto()


class Answer(NamedTuple):
    """No row if the name is unknown, one if it is found, and several if it is ambiguous."""

    rows: Sequence[Row] = ()
    overloads: Sequence[Row] = ()  # of a function that is known, where none has the parameters
    way: Way = Way.SCOPE

    def __bool__(self) -> bool:
        return bool(self.rows or self.overloads)

    @property
    def row(self) -> Row | None:
        if len(self.rows) == 1:
            return self.rows[0]
        return None

    @property
    def all_rows(self) -> list[Row]:
        return [*self.rows, *self.overloads]

    def only(self, accepts: Callable[[Row], bool]) -> "Answer":
        return Answer(list(filter(accepts, self.rows)), list(filter(accepts, self.overloads)), self.way)


def choose(candidates: list[Candidate], role: Role) -> Answer:
    """The first of the role's tiers that has anything decides."""
    if not candidates:
        return Answer()
    parameters = candidates[0].query.parameters
    if parameters and any(candidate.path in candidate.scopes.overloads for candidate in candidates):
        # The Python name of a wrapped function stands for all its overloads, and would fit any parameters.
        candidates = [candidate for candidate in candidates if candidate.scopes.family != "py"]
    for tier in _tiers(role, parameters):
        answers = [_answer(candidate, tier, role.is_any) for candidate in candidates]
        if rows := distinct(row for answer in answers for row in answer.rows):
            return Answer(rows)
        if mismatched := [row for answer in answers for row in answer.overloads]:
            return Answer(overloads=mismatched)
    return Answer()


def distinct(rows: Iterable[Row]) -> list[Row]:
    """Two names for one address are no ambiguity."""
    by_address: dict[str, Row] = {}
    for row in rows:
        by_address.setdefault(row.address, row)
    return list(by_address.values())


def _tiers(role: Role, parameters: str | None) -> Sequence[_Tier]:
    if not parameters:
        return role.tiers
    callables = [tuple(filter(CALLABLE.__contains__, tier)) for tier in role.tiers]
    if parameters == "()" or role.families == ("js",):  # these brackets may follow anything
        return [*callables, *role.tiers]
    return callables


def _answer(candidate: Candidate, tier: _Tier, is_any: bool) -> Answer:
    scopes, query, path = candidate
    if "cpp:class" in tier and len(query.path) == 1 and is_constructor(path) and path[:-1] in scopes.rows:
        path = path[:-1]  # a class wins over its own constructor
    rows = [row for row in scopes.rows.get(path, ()) if scopes.type_of(row) in tier]
    if len(rows) > 1:
        rows.sort(key=lambda row: tier.index(scopes.type_of(row)))
        rows = _of_one_thing(rows, scopes, is_any)

    known = scopes.overloads.get(path)
    if not rows or not known or not query.parameters or "cpp:function" not in tier:
        return Answer(rows)
    if chosen := scopes.overload_set(path).matching(query.parameters, rows[0].address):
        return Answer(chosen)
    if query.parameters == "()":  # Sphinx's own way to write any function
        return Answer(rows)
    return Answer(overloads=known)


def _of_one_thing(rows: list[Row], scopes: Scopes, is_any: bool) -> list[Row]:
    """Among the rows of one name, best first, those of the thing that is meant."""
    types = {row.type for row in rows}
    if is_any and types & _TYPES:
        lesser = _SECOND_NAMES | _NAMESAKES
        if "c:function" not in types:
            lesser.add("cpp:function")  # outside C, a function with a class's name is its deduction guide
        return [row for row in rows if row.type not in lesser]
    if is_any and types - _SECOND_NAMES:
        return [row for row in rows if row.type != "js:module"]
    best = scopes.type_of(rows[0])
    if best == NAMESPACE:
        return rows[:1]  # many libraries may add to one namespace
    return [row for row in rows if scopes.type_of(row) == best]
