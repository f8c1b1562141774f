"""Ranking rows for a name that may be short or misspelt."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from inv_builder.core.model import Path, Row
from inv_builder.lookup.index import Index, Reading
from inv_builder.lookup.names.query import Query
from inv_builder.lookup.names.roles import ANY, role_for
from inv_builder.lookup.names.scopes import Scopes
from inv_builder.spelling.names import without_arguments

_NEAR_ENOUGH = 70  # of 100
_NEAR_NAMES = 20


class _Near(NamedTuple):
    score: float
    slips: int
    depth: int
    rows: list[Row]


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
    yield from sorted(index.others.get(text.lower(), ()), key=lambda row: row.name != text)
    for scopes, query in readings:
        for path in sorted(scopes.tails(query.path), key=lambda path: (len(path), path)):
            yield from _rows_at(scopes, path, query)
    for near in sorted(
        _near(index, text, readings), key=lambda near: (-near.score, near.slips, near.depth, near.rows[:1])
    ):
        yield from near.rows


def _rows_at(scopes: Scopes, path: Path, query: Query) -> list[Row]:
    rows = sorted(scopes.rows.get(path, ()), key=lambda row: row.domain == "c")
    known = scopes.overloads.get(path, [])
    if query.parameters and known:
        fitting = [match for row in rows for match in scopes.fit(path, row, query.parameters).matches if match != row]
        return fitting + rows + known
    return rows + known


def _near(index: Index, text: str, readings: list[Reading]) -> Iterator[_Near]:
    """Yield near spellings with their scores. Last components are compared first, being far fewer than full names."""
    for name, score, _ in _spelled_like(text, index.others.keys()):
        yield _Near(score, _slips(text, name), 0, index.others[name])
    for scopes, query in readings:
        names = list(scopes.by_last)
        for _, score, position in _spelled_like(without_arguments(query.path[-1]), scopes.lower_lasts):
            for path in scopes.by_last[names[position]]:
                overall = _with_scopes(score, query.path, path)
                if overall >= _NEAR_ENOUGH:
                    yield _Near(overall, _slips(query.path[-1], path[-1]), len(path), _rows_at(scopes, path, query))


def _spelled_like(name: str, lower_names: Iterable[str]) -> list[tuple[str, float, int]]:
    """Return the names that are spelled alike, each with its score and its position."""
    from rapidfuzz import fuzz, process  # slow to import, and most builds have no unknown name

    return process.extract(name.lower(), lower_names, scorer=fuzz.ratio, score_cutoff=_NEAR_ENOUGH, limit=_NEAR_NAMES)


def _slips(written: str, name: str) -> int:
    """Count the typing slips. Two letters in each other's place are one, though the score counts them as two."""
    from rapidfuzz import distance

    return int(distance.OSA.distance(written.lower(), name.lower()))


def _with_scopes(score_of_last: float, written: Path, path: Path) -> float:
    """Score a whole name. The scopes that the author wrote count as much as the last component."""
    from rapidfuzz import fuzz

    if len(written) == 1:
        return score_of_last
    written_scope = "::".join(written[:-1]).lower()
    own_scope = "::".join(path[-len(written) : -1]).lower()
    return (score_of_last + fuzz.ratio(written_scope, own_scope)) / 2
