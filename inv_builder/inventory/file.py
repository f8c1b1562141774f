"""Reading and writing ``objects.inv``, with Sphinx's loader as the judge of a row."""

import re
import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from msgspec.structs import replace

from inv_builder.core.addresses import is_inside
from inv_builder.core.errors import InvBuilderError, damaged_stream
from inv_builder.core.model import Inventory, Row
from inv_builder.core.report import Report
from inv_builder.formats.text import inflate
from inv_builder.inventory.private import is_private

MAGIC = b"# Sphinx inventory version "

# How Sphinx splits a line. A name with a lone integer as a later word is split in the wrong place.
_LINE = re.compile(
    r"(?P<name>.(?:.*?\S)??)\s++(?P<type>\S++)\s++(?P<priority>-?\d{1,9}+)\s(?P<address>\S*+)\s++(?P<display>.*)"
)
_TYPE = re.compile(r"[\w-]+(?::[\w-]+)+")
_USUAL_PRIORITIES = ("1", "-1", "2")
_ODD_SPACE = re.compile(r" (?![A-Za-z_])")  # in a name, after which a number could follow
_INVISIBLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")
# Sphinx puts the name in the place of a last $.
_UNSAFE_IN_ADDRESS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]|\$\Z")
_NOT_TEXT = re.compile(rb"[\x00-\x08\x0e-\x1a]|\nx[\x5e\x9c\xda]")  # a control character, or zlib's header
_HEAD_BYTES = 4096
_COMPRESSION = 3  # the highest level takes five times as long, and saves an eighth
_UNDECODABLE = "\N{REPLACEMENT CHARACTER}"


class Loaded(NamedTuple):
    """An inventory as it was read from a file."""

    inventory: Inventory
    dropped: list[str]  # the lines that Sphinx would drop, misread or overwrite


def accept(rows: Iterable[Row], report: Report) -> list[Row]:
    """Return the rows that Sphinx can read back, sorted. Of two with one name and type, the first stays."""
    kept: dict[str, Row] = {}
    for row in rows:
        if not _is_plain(row):
            row = _cleaned(row)
            if fault := _fault(row):
                report.skip(fault, 0 if is_private(row) else 1)
                continue
        kept.setdefault(f"{row.name}\0{row.type}", row)
    return [kept[key] for key in sorted(kept)]


def _is_plain(row: Row) -> bool:
    """Tell quickly that a row needs no cleaning. Nearly every row passes."""
    name = row.name
    address = row.address
    text = f" {name} {address} {row.display} "
    if not text.isascii() or not text.isprintable() or "  " in text:
        return False
    if name[0] == "#" or (" " in name and _ODD_SPACE.search(name)):
        return False
    return " " not in address and address[-1] != "$" and is_inside(address)


def _cleaned(row: Row) -> Row:
    """Return a row with its texts on one line, and its address escaped."""
    return replace(
        row,
        name=_one_line(row.name),
        address=_UNSAFE_IN_ADDRESS.sub(_escaped, row.address),
        display=_one_line(row.display) or "-",
    )


def _escaped(character: re.Match[str]) -> str:
    return quote(character[0], errors="replace")


def _one_line(text: str) -> str:
    if not text.isprintable() or "  " in text:
        text = _INVISIBLE.sub(" ", text)
    return text.strip()


def _fault(row: Row) -> str | None:
    """Return why a cleaned row cannot be written, or None if it can."""
    if not is_inside(row.address):
        return "the address leaves the site"
    if _UNDECODABLE in row.name or _UNDECODABLE in row.address:
        return "the name is not in the encoding that its file declares; save the file as UTF-8"
    if not row.name or row.name.startswith("#") or _is_split_wrongly(row):
        return "Sphinx could not load the name"
    return None


def _is_split_wrongly(row: Row) -> bool:
    if " " not in row.name:
        return False
    fields = _LINE.match(_line(replace(row, display="-")))  # the pattern is slow on a long title
    return not fields or fields["name"] != row.name


def _line(row: Row) -> str:
    return f"{row.name} {row.type} {row.priority} {row.address} {row.display}"


def dump(inventory: Inventory) -> bytes:
    """Return the file for rows that have been through ``accept``."""
    header = (
        "# Sphinx inventory version 2\n"
        f"# Project: {_one_line(inventory.project)}\n"
        f"# Version: {_one_line(inventory.version)}\n"
        "# The remainder of this file is compressed using zlib.\n"
    )
    lines = "\n".join([*map(_line, inventory.rows), ""])
    return header.encode() + zlib.compress(lines.encode(), _COMPRESSION)


def is_compressed(data: bytes) -> bool:
    """Tell whether this is an ``objects.inv``, whole or not. The text form starts with the same lines."""
    return data.startswith(MAGIC) and bool(_NOT_TEXT.search(data, 0, _HEAD_BYTES))


def load(data: bytes, name: str, base: str = "") -> Loaded:
    """Read a file as Sphinx does. sphobjinv's reader accepts cut files, and lines that Sphinx drops.

    ``base`` goes before each address.
    """
    parts = data.split(b"\n", 4)
    if parts[0].rstrip() != MAGIC + b"2":
        raise InvBuilderError(f"{name}: not a Sphinx inventory of version 2. Give an objects.inv.")
    if len(parts) < 5:
        raise damaged_stream(name)
    _, project, version, _, body = parts
    rows, dropped = parse_lines(inflate(body, name).decode(errors="replace"), base)
    return Loaded(Inventory(_header_value(project), _header_value(version), rows), dropped)


def _header_value(line: bytes) -> str:
    return line.rstrip()[len("# Project: ") :].decode(errors="replace")


def parse_lines(text: str, base: str = "") -> tuple[list[Row], list[str]]:
    """Return the rows in a text, and apart from them the lines that Sphinx would drop or overwrite."""
    rows: dict[tuple[str, str], Row] = {}
    dropped = []
    for line in text.splitlines():
        row = _parse(line, base)
        if row is None:
            if line.strip():
                dropped.append(line)
            continue
        key = (row.name, row.type)
        earlier = rows.setdefault(key, row)
        # In Sphinx the last row of a name wins, but the first of a Python module.
        if earlier is not row and earlier.address != row.address and row.type != "py:module":
            dropped.append(_line(earlier))
            rows[key] = row
    return list(rows.values()), dropped


def _parse(line: str, base: str) -> Row | None:
    fields = line.rstrip().split(" ", 4)
    is_usual = len(fields) == 5 and fields[0] and fields[2] in _USUAL_PRIORITIES
    if is_usual and "  " not in line and line.isprintable():
        name, type_, priority, address, display = fields  # most lines need no slow pattern
    elif match := _LINE.match(line.rstrip()):
        name, type_, priority, address, display = match.groups()
    else:
        return None
    if not _is_type(type_):
        return None
    if address.endswith("$"):
        address = _with_name_filled_in(address, name)
    return Row(name, type_, base + address, display, int(priority))


@lru_cache
def _is_type(text: str) -> bool:
    return bool(_TYPE.fullmatch(text))


def _with_name_filled_in(address: str, name: str) -> str:
    """Put the name in the place of an address's last ``$``, as Sphinx does."""
    address = address.removesuffix("$") + name
    if name.endswith("$"):  # or it would be replaced again, once the row has been written
        return address.removesuffix("$") + quote("$")
    return address
