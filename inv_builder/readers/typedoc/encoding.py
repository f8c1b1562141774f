"""Getting the JSON out of TypeDoc's scripts, without running them."""

import base64
import json
import re
from typing import Any

from inv_builder.decoding import inflate
from inv_builder.errors import InvBuilderError, damaged_stream, too_deep
from inv_builder.readers.base import Document

_QUOTED = re.compile(r'JSON\.parse\(\s*"((?:[^"\\\n]++|\\u[0-9a-fA-F]{4}|\\[^u\n])*+)')
_PACKED = re.compile(r'"(?:data:[^,"]*,)?([^"]*)("?)')


def json_text(document: Document, start: int) -> str:
    """The JSON that the value at ``start`` stands for, or as much of it as is there."""
    if quoted := _QUOTED.match(document.text, start):
        try:
            return str(json.loads(f'"{quoted[1]}"', strict=False))
        except ValueError:
            raise wrong_shape(document.name) from None
    if packed := _PACKED.match(document.text, start):
        if not packed[2]:
            raise damaged_stream(document.name)
        try:
            data = base64.b64decode("".join(packed[1].split()), validate=True)
        except ValueError:
            raise InvBuilderError(
                f"{document.name}: its data is not valid base64. Download the file again, unchanged."
            ) from None
        return inflate(data, document.name).decode(errors="replace")
    return document.text[start:]


def value_at(text: str, position: int, name: str) -> tuple[Any, int] | None:
    """A JSON value and where it ends, or None if it is cut or malformed."""
    try:
        return json.JSONDecoder(strict=False).raw_decode(text, position)
    except ValueError:
        return None
    except RecursionError:
        raise too_deep(name) from None


def wrong_shape(name: str) -> InvBuilderError:
    return InvBuilderError(
        f"{name}: not in a shape that TypeDoc 0.15 to 0.28 writes. "
        "Give the site, its assets/search.js, or the whole output of typedoc --json."
    )
