"""The members of a class, an interface, an enum, an alias or a variable, as headings or as table rows."""

import re
from collections.abc import Iterator
from functools import lru_cache

from inv_builder.core.model import Kind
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
from inv_builder.generators.typedoc.model.page import Entry
from inv_builder.generators.typedoc.model.signatures import Type, type_after_colon, type_in

# An array of objects, a union and a function show the members of an object that is not their own value.
_NOT_AN_OBJECT = re.compile(r"(?:object|\})\[\]|→|\| (?!undefined|null)", re.IGNORECASE)
_BRACKETS = re.compile(r"\{[^{}]*+\}|<[^<>]*+>")
_STATIC = re.compile(r"(?:\w++ )*static(?: \w++)*")


def members_of(owner: Section, signature: Signature | None) -> list[Entry]:
    if signature and not signature.is_call and _NOT_AN_OBJECT.search(_outside_brackets(signature.rest)):
        return []
    return list(_members_below(owner))


def _outside_brackets(type_: str) -> str:
    """Return a type without its type arguments, and with each literal as the word ``object``."""
    type_, count = type_.replace("=>", "→"), 1
    while count:
        type_, count = _BRACKETS.subn(lambda inner: "object" * inner[0].startswith("{"), type_)
    return type_


def _members_below(section: Section) -> Iterator[Entry]:
    """Yield the members in a section's groups, however deeply categories nest them."""
    for child in section.children:
        if member := member_at(child):
            yield member
            yield from _fields(child, member)
        elif not is_part_of_signature(child):
            for table in child.blocks[:1] + child.blocks[-1:] * (len(child.blocks) > 1):
                yield from _rows(table)
            yield from _members_below(child)


def _fields(section: Section, member: Entry) -> Iterator[Entry]:
    """Yield the fields of a property that plugin 3 calls an ``Object``. TypeDoc's theme of that time names them too."""
    if any(html.text_of(block).endswith(f"{member.path[0]}: Object") for block in section.blocks[:1]):
        for row in _members_below(section):
            yield row._replace(path=member.path + row.path, anchor=member.anchor)


def is_part_of_signature(section: Section) -> bool:
    """Tell whether a section that is no member has a call signature, or its parameters or result."""
    return section.title.lower() in words.NO_MEMBERS or (
        starts_with_signature(section) and section.title.lower() not in words.MEMBER_GROUPS
    )


@lru_cache(maxsize=256)  # the readers and the count of entries ask about the same sections
def member_at(section: Section) -> Entry | None:
    """Read a heading as a member if a signature of that name follows. A comment's or a group's heading has none."""
    if is_constructor(section):
        return Entry(("constructor",), Kind.METHOD, section.anchor, is_static=False)
    signature = signature_of(section, plain_name(section.title))
    if signature is None:
        return None
    if signature.is_call:
        return Entry((signature.name,), Kind.METHOD, section.anchor, signature.is_static)
    return Entry((signature.name,), Kind.PROPERTY, section.anchor, signature.is_static, type=type_in(signature.element))


def _rows(table: Element) -> Iterator[Entry]:
    """Yield the members in a table. One in a comment has neither the plugin's anchors nor its columns."""
    columns = [html.text_of(cell).lower() for cell in table.iter("th")]
    if table.tag != "table" or not columns:
        return
    has_columns = columns[0] in words.NAME_COLUMNS and not (words.TYPE_COLUMNS | words.VALUE_COLUMNS).isdisjoint(
        columns
    )
    for row in table.iter("tr"):
        cells = row.findall("td")
        anchor = next((name for cell in cells[:1] for name in map(html.anchor_name, cell.iter("a")) if name), "")
        if cells and (anchor or has_columns) and (member := _row(dict(zip(columns, cells, strict=False)), anchor)):
            yield member


def _row(cells: dict[str, Element], anchor: str) -> Entry | None:
    first, *others = cells.values()
    written = text_of(first)
    if first.find(".//code") is None or ("." in written and not anchor):
        return None  # a member of a member
    is_static = any(_STATIC.fullmatch(html.text_of(cell)) for cell in others[:1])
    kind = Kind.METHOD if "()" in written and not anchor else Kind.PROPERTY
    type_ = next((type_after_colon(cell) for column, cell in cells.items() if column in words.TYPE_COLUMNS), Type())
    return Entry((plain_name(written),), kind, anchor, is_static, type=type_)
