"""What the page of a module or a namespace holds: declarations under its own headings, and lists of other pages."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.core.model import Kind
from inv_builder.formats import html
from inv_builder.generators.typedoc.markdown import words
from inv_builder.generators.typedoc.markdown.members import is_part_of_signature, member_at, members_of
from inv_builder.generators.typedoc.markdown.sections import Section, text_of
from inv_builder.generators.typedoc.markdown.signature import has_source, plain_name, signature_of
from inv_builder.generators.typedoc.model.page import PageEntry
from inv_builder.generators.typedoc.model.signatures import ShownType, TypeLink, type_in

_RE_EXPORT = re.compile(r"(?:Renames and re|Re)-exports ")
_IDENTIFIER = re.compile(r"[\w$]++")
_ITEMS = html.Elements("self::ul/li | self::table//tr/td[1]")
_WITH_MEMBERS = (Kind.CLASS, Kind.ENUM, Kind.TYPEDEF, Kind.VARIABLE)


class Listed(NamedTuple):
    link: TypeLink
    kind: Kind | None  # as the heading above it says


class Export(NamedTuple):
    entry: PageEntry
    members: list[PageEntry]


def holdings(section: Section, kind: Kind | None = None) -> Iterator[Export | Listed]:
    """Yield what stands below a section. ``kind`` is that of the group around it, if TypeDoc has named that."""
    for child in section.children:
        if export := _export_at(child, kind):
            yield export
        elif not is_part_of_signature(child) and child.title.lower() not in words.MEMBER_GROUPS:
            inner = words.kind_of_group(child.title) or kind
            yield from _listed(child, inner)
            yield from holdings(child, inner)


def _export_at(section: Section, group: Kind | None) -> Export | None:
    name = plain_name(section.title)
    if target := _re_exported(section, group):
        return Export(PageEntry((name,), Kind.RE_EXPORT, section.anchor, target=target), [])
    signature = signature_of(section, name)
    if signature:
        kind = group if group in (*_WITH_MEMBERS, Kind.FUNCTION) else signature.kind_of_export
    elif group in (Kind.CLASS, Kind.ENUM) and _is_type_in_group(section):
        kind = group
    elif _is_class(section):
        kind = Kind.CLASS
    else:
        return None
    assert kind is not None
    type_ = type_in(signature.element) if signature else ShownType()
    members = members_of(section, signature) if kind in _WITH_MEMBERS else []
    return Export(PageEntry((name,), kind, section.anchor, type=type_), members)


def _re_exported(section: Section, group: Kind | None) -> TypeLink | None:
    for block in section.blocks[:1]:
        if block.tag == "p" and (group is Kind.RE_EXPORT or _RE_EXPORT.match(html.text_of(block))):
            links = [TypeLink(link.get("href", ""), html.text_of(link)) for link in block.iter("a")]
            return links[-1] if links else TypeLink("", "") if _RE_EXPORT.match(html.text_of(block)) else None
    return None


def _could_be_name(section: Section) -> bool:
    is_word = section.title.lower() in (*words.MEMBER_GROUPS, *words.NO_MEMBERS)
    return not is_word and bool(_IDENTIFIER.fullmatch(plain_name(section.title)))


def _is_type_in_group(section: Section) -> bool:
    """Tell a class or an enum in TypeDoc's own group from a category, which lists others or has them below it."""
    is_list = any(_listed(section, None)) and not has_source(section) and not section.children
    return _could_be_name(section) and (has_source(section) or not (is_list or any(map(_is_class, section.children))))


def _is_class(section: Section) -> bool:
    """Tell whether a heading without a signature has what only a class, an interface or an enum has."""
    if not _could_be_name(section) or (words.kind_of_group(section.title) and not has_source(section)):
        return False
    if has_source(section) or any(child.title.lower() in words.MEMBER_GROUPS for child in section.children):
        return True
    if any(member_at(child) or _is_class(child) for child in section.children):
        return False  # a category
    return any(member_at(member) for group in section.children for member in group.children)


def _listed(section: Section, kind: Kind | None) -> Iterator[Listed]:
    """Yield the items that start with a link, from lists and from the first column of tables."""
    for item in (item for block in section.blocks for item in _ITEMS(block)):
        link = item.find(".//a[@href]")
        name = "" if link is None else text_of(link)
        if link is not None and name and text_of(item).startswith(name):
            yield Listed(TypeLink(link.get("href", ""), name), kind)
