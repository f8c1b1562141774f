"""The start of the documentation that a page has for its own subject and for each member."""

from collections.abc import Iterator

from inv_builder.core.model import Description
from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.doxygen.pages import details

_BRIEF = html.Elements("*[1][self::p][a[last()][contains(@href, '#details')]]")
_TEXT = html.Elements(f"div[{html.is_of('textblock')}][1]")


def descriptions_in(root: Element, anchors: set[str]) -> Iterator[tuple[str, Description]]:
    """Yield each anchor with its text. A brief description comes first, since the detailed one may not repeat it."""
    contents = html.first_of_class(root, "div", "contents")
    if contents is None:
        return
    for brief in _BRIEF(contents):
        yield "", _without_link_to_more(brief)
    for text in _TEXT(contents):
        yield "", _first_paragraph(text)
    described = set()
    for row in contents.iterfind("table/tr"):
        anchor = row.get("class", "").removeprefix("memdesc:")
        if anchor in anchors and len(row):  # else a base or a group documents it
            described.add(anchor)
            yield anchor, _without_link_to_more(row[-1])
    for block in contents.iterchildren("div"):
        if not html.has_class(block, "memitem") or not len(block):
            continue
        if anchor := details.anchor_before(block):
            if anchor not in described:
                yield anchor, _first_paragraph(block[-1])
            yield from _in_table(block[-1])


def _in_table(documentation: Element) -> Iterator[tuple[str, Description]]:
    """Yield the descriptions of an enum's values, or of a simple struct's fields."""
    for row in documentation.iterfind("table/tr"):
        if len(row) and html.has_class(row[-1], "fielddoc"):
            description = Description(html.text_of(row[-1]))
            for mark in row[0].iterfind("a[@id]"):
                yield mark.get("id", ""), description


def _without_link_to_more(brief: Element) -> Description:
    """Return a brief description without the last link, which leads to the details on the same page."""
    text = html.text_of(brief)
    last = next(brief.iterchildren("a", reversed=True), None)
    if last is not None and "#" in last.get("href", "") and not html.has_class(last, "el"):
        text = text.removesuffix(html.text_of(last)).rstrip()
    return Description(text)


def _first_paragraph(documentation: Element) -> Description:
    for paragraph in documentation.iterchildren("p"):
        text = "" if paragraph.get("class") else html.text_of(paragraph)
        if text and not text.startswith("#include"):
            return Description("" if details.is_from_doxygen(text) else text)
    return Description("")
