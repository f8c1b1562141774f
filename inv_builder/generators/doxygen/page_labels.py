"""The sections and ``\\anchor`` marks on a page."""

import re
from collections.abc import Iterator

from inv_builder.core.model import Kind
from inv_builder.generators.doxygen import anchors
from inv_builder.generators.doxygen.reader import Mention
from inv_builder.sources import html
from inv_builder.sources.html import Element

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_MARKS = html.Elements("descendant::a[@class='anchor']")
_DOXYGENS_OWN = re.compile(
    r"""
      _\w+\d{6}           # an item of the todo list or its like
    | amgrp[0-9a-f]{32}   # a group of members
    | _?details | _a\d+
    | (?:index|letter)_(?:.|0x\w+)
    """,
    re.VERBOSE,
)


def may_be_in(text: str) -> bool:
    """Much quicker than a search of the tree."""
    return "anchor" in text


def labels_in(root: Element, page: str) -> Iterator[Mention]:
    for mark in _MARKS(root):
        name = html.anchor_name(mark)
        if name and not anchors.is_member(name) and not _DOXYGENS_OWN.fullmatch(name):
            yield Mention((name,), Kind.SECTION, f"{page}#{name}", title=_title(mark))


def _title(mark: Element) -> str:
    parent = mark.getparent()
    if parent is not None and parent.tag in _HEADINGS:
        return html.text_of(parent)
    return ""
