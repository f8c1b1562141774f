"""Each inherited member under each derived class, for stock intersphinx."""

from collections.abc import Iterator

from inv_builder.core.model import Row
from inv_builder.inventory.private import BASES, read_private
from inv_builder.spelling.inheritance import ancestors
from inv_builder.spelling.names import SEPARATORS, split_name, without_arguments, without_parameters

_Members = dict[str, dict[str, list[Row]]]  # by their class, and then by their own name


def inherited_rows(rows: list[Row]) -> Iterator[Row]:
    """A name in a nearer class hides all its overloads in a farther one."""
    bases = read_private(rows, BASES)
    members = _members(rows)
    lineages = {name: ancestors(name, bases) for name in bases}
    for derived, lineage in lineages.items():
        for name, owners in _owners_by_name(derived, lineage, members).items():
            nearest = _nearest(owners, lineages)
            if not nearest:
                continue
            for row in members[nearest[0]][name]:
                # C++ calls a name from two bases ambiguous. In Python the first wins.
                if len(nearest) == 1 or row.domain == "py":
                    yield row._replace(name=derived + row.name[len(nearest[0]) :])


def _members(rows: list[Row]) -> _Members:
    members: _Members = {}
    for row in rows:
        if row.domain in ("cpp", "py"):
            *scope, name = split_name(without_parameters(row.name), dots=row.domain == "py")
            owner = SEPARATORS[row.domain].join(scope)
            members.setdefault(owner, {}).setdefault(name, []).append(row)
    return members


def _owners_by_name(derived: str, lineage: list[str], members: _Members) -> dict[str, list[str]]:
    """For each name that the class does not declare itself, the bases that do."""
    own = members.get(derived, {})
    owners: dict[str, list[str]] = {}
    for base in lineage:
        constructor = without_arguments(split_name(base)[-1])
        for name in members.get(base, ()):
            if name not in own and name.removeprefix("~") != constructor:
                owners.setdefault(name, []).append(base)
    return owners


def _nearest(owners: list[str], lineages: dict[str, list[str]]) -> list[str]:
    if len(owners) == 1:
        return owners
    hidden = {base for owner in owners for base in lineages.get(owner, ())}
    return [owner for owner in owners if owner not in hidden]
