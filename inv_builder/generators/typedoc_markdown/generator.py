"""TypeDoc's Markdown, as the drivers see it. There is no index, so every page of the API is read."""

import posixpath

from inv_builder.core.errors import InvBuilderError
from inv_builder.core.model import Kind, Project, Symbol
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.generators.crawl import account_for_loss
from inv_builder.generators.protocol import Generator
from inv_builder.generators.typedoc import exports, packages
from inv_builder.generators.typedoc.declaration import Declaration
from inv_builder.generators.typedoc_markdown import discovery, roots
from inv_builder.generators.typedoc_markdown.declarations import Declarations
from inv_builder.generators.typedoc_markdown.site import Site
from inv_builder.generators.typedoc_markdown.tree import Node, Tree, folder_of, without_version
from inv_builder.sources import strangers
from inv_builder.sources.base import Source


class TypeDocMarkdown(Generator):
    title = "TypeDoc"

    def __init__(self, options: Options, report: Report) -> None:
        super().__init__(options, report)
        self._declarations: list[Declaration] = []
        self._titles = [options.project or ""]

    @classmethod
    def is_root(cls, folder: Source, thorough: bool) -> bool:
        return thorough and _tree_of(Site(folder, Report()), only_first=True).has_declarations()

    @classmethod
    def root_above(cls, folder: Source, page: str, is_front_page: bool) -> Source | None:
        return roots.root_above(folder, page, is_front_page)

    def read_site(self, root: Source) -> Project:
        site = Site(root, self.report)
        tree = _tree_of(site)
        if not tree.tops:
            raise InvBuilderError(f"{root.name()}: its API pages could no longer be read. Try again.")
        self.report.used("typedoc-plugin-markdown pages")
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

    def _projects(self, site: Site, tree: Tree) -> dict[str, Project]:
        """By the slug of its page. Further ones of the same name are other versions or translations."""
        projects: dict[str, Project] = {}
        for top in sorted(tree.tops, key=lambda top: (top.count("/"), top)):
            page = site.page(top)
            project = Project(*without_version(page.title if page else ""))
            if any(project.name == other.name for other in projects.values()):
                self.report.note(f"left out another version of the API, in {site.root.name(top)}; give that to get it")
            else:
                projects[top] = project
        return projects

    def _account_for_pages(self, site: Site, tree: Tree, named: set[str]) -> None:
        self.report.skip("a name for which the host has built no page", len(tree.not_built))
        for slug in sorted(tree.strangers):
            document = site.documents[slug]
            self.report.wrong(document.name, "the page that its module lists", strangers.describe(document.text))
        for slug in sorted(_lists_of_exports(named, tree) - {*tree.tops, *tree.nodes}):
            page = site.page(slug)
            if page is None:
                tree.missing.add(slug)
            elif not page.listed:
                document = site.documents[slug]
                self.report.wrong(document.name, "the project's page", strangers.describe(document.text))
        account_for_loss(site.root, tree.missing, len(tree.nodes), self.report)

    def symbols(self) -> list[Symbol]:
        if not self._declarations:
            return []
        any_page = min(
            declaration.address for declaration in self._declarations if declaration.kind is not Kind.RE_EXPORT
        )
        prefixes = packages.symbols(self._titles, self._declarations, any_page.partition("#")[0])
        return [*exports.symbols(self._declarations, self.report), *prefixes]


def _tree_of(site: Site, only_first: bool = False) -> Tree:
    tree = Tree(site)
    tree.grow(discovery.leads(site), only_first)
    if not tree.has_declarations():
        tree.grow(discovery.by_links(site), only_first)
    return tree


def _named_slugs(site: Site, tree: Tree) -> set[str]:
    """By the sitemap, and by the menus and breadcrumbs of the API's lists."""
    slugs = set(discovery.in_sitemap(site))
    for slug in (*tree.tops, *(slug for slug in tree.nodes if not discovery.is_member_slug(slug))):
        page = site.page(slug)
        slugs.update(site.slug_at(link, slug) or "" for link in (page.links if page else ()))
    return slugs


def _lists_of_exports(slugs: set[str], tree: Tree) -> set[str]:
    """A project's page is found by guessing, so its absence is noticed only here."""
    folders = {folder for top in tree.tops for folder in discovery.folders_above(top)}
    lists = {slug for slug in slugs if posixpath.basename(slug) in discovery.LISTS_OF_EXPORTS}
    return {slug for slug in lists if posixpath.dirname(slug) in folders}


def _outermost(tops: list[str]) -> str | None:
    """The page of the project that holds all the others, if one does."""
    folder = folder_of(tops[0])
    if all(not folder or other.startswith(f"{folder}/") for other in tops[1:]):
        return tops[0]
    return None


def _named_nodes(site: Site, tree: Tree, projects: dict[str, Project]) -> dict[str, Node]:
    """In the tree, each path starts with the slug of its project. Further projects become modules."""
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
