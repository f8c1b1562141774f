"""Ranking rows for a name that may be short or misspelt."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from inv_builder.core.model import NamePath, Row
from inv_builder.lookup.index import Index, Reading
from inv_builder.lookup.names.query import Query
from inv_builder.lookup.names.roles import ANY, role_for
from inv_builder.lookup.names.scopes import Scopes
from inv_builder.spelling.names import shortest_first, without_arguments

_NEAR_ENOUGH = 70  # of 100
_NEAR_NAMES = 20


class _Near(NamedTuple):
    score: float
    slips: int
    depth: int
    rows: list[Row]

    def rank(self) -> tuple[float, int, int, list[Row]]:
        return -self.score, self.slips, self.depth, self.rows[:1]


def search(index: Index, text: str, accepts: Callable[[Row], bool], limit: int | None) -> list[Row]:
    """Return exact names, then endings, then near spellings. A later rank is worked out only if there is room."""
    rows = filter(accepts, _ranked(index, text))
    return list(islice(_once_each(rows), limit))


def _once_each(rows: Iterable[Row]) -> Iterator[Row]:
    """Yield each thing once, though it may have a row in C and one in C++."""
    seen = set()
    for row in rows:
        role = role_for(row).partition(":")[2].replace("struct", "class")
        thing = (row.address, row.name.replace(".", "::"), role)
        if thing not in seen:
            seen.add(thing)
            yield row


def _ranked(index: Index, text: str) -> Iterator[Row]:
    readings = index.readings(text, ANY.families)
    for scopes, query in readings:
        for path in scopes.walk((), query.path):
            yield from _rows_at(scopes, path, query)
    yield from sorted(index.others_named(text), key=lambda row: row.name != text)
    for scopes, query in readings:
        for path in shortest_first(scopes.tails(query.path)):
            yield from _rows_at(scopes, path, query)
    for near in sorted(_near(index, text, readings), key=_Near.rank):
        yield from near.rows


def _rows_at(scopes: Scopes, path: NamePath, query: Query) -> list[Row]:
    """Return all rows of a full name, with the overloads that fit the query's parameters first."""
    rows = scopes.rows_of(path)
    overloads = scopes.overloads.get(path, [])
    fitting = []
    if query.parameters and overloads:
        for row in rows:
            matches = scopes.fit(path, row, query.parameters).matches
            fitting += [match for match in matches if match != row]
    return fitting + rows + overloads


def _near(index: Index, text: str, readings: list[Reading]) -> Iterator[_Near]:
    """Yield near spellings with their scores. Last components are compared first, being far fewer than full names."""
    for name, score, _ in _spelled_like(text, index.others.keys()):
        yield _Near(score, _slips(text, name), 0, index.others[name])
    for scopes, query in readings:
        names = list(scopes.by_last)
        written = query.path[-1]
        for _, score, position in _spelled_like(without_arguments(written), scopes.lower_lasts):
            for path in scopes.by_last[names[position]]:
                overall = _with_scopes(score, query.path, path)
                if overall >= _NEAR_ENOUGH:
                    slips = _slips(written, path[-1])
                    yield _Near(overall, slips, len(path), _rows_at(scopes, path, query))


def _spelled_like(name: str, lower_names: Iterable[str]) -> list[tuple[str, float, int]]:
    """Return the names that are spelled alike, each with its score and its position."""
    from rapidfuzz import fuzz, process  # slow to import, and most builds have no unknown name

    return process.extract(name.lower(), lower_names, scorer=fuzz.ratio, score_cutoff=_NEAR_ENOUGH, limit=_NEAR_NAMES)


def _slips(written: str, name: str) -> int:
    """Count the typing slips. Two letters in each other's place are one, though the score counts them as two."""
    from rapidfuzz import distance

    return int(distance.OSA.distance(written.lower(), name.lower()))


def _with_scopes(score_of_last: float, written: NamePath, path: NamePath) -> float:
    """Score a whole name. The scopes that the author wrote count as much as the last component."""
    from rapidfuzz import fuzz

    if len(written) == 1:
        return score_of_last
    written_scope = "::".join(written[:-1]).lower()
    own_scope = "::".join(path[-len(written) : -1]).lower()
    return (score_of_last + fuzz.ratio(written_scope, own_scope)) / 2
