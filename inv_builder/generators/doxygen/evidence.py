"""All that one conversion has read, and how it adds up: the pages decide, and the indexes fill their gaps."""

from collections.abc import Iterable

from inv_builder.core.report import Report
from inv_builder.generators.doxygen.catalogue import Catalogue
from inv_builder.generators.doxygen.compound_page import Page
from inv_builder.generators.doxygen.overlay import overlay
from inv_builder.generators.doxygen.reader import Mention


class Evidence:
    def __init__(self) -> None:
        self.tagged: list[Mention] = []
        self.catalogue = Catalogue()  # of all other indexes
        self.is_tag_file_main = False  # then those were read only to find pages
        self.pages: dict[str, Page] = {}
        self.missing: set[str] = set()  # pages

    def add_pages(self, pages: Iterable[Page]) -> None:
        for page in pages:
            self.pages.setdefault(page.path, page)

    def has_seen_pages(self) -> bool:
        return bool(self.pages or self.missing)

    def is_dead(self, address: str) -> bool:
        """As far as the pages that were asked for show."""
        path, _, anchor = address.partition("#")
        if page := self.pages.get(path):
            return not page.has(anchor)
        return path in self.missing

    def mentions(self, report: Report) -> list[Mention]:
        mentions = self._indexed()
        if self.pages:
            return overlay(mentions, self.pages, report)
        return mentions

    def _indexed(self) -> list[Mention]:
        """A tag file is the richest index, so the others only fill its gaps."""
        others = self.catalogue.mentions()
        if not others:
            return self.tagged
        tagged = {mention.address for mention in self.tagged} - {""}
        others = [mention for mention in others if mention.address not in tagged]
        if self.is_tag_file_main:
            others = [mention._replace(is_extra=True) for mention in others]
        return self.tagged + others
