"""The members of a class, an interface, an enum, an alias or a variable, as headings or as table rows."""

import re
from collections.abc import Iterator
from functools import lru_cache

from inv_builder.core.model import Kind, NamePath
from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.typedoc.markdown import words
from inv_builder.generators.typedoc.markdown.sections import Section, text_of
from inv_builder.generators.typedoc.markdown.signature import (
    Signature,
    is_constructor,
    plain_name,
    signature_of,
    starts_with_signature,
)
from inv_builder.generators.typedoc.model.page import PageEntry
from inv_builder.generators.typedoc.model.signatures import ShownType, type_after_colon, type_in
from inv_builder.spelling.brackets import outermost_pairs
from inv_builder.spelling.names import outer_scopes

# An array of objects, a union and a function show the members of an object that is not their own value.
_NOT_AN_OBJECT = re.compile(r"(?:object|\})\[\]|=>|→|\| (?!undefined|null)", re.IGNORECASE)

_DOTTED = re.compile(r"[\w$]++(?:\.[\w$]++)+")
_STATIC = re.compile(r"(?:\w++ )*static(?: \w++)*")


def members_of(owner: Section, signature: Signature | None) -> list[PageEntry]:
    """Return the members below a declaration's heading. ``signature`` is the declaration's own."""
    if signature and not signature.is_call and not _has_own_fields(signature.rest):
        return []
    return list(_members_below(owner))


def _has_own_fields(type_: str) -> bool:
    """Tell whether the fields that are shown for a type are those of its own value."""
    outside = ""  # the type without its type arguments, and with each literal as the word "object"
    end = 0
    for pair in outermost_pairs(type_, "{<"):
        outside += type_[end : pair.start]
        if type_[pair.start] == "{":
            outside += "object"
        end = pair.stop
    return not _NOT_AN_OBJECT.search(outside + type_[end:])


def _members_below(section: Section) -> Iterator[PageEntry]:
    """Yield the members in a section's groups, however deeply categories nest them."""
    for child in section.children:
        if member := member_at(child):
            yield member
            yield from _fields(child, member)
        elif not is_part_of_signature(child):
            first_and_last = child.blocks[:1] + child.blocks[1:][-1:]
            for table in first_and_last:
                yield from _rows(table)
            yield from _members_below(child)


def _fields(section: Section, member: PageEntry) -> Iterator[PageEntry]:
    """Yield the fields of a property whose type is an inline object. Their headings may repeat its name."""
    signature = signature_of(section, member.path[-1])
    if member.kind is not Kind.PROPERTY or signature is None:
        return
    if signature.rest.lstrip("?").startswith("("):  # an accessor
        return
    for field in members_of(section, signature):
        is_in_full = member.path in outer_scopes(field.path)
        path = field.path if is_in_full else member.path + field.path
        yield field._replace(path=path, anchor=field.anchor or member.anchor)


def is_part_of_signature(section: Section) -> bool:
    """Tell whether a section that is no member has a call signature, or its parameters or result."""
    if section.title.lower() in words.NO_MEMBERS:
        return True
    return starts_with_signature(section) and not section.is_group_of_members


def holds_members(section: Section) -> bool:
    """Tell whether any heading directly below this one is that of a member."""
    return any(map(member_at, section.children))


@lru_cache(maxsize=256)  # the readers and the count of entries ask about the same sections
def member_at(section: Section) -> PageEntry | None:
    """Read a heading as a member if a signature of that name follows. A comment's or a group's heading has none."""
    if is_constructor(section):
        return PageEntry(("constructor",), Kind.METHOD, section.anchor, is_static=False)
    path: NamePath = (plain_name(section.title),)
    signature = signature_of(section, path[0])
    if signature is None and _DOTTED.fullmatch(path[0]):  # a field of an inline object
        path = tuple(path[0].split("."))
        signature = signature_of(section, path[-1])
    if signature is None:
        return None
    if signature.is_call:
        return PageEntry(path, Kind.METHOD, section.anchor, signature.is_static)
    type_ = type_in(signature.element)
    return PageEntry(path, Kind.PROPERTY, section.anchor, signature.is_static, type=type_)


def _rows(table: Element) -> Iterator[PageEntry]:
    """Yield the members in a table. One in a comment has neither the plugin's anchors nor its columns."""
    columns = [html.text_of(cell).lower() for cell in table.iter("th")]
    if table.tag != "table" or not columns:
        return
    has_types_or_values = not (words.TYPE_COLUMNS | words.VALUE_COLUMNS).isdisjoint(columns)
    has_columns = columns[0] in words.NAME_COLUMNS and has_types_or_values
    objects: dict[NamePath, str] = {}  # the anchors of the rows whose fields may follow
    for row in table.iter("tr"):
        cells = row.findall("td")
        anchor = _first_anchor(cells[0]) if cells else ""
        if not cells or not (anchor or has_columns):
            continue
        by_column = dict(zip(columns, cells, strict=False))
        member = _row(by_column, anchor)
        if member is None:
            continue
        owner = member.path[:-1]
        if owner and owner not in objects:
            continue
        member = member._replace(anchor=anchor or objects.get(owner, ""))
        written_type = "".join(map(html.text_of, _cells_of_type(by_column)))
        if _has_own_fields(written_type):
            objects[member.path] = member.anchor
        yield member


def _first_anchor(cell: Element) -> str:
    anchors = map(html.anchor_name, cell.iter("a"))
    return next(filter(None, anchors), "")


def _cells_of_type(by_column: dict[str, Element]) -> list[Element]:
    return [cell for column, cell in by_column.items() if column in words.TYPE_COLUMNS]


def _row(cells: dict[str, Element], anchor: str) -> PageEntry | None:
    first, *others = cells.values()
    written = text_of(first)
    if first.find(".//code") is None:
        return None
    name = plain_name(written)
    path = (name,) if anchor else tuple(name.split("."))  # a field of an inline object has no anchor
    is_static = any(_STATIC.fullmatch(html.text_of(cell)) for cell in others[:1])
    kind = Kind.METHOD if "()" in written and not anchor else Kind.PROPERTY
    types = _cells_of_type(cells)
    type_ = type_after_colon(types[0]) if types else ShownType()
    return PageEntry(path, kind, anchor, is_static, type=type_)
