"""Holding a reference's parameters against the declarations of one function."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from msgspec.structs import replace

from inv_builder.core.model import Row, flattened
from inv_builder.inventory import private
from inv_builder.spelling.names import is_constructor, split_call, split_name, without_parameters
from inv_builder.spelling.parameters import (
    could_be_same,
    split_qualifiers,
    split_types,
    unscoped_words,
    without_modifiers,
)

_COMPARISONS: tuple[Callable[[str, str], bool], ...] = (eq, could_be_same)  # the surer first


class Fit(NamedTuple):
    """How a reference's parameters fit a function."""

    matches: Sequence[Row] = ()  # more than one means that the reference is ambiguous
    declarations: Sequence[Row] = ()  # all of them, with their parameters, if none matches
    with_other_types: Sequence[Row] = ()  # the only declaration, if the number of parameters fits it


def joined(fits: Sequence[Fit]) -> Fit:
    """Return the fits of several functions as one."""
    return Fit(
        matches=flattened(fit.matches for fit in fits),
        declarations=flattened(fit.declarations for fit in fits),
        with_other_types=flattened(fit.with_other_types for fit in fits),
    )


class _Call(NamedTuple):
    """One way to call a declaration: with all its parameters, or without some that have defaults."""

    row: Row
    types: str
    qualifiers: set[str]
    is_whole: bool


class OverloadSet:
    """The overloads of one name in one site, or its only declaration. Each row's name spells its parameters."""

    def __init__(self, rows: list[Row], default_counts: list[int]) -> None:
        self.rows = rows
        self._by_words: dict[tuple[str, ...], list[_Call]] = {}
        for row, defaults in zip(rows, default_counts, strict=True):
            types, qualifiers = split_qualifiers(split_call(row.name)[1] or "")
            calls = [_Call(row, types, qualifiers, is_whole=True)]
            each_type = split_types(types) if defaults else []
            for count in range(max(len(each_type) - defaults, 0), len(each_type)):
                calls.append(_Call(row, f"({','.join(each_type[:count])})", qualifiers, is_whole=False))
            for call in calls:
                self._by_words.setdefault(unscoped_words(call.types), []).append(call)

    def matching(self, wanted: str, first_address: str) -> list[Row]:
        """Return the declarations that a normal parameter list selects. One that it spells whole comes first."""
        types, qualifiers = split_qualifiers(wanted)
        calls = self._by_words.get(unscoped_words(types), [])
        calls = [call for call in calls if qualifiers <= call.qualifiers]
        # Empty brackets also stand for any overload, so they choose none by its defaults, except a constructor.
        if wanted == "()" and not is_constructor(split_name(without_parameters(self.rows[0].name))):
            calls = [call for call in calls if call.is_whole]
        for is_whole in (True, False):
            for is_same in _COMPARISONS:
                by_types: dict[str, list[_Call]] = {}
                for call in calls:
                    if call.is_whole == is_whole and is_same(types, call.types):
                        declaration, _ = split_qualifiers(call.row.name)
                        by_types.setdefault(declaration, []).append(call)
                if by_types:
                    return [_by_qualifiers(alike, qualifiers, first_address) for alike in by_types.values()]
        return []


def _by_qualifiers(alike: list[_Call], qualifiers: set[str], first_address: str) -> Row:
    """Choose by ``const`` and ``&``. If the author left those out, the first overload stands, as for a bare name."""
    exact = [call for call in alike if call.qualifiers == qualifiers]
    first = [call for call in alike if call.row.address == first_address]
    return (exact or first or alike)[0].row


def fit_overloads(overloads: OverloadSet, bare_row: Row, wanted: str) -> Fit:
    """Choose among a function's overloads. ``bare_row`` is the row of its name without parameters."""
    if matches := overloads.matching(wanted, bare_row.address):
        return Fit(matches)
    if wanted == "()":  # Sphinx's own way to write any function
        return Fit([bare_row])
    return Fit(declarations=overloads.rows)


def fit_only_declaration(row: Row, wanted: str, facts: private.Facts) -> Fit:
    """Check a function that has no overloads. Any list fits one whose parameters the inventory does not have."""
    declared = facts.about(row, private.PARAMETERS)
    if declared is None or wanted == "()":
        return Fit([row])
    defaults = facts.count_of_defaults(row)
    in_full = replace(row, name=row.name + declared)
    unmodified = replace(row, name=row.name + without_modifiers(declared))
    if OverloadSet([in_full, unmodified], [defaults, defaults]).matching(wanted, row.address):
        return Fit([row])

    given = split_types(wanted)
    taken = split_types(declared)
    fixed = list(takewhile(lambda type_: not type_.endswith("..."), taken))
    is_variadic = len(fixed) < len(taken)
    if is_variadic and len(given) >= len(fixed) and all(map(could_be_same, given, fixed)):
        return Fit([row])
    are_enough = len(given) >= len(fixed) - defaults
    does_number_fit = are_enough and (is_variadic or len(given) <= len(taken))
    return Fit(declarations=[in_full], with_other_types=[row] if does_number_fit else [])
