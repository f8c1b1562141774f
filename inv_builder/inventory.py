"""Reading and writing ``objects.inv``, with Sphinx's loader as the judge of a row."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from inv_builder.addresses import is_inside
from inv_builder.decoding import inflate
from inv_builder.errors import InvBuilderError, damaged_stream
from inv_builder.model import Inventory, Row
from inv_builder.report import Report

MAGIC = b"# Sphinx inventory version "

# How Sphinx splits a line. A name with a lone integer as a later word is split in the wrong place.
_LINE = re.compile(r"(.+?)\s+(\S+)\s+(-?\d+)\s+?(\S*)\s+(.*)")
_PLAIN_NAME = re.compile(r"(?!#)[!-~]++(?: [A-Za-z_][!-~]*+)*+")
_PLAIN_ADDRESS = re.compile(r"(?:[\w-]++[./#])*+[\w-]++", re.ASCII)
_INVISIBLE = re.compile(r"[\s\x00-\x1f\x7f\ud800-\udfff]+")
_UNSAFE_IN_ADDRESS = re.compile(r"[\s\x00-\x1f\x7f\ud800-\udfff]|\$\Z")


class Loaded(NamedTuple):
    inventory: Inventory
    dropped: list[str]  # the lines that Sphinx would drop, misread or overwrite


def one_line(text: str) -> str:
    return (text if text.isprintable() and "  " not in text else _INVISIBLE.sub(" ", text)).strip()


def accept(rows: Iterable[Row], report: Report) -> list[Row]:
    """The rows that Sphinx can read back, sorted. Of two with one name and type, the first stays."""
    kept: dict[str, Row] = {}
    for row in rows:
        name, type_, address, display, _ = row
        # Nearly every row passes this quick test.
        if display == "-" and _PLAIN_NAME.fullmatch(name) and _PLAIN_ADDRESS.fullmatch(address):
            kept.setdefault(f"{name}\0{type_}", row)
        elif safe := _made_safe(row, report):
            kept.setdefault(f"{safe.name}\0{type_}", safe)
    return [kept[key] for key in sorted(kept)]


def _made_safe(row: Row, report: Report) -> Row | None:
    if not is_inside(row.address):
        report.skip("the address leaves the site")
        return None
    row = _cleaned(row)
    # Only a name with a space can be split wrongly, and the pattern is slow on a long title.
    match = _LINE.match(_line(row._replace(display="-"))) if " " in row.name else None
    if not row.name or row.name[0] == "#" or (" " in row.name and (not match or match[1] != row.name)):
        report.skip("Sphinx could not load the name")
        return None
    return row


def _cleaned(row: Row) -> Row:
    address = _UNSAFE_IN_ADDRESS.sub(lambda match: quote(match[0], errors="replace"), row.address)
    return Row(one_line(row.name), row.type, address, one_line(row.display) or "-", row.priority)


def _line(row: Row) -> str:
    name, type_, address, display, priority = row
    return f"{name} {type_} {priority} {address} {display}"


def dump(inventory: Inventory) -> bytes:
    """The file for rows that have been through ``accept``."""
    import sphobjinv  # slow to import, and a warm cache never needs it

    lines = [
        "# Sphinx inventory version 2",
        f"# Project: {one_line(inventory.project)}",
        f"# Version: {one_line(inventory.version)}",
        "# The remainder of this file is compressed using zlib.",
        *map(_line, inventory.rows),
    ]
    return bytes(sphobjinv.compress("\n".join(lines).encode()))


def load(data: bytes, name: str) -> Loaded:
    """Read a file as Sphinx does. sphobjinv's reader accepts cut files, and lines that Sphinx drops."""
    parts = data.split(b"\n", 4)
    if parts[0].rstrip() != MAGIC + b"2":
        raise InvBuilderError(f"{name}: not a Sphinx inventory of version 2. Give an objects.inv.")
    if len(parts) < 5:
        raise damaged_stream(name)
    rows: dict[tuple[str, str], Row] = {}
    dropped = []
    for line in inflate(parts[4], name).decode(errors="replace").splitlines():
        row = _parse(line)
        if row is None:
            dropped += [line] if line.strip() else []
        elif (earlier := rows.setdefault(row[:2], row)).address != row.address and row.type != "py:module":
            dropped.append(_line(earlier))
            rows[row[:2]] = row
    project, version = (part.rstrip()[11:].decode(errors="replace") for part in parts[1:3])
    return Loaded(Inventory(project, version, list(rows.values())), dropped)


def _parse(line: str) -> Row | None:
    fields = line.split()
    if len(fields) != 5 or fields[2] not in ("1", "-1"):  # most lines need no slow pattern
        match = _LINE.match(line.rstrip())
        if not match:
            return None
        fields = list(match.groups())
    name, type_, priority, address, display = fields
    if not _is_type(type_):
        return None
    return Row(name, type_, address[:-1] + name if address.endswith("$") else address, display, int(priority))


@lru_cache
def _is_type(text: str) -> bool:
    return bool(re.fullmatch(r"[\w-]+(?::[\w-]+)+", text))
