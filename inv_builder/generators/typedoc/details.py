"""Joining a site's index, which has the addresses, to its JSON, which has the flags and the targets of re-exports."""

from inv_builder.core.addresses import page_of
from inv_builder.core.model import of_kind
from inv_builder.generators.typedoc import twins
from inv_builder.generators.typedoc.declaration import CLASS_MEMBERS, Declaration


def with_details(indexed: list[Declaration], from_json: list[Declaration]) -> list[Declaration]:
    targets = {declaration.path: declaration.target for declaration in from_json if declaration.target}
    static_flags = _static_flags(indexed, from_json)
    declarations = []
    for declaration in indexed:
        target = targets.get(declaration.path, declaration.target)
        is_static = static_flags.get(declaration.address, declaration.is_static)
        declarations.append(declaration._replace(target=target, is_static=is_static))
    if not of_kind(indexed, *CLASS_MEMBERS):  # the index gave only pages
        pages = {(declaration.path, declaration.address) for declaration in indexed}
        for member in of_kind(from_json, *CLASS_MEMBERS):
            if (member.path[:-1], page_of(member.address)) in pages:
                declarations.append(member)
    return declarations


def _static_flags(indexed: list[Declaration], from_json: list[Declaration]) -> dict[str, bool]:
    """By address. Both sources number a pair of twins in the same order."""
    json_groups = {group[0].path: group for group in twins.find(from_json)}
    flags = {}
    for group in twins.find(indexed):
        for twin, json_twin in zip(group, json_groups.get(group[0].path, ()), strict=False):
            flags[twin.address] = json_twin.is_static
    return flags
