"""The pages of one API, from the project's down. Each has the name by which its module lists it."""

import posixpath
import re
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from inv_builder.core.model import Kind, NamePath, Project, of_kind
from inv_builder.generators.typedoc.markdown import words
from inv_builder.generators.typedoc.markdown.discovery import LISTS_OF_EXPORTS, Top, folder_of, is_below
from inv_builder.generators.typedoc.markdown.exports import Listed
from inv_builder.generators.typedoc.markdown.page import MarkdownPage
from inv_builder.generators.typedoc.markdown.signature import plain_name
from inv_builder.generators.typedoc.markdown.site import MarkdownSite, slug_of
from inv_builder.spelling.names import with_outer_scopes

_VERSION = re.compile(r" (?:- )?v\d\S*+$")


class ApiPage(NamedTuple):
    """A page of the API, under its full name."""

    path: NamePath  # empty for the project
    kind: Kind
    address: str
    page: MarkdownPage | None  # None for a module whose page the host has deleted


class _ListedLink(NamedTuple):
    """A link in the list of a module or a namespace."""

    slug: str
    address: str
    listed: Listed
    scope: NamePath

    @property
    def name(self) -> str:
        if self.listed.kind in words.HOLDERS:
            return without_version(self.listed.link.text).name
        return plain_name(self.listed.link.text)

    @property
    def stated_kind(self) -> Kind | None:
        """The kind that the heading above the link, or else the page's folder, stands for."""
        return self.listed.kind or words.kind_of_slug(self.slug)

    @property
    def is_built(self) -> bool:
        """Whether the host has made a page of the Markdown file."""
        return not self.address.endswith(".md")

    @property
    def is_expected(self) -> bool:
        """Whether the page must be there. A readme's lists link to anything."""
        if self.stated_kind is not None:
            return True
        # In a category, a page that has its link's name is the API's.
        is_in_folder = bool(self.scope) or "namespaces" in self.slug.split("/")
        return is_in_folder and self.slug.removesuffix("/README").endswith(self.name)


