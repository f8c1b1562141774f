"""One entry of a page's summary: a ``dt`` that declares a member."""

import re
from collections.abc import Iterator

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import Kind
from inv_builder.generators.doxygen import anchors, entries, links
from inv_builder.generators.doxygen.reader import Mention
from inv_builder.sources import html
from inv_builder.sources.html import Element
from inv_builder.spelling.names import split_name

_AFTER_NAME = re.compile(r"[\[=]|\) ?\(")  # bounds, a value, or a pointer's parameters
_RETURN_ARROW = re.compile(r" (?:→|->) ")
_ANONYMOUS = "(anonymous)"


def members_in(term: Element, section: str, page: str) -> Iterator[Mention]:
    """Names are as written, without the scope of the page. An enum is followed by its values."""
    template = _take_template(term)
    for label in list(html.of_class(term, "span", "m-label")):
        html.empty(label)
    head = html.first_of_class(term, "span", "m-doc-wrap-bumper")
    rest = html.first_of_class(term, "span", "m-doc-wrap")
    keyword = html.text_of(term).partition(" ")[0]
    is_enum = keyword == "enum" and head is not None and html.text_of(head).endswith("{")
    link = _name_link(term if head is None else head, is_first=is_enum or keyword in ("using", "#define"))
    member = None if link is None else _mention(link, Kind.VARIABLE, page)
    if link is None or member is None:
        return
    if keyword == "#define":
        yield member._replace(kind=Kind.MACRO)
    elif keyword == "using":
        target = html.text_of(term).partition("=")[2].strip()
        yield member._replace(kind=Kind.TYPEDEF, target=target, template=template)
    elif is_enum:
        yield member._replace(kind=Kind.ENUM)
        yield from _values(term, member, page)
    elif rest is not None and (link.tail or "").lstrip().startswith("("):
        parameters = "(" + _RETURN_ARROW.split(html.text_of(rest))[0]
        kind = Kind.FRIEND_FUNCTION if section == "friends" else Kind.FUNCTION
        yield member._replace(kind=kind, parameters=parameters)
    elif section != "friends":  # else a class
        yield member


def _take_template(element: Element) -> tuple[str, ...]:
    """Removes the template's header, and gives the names of its parameters."""
    header = html.first_of_class(element, "div", "m-doc-template")
    if header is None:
        return ()
    parameters = template_of(header)
    html.empty(header)
    return parameters


def template_of(header: Element) -> tuple[str, ...]:
    return entries.template_parameters(html.text_of(header))


def _name_link(head: Element, is_first: bool) -> Element | None:
    """Types are links too. They stand before the name, except in an enum or an alias."""
    found = None
    for link in head.iter("a"):
        if html.has_class(link, "m-doc-self"):
            return link
        if html.has_class(link, "m-doc"):
            found = link
            if is_first or _AFTER_NAME.search(link.tail or ""):
                break
    return found


def _mention(link: Element, kind: Kind, page: str) -> Mention | None:
    address = links.own_address(link.get("href", ""), page)
    if address is None or not anchors.is_member(anchor_of(address)):
        return None
    name = html.text_of(link)
    if name.endswith(_ANONYMOUS):
        return Mention(("@",), kind, address)
    return Mention(split_name(name), kind, address)


def _values(term: Element, enum: Mention, page: str) -> Iterator[Mention]:
    """A value's initialiser may link to another's."""
    is_scoped = html.text_of(term).startswith(("enum class ", "enum struct "))
    kind = Kind.SCOPED_ENUMERATOR if is_scoped else Kind.ENUMERATOR
    for link in term.iter("a"):
        value = _mention(link, kind, page)
        if value is None or value.address == enum.address:
            continue
        if anchors.enum_hash(anchor_of(value.address)) == anchors.hash_of(enum.address):
            yield value._replace(path=(*enum.scope, value.name))
        elif html.has_class(link, "m-doc-self"):
            yield from _repeated_value(value, enum, is_scoped)


def _repeated_value(value: Mention, enum: Mention, is_scoped: bool) -> Iterator[Mention]:
    """Where poxy repeats an enum, as in a derived class, its values have anchors that do not show their enum."""
    value = value._replace(kind=Kind.ENUMERATOR, is_extra=True)
    if enum.name != "@":
        yield value._replace(path=(enum.name, value.name))
    if not is_scoped:
        yield value
