"""A class's list of all members: ``classFoo-members.html``."""

import re
from collections.abc import Iterator

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import Kind
from inv_builder.core.report import Report
from inv_builder.generators.doxygen import anchors, links, page_tree
from inv_builder.generators.doxygen.reader import Context, Mention, Reader
from inv_builder.sources.base import Document
from inv_builder.sources.html import Element, text_of
from inv_builder.spelling.names import split_name

_CELL_WITH_LINK = re.compile(r"<td[^<>]*><a ")


def read(document: Document, context: Context) -> Iterator[Mention]:
    for member_cell, owner_cell, labels_cell in _rows(document, context.report):
        link = links.link_of(member_cell[0], document.path)
        if link.address is None:
            context.report.skip(links.OTHER_SITE)
            continue
        name = split_name(link.text, dots=True)[-1]
        rest = text_of(member_cell).removeprefix(link.text).strip()
        kind = anchors.enumerator_kind(name, anchor_of(link.address)) or _kind(rest, text_of(labels_cell))
        owner = links.scope_named(links.link_of(owner_cell[0], document.path), context)
        parameters = rest if rest.startswith("(") else None
        yield Mention((*owner, name), kind, link.address, parameters)


def _rows(document: Document, report: Report) -> Iterator[list[Element]]:
    """Each documented member has three cells: a link to it, a link to its class, and its labels."""
    tree = page_tree.parse(document, report)
    for row in page_tree.complete_rows(tree.root, tree):
        cells = row.findall("td")
        if len(cells) == 3 and all(map(_starts_with_link, cells[:2])) and "#" in cells[0][0].get("href", ""):
            yield cells


def _starts_with_link(cell: Element) -> bool:
    return len(cell) > 0 and not cell.text and links.is_link(cell[0])


def _kind(rest: str, labels: str) -> Kind:
    if "friend" in labels:
        return _kind_of_friend(rest)
    if rest.startswith("("):
        return Kind.FUNCTION
    if rest == "typedef":
        return Kind.TYPEDEF
    if rest[:1].isalpha():  # the words "enum name", which are translated
        return Kind.ENUM
    return Kind.VARIABLE


def _kind_of_friend(rest: str) -> Kind:
    if not rest:  # some versions write nothing after the name of either kind of friend
        return Kind.FRIEND
    if rest.startswith("("):
        return Kind.FRIEND_FUNCTION
    return Kind.FRIEND_CLASS


def _recognises(text: str) -> bool:
    return bool(_CELL_WITH_LINK.search(text)) and any(_rows(Document(text, "", ""), Report()))


READER = Reader("Doxygen members pages", _recognises, read)
