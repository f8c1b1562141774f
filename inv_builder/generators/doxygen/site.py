"""Reading a Doxygen site: which files to ask for, and in what order.

The pages decide, but there is no listing of them, and each may cost a request. So the indexes come first and name the
pages. Then all pages are read. By URL, the indexes may stand as an outline until pages are asked for.
"""

import posixpath
from collections.abc import Collection, Sequence
from itertools import filterfalse
from urllib.parse import unquote

from msgspec.structs import replace

from inv_builder.core.addresses import page_of
from inv_builder.core.model import ALL_PAGES, LABELS, Kind, NameLists, Project, Symbol, of_kind
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.generators.crawl import needs_all_pages
from inv_builder.generators.doxygen.fetch import detection, tag_files
from inv_builder.generators.doxygen.fetch.completeness import Completeness
from inv_builder.generators.doxygen.fetch.compound_pages import CompoundCrawl
from inv_builder.generators.doxygen.fetch.letter_pages import IN_CLASSES, OUTSIDE_CLASSES, MemberListCrawl
from inv_builder.generators.doxygen.fetch.navtree_scripts import NavtreeCrawl
from inv_builder.generators.doxygen.fetch.neighbours import report_lack_of_api, report_neighbours
from inv_builder.generators.doxygen.fetch.search_files import SearchCrawl
from inv_builder.generators.doxygen.fetch.source_listings import ListingCrawl
from inv_builder.generators.doxygen.indexes import search_data, tag_file
from inv_builder.generators.doxygen.merge.evidence import Evidence
from inv_builder.generators.doxygen.model import page_names, page_tree
from inv_builder.generators.doxygen.model.links import OTHER_SITE
from inv_builder.generators.doxygen.model.mentions import IndexContext, Mention
from inv_builder.generators.doxygen.pages import lists
from inv_builder.generators.plain_links import PlainLinks
from inv_builder.sources.base import Document, OptionalFiles

_FILES_TO_CONFIRM = 2
_SAMPLED_PAGES = 8
_FOREIGN_FOR_EACH_OWN = 9  # entries in the indexes, from which on a site is mostly the manual of others


