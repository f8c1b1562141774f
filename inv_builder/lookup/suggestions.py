"""What an author may have meant by an unknown name. Unlike a search, this offers nothing rather than a long shot."""

from collections.abc import Callable, Iterator
from itertools import islice

from inv_builder.core.model import Path, Row
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.roles import ANY
from inv_builder.lookup.scopes import Scopes
from inv_builder.lookup.typos import is_typo_of
from inv_builder.spelling.names import is_constructor, without_arguments

_SUGGESTED = 3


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
        *scope, last = query.path
        for name in scopes.spellings.near(without_arguments(last)):
            yield from _rows(scopes, _in_like_scopes(scopes, (*scope, name)))
    for label in finder.label_spellings.near(text.lower()):
        yield from finder.others[label]


def _rows(scopes: Scopes, paths: list[Path]) -> Iterator[Row]:
    for path in sorted(paths, key=lambda path: (len(path), path)):
        if not is_constructor(path):  # its class is offered
            yield from sorted(scopes.rows.get(path, ()), key=lambda row: row.domain == "c")


def _in_other_scopes(scopes: Scopes, written: Path) -> list[Path]:
    """A class may have moved. But a method of some other class is another method."""
    namesakes = scopes.by_last.get(without_arguments(written[-1]), [])
    alike = [path for path in namesakes if _has_like_scope(path, written)]
    return alike or [path for path in namesakes if not scopes.is_in_class(path)]


def _in_like_scopes(scopes: Scopes, written: Path) -> list[Path]:
    namesakes = scopes.by_last.get(written[-1], [])
    return scopes.tails(written) or [path for path in namesakes if _has_like_scope(path, written)]


def _has_like_scope(path: Path, written: Path) -> bool:
    """Whether the innermost scope that the author wrote is one of the path's, or nearly."""
    if len(written) == 1:
        return False
    scope = without_arguments(written[-2])
    return any(scope == own or is_typo_of(scope, own) for own in path[:-1])
