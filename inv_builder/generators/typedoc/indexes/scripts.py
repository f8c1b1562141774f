"""Getting the JSON out of TypeDoc's scripts, without running them."""

import base64
import json
import re
from typing import Any, NamedTuple

from inv_builder.core.errors import InvBuilderError, damaged_stream, too_deep
from inv_builder.formats.script_literals import as_json, json_string_value, string_value
from inv_builder.formats.text import inflate
from inv_builder.sources.base import Document

# JSON.parse("{\"rows\":...}"), as far as its escapes are whole
_QUOTED = re.compile(
    r"""JSON\.parse\(\s*+(?P<quote>["'])(?P<json>(?:[^"'\\\n]++|(?!(?P=quote))["']|\\u[0-9a-fA-F]{4}|\\[^u\n])*)"""
)
_SCRIPT_KEY = re.compile(r"\[?\s*+\{\s*+(?:\w++|'\w++')\s*+:")  # as a minifier or a formatter leaves it
# "data:application/octet-stream;base64,H4sI..." or "eJ..."
_PACKED = re.compile(r"""["'`](?:data:[^,"'`]*,)?(?P<base64>[^"'`]*)(?P<end>["'`]?)""")


class Parsed(NamedTuple):
    """A JSON value, and the position after it."""

    value: Any
    end: int


def json_text(document: Document, assignment: re.Pattern[str]) -> str:
    """Return the JSON that the assigned value stands for, or as much of it as is there."""
    found = assignment.search(document.text)
    if found is None:
        raise wrong_shape(document.name)
    if quoted := _QUOTED.match(document.text, found.end()):
        return json_string_value(quoted["json"]) or string_value(quoted["json"])
    if packed := _PACKED.match(document.text, found.end()):
        if not packed["end"]:
            raise damaged_stream(document.name)
        return _unpacked(packed["base64"], document.name)
    literal = document.text[found.end() :]
    return as_json(literal) if _SCRIPT_KEY.match(literal) else literal


def _unpacked(text: str, name: str) -> str:
    try:
        data = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise InvBuilderError(f"{name}: its data is not valid base64. Download the file again, unchanged.") from None
    return inflate(data, name).decode(errors="replace")


def value_at(text: str, position: int, name: str) -> Parsed | None:
    """Parse the JSON value at a position, or return None if it is cut or malformed."""
    try:
        return Parsed(*json.JSONDecoder(strict=False).raw_decode(text, position))
    except ValueError:
        return None
    except RecursionError:
        raise too_deep(name) from None


def wrong_shape(name: str) -> InvBuilderError:
    """Return the error for a file that looks like TypeDoc's, and has an unknown structure."""
    return InvBuilderError(
        f"{name}: not in a shape that TypeDoc 0.15 to 0.28 writes. "
        "Give the site, its assets/search.js, or the whole output of typedoc --json."
    )
