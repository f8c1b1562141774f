"""Choosing among the APIs of one site. Several may be packages, or else versions and translations of one."""

import posixpath
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from inv_builder.core.model import Kind, Project
from inv_builder.generators.typedoc.markdown import words
from inv_builder.generators.typedoc.markdown.discovery import Top, in_sitemap, is_below
from inv_builder.generators.typedoc.markdown.site import MarkdownSite
from inv_builder.generators.typedoc.markdown.tree import without_version

_MODULES_COMPARED = 3
_TITLES_OF_LISTS = ("exports", "globals", "modules", "packages", "index", "readme")  # which name no project


class ChosenApis(NamedTuple):
    """The APIs that are read, and their other versions and translations."""

    projects: dict[Top, Project]
    left_out: list[Top]


def choose(tops: list[Top], site: MarkdownSite, given: str) -> ChosenApis:
    """Take one version of each API: that of the user's page, or the outermost, or the nearest to the front page."""
    linked = site.slugs_linked_from("")

    def preference(top: Top) -> tuple[bool, int, int, str]:
        holds_given = bool(given) and is_below(given, top.folder)
        shared_starts = [posixpath.commonpath([slug, top.folder]) for slug in linked]
        nearness = max(map(len, shared_starts), default=0)
        return not holds_given, top.folder.count("/"), -nearness, top.folder

    choice = ChosenApis({}, [])
    for top in sorted(tops, key=preference):
        project = _project_of(top, site)
        for kept, other in choice.projects.items():
            if _are_versions(top, kept, site, have_one_name=project.name == other.name):
                choice.left_out.append(top)
                break
        else:
            choice.projects[top] = project
    counts = Counter(project.name for project in choice.projects.values())
    for top, project in choice.projects.items():
        if counts[project.name] > 1:  # only their folders tell them apart
            choice.projects[top] = project._replace(name=_own_folder(top, choice.projects))
    return choice


def _own_folder(top: Top, all_tops: Collection[Top]) -> str:
    """Return ``server`` for ``docs/server/api`` beside ``docs/client/api``."""
    shared = posixpath.commonpath([each.folder for each in all_tops])
    return top.folder.removeprefix(shared).lstrip("/").partition("/")[0]


def _project_of(top: Top, site: MarkdownSite) -> Project:
    page = None if top.slug is None else site.page(top.slug)
    if page is None:
        above, _, name = top.folder.rpartition("/")
        return Project(name if above else "")
    titles = [] if page.name == "index" else [page.title]
    titles += [crumb.text for crumb in page.breadcrumbs[:1]]
    for title in titles:
        if title and title.lower() not in _TITLES_OF_LISTS:
            return without_version(title)
    return Project()


def _are_versions(one: Top, other: Top, site: MarkdownSite, have_one_name: bool) -> bool:
    """Tell whether two APIs are one, by the names that they share. A title alone may be that of the whole site."""
    names, other_names = _some_names(one, site), _some_names(other, site)
    fewer, more = sorted([len(names), len(other_names)])
    shared = len(names & other_names)
    if have_one_name:
        return 2 * shared >= fewer
    return 2 * shared > fewer and 4 * shared > more


def _some_names(top: Top, site: MarkdownSite) -> set[str]:
    """Return some of an API's names in lower case: those on its lists, or else those of its pages."""
    pages = [slug for slug in in_sitemap(site) if is_below(slug, top.folder)]
    names_of_pages = map(posixpath.basename, filter(words.kind_of_slug, pages))
    return set(map(str.lower, _listed_names(top, site) or names_of_pages))


def _listed_names(top: Top, site: MarkdownSite) -> set[str]:
    """Return the names on a project's page, and on the pages of its first few modules."""
    names: set[str] = set()
    slugs = [] if top.slug is None else [top.slug]
    for slug in slugs:
        if page := site.page(slug, is_guess=True):
            names.update(export.entry.path[-1] for export in page.exports)
        for target, item in site.slugs_listed_on(slug):
            if item.kind is not Kind.MODULE:
                names.add(item.link.text)
            elif target and len(slugs) <= _MODULES_COMPARED:
                slugs.append(target)
    return names
