"""The search index: ``assets/search.js`` and its older forms."""

import re
from collections.abc import Iterator
from typing import Any

from inv_builder.core.model import NamePath
from inv_builder.core.report import Report
from inv_builder.generators.typedoc.indexes.scripts import json_text, value_at, wrong_shape
from inv_builder.generators.typedoc.model import kinds
from inv_builder.generators.typedoc.model.declarations import Declaration
from inv_builder.sources.base import Document

TITLE = "TypeDoc search index"

_START = re.compile(
    r"""
      (?: window\.searchData | typedoc\.search\.data ) \s*+ = \s*+
    | (?= \{ \s* "(?: kinds" \s* : \s* \{ | rows" \s* : \s* \[ ) )  # the bare JSON of search.json
    """,
    re.VERBOSE,
)
_HEAD = 2**16  # characters
_KINDS = re.compile(r'"kinds"\s*:\s*')
_ROWS = re.compile(r'"rows"\s*:\s*\[')
_NEXT_ROW = re.compile(r"[\s,]*(?=\{)")

_Json = dict[str, Any]


def recognises(text: str) -> bool:
    """Tell whether a text starts like a search index."""
    return bool(_START.search(text, 0, _HEAD))


def read(document: Document, report: Report) -> Iterator[Declaration]:
    """Yield a declaration for each row. Of an index that is cut short, that is each complete row."""
    index = _index(document, report)
    rows = list(filter(_is_row, index["rows"]))
    if index["rows"] and not rows:
        raise wrong_shape(document.name)
    report.skip("a row of the index that has no name, kind or address", len(index["rows"]) - len(rows))
    table = index.get("kinds")
    if not isinstance(table, dict):
        table = {}
    by_full_name = {_full_name(row): row for row in rows}
    parents = {row.get("parent", "") for row in rows}
    scopes = {parent: _path_of(parent, by_full_name) for parent in parents}
    for row in rows:
        kind = kinds.kind_of(row["kind"], row["url"], table)
        if kind is None:
            report.skip(kinds.UNKNOWN)
            continue
        path = (*scopes[row.get("parent", "")], row["name"])
        is_marked_static = "tsd-is-static" in str(row.get("classes")).split()  # only up to 0.22
        yield Declaration(path, kind, row["url"], is_static=is_marked_static or None)


def _index(document: Document, report: Report) -> _Json:
    text = json_text(document, _START)
    whole = value_at(text, 0, document.name)
    if whole is None:
        report.cut(document.name)
        return _salvage(text, document.name)
    match whole.value:
        case {"rows": list()}:
            return dict(whole.value)
    raise wrong_shape(document.name)


def _is_row(row: Any) -> bool:
    match row:
        case {"kind": int(), "name": str(), "url": str()}:
            return isinstance(row.get("parent", ""), str)
    return False


def _salvage(text: str, name: str) -> _Json:
    """Read the table of kinds and the complete rows of a cut index. They come before the bulk of the file."""
    index: _Json = {"rows": []}
    if start_of_table := _KINDS.search(text):
        table = value_at(text, start_of_table.end(), name)
        if table:
            index["kinds"] = table.value
    if start_of_rows := _ROWS.search(text):
        position = start_of_rows.end()
        while gap := _NEXT_ROW.match(text, position):
            row = value_at(text, gap.end(), name)
            if row is None:
                break
            index["rows"].append(row.value)
            position = row.end
    return index


def _full_name(row: _Json) -> str:
    if row.get("parent"):
        return f"{row['parent']}.{row['name']}"
    return str(row["name"])


def _path_of(full_name: str, by_full_name: dict[str, _Json]) -> NamePath:
    """Split a parent's full name. Names can hold dots, so it is split at a dot only where no row has it."""
    names = []
    while full_name:
        if row := by_full_name.get(full_name):
            name = row["name"]
            full_name = row.get("parent", "")
        else:
            full_name, _, name = full_name.rpartition(".")
        names.append(name)
    return tuple(reversed(names))
