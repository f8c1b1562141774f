"""The pages that list compounds: classes, namespaces, concepts, files, groups, pages and the class hierarchy."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import SCOPES, Kind, NamePath, of_kind
from inv_builder.core.report import Report
from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.doxygen.model import links, page_names, page_tree
from inv_builder.generators.doxygen.model.links import PageLink
from inv_builder.generators.doxygen.model.mentions import IndexContext, IndexReader, Mention
from inv_builder.sources.base import Document
from inv_builder.spelling.names import ends_with, split_name

# What each page lists, where neither an address nor an icon says more.
LISTS = {
    "annotated": Kind.RECORD,
    "namespaces": Kind.NAMESPACE,
    "packages": Kind.NAMESPACE,
    "concepts": Kind.CONCEPT,
    "files": Kind.FILE,
    "topics": Kind.GROUP,
    "modules": Kind.GROUP,
    "pages": Kind.PAGE,
    "examples": Kind.PAGE,
    "hierarchy": Kind.RECORD,
}

_ICONS = {"N": Kind.NAMESPACE, "C": Kind.RECORD, "R": Kind.CONCEPT}
_HAS_LINK = re.compile(r"""class=["']?(?:[\w-]++ ){0,8}el\b""")
_SOURCE_LINK = re.compile(r"""href=["']?(?P<href>[^"'\s<>]{1,512}?[_-]source(?:\.\w++)?)["'\s>]""")


class _ListItem(NamedTuple):
    depth: int
    link: PageLink  # its address is empty for an undocumented thing, which is listed for what is inside it
    icon: Kind | None = None


class _Cell(NamedTuple):
    """The element that holds an item."""

    depth: int
    element: Element


def read(document: Document, context: IndexContext) -> Iterator[Mention]:
    """Yield the compounds that a list page names."""
    return _mentions(_items(document, context.report), document, context)


def read_if_list(document: Document, context: IndexContext) -> list[Mention] | None:
    """Read a list, or return None for any other page. Recognising a list costs as much as reading it."""
    trial = Report()
    items = _items(document, trial) if _HAS_LINK.search(document.text) else []
    if not _is_list(items):
        return None
    context.report.absorb(trial)
    return list(_mentions(items, document, context))


def _mentions(items: list[_ListItem], document: Document, context: IndexContext) -> Iterator[Mention]:
    stem = page_names.stem_of(document.path)
    listed = LISTS.get(stem) or _guess_kind(items)
    if stem == "hierarchy" or (stem not in LISTS and listed is Kind.RECORD and _is_hierarchy(items)):
        return _hierarchy(items, context)
    return _nested(items, listed, context.report)


def listings_in(document: Document) -> set[str]:
    """Return the source listings that the list of files links to."""
    listings = set()
    for link in _SOURCE_LINK.findall(document.text):
        if address := links.own_address(link, document.path):
            listings.add(address)
    return listings


def described(document: Document) -> Iterator[str]:
    """Yield the addresses of what is listed with a brief description."""
    for cell in html.of_class(html.parse(document.text), "td", "desc"):
        entry = cell.getprevious()
        if entry is None or not html.text_of(cell):
            continue
        if address := _link_in(entry, document.path).address:
            yield address


def _nested(items: list[_ListItem], listed: Kind, report: Report) -> Iterator[Mention]:
    parents: list[NamePath] = [()]
    for item in items:
        del parents[item.depth + 1 :]
        path = _path(item.link, parents[-1], listed)
        parents.append(path)
        address = item.link.address
        if address is None:
            report.skip(links.OTHER_SITE)
        elif address and listed in (Kind.GROUP, Kind.PAGE):
            yield page_names.label(listed, address, item.link.text)
        elif address:
            yield Mention(path, _kind(address, item.icon, listed), address)


def _path(link: PageLink, parent: NamePath, listed: Kind) -> NamePath:
    if listed is Kind.FILE:
        return (*parent, *link.text.split("/"))
    path = within(parent, split_name(link.text, dots=True))
    if listed not in SCOPES or not links.is_cut(path):
        return path
    decoded = page_names.decode_compound(link.address or "")
    return decoded.path if decoded else path


def within(parent: NamePath, name: NamePath) -> NamePath:
    """Join a name to its parent's, without the part that it repeats, as a VHDL architecture repeats its entity."""
    scope = name[:-1]
    if scope and ends_with(parent, scope):
        return (*parent, name[-1])
    return parent + name


