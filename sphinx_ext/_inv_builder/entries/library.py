"""One entry's inventory, from the cache or by converting its sources. It is unpacked late, and never pickled."""

import os
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sphinx.config import Config
from sphinx.errors import ConfigError

from inv_builder import inventory
from inv_builder.cache import Cache, CachedConversion, Trouble
from inv_builder.core.addresses import is_url, roots_of, without_credentials
from inv_builder.core.errors import InvBuilderError
from inv_builder.core.model import Inventory, Row
from inv_builder.core.report import Report
from inv_builder.inventory.doxylink import doxylink_rows
from inv_builder.inventory.private import PARTIAL
from inv_builder.lookup.aliases import alias_rows, aliases_without_rows, global_c_type_rows, package_rows
from inv_builder.lookup.doxylink import DoxylinkFinder
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.index import Index
from inv_builder.lookup.targets import Targets
from inv_builder.on_demand import LinkedSite, Verdict
from inv_builder.sources.access import Access
from inv_builder.sources.base import File
from inv_builder.sources.http.settings import Network, Patience
from inv_builder.sources.opening import open_location
from sphinx_ext._inv_builder.entries.settings import Entry
from sphinx_ext._inv_builder.entries.stock import StockItems
from sphinx_ext._inv_builder.messages import detail, notice, warn

if TYPE_CHECKING:
    from inv_builder.convert import Conversion, Converter

# Marks a link that is relative to the output's root. It looks absolute, so intersphinx and MyST leave it alone.
RELATIVE = "inv-builder://"

_ALL_PAUSES = 120  # seconds, for one build


class Library(Mapping[str, Any]):
    """One entry's inventory. To intersphinx and MyST it is a mapping like those that intersphinx loads itself."""

    def __init__(self, entry: Entry, cache_folder: Path, network: Network, days_between_checks: float) -> None:
        """Load the inventory, from the cache while that holds. Raise InvBuilderError if there is none to be had."""
        self.entry = entry
        self._told: set[str] = set()
        self._conversion = CachedConversion(
            Cache(cache_folder, self._tell_of_trouble, days_between_checks),
            entry.sources,
            entry.options,
            Access(network._replace(rate=entry.rate), detailed=True),
            partial(_finish, entry),
            variant="doxylink" if entry.is_doxylink else "",
        )
        try:
            self._conversion.load()
        except BaseException:
            self._conversion.release()
            raise
        self._stage = self._conversion.stage  # from which the properties are made
        if not self._stage.outline:
            self._conversion.release()
        url = self._stage.url if entry.url is None else entry.url
        if entry.url is None and not url:
            source = without_credentials(entry.sources[0])
            raise InvBuilderError(
                f"{source}: an archive, which links cannot lead into. Write (the site's URL, this URL)."
            )
        self.base = url if "://" in url else RELATIVE + url
        self.site = LinkedSite(self._conversion, self.base, self._notice)
        for warning in self._stage.own_faults:
            self._warn_once(warning, "source")

    @property
    def title(self) -> str:
        """What tooltips and search results call the site."""
        return self.entry.title or self.inventory.project or self.entry.name

    @property
    def revision(self) -> str:
        """A text that differs if an earlier link into the site may no longer hold."""
        return self._conversion.stage.revision

    @property
    def has_gaps(self) -> bool:
        """Whether the site may have more than the inventory, so that it matters what the references ask of it."""
        stage = self._conversion.stage
        return bool(stage.outline or stage.defects or self._conversion.is_remote)

    def take_over_tables(self, earlier: "Library") -> None:
        """Keep what an earlier build in this process has unpacked, if the inventory is the same."""
        if (earlier.base, earlier._stage.data) == (self.base, self._stage.data):
            vars(self).update({name: table for name, table in vars(earlier).items() if name in _tables()})

    def refresh(self) -> bool:
        """Catch up with the conversion's stage. Return whether that was another."""
        if self._stage is self._conversion.stage:
            return False
        self._stage = self._conversion.stage
        for name in _tables():
            self.__dict__.pop(name, None)
        return True

    def tell_of(self, verdict: Verdict) -> None:
        """Give the warnings and the notice about the site's faults, each once in a build."""
        for warning in verdict.warnings:
            self._warn_once(warning, "source")
        if verdict.notice and verdict.notice not in self._told:
            self._told.add(verdict.notice)
            self._notice(verdict.notice)

    def _tell_of_trouble(self, trouble: Trouble, message: str) -> None:
        if trouble is Trouble.GONE:
            self._warn_once(message, "source")
        elif trouble is Trouble.NOT_CACHED:
            self._warn_once(f"{message} Set inv_builder_cache_dir.", "cache")
        else:
            self._notice(message)

    def _notice(self, message: str) -> None:
        notice(f"{self.entry.name}: {message}")

    def _warn_once(self, warning: str, subtype: str) -> None:
        if warning not in self._told:
            self._told.add(warning)
            warn(f"{self.entry.name}: {warning}", subtype)

    @cached_property
    def inventory(self) -> Inventory:
        """The inventory with whole links for addresses, so that the rows of several libraries can be told apart."""
        return self._conversion.unpacked(self.entry.name, self.base)

    @cached_property
    def finder(self) -> Finder:
        """The finder over this library alone."""
        return finder_over([self])

    @cached_property
    def roots(self) -> list[str]:
        """All that a pasted link into the site may start with."""
        return roots_of(self.entry.url or self.entry.sources[0], self.base)

    @cached_property
    def targets(self) -> Targets:
        """The way from the site's addresses back to rows."""
        return Targets(self.inventory.rows, self.finder, self.base)

    @property
    def may_lack_names(self) -> bool:
        """Whether the inventory was made without the site's pages, and cannot ask for them."""
        return not self.site.has_unread_pages and bool(self.finder.index.of_type(PARTIAL))

    @cached_property
    def doxylink_finder(self) -> DoxylinkFinder:
        """The finder for a role that was doxylink's."""
        return DoxylinkFinder(self.finder)

    @cached_property
    def _stock(self) -> StockItems:
        return StockItems(self._stage, self.entry.name, self.base)

    def __getitem__(self, type_: str) -> Any:
        return self._stock.of_type(type_)

    def __iter__(self) -> Iterator[str]:
        return iter(self._stock.by_type)

    def __len__(self) -> int:
        return len(self._stock.by_type)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, ()


