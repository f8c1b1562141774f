"""Whether the pages that were read are those that the site's indexes describe."""

import re
from collections.abc import Iterator, Mapping

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import RECORDS, of_kind
from inv_builder.generators.doxygen.compound_page import Page
from inv_builder.generators.doxygen.entries import Mark
from inv_builder.generators.doxygen.reader import Mention

_FIRST_WORD = re.compile(r"[^\W_]++")


class Audit:
    def __init__(self, indexed: list[Mention], pages: Mapping[str, Page]) -> None:
        self._indexed = indexed
        self._pages = pages
        self._anchors: dict[str, set[str]] = {}
        for mention in indexed:
            if anchor := anchor_of(mention.address):
                self._anchors.setdefault(page_of(mention.address), set()).add(anchor)

    def has_members(self) -> bool:
        return bool(self._anchors)

    def disputes(self) -> dict[str, list[str]]:
        """By page, the names that only it or only an index has. Sound sites have a few; so has a mix of two builds."""
        disputes: dict[str, list[str]] = {}
        for mention in self._indexed:
            path, _, anchor = mention.address.partition("#")
            if path in self._pages and not self._pages[path].has(anchor):
                disputes.setdefault(path, []).append(mention.name)
        addresses = {mention.address for mention in self._indexed}
        for path, page in self._pages.items():
            body = page.bodies[0]
            for member in (*body.listed, *body.unlisted):
                if member.address not in addresses and Mark.DETAILED in body.marks.get(member.address, ()):
                    disputes.setdefault(path, []).append(member.name)
        return disputes

    def impostors(self) -> Iterator[Page]:
        """Pages in the place of a class's that have neither its name nor any of its members."""
        for record in of_kind(self._indexed, *RECORDS):
            page = self._pages.get(record.address)
            word = _FIRST_WORD.search(record.name)
            if page is None or word is None or not page.title or word[0].lower() in page.title.lower():
                continue
            anchors = self._anchors.get(record.address)
            if anchors and not any(map(page.has, anchors)):
                yield page
