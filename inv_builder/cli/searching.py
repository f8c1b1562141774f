"""What ``search`` finds, by a name or by an address."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from inv_builder.cli.inventories import OpenInventory
from inv_builder.core.addresses import address_below, is_url, page_of, without_credentials
from inv_builder.core.model import Outline, Row
from inv_builder.inventory.private import is_private
from inv_builder.lookup.causes import miss_of
from inv_builder.lookup.choice import Answer
from inv_builder.lookup.descriptions import summary_of
from inv_builder.lookup.finder import Finder, Reach
from inv_builder.lookup.index import Index
from inv_builder.lookup.names.roles import ANY
from inv_builder.lookup.pages import Need, NeededPages
from inv_builder.lookup.search import search
from inv_builder.lookup.targets import Targets

_PAGE = re.compile(r"\.(?:x?html?|php)(?:[#?]|$)")
_QUERY_STRING = re.compile(r"^(?P<page>[^#?]*+)\?[^#]*+")


class Hits(NamedTuple):
    """What a search has found."""

    rows: list[Row]
    complaint: str = ""  # if the rows are not what was asked for
    summaries: Sequence[str] = ()  # one for each row
    link: Row | None = None  # what the query would lead to in a role
    verdict: str = ""  # says so, or why it would lead nowhere


def find(query: str, kinds: Sequence[str], limit: int | None, opened: OpenInventory) -> Hits:
    """Return the rows for a name or an address, each with its first sentence."""
    search = _SearchInInventory(query, opened)
    found = _found_by(search, kinds, limit, opened)
    summaries = [summary_of(row, search.finder.index) for row in found.rows]
    found = found._replace(summaries=summaries)
    if search.address is not None or is_url(search.query):
        return found
    answer = search.finder.find(search.query, ANY)
    return found._replace(link=answer.row, verdict=_verdict(search.query, answer, search.finder, opened.url))


def _verdict(query: str, answer: Answer, finder: Finder, base: str) -> str:
    """Say where a query would lead in a role, or why it would lead nowhere."""
    if answer.row:
        return f"In a role, {query} links to {answer.row.name}, at {base}{answer.row.address}"
    start = f"In a role, {query} would not link"
    if answer.rows:
        return f"{start}, as it could be {' or '.join(row.name for row in answer.rows[:3])}."
    if answer.overloads:
        return f"{start}, as no overload has these parameters."
    if row := finder.find(query, ANY, reach=Reach.ENDINGS).row:
        return f"{start} without more of its full name. Under the entry's own role it links to {row.name}."
    miss = miss_of(finder, query, ANY)
    return f"{start}, as {miss.cause}." if miss else f"{start}."


def _found_by(search: "_SearchInInventory", kinds: Sequence[str], limit: int | None, opened: OpenInventory) -> Hits:
    if search.address is not None:
        return _by_address(search.address, search.targets, opened)
    if is_url(search.query):
        return Hits([], _outside_site(search.query, opened))
    if hits := search.hits(kinds, limit):
        return Hits(hits)
    return Hits([], _advice(search.query, kinds, opened.inventory.rows, search.finder.index))


def needs_of(
    query: str, kinds: Sequence[str], limit: int | None, opened: OpenInventory, outline: Outline
) -> list[Need]:
    """Return the pages that the hits depend on."""
    search = _SearchInInventory(query, opened)
    needed = NeededPages(search.finder, {"": outline})
    if search.address is not None:
        return [needed.for_address(search.address, search.targets)]
    if is_url(search.query):
        return []
    exact = needed.for_rows(search.exact_rows, search.query)
    hits = search.hits(kinds, limit)
    if kinds:  # only its page tells a member's kind, so hits of another kind may yet turn out to be of this one
        hits += search.hits((), limit)
    if not hits:
        return [exact._replace(is_settled=False, suspects=[""])]
    return [exact, *(needed.for_listed([hit], hit.name) for hit in hits)]


class _SearchInInventory:
    def __init__(self, query: str, opened: OpenInventory) -> None:
        self.query = query.strip()
        if is_url(self.query):
            self.query = _QUERY_STRING.sub(r"\g<page>", without_credentials(self.query))
        self._opened = opened
        self.finder = Finder(Index(opened.inventory.rows))

    @cached_property
    def targets(self) -> Targets:
        return Targets(self._opened.inventory.rows, self.finder)

    @cached_property
    def address(self) -> str | None:
        """The address in the site that the query is, if it is one."""
        query = self.query
        if is_url(query):
            if self._opened.url:
                return address_below(query, self._opened.roots)
            return self.targets.address_ending(query)
        names_a_page = _PAGE.search(query)
        if not names_a_page and "/" not in query:
            return None
        if self.finder.find(query, ANY, reach=Reach.ENDINGS):  # such as the label of a file
            return None
        if names_a_page or self.targets.has_page(query):
            return query.removeprefix("./")
        return None

    def exact_rows(self) -> Sequence[Row]:
        return self.finder.find(self.query, ANY).rows

    def hits(self, kinds: Sequence[str], limit: int | None) -> list[Row]:
        index = self.finder.index

        def is_wanted(row: Row) -> bool:
            return not kinds or index.is_of_kind(row, kinds)

        return search(index, self.query, is_wanted, limit)


def _outside_site(url: str, opened: OpenInventory) -> str:
    if opened.url:
        return f"{url}: not in the site at {opened.url}. Give the URL as the source too."
    return f"{url}: no page of this inventory has such an address. Check that it is the same site."


def _by_address(address: str, targets: Targets, opened: OpenInventory) -> Hits:
    if row := targets.row_at(address):
        return Hits([row])
    from inv_builder.check import gaps

    complaint = f"{opened.url}{address}: {gaps([address], opened.site)[address]}."
    if page := targets.row_at(page_of(address)):
        return Hits([page], f"{complaint} The role above leads to the page.")
    return Hits([], f"{complaint} Search for the thing by its name.")


def _advice(query: str, kinds: Sequence[str], rows: list[Row], index: Index) -> str:
    if kinds and not any(index.is_of_kind(row, kinds) for row in rows):
        types = sorted({row.type for row in rows if not is_private(row)})
        return f"Nothing is of the kind {' or '.join(kinds)}. The inventory has {', '.join(types)}."
    return f"Nothing is named like {query!r}. Try the last part of the name alone."
