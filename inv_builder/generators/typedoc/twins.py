"""A static and an instance member of one name, which the search index tells apart only by a number in the anchor."""

import re
from collections.abc import Iterator

from inv_builder.core.addresses import page_of
from inv_builder.core.model import Path, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.typedoc.declaration import CLASS_MEMBERS, LITERAL, Declaration

_NUMBER = re.compile(r"-(?P<number>\d{1,9})$")  # #create-2


def find(declarations: list[Declaration]) -> list[list[Declaration]]:
    """The groups of members that share a name on one page, each with its lowest anchor number first."""
    groups: dict[tuple[Path, str], dict[str, Declaration]] = {}
    for member in of_kind(declarations, *CLASS_MEMBERS):
        if not any(LITERAL in name for name in member.path):
            group = groups.setdefault((member.path, page_of(member.address)), {})
            group[member.address] = member
    return [sorted(group.values(), key=_anchor_number) for group in groups.values() if len(group) > 1]


def _anchor_number(member: Declaration) -> int:
    if suffix := _NUMBER.search(member.address):
        return int(suffix["number"])
    return 0


def marked(declarations: list[Declaration], report: Report) -> Iterator[Declaration]:
    instances = {member.address for member in _instance_members(declarations, report)}
    for declaration in declarations:
        if declaration.address in instances:
            declaration = declaration._replace(has_static_twin=True)
        yield declaration


def _instance_members(declarations: list[Declaration], report: Report) -> Iterator[Declaration]:
    for group in find(declarations):
        first, second, *_ = group
        if any(twin.is_static for twin in group):
            yield from (twin for twin in group if not twin.is_static)
        elif first.kind is second.kind:
            report.note(
                "static members were told from instance members by TypeDoc's default order; the site would show"
            )
            yield first
