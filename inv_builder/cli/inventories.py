"""Opening the inventory that ``search`` and ``adopt`` look things up in.

A remote site's is kept in the user's cache.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from inv_builder import inventory
from inv_builder.cache import Cache, CachedConversion, Outcome
from inv_builder.core.addresses import is_url, roots_of
from inv_builder.core.errors import InvBuilderError
from inv_builder.core.model import Inventory, Outline
from inv_builder.core.options import Options
from inv_builder.inventory.outline import seen_part
from inv_builder.sources.access import Access
from inv_builder.sources.base import Source


class OpenInventory(NamedTuple):
    inventory: Inventory
    url: str  # of the site's root, if the source showed it
    site: Source | None  # where its pages can be read
    warnings: list[str]
    roots: Sequence[str] = ()  # all that links into the site may start with


# Returns the pages that a command's result depends on, apart from those that the outline has as read.
PagesFor = Callable[[OpenInventory, Outline], set[str]]


def open_source(location: str, options: Options, refresh: bool, access: Access, pages_for: PagesFor) -> OpenInventory:
    if is_url(location):
        return _Remote(location, options, access).open(refresh, pages_for)
    from inv_builder.convert import read_one_build  # with a warm cache, no generator is ever imported

    conversion = read_one_build([location], options, access).as_it_stands()
    return OpenInventory(conversion.inventory, conversion.url, conversion.site, conversion.report.warnings)


class _Remote:
    def __init__(self, location: str, options: Options, access: Access) -> None:
        from platformdirs import user_cache_dir

        self._location = location
        self._access = access
        self._cache = Cache(Path(user_cache_dir("inv-builder", appauthor=False)), glances=True)
        self._conversion = CachedConversion(
            self._cache, [location], options, access, lambda converter: converter.as_it_stands()
        )
        self._warnings: dict[str, None] = {}
        self._is_down = False

    def open(self, refresh: bool, pages_for: PagesFor) -> OpenInventory:
        """Return the inventory, with the pages that the command needs as they are now."""
        conversion = self._conversion
        self._note(conversion.load(refresh))
        opened = self._opened()
        if not conversion.is_fresh and not self._is_down:
            outline = conversion.converted.outline or Outline(frozenset(), {}, [])
            self._note(conversion.check_pages(pages_for(opened, outline._replace(read=frozenset()))))
            opened = self._opened() if conversion.is_fresh else opened
        while (grown := conversion.converted.outline) and (pages := pages_for(opened, grown)):
            try:
                self._note(conversion.read_pages(pages))
            except InvBuilderError as error:
                self._warnings[f"only the names on cached pages are known, because of this: {error}"] = None
                opened = opened._replace(inventory=seen_part(opened.inventory, grown))
                break
            opened = self._opened()
        return opened._replace(warnings=[*conversion.converted.warnings, *self._warnings])

    def _note(self, outcome: Outcome) -> None:
        if outcome.not_renewed:
            self._is_down = True
            self._warnings[f"using the cached inventory, because of this: {outcome.not_renewed}"] = None
        if outcome.not_stored:
            self._warnings[f"the inventory is not cached: {outcome.not_stored}"] = None

    def _opened(self) -> OpenInventory:
        from inv_builder.sources.http.folder import WebFolder  # requests is slow to import

        data, url, *_ = self._conversion.converted
        site = WebFolder.of(url, self._access.client) if url else None
        loaded = inventory.load(data, str(self._cache.folder)).inventory
        return OpenInventory(loaded, url, site, [], roots_of(self._location, url))
