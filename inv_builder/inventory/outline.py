"""What is kept beside the rows of an outline, so that a lookup can tell which pages it needs."""

from collections.abc import Iterable, Iterator

from inv_builder.core.addresses import page_of
from inv_builder.core.model import SCOPES, Inventory, Kind, Outline, Path, Symbol, of_kind


def outline_of(symbols: list[Symbol], leads: Iterable[tuple[Path, str]], read: Iterable[str]) -> Outline:
    """Make the outline. ``leads`` are those that only the generator knows."""
    pages: dict[str, set[str]] = {}
    for path, page in (*leads, *_rivals(symbols)):
        pages.setdefault("::".join(path), set()).add(page)
    topics = {page_of(topic.address) for topic in of_kind(symbols, Kind.PAGE, Kind.GROUP)}
    return Outline(frozenset(read), {name: sorted(pages[name]) for name in pages}, sorted(topics))


def seen_part(inventory: Inventory, outline: Outline) -> Inventory:
    """Return an outline's inventory with only the rows whose pages have been read."""
    return inventory._replace(rows=[row for row in inventory.rows if page_of(row.address) in outline.read])


def _rivals(symbols: list[Symbol]) -> Iterator[tuple[Path, str]]:
    """Yield the pages of the symbols that may take a name's row, where no page of its scope settles that."""
    scopes = {scope.path for scope in of_kind(symbols, *SCOPES)}
    first_pages: dict[Path, str] = {}
    for symbol in symbols:
        if symbol.domains and symbol.path[:-1] not in scopes:
            page = page_of(symbol.address)
            if first_pages.setdefault(symbol.path, page) != page:
                yield symbol.path, page
