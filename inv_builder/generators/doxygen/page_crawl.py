"""Fetching the pages of a site's classes, namespaces, files, groups and topics."""

from collections.abc import Iterable
from urllib.parse import unquote

from inv_builder.core.addresses import is_inside
from inv_builder.core.report import Report
from inv_builder.generators.doxygen import compound_page, detection, page_names
from inv_builder.generators.doxygen.compound_page import Page
from inv_builder.sources.base import Document, Source


class PageCrawl:
    def __init__(self, root: Source, extension: str, report: Report) -> None:
        self._root = root
        self._extension = extension
        self._report = report
        self.asked: set[str] = set()
        self.pages: dict[str, Page] = {}
        self.missing: set[str] = set()

    def read_all(self, start: set[str], limit: int | None) -> bool:
        """Read these pages, and all that links lead to. False as soon as that is known to pass the limit."""
        level = start
        while level:
            if limit is not None and size_of(self.asked | level) > limit:
                return False
            linked: set[str] = set()
            for page in self.read(level):
                linked |= self.linked_from(page)
            level = linked
        return True

    def linked_from(self, page: Page) -> set[str]:
        """The pages that are worth reading, and have not been asked for."""
        return set(filter(self._is_compound_page, page.links - self.asked))

    def _is_compound_page(self, path: str) -> bool:
        return path.endswith(self._extension) and not page_names.is_listing(page_names.stem_of(path))

    def read(self, paths: Iterable[str]) -> list[Page]:
        wanted = sorted(set(paths) - self.asked)
        self.asked.update(wanted)
        wanted = list(filter(is_inside, wanted))
        files = self._root.looking_ahead(list(map(unquote, wanted)))
        pages = []
        for path, file in zip(wanted, files, strict=True):
            document = self._root.document(file)
            if document is None:
                self.missing.add(path)
            elif not self._is_hand_written(document):
                self._report.used(compound_page.TITLE)
                self.pages[path] = compound_page.read(document._replace(path=path), self._report)
                pages.append(self.pages[path])
        return pages

    def _is_hand_written(self, document: Document) -> bool:
        return document.path == "index" + self._extension and not detection.is_generated(document.text)


def size_of(pages: Iterable[str]) -> int:
    """How many of the pages can hold declarations or prose. A folder's page only lists files."""
    return sum(not page_names.is_directory(page_names.stem_of(page)) for page in pages)
