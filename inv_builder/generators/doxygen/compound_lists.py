"""The pages that list compounds: classes, namespaces, concepts, files, groups, pages and the class hierarchy."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import SCOPES, Kind, Path
from inv_builder.generators.doxygen import links, page_names
from inv_builder.generators.doxygen.reader import Context, Mention, Reader
from inv_builder.sources.base import Document
from inv_builder.sources.markup import plain
from inv_builder.spelling.names import split_name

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

_TREE_ROW = re.compile(r'<tr [^>]*?id="row_([\d_]+)"[^>]*>\s*<td[^>]*>((?:[^<]++|<(?!/td>))*+)</td>')
_FLAT_ROW = re.compile(r'<td class="indexkey">(.*?)</td>', re.DOTALL)
_LIST_PART = re.compile(r"<(/?)ul\b[^>]*>|<li>(.*?)(?=<ul|</?li)", re.DOTALL)
_BOLD = re.compile(r"<b>(.*?)</b>")
_ICON = re.compile(r'class="icon">(\w)<|alt="(\w)"')


class _Item(NamedTuple):
    depth: int
    markup: str


def _items(text: str) -> Iterator[_Item]:
    """Rows of a tree from 1.8.1 on; before that a flat table or nested lists."""
    if _TREE_ROW.search(text):
        yield from (_Item(row[1].count("_") - 1, row[2]) for row in _TREE_ROW.finditer(text))
    elif cells := _FLAT_ROW.findall(text):
        yield from (_Item(0, markup) for markup in cells)
    else:
        depth = -1
        for part in _LIST_PART.finditer(text, max(text.find('class="contents"'), 0)):
            if part[2] is None:
                depth += -1 if part[1] else 1
            else:
                yield _Item(max(depth, 0), part[2])


def read(document: Document, context: Context) -> Iterator[Mention]:
    links.check_whole(document, context)
    stem = page_names.stem_of(document.path)
    listed = LISTS.get(stem) or _guess_kind(document)
    is_hierarchy = stem == "hierarchy" or (stem not in LISTS and listed is Kind.RECORD and _is_hierarchy(document))
    parents: list[Path] = []
    for depth, markup in _items(document.text):
        del parents[depth:]
        parent = parents[-1] if parents else ()
        link = links.first_link(markup, document.path)
        if link is None:  # an undocumented thing, listed for what is inside it
            bold = _BOLD.search(markup)
            link = links.Link("", plain(bold[1]) if bold else "", 0, 0)
        if is_hierarchy:
            path = links.scope_named(link, context)
        else:
            path = parent + (tuple(link.text.split("/")) if listed is Kind.FILE else split_name(link.text, dots=True))
        if links.is_cut(path) and not is_hierarchy and link.address:
            decoded = page_names.decode_compound(link.address)  # the label is cut
            path = decoded.path if decoded and listed in SCOPES else path
        parents.append(path)
        if link.address is None:
            context.report.skip(links.OTHER_SITE)
        elif link.address and listed in (Kind.GROUP, Kind.PAGE):
            yield page_names.label(listed, link.address, link.text)
        elif link.address:
            bases = ("::".join(parent),) if is_hierarchy and parent else ()
            yield Mention(path, _kind(link.address, markup, listed), link.address, bases=bases)


def _kind(address: str, markup: str, listed: Kind) -> Kind:
    stem = anchor_of(address) or page_names.stem_of(address)
    if listed is Kind.FILE:
        return Kind.DIRECTORY if re.fullmatch(r"dir_[0-9a-f]{32}", stem) else Kind.FILE
    icon = _ICON.search(markup)
    by_icon = {"N": Kind.NAMESPACE, "C": Kind.RECORD, "R": Kind.CONCEPT}.get(icon[1] or icon[2]) if icon else None
    return page_names.kind_by_prefix(stem) or by_icon or listed


def _listed_links(document: Document) -> list[links.Link]:
    return [link for item in _items(document.text) if (link := links.first_link(item.markup, document.path))]


def _guess_kind(document: Document) -> Kind:
    """What a list that was saved under another name holds."""
    listed = _listed_links(document)
    if any(page_names.is_file_name(link.text) for link in listed):
        return Kind.FILE
    kinds = {page_names.kind_by_prefix(page_names.stem_of(link.address or "")) for link in listed}
    has_scopes = _ICON.search(document.text) or kinds & {Kind.CLASS, Kind.STRUCT, Kind.NAMESPACE, Kind.CONCEPT}
    return Kind.RECORD if has_scopes else Kind.GROUP if Kind.GROUP in kinds else Kind.PAGE


def _is_hierarchy(document: Document) -> bool:
    """Whether rows nest by inheritance: then the name of a nested row's page does not continue its parent's."""
    stems: list[str] = []
    for depth, markup in _items(document.text):
        link = links.first_link(markup, document.path)
        compound = page_names.decode_compound(link.address or "") if link else None
        stems[depth:] = ["::".join(compound.path) if compound else ""]
        if compound and depth and len(compound.path) <= depth:
            return True
        if compound and len(stems) > 1 and stems[-2] and not stems[-1].startswith(stems[-2] + "::"):
            return True
    return False


def _recognises(text: str) -> bool:
    return any('class="el"' in item.markup for item in _items(text))


READER = Reader("Doxygen list pages", _recognises, read)
