"""Reading a Doxygen site: which files to ask for, and in what order.

The pages decide, but there is no listing of them, and each may cost a request. So the indexes come first and name the
pages. Then all pages are read; or, of a large site on a server, only those that settle what the indexes leave open.
"""

import posixpath

from inv_builder.core.addresses import page_of
from inv_builder.core.model import RECORDS, Kind, Project, of_kind
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.generators.crawl import page_limit
from inv_builder.generators.doxygen.fetch import detection, open_questions, tag_files
from inv_builder.generators.doxygen.fetch.completeness import Completeness
from inv_builder.generators.doxygen.fetch.compound_pages import PageCrawl
from inv_builder.generators.doxygen.fetch.letter_pages import MemberListCrawl
from inv_builder.generators.doxygen.fetch.navtree_scripts import NavtreeCrawl
from inv_builder.generators.doxygen.fetch.open_questions import Gaps
from inv_builder.generators.doxygen.fetch.search_files import SearchCrawl
from inv_builder.generators.doxygen.indexes import search_data, tag_file
from inv_builder.generators.doxygen.merge.evidence import Evidence
from inv_builder.generators.doxygen.model import page_names, page_tree
from inv_builder.generators.doxygen.model.mentions import Context, Mention
from inv_builder.generators.doxygen.pages import lists
from inv_builder.sources.base import Document, OptionalFiles, Source

_FEW_CLASSES = 500  # where no page shows the hierarchy, this many are worth reading for base classes


