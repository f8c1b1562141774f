"""A rendered Markdown page as its headings, each with the blocks below it. Hosts wrap these in markup of their own."""

import re
from dataclasses import dataclass, field

from inv_builder.formats import html
from inv_builder.formats.html import Element

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = ("blockquote", "pre", "table", "ul", "p")
_FURNITURE = ("nav", "aside", "footer")
_CONTENT = html.Elements("//article[.//h1] | //main[.//h1] | //*[@role='main'][.//h1]")
_PERMALINK = re.compile(r"[\u200b¶]|(?<= )#$")


@dataclass
class Section:
    level: int
    title: str
    anchor: str
    blocks: list[Element] = field(default_factory=list)


def sections_of(root: Element) -> list[Section]:
    """Return the page's sections, from its own heading on."""
    sections: list[Section] = []
    pending = (_CONTENT(root) or [root])[-1:]
    while pending:
        element = pending.pop()
        if element.tag in _HEADINGS and (sections or element.tag == "h1"):
            sections.append(Section(int(element.tag[1]), _title(element), _anchor(element)))
        elif element.tag in _BLOCKS and sections:
            sections[-1].blocks.append(element)
        elif element.tag not in _FURNITURE:
            pending += reversed(element)
    return sections


def _title(heading: Element) -> str:
    return _PERMALINK.sub("", html.text_of(heading)).strip()


def _anchor(heading: Element) -> str:
    return next(filter(None, map(html.anchor_name, heading.iter())), "")
