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
    yield from (("", _without_link_to_more(brief)) for brief in _BRIEF(contents))
    yield from (("", _first_paragraph(text)) for text in _TEXT(contents))
    described = set()
    for row in contents.iterfind("table/tr"):
        anchor = row.get("class", "").removeprefix("memdesc:")
        if anchor in anchors and len(row):  # else a base or a group documents it
            described.add(anchor)
            yield anchor, _without_link_to_more(row[-1])
    for block in contents.iterchildren("div"):
        if html.has_class(block, "memitem") and len(block) and (anchor := details.anchor_before(block)):
            if anchor not in described:
                yield anchor, _first_paragraph(block[-1])
            for row in block[-1].iterfind("table/tr"):
                if len(row) and html.has_class(row[-1], "fielddoc"):  # an enumerator, or a field of a simple struct
                    yield from (
                        (mark.get("id", ""), Description(html.text_of(row[-1]))) for mark in row[0].iterfind("a[@id]")
                    )


def _without_link_to_more(brief: Element) -> Description:
    """Return a brief description without the last link, which leads to the details on the same page."""
    text, links = html.text_of(brief), brief.findall("a")
    if links and not html.has_class(links[-1], "el") and "#" in links[-1].get("href", ""):
        text = text.removesuffix(html.text_of(links[-1])).rstrip()
    return Description(text)


def _first_paragraph(documentation: Element) -> Description:
    paragraphs = (paragraph for paragraph in documentation.iterchildren("p") if not paragraph.get("class"))
    text = next((text for text in map(html.text_of, paragraphs) if text and not text.startswith("#include")), "")
    return Description("" if details.is_from_doxygen(text) else text)
