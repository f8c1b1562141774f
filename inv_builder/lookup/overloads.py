"""Choosing among the overloads of one function."""

from collections.abc import Callable
from operator import eq
from typing import NamedTuple

from inv_builder.core.model import Row
from inv_builder.spelling.names import split_call
from inv_builder.spelling.parameters import could_be_same, outline, split_qualifiers

_COMPARISONS: tuple[Callable[[str, str], bool], ...] = (eq, could_be_same)  # the surer first


class _Overload(NamedTuple):
    row: Row
    types: str
    qualifiers: set[str]


class OverloadSet:
    def __init__(self, rows: list[Row]) -> None:
        self._by_outline: dict[tuple[str, ...], list[_Overload]] = {}
        for overload in map(_overload, rows):
            self._by_outline.setdefault(outline(overload.types), []).append(overload)

    def matching(self, wanted: str, first_address: str) -> list[Row]:
        """The overloads that a normal parameter list selects. More than one means that it is ambiguous."""
        types, qualifiers = split_qualifiers(wanted)
        overloads = [each for each in self._by_outline.get(outline(types), ()) if qualifiers <= each.qualifiers]
        for is_same in _COMPARISONS:
            by_types: dict[str, list[_Overload]] = {}
            for overload in overloads:
                if is_same(types, overload.types):
                    by_types.setdefault(overload.types, []).append(overload)
            chosen = []
            for alike in by_types.values():
                chosen += _by_qualifiers(alike, qualifiers, first_address)
            if chosen:
                return chosen
        return []


def _overload(row: Row) -> _Overload:
    _, parameters = split_call(row.name)
    return _Overload(row, *split_qualifiers(parameters or ""))


def _by_qualifiers(alike: list[_Overload], qualifiers: set[str], first_address: str) -> list[Row]:
    """Qualifiers that the author left out choose nothing, so the first overload stands, as for a bare name."""
    exact = [overload for overload in alike if overload.qualifiers == qualifiers]
    first = [overload for overload in alike if overload.row.address == first_address]
    best = (exact or first or alike)[0]
    return [overload.row for overload in alike if overload.row.name == best.row.name]  # two inventories may have it
