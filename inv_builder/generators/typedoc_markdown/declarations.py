"""From the tree of pages to declarations, with the links in their signatures followed."""

from collections.abc import Iterator

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import Kind, Path
from inv_builder.generators.typedoc.declaration import CLASS_MEMBERS, TYPED, Declaration, Lender, can_lend
from inv_builder.generators.typedoc.page import Entry, with_anchor
from inv_builder.generators.typedoc.signatures import Link, Type
from inv_builder.generators.typedoc_markdown.site import Site, slug_of
from inv_builder.generators.typedoc_markdown.tree import Node

_WITH_MEMBERS = (Kind.CLASS, Kind.ENUM, Kind.TYPEDEF, Kind.VARIABLE)


class Declarations:
    def __init__(self, site: Site, nodes: dict[str, Node]) -> None:
        """A node with an empty path is the project."""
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
    """Each overload of a constructor has a heading, and a host may give two headings one anchor."""
    names = set()
    anchors = set()
    for entry in node.page.entries:
        is_member = entry.kind in CLASS_MEMBERS
        if is_member != (node.kind in _WITH_MEMBERS) or (entry.path, entry.is_static) in names:
            continue
        names.add((entry.path, entry.is_static))
        yield entry._replace(anchor="") if entry.anchor in anchors else entry
        anchors.add(entry.anchor)
