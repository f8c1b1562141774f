"""Getting an entry's inventory: from the cache while it holds, else by converting its sources."""

import os
import time
from pathlib import Path

from sphinx.config import Config

from inv_builder import cache, inventory
from inv_builder.cache import Converted
from inv_builder.core.addresses import is_url
from inv_builder.core.errors import InvBuilderError
from inv_builder.core.report import Report
from inv_builder.inventory.doxylink import doxylink_rows
from inv_builder.sources.access import Access, files_unchanged
from inv_builder.sources.base import File
from inv_builder.sources.network import Network
from inv_builder.sources.opening import open_location
from sphinx_ext._inv_builder.messages import notice, warn
from sphinx_ext._inv_builder.settings import Entry, scrubbed

_DAY = 86400


def load(entry: Entry, cache_folder: Path, config: Config) -> Converted:
    """Raises InvBuilderError if there is no inventory to be had."""
    path = cache.path_for((scrubbed(entry.sources), entry.options, entry.is_doxylink), cache_folder)
    cached = cache.read(path)
    if cached and not files_unchanged(cached.ledger):
        cached = None
    if cached and not _is_due(cached, config):
        return cached
    try:
        current = _refreshed(cached, entry, config)
    except InvBuilderError as error:
        if cached is None:
            raise
        notice(f"{entry.name}: using the cached inventory, because of this: {error}")
        return cached
    try:
        cache.write(path, current)
    except InvBuilderError as error:
        if cached:
            notice(f"{entry.name}: the cache was checked, and cannot be brought up to date: {error}")
        else:
            warn(f"{entry.name}: the inventory is not cached: {error}", "cache")
    return current


def is_remote(entry: Entry) -> bool:
    return any(map(is_url, entry.sources))


def _is_due(cached: Converted, config: Config) -> bool:
    days = config.intersphinx_cache_limit
    if not cached.ledger.urls or days < 0:
        return False
    return bool(time.time() - cached.checked >= days * _DAY)


def _refreshed(cached: Converted | None, entry: Entry, config: Config) -> Converted:
    if cached:
        with Access(_network(config)) as access:
            if access.urls_unchanged(cached.ledger, entry.sources):
                return cached._replace(checked=time.time())
    return _converted(entry, config)


def _converted(entry: Entry, config: Config) -> Converted:
    from inv_builder.convert import convert  # with a warm cache, no generator is ever imported

    with Access(_network(config), detailed=True) as access:
        converted, report, url, symbols = convert(entry.sources, entry.options, access)
    if entry.is_doxylink:
        converted = converted._replace(rows=inventory.accept([*converted.rows, *doxylink_rows(symbols)], Report()))
    heading = f"{entry.name}: {len(converted.rows):,} rows from {', '.join(report.indexes)}"
    notice(heading, *report.remarks())
    return Converted(inventory.dump(converted), url, report.warnings, time.time(), access.ledger)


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
