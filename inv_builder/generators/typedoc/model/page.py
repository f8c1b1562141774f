"""What a page documents, whatever its theme."""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

from inv_builder.core.addresses import FRONT_PAGE, anchor_of, file_of, follow, lacks_extension, page_of, with_anchor
from inv_builder.core.model import Kind, NamePath
from inv_builder.formats.html import Element
from inv_builder.generators.typedoc.model.signatures import ShownType, TypeLink

LISTS_OF_EXPORTS = ("modules.html", "globals.html")  # without a readme, the front page is that list
PROJECT_PAGES = (FRONT_PAGE, *LISTS_OF_EXPORTS)


class PageEntry(NamedTuple):
    """A declaration that has no page of its own. Its links are as the page writes them."""

    path: NamePath  # below the page's subject
    kind: Kind
    anchor: str  # empty if no anchor leads to it
    is_static: bool | None = None
    target: TypeLink | None = None  # to what a re-export exports
    type: ShownType = ShownType()


class Content(NamedTuple):
    """What a theme's reader finds."""

    path: NamePath  # of the page's subject
    kind: Kind | None
    type: ShownType
    entries: list[PageEntry]
    listed: list[str]  # links to the pages of what the subject holds
    has_breadcrumbs: bool = True  # else the path is the subject's name alone
    source: str = ""  # where the subject is declared


class ThemePage(NamedTuple):
    """What one page of a site says."""

    file: str
    content: Content
    anchors: set[str]
    is_cut: bool


def place_of(link: str, file: str) -> str | None:
    """Return the file that a link on a page leads to, with its anchor. None if it leads out of the site."""
    link = unquote(link)
    address = follow(link, file) if link else file
    if address is None:
        return None
    return as_place(address)


def as_place(address: str) -> str:
    """Return an address with its file's name, since ``Kiln/#fire`` and ``Kiln/index.html#fire`` are one place."""
    return with_anchor(file_of(address), anchor_of(address))


def files_of(links: Iterable[str], file: str) -> set[str]:
    """Return the pages that links lead to."""
    pages = set()
    for link in links:
        page = page_of(place_of(link, file) or "")
        if page.endswith(".html") or ("/" in page and lacks_extension(page)):
            pages.add(page)
    return pages


def links_in(elements: Iterable[Element]) -> list[str]:
    """Return the targets of all links in these elements."""
    links = []
    for element in elements:
        links += [link.get("href", "") for link in element.iter("a")]
    return links
