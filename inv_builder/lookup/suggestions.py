"""What an author may have meant by an unknown name. Unlike a search, this offers nothing rather than a long shot."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from inv_builder.core.model import NamePath, Row
from inv_builder.lookup.index import Index
from inv_builder.lookup.names.roles import ANY, Role
from inv_builder.lookup.names.scopes import Scopes
from inv_builder.spelling.names import is_constructor, is_operator, shortest_first, without_arguments

_SUGGESTED = 3
_SECOND_WORD = re.compile(r"[a-z][A-Z]|[^_]_[^_]")


def suggest(index: Index, text: str, accepts: Callable[[Row], bool], role: Role | None = None) -> list[Row]:
    """Return a few rows, each thing once. Names that end with the text and suit the role come first."""
    rows = filter(accepts, _candidates(index, text, role))
    return list(islice(_once_each(rows), _SUGGESTED))


def near_members(index: Index, full_name: str) -> list[str]:
    """Return the full names of a few things in the same scope, or in its bases, that are spelled nearly so."""
    names = []
    for scopes, query in index.readings(full_name, ["cpp" if "::" in full_name else "js"]):
        *scope, word = query.path
        for near in scopes.spellings.near(word):
            rows = _rows(scopes, scopes.walk((), (*scope, near)))
            names += [row.name for row in islice(rows, 1)]
    return list(dict.fromkeys(names))[:_SUGGESTED]


def _once_each(rows: Iterator[Row]) -> Iterator[Row]:
    addresses = set()
    for row in rows:
        if row.address not in addresses:
            addresses.add(row.address)
            yield row


def _candidates(index: Index, text: str, role: Role | None) -> Iterator[Row]:
    readings = index.readings(text, ANY.families)
    endings: list[Row] = []
    for scopes, query in readings:
        if _may_be_known(scopes, query.path[-1]):
            endings += _rows(scopes, scopes.tails(query.path))
    if role:
        yield from (row for row in endings if role.accepts(row.type))
    yield from endings
    for scopes, query in readings:
        yield from _rows(scopes, _in_other_scopes(scopes, query.path))
    for scopes, query in readings:
        for paths in _respelled(scopes, query.path):
            yield from _rows(scopes, paths)
    for label in index.label_spellings.near(text.lower()):
        yield from index.others[label]


def _may_be_known(scopes: Scopes, name: str) -> bool:
    """Tell quickly whether any full name may end so. An operator may have another spelling."""
    return without_arguments(name) in scopes.by_last or is_operator(name)


def _rows(scopes: Scopes, paths: list[NamePath]) -> Iterator[Row]:
    for path in shortest_first(paths):
        if not is_constructor(path):  # its class is offered
            yield from scopes.rows_of(path)


def _in_other_scopes(scopes: Scopes, written: NamePath) -> list[NamePath]:
    name = without_arguments(written[-1])
    if name not in scopes.by_last:
        return []
    if alike := scopes.inside_any(_like_scopes(scopes, written), name):
        return alike
    return list(filter(_stands_alone, scopes.outside_classes(name)))


def _stands_alone(path: NamePath) -> bool:
    """Tell whether a name is known without its scope. A common word deep in a library is not."""
    is_main_class = len(path) <= 2 and path[-1][:1].isupper()
    return is_main_class or bool(_SECOND_WORD.search(path[-1]))


def _respelled(scopes: Scopes, written: NamePath) -> Iterator[list[NamePath]]:
    """Yield, for each near spelling, the full names that it fits. The nearest spelling comes first."""
    names = scopes.spellings.near(without_arguments(written[-1]))
    has_fitted = False
    for name in names:
        paths = scopes.tails((*written[:-1], name))
        if len(written) == 1:  # a word that is only like some member's name is no slip for that
            paths = [path for path in paths if _is_near_the_top(scopes, path)]
        has_fitted |= bool(paths)
        yield paths
    if names and not has_fitted and len(written) > 1:
        like_scopes = _like_scopes(scopes, written)
        for name in names:
            yield scopes.inside_any(like_scopes, name)


def _is_near_the_top(scopes: Scopes, path: NamePath) -> bool:
    return not scopes.is_in_class(path) or bool(_SECOND_WORD.search(path[-1]))


def _like_scopes(scopes: Scopes, written: NamePath) -> set[str]:
    """Return the innermost scope that the author wrote, and those that it could be a slip for."""
    if len(written) == 1:
        return set()
    scope = without_arguments(written[-2])
    return {scope, *scopes.scope_spellings.near(scope)}
