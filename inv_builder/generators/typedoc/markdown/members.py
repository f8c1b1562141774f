"""The members of a class, an interface, an enum, an alias or a variable, as headings or as table rows."""

import re
from collections.abc import Iterator
from functools import lru_cache

from inv_builder.core.model import Kind, Path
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

# An array of objects, a union and a function show the members of an object that is not their own value.
_NOT_AN_OBJECT = re.compile(r"(?:object|\})\[\]|→|\| (?!undefined|null)", re.IGNORECASE)
_BRACKETS = re.compile(r"\{[^{}]*+\}|<[^<>]*+>")
_DOTTED = re.compile(r"[\w$]++(?:\.[\w$]++)+")
_STATIC = re.compile(r"(?:\w++ )*static(?: \w++)*")


def members_of(owner: Section, signature: Signature | None) -> list[PageEntry]:
    if signature and not signature.is_call and _NOT_AN_OBJECT.search(_outside_brackets(signature.rest)):
        return []
    return list(_members_below(owner))


def _outside_brackets(type_: str) -> str:
    """Return a type without its type arguments, and with each literal as the word ``object``."""
    type_, count = type_.replace("=>", "→"), 1
    while count:
        type_, count = _BRACKETS.subn(lambda inner: "object" * inner[0].startswith("{"), type_)
    return type_


def _members_below(section: Section) -> Iterator[PageEntry]:
    """Yield the members in a section's groups, however deeply categories nest them."""
    for child in section.children:
        if member := member_at(child):
            yield member
            yield from _fields(child, member)
        elif not is_part_of_signature(child):
            first_and_last = child.blocks if len(child.blocks) < 2 else [child.blocks[0], child.blocks[-1]]
            for table in first_and_last:
                yield from _rows(table)
            yield from _members_below(child)


def _fields(section: Section, member: PageEntry) -> Iterator[PageEntry]:
    """Yield the fields of a property whose type is an inline object. Their headings may repeat its name."""
    signature = signature_of(section, member.path[-1])
    if member.kind is not Kind.PROPERTY or signature is None or signature.rest.lstrip("?").startswith("("):
        return
    for field in members_of(section, signature):
        is_in_full = len(field.path) > len(member.path) and field.path[: len(member.path)] == member.path
        path = field.path if is_in_full else member.path + field.path
        yield field._replace(path=path, anchor=field.anchor or member.anchor)


def is_part_of_signature(section: Section) -> bool:
    """Tell whether a section that is no member has a call signature, or its parameters or result."""
    return section.title.lower() in words.NO_MEMBERS or (
        starts_with_signature(section) and section.title.lower() not in words.MEMBER_GROUPS
    )


@lru_cache(maxsize=256)  # the readers and the count of entries ask about the same sections
def member_at(section: Section) -> PageEntry | None:
    """Read a heading as a member if a signature of that name follows. A comment's or a group's heading has none."""
    if is_constructor(section):
        return PageEntry(("constructor",), Kind.METHOD, section.anchor, is_static=False)
    path: Path = (plain_name(section.title),)
    signature = signature_of(section, path[0])
    if signature is None and _DOTTED.fullmatch(path[0]):  # a field of an inline object
        path = tuple(path[0].split("."))
        signature = signature_of(section, path[-1])
    if signature is None:
        return None
    if signature.is_call:
        return PageEntry(path, Kind.METHOD, section.anchor, signature.is_static)
    return PageEntry(path, Kind.PROPERTY, section.anchor, signature.is_static, type=type_in(signature.element))


def _rows(table: Element) -> Iterator[PageEntry]:
    """Yield the members in a table. One in a comment has neither the plugin's anchors nor its columns."""
    columns = [html.text_of(cell).lower() for cell in table.iter("th")]
    if table.tag != "table" or not columns:
        return
    has_columns = columns[0] in words.NAME_COLUMNS and not (words.TYPE_COLUMNS | words.VALUE_COLUMNS).isdisjoint(
        columns
    )
    objects: dict[Path, str] = {}  # the anchors of the rows whose fields may follow
    for row in table.iter("tr"):
        cells = row.findall("td")
        anchor = next((name for cell in cells[:1] for name in map(html.anchor_name, cell.iter("a")) if name), "")
        by_column = dict(zip(columns, cells, strict=False))
        member = _row(by_column, anchor) if cells and (anchor or has_columns) else None
        if member is None or (len(member.path) > 1 and member.path[:-1] not in objects):
            continue
        member = member._replace(anchor=anchor or objects.get(member.path[:-1], ""))
        written_type = "".join(html.text_of(cell) for column, cell in by_column.items() if column in words.TYPE_COLUMNS)
        if not _NOT_AN_OBJECT.search(_outside_brackets(written_type)):
            objects[member.path] = member.anchor
        yield member


def _row(cells: dict[str, Element], anchor: str) -> PageEntry | None:
    first, *others = cells.values()
    written = text_of(first)
    if first.find(".//code") is None:
        return None
    name = plain_name(written)
    path = (name,) if anchor else tuple(name.split("."))  # a field of an inline object has no anchor
    is_static = any(_STATIC.fullmatch(html.text_of(cell)) for cell in others[:1])
    kind = Kind.METHOD if "()" in written and not anchor else Kind.PROPERTY
    type_ = next(
        (type_after_colon(cell) for column, cell in cells.items() if column in words.TYPE_COLUMNS), ShownType()
    )
    return PageEntry(path, kind, anchor, is_static, type=type_)
