"""A rendered Markdown page as headings, each with the blocks below it, without the host's own markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.typedoc.markdown import words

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
    level: int
    title: str
    anchor: str
    blocks: list[Element] = field(default_factory=list)
    children: "list[Section]" = field(default_factory=list)

    def descendants(self) -> "Iterator[Section]":
        for child in self.children:
            yield child
            yield from child.descendants()


def text_of(element: Element) -> str:
    """Return an element's text without the Markdown that MkDocs leaves in it, as in ``~~old~~`` and ``Oven\\<T>``."""
    return _LEFT_BY_HOST.sub("", html.text_of(element)).translate(_ANGLE_BRACKETS)


def content_of(root: Element) -> Element | None:
    """Return the element around the page's own text, if the host marks one."""
    marked = _CONTENT(root)
    titled = [element for element in marked if element.find(".//h1") is not None]
    return next(reversed(titled or list(filter(_HEADING_INSIDE, marked)) or marked[:1]), None)


def sections_in(content: Element) -> tuple[Section, list[Section]]:
    """Return the section of the whole page, which has no title if the site hides that, and the others in a row."""
    top = Section(1, "", "")
    sections: list[Section] = []
    for element in _parts(content):
        if element.tag in _BLOCKS:
            (sections[-1] if sections else top).blocks.append(element)
        elif element.tag != "h1":
            sections.append(Section(int(element.tag[1]), _title(element), _anchor(element)))
        elif not sections and (not top.title or top.title in _title(element)):  # a host may add a title of its own
            top.title, top.anchor = _title(element), _anchor(element)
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
        is_first = next(parent.iterchildren(*_HEADINGS)) is heading
        holders += [parent] if is_first else []
    return next(filter(None, map(html.anchor_name, holders)), "")


def _remove_repeated_anchors(content: Element, sections: list[Section]) -> None:
    """Take from a table's row an anchor that a heading has too, since a browser would go to the heading."""
    taken = {section.anchor for section in sections}
    for mark in _MARKS_IN_TABLES(content):
        if html.anchor_name(mark) in taken:
            mark.attrib.clear()