class PageTree:
    """Follows the lists of one API from the project's page down."""

    def __init__(self, site: MarkdownSite, top: Top) -> None:
        self._site = site
        self.top = top
        self.nodes: dict[str, ApiPage] = {}  # by slug
        self.missing: set[str] = set()
        self.foreign: set[str] = set()
        self.not_built: set[str] = set()  # the host has no page of its own for some names, such as _ and $
        self.unplaced: set[str] = set()  # pages of declarations whose name or module nothing shows
        self._scopes: dict[str, NamePath] = {top.folder: ()}  # by the folder of each module and namespace
        self._lost_holders: dict[str, ApiPage] = {}  # by slug, the modules that are listed and have no page
        self._holder_paths: set[NamePath] | None = None
        # A comment may list anything under a heading of its own. So TypeDoc's own groups have the first say.
        self._in_groups: deque[_ListedLink] = deque()
        self._in_categories: deque[_ListedLink] = deque()

    def read(self) -> None:
        """Read the project's page, and all that its lists lead to."""
        slug = self.top.slug
        if slug is not None and (page := self._site.page(slug)):
            # The page of a module named index may have taken the place of the project's.
            is_module = page.name == "index" and bool(page.breadcrumbs or page.kind)
            path = ("index",) if is_module else ()
            file = self._site.documents[slug].path
            self._add(slug, ApiPage(path, Kind.MODULE, file, page))
        self._follow_lists()

    def _follow_lists(self) -> None:
        while queue := self._in_groups or self._in_categories:
            if queue[0].is_built and not self._site.has_tried(queue[0].slug):
                self._read_pages_of(queue)
            item = queue.popleft()
            if item.slug not in self.nodes and (node := self._node(item)):
                self._add(item.slug, node)

    def _read_pages_of(self, items: Iterable[_ListedLink]) -> None:
        built = [item for item in items if item.is_built]
        self._site.read_all(item.slug for item in built if item.is_expected)
        self._site.read_all((item.slug for item in built), is_guess=True)

    def _add(self, slug: str, node: ApiPage) -> None:
        self.nodes[slug] = node
        if node.kind not in words.HOLDERS or node.page is None:
            return
        self._scopes.setdefault(folder_of(slug, node.page, self._site), node.path)
        for listed in node.page.listed:
            address = self._site.address_of(listed.link.href, slug) or ""
            child = slug_of(address)
            is_page = child not in ("", slug) and "#" not in address and listed.kind is not Kind.PAGE
            if is_page and is_below(child, self.top.folder):
                queue = self._in_groups if listed.kind else self._in_categories
                queue.append(_ListedLink(child, address, listed, node.path))

    def _node(self, item: _ListedLink) -> ApiPage | None:
        """Return the node for a listed page, or None if it is not the API's. Note a missing or foreign page."""
        slug, name, stated = item.slug, item.name, item.stated_kind
        if not item.is_built:
            if stated:
                self.not_built.add(slug)
            return None
        path = (*item.scope, name)
        page = self._site.page(slug, is_guess=not item.is_expected)
        if page is None:
            if item.is_expected:
                self._note_missing(slug, ApiPage(path, stated or Kind.NAMESPACE, "", None))
            return None
        if not page.has_name(name):
            if page.is_declaration and name in page.title.replace("$", "_"):
                self.not_built.add(slug)
                return None
            if page.is_declaration and page.name and slug.endswith(page.name):  # the list misnames it
                kind = _kind_of(page, slug, item.listed.kind)
                return ApiPage((*item.scope, page.name), kind, item.address, page) if kind else None
            may_be_holder = stated in words.HOLDERS and (page.lists_api or page.breadcrumbs)
            if item.is_expected and not may_be_holder:
                self.foreign.add(slug)
                return None
            if not stated:
                return None
        kind = _kind_of(page, slug, item.listed.kind)
        return ApiPage(path, kind, item.address, page) if kind else None

    def _note_missing(self, slug: str, node: ApiPage) -> None:
        self.missing.add(slug)
        if node.kind in words.HOLDERS:
            folder = posixpath.dirname(slug) if posixpath.basename(slug).lower() == "readme" else slug
            self._scopes[folder] = node.path
            self._lost_holders[slug] = node

    def adopt(self, slugs: Iterable[str]) -> None:
        """Add the declarations that only a sitemap or a menu names. A list may leave some out, or have been deleted."""
        known = {*self.nodes, *self.missing, *self.foreign, *self.not_built}
        strays = sorted(slug for slug in set(slugs) - known if is_below(slug, self.top.folder))
        strays.sort(key=_modules_first)
        if self.top.folder == "":  # then guides lie in the same folder
            strays = list(filter(words.kind_of_slug, strays))
        self._site.read_all(strays, is_guess=True)
        for slug in strays:
            page = self._site.page(slug, is_guess=True)
            if page is None or slug in self.nodes:
                continue
            if page.is_declaration or (words.kind_of_slug(slug) and page.breadcrumbs):
                self._adopt(slug, page)
            elif page.lists_api and page.breadcrumbs and posixpath.basename(slug) not in LISTS_OF_EXPORTS:
                self._adopt_module(slug, page)
            elif page.exports and page.entries:
                self.unplaced.add(slug)

    def _adopt_module(self, slug: str, page: MarkdownPage) -> None:
        """Add a module that stands beside one named index, whose page has replaced their list."""
        project = self._project()
        if project and project.path:
            module = ApiPage((page.name,), Kind.MODULE, self._address_of(slug), page)
            self._add(slug, module)
            self._follow_lists()
        elif page.exports:
            self.unplaced.add(slug)

    def _address_of(self, slug: str) -> str:
        return self._site.spellings.get(slug) or self._site.documents[slug].path

    def _adopt(self, slug: str, page: MarkdownPage) -> None:
        kind, scope = _kind_of(page, slug, None), self._scope_of(slug, page)
        if kind is None or scope is None or not page.name or " " in page.name:
            self.unplaced.add(slug)
            return
        address = self._address_of(slug)
        self.nodes[slug] = ApiPage((*scope, page.name), kind, address, page)
        for holder in with_outer_scopes(scope):
            self._keep_holder(holder)

    def _scope_of(self, slug: str, page: MarkdownPage) -> NamePath | None:
        """Return the module of an unlisted page, by what it says or else by its folders."""
        if page.scope:
            return page.scope
        if page.breadcrumbs:
            above = self._site.slug_at(page.breadcrumbs[-1].href, slug)
            if above and above in self.nodes:
                return self.nodes[above].path
        folder, name = posixpath.split(slug)
        if "." in name:  # a flattened name, which does not tell modules from namespaces
            return None
        if not words.kind_of_slug(slug):
            return self._scopes.get(folder)
        return self._scope_in(posixpath.dirname(folder))

    def _scope_in(self, folder: str) -> NamePath | None:
        """Return the scope that a folder stands for, by the way to it from the nearest one that is known."""
        around = [known for known in self._scopes if is_below(folder, known)]
        if not around:
            return None
        nearest = max(around, key=len)
        way = folder.removeprefix(nearest).strip("/")
        module, *namespaces = f"/{way}".split("/namespaces/")
        names = filter(None, [module.strip("/"), *namespaces])
        return (*self._scopes[nearest], *names)

    def _project(self) -> ApiPage | None:
        return self.nodes.get(self.top.slug) if self.top.slug else None

    def _keep_holder(self, path: NamePath) -> None:
        """Keep a module that has no page, since its members are there.

        Starlight deletes all such pages, and then the project's page is what lists the module. Where only some are
        gone, they are missing, and get no address.
        """
        if path in self._holders():
            return
        address = ""
        holders = of_kind(self.nodes.values(), *words.HOLDERS)
        if not any(holder.path and holder.page for holder in holders):
            for slug, lost in self._lost_holders.items():
                if lost.path == path:
                    self.missing.discard(slug)
            if project := self._project():
                address = project.address
        kind = Kind.MODULE if len(path) == 1 else Kind.NAMESPACE
        self.nodes[f"#{'/'.join(path)}"] = ApiPage(path, kind, address, None)
        self._holder_paths = None

    def _holders(self) -> set[NamePath]:
        if self._holder_paths is None:
            self._holder_paths = {holder.path for holder in of_kind(self.nodes.values(), *words.HOLDERS)}
        return self._holder_paths


def _kind_of(page: MarkdownPage, slug: str, by_group: Kind | None) -> Kind | None:
    """Return a page's kind from whichever the site gives: its group, its title, its folder or its own content."""
    if by_group and by_group is not Kind.RE_EXPORT:
        return by_group
    if page.kind:
        return page.kind
    if page.lists_api and not words.kind_of_slug(slug):
        return Kind.NAMESPACE
    is_class = page.is_declaration or bool(page.breadcrumbs and page.members)
    return words.kind_of_slug(slug) or page.kind_by_signature or (Kind.CLASS if is_class else None)


def _modules_first(slug: str) -> tuple[bool, int]:
    is_declaration = bool(words.kind_of_slug(slug))
    return is_declaration, slug.count("/")


def without_version(title: str) -> Project:
    """Split a title such as ``kiln - v1.2`` into the name and the version."""
    version = _VERSION.search(title)
    if version is None:
        return Project(title)
    return Project(title[: version.start()], version[0].rpartition(" v")[2])
