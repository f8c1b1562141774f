"""The output of ``typedoc --json``: every declaration, with its flags, and no address."""

import re
from collections.abc import Iterator
from typing import Any

from inv_builder.errors import MAX_NESTING, InvBuilderError, too_deep
from inv_builder.model import Kind, Path, Symbol
from inv_builder.readers.base import Document, Project
from inv_builder.readers.typedoc import kinds
from inv_builder.readers.typedoc.encoding import value_at, wrong_shape
from inv_builder.readers.typedoc.routers import Node, Router, Version
from inv_builder.readers.typedoc.site import split_version
from inv_builder.report import Report

TITLE = "TypeDoc JSON"

_Json = dict[str, Any]
_LAST_PATCH = 99


def recognises(text: str) -> bool:
    return bool(re.match(r'\s*\{\s*"(?!kinds"|rows")', text))


def read(document: Document, version: str | None, router: str | None, report: Report) -> tuple[Project, list[Symbol]]:
    value = value_at(document.text, document.text.index("{"), document.name)
    if value is None:
        raise InvBuilderError(f"{document.name}: the JSON is cut short or malformed. Run typedoc --json again.")
    root = value[0]
    if root.get("kind") not in (0, 1) or not isinstance(root.get("name"), str):
        raise wrong_shape(document.name)
    try:
        chosen = _choose_version(root, version, router, document.name, report)
        symbols = _Walk(root, chosen, router or "kind", document.name, report).symbols()
    except (AttributeError, KeyError, TypeError):  # any field could have any type
        raise wrong_shape(document.name) from None
    project = split_version(root["name"])
    return Project(project.name, str(root.get("packageVersion", project.version))), symbols


def _choose_version(root: _Json, stated: str | None, router: str | None, name: str, report: Report) -> Version:
    possible = _possible_versions(root)
    if stated:
        _, minor, *patch = map(int, stated.split("."))
        version = (minor, patch[0] if patch else _LAST_PATCH)
    else:
        version = (possible[0], _LAST_PATCH)
        report.note(f"assumed the latest TypeDoc 0.{version[0]} for the addresses; --typedoc-version states another")
    if version[0] not in possible:
        raise InvBuilderError(
            f"{name}: TypeDoc {stated} did not write this; it looks like 0.{possible[0]}. Correct the TypeDoc version."
        )
    if version[0] < 28 and router not in (None, "kind"):
        raise InvBuilderError(f"{name}: TypeDoc 0.{version[0]} wrote this, and has no routers. Leave the router out.")
    if version[0] >= 28 and router is None:
        report.note("assumed the router 'kind' for the addresses; --router states another")
    return version


def _declarations(node: _Json) -> Iterator[_Json]:
    stack = [node]
    while stack:
        yield stack[-1]
        stack += stack.pop().get("children", ())


def _possible_versions(root: _Json) -> list[int]:
    """The minor versions that could have written this, the likeliest first. The file does not state its own."""
    if "schemaVersion" in root:
        return [28]
    if "files" in root:
        return [26, 27] if _looks_like_26(root) else [27, 26]
    if "variant" in root:
        nodes = _declarations(root)
        is_24 = any(n["kind"] == 2**23 or (n["kind"] == 2**22 and n["variant"] != "reference") for n in nodes)
        return [24] if is_24 else [25, 24]
    if root["kind"] == 1:
        return [22] if any("kind" in group for group in root.get("groups", ())) else [23]
    is_19 = any(node["flags"].get("isExported") or node["name"].startswith('"') for node in _declarations(root))
    return [19, 18, 17, 16, 15] if is_19 else [21, 20]


def _looks_like_26(root: _Json) -> bool:
    """0.26 and 0.27 have the same keys. 0.26 puts re-exports first, and calls a constructor's signature "new X"."""
    nodes = list(_declarations(root))
    for node in nodes:
        titles = [group["title"] for group in node.get("groups", ()) if group["title"] != "Documents"]
        if "References" in titles and len(titles) > 1:
            return bool(titles[0] == "References")
    return any(signature["name"].startswith("new ") for node in nodes for signature in node.get("signatures", ()))


class _Walk:
    def __init__(self, root: _Json, version: Version, router: str, name: str, report: Report) -> None:
        self._version = version
        self._kinds = kinds.numbering(version[0])
        self._router = Router(version, router, has_readme="readme" in root)
        self._name = name
        self._report = report
        self._found: list[tuple[_Json, Path, Node]] = []
        self._visit_contents(root, self._router.project, ())

    def symbols(self) -> list[Symbol]:
        by_id = {item["id"]: (item, path) for item, path, _ in self._found}
        symbols = []
        for item, path, node in self._found:
            kind, target = kinds.KINDS[node.kind], item
            target_path: Path = ()
            for _ in range(MAX_NESTING):  # a re-export may lead to another
                if kind is not Kind.REFERENCE or not isinstance(target.get("target"), int | float):
                    break
                target, target_path = by_id.get(target["target"], ({}, ()))
            static = bool(item.get("flags", {}).get("isStatic"))
            symbols.append(Symbol(path, kind, node.address, language="js", static=static, target=target_path))
        return symbols

    def _visit(self, item: _Json, parent: Node, scope: Path, titles: tuple[str, str] = ("", "")) -> None:
        path = (*scope, item["name"] + "")
        if len(path) > MAX_NESTING:
            raise too_deep(self._name)
        node = Node(item["name"], self._kinds.get(item["kind"], ""), parent, *titles)
        is_literal = node.kind == "type literal"
        if is_literal and self._version >= (27, 5) and not parent.has_page:
            return
        if node.kind or self._version >= ((25, 5) if item["kind"] == 2**17 else (23, 0)):
            self._router.place(node)
        else:
            return  # signatures and type parameters had no address yet
        if node.kind and node.address:
            self._found.append((item, path, node))
        self._visit_contents(item, node, path)

    def _visit_contents(self, item: _Json, node: Node, path: Path) -> None:
        type_parameters = _as_list(item.get("typeParameters") or item.get("typeParameter"))
        declared = item.get("type", {})
        literal = _as_list(declared.get("declaration") if declared.get("type") == "reflection" else None)
        inner = type_parameters + literal if node.kind else literal + type_parameters
        for key in ("signatures", "indexSignatures", "indexSignature", "getSignature", "setSignature"):
            inner += _as_list(item.get(key))
        for child in inner:
            self._visit(child, node, path)

        children = {child["id"]: child for child in (*item.get("children", ()), *item.get("documents", ()))}
        groups = item.get("groups", ())
        in_group = _titles(groups)
        in_category = _titles([*item.get("categories", ()), *(c for g in groups for c in g.get("categories", ()))])
        for child_id in item.get("childrenIncludingDocuments") or children:
            child = children[child_id]
            if child["kind"] in self._kinds:
                self._visit(child, node, path, (in_group.get(child_id, ""), in_category.get(child_id, "")))
            else:
                self._report.skip(kinds.UNKNOWN)


def _as_list(value: Any) -> list[_Json]:
    return value if isinstance(value, list) else [value] if value else []


def _titles(groups: list[_Json]) -> dict[int, str]:
    """For each id, the title of the first group that holds it."""
    return {child: group["title"] for group in reversed(groups) for child in group.get("children", ())}
