"""The side bar's data, which lists every page and no member: ``assets/navigation.js``, or the DMT theme's own."""

import base64
import posixpath
import re
import zlib
from collections.abc import Iterator
from typing import Any

import msgspec

from inv_builder.core.errors import MAX_FILE_BYTES, MAX_NESTING, too_deep
from inv_builder.core.model import Kind, NamePath
from inv_builder.core.report import Report
from inv_builder.generators.typedoc.indexes.scripts import json_text, value_at, wrong_shape
from inv_builder.generators.typedoc.model import kinds
from inv_builder.generators.typedoc.model.declarations import Declaration
from inv_builder.sources.base import Document

TITLE = "TypeDoc navigation"

_START = re.compile(r"window\.navigationData\s*=\s*")
_HEAD = 2**16  # characters
_ROUTER_FOLDERS = ("Modules", "Other")  # the routers by group and by category name a directory after one
DMT_SCRIPT = "assets/dmt/dmt-components.js"  # which a page names, and which loads the data
DMT_DATA = "assets/dmt/dmt-component-data.js"

_DMT_PACKED = re.compile(r"""=\s*['"](?P<base64>[A-Za-z0-9+/=]++)""")


def recognises(text: str) -> bool:
    """Tell whether a text is the side bar's data."""
    return bool(_START.search(text, 0, _HEAD))


def read(document: Document, report: Report) -> Iterator[Declaration]:
    """Yield a declaration for each page in the side bar."""
    tree = value_at(json_text(document, _START), 0, document.name)
    if tree is None or not isinstance(tree.value, list):
        raise wrong_shape(document.name)
    return _walk(tree.value, (), (), document.name, report)


def _walk(nodes: Any, scope: NamePath, folders: NamePath, name: str, report: Report) -> Iterator[Declaration]:
    if len(scope) + len(folders) > MAX_NESTING:
        raise too_deep(name)
    if not isinstance(nodes, list):
        return
    for node in nodes:
        match node:
            case {"text": str(text), "path": str(address), "kind": int(number)}:
                kind = kinds.kind_of(number, address, {})
                if kind is None:
                    report.skip(kinds.UNKNOWN)
                    continue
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


def _module_path(scope: NamePath, parts: NamePath, address: str) -> NamePath:
    """Return a module's name. The side bar splits it into folders that look like groups, so its address decides."""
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


def dmt_pages(script: str) -> list[str]:
    """Return the pages in the DMT theme's data, which is MessagePack. Damaged data gives none."""
    packed = _DMT_PACKED.search(script)
    if packed is None:
        return []
    try:
        compressed = base64.b64decode(packed["base64"])
        message = zlib.decompressobj(-zlib.MAX_WBITS).decompress(compressed, MAX_FILE_BYTES)
        values = [msgspec.msgpack.decode(message)]
    except (ValueError, RecursionError, zlib.error, msgspec.DecodeError):
        return []
    pages = []
    for value in values:  # which grows by what each holds
        match value:
            case {"path": str(page), "kind": _}:
                pages.append(page)
        if isinstance(value, dict):
            values += value.values()
        elif isinstance(value, list):
            values += value
    return pages
