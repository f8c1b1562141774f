"""Why no role leads to an address that somebody pasted."""

from collections.abc import Iterable
from enum import StrEnum

from inv_builder.check import Verdict, check, page_file
from inv_builder.core.addresses import anchor_of
from inv_builder.sources.base import Source


class Gap(StrEnum):
    PAGE_GONE = "the page is gone from the site"
    ANCHOR_GONE = "the anchor is gone from its page"
    NO_NAME = "the link works, but no role leads there"
    PAGE_UNKNOWN = "the inventory has nothing on this page"
    ANCHOR_UNKNOWN = "the anchor is not in the inventory, and may be gone from its page"


def gaps(addresses: Iterable[str], site: Source | None) -> dict[str, Gap]:
    """Only the pages can show a link to be dead, because an inventory never has all their anchors."""
    addresses = list(addresses)
    verdict = check(addresses, site) if site else None
    return {address: _gap(address, verdict) for address in addresses}


def _gap(address: str, verdict: Verdict | None) -> Gap:
    if verdict is None or page_file(address) in verdict.unreadable:
        return Gap.ANCHOR_UNKNOWN if anchor_of(address) else Gap.PAGE_UNKNOWN
    if page_file(address) in verdict.missing:
        return Gap.PAGE_GONE
    return Gap.ANCHOR_GONE if address in verdict.dead else Gap.NO_NAME
