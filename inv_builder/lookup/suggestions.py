"""What an author may have meant by an unknown name. Unlike a search, this offers nothing rather than a long shot."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from inv_builder.core.model import Path, Row
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.roles import ANY
from inv_builder.lookup.scopes import Scopes
from inv_builder.lookup.typos import is_typo_of
from inv_builder.spelling.names import is_constructor, without_arguments

_SUGGESTED = 3
_SECOND_WORD = re.compile(r"[a-z][A-Z]|[^_]_[^_]")


def suggest(finder: Finder, text: str, accepts: Callable[[Row], bool]) -> list[Row]:
    """Each thing once, though it may have a name in several languages and modules."""
    return list(islice(_once_each(filter(accepts, _candidates(finder, text))), _SUGGESTED))


def _once_each(rows: Iterator[Row]) -> Iterator[Row]:
    addresses = set()
    for row in rows:
        if row.address not in addresses:
            addresses.add(row.address)
            yield row


def _candidates(finder: Finder, text: str) -> Iterator[Row]:
    """An exact last part comes first."""
    readings = finder.readings(text, ANY.families)
    for scopes, query in readings:
        yield from _rows(scopes, scopes.tails(query.path))
    for scopes, query in readings:
        yield from _rows(scopes, _in_other_scopes(scopes, query.path))
    for scopes, query in readings:
        for paths in _respelled(scopes, query.path):
            yield from _rows(scopes, paths)
    for label in finder.label_spellings.near(text.lower()):
        yield from finder.others[label]


def _rows(scopes: Scopes, paths: list[Path]) -> Iterator[Row]:
    for path in sorted(paths, key=lambda path: (len(path), path)):
        if not is_constructor(path):  # its class is offered
            yield from sorted(scopes.rows.get(path, ()), key=lambda row: row.domain == "c")


def _in_other_scopes(scopes: Scopes, written: Path) -> list[Path]:
    if alike := _in_like_scopes(scopes, written):
        return alike
    namesakes = scopes.by_last.get(without_arguments(written[-1]), ())
    return [path for path in namesakes if _stands_alone(scopes, path)]


def _stands_alone(scopes: Scopes, path: Path) -> bool:
    """Whether a name is known without its scope. A method is not, and nor is a common word deep in a library."""
    if scopes.is_in_class(path):
        return False
    is_main_class = len(path) <= 2 and path[-1][:1].isupper()
    return is_main_class or bool(_SECOND_WORD.search(path[-1]))


def _respelled(scopes: Scopes, written: Path) -> list[list[Path]]:
    """For each near spelling, the nearest first, the names that it fits."""
    spellings = [(*written[:-1], name) for name in scopes.spellings.near(without_arguments(written[-1]))]
    fitting = [scopes.tails(spelling) for spelling in spellings]
    if any(fitting):
        return fitting
    return [_in_like_scopes(scopes, spelling) for spelling in spellings]


def _in_like_scopes(scopes: Scopes, written: Path) -> list[Path]:
    namesakes = scopes.by_last.get(without_arguments(written[-1]), ())
    return [path for path in namesakes if _has_like_scope(path, written)]


def _has_like_scope(path: Path, written: Path) -> bool:
    """Whether the innermost scope that the author wrote is one of the path's, or nearly."""
    if len(written) == 1:
        return False
    scope = without_arguments(written[-2])
    return any(scope == own or is_typo_of(scope, own) for own in path[:-1])
