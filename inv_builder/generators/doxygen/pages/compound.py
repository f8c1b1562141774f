"""Reading the page of a *compound*, which is Doxygen's word for a class, namespace, file, group or topic."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of, has_anchor, page_of
from inv_builder.core.model import Kind, NamePath
from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.doxygen.model import anchors, links, member_types, page_names, page_tree
from inv_builder.generators.doxygen.model.declarations import Mark, Marks
from inv_builder.generators.doxygen.model.links import PageLink
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.generators.doxygen.pages import details, diagrams, listings
from inv_builder.generators.doxygen.pages.details import DetailBlock
from inv_builder.generators.doxygen.pages.lists import within
from inv_builder.generators.doxygen.pages.summary import KEYWORDS, SummaryTables
from inv_builder.generators.page_reader import Tree
from inv_builder.sources.base import Document
from inv_builder.spelling.names import split_name
from inv_builder.spelling.parameters import template_header

TITLE = "Doxygen pages"

_SUMMARY_CELL = re.compile(r"""class=["']?[\w -]{0,200}?mem(?:Templ)?ItemRight""")
_TEMPLATE_HEADING = html.Elements(
    f"descendant::div[{html.is_of('textblock')}][1]/*[1][self::h3 or {html.is_of('compoundTemplParams')}]"
)

_SOURCE_FILES = html.Elements(f"descendant::div[{html.is_of('contents')}][1]/hr[last()]/following-sibling::ul[1]/li")

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_DOXYGENS_OWN = re.compile(
    r"""
      _\w+\d{6}           # an item of the todo list or its like
    | amgrp[0-9a-f]{32}   # a group of members
    | _?details | _a\d+
    | (?:index|letter)_(?:.|0x\w+)
    """,
    re.VERBOSE,
)


def _title_of(root: Element) -> str:
    """Return the page's heading. A custom banner may have an element of the same class, which does not count."""
    header = html.first_of_class(root, "div", "headertitle")
    title = html.first_of_class(root if header is None else header, "div", "title")
    if title is None:
        title = root.find(".//h1")  # before 1.7.3
    if title is None:
        return ""
    return html.text_without(title, _is_beside_title)


def _is_beside_title(element: Element) -> bool:
    return element.tag == "small" or html.has_class(element, "ingroups") or html.has_class(element, "mlabels")


@dataclass
class Body:
    """What is said about one compound. Names are as written, because only the whole site tells their scopes."""

    address: str
    listed: list[Mention] = field(default_factory=list)  # the members in its summary
    unlisted: list[Mention] = field(default_factory=list)  # those that only have a block
    compounds: list[Mention] = field(default_factory=list)
    bases: list[PageLink] = field(default_factory=list)  # all those that it inherits members from
    marks: dict[str, Marks] = field(default_factory=dict)  # by address
    is_of_class: bool = False

    def detailed_members(self) -> Iterator[Mention]:
        """Yield the members that have a block of their own."""
        for member in self.listed + self.unlisted:
            if Mark.DETAILED in self.marks.get(member.address, ()):
                yield member


@dataclass
class CompoundPage:
    """What one page says."""

    path: str
    title: str
    breadcrumb: NamePath  # the name that the breadcrumb gives, if it ends at this page
    bodies: list[Body]  # its own, and then those of the classes that are documented inside it
    labels: list[Mention]
    copied_labels: set[str]  # the addresses of those in text that another page has too
    anchors: set[str] | None  # None if the page is cut short
    links: set[str]  # to other pages
    header: tuple[str, ...] | None = None  # the template parameters that open a class's description
    lineage: list[str] = field(default_factory=list)  # the pages of a class's bases, if they are drawn as one chain
    entries: set[str] = field(default_factory=set)  # the anchors of all that the reader has understood
    stated: dict[str, NamePath] = field(default_factory=dict)  # full names that it gives in passing, by address
    listings: set[str] = field(default_factory=set)  # the pages that show a file's code
    inline_namespaces: set[NamePath] = field(default_factory=set)
    python_names: list[tuple[str, str]] = field(default_factory=list)  # each after its address
    is_python: bool = False  # its last lines name only Python's files as its source
    types: dict[str, str] | None = None  # of its members, by address; None unless they are asked for

    def has(self, anchor: str) -> bool:
        """Tell whether the page has an anchor. One that is cut short is taken to have them all."""
        return self.anchors is None or has_anchor(self.anchors, anchor)


def recognises(text: str) -> bool:
    """Tell whether a text is a page with a summary of members."""
    return "ItemRight" in text and bool(_SUMMARY_CELL.search(text))  # the pattern is slow on a large tag file


