"""Finding the root of a Markdown site, and reading its APIs. Such a site has no index, so all their pages are read."""

import posixpath
from collections.abc import Iterable
from typing import NamedTuple

from inv_builder.core.errors import InvBuilderError
from inv_builder.core.model import Description, Project
from inv_builder.core.options import Detail
from inv_builder.core.report import Report
from inv_builder.generators.protocol import Start
from inv_builder.generators.typedoc.markdown import discovery, versions, words
from inv_builder.generators.typedoc.markdown.declarations import Declarations
from inv_builder.generators.typedoc.markdown.discovery import Top
from inv_builder.generators.typedoc.markdown.site import MarkdownSite, slug_of
from inv_builder.generators.typedoc.markdown.tree import ApiPage, PageTree
from inv_builder.generators.typedoc.model.declarations import Declaration, warn_of_lost_anchors
from inv_builder.sources.base import OptionalFiles, Source, View

_LEAST_SHARE_OF_DECLARATIONS = 0.25


class _Root(View):
    """A site's root, with the slug of the page in it that the user gave."""

    def __init__(self, folder: Source, given: str) -> None:
        super().__init__(folder)
        self.given = given


class Apis(NamedTuple):
    """What a site documents."""

    project: Project
    declarations: list[Declaration]
    descriptions: dict[str, Description]  # by address


def find_root(start: Start) -> Source | None:
    """Return the root of the site around a folder or a page, or None if that has no API."""
    root = _root_above(start, takes_guides=False) or start.nearest_root(_has_api)
    return root or _root_above(start, takes_guides=True)


def _root_above(start: Start, takes_guides: bool) -> Source | None:
    above = discovery.root_above(start.folder, start.page, start.file is None, takes_guides)
    if above is None:
        return None
    root, depth = above
    file = start.file.path if start.file else ""
    given = slug_of(posixpath.join(discovery.way_down(start.folder, depth), file))
    return _Root(root, given) if _has_api(OptionalFiles(root), given) else None


def read_apis(root: Source, report: Report, detail: Detail) -> Apis:
    """Read one version of each API at a root that ``find_root`` has returned."""
    site = MarkdownSite(root, report, detail)
    projects, left_out = _choose_apis(site, given=root.given if isinstance(root, _Root) else "")
    outermost = _outermost(list(projects))
    nodes: dict[str, ApiPage] = {}
    for top, project in projects.items():
        scope = () if top == outermost else (project.name,)
        tree = _read_tree(site, top, [*projects, *left_out])
        in_scope = {}
        for slug, node in tree.nodes.items():
            in_scope[slug] = node._replace(path=scope + node.path)
        nodes = in_scope | nodes
    if not _is_from_typedoc(nodes.values()):
        raise InvBuilderError(
            f"{root.name()}: its lists look like TypeDoc's, but the pages that they name do not. "
            "Give a Doxygen or TypeDoc site, its tag file, or an objects.inv."
        )

    site.ledger.report_faults()
    for node in nodes.values():
        if node.page:
            site.ledger.note_descriptions(node.address, node.page.descriptions)
    declarations = list(Declarations(site, nodes))
    warn_of_lost_anchors(declarations, root.name(), report)
    project = Project() if outermost is None else projects[outermost]
    return Apis(project, declarations, site.ledger.descriptions)


def _choose_apis(site: MarkdownSite, given: str) -> versions.ChosenApis:
    """Choose among the site's APIs, and tell the user of the choice."""
    choice = versions.choose(discovery.tops_of(site, given), site, given)
    if not choice.projects:
        raise InvBuilderError(f"{site.root.name()}: its API pages could no longer be read. Try again.")
    site.report.used(site.ledger.kind.title)
    site.report.note(f"the site's root is {site.root.name()}, and addresses start from there")
    if choice.left_out:
        chosen = ", ".join(_source_for(top, site) for top in choice.projects)
        others = ", ".join(_source_for(top, site) for top in choice.left_out)
        site.report.note(f"read the API at {chosen}; for another version or language, give {others}")
    return choice


