"""What the page of a module or a namespace holds: declarations under its own headings, and lists of other pages."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.core.model import Kind
from inv_builder.formats import html
from inv_builder.generators.typedoc.markdown import words
from inv_builder.generators.typedoc.markdown.members import holds_members, is_part_of_signature, member_at, members_of
from inv_builder.generators.typedoc.markdown.sections import Section, links_of, text_of
from inv_builder.generators.typedoc.markdown.signature import has_source, plain_name, signature_of
from inv_builder.generators.typedoc.model.page import PageEntry
from inv_builder.generators.typedoc.model.signatures import ShownType, TypeLink, type_in

_RE_EXPORT = re.compile(r"(?:Renames and re|Re)-exports ")
_IDENTIFIER = re.compile(r"[\w$]++")
_ITEMS = html.Elements("self::ul/li | self::table//tr/td[1]")


class Listed(NamedTuple):
    """An item of a list, which links to another page."""

    link: TypeLink
    kind: Kind | None  # as the heading above it says


class Export(NamedTuple):
    """A declaration under a heading of its module's page."""

    entry: PageEntry
    members: list[PageEntry]


def holdings(section: Section, kind: Kind | None = None) -> Iterator[Export | Listed]:
    """Yield what stands below a section. ``kind`` is that of the group around it, if TypeDoc has named that."""
    for child in section.children:
        if export := _export_at(child, kind):
            yield export
        elif not is_part_of_signature(child) and not child.is_group_of_members:
            inner = words.kind_of_group(child.title) or kind
            yield from _listed(child, inner)
            yield from holdings(child, inner)


def _export_at(section: Section, group: Kind | None) -> Export | None:
    name = plain_name(section.title)
    if target := _re_exported(section, group):
        entry = PageEntry((name,), Kind.RE_EXPORT, section.anchor, target=target)
        return Export(entry, members=[])
    signature = signature_of(section, name)
    if signature:
        kind = group if group in (*words.WITH_MEMBERS, Kind.FUNCTION) else signature.kind_of_export
    elif group in (Kind.CLASS, Kind.ENUM) and _is_type_in_group(section):
        kind = group
    elif _is_class(section):
        kind = Kind.CLASS
    else:
        return None
    assert kind is not None
    type_ = type_in(signature.element) if signature else ShownType()
    members = members_of(section, signature) if kind in words.WITH_MEMBERS else []
    return Export(PageEntry((name,), kind, section.anchor, type=type_), members)


def _re_exported(section: Section, group: Kind | None) -> TypeLink | None:
    """Return the link to what a section re-exports, which is empty if it has none, or None for any other section."""
    if not section.blocks or section.blocks[0].tag != "p":
        return None
    paragraph = section.blocks[0]
    says_so = _RE_EXPORT.match(html.text_of(paragraph))
    if not says_so and group is not Kind.RE_EXPORT:
        return None
    if links := links_of(paragraph):
        return links[-1]
    return TypeLink("", "") if says_so else None


def _could_be_name(section: Section) -> bool:
    is_word = section.title.lower() in (*words.MEMBER_GROUPS, *words.NO_MEMBERS)
    return not is_word and bool(_IDENTIFIER.fullmatch(plain_name(section.title)))


def _is_type_in_group(section: Section) -> bool:
    """Tell a class or an enum in TypeDoc's own group from a category, which lists others or has them below it."""
    if not _could_be_name(section):
        return False
    if has_source(section):
        return True
    if section.children:
        return not any(map(_is_class, section.children))
    return not any(_listed(section, None))


def _is_class(section: Section) -> bool:
    """Tell whether a heading without a signature has what only a class, an interface or an enum has."""
    if not _could_be_name(section):
        return False
    if has_source(section):
        return True
    if words.kind_of_group(section.title):
        return False
    if any(child.is_group_of_members for child in section.children):
        return True
    if any(member_at(child) or _is_class(child) for child in section.children):
        return False  # a category
    return any(map(holds_members, section.children))


def _listed(section: Section, kind: Kind | None) -> Iterator[Listed]:
    """Yield the items that start with a link, from lists and from the first column of tables."""
    for block in section.blocks:
        for item in _ITEMS(block):
            link = item.find(".//a[@href]")
            if link is None:
                continue
            name = text_of(link)
            if name and text_of(item).startswith(name):
                yield Listed(TypeLink(link.get("href", ""), name), kind)
