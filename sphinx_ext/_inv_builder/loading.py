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
from inv_builder.sources.access import Access
from inv_builder.sources.base import File
from inv_builder.sources.network import Network
from inv_builder.sources.opening import open_location
from sphinx_ext._inv_builder.messages import notice, warn
from sphinx_ext._inv_builder.settings import Entry, scrubbed


def load(entry: Entry, cache_folder: Path, config: Config) -> Converted:
    """Raises InvBuilderError if there is no inventory to be had."""
    path = cache.path_for((scrubbed(entry.sources), entry.options, entry.is_doxylink), cache_folder)
    outcome = cache.through(path, lambda cached: _renewed(cached, entry, config))
    if outcome.not_renewed:
        notice(f"{entry.name}: using the cached inventory, because of this: {outcome.not_renewed}")
    elif outcome.not_stored and outcome.was_stored:
        notice(f"{entry.name}: the cache was checked, and cannot be brought up to date: {outcome.not_stored}")
    elif outcome.not_stored:
        warn(f"{entry.name}: the inventory is not cached: {outcome.not_stored} Set inv_builder_cache_dir.", "cache")
    return outcome.converted


def is_remote(entry: Entry) -> bool:
    return any(map(is_url, entry.sources))


def _is_due(cached: Converted, config: Config) -> bool:
    days = config.intersphinx_cache_limit
    return bool(cached.ledger.urls and days >= 0 and cached.is_older_than(days))


def _renewed(cached: Converted | None, entry: Entry, config: Config) -> Converted:
    if cached and not _is_due(cached, config):
        return cached
    if cached:
        with Access(_network(config)) as access:
            if access.urls_unchanged(cached.ledger, entry.sources):
                return cached.checked_now()
    return _converted(entry, config)


def _converted(entry: Entry, config: Config) -> Converted:
    from inv_builder.convert import convert  # with a warm cache, no generator is ever imported

    with Access(_network(config), detailed=True) as access:
        conversion = convert(entry.sources, entry.options, access)
    converted, report = conversion.inventory, conversion.report
    if entry.is_doxylink:
        rows = [*converted.rows, *doxylink_rows(conversion.symbols)]
        converted = converted._replace(rows=inventory.accept(rows, Report()))
    heading = f"{entry.name}: {len(converted.rows):,} rows from {', '.join(report.indexes)}"
    notice(heading, *report.remarks())
    return Converted(inventory.dump(converted), conversion.url, report.warnings, time.time(), access.ledger)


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
