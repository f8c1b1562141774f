"""Each inherited member under each derived class, for stock intersphinx."""

from collections.abc import Iterator
from itertools import permutations

from msgspec.structs import replace

from inv_builder.core.model import Row
from inv_builder.inventory.private import BASES, read_private
from inv_builder.spelling.inheritance import Hierarchy, ancestors
from inv_builder.spelling.names import SEPARATORS, split_name, without_arguments, without_parameters

_Members = dict[str, dict[str, list[Row]]]  # by their class, and then by their own name


def inherited_rows(rows: list[Row]) -> Iterator[Row]:
    """Yield a row for each inherited member. A name in a nearer class hides all its overloads in a farther one."""
    hierarchy = Hierarchy(read_private(rows, BASES))
    members = _members(rows)
    for name, declarers in _declarers(members, hierarchy).items():
        for derived, owners in _owners_by_heir(declarers, hierarchy).items():
            nearest = _nearest(owners, hierarchy)
            if not nearest or name in members.get(derived, ()):
                continue
            owner = nearest[0]
            if len(nearest) > 1:  # C++ calls a name from two bases ambiguous. In Python the first wins.
                owner = next(base for base in ancestors(derived, hierarchy.bases) if base in nearest)
            for row in members[owner][name]:
                if len(nearest) == 1 or row.domain == "py":
                    yield replace(row, name=derived + row.name[len(owner) :])


def _members(rows: list[Row]) -> _Members:
    members: _Members = {}
    for row in rows:
        if row.domain in ("cpp", "py"):
            *scope, name = split_name(without_parameters(row.name), dots=row.domain == "py")
            owner = SEPARATORS[row.domain].join(scope)
            members.setdefault(owner, {}).setdefault(name, []).append(row)
    return members


def _declarers(members: _Members, hierarchy: Hierarchy[str]) -> dict[str, set[str]]:
    """Return, for each name that can be inherited, the bases that declare it."""
    declarers: dict[str, set[str]] = {}
    for base in hierarchy.children:
        constructor = without_arguments(split_name(base)[-1])
        for name in members.get(base, ()):
            if name.removeprefix("~") != constructor:
                declarers.setdefault(name, set()).add(base)
    return declarers


def _owners_by_heir(declarers: set[str], hierarchy: Hierarchy[str]) -> dict[str, list[str]]:
    """Return, for each class, the bases from which it inherits a name that the ``declarers`` declare."""
    owners: dict[str, list[str]] = {}
    for owner in declarers:
        heirs = [owner]
        seen = {owner}
        for heir in heirs:
            for child in hierarchy.children.get(heir, ()):
                if child not in seen and child not in declarers:
                    seen.add(child)
                    heirs.append(child)
                    owners.setdefault(child, []).append(owner)
    return owners


def _nearest(owners: list[str], hierarchy: Hierarchy[str]) -> list[str]:
    """Leave out the owners that another derives from. In a diamond, one side may hide what the other hands down."""
    hidden = set()
    for owner, base in permutations(owners, 2):
        if hierarchy.derives(owner, base):
            hidden.add(base)
    return [owner for owner in owners if owner not in hidden]