class DoxygenSite:
    """Reads one site's indexes and pages into the evidence."""

    def __init__(self, root: PlainLinks, extension: str, evidence: Evidence, options: Options, report: Report) -> None:
        self._root = root
        self._extension = extension
        self._front_page = "index" + extension
        self._evidence = evidence
        self._catalogue = evidence.catalogue
        self._catalogue.spelling_of = root.spelling_of
        self._options = options
        self._report = report
        self._crawl = CompoundCrawl(root, extension, report, options.detail)
        self.descriptions = self._crawl.descriptions
        self._tag_file = ""  # as messages call it
        self._tag_path = ""
        self._search: SearchCrawl | None = None
        self._member_lists: list[str] = []  # the pages that were read
        self._lists_read = self._crawl.lists
        self._in_menus = detection.named_files(root, self._front_page)
        self._indexes = OptionalFiles(root, self._in_menus)
        self._completeness = Completeness(self._crawl, evidence)
        self._listings = ListingCrawl(self._crawl, evidence)
        self._crawl.required |= self._in_menus & {self._front_page}
        self._are_names_indexed: bool | None = None  # until further pages are read
        self.is_complete = False

    def read(self, project: Project) -> None:
        """Read the indexes, and then all pages unless the site is to stay an outline."""
        self._root.prefetch(self._list_pages())
        self._indexes.read("annotated" + self._extension)  # whose links show how the host spells pages
        is_covered = False
        root = OptionalFiles(self._root)
        for file in tag_files.tag_files_near(root, self._front_page, project):
            with self._report.reading_index(file.name):
                document = file.document()._replace(path=tag_files.path_from(root, file))
                is_covered |= self._read_tag_file(document)
        if is_covered:
            self._read_beside_tag_file()
        else:
            self._read_from_indexes()
        self._hand_over_pages()
        if self.is_complete:
            self._completeness.spare_requests(self._search)
            self._completeness.note_dead_functions(self._tag_file)
            foreign_links = self._report.skipped.get(OTHER_SITE, 0)
            if self._crawl.pages and not self._declares_something():
                report_lack_of_api(self._crawl, has_foreign_links=bool(foreign_links))
            elif foreign_links > _FOREIGN_FOR_EACH_OWN * len(self._catalogue.by_address):
                report_neighbours(self._crawl)

    def _declares_something(self) -> bool:
        for page in self._crawl.pages.values():
            if any(body.listed or body.unlisted or body.compounds for body in page.bodies):
                return True
        kinds = {mention.kind for mention in self._evidence.as_read()}
        return not kinds <= {*LABELS, Kind.DIRECTORY}

    def read_pages(self, pages: Collection[str]) -> None:
        """Add pages to the outline. If one disagrees with the indexes, a new build may have been published since."""
        new = set(pages) - self._crawl.asked
        self._crawl.read(new)
        fetched = {page for page in new if self._root.is_fresh(unquote(page))}
        if lacking := self._completeness.lacking_names(fetched):
            self._root.confirm(self._indexes_of(lacking))
        if added := self._completeness.added_names(fetched):
            self._root.confirm(filterfalse(self._root.is_fresh, self._indexes_of(added)))
        self._hand_over_pages()

    def is_small(self) -> bool:
        """Tell whether the site names few pages."""
        return self._crawl.are_few(self._named_pages())

    def do_indexes_lack_names(self) -> bool:
        """Tell whether the pages of an outline have shown that its indexes lack names."""
        return not self.is_complete and not self.are_names_indexed

    @property
    def are_names_indexed(self) -> bool:
        """Whether the indexes have the names on the pages that were read, and so can stand in for a lost one."""
        if self._are_names_indexed is None:
            self._are_names_indexed = not self._completeness.do_indexes_lack_names()
        return self._are_names_indexed

    def pages_for_unknown_names(self, symbols: list[Symbol]) -> list[str]:
        """Return where to look for a name that the indexes lack.

        Under some settings they lack many. Until the pages show that, a few serve as a sample.
        """
        holders = of_kind(symbols, Kind.GROUP, Kind.FILE, Kind.NAMESPACE)
        homes = sorted({holder.address for holder in holders})
        if self.do_indexes_lack_names():
            return [*homes, ALL_PAGES]
        if len(self._crawl.asked.intersection(homes)) >= _SAMPLED_PAGES:
            return []
        return homes[:: len(homes) // _SAMPLED_PAGES + 1]

    def pages_without(self, symbols: list[Symbol]) -> set[str]:
        """Return the pages that the site names and that none of the symbols is on, such as those of folders."""
        with_symbols = {page_of(symbol.address) for symbol in symbols}
        return self._named_pages() - with_symbols - self._crawl.missing

    def name_lists(self) -> NameLists:
        """Return the indexes in which a new name would show."""
        have_members = not self.do_indexes_lack_names()
        if self._search is None:
            return NameLists([self._tag_file], {}, have_members)
        general = ["annotated" + self._extension, search_data.TABLES, *self._member_lists]
        by_initial = {letter: self._root.name(path) for letter, path in self._search.files_by_letter().items()}
        return NameLists(list(map(self._root.name, general)), by_initial, have_members and bool(self._search.addresses))

    def _indexes_of(self, names: list[str]) -> list[str]:
        """Return a few indexes, of which one would differ in a build that has changed these names."""
        if self._tag_path:
            return [self._tag_path]
        by_letter = self._search.files_with(names)[:_FILES_TO_CONFIRM] if self._search else []
        return [*by_letter, self._front_page, "annotated" + self._extension]

    def _hand_over_pages(self) -> None:
        self._are_names_indexed = None
        self._completeness.settle(self._search, self.is_complete)
        self._evidence.add_pages(self._crawl.pages.values())
        self._listings.read(are_scopes_indexed=bool(self._search and self._search.addresses))

    def _read_tag_file(self, document: Document) -> bool:
        """Read a tag file if it is this site's, and tell whether it was that and whole."""
        trial = self._report.scratch()
        mentions = tag_file.read(document, IndexContext(trial))
        if not tag_files.fits(mentions, self._root):
            self._report.note(f"ignored {document.name}: its addresses do not fit this site")
            return False
        self._evidence.tagged += map(self._as_links_spell_it, mentions) if self._root.has_respelled else mentions
        self._tag_file, self._tag_path = document.name, document.path
        self._report.used(f"{tag_file.READER.title} {posixpath.basename(document.path)}")
        self._report.absorb(trial)
        return not trial.warnings and not trial.lost

    def _as_links_spell_it(self, mention: Mention) -> Mention:
        members = tuple(map(self._root.spelling_of, mention.members))
        return replace(mention, address=self._root.spelling_of(mention.address), members=members)

    def _read_beside_tag_file(self) -> None:
        self._evidence.is_tag_file_main = True
        self._read_compound_lists()
        if needs_all_pages(self._root, self._options, self._report):
            self._read_all_pages()

    def _read_all_pages(self) -> None:
        self._crawl.read_all(self._named_pages())
        self.is_complete = True

    def _read_from_indexes(self) -> None:
        """Read a site that has no tag file, or none that is whole."""
        search = self._search = SearchCrawl(self._root, self._indexes, self._catalogue, self._report)
        self._read_compound_lists()
        tree = NavtreeCrawl(self._root, self._catalogue, self._report, self._lists_read, search.is_announced())
        before_tree = set(self._catalogue.by_address)
        tree.read(self._indexes)
        self._crawl.maybe_hand_written |= self._tabs(before_tree)

        has_search = search.is_announced() and search.read(self._extension)
        if has_search:
            search.read_kinds_of_compounds("files" in self._lists_read)
        else:
            self._note_lost_search(search)
            are_classes_listed = "annotated" in self._lists_read
            self._read_member_lists(OUTSIDE_CLASSES if are_classes_listed else (*IN_CLASSES, *OUTSIDE_CLASSES))
        self._read_front_page()

        if not self._has_outline(has_search) or needs_all_pages(self._root, self._options, self._report):
            self._read_all_pages()
        self._stand_in_for_unread_pages(search if has_search else None)

        if not self.is_complete:
            for fault in (*tree.faults, *search.faults):
                self._report.fail(fault.name, fault)
        elif search.faults:
            self._report.note(f"{search.faults[0].cause}; the pages were read in its place")
        self._catalogue.add(member for member in tree.members if page_of(member.address) in self._crawl.missing)

    def _has_outline(self, has_search: bool) -> bool:
        """Tell whether the indexes say enough about where the names are.

        If none lists the groups' members, a struct would take the link of a group's typedef of the same name.
        """
        kinds = {mention.kind for mention in self._catalogue.by_address.values()}
        has_unlisted_groups = Kind.GROUP in kinds and not has_search and not self._member_lists
        if has_unlisted_groups and self._is_read_whole_for_a_miss():
            return False
        return not kinds.issubset(LABELS)

    def _is_read_whole_for_a_miss(self) -> bool:
        return self._options.grows and not self.is_complete and self.is_small()

    def _stand_in_for_unread_pages(self, search: SearchCrawl | None) -> None:
        """Read the indexes that only repeat what the pages say, if some pages were not read."""
        lacks_pages = self._crawl.missing or self._crawl.foreign or self._report.lost or self._report.warnings
        if self.is_complete and not lacks_pages:
            return
        if search is None:
            # A small site is spared these: a member is found on its class's page, or else when all pages are read.
            if "annotated" in self._lists_read and not self._is_read_whole_for_a_miss():
                self._read_member_lists(IN_CLASSES)
        elif self.is_complete or not self._options.grows:  # else each page tells the kinds once it is needed
            search.read_kinds_of_members()

    def _read_member_lists(self, stems: Sequence[str]) -> None:
        crawl = MemberListCrawl(self._indexes, self._extension, self._catalogue, self._report, self._is_sound)
        self._member_lists += crawl.read(stems)

    def _note_lost_search(self, search: SearchCrawl) -> None:
        if not search.is_announced() and self._has_lost_search_tables():
            name = self._root.name(search_data.TABLES)
            self._report.warn(f"{name}: missing or cut short, so the search index was not read. Restore the file.")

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
            if self._is_sound(page):
                with self._report.reading_index(page.name):
                    self._read_list(page)
        self._crawl.missing |= unread

    def _read_list(self, page: Document) -> None:
        compounds = lists.read_if_list(page, self._catalogue.context(self._report))
        if compounds is not None:
            self._add_list(page, compounds)
        elif page.path in self._in_menus:  # a page of the project's own by that name, unless it is cut
            page_tree.parse(page, self._report)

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
        if page_names.stem_of(page.path) == "files":
            self._listings.known |= lists.listings_in(page)
        self._completeness.add_list(page, compounds)

    def _read_front_page(self) -> None:
        for page in self._crawl.read([self._front_page]):
            if page.title:
                label = page_names.label(Kind.PAGE, page.path, page.title)
                self._catalogue.add([label])

    def _named_pages(self) -> set[str]:
        """Return all pages that the indexes name, or that the pages read so far link to."""
        addresses = [mention.address for mention in self._evidence.tagged]
        addresses += self._catalogue.by_address
        pages = {self._front_page, *map(page_of, addresses)} - {""}
        for page in self._crawl.pages.values():
            pages |= self._crawl.linked_from(page)
        return pages
