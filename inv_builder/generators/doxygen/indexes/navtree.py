"""The side bar's tree: ``navtreedata.js``, the scripts that it names, and the ``navtreeindex`` files of addresses."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import MEMBERS, SCOPES, Kind, NamePath
from inv_builder.formats.text import unescape
from inv_builder.generators.doxygen.indexes.arrays import read_array
from inv_builder.generators.doxygen.model import anchors, links, page_names
from inv_builder.generators.doxygen.model.mentions import IndexContext, IndexReader, Mention
from inv_builder.sources.base import Document
from inv_builder.spelling.names import split_name

# var annotated_dup = [ [. In a pasted copy, + and | may stand between the lines.
_START = re.compile(r"\b(?:var|const|let)\s+(?P<variable>[\w$]+)\s*=[\s+|]*(?=\[[\s+|]*\[)")
_EMPTY = re.compile(r"=\s*\[\s*\]")
# functions_func_a, globals_0x61
_MEMBER_LIST = re.compile(r"(?:functions|namespacemembers|globals|modulemembers)(?:_[a-z]{4})?(?:_.|_0x\w+)?")
_INDEX_ENTRY = re.compile(r'"([^"\s]+)"\s*:\s*\[[\d,\s]*\]')


class Branch(Enum):
    """What the nodes below a point in the tree are. Their addresses tell that, since their texts are translated."""

    PAGES = auto()
    SCOPES = auto()
    HIERARCHY = auto()
    FILES = auto()
    GROUPS = auto()
    LETTERS = auto()


_BRANCHES = {
    **dict.fromkeys(["annotated", "namespaces", "concepts", "packages"], Branch.SCOPES),
    **dict.fromkeys(["modules", "topics"], Branch.GROUPS),
    **dict.fromkeys(["classes", "inherits"], Branch.LETTERS),
    **dict.fromkeys(["pages", "examples"], Branch.PAGES),
    "hierarchy": Branch.HIERARCHY,
    "files": Branch.FILES,
}
_BRANCH_BELOW = {Kind.FILE: Branch.FILES, Kind.DIRECTORY: Branch.FILES, Kind.GROUP: Branch.GROUPS}


class TreePosition(NamedTuple):
    """Where in the tree a node hangs."""

    branch: Branch
    parent: Mention | None = None

    def scope(self) -> NamePath:
        """Return the name of the parent, if that is a scope for the nodes below it."""
        if self.parent and (self.parent.kind in SCOPES or self.parent.kind in MEMBERS):
            return self.parent.path
        return ()


class Script(NamedTuple):
    """A part of the tree that lies in another file."""

    path: str
    page: str  # of the node that it hangs from
    place: TreePosition


class _TreeItem(NamedTuple):
    text: str
    link: str
    address: str  # empty if the link leads to another site
    children: list[Any] | str | None  # a string names a script

    @property
    def stem(self) -> str:
        """The name of the node's page. A simple struct has none, but its anchor is named as its page would be."""
        return anchor_of(self.address) or page_names.stem_of(self.address)

    def path(self) -> NamePath:
        return page_names.without_template_parameters(split_name(self.text, dots=True), self.stem)

    def kind_of_scope(self) -> Kind:
        return page_names.kind_by_prefix(self.stem) or Kind.RECORD


def walk(document: Document, context: IndexContext, place: TreePosition | None = None) -> Iterator[Mention | Script]:
    """Yield what one script lists, and the further scripts that it names. Without a place, its name tells that."""
    start = _START.search(document.text)
    if start is None:
        if not _EMPTY.search(document.text):
            context.report.cut(document.name)
        return
    items = read_array(document, start.end(), context.report)
    yield from _walk(items, place or _place_of(start["variable"]), context)


def _place_of(variable: str) -> TreePosition:
    """Return where a lone script belongs in the tree. Its variable is named after its page."""
    stem = variable.removesuffix("_dup")
    if branch := _branch_at(stem):
        return TreePosition(branch)
    parent = page_names.decode_compound(f"{stem}.html")
    if parent is None:
        return TreePosition(Branch.PAGES)
    if parent.kind in SCOPES:
        return TreePosition(Branch.SCOPES, parent)
    return TreePosition(_BRANCH_BELOW.get(parent.kind, Branch.SCOPES))


def _branch_at(stem: str) -> Branch | None:
    if _MEMBER_LIST.fullmatch(stem):
        return Branch.LETTERS
    return _BRANCHES.get(stem)


def _nodes(items: list[Any]) -> Iterator[_TreeItem]:
    for item in items:
        match item:
            case [str(text), str() | None as link, *rest]:
                address = links.own_address(link or "", "") or ""
                yield _TreeItem(unescape(text), link or "", address, next(iter(rest), None))


