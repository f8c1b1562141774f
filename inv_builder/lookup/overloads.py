"""Choosing among the overloads of one function."""

from collections.abc import Callable

from inv_builder.model import Row
from inv_builder.names import split_call
from inv_builder.parameters import could_be_same, split_qualifiers


def parameters_of(row: Row) -> str:
    return split_call(row.name)[1] or ""


def matching(wanted: str, overloads: list[Row], first_address: str) -> list[Row]:
    """The overloads that a normal parameter list selects. More than one means that it is ambiguous."""
    types, qualifiers = split_qualifiers(wanted)
    comparisons: tuple[Callable[[str, str], bool], ...] = (str.__eq__, could_be_same)
    for is_same in comparisons:
        by_types: dict[str, list[Row]] = {}
        for row in overloads:
            own_types, own_qualifiers = split_qualifiers(parameters_of(row))
            if qualifiers <= own_qualifiers and is_same(types, own_types):
                by_types.setdefault(own_types, []).append(row)
        if by_types:
            return [row for rows in by_types.values() for row in _least_qualified(rows, qualifiers, first_address)]
    return []


def _least_qualified(rows: list[Row], qualifiers: set[str], first_address: str) -> list[Row]:
    """Qualifiers that the author left out choose nothing, so the first overload stands, as for a bare name."""
    best = min(
        rows, key=lambda row: (split_qualifiers(parameters_of(row))[1] != qualifiers, row.address != first_address)
    )
    return [row for row in rows if row.name == best.name]  # two inventories may have the one name
