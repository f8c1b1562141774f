"""The members on the page of a class, an interface, an enum, an alias or a variable, as headings or as table rows."""

import re
from collections.abc import Iterator

from inv_builder.core.model import Kind
from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.typedoc.markdown.sections import Section
from inv_builder.generators.typedoc.model.page import Entry
from inv_builder.generators.typedoc.model.signatures import Type, type_after_colon, type_in

_NO_MEMBERS = {"call signature", "indexable", "parameters", "returns", "type parameters", "union members"}
_BELOW_ALL = 7  # a level that no heading has
_FIRST_COLUMNS = {"property", "name", "enumeration member", "event"}
_MODIFIERS = re.compile(r"(?:(?:abstract|const|optional|private|protected|public|readonly|static) ?)*")
_CALL_OR_OPTION = re.compile(r"\??(?:\(\))?\??$")
# An array of objects, a union and a function show the members of an object that is not their own value.
_NOT_AN_OBJECT = re.compile(r"object\[\]|=>|\| (?!undefined|null)")


def members_in(sections: list[Section], signature: Element | None) -> Iterator[Entry]:
    is_object = signature is None or not _NOT_AN_OBJECT.search(html.text_of(signature))
    signatures = _signatures(sections)
    level_of_members = None
    skipped_below = _BELOW_ALL
    for section, own_signature in zip(sections[1:], signatures[1:], strict=True):
        # A comment may have headings of any level, so what is skipped ends at the next member.
        if section.level > max(skipped_below, level_of_members or 0):
            continue
        skipped_below = _BELOW_ALL
        title = section.title.lower()
        member = _member(section, own_signature)
        if member and level_of_members in (None, section.level):
            yield member
            level_of_members = skipped_below = section.level
        elif title in _NO_MEMBERS or (title == "type declaration" and not is_object):
            skipped_below = section.level
        elif section.level < (level_of_members or _BELOW_ALL):
            for table in section.blocks:
                yield from _rows(table)


def signature_of(section: Section) -> Element | None:
    """Return a section's signature, which is its first block: a quotation, or code under useCodeBlocks."""
    for block in section.blocks[:1]:
        if block.tag in ("blockquote", "pre"):
            return block
    return None


def _signatures(sections: list[Section]) -> list[Element | None]:
    """Return each section's signature. An accessor's or an overloaded method's is under a later heading."""
    signatures = []
    later = None
    for section in reversed(sections):
        own = signature_of(section)
        signatures.append(later if own is None else own)
        if section.title.endswith(" Signature"):
            later = own
    return signatures[::-1]


def plain_name(title: str) -> str:
    """Return a name without the marks of ``debug?`` and ``run()``."""
    return _CALL_OR_OPTION.sub("", title)


def _member(section: Section, signature: Element | None) -> Entry | None:
    """Read a heading as a member if a signature of that name follows. A comment's or a group's heading has none."""
    if signature is None or section.level < 3:
        return None
    text = html.text_of(signature)
    name = plain_name(section.title)
    if text.removeprefix(_modifiers(text)).startswith("new ") and name.startswith(("Constructor", "new ")):
        return Entry(("constructor",), Kind.METHOD, section.anchor, is_static=False)
    before, found, after = _around(name, text)
    if not found:
        return None
    is_static = "static" in before
    if after.lstrip("?").startswith(("(", "<")) and not before.rstrip().endswith(("get", "set")):
        return Entry((name,), Kind.METHOD, section.anchor, is_static)
    return Entry((name,), Kind.PROPERTY, section.anchor, is_static, type=type_in(signature))


def _modifiers(signature: str) -> str:
    modifiers = _MODIFIERS.match(signature)
    return modifiers[0] if modifiers else ""


def _around(name: str, signature: str) -> tuple[str, bool, str]:
    """Split a signature around the name that it declares. A name may itself start like a modifier."""
    start = -1
    while name and (start := signature.find(name, start + 1, len(name) + 64)) >= 0:
        before = signature[:start]
        after = signature[start + len(name) :].removeprefix('"')
        is_first_word = before.removeprefix(_modifiers(before)).strip(' "') in ("", "get", "set")
        if is_first_word and after.startswith((":", "?", "(", "<")):
            return before, True, after
    return "", False, ""


def _rows(table: Element) -> Iterator[Entry]:
    columns = [html.text_of(cell).lower() for cell in table.iter("th")]
    if table.tag != "table" or not columns or columns[0] not in _FIRST_COLUMNS or not {"type", "value"} & set(columns):
        return
    for row in table.iter("tr"):
        cells = dict(zip(columns, row.findall("td"), strict=False))
        if cells and (member := _row(cells, cells[columns[0]])):
            yield member


def _row(cells: dict[str, Element], first: Element) -> Entry | None:
    written = html.text_of(first)
    anchor = next(filter(None, map(html.anchor_name, first.iter("a"))), "")
    if first.find(".//code") is None or ("." in written and not anchor):
        return None  # a member of a member
    is_static = "modifier" in cells and "static" in html.text_of(cells["modifier"])
    kind = Kind.METHOD if "()" in written and not anchor else Kind.PROPERTY
    type_ = type_after_colon(cells["type"]) if "type" in cells else Type()
    return Entry((plain_name(written),), kind, anchor, is_static, type=type_)
