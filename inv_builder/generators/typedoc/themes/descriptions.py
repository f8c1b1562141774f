"""The signature and the start of the comment of each declaration on a page, by their order, which all themes keep."""

from collections.abc import Iterator

from inv_builder.core.model import Description
from inv_builder.formats import html
from inv_builder.formats.html import Element

_HEADINGS = ("h1", "h2", "h3", "h4", "h5")
_OPENING_PARAGRAPH = html.Elements("(.//*[not(self::div)])[1][self::p]")
_OF_MEMBER = html.Attributes(
    f"//section[{html.is_of('tsd-member')}]/*[position() < 3]/@*[name() = 'id' or name() = 'name']"
    f" | //section[{html.is_of('tsd-member')} or h4]/@id | //li/h5/@id | //li/h5/a/@id"
)


def descriptions_in(root: Element) -> Iterator[tuple[str, Description]]:
    """Yield each anchor with what follows it, up to the next heading that is not its own, such as Parameters."""
    members = set(_OF_MEMBER(root))
    anchor: str | None = None  # of the declaration that is being read
    signature = ""
    has_heading = False
    for element in root.iter(*_HEADINGS, "a", "div", "li", "section"):
        is_heading = element.tag in _HEADINGS
        starts_declaration = element.tag == "h1" or html.anchor_name(element) in members
        if starts_declaration or (is_heading and has_heading):
            if anchor is not None:
                yield anchor, Description("", signature)
            anchor = _anchor_of(element) if starts_declaration else None
            signature = ""
            has_heading = _is_link_in_heading(element)
        if anchor is None:
            continue
        has_heading |= is_heading
        if html.has_class(element, "tsd-signature") or html.has_class(element, "code-header"):
            signature = signature or html.text_of(element)
        elif html.has_class(element, "tsd-comment"):
            text = "".join(map(html.text_of, _OPENING_PARAGRAPH(element)))
            yield anchor, Description(text, signature)
            anchor = None
    if anchor is not None:
        yield anchor, Description("", signature)


def _anchor_of(start: Element) -> str:
    return "" if start.tag == "h1" else html.anchor_name(start)


def _is_link_in_heading(element: Element) -> bool:
    return element.tag == "a" and next(element.iterancestors(*_HEADINGS), None) is not None
