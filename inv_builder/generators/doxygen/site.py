"""Reading a Doxygen site that has no tag file: which files to ask for, and in what order.

There is no listing and each file may cost a request. So the lists of compounds come first, then the search index or
else the lists of members, and a compound's own page only to settle what they leave open.
"""

from inv_builder.core.addresses import page_of
from inv_builder.core.model import RECORDS, Kind, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.doxygen import compound_lists, compound_page, open_questions, page_names
from inv_builder.generators.doxygen.catalogue import Catalogue
from inv_builder.generators.doxygen.member_list_crawl import MemberListCrawl
from inv_builder.generators.doxygen.navtree_crawl import NavtreeCrawl
from inv_builder.generators.doxygen.search_crawl import SearchCrawl
from inv_builder.sources.base import Source

_FEW_CLASSES = 500  # where no page shows the hierarchy, this many pages are worth reading for base classes


class Site:
    def __init__(self, root: Source, extension: str, catalogue: Catalogue, report: Report) -> None:
        self._root = root
        self._extension = extension
        self._catalogue = catalogue
        self._report = report
        self._context = catalogue.context(report)
        self._lists_read: set[str] = set()

    def read(self, needs_bases: bool) -> None:
        list_pages = [stem + self._extension for stem in compound_lists.LISTS]
        self._root.prefetch(list_pages)
        search = SearchCrawl(self._root, self._catalogue, self._report)
        self._read_compound_lists(list_pages)
        tree = NavtreeCrawl(self._root, self._catalogue, self._report, self._lists_read, search.is_announced())
        tree.read()

        has_search = search.is_announced() and search.read(self._extension, "files" in self._lists_read)
        unlisted: set[Kind] = set()
        if not has_search:
            unlisted = MemberListCrawl(self._root, self._extension, self._catalogue, self._report).read()
        wanted = unlisted - {Kind.CLASS}  # a class has a short list of its members
        if self._should_read_bases(needs_bases):
            wanted |= RECORDS
        self._read_front_page()

        gaps = open_questions.Gaps(wanted, Kind.CLASS in unlisted, has_search)
        if missing := open_questions.settle(self._root, self._catalogue, self._context, gaps):
            self._catalogue.add(member for member in tree.members if page_of(member.address) in missing)
            self._report.warn(
                f"{self._root.name(min(missing))}: missing, though the site's indexes name it ({len(missing):,} such "
                "in all), so kinds or overloads may be lost. Restore the pages, or leave their rows out with --verify."
            )

    def _read_compound_lists(self, paths: list[str]) -> None:
        for page in self._root.documents(paths):
            if compound_lists.READER.recognises(page.text):  # else a page of the project's own by that name
                self._report.used(compound_lists.READER.title)
                self._lists_read.add(page_names.stem_of(page.path))
                self._catalogue.add(compound_lists.read(page, self._context))

    def _should_read_bases(self, needs_bases: bool) -> bool:
        if "hierarchy" in self._lists_read:
            return False
        if needs_bases:
            return True
        records = of_kind(self._catalogue.by_address.values(), *RECORDS)
        if not of_kind(records, Kind.CLASS):
            return False
        if len(records) > _FEW_CLASSES:
            self._report.note("the site has no class hierarchy; --inherited reads base classes from every class")
            return False
        return True

    def _read_front_page(self) -> None:
        page = self._root.document("index" + self._extension)
        if page and (title := compound_page.title_of(page.text)):
            self._catalogue.add([page_names.label(Kind.PAGE, page.path, title)])