def _walk(items: list[Any], place: TreePosition, context: IndexContext) -> Iterator[Mention | Script]:
    for node in _nodes(items):
        if branch := _branch_at(page_names.stem_of(node.address)):
            yield from _below(node, TreePosition(branch), context)
        elif place.branch is not Branch.LETTERS:
            mention = _mention(node, place)
            if node.address and mention:
                yield mention
            elif node.link and not node.address:
                context.report.skip(links.OTHER_SITE)
            yield from _below(node, TreePosition(place.branch, mention), context)


def _below(node: _TreeItem, place: TreePosition, context: IndexContext) -> Iterator[Mention | Script]:
    if isinstance(node.children, list):
        yield from _walk(node.children, place, context)
    elif node.children and (script := links.own_address(f"{node.children}.js", "")):
        yield Script(script, node.address, place)


def _mention(node: _TreeItem, place: TreePosition) -> Mention | None:
    anchor = anchor_of(node.address)
    if anchors.is_member(anchor):
        return _member(node, place)
    if place.branch is Branch.HIERARCHY:
        return _derived_class(node, place)
    if place.branch is Branch.SCOPES and (page_names.kind_by_prefix(node.stem) or not anchor):
        return _listed_scope(node, place)
    if anchor:
        return page_names.label(Kind.SECTION, node.address, node.text)
    if compound := _compound_by_page_name(node):
        return compound
    if place.branch is Branch.FILES:
        return _file(node, place)
    if place.branch is Branch.GROUPS:
        return _group(node, place)
    return page_names.label(Kind.PAGE, node.address, node.text)


def _member(node: _TreeItem, place: TreePosition) -> Mention | None:
    path = split_name(node.text, dots=True)
    kind = anchors.enumerator_kind(path[-1], anchor_of(node.address))
    if kind is None:
        kind = Kind.ENUM if isinstance(node.children, list) else Kind.MEMBER
    if place.parent and place.scope():
        full_name = (*place.scope(), path[-1])
        return Mention(full_name, kind, node.address, unscoped=place.parent.unscoped)
    if place.branch is Branch.PAGES:
        return None  # with SHORT_NAMES, a class's script on its own does not say whose members these are
    return Mention(path, kind, node.address, unscoped=True)


def _derived_class(node: _TreeItem, place: TreePosition) -> Mention:
    mention = Mention(node.path(), node.kind_of_scope(), node.address)
    if place.parent:
        return replace(mention, bases=("::".join(place.parent.path),))
    return mention


def _listed_scope(node: _TreeItem, place: TreePosition) -> Mention:
    path = node.path()
    if place.scope():
        path = (*place.scope(), path[-1])
    return Mention(path, node.kind_of_scope(), node.address)


def _compound_by_page_name(node: _TreeItem) -> Mention | None:
    """Return the compound that the node's page name spells. Under a file or a group, its text may lack the scope."""
    decoded = page_names.decode_compound(node.address)
    if decoded is None or decoded.kind in (Kind.GROUP, Kind.CPP_MODULE, Kind.FILE):
        return None
    return decoded if decoded.name == node.path()[-1] else None


def _file(node: _TreeItem, place: TreePosition) -> Mention | None:
    parent = place.parent
    if page_names.is_source(node.stem) or (parent and parent.kind is Kind.FILE):
        return None  # a listing, or a class that the class list names better
    path: NamePath = (node.text,)
    if parent and parent.kind is Kind.DIRECTORY:
        path = parent.path + path
    if page_names.kind_by_prefix(node.stem) is Kind.DIRECTORY:
        return Mention(path, Kind.DIRECTORY, node.address)
    return Mention(path, Kind.FILE, node.address)


def _group(node: _TreeItem, place: TreePosition) -> Mention | None:
    if place.parent and not page_names.is_spelled_out(node.stem):
        return None  # a subgroup and a class look alike
    if page_names.is_short_name(node.stem):
        return page_names.label(Kind.GROUP, node.address, node.text)
    return page_names.label(Kind.PAGE, node.address, node.text)


def read(document: Document, context: IndexContext) -> Iterator[Mention]:
    """Yield what a script lists that was given by itself."""
    for item in walk(document, context):
        if isinstance(item, Mention):
            yield item
        elif item.place.branch is not Branch.LETTERS:
            context.report.note(
                "this part of the navigation tree names other scripts; give the whole site to read them"
            )


READER = IndexReader("Doxygen navigation tree", _START.search, read)


def read_index(document: Document, context: IndexContext) -> Iterator[Mention]:
    """Yield the compounds whose pages a ``navtreeindex`` file names."""
    context.report.note("a navtreeindex file names no members, only pages; give the whole site to get them")
    if not re.search(r"\}\s*;", document.text):
        context.report.cut(document.name)
    for link in dict.fromkeys(map(page_of, _INDEX_ENTRY.findall(document.text))):
        address = links.own_address(link, "")
        if address and (compound := page_names.decode_compound(address)):
            yield compound


INDEX_READER = IndexReader("Doxygen navtreeindex", re.compile(r"NAVTREEINDEX\d*\s*=[\s+|]*\{").search, read_index)
