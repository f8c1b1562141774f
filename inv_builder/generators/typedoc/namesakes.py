"""Declarations that share a name: copies of one thing in several packages, and different things in one module."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import Kind, NamePath
from inv_builder.generators.typedoc.model.declarations import CLASS_MEMBERS, Declaration

_NOT_TYPES_OR_VALUES = (*CLASS_MEMBERS, Kind.MODULE, Kind.PAGE, Kind.RE_EXPORT)
_NUMBERED_PAGE = re.compile(r"(?P<start>.*?)(?:-(?P<number>\d{1,9}))?(?:\.html|/)?")
_FOLDERS_OF_KINDS = {"classes", "interfaces", "types", "enums", "functions", "variables"}
_INTERNAL = "<internal>"  # where typedoc-plugin-missing-exports puts what no module exports


def with_copies_marked(declarations: list[Declaration]) -> list[Declaration]:
    """Give each copy its original as a target. In packages mode, TypeDoc copies what a package exports of another."""
    namesakes: dict[tuple[str, Kind], list[Declaration]] = {}
    for declaration in declarations:
        if declaration.source and len(declaration.path) > 1:
            namesakes.setdefault((declaration.name, declaration.kind), []).append(declaration)
    originals: dict[NamePath, NamePath] = {}
    for alike in namesakes.values():
        originals.update(_originals(alike))
    if not originals:
        return declarations

    paths = {declaration.path for declaration in declarations}
    marked = []
    for declaration in declarations:
        target = _in_original(declaration.path, originals)
        is_copy = target in paths and not declaration.target
        marked.append(replace(declaration, target=target) if is_copy else declaration)
    return marked


def _originals(alike: list[Declaration]) -> Iterator[tuple[NamePath, NamePath]]:
    """Yield the name of each copy with that of its original."""
    by_folder = {_folder_of_package(each): each for each in alike}
    first_with_link: dict[str, Declaration] = {}
    for declaration in alike:
        folders = declaration.source.split("/")[:-1]
        owners = [by_folder[folder] for folder in folders if folder in by_folder]
        if owners:
            original = owners[-1]
        elif "://" in declaration.source:
            original = first_with_link.setdefault(declaration.source, declaration)
        else:
            continue
        is_declared_twice = owners and _folder_of_package(declaration) in folders and original is not declaration
        is_in_other_package = original.path[0] != declaration.path[0]
        if is_in_other_package and not is_declared_twice and _may_be_one(declaration, original):
            yield declaration.path, original.path


def _folder_of_package(declaration: Declaration) -> str:
    return declaration.path[0].rpartition("/")[2]


def _may_be_one(copy: Declaration, original: Declaration) -> bool:
    """Tell whether two declarations may be one line, though one is in ``src/a.ts`` and one in ``dist/a.d.ts``."""
    is_built = ".d." in posixpath.basename(copy.source)
    return is_built or posixpath.basename(copy.source) == posixpath.basename(original.source)


def _in_original(path: NamePath, originals: dict[NamePath, NamePath]) -> NamePath:
    for depth in range(2, len(path) + 1):
        if path[:depth] in originals:
            return originals[path[:depth]] + path[depth:]
    return ()


class _Conflict(NamedTuple):
    shared_name: NamePath
    number: int


def numbered_conflicts(declarations: list[Declaration]) -> Iterator[Declaration]:
    """Yield each of several things with one full name once more, as in ``Options-1``, with its members."""
    conflicts = _conflicts_by_page(declarations)
    for declaration in declarations:
        conflict = conflicts.get(page_of(declaration.address))
        if conflict is None:
            continue
        shared = conflict.shared_name
        if declaration.path[: len(shared)] == shared:
            *scope, name = shared
            inside = declaration.path[len(shared) :]
            path = (*scope, f"{name}-{conflict.number}", *inside)
            yield replace(declaration, path=path, shared_name=() if inside else shared)


def _conflicts_by_page(declarations: list[Declaration]) -> dict[str, _Conflict]:
    """Number the things whose pages TypeDoc has had to number, because they have one name and one kind."""
    groups: dict[tuple[NamePath, Kind, str], dict[str, int]] = {}  # each has TypeDoc's number for each page
    for declaration in declarations:
        if declaration.kind in _NOT_TYPES_OR_VALUES or anchor_of(declaration.address):
            continue
        page = _NUMBERED_PAGE.fullmatch(declaration.address)
        if page and _cannot_be_merged(declaration):
            pages = groups.setdefault((declaration.path, declaration.kind, page["start"]), {})
            pages[declaration.address] = int(page["number"] or 0)
    conflicts = {}
    for (path, _, _), pages in groups.items():
        if len(pages) > 1:
            in_order = sorted(pages, key=pages.__getitem__)
            for number, address in enumerate(in_order, start=1):
                conflicts[address] = _Conflict(path, number)
    return conflicts


def _cannot_be_merged(declaration: Declaration) -> bool:
    """Tell whether a namesake would be another thing. A class and an interface of one name are one."""
    folder = declaration.address.partition("/")[0]
    return folder in _FOLDERS_OF_KINDS or _INTERNAL in declaration.path