class _LinksAndAnchors(NamedTuple):
    """The ``a`` elements in a page, by what they are for."""

    to_entries: list[str]  # the targets of links to documented things
    to_sources: list[str]  # those that may be source listings
    marks: list[Element]  # anchors, which link nowhere


def _links_and_anchors(root: Element) -> _LinksAndAnchors:
    found = _LinksAndAnchors([], [], [])
    to_entries, to_sources, marks = found
    for element in root.iter("a"):
        target = element.get("href")
        if target is None:
            marks.append(element)
        elif not target.startswith("#"):
            if "el" in element.get("class", "").split():
                to_entries.append(target.partition("#")[0])
            if "source" in target:
                to_sources.append(page_of(target))
    return found


def read(document: Document, tree: Tree, with_types: bool = False) -> CompoundPage:
    """Return all that a page says."""
    root, path = tree.root, document.path
    found = _links_and_anchors(root)
    page = CompoundPage(
        path=path,
        title=_title_of(root),
        breadcrumb=_breadcrumb(root, path),
        bodies=[Body(path)],
        labels=list(_labels_among(found.marks, path)),
        copied_labels=set(),
        anchors=None if tree.is_cut else tree.anchors,
        links=set(_linked_pages(found.to_entries, path)),
        header=_header(root) if "template" in document.text else None,
        stated=dict(listings.names_in_comments(document)),
        types={} if with_types else None,
    )
    if ".py" in document.text:
        sources = list(map(html.text_of, _SOURCE_FILES(root)))
        page.is_python = bool(sources) and all(source.endswith((".py", ".pyi")) for source in sources)
    kind = page_names.kind_by_prefix(page_names.stem_of(path))
    if not page.breadcrumb or kind in (None, Kind.STRUCT, Kind.UNION):  # only these may need a listing for a name
        page.listings = set(filter(listings.is_listing, _linked_pages(found.to_sources, path)))
    blocks = list(details.blocks_in(root))
    if tree.is_cut and blocks and page_tree.is_last(blocks[-1].element):
        blocks.pop()
    of_members = []
    of_classes = []
    for block in blocks:
        if anchors.is_member(block.anchor):
            of_members.append(block)
        elif page_names.may_be_of_class(block.anchor):
            of_classes.append(block)
    if details.PYTHON_TABLE in document.text:
        page.python_names += details.python_names_in(of_members, path)
    if of_classes:
        of_members = _read_inner_classes(of_classes, of_members, tree, page)
    _fill(page.bodies[0], SummaryTables(root, tree, path), of_members, page)
    if len(page.bodies[0].bases) > 1:
        page.lineage = diagrams.chain_of_bases(root, path)
    return page


def _header(root: Element) -> tuple[str, ...] | None:
    """Return the class's own template parameters. Those of the classes around it come first, and are left out."""
    for heading in _TEMPLATE_HEADING(root):
        for line_break in heading.iter("br"):
            line_break.text = ";"
        lines = [line.strip() for line in html.text_of(heading).split(";")]
        headers = [line for line in lines if line.startswith("template<")]
        if headers and lines[-1].endswith(">"):
            return template_header(headers[-1].removeprefix("template<").removesuffix(">"))
    return None


def _linked_pages(targets: list[str], page: str) -> Iterator[str]:
    for target in set(targets) - {""}:
        if address := links.own_address(target, page):
            yield address


def _breadcrumb(root: Element, page: str) -> NamePath:
    """Return the name that the breadcrumbs spell, if they end at this page."""
    bar = html.first_of_class(root, "div", "navpath")
    if bar is None:
        return ()
    items = [item for item in bar.iter("li") if not html.has_class(item, "footer")]
    steps = [item[0] for item in items if len(item)] or bar.findall("a")
    if not steps:
        return ()
    last_link = steps[-1].get("href", "")
    if links.own_address(last_link, page) != page:
        return ()
    breadcrumb: NamePath = ()
    for step in steps:
        breadcrumb = within(breadcrumb, split_name(html.text_of(step), dots=True))
    return breadcrumb


def _read_inner_classes(
    classes: list[DetailBlock], blocks: list[DetailBlock], tree: Tree, page: CompoundPage
) -> list[DetailBlock]:
    """Read the classes that are blocks inside this page, as with INLINE_SIMPLE_STRUCTS. Return the other blocks."""
    taken: set[str] = set()
    for inner in reversed(classes):  # a nested one first
        keyword, path, _ = inner.declared()
        body = Body(f"{page.path}#{inner.anchor}", listed=list(inner.fields(page.path)))
        kind = KEYWORDS.get(keyword, Kind.RECORD)
        page.bodies[0].compounds.append(Mention(path, kind, body.address, unscoped=True))
        own_blocks = list(details.blocks_in(inner.element))
        _fill(body, SummaryTables(inner.element, tree, page.path), own_blocks, page)
        page.entries.update(anchor_of(member.address) for member in body.listed)
        page.bodies.append(body)
        taken.update(block.anchor for block in own_blocks)
        inner.element.clear()
    return [block for block in blocks if block.anchor not in taken]


