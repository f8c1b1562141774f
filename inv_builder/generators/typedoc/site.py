"""Reading a TypeDoc site: which files to ask for, and in what order.

The pages decide. The indexes name them, and so do the pages of their modules. Of a large site on a server, only the
pages are read that settle what its index leaves open.
"""

import re
from collections import Counter
from collections.abc import Iterator

from inv_builder.core.addresses import anchor_of, file_of, has_anchor
from inv_builder.core.errors import missing_index
from inv_builder.core.model import Kind, Project, of_kind
from inv_builder.core.options import Options
from inv_builder.core.report import Report, Shortfall
from inv_builder.generators import sitemap
from inv_builder.generators.crawl import FRONT_PAGE, page_limit
from inv_builder.generators.typedoc.indexes import files, navigation
from inv_builder.generators.typedoc.merge import overlay
from inv_builder.generators.typedoc.model.declarations import CLASS_MEMBERS, Declaration
from inv_builder.generators.typedoc.model.page import LISTS_OF_EXPORTS, PROJECT_PAGES, ThemePage, files_of
from inv_builder.generators.typedoc.page_crawl import IndexComparison, PageCrawl
from inv_builder.generators.typedoc.themes.front_page import FrontPage
from inv_builder.sources.base import OptionalFiles, Source

_NO_DECLARATIONS = {"hierarchy.html"}
_NUMBERED = re.compile(r"-\d+$")  # #close-2