def _hierarchy(items: list[_ListItem], context: IndexContext) -> Iterator[Mention]:
    parents: list[str] = []
    for item in items:
        del parents[item.depth :]
        bases = tuple(parents[-1:])
        path = links.scope_named(item.link, context)
        instance = links.as_base(path, item.link)
        parents.append(instance)
        address = item.link.address
        if address is None:
            context.report.skip(links.OTHER_SITE)
        elif address:
            record = Mention(path, _kind(address, item.icon, Kind.RECORD), address)
            if instance == "::".join(path):
                yield replace(record, bases=bases)
            else:
                yield replace(record, instance_bases=tuple((instance, base) for base in bases))


def _kind(address: str, icon: Kind | None, listed: Kind) -> Kind:
    stem = anchor_of(address) or page_names.stem_of(address)
    if listed is not Kind.FILE:
        return page_names.kind_by_prefix(stem) or icon or listed
    if page_names.is_directory(stem):
        return Kind.DIRECTORY
    return Kind.FILE


def _items(document: Document, report: Report) -> list[_ListItem]:
    """Return a list's items, from the rows of a tree or, before Doxygen 1.8.1, from a flat table or nested lists."""
    tree = page_tree.parse(document, report)
    cells = _tree_cells(tree.root) or _flat_cells(tree.root) or _list_items(tree.root)
    if tree.is_cut and cells and page_tree.is_last(cells[-1].element):
        cells.pop()
    items = []
    for depth, element in cells:
        items.append(_ListItem(depth, _link_in(element, document.path), _icon_in(element)))
    return items


def _tree_cells(root: Element) -> list[_Cell]:
    cells = []
    for row in root.iter("tr"):
        position = row.get("id", "")  # row_0_1_ is a child of row_0_
        if position.startswith("row_") and len(row):
            cells.append(_Cell(position.count("_") - 2, row[0]))
    return cells


def _flat_cells(root: Element) -> list[_Cell]:
    return [_Cell(0, cell) for cell in html.of_class(root, "td", "indexkey")]


def _list_items(root: Element) -> list[_Cell]:
    content = html.first_of_class(root, "div", "contents")
    if content is None:
        content = root
    in_prose: set[Element] = set()  # an author's page may have a list's name
    for text in html.of_class(content, "div", "textblock"):
        in_prose.update(text.iter("li"))
    outer_lists = _count_lists_around(content) + 1
    cells = []
    for item in content.iter("li"):
        is_breadcrumb = html.has_class(item, "navelem")
        if not is_breadcrumb and item not in in_prose:
            depth = _count_lists_around(item) - outer_lists
            cells.append(_Cell(max(depth, 0), item))
    return cells


def _count_lists_around(element: Element) -> int:
    return len(list(element.iterancestors("ul")))


def _link_in(item: Element, page: str) -> PageLink:
    for element in item.iter("a", "b", "ul"):
        if element.tag == "ul":  # the items below this one
            break
        if element.tag == "b":
            return PageLink("", html.text_of(element))
        if element.get("href") and html.text_of(element):
            return links.link_of(element, page)
    return PageLink("", "")


def _icon_in(item: Element) -> Kind | None:
    letters = [icon.text for icon in item.iter("span")]
    letters += [image.get("alt") for image in item.iterchildren("img")]
    for letter in letters:
        if letter in _ICONS:
            return _ICONS[letter]
    return None


def _guess_kind(items: list[_ListItem]) -> Kind:
    """Work out what a list holds that was saved under another name."""
    addresses = [item.link.address for item in items if item.link.address]
    compounds = filter(None, map(page_names.decode_compound, addresses))
    if of_kind(compounds, Kind.FILE):
        return Kind.FILE
    stems = map(page_names.stem_of, addresses)
    kinds = set(map(page_names.kind_by_prefix, stems))
    has_icons = any(item.icon for item in items)
    if has_icons or kinds & {Kind.CLASS, Kind.STRUCT, Kind.NAMESPACE, Kind.CONCEPT}:
        return Kind.RECORD
    if Kind.GROUP in kinds:
        return Kind.GROUP
    return Kind.PAGE


def _is_hierarchy(items: list[_ListItem]) -> bool:
    """Tell whether rows nest by inheritance. Then the name of a nested row's page does not continue its parent's."""
    parents: list[NamePath] = []
    for item in items:
        del parents[item.depth :]
        compound = page_names.decode_compound(item.link.address or "")
        if compound and parents:
            parent = parents[-1]
            continues_parent = compound.path[: len(parent)] == parent
            if not continues_parent or len(compound.path) <= item.depth:
                return True
        parents.append(compound.path if compound else ())
    return False


def _recognises(text: str) -> bool:
    if not _HAS_LINK.search(text):
        return False
    return _is_list(_items(Document(text, "page", ""), Report()))


def _is_list(items: list[_ListItem]) -> bool:
    return any(item.link.address != "" for item in items)


READER = IndexReader("Doxygen list pages", _recognises, read)
