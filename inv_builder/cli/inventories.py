"""Opening the inventory that ``search`` and ``adopt`` use. A remote site's is kept in the user's cache."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from inv_builder import on_demand
from inv_builder.cache import Cache, CachedConversion, Trouble
from inv_builder.core.addresses import is_url, roots_of, trimmed
from inv_builder.core.model import Inventory, Outline
from inv_builder.core.options import Options
from inv_builder.inventory.outline import seen_part
from inv_builder.lookup.pages import Need
from inv_builder.sources.access import Access
from inv_builder.sources.base import Source


class OpenInventory(NamedTuple):
    """An inventory that is ready for lookups."""

    inventory: Inventory
    url: str  # of the site's root, if the source showed it
    site: Source | None  # where its pages can be read
    warnings: list[str]
    roots: Sequence[str] = ()  # all that links into the site may start with


NeedsOf = Callable[[OpenInventory, Outline], list[Need]]  # returns the pages that a command's result depends on


def open_source(location: str, options: Options, refresh: bool, access: Access, needs_of: NeedsOf) -> OpenInventory:
    """Return the inventory of a source. Of a site by URL, the pages that ``needs_of`` asks for are read."""
    location = trimmed(location)
    if is_url(location):
        return _Remote(location, options, access).open(refresh, needs_of)
    from inv_builder.convert import read_one_build  # with a warm cache, no generator is ever imported

    options = options._replace(complete=True, grows=False)
    conversion = read_one_build([location], options, access).as_it_stands()
    return OpenInventory(conversion.inventory, conversion.url, conversion.site, conversion.report.warnings)


class _Remote:
    def __init__(self, location: str, options: Options, access: Access) -> None:
        from platformdirs import user_cache_dir

        self._location = location
        self._access = access
        self._warnings: list[str] = []
        self._folder = Path(user_cache_dir("inv-builder", appauthor=False))
        cache = Cache(self._folder, self._warn, checks_each_run=True)
        self._conversion = CachedConversion(
            cache, [location], options, access, lambda converter: converter.as_it_stands()
        )
        self._latest: OpenInventory

    def _warn(self, trouble: Trouble, message: str) -> None:
        self._warnings.append(message)

    def open(self, refresh: bool, needs_of: NeedsOf) -> OpenInventory:
        """Return the inventory, with the pages that the command needs as they are now."""
        self._conversion.load(refresh)
        site = on_demand.LinkedSite(self._conversion, "", notice=lambda text: None)

        def look_up() -> list[Need]:
            self._latest = self._opened()
            return needs_of(self._latest, site.outline)

        needs = on_demand.settle([site], look_up, rechecks=True)
        self._conversion.save()
        inventory = self._latest.inventory
        if any(site.why_unseen(need.required) for need in needs):
            inventory = seen_part(inventory, site.outline)
        # A search has no hit for a name that a defect has cost, so any defect may matter.
        any_name = Need("", is_settled=False, suspects=[site.base])
        verdict = on_demand.verdict_on(site, [*needs, any_name])
        return self._latest._replace(inventory=inventory, warnings=verdict.warnings + self._warnings)

    def _opened(self) -> OpenInventory:
        from inv_builder.sources.http.folder import WebFolder  # requests is slow to import

        url = self._conversion.stage.url
        site = WebFolder.of(url, self._access.client) if url else None
        inventory = self._conversion.unpacked(str(self._folder))
        return OpenInventory(inventory, url, site, [], roots_of(self._location, url))
