"""Reading a nested array of strings from a script that may be cut short or pasted, where JSON's parser would fail."""

import re
from typing import Any

from inv_builder.core.errors import MAX_NESTING, too_deep
from inv_builder.core.report import Report
from inv_builder.formats.script_literals import DOUBLE_QUOTED, SINGLE_QUOTED, json_string_value, string_value
from inv_builder.sources.base import Document

# A whole string, which a minifier may put in single quotes; a bracket; the quote of a string that is cut; or null.
_TOKEN = re.compile(rf'{DOUBLE_QUOTED}|(?<=[\[,]){SINGLE_QUOTED}|[\[\]"]|\bnull\b')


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
    content = token[1:-1]
    if "\\" not in content:
        return content
    if token.startswith("'"):
        return string_value(content)
    return json_string_value(content) or content  # some versions leave a backslash unescaped
