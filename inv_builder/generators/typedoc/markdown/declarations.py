"""TypeDoc's declarations, from the named pages of a Markdown site."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of, with_anchor
from inv_builder.core.model import Kind, Path
from inv_builder.generators.typedoc.markdown import words
from inv_builder.generators.typedoc.markdown.site import MarkdownSite, slug_of
from inv_builder.generators.typedoc.markdown.tree import ApiPage
from inv_builder.generators.typedoc.model.declarations import TYPED, Declaration, Lender, can_lend, fields_of
from inv_builder.generators.typedoc.model.page import PageEntry
from inv_builder.generators.typedoc.model.signatures import ShownType, TypeLink

_WITH_MEMBERS = (Kind.CLASS, Kind.ENUM, Kind.TYPEDEF, Kind.VARIABLE)


class Declarations:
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
            if node.path:
                declaration = Declaration(node.path, node.kind, node.address)
                yield self._typed(declaration, node.page.type if node.page else ShownType(), slug)
            if node.page and node.kind in _WITH_MEMBERS:
                yield from self._of_entries(node.page.members, node.path, node.address, slug)
            for export in node.page.exports if node.page and node.kind in words.HOLDERS else ():
                (owner,) = self._of_entries([export.entry], node.path, node.address, slug)
                yield owner
                yield from self._of_entries(export.members, owner.path, owner.address, slug)

    def _of_entries(self, entries: list[PageEntry], scope: Path, owner: str, slug: str) -> Iterator[Declaration]:
        """Yield the declarations below an owner. One that has no anchor of its own gets the owner's address."""
        for entry in _each_once(entries):
            address = with_anchor(owner.partition("#")[0], entry.anchor) if entry.anchor else owner
            declaration = Declaration(scope + entry.path, entry.kind, address, entry.is_static)
            if entry.target:
                target = self._at(entry.target, slug)
                yield replace(declaration, target=target[0] if target else ())
            else:
                yield self._typed(declaration, entry.type, slug)

    def _typed(self, declaration: Declaration, type_: ShownType, slug: str) -> Declaration:
        if declaration.kind not in TYPED:
            return declaration
        if type_.fields:
            self._inline_types.append((declaration, type_))
        targets = ((self._at(link, slug), link.is_typeof) for link in type_.links)
        lenders = [
            Lender(target[0], is_typeof) for target, is_typeof in targets if target and can_lend(target[1], is_typeof)
        ]
        return replace(declaration, lenders=tuple(lenders))

    def _at(self, link: TypeLink, slug: str) -> tuple[Path, Kind] | None:
        """Return what a link leads to. Within a page its text decides, as hosts spell anchors in their own ways."""
        address = self._site.address_of(link.href, slug)
        node = None if address is None else self._nodes.get(slug_of(address))
        if address is None or node is None or node.page is None:
            return None
        if not anchor_of(address):
            return (node.path, node.kind) if node.path else None
        entries = [export.entry for export in node.page.exports] if node.kind in words.HOLDERS else node.page.members
        named = [entry for entry in entries if entry.path[-1] == link.text and entry.kind is not Kind.RE_EXPORT]
        named.sort(key=lambda entry: entry.anchor != anchor_of(address))
        return (node.path + named[0].path, named[0].kind) if named else None


def _each_once(entries: Iterable[PageEntry]) -> Iterator[PageEntry]:
    """Yield each member once. A constructor has a heading for each overload, and two headings may share an anchor."""
    names = set()
    anchors = set()
    for entry in entries:
        name = (entry.path, entry.is_static, entry.anchor if entry.is_static is None else "")
        if name not in names:
            names.add(name)
            yield entry._replace(anchor="") if entry.anchor in anchors and len(entry.path) == 1 else entry
            anchors.add(entry.anchor)
