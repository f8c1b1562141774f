"""One entry's inventory. It is not unpacked before a reference needs it, and never pickled."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from inv_builder import inventory
from inv_builder.core.addresses import roots_of
from inv_builder.core.model import Inventory, Row
from inv_builder.inventory.private import PARTIAL
from inv_builder.lookup.aliases import alias_rows
from inv_builder.lookup.doxylink import DoxylinkFinder
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.index import Index
from inv_builder.lookup.targets import Targets
from sphinx_ext._inv_builder import internals
from sphinx_ext._inv_builder.settings import Entry

# Marks a link that is relative to the output's root. It looks absolute, so intersphinx and MyST leave it alone.
RELATIVE = "inv-builder://"


class Library(Mapping[str, Any]):
    """To intersphinx and MyST it is a mapping like those that intersphinx loads itself."""

    def __init__(self, entry: Entry, data: bytes, url: str) -> None:
        self.entry = entry
        self.data = data
        self.base = url if "://" in url else RELATIVE + url

    @cached_property
    def inventory(self) -> Inventory:
        """With whole links for addresses, so that the rows of several libraries can be told apart."""
        return inventory.load(self.data, self.entry.name, self.base).inventory

    @cached_property
    def finder(self) -> Finder:
        return finder_over([self])

    @cached_property
    def roots(self) -> list[str]:
        """All that a pasted link into the site may start with."""
        return roots_of(self.entry.url or self.entry.sources[0], self.base)

    @cached_property
    def targets(self) -> Targets:
        return Targets(self.inventory.rows, self.finder, self.base)

    @cached_property
    def shortfall(self) -> str | None:
        """Why the inventory may lack what the site documents."""
        return next((row.display for row in self.finder.index.of_type(PARTIAL)), None)

    @cached_property
    def doxylink_finder(self) -> DoxylinkFinder:
        return DoxylinkFinder(self.finder)

    @cached_property
    def _stock(self) -> Mapping[str, Any]:
        return internals.load_as_intersphinx(self.data, self.base)

    def __getitem__(self, type_: str) -> Any:
        return self._stock[type_]

    def __iter__(self) -> Iterator[str]:
        return iter(self._stock)

    def __len__(self) -> int:
        return len(self._stock)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, ()


def finder_over(libraries: list[Library]) -> Finder:
    rows: list[Row] = []
    namespaces: list[str] = []
    aliases: dict[str, str] = {}
    for library in libraries:
        rows += library.inventory.rows
        namespaces += library.entry.namespaces
        aliases |= library.entry.aliases
    sites = [library.base for library in libraries]
    if aliases:
        rows += list(alias_rows(aliases, Finder(Index(rows, sites), namespaces)))
    strict_sites = {library.base for library in libraries if not library.entry.short_names}
    return Finder(Index(rows, sites), namespaces, strict_sites)
