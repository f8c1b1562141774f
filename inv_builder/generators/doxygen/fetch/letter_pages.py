"""Fetching the pages that list members by letter, for a site that has no search index."""

import re
from collections.abc import Callable, Iterable, Sequence

from inv_builder.core.report import Report
from inv_builder.generators.doxygen.indexes import member_lists
from inv_builder.generators.doxygen.merge.catalogue import Catalogue
from inv_builder.generators.doxygen.model import page_names
from inv_builder.sources.base import Document, Source

_LETTER_ANCHOR = re.compile(r'id="?index_')
_COMMON = ("func", "vars", "type", "enum", "eval")
IN_CLASSES = [f"functions_{suffix}" for suffix in (*_COMMON, "rela", "prop", "evnt")]
OUTSIDE_CLASSES = [
    *(f"namespacemembers_{suffix}" for suffix in _COMMON),
    *(f"globals_{suffix}" for suffix in (*_COMMON, "defs")),
]


class MemberListCrawl:
    """Fetches the lists of members, and adds them to the catalogue."""

    def __init__(
        self, root: Source, extension: str, catalogue: Catalogue, report: Report, is_sound: Callable[[Document], bool]
    ) -> None:
        self._is_sound = is_sound
        self._root = root
        self._extension = extension
        self._catalogue = catalogue
        self._report = report
        self._menus = ""  # all text in which the lists' pages may be named
        for menu in root.documents(["menudata.js", "navtreedata.js"]):
            self._menus += menu.text

    def read(self, stems: Sequence[str]) -> list[str]:
        """Read these lists, and return their pages. A long one has a page for each letter."""
        first_pages = self._pages(stem + self._extension for stem in stems)
        for page in first_pages:
            self._menus += "".join(f'"{link}"' for link in member_lists.menu_links(page))
        for page in first_pages:
            self._learn_letters(page)
        others = self._named_pages(stems) - {page.path for page in first_pages}
        pages = [*first_pages, *self._pages(sorted(others))]
        for page in pages:
            self._report.used(member_lists.READER.title)
            with self._report.reading_index(page.name):
                self._catalogue.add(member_lists.read(page, self._catalogue.context(self._report)))
        return [page.path for page in pages]

    def _pages(self, paths: Iterable[str]) -> list[Document]:
        return list(filter(self._is_sound, self._root.documents(paths)))

    def _learn_letters(self, page: Document) -> None:
        """Find a list's other pages in the side bar's script, if it has one letter and links to no other."""
        stem = page_names.stem_of(page.path)
        if f"{stem}_" not in self._menus and len(_LETTER_ANCHOR.findall(page.text)) == 1:
            self._menus += self._root.text(f"{stem}.js") or ""

    def _named_pages(self, stems: Sequence[str]) -> set[str]:
        any_stem = "|".join(stems)
        extension = re.escape(self._extension)
        link = rf'"(?P<page>(?:{any_stem})(?:_[^"#/]{{1,16}})?{extension})[#"]'  # "globals_func_c.html#
        return set(re.findall(link, self._menus))
