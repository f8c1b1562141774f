"""One entry's inventory, from the cache or by converting its sources. It is unpacked late, and never pickled."""

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from sphinx.config import Config

from inv_builder import inventory
from inv_builder.cache import Cache, Converted
from inv_builder.core.addresses import is_url, roots_of
from inv_builder.core.errors import InvBuilderError
from inv_builder.core.model import Inventory, Row
from inv_builder.core.report import Report
from inv_builder.inventory.doxylink import doxylink_rows
from inv_builder.inventory.private import PARTIAL
from inv_builder.lookup.aliases import alias_rows
from inv_builder.lookup.doxylink import DoxylinkFinder
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.index import Index
from inv_builder.lookup.targets import Targets
from inv_builder.sources.access import Access
from inv_builder.sources.base import File
from inv_builder.sources.http.settings import Network
from inv_builder.sources.opening import open_location
from sphinx_ext._inv_builder import internals
from sphinx_ext._inv_builder.messages import notice, warn
from sphinx_ext._inv_builder.settings import Entry, scrubbed

# Marks a link that is relative to the output's root. It looks absolute, so intersphinx and MyST leave it alone.
RELATIVE = "inv-builder://"


class Library(Mapping[str, Any]):
    """One entry's inventory. To intersphinx and MyST it is a mapping like those that intersphinx loads itself."""

    def __init__(self, entry: Entry, data: bytes, url: str) -> None:
        self.entry = entry
        self.data = data
        self.base = url if "://" in url else RELATIVE + url

    @cached_property
    def inventory(self) -> Inventory:
        """The inventory with whole links for addresses, so that the rows of several libraries can be told apart."""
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


def load(entry: Entry, cache_folder: Path, config: Config) -> Converted:
    """Return an entry's inventory, from the cache while that holds.

    Raise InvBuilderError if there is none to be had.
    """
    cache = Cache(cache_folder, config.intersphinx_cache_limit)
    key = (scrubbed(entry.sources), entry.options, entry.is_doxylink)
    with Access(_network(config), detailed=True) as access:
        outcome = cache.load(key, entry.sources, lambda: _converted(entry, access), access)
    if outcome.not_renewed:
        notice(f"{entry.name}: using the cached inventory, because of this: {outcome.not_renewed}")
    elif outcome.not_stored and outcome.was_stored:
        notice(f"{entry.name}: the cache was checked, and cannot be brought up to date: {outcome.not_stored}")
    elif outcome.not_stored:
        warn(f"{entry.name}: the inventory is not cached: {outcome.not_stored} Set inv_builder_cache_dir.", "cache")
    return outcome.converted


def is_remote(entry: Entry) -> bool:
    return any(map(is_url, entry.sources))


def _converted(entry: Entry, access: Access) -> Converted:
    from inv_builder.convert import convert  # with a warm cache, no generator is ever imported

    conversion = convert(entry.sources, entry.options, access)
    converted, report = conversion.inventory, conversion.report
    if entry.is_doxylink:
        rows = [*converted.rows, *doxylink_rows(conversion.symbols)]
        converted = converted._replace(rows=inventory.accept(rows, Report()))
    heading = f"{entry.name}: {len(converted.rows):,} rows from {', '.join(report.indexes)}"
    notice(heading, *report.remarks())
    return Converted(inventory.dump(converted), conversion.url, report.warnings)


def download(location: str, config: Config) -> bytes:
    with Access(_network(config)) as access:
        file = open_location(location, access)
    if not isinstance(file, File):
        raise InvBuilderError(f"{file.name()}: not a single file. Give the path or the URL of one.")
    return file.data


def _network(config: Config) -> Network:
    default = Network()
    bundles = config.tls_cacerts
    if isinstance(bundles, os.PathLike):
        bundles = os.fspath(bundles)
    return Network(
        user_agent=config.user_agent or default.user_agent,
        timeout=config.intersphinx_timeout or default.timeout,
        tls_verify=bool(config.tls_verify),
        tls_cacerts=bundles,
    )
