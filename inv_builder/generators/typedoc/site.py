"""Reading a TypeDoc site: which files to ask for, and in what order.

The pages decide. The indexes name them, and so do the pages of their modules. By URL, the indexes may stand as an
outline until pages are asked for.
"""

from collections.abc import Collection, Iterator
from urllib.parse import unquote

from inv_builder.core.addresses import FRONT_PAGE, anchor_of, file_of, has_anchor, page_of
from inv_builder.core.errors import MissingIndexError
from inv_builder.core.model import BlindSpot, Holds, Kind, NameLists, NamePath, Project, of_kind
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.generators import sitemap
from inv_builder.generators.crawl import needs_all_pages
from inv_builder.generators.plain_links import PlainLinks
from inv_builder.generators.typedoc.indexes import files, navigation
from inv_builder.generators.typedoc.merge import overlay
from inv_builder.generators.typedoc.model.address_rules import blind_spot_of
from inv_builder.generators.typedoc.model.declarations import CLASS_MEMBERS, Declaration, warn_of_lost_anchors
from inv_builder.generators.typedoc.model.page import LISTS_OF_EXPORTS, PROJECT_PAGES, ThemePage, files_of
from inv_builder.generators.typedoc.page_crawl import IndexComparison, ThemeCrawl
from inv_builder.generators.typedoc.themes.front_page import FrontPage
from inv_builder.sources.base import OptionalFiles

_NO_DECLARATIONS = {"hierarchy.html"}


