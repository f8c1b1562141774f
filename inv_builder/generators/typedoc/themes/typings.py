"""The types of what a page of the default theme declares."""

from collections.abc import Iterator

from inv_builder.core.model import Kind
from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.typedoc.model.typings import type_of_class, type_of_signatures
from inv_builder.generators.typedoc.themes.default import FIELD_HEADINGS, anchor_in

_IS_SIGNATURE = html.is_of("tsd-signature")
_IN_LIST = f"ul/li[{_IS_SIGNATURE}] | ul/li/div[{_IS_SIGNATURE}]"
_SIGNATURES = html.Elements(f"div[{_IS_SIGNATURE}] | {_IN_LIST}")
_PANELS = html.Elements(f"section[not({html.is_of('tsd-member')} or {html.is_of('tsd-member-group')})]")
_TYPE_PARAMETERS = html.Elements(
    "section/ul[starts-with(@class, 'tsd-type-parameter')]/li/*[self::span or self::h4][1]"
)
_OWN_PLACE = html.Elements(
    f"section/ul[{html.is_of('tsd-hierarchy')}]//span[{html.is_of('tsd-hierarchy-target')} or {html.is_of('target')}]"
)
_BASES = html.Elements("ancestor::ul[2]/li")


def types_in(root: Element, kind: Kind | None) -> Iterator[tuple[str, str]]:
    """Yield each anchor with its type. The page's subject is of this kind, and has an empty anchor."""
    for section in html.of_class(root, "section", "tsd-member"):
        heading = next(section.iterchildren("h3"), None)
        if heading is not None and (anchor := anchor_in(heading) or anchor_in(section)):
            yield anchor, type_of_signatures(_SIGNATURES(section))
    body = html.first_of_class(root, "div", "col-content")
    if body is None:
        return
    for heading in FIELD_HEADINGS(body):
        if anchor := anchor_in(heading):
            yield anchor, type_of_signatures([heading])
    in_panels = [signature for panel in _PANELS(body) for signature in _SIGNATURES(panel)]
    if kind is Kind.CLASS:
        bases = [base for own in _OWN_PLACE(body) for base in _BASES(own)]
        yield "", type_of_class(_TYPE_PARAMETERS(body), bases, in_panels)
    elif kind in (Kind.FUNCTION, Kind.VARIABLE, Kind.TYPEDEF):
        yield "", type_of_signatures(_SIGNATURES(body) or in_panels)
