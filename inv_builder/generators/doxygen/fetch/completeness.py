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
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.generators.doxygen.pages import lists
from inv_builder.generators.doxygen.pages.compound import CompoundPage
from inv_builder.sources.base import Document

_FIRST_WORD = re.compile(r"[^\W_]++")
_STRAY_SHARE = 0.01


class Completeness:
    """Holds a site's pages against its indexes, and reports where they disagree."""

    def __init__(self, crawl: CompoundCrawl, evidence: Evidence) -> None:
        self._root = crawl.root
        self._crawl = crawl
        self._evidence = evidence
        self.listed: set[str] = set()  # the pages that must be of one build

    def add_list(self, page: Document, compounds: list[Mention]) -> None:
        """Note the pages that a list names, and which of them the site must have."""
        stem = page_names.stem_of(page.path)
        if stem != "hierarchy":  # which links to undocumented bases too
            for compound in compounds:
                self.listed.add(page_of(compound.address))
                if compound.kind in SCOPES or compound.kind is Kind.GROUP:
                    self._crawl.required.add(compound.address)
                elif compound.kind in (Kind.FILE, Kind.PAGE):
                    self._crawl.expected.add(compound.address)
        if stem == "concepts":
            self._crawl.expected.update(lists.described(page))

    def settle(self, search: SearchCrawl | None, is_complete: bool) -> None:
        """Report the pages that are missing, of another build, or about another thing."""
        crawl = self._crawl
        crawl.expected |= self._documented_concepts(search)
        crawl.expected.update(filter(page_names.is_member_page, crawl.missing))
        crawl.report_faults()
        crawl.report_mixed_builds(self.listed)
        if not (is_complete and crawl.lacks_most()):
            self._evidence.missing.update(filter(crawl.is_gone, crawl.missing))
        for page in list(self._comparison().wrong_pages()):
            crawl.report_wrong_page(page.path, "the page of that class", f'the page "{page.title}"')
        crawl.drop_lost_pages()

    def _comparison(self, paths: Collection[str] | None = None) -> "_Comparison":
        """Compare the indexes with those of these pages that were read, or with all."""
        pages = self._crawl.pages
        if paths is not None:
            pages = {path: page for path, page in pages.items() if path in paths}
        return _Comparison(self._evidence.as_read(), pages)

    def added_names(self, paths: set[str]) -> list[str]:
        """Return the names that these pages document, and that no index puts there."""
        return [name for _, name in self._comparison(paths).not_in_indexes()]

    def lacking_names(self, paths: set[str]) -> list[str]:
        """Return the names that the indexes put on these pages, and that are not there. A missing page counts too."""
        names = [mention.name for mention in self._comparison(paths).not_on_pages()]
        names += paths & self._crawl.missing
        return names

    def do_indexes_lack_names(self) -> bool:
        """Tell whether the pages that were read document more than a stray name that no index has."""
        indexed = {mention.name for mention in self._evidence.as_read()}
        documented = []
        for page in self._crawl.pages.values():
            for member in page.bodies[0].detailed_members():
                if member.text is not Text.BARE and member.name.isidentifier():
                    documented.append(member.name)
        unindexed = [name for name in documented if name not in indexed]
        return len(unindexed) > _STRAY_SHARE * len(documented)

    def _documented_concepts(self, search: SearchCrawl | None) -> set[str]:
        """Return the concepts that must have a page. The lists also link those without a comment, which have none."""
        concepts = {concept.address for concept in of_kind(self._evidence.tagged, Kind.CONCEPT)}
        if search:
            listed = of_kind(self._evidence.catalogue.by_address.values(), Kind.CONCEPT)
            concepts |= {concept.address for concept in listed} & search.addresses
        return concepts

    def spare_requests(self, search: SearchCrawl | None) -> None:
        """Tell a server's folder which pages agree with the indexes, so that none of those is asked for twice."""
        if self._root.is_local:
            return
        comparison = self._comparison()
        if not comparison.has_members():
            return
        disputes = comparison.disputes()
        undisputed = self._crawl.asked - {self._crawl.front_page, *disputes}
        self._root.consistent(map(unquote, undisputed))
        if search:
            disputed_names = chain.from_iterable(disputes.values())
            self._root.consistent(search.files_without(disputed_names))

    def note_dead_functions(self, tag_file: str) -> None:
        """Tell the user if the tag file names functions that the pages do not have."""
        dead = set()
        for function in of_kind(self._evidence.tagged, *FUNCTIONS):
            path, _, anchor = function.address.partition("#")
            page = self._crawl.pages.get(path)
            if path in self._crawl.missing or (page and not page.has(anchor)):
                dead.add(function.address)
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
            for member in page.bodies[0].detailed_members():
                if member.address not in addresses:
                    yield path, member.name

    def wrong_pages(self) -> Iterator[CompoundPage]:
        """Yield the pages that stand in the place of a class's, and have neither its name nor any of its members."""
        for record in of_kind(self._indexed, *RECORDS):
            page = self._pages.get(record.address)
            word = _FIRST_WORD.search(record.name)
            if page is None or word is None or not page.title:
                continue
            if word[0].lower() in page.title.lower():
                continue
            anchors = self._anchors.get(record.address)
            if anchors and not any(map(page.has, anchors)):
                yield page
