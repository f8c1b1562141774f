"""An inventory to look things up in. That of a remote site is kept in the user's cache folder."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from inv_builder import cache, inventory
from inv_builder.cache import Converted
from inv_builder.core.addresses import is_url, page_of, roots_of, without_credentials
from inv_builder.core.model import Inventory
from inv_builder.core.options import Options
from inv_builder.sources.access import Access
from inv_builder.sources.base import Source

_DAYS_BETWEEN_CHECKS = 5  # as in intersphinx


class Consulted(NamedTuple):
    inventory: Inventory
    url: str  # of the site's root, if the source showed it
    site: Source | None  # where its pages can be read
    warnings: list[str]
    roots: Sequence[str] = ()  # all that links into the site may start with


def consult(location: str, options: Options, refresh: bool, access: Access) -> Consulted:
    if is_url(location):
        return _remote(location, options, refresh, access)
    from inv_builder.convert import open_inventory  # with a warm cache, no generator is ever imported

    conversion = open_inventory(location, options, access)
    return Consulted(conversion.inventory, conversion.url, conversion.site, conversion.report.warnings)


def _remote(location: str, options: Options, refresh: bool, access: Access) -> Consulted:
    from platformdirs import user_cache_dir

    from inv_builder.sources.web import WebFolder  # requests is slow to import

    key = (without_credentials(page_of(location)), options)
    path = cache.path_for(key, Path(user_cache_dir("inv-builder", appauthor=False)))
    outcome = cache.through(path, lambda stored: _renewed(None if refresh else stored, location, options, access))
    converted = outcome.converted
    warnings = list(converted.warnings)
    if outcome.not_renewed and refresh:
        raise outcome.not_renewed
    if outcome.not_renewed:
        warnings.append(f"using the cached inventory, because of this: {outcome.not_renewed}")
    if outcome.not_stored:
        warnings.append(f"the inventory is not cached: {outcome.not_stored}")
    site = WebFolder.of(converted.url, access.client) if converted.url else None
    loaded = inventory.load(converted.data, str(path)).inventory
    return Consulted(loaded, converted.url, site, warnings, roots_of(location, converted.url))


def _renewed(stored: Converted | None, location: str, options: Options, access: Access) -> Converted:
    if stored:
        is_due = stored.is_older_than(_DAYS_BETWEEN_CHECKS)
        if not is_due and access.urls_look_unchanged(stored.ledger, location):
            return stored
        if is_due and access.urls_unchanged(stored.ledger, [location]):
            return stored.checked_now()
    from inv_builder.convert import open_inventory

    conversion = open_inventory(location, options, access)
    data = inventory.dump(conversion.inventory)
    return Converted(data, conversion.url, conversion.report.warnings, time.time(), access.ledger)
