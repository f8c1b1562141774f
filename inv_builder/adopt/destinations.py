"""Where a pasted link leads today, and where it should if it has rotted."""

from collections.abc import Iterator

from inv_builder.adopt.links import Pasted
from inv_builder.adopt.repairs import Repairs
from inv_builder.adopt.site import SiteRoots
from inv_builder.core.addresses import anchor_of, is_front_page, page_of
from inv_builder.core.model import Row
from inv_builder.lookup.finder import Finder, Reach
from inv_builder.lookup.index import Index
from inv_builder.lookup.names.query import path_of
from inv_builder.lookup.names.roles import ANY, FAMILIES
from inv_builder.lookup.targets import Targets


class Destinations:
    """The rows of one site, as the links in a document reach them."""

    def __init__(self, rows: list[Row], site: SiteRoots) -> None:
        self.finder = Finder(Index(rows))
        self.targets = Targets(rows, self.finder)
        self._repairs = Repairs(self.targets, self.finder)
        self._site = site
        self._rows: dict[str, Row | None] = {}

    def row_at(self, address: str) -> Row | None:
        """Return the row that leads to exactly this address."""
        if address not in self._rows:
            self._rows[address] = self.targets.row_at(address)
        return self._rows[address]

    def named_instead(self, pasted: Pasted, target: Row) -> Row | None:
        """Return what a link's text names, if the link leads only to the page of a scope around that."""
        if not pasted.text or target.domain not in FAMILIES or anchor_of(target.address):
            return None
        scope = path_of(target.name, FAMILIES[target.domain])
        named = self.finder.find(pasted.text, ANY, scope, Reach.SCOPES).row
        if named is None or named.domain not in FAMILIES:
            return None
        path = path_of(named.name, FAMILIES[named.domain])
        return named if path[: len(scope)] == scope and path[-1] != scope[-1] else None

    def is_in_other_version(self, pasted: Pasted) -> bool:
        """Tell whether a link outside the site leads to one of its pages in another version or copy."""
        address = self._site.address_in_other_version(pasted.url)
        page = self._repairs.page_now(address) if address else None
        if not page:
            page = self.targets.address_ending(pasted.url)
        if not page:
            return False
        return not is_front_page(page_of(page))

    def mended(self, pasted: Pasted) -> Row | None:
        """Return the one row that a link can mean, if it is dead or leads into another version."""
        old = self._address_in_any_version(pasted)
        address = old and self._repairs.address_for(old, pasted.text)
        return self.row_at(address) if address else None

    def addresses_behind(self, pasted: Pasted) -> Iterator[str]:
        """Yield the addresses whose pages have a say about a link."""
        if pasted.address is not None:
            yield pasted.address
        old = self._address_in_any_version(pasted)
        if not old:
            return
        if pasted.address is not None and self.row_at(old) is not None:
            return
        if page := self._repairs.page_now(old):
            yield page
        if mended := self._repairs.address_for(old, pasted.text):
            yield mended

    def _address_in_any_version(self, pasted: Pasted) -> str | None:
        address = pasted.address
        if address is None:
            address = self._site.address_in_other_version(pasted.url)
        if address is None or is_front_page(address) or "?" in page_of(address):
            return None
        return address
