"""Choosing among the APIs of one site. Several may be packages, or else versions and translations of one."""

import posixpath
from typing import NamedTuple

from inv_builder.core.model import Kind, Project
from inv_builder.generators.typedoc.markdown import words
from inv_builder.generators.typedoc.markdown.discovery import Top, in_sitemap, is_below
from inv_builder.generators.typedoc.markdown.site import MarkdownSite
from inv_builder.generators.typedoc.markdown.tree import without_version

_MODULES_COMPARED = 3
_TITLES_OF_LISTS = ("exports", "globals", "modules", "packages", "index", "readme")  # which name no project


class ChosenApis(NamedTuple):
    projects: dict[Top, Project]
    left_out: list[Top]


def choose(tops: list[Top], site: MarkdownSite, given: str) -> ChosenApis:
    """Take one version of each API: that of the user's page, or the outermost, or the nearest to the front page."""
    front_page = site.page("", is_guess=True)
    linked = list(filter(None, (site.slug_at(link, "") for link in (front_page.links if front_page else ()))))

    def preference(top: Top) -> tuple[bool, int, int, str]:
        nearest_link = max((len(posixpath.commonpath([slug, top.folder])) for slug in linked), default=0)
        return not (given and is_below(given, top.folder)), top.folder.count("/"), -nearest_link, top.folder

    choice = ChosenApis({}, [])
    for top in sorted(tops, key=preference):
        project = _project_of(top, site)
        if any(project.name == other.name or _are_alike(top, kept, site) for kept, other in choice.projects.items()):
            choice.left_out.append(top)
        else:
            choice.projects[top] = project
    return choice


def _project_of(top: Top, site: MarkdownSite) -> Project:
    page = None if top.slug is None else site.page(top.slug)
    if page is None:
        return Project(top.folder.rpartition("/")[2] if top.folder.count("/") else "")
    titles = [] if page.name == "index" else [page.title]
    titles += [crumb.text for crumb in page.breadcrumbs[:1]]
    for title in titles:
        if title and title.lower() not in _TITLES_OF_LISTS:
            return without_version(title)
    return Project()


def _are_alike(one: Top, other: Top, site: MarkdownSite) -> bool:
    names, other_names = _some_names(one, site), _some_names(other, site)
    return 2 * len(names & other_names) > min(len(names), len(other_names))


def _some_names(top: Top, site: MarkdownSite) -> set[str]:
    """Return some of an API's names in lower case: those on its lists, or else those of its pages."""
    pages = (slug for slug in in_sitemap(site) if is_below(slug, top.folder) and words.kind_of_slug(slug))
    return {name.lower() for name in _listed_names(top, site) or map(posixpath.basename, pages)}


def _listed_names(top: Top, site: MarkdownSite) -> set[str]:
    """Return the names on a project's page, and on the pages of its first few modules."""
    names: set[str] = set()
    slugs = [] if top.slug is None else [top.slug]
    for slug in slugs:
        page = site.page(slug, is_guess=True)
        names.update(export.entry.path[-1] for export in (page.exports if page else ()))
        for listed in page.listed if page else ():
            if listed.kind is not Kind.MODULE:
                names.add(listed.link.text)
            elif len(slugs) <= _MODULES_COMPARED and (module := site.slug_at(listed.link.href, slug)):
                slugs.append(module)
    return names
