"""Fetching the scripts of a site's navigation tree, as far as they can add to its lists."""

import re
from collections.abc import Container

from inv_builder.core.addresses import anchor_of
from inv_builder.core.errors import MissingIndexError
from inv_builder.core.model import MEMBERS, Kind
from inv_builder.core.report import Report
from inv_builder.generators.doxygen.indexes import navtree
from inv_builder.generators.doxygen.indexes.navtree import Branch, Script, TreePosition
from inv_builder.generators.doxygen.merge.catalogue import Catalogue
from inv_builder.generators.doxygen.model import page_names
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.sources.base import Document, Source

_TOP = re.compile(r"\bNAVTREE\s*=")


class NavtreeCrawl:
    """Fetches the navigation tree, and adds its pages, its sections and the compounds that no list gave.

    Its members are kept apart, because some have dead links.
    """

    def __init__(
        self, root: Source, catalogue: Catalogue, report: Report, lists_read: Container[str], has_search: bool
    ) -> None:
        self._root = root
        self._catalogue = catalogue
        self._report = report
        self._context = catalogue.context(report)
        self._lists_read = lists_read
        self._has_search = has_search
        self._listed = set(catalogue.by_address)
        self._asked: set[str] = set()
        self.members: list[Mention] = []
        self.faults: list[MissingIndexError] = []  # fatal unless all pages are read

    def read(self, optional_files: Source) -> None:
        """Read the tree from its top, level by level. A site may have none."""
        top = _top(optional_files)
        if top is None:
            return
        self._report.used(navtree.READER.title)
        self._asked.add(top.path)
        level = self._walk(top, TreePosition(Branch.PAGES))
        while level:
            self._keep([item for item in level if isinstance(item, Mention)])
            level = self._follow([item for item in level if isinstance(item, Script)])

    def _walk(self, script: Document, place: TreePosition) -> list[Mention | Script]:
        items: list[Mention | Script] = []
        with self._report.reading_index(script.name):
            items += navtree.walk(script, self._context, place)
        return items

    def _keep(self, mentions: list[Mention]) -> None:
        others = []
        for mention in mentions:
            if mention.kind in MEMBERS and anchor_of(mention.address):
                self.members.append(mention)
            else:
                others.append(mention)
        self._catalogue.add(others)

    def _follow(self, scripts: list[Script]) -> list[Mention | Script]:
        """Read the scripts that are worth a request, and return the next level of the tree."""
        wanted: dict[str, Script] = {}
        for script in scripts:
            if script.path not in self._asked and self._is_worth_reading(script):
                self._asked.add(script.path)
                wanted[script.path] = script
        level: list[Mention | Script] = []
        for document in self._root.documents(sorted(wanted)):
            level += self._walk(document, wanted.pop(document.path).place)
        for script in wanted.values():
            if script.place.parent is None and not self._is_listed(script) and not self._has_search:
                self.faults.append(MissingIndexError(self._root.name(script.path), "the navigation tree"))
            self._report.skip("a script that the navigation tree names is missing")
        return level

    def _is_listed(self, script: Script) -> bool:
        return page_names.stem_of(script.page) in self._lists_read

    def _is_worth_reading(self, script: Script) -> bool:
        branch, parent = script.place
        if branch is Branch.LETTERS:
            return False
        if parent is None:
            return branch in (Branch.PAGES, Branch.GROUPS) or not self._is_listed(script)
        if parent.kind in (Kind.PAGE, Kind.SECTION):
            return True
        if script.page in self._listed:
            return False
        return parent.kind is Kind.GROUP or not self._has_search


def _top(root: Source) -> Document | None:
    for path in ("navtreedata.js", "navtree.js"):
        document = root.document(path)
        if document and _TOP.search(document.text):
            return document
    return None