def _fill(body: Body, summary: SummaryTables, blocks: list[DetailBlock], page: CompoundPage) -> None:
    """Put a compound's members into its body: those of its summary, and what their blocks add."""
    body.listed += summary.members
    body.compounds += summary.compounds
    body.bases = summary.bases
    body.marks = summary.marks
    body.is_of_class = summary.is_of_class
    page.entries |= summary.entries | {block.anchor for block in blocks}
    positions = {anchor_of(member.address): position for position, member in enumerate(body.listed)}
    has_one_member = page_names.is_member_page(page.path)
    for block in blocks:
        if has_one_member and block.anchor not in page.path:
            continue  # another overload, which has a page of its own
        address = f"{page.path}#{block.anchor}"
        position = positions.get(block.anchor)
        marks = block.marks()
        if position is None:
            member = block.member(page.path)
        else:
            member = block.settled(body.listed[position], marks)
            if member.scope and not body.is_of_class:
                member = _with_inline_namespaces(member, block, page)
            body.listed[position] = member
        if position is None or member.address != address:
            body.unlisted.append(replace(member, address=address))
        if block.is_qualified(member.name):
            marks |= {Mark.QUALIFIED}
        if not body.is_of_class and not block.has_text():
            marks |= {Mark.EMPTY}
        body.marks[address] = marks
        body.unlisted += block.enumerators(page.path)
        if page.labels and Mark.INHERITED in marks:
            copies = _labels_among(_links_and_anchors(block.element).marks, page.path)
            page.copied_labels.update(label.address for label in copies)
    page.entries.update(anchor_of(member.address) for member in body.unlisted)
    if page.types is not None:
        page.types.update(_types_of(body, summary, blocks))


def _types_of(body: Body, summary: SummaryTables, blocks: list[DetailBlock]) -> Iterator[tuple[str, str]]:
    """Yield the address and the type of each member that the page itself documents."""
    by_anchor = {block.anchor: block for block in blocks}
    for member in body.listed + body.unlisted:
        if page_of(member.address) != page_of(body.address):
            continue
        block = by_anchor.get(anchor_of(member.address))
        header = member.header or ()
        if member.address in summary.texts:
            left, rest = summary.texts[member.address]
        elif block:
            left, _, rest = block.declared()
            header = block.header()
        else:
            continue
        if block and member.kind is Kind.FUNCTION and member_types.has_no_result(left):
            yield member.address, member_types.conversion_type(block.is_explicit(), header)
        elif type_ := member_types.declared_type(member.kind, left, rest, header):
            yield member.address, type_


def _with_inline_namespaces(member: Mention, block: DetailBlock, page: CompoundPage) -> Mention:
    """Give a member the inline namespaces that its block spells, and that the summary leaves out."""
    is_spelled_alike = "::".join(member.path) in block.declaration
    if is_spelled_alike or "<" in "".join(member.scope):
        return member
    _, full_name, _ = block.declared()
    omitted = [depth for depth, name in enumerate(full_name) if name not in member.path]
    kept = tuple(name for name in full_name if name in member.path)
    if not omitted or 0 in omitted or kept != member.path:
        return member
    for depth in omitted:
        page.inline_namespaces.add(full_name[: depth + 1])
    return replace(member, path=full_name)


def _labels_among(marks: list[Element], page: str) -> Iterator[Mention]:
    """Yield the anchors that an author has set."""
    for mark in marks:
        name = html.anchor_name(mark)
        if name and not anchors.is_member(name) and _is_label(mark) and not _DOXYGENS_OWN.fullmatch(name):
            yield Mention((name,), Kind.SECTION, f"{page}#{name}", title=_title_of_label(mark))


def _is_label(mark: Element) -> bool:
    """Tell an author's anchor from those of the page's own parts, which have no class and stand in no plain heading."""
    if mark.get("class"):
        if html.has_class(mark, "anchor"):
            return True
    elif not _is_in_plain_heading(mark):
        return False
    is_empty = not len(mark) and not mark.text
    return is_empty and any(map(page_tree.is_content, mark.iterancestors("div")))


def _is_in_plain_heading(mark: Element) -> bool:
    parent = mark.getparent()
    if parent is None or parent.tag not in _HEADINGS[2:]:
        return False
    return not html.has_class(parent, "groupheader")


def _title_of_label(mark: Element) -> str:
    parent = mark.getparent()
    if parent is not None and parent.tag in _HEADINGS:
        return html.text_of(parent)
    return ""
