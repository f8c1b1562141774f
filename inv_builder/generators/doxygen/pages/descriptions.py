"""The start of the documentation that a page has for its own subject and for each member."""

from collections.abc import Iterator

from inv_builder.core.model import Description
from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.doxygen.pages import details

_OVERLOAD = "This is an overloaded member function"
_BRIEF = html.Elements("*[1][self::p][a[last()][contains(@href, '#details')]]")
_TEXT = html.Elements(f"div[{html.is_of('textblock')}][1]")


def descriptions_in(root: Element, anchors: set[str]) -> Iterator[tuple[str, Description]]:
    """Yield each anchor with its text. A brief description comes first, since the detailed one may not repeat it."""
    contents = html.first_of_class(root, "div", "contents")
    if contents is None:
        return
    _spell_formulas(contents)
    for brief in _BRIEF(contents):
        yield "", _without_link_to_more(brief)
    for text in _TEXT(contents):
        yield "", _first_paragraph(text)
    briefs = {}
    for row in contents.iter("tr"):
        anchor = row.get("class", "").removeprefix("memdesc:")
        if anchor in anchors and len(row):  # else a base or a group documents it
            briefs[anchor] = _without_link_to_more(row[-1])
    yield from briefs.items()
    by_name: dict[str, Description] = {}
    overloads = []  # those whose comment only says that they are one
    for block in details.blocks_in(contents):
        documentation = block.element[-1]
        description = briefs.get(block.anchor) or _first_paragraph(documentation)
        name = block.declaration.rpartition(" ")[2]
        if description.text:
            by_name.setdefault(name, description)
            yield block.anchor, description
        elif _OVERLOAD in html.text_of(documentation):
            overloads.append((block.anchor, name))
        yield from _in_table(documentation)
    yield from ((anchor, by_name[name]) for anchor, name in overloads if name in by_name)


def _spell_formulas(contents: Element) -> None:
    """Give each formula that is a picture its text, in the form that MathJax has."""
    for picture in contents.iter("img"):
        if picture.get("class", "").startswith("formula") and "dark" not in picture.get("class", ""):
            picture.text = rf"\({picture.get('alt', '').strip('$ ')}\)"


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
