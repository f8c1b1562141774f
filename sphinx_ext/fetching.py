"""Getting an entry's inventory: from the cache while it holds, else by converting its sources."""

import os
import time
from pathlib import Path

from sphinx.config import Config
from sphinx.util import logging

from inv_builder import inventory
from inv_builder.addresses import is_url
from inv_builder.errors import InvBuilderError
from inv_builder.sources.access import Access, files_unchanged
from inv_builder.sources.network import Network
from sphinx_ext import cache
from sphinx_ext.cache import Converted
from sphinx_ext.complaints import warn
from sphinx_ext.entries import Entry

logger = logging.getLogger(__name__)

_DAY = 86400


def fetch(entry: Entry, folder: Path, config: Config) -> Converted:
    """Raises InvBuilderError if there is no inventory to be had."""
    path = cache.path_for(entry, folder)
    cached = cache.read(path)
    try:
        current = (cached and _revalidated(cached, entry, config)) or _converted(entry, config)
    except InvBuilderError as error:
        if cached is None or not any(map(is_url, entry.sources)) or not files_unchanged(cached.ledger):
            raise
        logger.info("inv-builder: %s: using the cached inventory, because of this: %s", entry.name, error)
        return cached
    if current is not cached:
        try:
            cache.write(path, current)
        except InvBuilderError as error:
            warn(f"{entry.name}: the inventory is not cached: {error}", "cache")
    return current


def _revalidated(cached: Converted, entry: Entry, config: Config) -> Converted | None:
    if not files_unchanged(cached.ledger):
        return None
    limit = config.intersphinx_cache_limit
    if not cached.ledger.urls or limit < 0 or time.time() - cached.checked < limit * _DAY:
        return cached
    with Access(_network(config)) as access:
        return cached._replace(checked=time.time()) if access.urls_unchanged(cached.ledger, entry.sources) else None


def _converted(entry: Entry, config: Config) -> Converted:
    from inv_builder.convert import convert  # with a warm cache, no reader is ever imported

    with Access(_network(config), detailed=True) as access:
        converted, report, url = convert(entry.sources, entry.options, access)
    logger.info("inv-builder: %s: %s rows from %s", entry.name, f"{len(converted.rows):,}", ", ".join(report.indexes))
    for remark in report.remarks():
        logger.info("  %s", remark)
    return Converted(inventory.dump(converted), url, report.warnings, time.time(), access.ledger)


def download(location: str, config: Config) -> bytes:
    from inv_builder.locate import LoneFile, open_location

    with Access(_network(config)) as access:
        file = open_location(location, access)
    if not isinstance(file, LoneFile):
        raise InvBuilderError(f"{file.name()}: not a single file. Give the path or the URL of one.")
    return file.data


def _network(config: Config) -> Network:
    default, bundles = Network(), config.tls_cacerts
    return Network(
        user_agent=config.user_agent or default.user_agent,
        timeout=config.intersphinx_timeout or default.timeout,
        tls_verify=bool(config.tls_verify),
        tls_cacerts=os.fspath(bundles) if isinstance(bundles, os.PathLike) else bundles,
    )
