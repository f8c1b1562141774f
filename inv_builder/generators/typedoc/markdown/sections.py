"""A rendered Markdown page as headings, each with the blocks below it, without the host's own markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.typedoc.markdown import words
from inv_builder.generators.typedoc.model.signatures import TypeLink

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = ("blockquote", "pre", "table", "ul", "p")
_FURNITURE = ("nav", "aside", "footer", "script", "style")
_CONTENT = html.Elements("//article | //main | //*[@role='main']")
_HEADING_INSIDE = html.Elements("(.//h1 | .//h2)[1]")
_MARKS_IN_TABLES = html.Elements(".//td/a[@id or @name][not(@href)]")
_PERMALINK = re.compile(r"[\u200b¶]")
_ANGLE_BRACKETS = str.maketrans("\u2039\u203a", "<>")  # early releases of the plugin use quotation marks
_LEFT_BY_HOST = re.compile(r"~~|\\(?=[<|])")


@dataclass(eq=False)
class Section:
    """A heading, with the blocks of text and the sections below it."""

    level: int
    title: str
    anchor: str
    blocks: list[Element] = field(default_factory=list)
    children: "list[Section]" = field(default_factory=list)

    def descendants(self) -> "Iterator[Section]":
        """Yield all sections below this one, in the page's order."""
        for child in self.children:
            yield child
            yield from child.descendants()

    @property
    def is_group_of_members(self) -> bool:
        """Whether its title is one of TypeDoc's own, such as Methods."""
        return self.title.lower() in words.MEMBER_GROUPS


def text_of(element: Element) -> str:
    """Return an element's text, without any Markdown that the host has left in it."""
    return without_leftovers(html.text_of(element))


def without_leftovers(text: str) -> str:
    """Take out the Markdown that MkDocs leaves in a text, as in ``~~old~~`` and ``Oven\\<T>``."""
    return _LEFT_BY_HOST.sub("", text).translate(_ANGLE_BRACKETS)


def links_of(block: Element) -> list[TypeLink]:
    """Return the links in a block."""
    return [TypeLink(link.get("href", ""), html.text_of(link)) for link in block.iter("a")]


def content_of(root: Element) -> Element | None:
    """Return the element around the page's own text, if the host marks one."""
    marked = _CONTENT(root)
    titled = [element for element in marked if element.find(".//h1") is not None]
    candidates = titled or list(filter(_HEADING_INSIDE, marked)) or marked[:1]
    return candidates[-1] if candidates else None


def sections_in(content: Element) -> tuple[Section, list[Section]]:
    """Return the section of the whole page, which has no title if the site hides that, and the others in a row."""
    top = Section(1, "", "")
    sections: list[Section] = []
    current = top
    for element in _parts(content):
        if element.tag in _BLOCKS:
            current.blocks.append(element)
        elif element.tag != "h1":
            level = _HEADINGS.index(element.tag) + 1
            current = Section(level, _title(element), _anchor(element))
            sections.append(current)
        elif current is top and top.title in _title(element):  # a host may add a title of its own
            top.title = _title(element)
            top.anchor = _anchor(element)
    _remove_repeated_anchors(content, sections)
    return top, sections


def _parts(content: Element) -> Iterator[Element]:
    pending = [content]
    while pending:
        element = pending.pop()
        if element.tag in _HEADINGS or element.tag in _BLOCKS:
            yield element
        elif element.tag not in _FURNITURE:
            pending += reversed(element)


def _title(heading: Element) -> str:
    permalinks = (link for link in heading.iter("a") if html.text_of(link) == "#")
    for link in list(permalinks):
        html.empty(link)
    title = _PERMALINK.sub("", text_of(heading)).strip()
    if title.endswith(":") and title[:-1].lower() in words.NO_MEMBERS:  # as early releases of plugin 3 write it
        return title[:-1]
    return title


def _anchor(heading: Element) -> str:
    """Return a heading's anchor. Sphinx puts it on the section around the heading."""
    holders = list(heading.iter())
    parent = heading.getparent()
    if parent is not None and (parent.tag == "section" or html.has_class(parent, "section")):
        first_heading = next(parent.iterchildren(*_HEADINGS))
        if first_heading is heading:
            holders.append(parent)
    return next(filter(None, map(html.anchor_name, holders)), "")


def _remove_repeated_anchors(content: Element, sections: list[Section]) -> None:
    """Take from a table's row an anchor that a heading has too, since a browser would go to the heading."""
    taken = {section.anchor for section in sections}
    for mark in _MARKS_IN_TABLES(content):
        if html.anchor_name(mark) in taken:
            mark.attrib.clear()