class DoxygenSite:
    def __init__(self, root: Source, extension: str, evidence: Evidence, options: Options, report: Report) -> None:
        self._root = root
        self._extension = extension
        self._front_page = "index" + extension
        self._evidence = evidence
        self._catalogue = evidence.catalogue
        self._options = options
        self._report = report
        self._crawl = PageCrawl(root, extension, report)
        self._limit = page_limit(root, options)
        self._tag_file = ""
        self._search: SearchCrawl | None = None
        self._lists_read: set[str] = set()
        self._in_menus = detection.named_files(root, self._front_page)
        self._indexes = OptionalFiles(root, self._in_menus)
        self._completeness = Completeness(self._crawl, evidence)
        self._crawl.required |= self._in_menus & {self._front_page}

    def read(self, project: Project) -> bool:
        """Read the site, and tell whether every page was read."""
        is_covered = False
        for document in tag_files.tag_files_near(OptionalFiles(self._root), self._front_page, project):
            is_covered |= self._read_tag_file(document)
        is_complete = self._read_beside_tag_file() if is_covered else self._read_from_indexes()
        self._completeness.settle(self._search, is_complete)
        self._completeness.note_dead_functions(self._tag_file)
        self._evidence.add_pages(self._crawl.pages.values())
        return is_complete

    def _read_tag_file(self, document: Document) -> bool:
        """Read a tag file if it is this site's, and tell whether it was that and whole."""
        trial = Report()
        mentions = tag_file.read(document, Context(trial))
        if not tag_files.fits(mentions, self._root):
            self._report.note(f"ignored {document.name}: its addresses do not fit this site")
            return False
        self._evidence.tagged += mentions
        self._tag_file = document.name
        self._report.used(f"{tag_file.READER.title} {posixpath.basename(document.path)}")
        self._report.absorb(trial)
        return not trial.warnings

    def _read_beside_tag_file(self) -> bool:
        if self._limit is not None and self._crawl.size_of(self._named_pages()) > self._limit:
            return False
        self._evidence.is_tag_file_main = True
        self._read_compound_lists()
        return self._crawl.read_all(self._named_pages(), self._limit)

    def _read_from_indexes(self) -> bool:
        self._root.prefetch(self._list_pages())
        search = self._search = SearchCrawl(self._root, self._indexes, self._catalogue, self._report)
        self._read_compound_lists()
        tree = NavtreeCrawl(self._root, self._catalogue, self._report, self._lists_read, search.is_announced())
        before_tree = set(self._catalogue.by_address)
        tree.read(self._indexes)
        self._crawl.maybe_hand_written |= self._tabs(before_tree)
        has_search = search.is_announced() and search.read(self._extension, "files" in self._lists_read)
        if not search.is_announced() and self._has_lost_search_tables():
            name = self._root.name(search_data.TABLES)
            self._report.warn(f"{name}: missing or cut short, so the search index was not read. Restore the file.")
        unlisted: set[Kind] = set()
        if not has_search:
            unlisted = MemberListCrawl(
                self._indexes, self._extension, self._catalogue, self._report, self._is_sound
            ).read()
        self._read_front_page()

        is_complete = self._crawl.read_all(self._named_pages(), self._limit)
        if is_complete:
            for fault in search.faults[:1]:  # the pages cover its names, but not the order of overloads
                self._report.warn(str(fault))
        else:
            for fault in (*tree.faults, *search.faults):
                raise fault
            if self._should_read_bases():
                unlisted |= RECORDS
            open_questions.settle(self._catalogue, self._crawl, Gaps(unlisted, has_search))
        self._catalogue.add(member for member in tree.members if page_of(member.address) in self._crawl.missing)
        return is_complete

    def _has_lost_search_tables(self) -> bool:
        return search_data.TABLES in self._in_menus and self._indexes.read("search/all_0.js") is not None

    def _list_pages(self) -> list[str]:
        return [stem + self._extension for stem in lists.LISTS]

    def _tabs(self, listed: set[str]) -> set[str]:
        """Return the pages that only the navigation tree names. A layout can put any page there."""
        pages = of_kind(self._catalogue.by_address.values(), Kind.PAGE)
        return {page.address for page in pages} - listed

    def _read_compound_lists(self) -> None:
        unread = self._in_menus & set(self._list_pages())
        self._crawl.required |= unread
        self._crawl.maybe_hand_written.add("examples" + self._extension)  # a usual name for a tab of the project's own
        for page in self._indexes.documents(self._list_pages()):
            unread.discard(page.path)
            if not self._is_sound(page):
                continue
            compounds = lists.read_if_list(page, self._catalogue.context(self._report))
            if compounds is not None:
                self._add_list(page, compounds)
            elif page.path in self._in_menus:  # a page of the project's own by that name, unless it is cut
                page_tree.parse(page, self._report)
        self._crawl.missing |= unread

    def _is_sound(self, index: Document) -> bool:
        """Tell whether a list is of this build. One that no menu names may be left from an earlier one."""
        if index.path in self._in_menus:
            self._completeness.listed.add(index.path)
            return self._crawl.accepts_list(index)
        build = detection.build_of(self._root.text(self._front_page) or "")
        return not (build and self._in_menus) or detection.build_of(index.text) == build

    def _add_list(self, page: Document, compounds: list[Mention]) -> None:
        self._report.used(lists.READER.title)
        self._lists_read.add(page_names.stem_of(page.path))
        self._catalogue.add(compounds)
        self._completeness.add_list(page, compounds)

    def _read_front_page(self) -> None:
        for page in self._crawl.read([self._front_page]):
            if page.title:
                self._catalogue.add([page_names.label(Kind.PAGE, page.path, page.title)])

    def _named_pages(self) -> set[str]:
        addresses = [mention.address for mention in self._evidence.tagged]
        addresses += self._catalogue.by_address
        pages = {self._front_page, *map(page_of, addresses)} - {""}
        for page in self._crawl.pages.values():
            pages |= self._crawl.linked_from(page)
        return pages

    def _should_read_bases(self) -> bool:
        if "hierarchy" in self._lists_read:
            return False
        if self._options.inherited:
            return True
        records = of_kind(self._catalogue.by_address.values(), *RECORDS)
        if not of_kind(records, Kind.CLASS):
            return False
        if len(records) > _FEW_CLASSES:
            self._report.note("the site has no class hierarchy; --inherited reads base classes from every class")
            return False
        return True
