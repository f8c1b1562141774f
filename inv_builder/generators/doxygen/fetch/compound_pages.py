"""Fetching the pages of a site's classes, namespaces, files, groups and topics."""

from collections.abc import Collection

from inv_builder.core.report import Report
from inv_builder.formats.html import Element
from inv_builder.generators.crawl import Crawl, Tree
from inv_builder.generators.doxygen.fetch import detection
from inv_builder.generators.doxygen.model import page_names, page_tree
from inv_builder.generators.doxygen.pages import compound
from inv_builder.generators.doxygen.pages.compound import CompoundPage
from inv_builder.sources.base import Document, Source


class PageCrawl(Crawl[CompoundPage]):
    title = compound.TITLE
    page_name = "Doxygen's page"

    def __init__(self, root: Source, extension: str, report: Report) -> None:
        super().__init__(root, report, "index" + extension)
        self._extension = extension
        self.maybe_hand_written = {self.front_page}

    def has_own_markup(self, text: str) -> bool:
        return detection.has_own_markup(text)

    def is_content(self, element: Element) -> bool:
        return page_tree.is_content(element)

    def may_be_foreign(self, path: str) -> bool:
        return path in self.maybe_hand_written

    def parse(self, document: Document, tree: Tree) -> CompoundPage | None:
        self.builds[document.path] = detection.build_of(document.text)
        if document.path == self.front_page and not detection.is_generated(document.text):
            return None
        return compound.read(document, tree)

    def accepts_list(self, document: Document) -> bool:
        """Tell whether Doxygen wrote a list page that its menus name, and report the page if it did not."""
        if self.has_own_markup(document.text):
            self.builds[document.path] = detection.build_of(document.text)
            return True
        self.note_foreign(document)
        return False

    def linked_from(self, page: CompoundPage) -> set[str]:
        return set(filter(self._is_compound_page, page.links - self.asked))

    def _is_compound_page(self, path: str) -> bool:
        return path.endswith(self._extension) and not page_names.is_listing(page_names.stem_of(path))

    def size_of(self, paths: Collection[str]) -> int:
        """Count the pages, apart from those of folders, which only list files."""
        return sum(not page_names.is_directory(page_names.stem_of(path)) for path in paths)
