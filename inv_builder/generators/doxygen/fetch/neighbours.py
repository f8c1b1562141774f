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
    front_page_first = sorted(crawl.pages, key=lambda page: page != crawl.front_page)
    ways = sorted(_folders_outside(OptionalFiles(crawl.root), front_page_first[:_PAGES_SEARCHED]))
    found = {}
    for way in ways[:_MOST_NEIGHBOURS]:
        folder = crawl.root.at(way)
        if detection.page_extension(OptionalFiles(folder), thorough=False):
            place = posixpath.normpath(folder.name()) if folder.is_local else folder.name()
            found[_entry_name(way)] = place
    return found


def _entry_name(way: str) -> str:
    """Return ``core`` for ``../../Core/html``."""
    folders = [folder for folder in way.split("/") if folder != "html"]
    return folders[-1].strip(".").lower() or "parent"


def _folders_outside(root: Source, pages: Iterable[str]) -> set[str]:
    folders = set()
    for page in root.documents(pages):
        own_folder = posixpath.dirname(page.path)
        for link in _LINKS(html.parse(page.text)):
            target = posixpath.normpath(posixpath.join(own_folder, page_of(link)))
            if not target.startswith("../") or ":" in link:
                continue
            folder = target if link.endswith("/") else posixpath.dirname(target)
            folders.add(_SUBFOLDER.sub("", folder))
    return folders
