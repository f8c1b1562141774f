"""The start of the documentation that a page has for its own subject and for each member."""

import re
from collections.abc import Iterator

from inv_builder.core.model import Description
from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.doxygen.pages import details

_BRIEF_OF_PAGE = html.Elements(f"//div[{html.is_of('contents')}]/*[1][self::p][a[last()][contains(@href, '#details')]]")
_TEXT_OF_PAGE = html.Elements(f"//div[{html.is_of('contents')}]/div[{html.is_of('textblock')}]")
_ROWS_OF_BRIEFS = html.Elements("//tr[starts-with(@class, 'memdesc:')][not(contains(@class, ' inherit'))]")
_ENUMERATORS = html.Elements("//td[@class='fieldname' or @class='fieldtype']/a[@id]")
_DOXYGENS_OWN = re.compile(
    r"(?:Implements|(?:Reimplemented|Implemented) (?:from|in)|References|Referenced by) \S++(?:,| and|$)"
    r"|Definition at line|This is an overloaded member function"
)


def descriptions_in(root: Element) -> Iterator[tuple[str, Description]]:
    """Yield each anchor with its text. A brief description comes first, since the detailed one may not repeat it."""
    for brief in _BRIEF_OF_PAGE(root):
        yield "", _without_link_to_more(brief)
    for block in _TEXT_OF_PAGE(root)[:1]:
        yield "", _first_paragraph(block)
    anchors = html.anchors_in(root)  # a namespace's page also lists what a group's page documents
    described = set()
    for row in _ROWS_OF_BRIEFS(root):
        anchor = row.get("class", "").removeprefix("memdesc:").partition(" ")[0]
        if anchor in anchors and len(row):
            described.add(anchor)
            yield anchor, _without_link_to_more(row[-1])
    for element in html.all_of_class(root, "div", "memitem"):
        if (anchor := details.anchor_before(element)) and anchor not in described and len(element):
            yield anchor, _first_paragraph(element[-1])
    for mark in _ENUMERATORS(root):
        for table_row in list(mark.iterancestors("tr"))[:1]:
            if html.has_class(table_row[-1], "fielddoc"):
                yield mark.get("id", ""), Description(html.text_of(table_row[-1]))


def _without_link_to_more(brief: Element) -> Description:
    """Return a brief description without the last link, which leads to the details on the same page."""
    text, links = html.text_of(brief), brief.findall("a")
    if links and not html.has_class(links[-1], "el") and "#" in links[-1].get("href", ""):
        text = text.removesuffix(html.text_of(links[-1])).rstrip()
    return Description(text)


def _first_paragraph(documentation: Element) -> Description:
    paragraphs = (paragraph for paragraph in documentation.iterchildren("p") if not paragraph.get("class"))
    text = next((text for text in map(html.text_of, paragraphs) if text and not text.startswith("#include")), "")
    return Description("" if _DOXYGENS_OWN.match(text) else text)
