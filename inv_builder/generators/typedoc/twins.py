"""A static and an instance member of one name, which the search index tells apart only by a number in the anchor."""

import re
from collections.abc import Iterator

from inv_builder.core.addresses import page_of
from inv_builder.core.model import Kind, Path, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.typedoc.declaration import CLASS_MEMBERS, Declaration

_NUMBER = re.compile(r"-(?P<number>\d{1,9})$")  # #create-2


def find(declarations: list[Declaration]) -> list[list[Declaration]]:
    """The groups of members that share a name on one page, each with its lowest anchor number first."""
    groups: dict[tuple[Path, str], dict[str, Declaration]] = {}
    for member in of_kind(declarations, *CLASS_MEMBERS):
        group = groups.setdefault((member.path, page_of(member.address)), {})
        group.setdefault(member.address, member)
    return [sorted(group.values(), key=_anchor_number) for group in groups.values() if len(group) > 1]


def _anchor_number(member: Declaration) -> int:
    if suffix := _NUMBER.search(member.address):
        return int(suffix["number"])
    return 0


def marked(declarations: list[Declaration], report: Report) -> Iterator[Declaration]:
    instances = set(_instance_members(declarations, report))
    in_namespaces = {export.path for export in of_kind(declarations, Kind.FUNCTION, Kind.VARIABLE)}
    for declaration in declarations:
        is_instance = declaration in instances
        if not is_instance:
            yield declaration
        # The export of a namespace that is merged with the class has a row of another type, so both spellings fit.
        has_namesake = declaration.path in in_namespaces and declaration.kind in CLASS_MEMBERS
        if is_instance or (has_namesake and not declaration.is_static):
            yield declaration._replace(has_static_twin=True)


def _instance_members(declarations: list[Declaration], report: Report) -> Iterator[Declaration]:
    for group in find(declarations):
        first, second, *_ = group
        flags = {twin.is_static for twin in group}
        if True in flags:
            yield from (twin for twin in group if not twin.is_static)
        elif flags == {False, None}:
            yield from (twin for twin in group if twin.is_static is False)
        elif flags == {None} and first.kind is second.kind:
            report.note("static members were distinguished from instance members by TypeDoc's default order")
            yield first
