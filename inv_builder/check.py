"""Testing addresses against the site that they point into."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import unquote

from inv_builder import inventory
from inv_builder.core.addresses import anchor_of, file_of, has_anchor, is_inside
from inv_builder.core.errors import InvBuilderError
from inv_builder.formats import html
from inv_builder.formats.text import decode
from inv_builder.inventory import forms
from inv_builder.locate import FoundSite, find_site, locate, site_around
from inv_builder.sources.access import Access
from inv_builder.sources.base import File, Source
from inv_builder.sources.opening import is_absent, open_location


class CheckResult(NamedTuple):
    """What is wrong with some addresses."""

    dead: set[str]  # addresses
    missing: set[str]  # pages
    unreadable: dict[str, str]  # pages, each with the cause


def page_file(address: str) -> str:
    """Return the path of the file that holds an address."""
    return unquote(file_of(address))


def check_inventory(location: str, site: str, access: Access) -> tuple[inventory.Loaded, CheckResult]:
    """Load an inventory, and test all its addresses against a site."""
    file = open_location(location, access)
    data = file.data if isinstance(file, File) else file.read("objects.inv")
    name = file.name if isinstance(file, File) else file.name()
    loaded = _load(data or b"", name)
    if not loaded.inventory.rows and not loaded.dropped:
        raise InvBuilderError(f"{name}: the inventory has no rows. Build it again.")
    addresses = [row.address for row in loaded.inventory.rows]
    return loaded, check(addresses, _open_site(site, access))


def _load(data: bytes, name: str) -> inventory.Loaded:
    if not inventory.is_compressed(data):
        edited = forms.read(decode(data), name)
        if edited:
            return edited
    return inventory.load(data, name)


def _open_site(location: str, access: Access) -> Source:
    """Return the root to check against. Any folder will do, so that a site from Sphinx or qdoc can be checked too."""
    start = open_location(location, access)
    if isinstance(start, File):
        if site := site_around(start):
            return site.root
        return start.folder
    if start.read("objects.inv") is None and (site := find_site(start)):
        return site.root
    return start


def site_among(locations: Iterable[str], access: Access) -> Source | None:
    """Return the root of the first of these sources that has a site's pages."""
    for location in locations:
        if is_absent(location):
            continue
        for found in locate(location, access):
            if isinstance(found, FoundSite):
                return found.root
    return None


def check(addresses: Iterable[str], site: Source) -> CheckResult:
    """Test addresses against a site, reading each page once."""
    by_page: dict[str, list[str]] = {}
    for address in addresses:
        by_page.setdefault(page_file(address), []).append(address)
    result = CheckResult(set(), set(), {})
    for page in site.looking_ahead(sorted(by_page)):
        try:
            text = _read(site, page)
        except InvBuilderError as error:
            result.unreadable[page] = str(error)
            continue
        if text is None:
            result.missing.add(page)
            result.dead.update(by_page[page])
        else:
            result.dead.update(_without_anchor(by_page[page], text))
    return result


def _read(site: Source, page: str) -> str | None:
    if not is_inside(page):
        return None
    text = site.text(page)
    if text is None and site.is_local and not page.endswith(".html"):
        # What a server would send for an address without an extension.
        return site.text(f"{page}.html") or site.text(f"{page}/index.html")
    return text


def _without_anchor(addresses: list[str], page: str) -> list[str]:
    """Return the addresses whose anchor the page lacks."""
    if not any(map(anchor_of, addresses)):
        return []
    anchors = html.anchors_in(html.parse(page))
    return [address for address in addresses if not has_anchor(anchors, anchor_of(address))]


class Gap(StrEnum):
    """Why no role leads to an address."""

    PAGE_GONE = "the page is gone from the site"
    ANCHOR_GONE = "the anchor is gone from its page"
    NO_NAME = "the link works, but no role leads there"
    PAGE_UNKNOWN = "the inventory has nothing on this page"
    ANCHOR_UNKNOWN = "the anchor is not in the inventory, and may be gone from its page"


def gaps(addresses: Iterable[str], site: Source | None) -> dict[str, Gap]:
    """Tell why no role leads to each address.

    An inventory lacks some anchors, so only the pages show a link to be dead.
    """
    addresses = list(addresses)
    result = check(addresses, site) if site else None
    return {address: _gap(address, result) for address in addresses}


def _gap(address: str, result: CheckResult | None) -> Gap:
    if result is None or page_file(address) in result.unreadable:
        return Gap.ANCHOR_UNKNOWN if anchor_of(address) else Gap.PAGE_UNKNOWN
    if page_file(address) in result.missing:
        return Gap.PAGE_GONE
    return Gap.ANCHOR_GONE if address in result.dead else Gap.NO_NAME
