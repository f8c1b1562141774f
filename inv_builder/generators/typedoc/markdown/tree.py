"""The API's pages, from the project's down. Each has the name by which its module lists it."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import Kind, Path
from inv_builder.generators.typedoc.markdown import discovery
from inv_builder.generators.typedoc.markdown.members import plain_name
from inv_builder.generators.typedoc.markdown.page import FOLDERS, GROUPS, Listed, MarkdownPage
from inv_builder.generators.typedoc.markdown.site import MarkdownSite, slug_of
from inv_builder.generators.typedoc.model.declarations import CLASS_MEMBERS, TYPED, Declaration, Lender, can_lend
from inv_builder.generators.typedoc.model.page import Entry, with_anchor
from inv_builder.generators.typedoc.model.signatures import Link, Type

_VERSION = re.compile(r" (?:- )?v\d\S*+$")
_PAGES_AHEAD = 64
_WITH_MEMBERS = (Kind.CLASS, Kind.ENUM, Kind.TYPEDEF, Kind.VARIABLE)


class Node(NamedTuple):
    path: Path
    kind: Kind
    address: str
    page: MarkdownPage


class PageTree:
    def __init__(self, site: MarkdownSite) -> None:
        self._site = site
        self.tops: list[str] = []
        self.nodes: dict[str, Node] = {}  # by slug
        self.missing: set[str] = set()
        self.foreign: set[str] = set()
        self.not_built: set[str] = set()  # the host has no page of its own for some names, such as _ and $

    def grow(self, leads: Iterable[str], only_first: bool = False) -> None:
        """Read each API that a lead lies in. ``only_first`` stops at the first declaration."""
        searched = set()
        for lead in leads:
            for folder in discovery.folders_above(lead):
                if self._holds(lead) or (only_first and self.has_declarations()):
                    break
                if folder not in searched:
                    searched.add(folder)
                    for slug in discovery.indexes_in(self._site, folder):
                        self._add_top(slug, only_first)

    def _holds(self, slug: str) -> bool:
        return any(folder_of(top) in discovery.folders_above(slug) for top in self.tops)

    def adopt(self, slugs: Iterable[str]) -> None:
        """Add the members that their module's page leaves out, as it does some that have a group of their own."""
        scopes = {folder_of(top): (top,) for top in self.tops}
        holders = {folder_of(slug): node.path for slug, node in self.nodes.items() if node.kind in GROUPS.values()}
        for slug in sorted(
            set(filter(discovery.is_member_slug, slugs)) - self.nodes.keys() - self.missing - self.not_built
        ):
            folder = posixpath.dirname(posixpath.dirname(slug))
            scope = holders.get(folder) or scopes.get(folder)
            page = self._site.page(slug, is_guess=True) if scope else None
            if scope and page and page.kind and slug not in self.foreign:
                name = plain_name(page.title.partition(": ")[2].partition("<")[0])
                self.nodes[slug] = Node((*scope, name), page.kind, self._spelled_like_others(slug), page)

    def _spelled_like_others(self, slug: str) -> str:
        for other, node in self.nodes.items():
            if discovery.is_member_slug(other):
                return slug + node.address.removeprefix(other)
        return self._site.documents[slug].path

    def has_declarations(self) -> bool:
        return any(node.kind not in GROUPS.values() for node in self.nodes.values())

    def _add_top(self, slug: str, only_first: bool) -> None:
        page = self._site.page(slug)
        if slug in self.nodes or slug in self.tops or page is None:
            return
        known = len(self.nodes)
        strays = (set(self.missing), set(self.foreign))
        self._descend(slug, page, (slug,), only_first)
        if len(self.nodes) > known:
            self.tops.append(slug)
        else:  # a guide that looks like a list
            self.missing, self.foreign = strays

    def _descend(self, slug: str, page: MarkdownPage, scope: Path, only_first: bool) -> None:
        children = list(self._children(slug, page))
        for position, (child, address, listed) in enumerate(children):
            if only_first and self.has_declarations():
                return
            if position % (_PAGES_AHEAD // 2) == 0 and not only_first:
                self._site.prefetch([each for each, _, _ in children[position : position + _PAGES_AHEAD]])
            if (
                child not in self.nodes
                and child not in self.tops
                and (node := self._node(child, address, listed, scope))
            ):
                self.nodes[child] = node
                if node.kind in GROUPS.values():
                    self._descend(child, node.page, node.path, only_first)

    def _children(self, slug: str, page: MarkdownPage) -> Iterator[tuple[str, str, Listed]]:
        """Yield what a list names in its own folder.

        So a guide elsewhere that lists classes does not give them a scope.
        """
        folder = folder_of(slug)
        for listed in page.listed:
            address = self._site.address_of(listed.link.href, slug) or ""
            child = slug_of(address)
            if not child or child == slug or "#" in address:
                continue
            below = child.removeprefix(f"{folder}/") if folder else child
            if discovery.is_member_slug(child):
                is_held = below.count("/") == 1 and (below != child or not folder)
            else:
                is_held = (below != child or not folder) and (listed.group in GROUPS or "/namespaces/" in f"/{below}")
            if is_held:
                yield child, address, listed

    def _node(self, slug: str, address: str, listed: Listed, scope: Path) -> Node | None:
        if address.endswith(".md"):
            self.not_built.add(slug)
            return None
        page = self._site.page(slug)
        if page is None:
            self.missing.add(slug)
            return None
        name = _VERSION.sub("", plain_name(listed.link.text))
        if name not in page.title and page.kind and name in page.title.replace("$", "_"):
            self.not_built.add(slug)
            return None
        is_member = discovery.is_member_slug(slug) and listed.group not in GROUPS
        if name not in page.title or (is_member and not page.is_declaration):
            self.foreign.add(slug)
            return None
        if is_member:
            kind = FOLDERS[posixpath.basename(posixpath.dirname(slug))]
        else:
            kind = GROUPS.get(listed.group, Kind.NAMESPACE)
        return Node((*scope, name), kind, address, page)


def folder_of(slug: str) -> str:
    """Return the folder of a list, which is either that folder's own page or stands in it as README or modules."""
    if posixpath.basename(slug).lower() in ("readme", *discovery.LISTS_OF_EXPORTS):
        return posixpath.dirname(slug)
    return slug


def without_version(title: str) -> tuple[str, str]:
    version = _VERSION.search(title)
    if version is None:
        return title, ""
    return title[: version.start()], version[0].rpartition(" v")[2]


class Declarations:
    def __init__(self, site: MarkdownSite, nodes: dict[str, Node]) -> None:
        """Take the nodes by their slugs. One with an empty path is the project."""
        self._site = site
        self._nodes = nodes

    def __iter__(self) -> Iterator[Declaration]:
        for slug, node in self._nodes.items():
            if node.path:
                declaration = Declaration(node.path, node.kind, node.address)
                yield self._typed(declaration, node.page.type, slug)
            for entry in _entries(node):
                yield self._of_entry(entry, node, slug)

    def _of_entry(self, entry: Entry, node: Node, slug: str) -> Declaration:
        address = with_anchor(node.address, entry.anchor)
        declaration = Declaration(node.path + entry.path, entry.kind, address, entry.is_static)
        if entry.target:
            return declaration._replace(target=self._target(entry.target, slug))
        return self._typed(declaration, entry.type, slug)

    def _typed(self, declaration: Declaration, type_: Type, slug: str) -> Declaration:
        if declaration.kind not in TYPED:
            return declaration
        lenders = []
        for link in type_.links:
            address = self._site.address_of(link.href, slug) or "#"
            node = self._nodes.get(slug_of(address))
            if node and node.path and "#" not in address and can_lend(node.kind, link.is_typeof):
                lenders.append(Lender(node.path, link.is_typeof))
        return declaration._replace(lenders=tuple(lenders))

    def _target(self, link: Link, slug: str) -> Path:
        address = self._site.address_of(link.href, slug)
        node = None if address is None else self._nodes.get(slug_of(address))
        if address is None or node is None:
            return ()
        if not anchor_of(address):
            return node.path
        paths = [node.path + entry.path for entry in node.page.entries if entry.anchor == anchor_of(address)]
        return paths[0] if paths else ()


def _entries(node: Node) -> Iterator[Entry]:
    """Yield each member once. A constructor has a heading for each overload, and two headings may share an anchor."""
    names = set()
    anchors = set()
    for entry in node.page.entries:
        is_member = entry.kind in CLASS_MEMBERS
        if is_member != (node.kind in _WITH_MEMBERS) or (entry.path, entry.is_static) in names:
            continue
        names.add((entry.path, entry.is_static))
        yield entry._replace(anchor="") if entry.anchor in anchors else entry
        anchors.add(entry.anchor)
