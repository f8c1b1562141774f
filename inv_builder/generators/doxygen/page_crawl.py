"""Fetching the pages of a site's classes, namespaces, files, groups and topics."""

from collections.abc import Collection

from inv_builder.core.report import Report
from inv_builder.generators.crawl import Crawl
from inv_builder.generators.doxygen import compound_page, detection, page_names
from inv_builder.generators.doxygen.compound_page import Page
from inv_builder.sources.base import Document, Source


class PageCrawl(Crawl[Page]):
    def __init__(self, root: Source, extension: str, report: Report) -> None:
        super().__init__(root)
        self._extension = extension
        self._report = report

    def parse(self, document: Document) -> Page | None:
        if self._is_hand_written(document):
            return None
        self._report.used(compound_page.TITLE)
        return compound_page.read(document, self._report)

    def _is_hand_written(self, document: Document) -> bool:
        return document.path == "index" + self._extension and not detection.is_generated(document.text)

    def linked_from(self, page: Page) -> set[str]:
        return set(filter(self._is_compound_page, page.links - self.asked))

    def _is_compound_page(self, path: str) -> bool:
        return path.endswith(self._extension) and not page_names.is_listing(page_names.stem_of(path))

    def size_of(self, paths: Collection[str]) -> int:
        """A folder's page only lists files."""
        return sum(not page_names.is_directory(page_names.stem_of(path)) for path in paths)
