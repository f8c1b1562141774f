"""Finding the API in a larger site, without reading all the rest."""

import posixpath
import re
from collections.abc import Iterator

from inv_builder.core.report import Report
from inv_builder.formats import html
from inv_builder.generators import sitemap
from inv_builder.generators.typedoc.markdown import page
from inv_builder.generators.typedoc.markdown.page import FOLDERS, GROUPS, Listed, MarkdownPage
from inv_builder.generators.typedoc.markdown.site import MarkdownSite, slug_of
from inv_builder.sources.base import OptionalFiles, Source

LISTS_OF_EXPORTS = ("modules", "globals", "packages")  # the project's page, where a readme has taken its folder's

_OWN_PAGES = ("", "README", "readme")
_MOST_GUIDES = 100  # pages that are searched for a link to the API
_PROMISING = re.compile(r"api|ref|typedoc|modules|globals", re.IGNORECASE)
# In VitePress's hashmap.json: api_core_classes_kiln.md
_FOLDERS_IN_HASH_MAP = re.compile(rf'"(?P<folders>(?:[a-z0-9-]++_){{0,8}}?)(?:{"|".join(FOLDERS)})_')
_ONLY_IN_ROOT = ("sitemap.xml", "sitemap-index.xml", "hashmap.json", "404.html")
_MOST_LEVELS = 12
_LEVELS_WITHOUT_LIST = 3  # in a row, as in @acme/kiln/classes


def is_member_slug(slug: str) -> bool:
    return posixpath.basename(posixpath.dirname(slug)) in FOLDERS


def is_of_api(listed: Listed) -> bool:
    return is_member_slug(slug_of(listed.link.href)) or listed.group in GROUPS


def lists_members(page: MarkdownPage) -> bool:
    """Tell whether this may be the page of a project, a module or a namespace."""
    return any(map(is_of_api, page.listed))


def indexes_in(site: MarkdownSite, folder: str) -> list[str]:
    """Return the pages of a folder that list members or modules."""
    slugs = [posixpath.join(folder, name).rstrip("/") for name in (*_OWN_PAGES, *LISTS_OF_EXPORTS)]
    site.prefetch(slugs)
    pages = {slug: site.page(slug, is_guess=True) for slug in slugs}
    return [slug for slug, page in pages.items() if page and lists_members(page)]


def folders_above(slug: str) -> list[str]:
    """Return the folders above a slug, the root first."""
    parts = slug.split("/")
    return ["/".join(parts[:depth]) for depth in range(len(parts))]


def in_sitemap(site: MarkdownSite) -> list[str]:
    site.page("", is_guess=True)  # which shows how the site's URLs start
    urls = sitemap.urls(OptionalFiles(site.root))
    slugs = [site.slug_at(url, "") for url in urls]
    if not any(slugs):
        slugs = [site.slug_at(path, "") for path in sitemap.below_shortest(urls)]
    return [slug for slug in slugs if slug]


def leads(site: MarkdownSite) -> Iterator[str]:
    """Yield slugs in or near the API, the surest first. The later ones cost more requests."""
    yield from filter(is_member_slug, in_sitemap(site))
    yield "modules"
    hash_map = OptionalFiles(site.root).text("hashmap.json") or ""
    for folders in sorted(set(_FOLDERS_IN_HASH_MAP.findall(hash_map))):
        yield folders.replace("_", "/") + "modules"


def by_links(site: MarkdownSite) -> Iterator[str]:
    """Yield slugs in or near the API by following links, for a site that has no list of its pages."""
    pending = [""]
    seen = {""}
    for _ in range(_MOST_GUIDES):
        if not pending:
            break
        slug = pending.pop(0)
        page = site.page(slug, is_guess=True)
        if page is None:
            continue
        if _PROMISING.search(slug) or lists_members(page):
            yield f"{slug}/modules".lstrip("/")
        linked = sorted({target for link in page.links if (target := site.slug_at(link, slug))} - seen)
        seen.update(linked)
        yield from filter(is_member_slug, linked)
        pending += [target for target in linked if not posixpath.splitext(target)[1][1:].isalpha()]
        pending.sort(key=lambda slug: not _PROMISING.search(slug))


def root_above(folder: Source, text: str, is_front_page: bool) -> Source | None:
    """Return the site's root above a page, or the API's if the rest is not there. None means the folder itself."""
    found = page.read(html.parse(text))
    is_list = lists_members(found)
    is_in_folder_of_kind = bool(set(folder.full_name().rstrip("/").split("/")[-2:]) & page.FOLDERS.keys())
    if not is_list and not (found.is_declaration and is_in_folder_of_kind) and not _has_re_exports(found):
        return None
    top = None
    top_depth = 0
    for depth in range(_MOST_LEVELS):
        level = folder.up(depth)
        if _lists_the_way_down(level, folder, depth):
            top, top_depth = level, depth
        if any(OptionalFiles(level).read(file) is not None for file in _ONLY_IN_ROOT):
            top = level if top else None
            break
        if depth - top_depth > _LEVELS_WITHOUT_LIST + 1 or level.up(1).full_name() == level.full_name():
            break
    if is_front_page and top_depth == 0:
        return None
    return top


def _has_re_exports(found: page.MarkdownPage) -> bool:
    return any(entry.target for entry in found.entries)


def _lists_the_way_down(level: Source, folder: Source, depth: int) -> bool:
    """Tell whether a list in the folder ``level`` leads toward ``folder``."""
    site = MarkdownSite(level, Report())
    way = "/".join(folder.full_name().rstrip("/").split("/")[-depth:]) if depth else ""
    for slug in indexes_in(site, ""):
        listing = site.page(slug)
        targets = [site.slug_at(each.link.href, slug) or "" for each in (listing.listed if listing else ())]
        if not way or any(target and _are_on_one_way(target, way) for target in targets):
            return True
    return False


def _are_on_one_way(target: str, way: str) -> bool:
    folder = target.removesuffix("/README").removesuffix("/readme")
    return f"{way}/".startswith(f"{folder}/") or folder.startswith(f"{way}/")
