"""Fetching the pages of a site's classes, namespaces, files, groups and topics."""

from collections.abc import Collection

from inv_builder.core.report import Report
from inv_builder.generators.crawl import Crawl
from inv_builder.generators.doxygen import compound_page, detection, page_names
from inv_builder.generators.doxygen.compound_page import Page
from inv_builder.sources import strangers
from inv_builder.sources.base import Document, Source


class PageCrawl(Crawl[Page]):
    def __init__(self, root: Source, extension: str, report: Report) -> None:
        super().__init__(root, report)
        self._extension = extension
        self.maybe_hand_written = {"index" + extension}

    def parse(self, document: Document) -> Page | None:
        is_front_page = document.path == "index" + self._extension
        if not self.is_own(document) or (is_front_page and not detection.is_generated(document.text)):
            return None
        self._report.used(compound_page.TITLE)
        return compound_page.read(document, self._report)

    def is_own(self, document: Document) -> bool:
        """Whether Doxygen wrote the page. If it should have, that is a fault."""
        if detection.has_own_markup(document.text):
            self.builds[document.path] = detection.build_of(document.text)
            return True
        if document.path not in self.maybe_hand_written or strangers.is_gate(document.text):
            self._report.wrong(document.name, "Doxygen's page", strangers.describe(document.text))
        return False

    def linked_from(self, page: Page) -> set[str]:
        return set(filter(self._is_compound_page, page.links - self.asked))

    def _is_compound_page(self, path: str) -> bool:
        return path.endswith(self._extension) and not page_names.is_listing(page_names.stem_of(path))

    def size_of(self, paths: Collection[str]) -> int:
        """A folder's page only lists files."""
        return sum(not page_names.is_directory(page_names.stem_of(path)) for path in paths)
