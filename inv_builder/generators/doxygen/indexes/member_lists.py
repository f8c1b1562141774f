"""The pages that list members: by letter in ``functions*`` and its like, and by class in ``classFoo-members.html``."""

import re
from collections.abc import Iterator

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import Kind, NamePath
from inv_builder.core.report import Report
from inv_builder.formats import html
from inv_builder.formats.html import Element, text_of
from inv_builder.generators.doxygen.model import anchors, links, page_names, page_tree
from inv_builder.generators.doxygen.model.mentions import IndexContext, IndexReader, Mention
from inv_builder.sources.base import Document
from inv_builder.spelling.names import split_name

SUFFIXES = {
    "func": Kind.FUNCTION,
    "vars": Kind.VARIABLE,
    "type": Kind.TYPEDEF,
    "enum": Kind.ENUM,
    "eval": Kind.ENUMERATOR,
    "rela": Kind.FRIEND,
    "prop": Kind.VARIABLE,
    "evnt": Kind.VARIABLE,
    "defs": Kind.MACRO,
}

_START_OF_CONTENT = re.compile(r'class="?contents')
_LINKS = html.Attributes("descendant::a/@href")
_CELL_WITH_LINK = re.compile(r"<td[^<>]*><a ")


def read(document: Document, context: IndexContext) -> Iterator[Mention]:
    """Yield the members in a list by letter. The page's name tells their kind."""
    family, _, rest = page_names.stem_of(document.path).partition("_")
    listed = SUFFIXES.get(rest.partition("_")[0])
    for text, item in _items(document, context.report):
        kind = listed or Kind.MEMBER
        if text.endswith("()") and text != "operator()":
            text = text.removesuffix("()")
            kind = listed or Kind.FUNCTION
        name = split_name(text)[-1]
        for link in links.links_in(item, document.path):
            if link.address is None:
                context.report.skip(links.OTHER_SITE)
                continue
            scope: NamePath = ()
            if family != "globals" and not _leads_to_global(link):
                scope = links.scope_named(link, context)
            as_enumerator = anchors.enumerator_kind(name, anchor_of(link.address))
            yield Mention((*scope, name), as_enumerator or kind, link.address)


def _leads_to_global(link: links.PageLink) -> bool:
    """Tell whether a link's text is a file's name. The page of a class in Java or Python has a name with dots too."""
    page = page_names.decode_compound(link.address or "")
    if page is None or page.kind not in (Kind.FILE, Kind.GROUP):
        return False
    return page_names.is_file_name(link.text)


def _items(document: Document, report: Report) -> Iterator[tuple[str, html.Element]]:
    """Yield each name with its list item, which has a link for each scope that has a member of that name."""
    tree = page_tree.parse(document, report)
    for item in tree.root.iter("li"):
        text = " ".join((item.text or "").split())
        starts_with_link = len(item) and links.is_link(item[0])
        if not text.endswith(":") or not starts_with_link:
            continue
        if tree.is_cut and page_tree.is_last(item):
            continue
        yield text.removesuffix(":").rstrip(), item


def menu_links(document: Document) -> list[str]:
    """Return the links above the list, which may lead to its other letters."""
    head, *_ = _START_OF_CONTENT.split(document.text, maxsplit=1)
    return _LINKS(html.parse(head))


def _recognises(text: str) -> bool:
    if "<li>" not in text:
        return False
    items = _items(Document(text, "", ""), Report())
    return any(_leads_to_anchor(item[0]) for _, item in items)


def _leads_to_anchor(link: Element) -> bool:
    return "#" in link.get("href", "")


READER = IndexReader("Doxygen member lists", _recognises, read)


def read_all_members(document: Document, context: IndexContext) -> Iterator[Mention]:
    """Yield the members in the list of all that a class has, each under the class that declares it."""
    for member_cell, owner_cell, labels_cell in _rows(document, context.report):
        link = links.link_of(member_cell[0], document.path)
        if link.address is None:
            context.report.skip(links.OTHER_SITE)
            continue
        name = split_name(link.text, dots=True)[-1]
        rest = text_of(member_cell).removeprefix(link.text).strip()
        as_enumerator = anchors.enumerator_kind(name, anchor_of(link.address))
        kind = as_enumerator or _kind(rest, text_of(labels_cell))
        owner = links.scope_named(links.link_of(owner_cell[0], document.path), context)
        parameters = rest if rest.startswith("(") else None
        yield Mention((*owner, name), kind, link.address, parameters)


def _rows(document: Document, report: Report) -> Iterator[list[Element]]:
    """Yield the three cells of each documented member: a link to it, a link to its class, and its labels."""
    tree = page_tree.parse(document, report)
    for row in page_tree.complete_rows(tree.root, tree):
        cells = row.findall("td")
        if len(cells) != 3:
            continue
        member, owner, _ = cells
        if _starts_with_link(member) and _starts_with_link(owner) and _leads_to_anchor(member[0]):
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


def _is_list_of_all_members(text: str) -> bool:
    if not _CELL_WITH_LINK.search(text):
        return False
    return any(_rows(Document(text, "", ""), Report()))


ALL_MEMBERS_READER = IndexReader("Doxygen members pages", _is_list_of_all_members, read_all_members)
