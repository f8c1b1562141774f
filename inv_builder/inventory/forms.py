"""sphobjinv's text and JSON forms of an inventory, which people can read, compare and add to."""

import json
import re
from typing import Any

from inv_builder.core.errors import InvBuilderError
from inv_builder.core.model import Inventory
from inv_builder.inventory.file import MAGIC, Loaded, dump, parse_lines

_TEXT_START = f"{MAGIC.decode()}2"
_HEADER = re.compile(r"^# (?P<key>Project|Version): (?P<value>.*)", re.MULTILINE)
_COMMENT = re.compile(r"^#.*", re.MULTILINE)
_JSON_KEY = re.compile(r'"dispname"\s*+:')
_JSON_LINE = "{name} {domain}:{role} {priority} {uri} {dispname}"


def render(inventory: Inventory, format_: str) -> bytes:
    """Return the bytes of an inventory in the form ``inv``, ``text`` or ``json``."""
    if format_ == "inv":
        return dump(inventory)
    import sphobjinv  # slow to import

    if format_ == "text":
        text = bytes(sphobjinv.decompress(dump(inventory)))
        return text.replace(b"\r\n", b"\n")  # the same bytes on Windows
    theirs = sphobjinv.Inventory()
    theirs.project, theirs.version = inventory.project, inventory.version
    for row in inventory.rows:
        domain, _, role = row.type.partition(":")
        fields = (row.name, domain, role, str(row.priority), row.address, row.display)
        theirs.objects.append(sphobjinv.DataObjStr(*fields))
    return json.dumps(theirs.json_dict(), indent=2).encode() + b"\n"


def read(text: str, name: str) -> Loaded | None:
    """Read a text or JSON form, or return None if the text is in neither."""
    if text.startswith(_TEXT_START):
        header = dict(_HEADER.findall(text))
        project = header.get("Project", "").strip()
        version = header.get("Version", "").strip()
        rows, dropped = parse_lines(_COMMENT.sub("", text))
        return Loaded(Inventory(project, version, rows), dropped)
    if text.lstrip().startswith("{") and _JSON_KEY.search(text):
        return _read_json(text, name)
    return None


def _read_json(text: str, name: str) -> Loaded:
    """Read the JSON form. sphobjinv's reader goes by the file's count, and would miss a row that was added by hand."""
    try:
        members = json.loads(text, object_pairs_hook=_with_repeated_keys)
    except (ValueError, RecursionError) as error:
        raise InvBuilderError(f"{name}: not valid JSON ({error}). Mend it, or get a complete copy.") from None
    lines = []
    for key, member in members.items():
        if key != "metadata" and isinstance(member, dict):
            lines.append(_line_of(member))
    rows, dropped = parse_lines("\n".join(lines))
    project = str(members.get("project", ""))
    version = str(members.get("version", ""))
    return Loaded(Inventory(project, version, rows), dropped)


def _with_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Keep all members of an object. A row that was copied and edited may still have the number of its original."""
    members: dict[str, Any] = {}
    for position, (key, value) in enumerate(pairs):
        members[f"{key} {position}" if key in members else key] = value
    return members


def _line_of(member: dict[str, Any]) -> str:
    try:
        return " ".join(_JSON_LINE.format_map(member).splitlines())
    except KeyError as missing:
        return f"{str(member.get('name'))!r}, which has no {missing}"