class TypeDocSite:
    """Reads one site's indexes and pages."""

    def __init__(self, root: PlainLinks, options: Options, report: Report) -> None:
        self._root = root
        self._options = options
        self._report = report
        self._front = FrontPage(root.text(FRONT_PAGE) or "")
        self._loaded = list(filter(self._front.names, files.PATHS))
        self._optional_files = OptionalFiles(root, self._loaded)
        self._crawl = ThemeCrawl(root, report, options.detail)
        self.descriptions = self._crawl.descriptions
        self._indexed: list[Declaration] = []
        self._is_complete = False
        self.is_outline = False
        self.lacks_pages = False  # it is only a copy of the indexes

    def project(self) -> Project:
        """Return the project that the front page names."""
        return self._front.project()

    def read(self) -> None:
        """Read the indexes, and then all pages unless the site is to stay an outline."""
        missing_indexes = files.unusable(self._root, self._loaded, self._report)
        own_indexes = self._front.own_indexes(files.PATHS)
        self._indexed = files.read(self._optional_files, own_indexes, self._report)
        for declaration in self._indexed:  # so that links to these pages are spelled as the index has them
            self._root.expect(file_of(declaration.address))
        if self._indexed:
            self._read_beside(self._indexed)
        else:
            self._indexed = self._read_without_index()
        if missing_indexes and self.is_outline:
            fault = MissingIndexError(self._root.name(missing_indexes[0]), "the front page")
            self._report.fail(fault.name, fault)
        self._account_for_pages()

    def read_pages(self, pages: Collection[str]) -> None:
        """Add pages to the outline. If one disagrees with the indexes, a new build may have been published since."""
        new = set(map(file_of, pages)) - self._crawl.asked
        self._crawl.read(new)
        fetched = {file for file in new if self._root.is_fresh(unquote(file))}
        on_them = [each for each in self._indexed if file_of(each.address) in fetched]
        index = (self._loaded or files.PATHS)[0]
        may_have_grown = not self._root.is_fresh(index) and self._has_other_members(fetched, on_them)
        if may_have_grown or self._lacks_any(on_them):
            self._root.confirm([index])
        self._account_for_pages()

    def _lacks_any(self, indexed: list[Declaration]) -> bool:
        members = [each for each in indexed if each.kind is not Kind.RE_EXPORT]  # whose anchors are often dead
        return any(self.is_dead(member.address) for member in members)

    def _has_other_members(self, paths: set[str], indexed: list[Declaration]) -> bool:
        pages = {path: page for path, page in self._crawl.pages.items() if path in paths}
        return any(IndexComparison(indexed, pages).disputed())

    def is_small(self) -> bool:
        """Tell whether the site names few pages."""
        return self._crawl.are_few(_files(self._indexed) | self._crawl.required)

    def name_lists(self) -> NameLists:
        """Return the files in which a new name would show."""
        if self._loaded and of_kind(self._indexed, *CLASS_MEMBERS):
            return NameLists([self._root.name(self._loaded[0])], have_members=True)
        return NameLists(list(map(self._root.name, [*self._loaded, FRONT_PAGE, *LISTS_OF_EXPORTS])))

    def blind_spot(self, page: str) -> BlindSpot | None:
        """Return what a lost page may have had beside the indexes: fields of inline types, and dependencies' names."""
        spot = blind_spot_of(page)
        if spot is None:
            return None
        with_members = _files(of_kind(self._indexed, *CLASS_MEMBERS))
        holds_pages = spot.holds == Holds.PAGES and not self._front.names(files.NAVIGATION_PATH)
        if (holds_pages and page != FRONT_PAGE) or not with_members:
            return spot
        is_type = page in _files(of_kind(self._indexed, Kind.CLASS, Kind.ENUM))
        is_indexed = page in with_members or (page in _files(self._indexed) | set(PROJECT_PAGES) and not is_type)
        return BlindSpot("" if is_indexed else spot.subject, Holds.MEMBERS)

    def unindexed_pages(self) -> set[str]:
        """Return the pages that others list, and that no index has."""
        return self._crawl.required - _files(self._indexed)

    def declarations(self) -> list[Declaration]:
        """Return all that the site declares, as far as it has been read."""
        alive = [each for each in self._indexed if not self._is_missing(file_of(each.address))]
        declarations = overlay(alive, self._pages_that_declare(), self._report)
        warn_of_lost_anchors(declarations, self._root.name(), self._report)
        return declarations

    def extra_pages(self) -> Iterator[tuple[NamePath, str]]:
        """Yield the pages that list what the search index lacks, and each re-export's names with its module's page."""
        unindexed = self.unindexed_pages()
        if not self._front.names(files.NAVIGATION_PATH):  # which has a dependency's pages too
            unindexed |= _files(of_kind(self._indexed, Kind.MODULE, Kind.NAMESPACE))
        yield from (((), page) for page in unindexed - self._crawl.asked)
        for re_export in of_kind(self._indexed, Kind.RE_EXPORT):
            for start in range(len(re_export.path)):
                yield re_export.path[start:], page_of(re_export.address)

    def _pages_that_declare(self) -> dict[str, ThemePage]:
        """Return the pages, without a front page that only repeats the project's below the readme."""
        pages = dict(self._crawl.pages)
        if any(page.content.entries for page in pages.values() if page.file in LISTS_OF_EXPORTS):
            pages.pop(FRONT_PAGE, None)
        return pages

    def is_dead(self, address: str) -> bool:
        """Tell whether the pages show that this address leads nowhere."""
        file = file_of(address)
        if self._crawl.is_lost(file):
            return False
        if page := self._crawl.pages.get(file):
            return not page.is_cut and not has_anchor(page.anchors, anchor_of(address))
        return self._is_missing(file) or (self._is_complete and file not in self._crawl.asked)

    def _is_missing(self, file: str) -> bool:
        return self._crawl.is_gone(file) and (self.is_outline or not self._crawl.lacks_most())

    def _read_beside(self, indexed: list[Declaration]) -> None:
        self._is_complete = needs_all_pages(self._root, self._options, self._report)
        self.is_outline = not self._is_complete
        if self._is_complete:
            self._crawl.read_all(_files(indexed) | self._pages_in_menu())
        else:  # these list the re-exports at the top, which some versions do not index
            self._crawl.read(self._pages_in_menu() & set(PROJECT_PAGES))

    def _read_without_index(self) -> list[Declaration]:
        """Read all pages, however many. If that finds nothing, try an index that the front page does not name."""
        addresses = sitemap.below_shortest(sitemap.urls(self._optional_files))
        if self._front.names(navigation.DMT_SCRIPT):
            addresses += navigation.dmt_pages(self._optional_files.text(navigation.DMT_DATA) or "")
        listed = files_of(addresses, FRONT_PAGE) - _NO_DECLARATIONS
        self._crawl.read_all(self._pages_in_menu() | listed)
        if not self._crawl.is_theme_known:
            indexed = files.read(self._optional_files, files.PATHS, self._report, salvages=True)
            self._read_beside(indexed)
            return indexed
        self._is_complete = True
        if not self._front.is_oxide():
            return []
        # This theme links no document inside another, and writes TypeDoc's index without using it.
        indexed = files.read(self._optional_files, files.PATHS, Report())
        documents = of_kind(indexed, Kind.PAGE)
        self._crawl.read(_files(documents))
        return documents

    def _pages_in_menu(self) -> set[str]:
        return {FRONT_PAGE, *files_of(self._front.menu_links(), FRONT_PAGE)} - _NO_DECLARATIONS

    def _account_for_pages(self) -> None:
        crawl, indexed = self._crawl, self._indexed
        crawl.required |= _files(indexed) | (self._pages_in_menu() & set(PROJECT_PAGES))
        self._warn_of_unknown_theme()
        if indexed and crawl.lacks_most() and not self.is_outline:
            self._is_complete = False
            self.lacks_pages = True
        is_copy_of_indexes = self._root.is_local and not crawl.pages and FRONT_PAGE in crawl.missing
        if not is_copy_of_indexes:
            crawl.report_faults()
        crawl.report_mixed_builds(crawl.required)
        comparison = IndexComparison(indexed, crawl.pages)
        for page in comparison.wrong_pages():
            found = f'the page of "{".".join(page.content.path) or "the project"}"'
            crawl.report_wrong_page(page.file, "the page that the index names", found)
        crawl.drop_lost_pages()
        if of_kind(indexed, *CLASS_MEMBERS):
            self._root.consistent(crawl.asked - {FRONT_PAGE, *comparison.disputed()})

    def _warn_of_unknown_theme(self) -> None:
        crawl = self._crawl
        foreign = crawl.foreign.keys() & crawl.required
        unread = {path for path in foreign if not crawl.foreign[path].is_error_page}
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
