"""Checking the pages that were read against what a site's menus and indexes name."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from itertools import chain
from urllib.parse import unquote

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import FUNCTIONS, RECORDS, SCOPES, Kind, Text, of_kind
from inv_builder.generators.doxygen.fetch.compound_pages import CompoundCrawl
from inv_builder.generators.doxygen.fetch.search_files import SearchCrawl
from inv_builder.generators.doxygen.merge.evidence import Evidence
from inv_builder.generators.doxygen.model import page_names
from inv_builder.generators.doxygen.model.declarations import Mark
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.generators.doxygen.pages import lists
from inv_builder.generators.doxygen.pages.compound import CompoundPage
from inv_builder.sources.base import Document

_FIRST_WORD = re.compile(r"[^\W_]++")
_STRAY_SHARE = 0.01


class Completeness:
    def __init__(self, crawl: CompoundCrawl, evidence: Evidence) -> None:
        self._root = crawl.root
        self._crawl = crawl
        self._evidence = evidence
        self.listed: set[str] = set()  # the pages that must be of one build

    def add_list(self, page: Document, compounds: list[Mention]) -> None:
        stem = page_names.stem_of(page.path)
        if stem != "hierarchy":  # which links to undocumented bases too
            self.listed.update(page_of(each.address) for each in compounds)
            self._crawl.required.update(each.address for each in of_kind(compounds, *SCOPES, Kind.GROUP))
            self._crawl.expected.update(each.address for each in of_kind(compounds, Kind.FILE, Kind.PAGE))
        if stem == "concepts":
            self._crawl.expected.update(lists.described(page))

    def settle(self, search: SearchCrawl | None, is_complete: bool) -> None:
        """Report the pages that are missing, of another build, or about another thing."""
        crawl = self._crawl
        crawl.expected |= self._documented_concepts(search)
        crawl.report_faults()
        crawl.report_mixed_builds(self.listed)
        if not (is_complete and crawl.lacks_most()):
            self._evidence.missing.update(filter(crawl.is_gone, crawl.missing))
        for page in list(self._comparison().wrong_pages()):
            crawl.report_wrong_page(page.path, "the page of that class", f'the page "{page.title}"')
        crawl.drop_lost_pages()

    def _comparison(self, paths: Collection[str] | None = None) -> "_Comparison":
        pages = {path: page for path, page in self._crawl.pages.items() if paths is None or path in paths}
        return _Comparison([*self._evidence.tagged, *self._evidence.catalogue.by_address.values()], pages)

    def added_names(self, paths: set[str]) -> list[str]:
        """Return the names that these pages document, and that no index puts there."""
        return [name for _, name in self._comparison(paths).not_in_indexes()]

    def lacking_names(self, paths: set[str]) -> list[str]:
        """Return the names that the indexes put on these pages, and that are not there. A missing page counts too."""
        return [*(mention.name for mention in self._comparison(paths).not_on_pages()), *paths & self._crawl.missing]

    def do_indexes_lack_names(self) -> bool:
        """Tell whether the pages that were read document more than a stray name that no index has."""
        names = {mention.name for mention in (*self._evidence.tagged, *self._evidence.catalogue.by_address.values())}
        documented = []
        for page in self._crawl.pages.values():
            body = page.bodies[0]
            for member in (*body.listed, *body.unlisted):
                has_block = Mark.DETAILED in body.marks.get(member.address, ()) and member.text is not Text.BARE
                if has_block and member.name.isidentifier():
                    documented.append(member.name)
        return sum(name not in names for name in documented) > _STRAY_SHARE * len(documented)

    def _documented_concepts(self, search: SearchCrawl | None) -> set[str]:
        """Return the concepts that must have a page. The lists also link those without a comment, which have none."""
        concepts = {concept.address for concept in of_kind(self._evidence.tagged, Kind.CONCEPT)}
        if search:
            listed = of_kind(self._evidence.catalogue.by_address.values(), Kind.CONCEPT)
            concepts |= {concept.address for concept in listed} & search.addresses
        return concepts

    def spare_requests(self, search: SearchCrawl | None) -> None:
        """Tell a server's folder which pages agree with the indexes, so that none of those is asked for twice."""
        if self._root.is_local or not (comparison := self._comparison()).has_members():
            return
        disputes = comparison.disputes()
        self._root.consistent(map(unquote, self._crawl.asked - {self._crawl.front_page, *disputes}))
        if search:
            self._root.consistent(search.files_without(chain.from_iterable(disputes.values())))

    def note_dead_functions(self, tag_file: str) -> None:
        dead = set()
        for mention in of_kind(self._evidence.tagged, *FUNCTIONS):
            path, _, anchor = mention.address.partition("#")
            if path in self._crawl.missing or (path in self._crawl.pages and not self._crawl.pages[path].has(anchor)):
                dead.add(mention.address)
        if dead:
            self._crawl.report.note(
                f"the pages overrule {tag_file}, which names {len(dead):,} functions that no page has; "
                "the file may be from an earlier build"
            )


class _Comparison:
    def __init__(self, indexed: list[Mention], pages: Mapping[str, CompoundPage]) -> None:
        self._indexed = indexed
        self._pages = pages

    @cached_property
    def _anchors(self) -> dict[str, set[str]]:
        """The anchors that the indexes put on each page."""
        anchors: dict[str, set[str]] = {}
        for mention in self._indexed:
            if anchor := anchor_of(mention.address):
                anchors.setdefault(page_of(mention.address), set()).add(anchor)
        return anchors

    def has_members(self) -> bool:
        return bool(self._anchors)

    def not_on_pages(self) -> Iterator[Mention]:
        for mention in self._indexed:
            path, _, anchor = mention.address.partition("#")
            if path in self._pages and not self._pages[path].has(anchor):
                yield mention

    def disputes(self) -> dict[str, list[str]]:
        """Return, for each page, the names that only it or only an index has. A mix of two builds has such names."""
        disputes: dict[str, list[str]] = {}
        for mention in self.not_on_pages():
            disputes.setdefault(page_of(mention.address), []).append(mention.name)
        for path, name in self.not_in_indexes():
            disputes.setdefault(path, []).append(name)
        return disputes

    def not_in_indexes(self) -> Iterator[tuple[str, str]]:
        """Yield the names of the documented members that only a page has, each after that page."""
        addresses = {mention.address for mention in self._indexed}
        for path, page in self._pages.items():
            body = page.bodies[0]
            for member in (*body.listed, *body.unlisted):
                if member.address not in addresses and Mark.DETAILED in body.marks.get(member.address, ()):
                    yield path, member.name

    def wrong_pages(self) -> Iterator[CompoundPage]:
        """Yield the pages that stand in the place of a class's, and have neither its name nor any of its members."""
        for record in of_kind(self._indexed, *RECORDS):
            page = self._pages.get(record.address)
            word = _FIRST_WORD.search(record.name)
            if page is None or word is None or not page.title or word[0].lower() in page.title.lower():
                continue
            anchors = self._anchors.get(record.address)
            if anchors and not any(map(page.has, anchors)):
                yield page
