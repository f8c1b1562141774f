"""Fetching a site's pages, and reading each by its theme."""

import re

from inv_builder.core.report import Report
from inv_builder.generators.crawl import Crawl
from inv_builder.generators.typedoc import default_theme, oxide_theme
from inv_builder.generators.typedoc.page import Page, files_of
from inv_builder.sources import html, strangers
from inv_builder.sources.base import Document, Source

TITLE = "TypeDoc pages"

# Minifiers drop the last tags, but in every theme a menu or a search box follows the content.
_AFTER_CONTENT = re.compile(r"</html>|</body>|</footer>|col-sidebar|col-menu|oxide-search-results")
_USUAL_TAIL = 512  # characters
_STARTS_CONTENT = re.compile(r"tsd-page-title|tsd-page-toolbar|assets/oxide/")


class PageCrawl(Crawl[Page]):
    def __init__(self, root: Source, report: Report) -> None:
        super().__init__(root, report)
        self.unreadable: dict[str, str] = {}  # each with a description of what it is
        self.gates: set[str] = set()  # those that are surely no theme's
        self.listed: set[str] = set()

    def parse(self, document: Document) -> Page | None:
        is_cut = _is_cut(document.text)
        if is_cut:
            self._report.cut(document.name)
        root = html.parse(document.text)
        content = default_theme.read(root, document.path) or oxide_theme.read(root, document.path)
        if content is None:
            self._note_stranger(document)
            return None
        self.builds[document.path] = _header_of(root)
        self._report.used(TITLE)
        if is_cut:  # the last entry may lack a part of its name
            content = content._replace(entries=content.entries[:-1])
        self.listed |= files_of(content.listed, document.path)
        return Page(document.path, content, html.anchors_in(root), is_cut)

    def _note_stranger(self, document: Document) -> None:
        self.unreadable[document.path] = strangers.describe(document.text)
        if strangers.is_gate(document.text) and "assets/" not in document.text:
            self.gates.add(document.path)

    def linked_from(self, page: Page) -> set[str]:
        return files_of(page.content.listed, page.file)


def _is_cut(text: str) -> bool:
    if _AFTER_CONTENT.search(text, len(text) - _USUAL_TAIL) or _AFTER_CONTENT.search(text):
        return False
    return bool(_STARTS_CONTENT.search(text))


def _header_of(root: html.Element) -> str:
    """The project's name and version."""
    header = html.first_of_class(root, "a", "title")
    return "" if header is None else html.text_of(header)
