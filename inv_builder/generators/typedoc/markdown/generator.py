"""The generator for TypeDoc's Markdown. Such a site has no index, so every page of the API is read."""

import posixpath

from inv_builder.core.errors import InvBuilderError
from inv_builder.core.model import Kind, Project, Symbol
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.generators.protocol import Generator, Start
from inv_builder.generators.typedoc import naming
from inv_builder.generators.typedoc.markdown import discovery
from inv_builder.generators.typedoc.markdown.site import MarkdownSite
from inv_builder.generators.typedoc.markdown.tree import Declarations, Node, PageTree, folder_of, without_version
from inv_builder.generators.typedoc.model.declarations import Declaration
from inv_builder.sources.base import OptionalFiles, Source


class TypeDocMarkdown(Generator):
    title = "TypeDoc"

    def __init__(self, options: Options, report: Report) -> None:
        super().__init__(options, report)
        self._declarations: list[Declaration] = []
        self._titles = [options.project or ""]

    @classmethod
    def find_root(cls, start: Start) -> Source | None:
        """Find the site in the second round only, because no file of a fixed name gives it away."""
        if not start.is_thorough or (start.file and not start.page):
            return None
        above = discovery.root_above(start.folder, start.page, is_front_page=start.file is None)
        if above and _is_root(OptionalFiles(above)):
            return above
        return start.nearest_root(_is_root)

    def read_site(self, root: Source) -> Project:
        site = MarkdownSite(root, self.report)
        tree = _tree_of(site)
        if not tree.tops:
            raise InvBuilderError(f"{root.name()}: its API pages could no longer be read. Try again.")
        self.report.used(site.title)
        self.report.note(f"the site's root is {root.name()}, and addresses start from there")
        named = _named_slugs(site, tree)
        tree.adopt(named)
        self._account_for_pages(site, tree, named)
        projects = self._projects(site, tree)
        self._declarations += Declarations(site, _named_nodes(site, tree, projects))
        outermost = _outermost(list(projects))
        project = Project() if outermost is None else projects[outermost]
        self._titles.append(project.name)
        return project

    def _projects(self, site: MarkdownSite, tree: PageTree) -> dict[str, Project]:
        """Return the projects by the slugs of their pages. Further ones of a name are versions or translations."""
        projects: dict[str, Project] = {}
        for top in sorted(tree.tops, key=lambda top: (top.count("/"), top)):
            page = site.page(top)
            project = Project(*without_version(page.title if page else ""))
            if any(project.name == other.name for other in projects.values()):
                self.report.note(f"left out another version of the API; to get that, convert {site.root.name(top)}")
            else:
                projects[top] = project
        return projects

    def _account_for_pages(self, site: MarkdownSite, tree: PageTree, named: set[str]) -> None:
        self.report.skip("a name for which the host has built no page", len(tree.not_built))
        for slug in sorted(tree.foreign):
            site.note_foreign(site.documents[slug])
        for slug in sorted(_lists_of_exports(named, tree) - {*tree.tops, *tree.nodes}):
            page = site.page(slug)
            if page is None:
                tree.missing.add(slug)
            elif not page.listed:
                site.note_foreign(site.documents[slug])
        site.missing |= tree.missing
        site.required |= {*tree.missing, *tree.nodes}
        site.report_faults()

    def symbols(self) -> list[Symbol]:
        if not self._declarations:
            return []
        any_page = min(
            declaration.address for declaration in self._declarations if declaration.kind is not Kind.RE_EXPORT
        )
        prefixes = naming.package_symbols(self._titles, self._declarations, any_page.partition("#")[0])
        return [*naming.exported_symbols(self._declarations, self.report), *prefixes]


def _is_root(folder: Source) -> bool:
    return _tree_of(MarkdownSite(folder, Report()), only_first=True).has_declarations()


def _tree_of(site: MarkdownSite, only_first: bool = False) -> PageTree:
    tree = PageTree(site)
    tree.grow(discovery.leads(site), only_first)
    if not tree.has_declarations():
        tree.grow(discovery.by_links(site), only_first)
    return tree


def _named_slugs(site: MarkdownSite, tree: PageTree) -> set[str]:
    """Return the slugs that the sitemap names, or the menus and breadcrumbs of the API's lists."""
    slugs = set(discovery.in_sitemap(site))
    for slug in (*tree.tops, *(slug for slug in tree.nodes if not discovery.is_member_slug(slug))):
        page = site.page(slug)
        slugs.update(site.slug_at(link, slug) or "" for link in (page.links if page else ()))
    return slugs


def _lists_of_exports(slugs: set[str], tree: PageTree) -> set[str]:
    """Return the project pages among these slugs. They are found by guessing, so only this notices a missing one."""
    folders = {folder for top in tree.tops for folder in discovery.folders_above(top)}
    lists = {slug for slug in slugs if posixpath.basename(slug) in discovery.LISTS_OF_EXPORTS}
    return {slug for slug in lists if posixpath.dirname(slug) in folders}


def _outermost(tops: list[str]) -> str | None:
    """Return the page of the project that holds all the others, if one does."""
    folder = folder_of(tops[0])
    if all(not folder or other.startswith(f"{folder}/") for other in tops[1:]):
        return tops[0]
    return None


def _named_nodes(site: MarkdownSite, tree: PageTree, projects: dict[str, Project]) -> dict[str, Node]:
    """Return the nodes under their true names. In the tree, each path starts with the slug of its project."""
    nodes = {}
    outermost = _outermost(list(projects))
    scopes = {top: () if top == outermost else (project.name,) for top, project in projects.items()}
    for top, scope in scopes.items():
        if page := site.page(top):
            nodes[top] = Node(scope, Kind.MODULE, site.documents[top].path, page)
    for slug, node in tree.nodes.items():
        if node.path[0] in scopes:
            nodes[slug] = node._replace(path=scopes[node.path[0]] + node.path[1:])
    return nodes
