"""All that one conversion has read, and how it adds up to one list of mentions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from inv_builder.core.model import ENUMERATORS, MEMBERS, Kind, NamePath, Symbol, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.doxygen.merge import stated_names
from inv_builder.generators.doxygen.merge.bases import with_settled_bases
from inv_builder.generators.doxygen.merge.catalogue import Catalogue
from inv_builder.generators.doxygen.model.mentions import Mention

if TYPE_CHECKING:
    from inv_builder.generators.doxygen.pages.compound import CompoundPage


class Evidence:
    """What the indexes and the pages of one conversion say."""

    def __init__(self) -> None:
        self.tagged: list[Mention] = []
        self.catalogue = Catalogue()  # of all other indexes
        self.is_tag_file_main = False  # then those were read only to find pages
        self.pages: dict[str, CompoundPage] = {}
        self.missing: set[str] = set()  # pages
        self.stated: dict[str, NamePath] = {}  # by address, the full names that the site gives in passing
        self.tags: dict[str, str] = {}  # by address, the names that C's types have after their keyword
        self.has_hidden_scopes = False

    def add_pages(self, pages: Iterable[CompoundPage]) -> None:
        """Keep pages that have been read. The first reading of a path stays."""
        for page in pages:
            self.pages.setdefault(page.path, page)
            self.stated |= page.stated

    def as_read(self) -> list[Mention]:
        """Return what the tag files and the other indexes say, before they are joined."""
        return [*self.tagged, *self.catalogue.by_address.values()]

    def has_seen_pages(self) -> bool:
        """Tell whether any page has been asked for."""
        return bool(self.pages or self.missing)

    def is_dead(self, address: str) -> bool:
        """Tell whether the pages that were asked for show that an address leads nowhere."""
        path, _, anchor = address.partition("#")
        if page := self.pages.get(path):
            return not page.has(anchor)
        return path in self.missing

    def mentions(self, report: Report) -> list[Mention]:
        """Return all that is known, with the pages laid over the indexes."""
        mentions = self._indexed()
        if self.pages:
            from inv_builder.generators.doxygen.merge.overlay import overlay  # which a tag file does not need

            mentions = overlay(mentions, self.pages, self.stated, report)
            mentions += stated_names.under_other_names(mentions, self._other_names(mentions))
        return with_settled_bases(mentions, self.catalogue.by_address)

    def _other_names(self, mentions: list[Mention]) -> Iterator[tuple[str, str]]:
        """Yield each address of one of C's types with each name that the site shows for it."""
        yield from self.tags.items()
        for struct in of_kind(mentions, Kind.STRUCT, Kind.UNION):
            if not struct.scope and (page := self.pages.get(struct.address)):
                for name in stated_names.names_of_struct(page.path, page.title):
                    yield struct.address, name

    def _indexed(self) -> list[Mention]:
        """Return what the indexes say. A tag file is the richest, so the others only fill its gaps."""
        others = self.catalogue.mentions()
        if not others:
            return self.tagged
        tagged = {mention.address for mention in self.tagged} - {""}
        others = [mention for mention in others if mention.address not in tagged]
        if self.is_tag_file_main:
            others = [replace(mention, is_unindexed=True) for mention in others]
        return self.tagged + others


def warn_of_hidden_scopes(mentions: list[Mention], symbols: list[Symbol], report: Report) -> None:
    """Warn of the globals of a C++ site that hides scopes, unless something has stated that they are globals."""
    stated = {mention.address for mention in mentions if mention.is_stated}
    doubtful = []
    for symbol in of_kind(symbols, *MEMBERS - {Kind.MACRO, *ENUMERATORS}):
        is_global = len(symbol.path) == 1
        if is_global and "cpp" in symbol.domains and symbol.address not in stated:
            doubtful.append(symbol)
    if doubtful and any(symbol.domains == ("cpp",) for symbol in symbols):
        report.warn(
            f"the site hides scopes, so names may lack one ({len(doubtful):,}, such as {doubtful[0].path[0]}). "
            "Link to them as they stand, or ask the site's authors to turn HIDE_SCOPE_NAMES off."
        )
