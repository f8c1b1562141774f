"""The side bar, ``assets/navigation.js``: every page, and no member."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from inv_builder.core.errors import MAX_NESTING, too_deep
from inv_builder.core.model import Kind, Path
from inv_builder.core.report import Report
from inv_builder.generators.typedoc import kinds
from inv_builder.generators.typedoc.declaration import Declaration
from inv_builder.generators.typedoc.encoding import json_text, value_at, wrong_shape
from inv_builder.sources.base import Document

TITLE = "TypeDoc navigation"

_START = re.compile(r"window\.navigationData\s*=\s*")
_ROUTER_FOLDERS = ("Modules", "Other")  # the routers by group and by category name a directory after one


def recognises(text: str) -> bool:
    return bool(_START.search(text))


def read(document: Document, report: Report) -> Iterator[Declaration]:
    tree = value_at(json_text(document, _START), 0, document.name)
    if tree is None or not isinstance(tree.value, list):
        raise wrong_shape(document.name)
    return _walk(tree.value, (), (), document.name, report)


def _walk(nodes: Any, scope: Path, folders: Path, name: str, report: Report) -> Iterator[Declaration]:
    if len(scope) + len(folders) > MAX_NESTING:
        raise too_deep(name)
    if not isinstance(nodes, list):
        return
    for node in nodes:
        match node:
            case {"text": str(text), "path": str(address), "kind": int(number)} if kind := kinds.kind_of(
                number, address, {}
            ):
                path = (*scope, text)
                if kind is Kind.MODULE:
                    path = _module_path(scope, (*folders, text), address)
                yield Declaration(path, kind, address)
                yield from _walk(node.get("children"), path, (), name, report)
            case {"text": str(), "path": str()}:
                report.skip(kinds.UNKNOWN)
            case {"text": str(text)}:
                yield from _walk(node.get("children"), scope, (*folders, text), name, report)
            case _:
                raise wrong_shape(name)


def _module_path(scope: Path, parts: Path, address: str) -> Path:
    """A module's name is split at its slashes into folders, which look like groups. Its address tells them apart."""
    page = address.removesuffix(".html").rstrip("/")
    for start in range(len(parts)):
        name = "/".join(parts[start:])
        if name.partition("/")[0] not in _ROUTER_FOLDERS and _blurred(name) in _blurred(page):
            break
    if scope:
        with_parent = f"{scope[-1]}/{name}"  # the parent may be a folder as well as a module
        if _blurred(with_parent, keep=".") in _blurred(posixpath.basename(page), keep="."):
            return (*scope[:-1], with_parent)
    return (*scope, name)


def _blurred(name: str, keep: str = "") -> str:
    return re.sub(rf"[^A-Za-z0-9{keep}]", "_", name)
