"""The output of ``typedoc --json``: every declaration, with its flags, and no address."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from inv_builder.core.addresses import page_of
from inv_builder.core.errors import MAX_NESTING, InvBuilderError, too_deep
from inv_builder.core.model import Kind, NamePath, Project
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.generators.typedoc.indexes import versions
from inv_builder.generators.typedoc.indexes.routers import Reflection, Router
from inv_builder.generators.typedoc.indexes.scripts import value_at, wrong_shape
from inv_builder.generators.typedoc.model import kinds
from inv_builder.generators.typedoc.model.declarations import (
    LITERAL,
    TYPED,
    WRAPPERS,
    Declaration,
    NamedType,
    fields_of,
    gives_members,
    plainly_named,
    split_version,
)
from inv_builder.sources.base import Document

TITLE = "TypeDoc JSON"

_START = re.compile(r'\s*\{\s*"(?!kinds"|rows")')  # any object but a search index
_SIGNATURES = ("signatures", "indexSignatures", "indexSignature", "getSignature", "setSignature")

_Json = dict[str, Any]
_NOTHING = ("undefined", "null")


class JsonFile(NamedTuple):
    """What one JSON file declares, with the addresses that TypeDoc would give."""

    project: Project
    declarations: list[Declaration]
    doubt: str  # why the addresses cannot be used without a site, if they cannot


class _Placed(NamedTuple):
    item: _Json
    path: NamePath
    node: Reflection


def recognises(text: str) -> bool:
    """Tell whether a text starts like TypeDoc's JSON."""
    return bool(_START.match(text))


def read(document: Document, options: Options, report: Report) -> JsonFile:
    """Read a JSON file as the likeliest version of TypeDoc wrote it, or as the one that the options state."""
    parsed = value_at(document.text, document.text.index("{"), document.name)
    if parsed is None:
        raise InvBuilderError(f"{document.name}: the JSON is cut short or malformed. Run typedoc --json again.")
    root = parsed.value
    if root.get("kind") not in (0, 1) or not isinstance(root.get("name"), str):
        raise wrong_shape(document.name)
    router = options.router or "kind"

    def declared_by(version: versions.Version, report: Report) -> list[Declaration]:
        walk = _JsonWalk(root, version, router, document.name, report)
        return plainly_named(walk.declarations(), report)

    try:
        likeliest, *others = versions.possible(root, options, document.name, report)
        declarations = declared_by(likeliest, report)
        pages = _pages_of(declarations)
        doubt = ""
        for other in others:
            if _pages_of(declared_by(other, Report())) != pages:
                doubt = versions.question(document.name, likeliest, other)
                break
    except (AttributeError, LookupError, TypeError):  # any field could have any type
        raise wrong_shape(document.name) from None
    project = split_version(root["name"])
    project = Project(project.name, str(root.get("packageVersion", project.version)))
    return JsonFile(project, declarations, doubt)


def _pages_of(declarations: list[Declaration]) -> set[str]:
    return {page_of(declaration.address) for declaration in declarations}


class _JsonWalk:
    """Visits everything in TypeDoc's own order, on which the numbers in addresses depend."""

    def __init__(self, root: _Json, version: versions.Version, router: str, name: str, report: Report) -> None:
        self._version = version
        self._kinds = kinds.numbering(version[0])
        self._router = Router(version, router, has_readme="readme" in root)
        self._name = name
        self._report = report
        self._placed: list[_Placed] = []
        self._visit_contents(root, self._router.project, ())
        self._by_id = {placed.item["id"]: placed for placed in self._placed}

    def declarations(self) -> Iterator[Declaration]:
        addresses = {_without_literals(placed.path): placed.node.address for placed in self._placed}
        for item, path, node in self._placed:
            is_static = bool(item.get("flags", {}).get("isStatic"))
            kind = kinds.KINDS[node.kind]
            declaration = Declaration(path, kind, node.address, is_static, source=_source_of(item))
            if declaration.kind is Kind.RE_EXPORT:
                declaration = replace(declaration, target=self._target_of(item))
            elif declaration.kind in TYPED:
                declaration = replace(declaration, named_types=tuple(self._named_types_of(item)))
            yield declaration
            if declaration.kind in TYPED and LITERAL not in path:
                yield from fields_of(declaration, _fields(item), addresses)

    def _named_types_of(self, item: _Json) -> Iterator[NamedType]:
        for part in _parts_of_type(item):
            is_typeof = part.get("type") == "query"
            named_type = self._by_id.get(_id_named(part))
            if named_type and gives_members(kinds.KINDS[named_type.node.kind], is_typeof):
                yield NamedType(named_type.path, is_typeof)

    def _target_of(self, item: _Json) -> NamePath:
        path: NamePath = ()
        for _ in range(MAX_NESTING):  # a re-export may lead to another
            if not isinstance(item.get("target"), int | float):
                break
            if item["target"] not in self._by_id:
                return ()
            item, path, _node = self._by_id[item["target"]]
        return path

    def _visit(self, item: _Json, parent: Reflection, scope: NamePath, group: str = "", category: str = "") -> None:
        if not isinstance(item["name"], str):
            raise wrong_shape(self._name)
        path = (*scope, item["name"])
        if len(path) > MAX_NESTING:
            raise too_deep(self._name)
        node = Reflection(item["name"], self._kinds.get(item["kind"], ""), parent, group, category)
        if not self._takes_part(item, node, parent):
            return
        self._router.place(node, parent)
        if node.kind and node.address:
            self._placed.append(_Placed(item, path, node))
        self._visit_contents(item, node, path)

    def _takes_part(self, item: _Json, node: Reflection, parent: Reflection) -> bool:
        """Tell whether this version of TypeDoc gives the item an address, which uses up a number."""
        if node.kind == "type literal":
            return self._version < (27, 5) or parent.has_page
        if item["kind"] == kinds.TYPE_PARAMETER:
            return self._version >= (25, 5)
        is_signature = not node.kind
        return not is_signature or self._version >= (23, 0)

    def _visit_contents(self, item: _Json, node: Reflection, path: NamePath) -> None:
        for part in _parts(item, is_signature=not node.kind):
            self._visit(part, node, path)

        groups = item.get("groups", ())
        categories = list(item.get("categories", ()))
        for group in groups:
            categories += group.get("categories", ())
        group_of = _titles(groups)
        category_of = _titles(categories)
        children = [*item.get("children", ()), *item.get("documents", ())]
        by_id = {child["id"]: child for child in children}
        for id_ in item.get("childrenIncludingDocuments") or by_id:
            child = by_id[id_]
            if child["kind"] in self._kinds:
                self._visit(child, node, path, group_of.get(id_, ""), category_of.get(id_, ""))
            else:
                self._report.skip(kinds.UNKNOWN)


