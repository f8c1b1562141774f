"""Ranking rows for a name that may be short or misspelt."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from inv_builder.lookup import overloads
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.query import Query, parse
from inv_builder.lookup.roles import ANY, role_for
from inv_builder.lookup.scopes import Scopes
from inv_builder.model import Path, Row
from inv_builder.names import without_arguments

_NEAR_ENOUGH = 70  # of 100
_NEAR_NAMES = 20


def search(finder: Finder, text: str, accepts: Callable[[Row], bool], limit: int | None) -> list[Row]:
    """Exact names, then tails, then near spellings. A later rank is worked out only if there is room for it."""

    def distinct() -> Iterator[Row]:
        seen = set()
        for row in _ranked(finder, text):
            # C's row adds nothing to C++'s for the same thing.
            key = (row.address, row.name.replace(".", "::"), role_for(row).partition(":")[2].replace("struct", "class"))
            if key not in seen and accepts(row):
                seen.add(key)
                yield row

    return list(islice(distinct(), limit))


def _ranked(finder: Finder, text: str) -> Iterator[Row]:
    queries = [(finder.scopes(family), query) for family in ANY.families if (query := parse(text, family))]
    for scopes, query in queries:
        for path in scopes.walk((), query.path):
            yield from _rows_at(scopes, path, query)
    yield from sorted(finder.others.get(text.lower(), ()), key=lambda row: row.name != text)
    for scopes, query in queries:
        for path in sorted(scopes.tails(query.path), key=lambda path: (len(path), path)):
            yield from _rows_at(scopes, path, query)
    yield from _near(finder, text, queries)


def _rows_at(scopes: Scopes, path: Path, query: Query) -> list[Row]:
    rows = sorted(scopes.rows.get(path, ()), key=lambda row: row.type.startswith("c:"))
    known = scopes.overloads.get(path, [])
    chosen = overloads.matching(query.parameters, known, rows[0].address) if query.parameters and rows else []
    return [*chosen, *rows, *known]


def _near(finder: Finder, text: str, queries: list[tuple[Scopes, Query]]) -> Iterator[Row]:
    """Last components are far fewer than full names, so they are compared first."""
    from rapidfuzz import fuzz, process  # slow to import, and most builds have no unknown name

    def like(name: str, names: Iterable[str]) -> list[tuple[str, float, int]]:
        return process.extract(name.lower(), names, scorer=fuzz.ratio, score_cutoff=_NEAR_ENOUGH, limit=_NEAR_NAMES)

    scored = [(score, 0, finder.others[name]) for name, score, _ in like(text, finder.others.keys())]
    for scopes, query in queries:
        owner = "::".join(query.path[:-1]).lower()
        names = list(scopes.by_last)
        for _, score, position in like(without_arguments(query.path[-1]), scopes.lower_lasts):
            for path in scopes.by_last[names[position]]:
                likeness = fuzz.ratio(owner, "::".join(path[-len(query.path) : -1]).lower()) if owner else score
                if (overall := (score + likeness) / 2) >= _NEAR_ENOUGH:
                    scored.append((overall, len(path), _rows_at(scopes, path, query)))
    scored.sort(key=lambda item: (-item[0], item[1], item[2][:1]))
    return (row for _, _, rows in scored for row in rows)
