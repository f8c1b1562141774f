"""Finding the APIs in a larger site, without reading all the rest."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from inv_builder.core.addresses import lacks_extension
from inv_builder.core.model import Kind
from inv_builder.core.report import Report
from inv_builder.formats import error_pages, html
from inv_builder.generators import sitemap
from inv_builder.generators.typedoc.markdown import words
from inv_builder.generators.typedoc.markdown.page import MarkdownPage, read_page
from inv_builder.generators.typedoc.markdown.site import MarkdownSite
from inv_builder.sources.base import OptionalFiles, Source

LISTS_OF_EXPORTS = ("modules", "globals", "packages")  # the project's page, where a readme has taken its folder's

_OWN_PAGES = ("", "README", "readme")
_MOST_GUIDES = 100  # pages that are searched for a link to the API
_PROMISING = re.compile(r"api|ref|typedoc|modules|globals", re.IGNORECASE)
# In VitePress's hashmap.json: api_core_classes_kiln.md
_FOLDERS_IN_HASH_MAP = re.compile(
    r'"(?P<folders>(?:[a-z0-9-]++_){0,8}?)(?:classes|interfaces|functions|type-aliases|modules)[_.]'
)
_ONLY_IN_ROOT = ("sitemap.xml", "sitemap-index.xml", "hashmap.json", "404.html")
_MARKDOWN_HOSTS = re.compile(r"docusaurus|vitepress|mkdocs|starlight|astro", re.IGNORECASE)
_MOST_LEVELS = 12
_SAMPLED_ITEMS = 8
_LEVELS_WITHOUT_LIST = 3  # in a row, as in @acme/kiln/classes


def folder_of(slug: str, page: MarkdownPage, site: MarkdownSite) -> str:
    """Return the folder of a list. It is that folder's own page, or stands in it under a name such as README."""
    if posixpath.basename(slug).lower() in ("readme", *LISTS_OF_EXPORTS):
        return posixpath.dirname(slug)
    targets = {site.slug_at(item.link.href, slug) for item in page.listed if item.kind}
    for target in targets - {slug}:
        if target is not None and not target.startswith(f"{slug}/"):
            return posixpath.dirname(slug)  # the list stands beside what it names
    return slug


def lists_in(site: MarkdownSite, folder: str) -> list[str]:
    """Return the pages of a folder that list members or modules."""
    names = (*LISTS_OF_EXPORTS, *_OWN_PAGES)
    slugs = [posixpath.join(folder, name).rstrip("/") for name in names]
    site.read_all(slugs, is_guess=True)
    lists = []
    for slug in slugs:
        page = site.page(slug, is_guess=True)
        if page and page.lists_api:
            lists.append(slug)
    return lists


def is_below(slug: str, folder: str) -> bool:
    """Tell whether a slug is that of a folder, or lies inside it."""
    return not folder or f"{slug}/".startswith(f"{folder}/")


class Top(NamedTuple):
    """Where an API lies. Starlight deletes its lists, and then the folder is all that there is."""

    folder: str
    slug: str | None


def tops_of(site: MarkdownSite, given: str, only_first: bool = False) -> list[Top]:
    """Return the site's APIs. ``given`` is the slug of the user's page."""
    tops: list[Top] = []
    searched: set[str] = set()
    for candidates in (_likely_pages(site, given), _by_links(site)):
        for candidate in candidates:
            if any(is_below(candidate, top.folder) for top in tops):
                continue
            if top := _top_above(candidate, site, searched):
                tops.append(top)
                if only_first:
                    return tops
        if tops:
            break
    return tops


def _top_above(candidate: str, site: MarkdownSite, searched: set[str]) -> Top | None:
    """Return the API that a page belongs to, or None. ``searched`` has the folders that were tried before."""
    for folder in [*folders_above(candidate), candidate]:
        if folder not in searched and not (folder == candidate and words.kind_of_slug(candidate)):
            searched.add(folder)
            for slug in lists_in(site, folder):
                if (top := _top_at(slug, site)) and is_below(candidate, top.folder):
                    return top
    page = site.page(candidate, is_guess=True)
    if page is None:
        return None
    for crumb in page.breadcrumbs[:2]:  # the project's page may have any name
        above = site.slug_at(crumb.href, candidate)
        if above is not None and (top := _top_at(above, site)):
            return top
    if page.is_declaration and words.kind_of_slug(candidate) and page.members:
        return Top(_folder_without_list(candidate, site), None)
    return _top_at(candidate, site)


def _top_at(slug: str, site: MarkdownSite) -> Top | None:
    """Return the API whose page this is, unless it is a guide that only looks like a list."""
    page = site.page(slug, is_guess=True)
    if page is None or not page.lists_api:
        return None
    folder = folder_of(slug, page, site)
    surest_first = sorted(page.listed, key=lambda item: item.kind is None)
    for item in surest_first[:_SAMPLED_ITEMS]:
        child = site.slug_at(item.link.href, slug)
        if not child or child == slug or not is_below(child, folder):
            continue
        if _is_part_of_api(site.page(child, is_guess=True), item.kind):
            is_guide = item.kind is None and _passes_another_list(slug, folder, child, site)
            return None if is_guide else Top(folder, slug)
    is_declared = any(export.entry.kind is not Kind.RE_EXPORT for export in page.exports)
    has_groups = not page.listed and bool(page.entries or page.understood)
    if is_declared and (has_groups or page.breadcrumbs or page.kind):
        return Top(folder, slug)
    return None


def _is_part_of_api(page: MarkdownPage | None, listed_as: Kind | None) -> bool:
    if page is None:
        return listed_as is Kind.MODULE  # Starlight deletes the pages of modules
    return page.is_declaration or page.lists_api


