"""Holding the pages that were read against what a site's menus and indexes name."""

from itertools import chain
from urllib.parse import unquote

from inv_builder.core.addresses import page_of
from inv_builder.core.model import FUNCTIONS, SCOPES, Kind, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.doxygen import compound_lists, page_names
from inv_builder.generators.doxygen.audit import Audit
from inv_builder.generators.doxygen.evidence import Evidence
from inv_builder.generators.doxygen.page_crawl import PageCrawl
from inv_builder.generators.doxygen.reader import Mention
from inv_builder.generators.doxygen.search_crawl import SearchCrawl
from inv_builder.sources.base import Document, Source


class Accounts:
    def __init__(self, root: Source, front_page: str, crawl: PageCrawl, evidence: Evidence, report: Report) -> None:
        self._root = root
        self._front_page = front_page
        self._crawl = crawl
        self._evidence = evidence
        self._report = report
        self.expected: set[str] = set()  # the pages that a sound site has
        self.listed: set[str] = set()  # those that must be of one build
        self._extras: set[str] = set()  # their loss is a warning, however many they are

    def add_list(self, page: Document, compounds: list[Mention]) -> None:
        stem = page_names.stem_of(page.path)
        if stem != "hierarchy":  # which links to undocumented bases too
            self.listed.update(page_of(each.address) for each in compounds)
            self.expected.update(each.address for each in of_kind(compounds, *SCOPES, Kind.GROUP))
            self._extras.update(each.address for each in of_kind(compounds, Kind.FILE, Kind.PAGE))
        if stem == "concepts":
            self._extras.update(compound_lists.described(page))

    def settle(self, search: SearchCrawl | None, is_complete: bool) -> None:
        """Report the pages that are missing, of another build, or about another thing."""
        crawl = self._crawl
        crawl.account_for(self.expected, self._front_page, self._extras | self._documented_concepts(search))
        crawl.account_for_builds(self.listed - {self._front_page})
        if not crawl.lacks_most():
            self._evidence.missing |= crawl.missing
        audit = Audit([*self._evidence.tagged, *self._evidence.catalogue.by_address.values()], crawl.pages)
        for page in audit.impostors():
            self._report.wrong(self._root.name(page.path), "the page of that class", f'the page "{page.title}"')
        if audit.has_members() and not self._root.is_local:
            self._spare_requests(audit, search, is_complete)

    def _documented_concepts(self, search: SearchCrawl | None) -> set[str]:
        """The lists also link concepts that have no comment and no page. A tag file and the search index do not."""
        concepts = {concept.address for concept in of_kind(self._evidence.tagged, Kind.CONCEPT)}
        if search:
            listed = of_kind(self._evidence.catalogue.by_address.values(), Kind.CONCEPT)
            concepts |= {concept.address for concept in listed} & search.addresses
        return concepts

    def _spare_requests(self, audit: Audit, search: SearchCrawl | None, is_complete: bool) -> None:
        """When the site is checked for changes, now and by a cache."""
        pages = self._crawl.asked - {self._front_page}
        disputes = audit.disputes()
        self._root.covered_by_index(map(unquote, pages))
        self._root.consistent(map(unquote, pages - disputes.keys()))
        if search and is_complete:
            self._root.consistent(search.files_without(chain.from_iterable(disputes.values())))

    def note_dead_functions(self, tag_file: str) -> None:
        dead = set()
        for mention in of_kind(self._evidence.tagged, *FUNCTIONS):
            path, _, anchor = mention.address.partition("#")
            if path in self._crawl.missing or (path in self._crawl.pages and not self._crawl.pages[path].has(anchor)):
                dead.add(mention.address)
        if dead:
            self._report.note(
                f"the pages overrule {tag_file}, which names {len(dead):,} functions that they lack; "
                "it may be from an earlier build"
            )
