"""A Doxygen site that documents little or no API. It may be the manual of several sites that lie beside it."""

import json
import posixpath
import re
from collections.abc import Iterable

from inv_builder.core.addresses import page_of
from inv_builder.core.errors import InvBuilderError
from inv_builder.formats import html
from inv_builder.generators.doxygen.fetch import detection
from inv_builder.generators.doxygen.fetch.compound_pages import CompoundCrawl
from inv_builder.generators.doxygen.model import page_names
from inv_builder.sources.base import OptionalFiles, Source

_LINKS = html.Attributes("//a/@href")
_SUBFOLDER = re.compile(rf"/{page_names.SUBFOLDER}$")
_PAGES_SEARCHED = 20
_MOST_NEIGHBOURS = 200


def report_lack_of_api(crawl: CompoundCrawl, has_foreign_links: bool) -> None:
    """Report a site on whose pages nothing is declared. One of prose alone is sound, unless it leads to other sites."""
    root = crawl.root
    step = crawl.kind.other_source
    if neighbours := _neighbours(crawl):
        step = _advice(neighbours)
    if len(crawl.pages) <= 1:
        raise InvBuilderError(f"{root.name()}: nothing but the front page could be found. {step}")
    if neighbours or has_foreign_links:
        crawl.report.warn(f"{root.name()}: documents no API of its own. {step}")


def report_neighbours(crawl: CompoundCrawl) -> None:
    """Report a site that declares a few things, and whose indexes list far more from the sites beside it."""
    if neighbours := _neighbours(crawl):
        crawl.report.warn(f"{crawl.root.name()}: documents little of what its indexes list. {_advice(neighbours)}")


def _advice(neighbours: dict[str, str]) -> str:
    entries = " ".join(f"{json.dumps(name)}: {json.dumps(place)}," for name, place in neighbours.items())
    return f"It links to sites beside it. Give each its own entry in inv_builder_mapping: {entries}"


def _neighbours(crawl: CompoundCrawl) -> dict[str, str]:
    """Return the places of the Doxygen sites that relative links lead out to, by a name for each."""
    pages = sorted(crawl.pages, key=lambda page: page != crawl.front_page)[:_PAGES_SEARCHED]
    found = {}
    for way in sorted(_folders_outside(OptionalFiles(crawl.root), pages))[:_MOST_NEIGHBOURS]:
        folder = crawl.root.at(way)
        if detection.page_extension(OptionalFiles(folder), thorough=False):
            name = next((part for part in reversed(way.split("/")) if part != "html"), "").strip(".") or "parent"
            found[name.lower()] = posixpath.normpath(folder.name()) if folder.is_local else folder.name()
    return found


def _folders_outside(root: Source, pages: Iterable[str]) -> set[str]:
    folders = set()
    for page in root.documents(pages):
        for link in _LINKS(html.parse(page.text)):
            place = posixpath.normpath(posixpath.join(posixpath.dirname(page.path), page_of(link)))
            if place.startswith("../") and ":" not in link:
                folders.add(_SUBFOLDER.sub("", place if link.endswith("/") else posixpath.dirname(place)))
    return folders
