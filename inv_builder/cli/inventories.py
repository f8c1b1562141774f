"""Opening the inventory that ``search`` and ``adopt`` look things up in.

A remote site's is kept in the user's cache.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from inv_builder import inventory
from inv_builder.cache import Cache, Converted
from inv_builder.core.addresses import is_url, page_of, roots_of, without_credentials
from inv_builder.core.model import Inventory
from inv_builder.core.options import Options
from inv_builder.sources.access import Access
from inv_builder.sources.base import Source


class OpenInventory(NamedTuple):
    inventory: Inventory
    url: str  # of the site's root, if the source showed it
    site: Source | None  # where its pages can be read
    warnings: list[str]
    roots: Sequence[str] = ()  # all that links into the site may start with


def open_source(location: str, options: Options, refresh: bool, access: Access) -> OpenInventory:
    if is_url(location):
        return _remote(location, options, refresh, access)
    from inv_builder.convert import open_inventory  # with a warm cache, no generator is ever imported

    conversion = open_inventory(location, options, access)
    return OpenInventory(conversion.inventory, conversion.url, conversion.site, conversion.report.warnings)


def _remote(location: str, options: Options, refresh: bool, access: Access) -> OpenInventory:
    from platformdirs import user_cache_dir

    from inv_builder.sources.http.folder import WebFolder  # requests is slow to import

    def convert() -> Converted:
        from inv_builder.convert import open_inventory

        conversion = open_inventory(location, options, access)
        return Converted(inventory.dump(conversion.inventory), conversion.url, conversion.report.warnings)

    cache = Cache(Path(user_cache_dir("inv-builder", appauthor=False)), glances=True)
    outcome = cache.load((without_credentials(page_of(location)), options), [location], convert, access, refresh)
    converted = outcome.converted
    warnings = list(converted.warnings)
    if outcome.not_renewed:
        warnings.append(f"using the cached inventory, because of this: {outcome.not_renewed}")
    if outcome.not_stored:
        warnings.append(f"the inventory is not cached: {outcome.not_stored}")
    site = WebFolder.of(converted.url, access.client) if converted.url else None
    loaded = inventory.load(converted.data, str(cache.folder)).inventory
    return OpenInventory(loaded, converted.url, site, warnings, roots_of(location, converted.url))