def _tables() -> list[str]:
    """Return the names of the properties that a library makes from its inventory."""
    return [name for name, member in vars(Library).items() if isinstance(member, cached_property)]


def finder_over(libraries: list[Library]) -> Finder:
    """Return a finder over the libraries' rows, and over those that their entries' settings add."""
    rows: list[Row] = []
    namespaces: list[str] = []
    aliases: dict[str, str] = {}
    for library in libraries:
        rows += library.inventory.rows
        if library.entry.package:
            rows += package_rows(library.entry.package, library.inventory.rows)
        namespaces += library.entry.namespaces
        aliases |= library.entry.aliases
    sites = [library.base for library in libraries]
    rows += list(global_c_type_rows(rows))
    if aliases:
        without_aliases = Finder(Index(rows, sites), namespaces)
        rows = [*rows, *alias_rows(aliases, without_aliases)]
        aliases = aliases_without_rows(aliases, without_aliases)
    strict_sites = {library.base for library in libraries if not library.entry.short_names}
    return Finder(Index(rows, sites), namespaces, strict_sites, aliases)


def is_remote(entry: Entry) -> bool:
    """Tell whether any of an entry's sources is on the web."""
    return any(map(is_url, entry.sources))


def _finish(entry: Entry, converter: "Converter") -> "Conversion":
    """Make an entry's inventory of what has been read, and tell the user about it."""
    conversion = converter.convert()
    converted, report = conversion.inventory, conversion.report
    if entry.is_doxylink:
        rows = [*converted.rows, *doxylink_rows(conversion.symbols)]
        converted = converted._replace(rows=inventory.accept(rows, Report()))
    heading = f"{len(converted.rows):,} rows from {', '.join(report.indexes)}"
    if conversion.outline is None or conversion.outline.read is None:
        notice(f"{entry.name}: {heading}", *report.all_notes())
        for line in report.skips():
            detail(f"{entry.name}: {line}")
    elif not conversion.outline.read:
        notice(f"{entry.name}: an outline of {heading}")
    return conversion._replace(inventory=converted)


def download(location: str, config: Config) -> bytes:
    """Return the bytes of a single file at a path or a URL."""
    with Access(network_of(config)) as access:
        file = open_location(location, access)
    if not isinstance(file, File):
        raise InvBuilderError(f"{file.name()}: not a single file. Give the path or the URL of one.")
    return file.data


def network_of(config: Config) -> Network:
    """Return Sphinx's network settings. All who use the result share the time that is allowed for pauses."""
    default = Network()
    bundles = config.tls_cacerts
    if isinstance(bundles, os.PathLike):
        bundles = os.fspath(bundles)
    return Network(
        user_agent=config.user_agent or default.user_agent,
        timeout=_seconds(config.intersphinx_timeout or default.timeout),
        tls_verify=bool(config.tls_verify),
        tls_cacerts=bundles,
        patience=Patience(_ALL_PAUSES, notice),
    )


def _seconds(setting: Any) -> float:
    """Return a timeout as a number. From ``-D`` it comes as text, and requests also takes a pair."""
    try:
        return float(max(setting) if isinstance(setting, tuple) else setting)
    except (TypeError, ValueError):
        raise ConfigError(f"intersphinx_timeout is {setting!r}; write a number of seconds, such as 30") from None
