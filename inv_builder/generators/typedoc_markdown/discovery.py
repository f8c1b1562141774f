"""Finding the API in a larger site, without reading all the rest."""

import posixpath
import re
from collections.abc import Iterator

from inv_builder.generators import sitemap
from inv_builder.generators.typedoc_markdown.page import FOLDERS, GROUPS, Listed, Page
from inv_builder.generators.typedoc_markdown.site import Site, slug_of
from inv_builder.sources.guesses import Guesses

LISTS_OF_EXPORTS = ("modules", "globals", "packages")  # the project's page, where a readme has taken its folder's

_OWN_PAGES = ("", "README", "readme")
_MOST_GUIDES = 100  # pages that are searched for a link to the API
_PROMISING = re.compile(r"api|ref|typedoc|modules|globals", re.IGNORECASE)
# In VitePress's hashmap.json: api_core_classes_kiln.md
_FOLDERS_IN_HASH_MAP = re.compile(rf'"(?P<folders>(?:[a-z0-9-]++_){{0,8}}?)(?:{"|".join(FOLDERS)})_')


def is_member_slug(slug: str) -> bool:
    return posixpath.basename(posixpath.dirname(slug)) in FOLDERS


def is_of_api(listed: Listed) -> bool:
    return is_member_slug(slug_of(listed.link.href)) or listed.group in GROUPS


def lists_members(page: Page) -> bool:
    """Whether it may be the page of a project, a module or a namespace."""
    return any(map(is_of_api, page.listed))


def indexes_in(site: Site, folder: str) -> list[str]:
    """The pages of a folder that list members or modules."""
    slugs = [posixpath.join(folder, name).rstrip("/") for name in (*_OWN_PAGES, *LISTS_OF_EXPORTS)]
    site.prefetch(slugs)
    pages = {slug: site.page(slug, is_guess=True) for slug in slugs}
    return [slug for slug, page in pages.items() if page and lists_members(page)]


def folders_above(slug: str) -> list[str]:
    """The root first."""
    parts = slug.split("/")
    return ["/".join(parts[:depth]) for depth in range(len(parts))]


def in_sitemap(site: Site) -> list[str]:
    site.page("", is_guess=True)  # which shows how the site's URLs start
    urls = sitemap.urls(Guesses(site.root))
    slugs = [site.slug_at(url, "") for url in urls]
    if not any(slugs):
        slugs = [site.slug_at(path, "") for path in sitemap.below_shortest(urls)]
    return [slug for slug in slugs if slug]


def leads(site: Site) -> Iterator[str]:
    """Slugs in or near the API, the surest first. The later ones cost more requests."""
    yield from filter(is_member_slug, in_sitemap(site))
    yield "modules"
    hash_map = Guesses(site.root).text("hashmap.json") or ""
    for folders in sorted(set(_FOLDERS_IN_HASH_MAP.findall(hash_map))):
        yield folders.replace("_", "/") + "modules"


def by_links(site: Site) -> Iterator[str]:
    """The same, for a site that has no list of its pages."""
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
