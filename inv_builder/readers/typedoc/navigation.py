"""The side bar, ``assets/navigation.js``: every page, and no member."""

import re
from collections.abc import Iterator
from typing import Any

from inv_builder.errors import MAX_NESTING, too_deep
from inv_builder.model import Kind, Path, Symbol
from inv_builder.readers.base import Context, Document, Reader
from inv_builder.readers.typedoc import kinds
from inv_builder.readers.typedoc.encoding import json_text, value_at, wrong_shape

_START = re.compile(r"window\.navigationData\s*=\s*")


def read(document: Document, context: Context) -> Iterator[Symbol]:
    start = _START.search(document.text)
    value = value_at(json_text(document, start.end() if start else 0), 0, document.name)
    if not value or not isinstance(value[0], list):
        raise wrong_shape(document.name)
    context.report.note(
        "members are missing: navigation.js lists only pages; add the search index or the --json output"
    )
    return _walk(value[0], (), (), document, context)


def _walk(nodes: Any, scope: Path, folders: Path, document: Document, context: Context) -> Iterator[Symbol]:
    if len(scope) + len(folders) > MAX_NESTING:
        raise too_deep(document.name)
    for node in nodes if isinstance(nodes, list) else ():
        if not isinstance(node, dict) or not isinstance(text := node.get("text"), str):
            raise wrong_shape(document.name)
        address, number = node.get("path"), node.get("kind")
        if not isinstance(address, str):
            yield from _walk(node.get("children"), scope, (*folders, text), document, context)
        elif isinstance(number, int) and (kind := kinds.kind_of(number, address, {})):
            path = _module_path(scope, folders, text, address) if kind is Kind.MODULE else (*scope, text)
            yield Symbol(path, kind, address, language="js")
            yield from _walk(node.get("children"), path, (), document, context)
        else:
            context.report.skip(kinds.UNKNOWN)


def _module_path(scope: Path, folders: Path, text: str, address: str) -> Path:
    """A module's name is split at its slashes into folders, which look like groups. Its address tells them apart."""
    page = address.removesuffix(".html").rstrip("/")
    for start in range(len(folders) + 1):
        name = "/".join((*folders[start:], text))
        # The routers by group and by category name a directory after one.
        if name.partition("/")[0] not in ("Modules", "Other") and _blurred(name) in _blurred(page):
            break
    if scope and _blurred(f"{scope[-1]}/{name}", keep=".") in _blurred(page.rpartition("/")[2], keep="."):
        return (*scope[:-1], f"{scope[-1]}/{name}")  # the parent is a folder as well as a module
    return (*scope, name)


def _blurred(name: str, keep: str = "") -> str:
    return re.sub(rf"[^A-Za-z0-9{keep}]", "_", name)


READER = Reader("TypeDoc navigation", _START.search, read)
