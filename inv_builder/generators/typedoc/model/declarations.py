"""The declaration, which every reader gives, and the corrections that any list of declarations needs.

An object type's members lose the ``__type`` in their names. *Twins* are a static and an instance member of one name,
which the search index tells apart only by a number in the anchor.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import Kind, NamePath, Project, of_kind
from inv_builder.core.report import DEAD, Report

CLASS_MEMBERS = (Kind.METHOD, Kind.PROPERTY)
OBJECTS = (Kind.VARIABLE, Kind.TYPEDEF)  # the members of their object types get rows
TYPED = (*OBJECTS, Kind.PROPERTY)
LITERAL = "__type"  # what TypeDoc calls an object type that has no name
WRAPPERS = ("NonNullable", "Partial", "Readonly", "Required")  # generic types that keep their argument's members
_NUMBER = re.compile(r"-(?P<number>\d{1,9})$")  # #create-2
_VERSION = re.compile(r" - v(?=\d)")  # kiln - v1.2.3


class NamedType(NamedTuple):
    """A declaration whose members another has: ``Kiln``, for ``const kiln: Kiln`` and for ``type Pot = Kiln``."""

    path: NamePath
    is_typeof: bool = False  # the class itself, and not an instance


def gives_members(kind: Kind, is_typeof: bool) -> bool:
    """Tell whether a value whose type is of this kind has its members. An enum gives them only after ``typeof``."""
    if is_typeof:
        return kind not in CLASS_MEMBERS
    return kind in (Kind.CLASS, Kind.TYPEDEF)


class Declaration(Struct, frozen=True, gc=False):
    """What an index, a page or the JSON says about one thing."""

    path: NamePath
    kind: Kind
    address: str
    is_static: bool | None = None  # None where the source does not say
    target: NamePath = ()  # what a re-export exports, where known
    named_types: tuple[NamedType, ...] = ()
    has_static_twin: bool = False
    source: str = ""  # the link to the line that declares it, or else the file and the line as the site shows them
    shared_name: NamePath = ()  # that which it has with other things, if its own is numbered

    @property
    def name(self) -> str:
        """The last part of its path."""
        return self.path[-1]


def fields_of(
    owner: Declaration, fields: Iterable[tuple[NamePath, Kind]], addresses: dict[NamePath, str]
) -> Iterator[Declaration]:
    """Yield the fields of an inline object that ``addresses`` lacks, and add them to it.

    They have no anchor, so each gets the address of the nearest thing that holds it.
    """
    for inner_path, kind in fields:
        path = owner.path + inner_path
        if path not in addresses:
            address = owner.address
            if len(inner_path) > 1:
                address = addresses.get(path[:-1], address)
            addresses[path] = address
            yield Declaration(path, kind, addresses[path])


def warn_of_lost_anchors(declarations: list[Declaration], site: str, report: Report) -> None:
    """Warn if nearly all members of classes lead only to the top of their page, as when a host has removed the ids."""
    classes = {declaration.path for declaration in of_kind(declarations, Kind.CLASS)}
    members = of_kind(declarations, *CLASS_MEMBERS)
    members = [member for member in members if member.path[:-1] in classes]
    lacking = [member for member in members if not anchor_of(member.address)]
    report.warn_of_lost_anchors(site, len(lacking), len(members))


def plainly_named(declarations: Iterable[Declaration], report: Report) -> list[Declaration]:
    """Return the declarations without the quotes of old modules, and without the ``__type`` of object types."""
    return list(_out_of_literals(list(map(_unquoted, declarations)), report))


def _unquoted(declaration: Declaration) -> Declaration:
    if not declaration.path[0].startswith('"'):
        return declaration
    named_types = tuple(
        named_type._replace(path=without_quotes(named_type.path)) for named_type in declaration.named_types
    )
    target = without_quotes(declaration.target)
    return replace(declaration, path=without_quotes(declaration.path), target=target, named_types=named_types)


def without_quotes(path: NamePath) -> NamePath:
    """Take the quotes off a module's name, which TypeDoc up to 0.19 puts there."""
    return tuple(map(_without_quotes, path))


