"""Reading a Doxygen site: which files to ask for, and in what order.

The pages decide, but there is no listing of them, and each may cost a request. So the indexes come first and name the
pages. Then all pages are read; or, of a large site on a server, only those that settle what the indexes leave open.
"""

from inv_builder.core.addresses import page_of
from inv_builder.core.model import RECORDS, SCOPES, Kind, Project, of_kind
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.generators.crawl import page_limit
from inv_builder.generators.doxygen import compound_lists, open_questions, page_names, tag_file, tag_finder
from inv_builder.generators.doxygen.evidence import Evidence
from inv_builder.generators.doxygen.member_list_crawl import MemberListCrawl
from inv_builder.generators.doxygen.navtree_crawl import NavtreeCrawl
from inv_builder.generators.doxygen.open_questions import Gaps
from inv_builder.generators.doxygen.page_crawl import PageCrawl
from inv_builder.generators.doxygen.reader import Context
from inv_builder.generators.doxygen.search_crawl import SearchCrawl
from inv_builder.sources.base import Document, Source

_FEW_CLASSES = 500  # where no page shows the hierarchy, this many are worth reading for base classes
# A sound site has dead links to concepts, and to classes in its search index. It may be published without its files.
_ALWAYS_WITH_PAGE = (*SCOPES, Kind.GROUP)


class Site:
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
        self._lists_read: set[str] = set()
        self._expected_pages: set[str] = set()

    def read(self, project: Project) -> bool:
        """Whether every page was read."""
        is_covered = False
        for document in tag_finder.tag_files_near(self._root, self._front_page, project):
            is_covered |= self._read_tag_file(document)
        is_complete = self._read_beside_tag_file() if is_covered else self._read_from_indexes()
        self._account_for_missing_pages()
        self._evidence.add_pages(self._crawl.pages.values())
        return is_complete

    def _read_tag_file(self, document: Document) -> bool:
        """Whether the file is this site's, and whole."""
        trial = Report()
        mentions = tag_file.read(document, Context(trial))
        if not tag_finder.fits(mentions, self._root):
            self._report.note(f"ignored {document.name}: its addresses do not fit this site")
            return False
        self._evidence.tagged += mentions
        self._report.used(f"{tag_file.READER.title} {document.path}")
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
        search = SearchCrawl(self._root, self._catalogue, self._report)
        self._read_compound_lists()
        tree = NavtreeCrawl(self._root, self._catalogue, self._report, self._lists_read, search.is_announced())
        tree.read()
        has_search = search.is_announced() and search.read(self._extension, "files" in self._lists_read)
        unlisted: set[Kind] = set()
        if not has_search:
            unlisted = MemberListCrawl(self._root, self._extension, self._catalogue, self._report).read()
        self._read_front_page()

        is_complete = self._crawl.read_all(self._named_pages(), self._limit)
        if not is_complete:
            for fault in (*tree.faults, *search.faults):
                raise fault
            if self._should_read_bases():
                unlisted |= RECORDS
            open_questions.settle(self._catalogue, self._crawl, Gaps(unlisted, has_search))
        self._catalogue.add(member for member in tree.members if page_of(member.address) in self._crawl.missing)
        return is_complete

    def _list_pages(self) -> list[str]:
        return [stem + self._extension for stem in compound_lists.LISTS]

    def _read_compound_lists(self) -> None:
        for page in self._root.documents(self._list_pages()):
            if compound_lists.READER.recognises(page.text):  # else a page of the project's own by that name
                self._report.used(compound_lists.READER.title)
                stem = page_names.stem_of(page.path)
                compounds = list(compound_lists.read(page, self._catalogue.context(self._report)))
                self._lists_read.add(stem)
                self._catalogue.add(compounds)
                if stem != "hierarchy":  # which links to undocumented bases too
                    self._expected_pages.update(each.address for each in of_kind(compounds, *_ALWAYS_WITH_PAGE))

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

    def _account_for_missing_pages(self) -> None:
        if lost := self._crawl.missing & self._expected_pages:
            self._report.warn(self._crawl.describe_loss(lost))
        if not self._crawl.lacks_most():
            self._evidence.missing |= self._crawl.missing
