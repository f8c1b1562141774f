"""TypeDoc's declarations, from the named pages of a Markdown site."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of, page_of, with_anchor
from inv_builder.core.model import Kind, NamePath
from inv_builder.generators.typedoc.markdown import words
from inv_builder.generators.typedoc.markdown.site import MarkdownSite, slug_of
from inv_builder.generators.typedoc.markdown.tree import ApiPage
from inv_builder.generators.typedoc.model.declarations import TYPED, Declaration, NamedType, fields_of, gives_members
from inv_builder.generators.typedoc.model.page import PageEntry
from inv_builder.generators.typedoc.model.signatures import ShownType, TypeLink


class _Target(NamedTuple):
    path: NamePath
    kind: Kind


class Declarations:
    """Yields the declarations of a site's pages, when it is iterated over."""

    def __init__(self, site: MarkdownSite, nodes: Mapping[str, ApiPage]) -> None:
        """Take the nodes by their slugs. One with an empty path is the project."""
        self._site = site
        self._nodes = nodes
        self._inline_types: list[tuple[Declaration, ShownType]] = []  # each after what has that type

    def __iter__(self) -> Iterator[Declaration]:
        declarations = list(self._with_entries())
        addresses = {declaration.path: declaration.address for declaration in declarations}
        yield from declarations
        for owner, type_ in self._inline_types:
            yield from fields_of(owner, type_.fields, addresses)

    def _with_entries(self) -> Iterator[Declaration]:
        """Yield what has a page, a heading or a row."""
        for slug, node in self._nodes.items():
            page = node.page
            if node.path:
                declaration = Declaration(node.path, node.kind, node.address)
                yield self._typed(declaration, page.type if page else ShownType(), slug)
            if page and node.kind in words.WITH_MEMBERS:
                yield from self._of_entries(page.members, node.path, node.address, slug)
            elif page and node.kind in words.HOLDERS:
                for export in page.exports:
                    (owner,) = self._of_entries([export.entry], node.path, node.address, slug)
                    yield owner
                    yield from self._of_entries(export.members, owner.path, owner.address, slug)

    def _of_entries(self, entries: list[PageEntry], scope: NamePath, owner: str, slug: str) -> Iterator[Declaration]:
        """Yield the declarations below an owner. One that has no anchor of its own gets the owner's address."""
        for entry in _each_once(entries):
            address = with_anchor(page_of(owner), entry.anchor) if entry.anchor else owner
            declaration = Declaration(scope + entry.path, entry.kind, address, entry.is_static)
            if entry.target:
                target = self._at(entry.target, slug)
                yield replace(declaration, target=target.path if target else ())
            else:
                yield self._typed(declaration, entry.type, slug)

    def _typed(self, declaration: Declaration, type_: ShownType, slug: str) -> Declaration:
        """Return a declaration with the types that its signature names, and note the fields that it spells out.

        For ``const kiln: Kiln & { id: string }``, those are the type ``Kiln`` and the field ``id``.
        """
        if declaration.kind not in TYPED:
            return declaration
        if type_.fields:
            self._inline_types.append((declaration, type_))
        named_types = []
        for link in type_.links:
            target = self._at(link, slug)
            if target and gives_members(target.kind, link.is_typeof):
                named_types.append(NamedType(target.path, link.is_typeof))
        return replace(declaration, named_types=tuple(named_types))

    def _at(self, link: TypeLink, slug: str) -> _Target | None:
        """Return what a link leads to. Within a page its text decides, as hosts spell anchors in their own ways."""
        address = self._site.address_of(link.href, slug)
        if address is None:
            return None
        node = self._nodes.get(slug_of(address))
        if node is None or node.page is None:
            return None
        anchor = anchor_of(address)
        if not anchor:
            return _Target(node.path, node.kind) if node.path else None

        entries = node.page.members
        if node.kind in words.HOLDERS:
            entries = [export.entry for export in node.page.exports]
        named = []
        for entry in entries:
            if entry.path[-1] == link.text and entry.kind is not Kind.RE_EXPORT:
                named.append(entry)
        if not named:
            return None
        best = min(named, key=lambda entry: entry.anchor != anchor)
        return _Target(node.path + best.path, best.kind)


def _each_once(entries: Iterable[PageEntry]) -> Iterator[PageEntry]:
    """Yield each member once. A constructor has a heading for each overload, and two headings may share an anchor."""
    names = set()
    anchors = set()
    for entry in entries:
        name = (entry.path, entry.is_static, entry.anchor if entry.is_static is None else "")
        if name not in names:
            names.add(name)
            is_anchor_taken = entry.anchor in anchors and len(entry.path) == 1
            yield entry._replace(anchor="") if is_anchor_taken else entry
            anchors.add(entry.anchor)
