"""From a page or a folder inside the API up to the root that addresses start from."""

from inv_builder.core.report import Report
from inv_builder.generators.typedoc_markdown import discovery, page
from inv_builder.generators.typedoc_markdown.site import Site
from inv_builder.sources import html
from inv_builder.sources.base import Source
from inv_builder.sources.guesses import Guesses

_ONLY_IN_ROOT = ("sitemap.xml", "sitemap-index.xml", "hashmap.json", "404.html")
_MOST_LEVELS = 12
_LEVELS_WITHOUT_LIST = 3  # in a row, as in @acme/kiln/classes


def root_above(folder: Source, text: str, is_front_page: bool) -> Source | None:
    """The site's root; or the API's, where the rest of the site is not there. A folder that is either is left alone."""
    found = page.read(html.parse(text))
    is_list = discovery.lists_members(found)
    is_in_folder_of_kind = bool(set(folder.full_name().rstrip("/").split("/")[-2:]) & page.FOLDERS.keys())
    if not is_list and not (found.is_declaration and is_in_folder_of_kind) and not _has_re_exports(found):
        return None
    top = None
    top_depth = 0
    for depth in range(_MOST_LEVELS):
        level = folder.up(depth)
        if _lists_the_way_down(level, folder, depth):
            top, top_depth = level, depth
        if any(Guesses(level).read(file) is not None for file in _ONLY_IN_ROOT):
            top = level if top else None
            break
        if depth - top_depth > _LEVELS_WITHOUT_LIST + 1 or level.up(1).full_name() == level.full_name():
            break
    if is_front_page and top_depth == 0:
        return None
    return top


def _has_re_exports(found: page.Page) -> bool:
    return any(entry.target for entry in found.entries)


def _lists_the_way_down(level: Source, folder: Source, depth: int) -> bool:
    """Whether a list in the folder ``level`` leads toward ``folder``."""
    site = Site(level, Report())
    way = "/".join(folder.full_name().rstrip("/").split("/")[-depth:]) if depth else ""
    for slug in discovery.indexes_in(site, ""):
        listing = site.page(slug)
        targets = [site.slug_at(each.link.href, slug) or "" for each in (listing.listed if listing else ())]
        if not way or any(target and _are_on_one_way(target, way) for target in targets):
            return True
    return False


def _are_on_one_way(target: str, way: str) -> bool:
    folder = target.removesuffix("/README").removesuffix("/readme")
    return f"{way}/".startswith(f"{folder}/") or folder.startswith(f"{way}/")
