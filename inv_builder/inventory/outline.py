"""What is kept beside the rows of an outline, so that a lookup can tell which pages it needs."""

from collections.abc import Iterable, Iterator

from inv_builder.core.addresses import page_of
from inv_builder.core.model import SCOPES, Inventory, Kind, Outline, Path, Symbol, of_kind


def leads_by_name(symbols: list[Symbol], leads: Iterable[tuple[Path, str]]) -> dict[str, list[str]]:
    """Return the further pages that have a say about each name. ``leads`` are those that only the generator knows."""
    pages: dict[str, set[str]] = {}
    for path, page in (*leads, *_rivals(symbols)):
        pages.setdefault("::".join(path), set()).add(page)
    return {name: sorted(pages[name]) for name in pages}


def pages_of_prose(symbols: list[Symbol]) -> list[str]:
    """Return the pages that authors have written, which have most of a site's labels."""
    return sorted({page_of(page.address) for page in of_kind(symbols, Kind.PAGE)})


def pages_of_groups(symbols: list[Symbol]) -> list[str]:
    """Return the pages of the groups, the one with the most members first."""
    groups = sorted(of_kind(symbols, Kind.GROUP), key=lambda group: group.address)
    groups.sort(key=lambda group: len(set(group.members)), reverse=True)
    return [page_of(group.address) for group in groups]


def seen_part(inventory: Inventory, outline: Outline) -> Inventory:
    """Return an outline's inventory with only the rows whose pages have been read."""
    seen = [row for row in inventory.rows if outline.has_seen(page_of(row.address))]
    return inventory._replace(rows=seen)


def _rivals(symbols: list[Symbol]) -> Iterator[tuple[Path, str]]:
    """Yield the pages of the symbols that may take a name's row, where no page of its scope settles that."""
    scopes = {scope.path for scope in of_kind(symbols, *SCOPES)}
    first_pages: dict[Path, str] = {}
    for symbol in symbols:
        if symbol.domains and symbol.path[:-1] not in scopes:
            page = page_of(symbol.address)
            if first_pages.setdefault(symbol.path, page) != page:
                yield symbol.path, page