def _without_quotes(name: str) -> str:
    is_quoted = len(name) > 2 and name.startswith('"') and name.endswith('"')
    return name[1:-1] if is_quoted else name


def _out_of_literals(declarations: list[Declaration], report: Report) -> Iterator[Declaration]:
    """Move the members of each object type to the thing that has that type: ``env.__type.simd`` is ``env.simd``."""
    # The versions that index a literal itself write no anchor for anything in one.
    anchors_are_dead = bool(of_kind(declarations, Kind.LITERAL))
    by_place = {(each.path, page_of(each.address)): each for each in declarations}
    for declaration in declarations:
        path = declaration.path
        page = page_of(declaration.address)
        if declaration.kind is Kind.LITERAL or declaration.name == LITERAL:
            continue
        if LITERAL not in path:
            parent = by_place.get((path[:-1], page))
            if parent and parent.kind is Kind.MODULE and declaration.kind is Kind.PROPERTY:
                report.skip(DEAD)  # a plugin has moved an enum's member here, and no page shows it
                continue
            if parent and parent.kind is Kind.VARIABLE:
                declaration = as_member(declaration)
            yield declaration
            continue
        owner = by_place.get((path[: path.index(LITERAL)], page))
        # Some versions hang a property's literal on its class, and a return type's has no name of its own.
        if owner is None or owner.kind not in TYPED or (LITERAL, LITERAL) in pairwise(path):
            report.skip("a member of a type that has no name")
            continue
        declaration = replace(declaration, path=tuple(name for name in path if name != LITERAL))
        if anchors_are_dead:
            declaration = replace(declaration, address=owner.address)
        yield as_member(declaration)


def as_member(declaration: Declaration) -> Declaration:
    """Correct the kind of an object's member, which old versions call a variable or a function."""
    if not anchor_of(declaration.address):
        return declaration
    if declaration.kind in (Kind.FUNCTION, Kind.METHOD):
        return replace(declaration, kind=Kind.METHOD)
    return replace(declaration, kind=Kind.PROPERTY)


def find_twins(declarations: list[Declaration]) -> list[list[Declaration]]:
    """Return the members that share a name on one page, such as a static ``create`` and an instance's.

    Each group has its lowest anchor number first.
    """
    groups: dict[tuple[NamePath, str], dict[str, Declaration]] = {}
    for member in of_kind(declarations, *CLASS_MEMBERS):
        group = groups.setdefault((member.path, page_of(member.address)), {})
        group.setdefault(member.address, member)
    shared = [group for group in groups.values() if len(group) > 1]
    return [sorted(group.values(), key=_anchor_number) for group in shared]


def _anchor_number(member: Declaration) -> int:
    if suffix := _NUMBER.search(member.address):
        return int(suffix["number"])
    return 0


def with_twins_marked(declarations: list[Declaration], report: Report) -> Iterator[Declaration]:
    """Yield the declarations, with a mark on each instance member whose name a static one has too."""
    instances = set(_instance_members(declarations, report))
    in_namespaces = {export.path for export in of_kind(declarations, Kind.FUNCTION, Kind.VARIABLE)}
    for declaration in declarations:
        is_instance = declaration in instances
        if not is_instance:
            yield declaration
        # The export of a namespace that is merged with the class has a row of another type, so both spellings fit.
        has_namesake = declaration.path in in_namespaces and declaration.kind in CLASS_MEMBERS
        if is_instance or (has_namesake and not declaration.is_static):
            yield replace(declaration, has_static_twin=True)


def _instance_members(declarations: list[Declaration], report: Report) -> Iterator[Declaration]:
    """Yield those of the twins that are not static."""
    for group in find_twins(declarations):
        first, second, *_ = group
        flags = {twin.is_static for twin in group}
        if True in flags:
            yield from (twin for twin in group if not twin.is_static)
        elif flags == {False, None}:
            yield from (twin for twin in group if twin.is_static is False)
        elif flags == {None} and first.kind is second.kind:
            report.note("static members were distinguished from instance members by TypeDoc's default order")
            yield first


def split_version(title: str) -> Project:
    """Split a title such as ``kiln - v1.2.3`` into the project's name and version."""
    return Project(*_VERSION.split(title, maxsplit=1))