def _passes_another_list(slug: str, folder: str, child: str, site: MarkdownSite) -> bool:
    """Tell whether a link leads to or past a list that its page does not name, as a guide's link into an API does."""
    others = [child]
    for between in folders_above(child):
        is_inside = between != folder and is_below(between, folder)
        if is_inside and not words.kind_of_group(posixpath.basename(between)):
            others += lists_in(site, between)
    names = {target: item.link.text for target, item in site.slugs_listed_on(slug)}
    for other in others:
        page = site.page(other, is_guess=True)
        if page is None or not page.lists_api:
            continue
        if other not in names or not page.has_name(names[other]):
            return True
    return False


def _folder_without_list(candidate: str, site: MarkdownSite) -> str:
    """Return the folder that holds all declarations in the same part of the site as this one."""
    part_of_site, _, _ = candidate.partition("/")
    modules = []
    for slug in {candidate, *in_sitemap(site), *site.slugs_linked_from(candidate)}:
        if words.kind_of_slug(slug) and slug.partition("/")[0] == part_of_site:
            folder_of_kind = posixpath.dirname(slug)
            modules.append(posixpath.dirname(folder_of_kind))
    common = posixpath.commonpath(modules)
    # A translation may hold copies of several versions, each with a list that links to the original.
    for folder in folders_above(candidate):
        if is_below(folder, common) and lists_in(site, folder):
            return folder
    return common


def folders_above(slug: str) -> list[str]:
    """Return the folders above a slug, the root first."""
    parts = slug.split("/")
    return ["/".join(parts[:depth]) for depth in range(len(parts))]


def in_sitemap(site: MarkdownSite) -> list[str]:
    """Return the slugs of the pages that the site's sitemap lists."""
    site.page("", is_guess=True)  # which shows how the site's URLs start
    urls = sitemap.urls(OptionalFiles(site.root))
    slugs = [site.slug_at(url, "") for url in urls]
    if not any(slugs):
        slugs = [site.slug_at(path, "") for path in sitemap.below_shortest(urls)]
    return [slug for slug in slugs if slug]


def _likely_pages(site: MarkdownSite, given: str) -> Iterator[str]:
    """Yield slugs in or near the APIs, the surest first. The later ones cost more requests."""
    if given:
        yield given
    listed = in_sitemap(site)
    yield from filter(words.kind_of_slug, listed)
    for slug in listed:
        if posixpath.basename(slug).lower() in ("api", *LISTS_OF_EXPORTS):
            yield slug
    yield ""
    hash_map = OptionalFiles(site.root).text("hashmap.json") or ""
    for folders in sorted(set(_FOLDERS_IN_HASH_MAP.findall(hash_map))):
        yield folders.replace("_", "/") + "modules"


def _by_links(site: MarkdownSite) -> Iterator[str]:
    """Yield slugs in or near the APIs by following links, for a site whose list of pages gives none away."""
    promising = sorted(filter(_PROMISING.search, in_sitemap(site)), key=len)
    pending = ["", *promising[:_SAMPLED_ITEMS]]
    seen = set(pending)
    for _ in range(_MOST_GUIDES):
        if not pending:
            break
        slug = pending.pop(0)
        page = site.page(slug, is_guess=True)
        if page is None:
            continue
        if _PROMISING.search(slug) or page.lists_api or page.is_declaration:
            yield slug
        linked = sorted(site.slugs_linked_from(slug) - seen)
        seen.update(linked)
        yield from filter(words.kind_of_slug, linked)
        pending += filter(lacks_extension, linked)
        pending.sort(key=lambda slug: not _PROMISING.search(slug))


def root_above(folder: Source, text: str, is_front_page: bool, takes_guides: bool) -> tuple[Source, int] | None:
    """Return the site's root above a page, or the API's if the rest is not there, with how far up it is.

    None means the folder itself. With ``takes_guides``, any page of a Markdown host will do, and not only the API's.
    """
    found = read_page(html.parse(text))
    is_of_api = found.lists_api or found.is_declaration or bool(found.breadcrumbs)
    if not is_of_api and not (takes_guides and _MARKDOWN_HOSTS.search(error_pages.tool_of(text))):
        return None
    top_depth = 0
    for depth in range(_MOST_LEVELS):
        level = folder.up(depth)
        if depth and _lists_the_way_down(level, folder, depth):
            top_depth = depth
        if any(OptionalFiles(level).read(file) is not None for file in _ONLY_IN_ROOT):
            is_own_root = is_front_page and top_depth == 0 and found.lists_api and not found.breadcrumbs[1:]
            return None if is_own_root else (level, depth)
        is_outermost = level.up(1).full_name() == level.full_name()
        if is_outermost or depth - top_depth > _LEVELS_WITHOUT_LIST + 1:
            break
    return (folder.up(top_depth), top_depth) if top_depth else None


def way_down(folder: Source, depth: int) -> str:
    """Return the path to a folder from the one that is so many levels above it."""
    if not depth:
        return ""
    names = folder.full_name().rstrip("/").split("/")
    return unquote("/".join(names[-depth:]))


def _lists_the_way_down(level: Source, folder: Source, depth: int) -> bool:
    """Tell whether a list in the folder ``level`` leads toward ``folder``. Plugin 3's leads only to its modules."""
    site = MarkdownSite(level, Report())
    way = way_down(folder, depth)
    is_of_kind = words.kind_of_group(way.partition("/")[0]) is not None
    for slug in lists_in(site, ""):
        if is_of_kind or slug == way:
            return True
        for target, _ in site.slugs_listed_on(slug):
            if target and _are_on_one_way(target, way):
                return True
    return False


def _are_on_one_way(target: str, way: str) -> bool:
    folder = target.removesuffix("/README").removesuffix("/readme")
    return is_below(way, folder) or is_below(folder, way)
