"""What ``search`` finds, by a name or by an address."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from inv_builder.cli.inventories import OpenInventory
from inv_builder.core.addresses import address_below, is_url, page_of, without_credentials
from inv_builder.core.model import Row
from inv_builder.inventory.private import is_private
from inv_builder.lookup.finder import Finder, Reach
from inv_builder.lookup.index import Index
from inv_builder.lookup.names.roles import ANY
from inv_builder.lookup.search import search
from inv_builder.lookup.targets import Targets

_PAGE = re.compile(r"\.(?:x?html?|php)(?:[#?]|$)")
_QUERY_STRING = re.compile(r"^(?P<page>[^#?]*+)\?[^#]*+")


class Found(NamedTuple):
    rows: list[Row]
    complaint: str = ""  # if the rows are not what was asked for


def find(query: str, kinds: Sequence[str], limit: int | None, opened: OpenInventory) -> Found:
    rows = opened.inventory.rows
    index = Index(rows)
    finder = Finder(index)
    query = query.strip()
    if is_url(query):
        return _by_url(query, Targets(rows, finder), opened)
    may_be_address = _PAGE.search(query) or "/" in query
    if may_be_address and not finder.find(query, ANY, reach=Reach.ENDINGS):
        targets = Targets(rows, finder)
        if _PAGE.search(query) or targets.has_page(query):
            return _by_address(query.removeprefix("./"), targets, opened)
    hits = search(index, query, lambda row: not kinds or index.is_of_kind(row, kinds), limit)
    if hits:
        return Found(hits)
    return Found([], _advice(query, kinds, rows, index))


def _by_url(url: str, targets: Targets, opened: OpenInventory) -> Found:
    url = _QUERY_STRING.sub(r"\g<page>", without_credentials(url))
    if not opened.url:
        address = targets.address_ending(url)
        if address is None:
            return Found([], f"{url}: no page of this inventory has such an address. Check that it is the same site.")
    else:
        address = address_below(url, opened.roots)
        if address is None:
            return Found([], f"{url}: not in the site at {opened.url}. Give the URL as the source too.")
    return _by_address(address, targets, opened)


def _by_address(address: str, targets: Targets, opened: OpenInventory) -> Found:
    if row := targets.row_at(address):
        return Found([row])
    from inv_builder.check import gaps

    complaint = f"{opened.url}{address}: {gaps([address], opened.site)[address]}."
    if page := targets.row_at(page_of(address)):
        return Found([page], f"{complaint} The role above leads to the page.")
    return Found([], f"{complaint} Search for the thing by its name.")


def _advice(query: str, kinds: Sequence[str], rows: list[Row], index: Index) -> str:
    if kinds and not any(index.is_of_kind(row, kinds) for row in rows):
        types = sorted({row.type for row in rows if not is_private(row)})
        return f"Nothing is of the kind {' or '.join(kinds)}. The inventory has {', '.join(types)}."
    return f"Nothing is named like {query!r}. Try the last part of the name alone."
