"""Testing addresses against the site that they point into."""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

from inv_builder import inventory
from inv_builder.addresses import anchor_of, file_of, is_inside
from inv_builder.errors import InvBuilderError
from inv_builder.locate import LoneFile, find_site, open_location, site_around
from inv_builder.readers.markup import anchors_in
from inv_builder.sources.access import Access
from inv_builder.sources.base import Source

_PAGES_AHEAD = 64  # bounds the replies that wait in memory


class Verdict(NamedTuple):
    dead: set[str]  # addresses
    missing: set[str]  # pages
    unreadable: dict[str, str]  # pages, each with the cause


def page_file(address: str) -> str:
    return unquote(file_of(address))


def check_inventory(location: str, site: str, access: Access) -> tuple[inventory.Loaded, Verdict]:
    file = open_location(location, access)
    data, name = (
        (file.data, file.source.name(file.path))
        if isinstance(file, LoneFile)
        else (file.read("objects.inv"), file.name())
    )
    loaded = inventory.load(data or b"", name)
    if not loaded.inventory.rows and not loaded.dropped:
        raise InvBuilderError(f"{name}: the inventory has no rows. Build it again.")
    return loaded, check((row.address for row in loaded.inventory.rows), _open_site(site, access))


def _open_site(location: str, access: Access) -> Source:
    """Any folder will do, so that a site from Sphinx or qdoc can be checked too."""
    start = open_location(location, access)
    if isinstance(start, LoneFile):
        site = site_around(start)
        return site.source if site else start.source
    if start.read("objects.inv") is None and (site := find_site(start)):
        return site.source
    return start


def check(addresses: Iterable[str], site: Source) -> Verdict:
    """Read each page once."""
    verdict = Verdict(set(), set(), {})
    by_page: dict[str, list[str]] = {}
    for address in addresses:
        by_page.setdefault(page_file(address), []).append(address)
    pages = sorted(by_page)
    for position, page in enumerate(pages):
        if position % (_PAGES_AHEAD // 2) == 0:
            site.prefetch(filter(is_inside, pages[position : position + _PAGES_AHEAD]))
        try:
            text = _read(site, page) if is_inside(page) else None
        except InvBuilderError as error:
            verdict.unreadable[page] = str(error)
            continue
        if text is None:
            verdict.missing.add(page)
            verdict.dead.update(by_page[page])
        elif wanted := [address for address in by_page[page] if anchor_of(address)]:
            anchors = anchors_in(text)
            verdict.dead.update(
                a for a in wanted if anchor_of(a) not in anchors and unquote(anchor_of(a)) not in anchors
            )
    return verdict


def _read(site: Source, page: str) -> str | None:
    text = site.text(page)
    if text is None and site.is_local and "." not in page.rpartition("/")[2]:
        # What a server would send for an address without an extension.
        return site.text(f"{page}.html") or site.text(f"{page}/index.html")
    return text