class TypeDocSite:
    def __init__(self, root: Source, options: Options, report: Report) -> None:
        self._root = root
        self._limit = page_limit(root, options)
        self._report = report
        self._front = FrontPage(root.text(FRONT_PAGE) or "")
        self._loaded = list(filter(self._front.names, files.PATHS))
        self._optional_files = OptionalFiles(root, self._loaded)
        self._crawl = PageCrawl(root, report)
        self._is_complete = False
        self.shortfall: Shortfall | None = None

    def project(self) -> Project:
        return self._front.project()

    def read(self) -> list[Declaration]:
        missing_indexes = files.unusable(self._root, self._loaded, self._report)
        indexed = files.read(self._optional_files, self._front.own_indexes(files.PATHS), self._report)
        if indexed:
            self._read_beside(indexed)
        else:
            indexed = self._read_without_index()
        if missing_indexes and self.shortfall:
            raise missing_index(self._root.name(missing_indexes[0]), "the front page")
        self._account_for_pages(indexed)
        alive = [declaration for declaration in indexed if not self._is_missing(file_of(declaration.address))]
        return overlay(alive, self._pages_that_declare(), self._report)

    def _pages_that_declare(self) -> dict[str, ThemePage]:
        """Return the pages, without a front page that only repeats the project's below the readme."""
        pages = dict(self._crawl.pages)
        if any(page.content.entries for page in pages.values() if page.file in LISTS_OF_EXPORTS):
            pages.pop(FRONT_PAGE, None)
        return pages

    def is_dead(self, address: str) -> bool:
        """Tell whether the pages show that this address leads nowhere."""
        file = file_of(address)
        if page := self._crawl.pages.get(file):
            return not page.is_cut and not has_anchor(page.anchors, anchor_of(address))
        return self._is_missing(file) or (self._is_complete and file not in self._crawl.asked)

    def _is_missing(self, file: str) -> bool:
        return file in self._crawl.missing and not self._crawl.lacks_most()

    def _read_beside(self, indexed: list[Declaration]) -> None:
        self._is_complete = self._crawl.read_all(_files(indexed) | self._pages_in_menu(), self._limit)
        if not self._is_complete:
            self.shortfall = Shortfall.LARGE_SITE
            self._crawl.read(_files(_open_questions(indexed)))

    def _read_without_index(self) -> list[Declaration]:
        """Read all pages, however many. If that finds nothing, try an index that the front page does not name."""
        addresses = sitemap.below_shortest(sitemap.urls(self._optional_files))
        if self._front.names(navigation.DMT_SCRIPT):
            addresses += navigation.dmt_pages(self._optional_files.text(navigation.DMT_DATA) or "")
        self._crawl.read_all(self._pages_in_menu() | (files_of(addresses, FRONT_PAGE) - _NO_DECLARATIONS), None)
        if not self._crawl.is_theme_known:
            indexed = files.read(self._optional_files, files.PATHS, self._report)
            self._read_beside(indexed)
            return indexed
        self._is_complete = True
        if not self._front.is_oxide():
            return []
        # This theme links no document inside another, and writes TypeDoc's index without using it.
        documents = of_kind(files.read(self._optional_files, files.PATHS, Report()), Kind.PAGE)
        self._crawl.read(_files(documents))
        return documents

    def _pages_in_menu(self) -> set[str]:
        return {FRONT_PAGE, *files_of(self._front.menu_links(), FRONT_PAGE)} - _NO_DECLARATIONS

    def _account_for_pages(self, indexed: list[Declaration]) -> None:
        crawl = self._crawl
        crawl.required |= _files(indexed) | (self._pages_in_menu() & set(PROJECT_PAGES))
        self._warn_of_unknown_theme()
        if indexed and crawl.lacks_most():
            self._is_complete = False
            self.shortfall = Shortfall.NO_SITE
        is_copy_of_indexes = self._root.is_local and not crawl.pages and FRONT_PAGE in crawl.missing
        if not is_copy_of_indexes:
            crawl.report_faults()
        crawl.report_mixed_builds(crawl.required)
        comparison = IndexComparison(indexed, crawl.pages)
        for page in comparison.wrong_pages():
            found = f'the page of "{".".join(page.content.path) or "the project"}"'
            crawl.report_wrong_page(page.file, "the page that the index names", found)
        if of_kind(indexed, *CLASS_MEMBERS):
            self._root.covered_by_index(crawl.asked - {FRONT_PAGE})
            self._root.consistent(crawl.asked - {FRONT_PAGE, *comparison.disputed()})

    def _warn_of_unknown_theme(self) -> None:
        crawl = self._crawl
        unread = {path for path, page in crawl.foreign.items() if path in crawl.required and not page.is_error_page}
        unread.discard(FRONT_PAGE)
        if unread and not crawl.is_theme_known:
            self._is_complete = False
            self._report.warn(
                f"{self._root.name(min(unread))}: not a page of a known TypeDoc theme ({len(unread):,} such pages in "
                "all). Only the search index was read, so names from dependencies are missing. "
                "Add --verify to drop dead anchors, and TypeDoc's JSON as a source to add those names."
            )


def _files(declarations: list[Declaration]) -> set[str]:
    return {file_of(declaration.address) for declaration in declarations}


def _open_questions(indexed: list[Declaration]) -> list[Declaration]:
    """Any one member shows whether the theme can be read."""
    members = of_kind(indexed, *CLASS_MEMBERS)
    return [*members[:1], *of_kind(indexed, Kind.RE_EXPORT), *_maybe_twins(members), *_unknown_namesakes(indexed)]


def _maybe_twins(members: list[Declaration]) -> Iterator[Declaration]:
    """The twin of ``#close-2`` may come from a dependency, and so be in no index."""
    uses = Counter((member.path, file_of(member.address)) for member in members)
    for member in members:
        if uses[member.path, file_of(member.address)] > 1 or _NUMBERED.search(member.address):
            yield member


def _unknown_namesakes(indexed: list[Declaration]) -> Iterator[Declaration]:
    """Without the members of a dependency's class, those of its namesake would look unique."""
    types = of_kind(indexed, Kind.CLASS, Kind.ENUM)
    uses = Counter(type_.name for type_ in types)
    with_members = {declaration.path[:-1] for declaration in indexed}
    for type_ in types:
        if uses[type_.name] > 1 and type_.path not in with_members:
            yield type_