def _source_of(item: _Json) -> str:
    """Return where an item is declared, as the page's "Defined in" has it."""
    for source in item.get("sources", ())[:1]:
        return str(source.get("url") or f"{source['fileName']}:{source['line']}")
    return ""


def _parts(item: _Json, is_signature: bool) -> list[_Json]:
    """Return what TypeDoc visits before an item's children."""
    type_parameters = _as_list(item.get("typeParameters") or item.get("typeParameter"))
    literals = []
    if item.get("type", {}).get("type") == "reflection":
        literals = _as_list(item["type"].get("declaration"))
    if is_signature:
        parts = literals + type_parameters
    else:
        parts = type_parameters + literals
    for key in _SIGNATURES:
        parts += _as_list(item.get(key))
    return parts


def _as_list(value: Any) -> list[_Json]:
    if isinstance(value, list):
        return value
    if value:
        return [value]
    return []


def _titles(groups: list[_Json]) -> dict[int, str]:
    """Return, for each id, the title of the first group that holds it."""
    titles: dict[int, str] = {}
    for group in groups:
        for id_ in group.get("children", ()):
            titles.setdefault(id_, group["title"])
    return titles


def _parts_of_type(item: _Json) -> Iterator[_Json]:
    """Yield the types whose members an item has. A union gives none, and an intersection all its parts."""
    getter = item.get("getSignature") or {}
    if isinstance(getter, list):  # up to 0.22
        getter = getter[0]
    pending = [item.get("type") or getter.get("type") or {}]
    for type_ in pending:
        match type_:
            case {"type": "intersection", "types": types}:
                pending += types
            case {"type": "union", "types": types}:
                choices = [choice for choice in types if not _is_nothing(choice)]
                if len(choices) == 1:
                    pending += choices
            case {"name": name, "typeArguments": [argument]} if name in WRAPPERS and _id_named(type_) is None:
                pending.append(argument)
            case _:
                yield type_


def _fields(item: _Json, depth: int = 0) -> Iterator[tuple[NamePath, Kind]]:
    """Yield the members that an item's type spells out, and theirs in turn."""
    if depth >= MAX_NESTING:
        return
    for part in _parts_of_type(item):
        for field in part.get("declaration", {}).get("children", ()):
            name = str(field["name"])
            yield (name,), Kind.METHOD if field.get("signatures") else Kind.PROPERTY
            for path, kind in _fields(field, depth + 1):
                yield (name, *path), kind


def _without_literals(path: NamePath) -> NamePath:
    return tuple(name for name in path if name != LITERAL)


def _is_nothing(type_: _Json) -> bool:
    is_null = type_.get("type") == "literal" and type_.get("value") is None
    return is_null or (type_.get("type") == "intrinsic" and type_.get("name") in _NOTHING)


def _id_named(type_: _Json) -> int | None:
    """Return the id of the declaration that ``Kiln`` or ``typeof Kiln`` names, if the JSON has it."""
    reference = type_.get("queryType", type_)
    id_ = reference.get("target", reference.get("id"))
    if reference.get("type") == "reference" and isinstance(id_, int):
        return id_
    return None
