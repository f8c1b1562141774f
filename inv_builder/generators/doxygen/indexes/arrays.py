"""Reading a nested array of strings from a script, without running it."""

import json
import re
from typing import Any

from inv_builder.core.errors import MAX_NESTING, too_deep
from inv_builder.core.report import Report
from inv_builder.formats.script_literals import string_value
from inv_builder.sources.base import Document

# A whole string, which a minifier may put in single quotes; a bracket; the quote of a string that is cut; or null.
_TOKEN = re.compile(r""""[^"\\\n]*+(?:\\.[^"\\\n]*+)*"|(?<=[\[,])'[^'\\\n]*+(?:\\.[^'\\\n]*+)*'|[\[\]"]|\bnull\b""")


def read_array(document: Document, start: int, report: Report) -> list[Any]:
    """Return the complete strings and lists of the array that opens at ``start``, whatever lies between them."""
    array: list[Any] = []
    open_lists = [array]
    for match in _TOKEN.finditer(document.text, start + 1):
        token = match[0]
        if token == "[":
            inner: list[Any] = []
            open_lists[-1].append(inner)
            open_lists.append(inner)
            if len(open_lists) > MAX_NESTING:
                raise too_deep(document.name)
        elif token == "]":
            open_lists.pop()
            if not open_lists:
                return array
        elif token == '"':
            break
        else:
            open_lists[-1].append(_value(token))
    report.cut(document.name)
    return array


def _value(token: str) -> str | None:
    if token == "null":
        return None
    if "\\" not in token:
        return token[1:-1]
    if token.startswith("'"):
        return string_value(token[1:-1])
    try:
        return str(json.loads(token, strict=False))
    except ValueError:  # some versions leave a backslash unescaped
        return token[1:-1]
