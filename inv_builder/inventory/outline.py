"""What is kept beside the rows of an outline, so that a lookup can tell which pages it needs."""

from collections.abc import Iterable, Iterator

from inv_builder.core.addresses import page_of
from inv_builder.core.model import SCOPES, Inventory, Kind, NamePath, Outline, Symbol, of_kind


def extra_pages_by_name(symbols: list[Symbol], extra_pages: Iterable[tuple[NamePath, str]]) -> dict[str, list[str]]:
    """Return the pages to read for each name, beside those of its rows. The generator has given ``extra_pages``."""
    pages: dict[str, set[str]] = {}
    for path, page in (*extra_pages, *_conflicts(symbols)):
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


def _conflicts(symbols: list[Symbol]) -> Iterator[tuple[NamePath, str]]:
    """Yield each global name with the further pages that have it, as when two files declare ``reset``.

    The row leads to only one, and all must be read to tell which. In a class or a namespace, its page tells that.
    """
    scopes = {scope.path for scope in of_kind(symbols, *SCOPES)}
    first_pages: dict[NamePath, str] = {}
    for symbol in symbols:
        if symbol.domains and symbol.path[:-1] not in scopes:
            page = page_of(symbol.address)
            if first_pages.setdefault(symbol.path, page) != page:
                yield symbol.path, page