def _read_tree(site: MarkdownSite, top: Top, all_tops: list[Top]) -> PageTree:
    """Read the pages of one API: those that its lists name, and then those that only a menu or the sitemap does."""
    tree = PageTree(site, top)
    tree.read()
    named = _named_slugs(site, tree)
    for other in all_tops:
        if other != top and discovery.is_below(other.folder, top.folder):
            named = {slug for slug in named if not discovery.is_below(slug, other.folder)}
    tree.adopt(named)
    _account_for_pages(site, tree)
    _account_for_lists(site, tree, named)
    return tree


def _account_for_pages(site: MarkdownSite, tree: PageTree) -> None:
    ledger = site.ledger
    site.report.skip("a name for which the host has built no page", len(tree.not_built))
    if any(node.page is None for node in tree.nodes.values()):
        site.report.note("some modules have no page, so the names that they only re-export get no links")
    for slug in sorted(tree.foreign):
        site.note_foreign(slug)
    for slug, node in tree.nodes.items():
        if node.page:
            unread = node.page.entries - node.page.understood
            ledger.count_entries(site.documents[slug].path, len(node.page.entries), unread)
    if tree.unplaced:
        first = site.documents[min(tree.unplaced)]
        site.report.warn(
            f"{first.name}: no list names this API page, and it does not show its full name, "
            f"so it gets no links ({len(tree.unplaced):,} such pages). {ledger.kind.other_source}"
        )
    ledger.missing |= tree.missing
    ledger.required |= {*tree.missing, *tree.nodes}


def _account_for_lists(site: MarkdownSite, tree: PageTree, named: set[str]) -> None:
    """Report a project's page that a menu names and that is not there. Such pages are found only by guessing."""
    folders = [*discovery.folders_above(tree.top.folder), tree.top.folder]
    for slug in sorted(named - tree.nodes.keys()):
        folder, name = posixpath.split(slug)
        if name not in discovery.LISTS_OF_EXPORTS or folder not in folders:
            continue
        page = site.page(slug)
        if page is None and folder == tree.top.folder and tree.top.slug is not None:
            site.report.note(f"a menu links to {site.root.name(slug)}, which is not there; another page lists the API")
        elif page is None:
            site.ledger.missing.add(slug)
            site.ledger.required.add(slug)
        elif not page.has_content or site.is_error_page(slug):
            site.note_foreign(slug)


def _has_api(folder: Source, given: str = "") -> bool:
    return bool(discovery.tops_of(MarkdownSite(folder, Report()), given, only_first=True))


def _is_from_typedoc(nodes: Iterable[ApiPage]) -> bool:
    """Tell whether the listed pages declare things. Any site may have a list under the heading "Types"."""
    pages = [node.page for node in nodes if node.page and node.kind not in words.HOLDERS]
    declaring = [page for page in pages if page.is_declaration or page.breadcrumbs]
    return len(declaring) >= _LEAST_SHARE_OF_DECLARATIONS * len(pages)


def _source_for(top: Top, site: MarkdownSite) -> str:
    """Return a page that stands for an API, as a source."""
    slug = top.slug or min(filter(None, _slugs_read_in(top, site)))
    return site.documents[slug].name


def _slugs_read_in(top: Top, site: MarkdownSite) -> list[str]:
    return [slug for slug in site.documents if discovery.is_below(slug, top.folder)]


def _named_slugs(site: MarkdownSite, tree: PageTree) -> set[str]:
    """Return the slugs that the sitemap names, or the menus and breadcrumbs of the API's lists."""
    slugs = set(discovery.in_sitemap(site))
    lists = [slug for slug, node in tree.nodes.items() if node.kind in words.HOLDERS]
    for slug in lists or _slugs_read_in(tree.top, site):
        slugs |= site.slugs_linked_from(slug)
    return slugs


def _outermost(tops: list[Top]) -> Top | None:
    """Return the project that holds all the others, if one does."""
    for top in tops:
        if all(discovery.is_below(other.folder, top.folder) for other in tops):
            return top
    return None
