"""Fetching the pages that list members by letter, for a site that has no search index."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from inv_builder.core.model import RECORDS, Kind
from inv_builder.core.report import Report
from inv_builder.generators.doxygen.indexes import member_lists
from inv_builder.generators.doxygen.merge.catalogue import Catalogue
from inv_builder.generators.doxygen.model import page_names
from inv_builder.sources.base import Document, Source

_LETTER_ANCHOR = re.compile(r'id="?index_')
_COMMON = ("func", "vars", "type", "enum", "eval")


class _Family(NamedTuple):
    name: str
    compounds: frozenset[Kind]  # whose members it holds
    suffixes: tuple[str, ...]


_FAMILIES = [
    _Family("functions", RECORDS, (*_COMMON, "rela", "prop", "evnt")),
    _Family("namespacemembers", frozenset({Kind.NAMESPACE}), _COMMON),
    _Family("globals", frozenset({Kind.FILE}), (*_COMMON, "defs")),
]


class MemberListCrawl:
    def __init__(
        self, root: Source, extension: str, catalogue: Catalogue, report: Report, is_sound: Callable[[Document], bool]
    ) -> None:
        self._is_sound = is_sound
        self._root = root
        self._extension = extension
        self._catalogue = catalogue
        self._report = report
        self._menus = "".join(menu.text for menu in root.documents(["menudata.js", "navtreedata.js"]))

    def read(self) -> set[Kind]:
        """Read the lists, and return the kinds of compound whose members no list holds."""
        # A grouped global is in no list if its file is undocumented, and a listed concept may have no page.
        unlisted = {Kind.GROUP, Kind.ENUM, Kind.CONCEPT}
        for family in _FAMILIES:
            if not self._read_family([f"{family.name}_{suffix}" for suffix in family.suffixes]):
                unlisted |= family.compounds
        return unlisted

    def _read_family(self, stems: list[str]) -> bool:
        """Read one family of lists, and tell whether they were all there. A long list has a page for each letter."""
        first_pages = self._pages(stem + self._extension for stem in stems)
        for page in first_pages:
            self._menus += "".join(f'"{link}"' for link in member_lists.menu_links(page))
        are_named = [self._learn_letters(page) for page in first_pages]

        unread = self._named_pages(stems) - {page.path for page in first_pages}
        is_whole = bool(first_pages) and all(are_named)
        for page in [*first_pages, *self._pages(sorted(unread))]:
            self._report.used(member_lists.READER.title)
            self._catalogue.add(member_lists.read(page, self._catalogue.context(self._report)))
            unread.discard(page.path)
            if member_lists.is_overwritten(page):
                is_whole = False
        return is_whole and not unread

    def _pages(self, paths: Iterable[str]) -> list[Document]:
        return list(filter(self._is_sound, self._root.documents(paths)))

    def _learn_letters(self, page: Document) -> bool:
        """Find a list's other pages, and tell whether they are known.

        If it links to none, the side bar may name them.
        """
        stem = page_names.stem_of(page.path)
        if f"{stem}_" in self._menus or len(_LETTER_ANCHOR.findall(page.text)) != 1:
            return True
        script = self._root.text(f"{stem}.js") or ""
        self._menus += script
        return bool(script) or f'"{page.path}#' in self._menus

    def _named_pages(self, stems: list[str]) -> set[str]:
        any_stem = "|".join(stems)
        link = (
            rf'"(?P<page>(?:{any_stem})(?:_[^"#/]{{1,16}})?{re.escape(self._extension)})[#"]'  # "globals_func_c.html#
        )
        return set(re.findall(link, self._menus))
