"""The search index: ``assets/search.js`` and its older forms."""

import re
from collections.abc import Iterator
from typing import Any

from inv_builder.model import Path, Symbol
from inv_builder.readers.base import Context, Document, Reader
from inv_builder.readers.typedoc import kinds
from inv_builder.readers.typedoc.encoding import json_text, value_at, wrong_shape

_START = re.compile(r'(?:window\.searchData|typedoc\.search\.data)\s*=\s*|(?=\{\s*"(?:kinds"\s*:\s*\{|rows"\s*:\s*\[))')
_NEXT_ROW = re.compile(r"[\s,]*(?=\{)")


def read(document: Document, context: Context) -> Iterator[Symbol]:
    start = _START.search(document.text)
    text = json_text(document, start.end() if start else 0)
    whole = value_at(text, 0, document.name)
    if whole is None:
        context.report.cut(document.name)
    index = whole[0] if whole else _salvage(text, document.name)
    if not isinstance(index, dict) or not isinstance(index.get("rows"), list):
        raise wrong_shape(document.name)
    rows = [row for row in index["rows"] if _is_row(row)]
    if index["rows"] and not rows:
        raise wrong_shape(document.name)
    context.report.skip("a row of the index that has no name, kind or address", len(index["rows"]) - len(rows))
    table = index["kinds"] if isinstance(index.get("kinds"), dict) else {}
    paths = _paths(rows)
    for row in rows:
        kind = kinds.kind_of(row["kind"], row["url"], table)
        if kind is None:
            context.report.skip(kinds.UNKNOWN)
            continue
        classes = str(row.get("classes")).split()
        static = True if "tsd-is-static" in classes else None
        yield Symbol((*paths[row.get("parent", "")], row["name"]), kind, row["url"], language="js", static=static)


def _is_row(row: Any) -> bool:
    return (
        isinstance(row, dict)
        and isinstance(row.get("kind"), int)
        and all(isinstance(text, str) for text in (row.get("name"), row.get("url"), row.get("parent", "")))
    )


def _salvage(text: str, name: str) -> dict[str, Any]:
    """The table of kinds and the complete rows, which come before the bulk of the file."""
    index: dict[str, Any] = {"rows": []}
    if (table := re.search(r'"kinds"\s*:\s*', text)) and (value := value_at(text, table.end(), name)):
        index["kinds"] = value[0]
    rows = re.search(r'"rows"\s*:\s*\[', text)
    position = rows.end() if rows else len(text)
    while (gap := _NEXT_ROW.match(text, position)) and (value := value_at(text, gap.end(), name)):
        index["rows"].append(value[0])
        position = value[1]
    return index


def _paths(rows: list[dict[str, Any]]) -> dict[str, Path]:
    """Each parent as a path. Names can hold dots, so a parent is matched against the rows rather than split."""
    steps = {f"{row['parent']}.{row['name']}" if row.get("parent") else row["name"]: row for row in rows}
    paths: dict[str, Path] = {}
    for parent in {row.get("parent", "") for row in rows}:
        names, rest = [], parent
        while rest:
            row = steps.get(rest)
            rest, _, name = (row.get("parent", ""), "", row["name"]) if row else rest.rpartition(".")
            names.append(name)
        paths[parent] = tuple(reversed(names))
    return paths


READER = Reader("TypeDoc search index", _START.search, read)
