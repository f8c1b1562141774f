"""Choosing the overload that a call means, by the types of its arguments."""

from itertools import zip_longest
from typing import NamedTuple

from inv_builder.code.cpp.conversions import ELLIPSIS, UNSURE, Conversions, Match, Rank
from inv_builder.code.cpp.functions import Declarations, Overload
from inv_builder.code.cpp.standard import is_constant, plain
from inv_builder.lookup.names.terms import UNKNOWN, Sort, Term


class Arguments(NamedTuple):
    """All that a call gives its function."""

    types: tuple[Term, ...] | None  # None if their number is not known
    of_template: tuple[Term, ...] | None = None
    holder: Term = UNKNOWN  # the object before the dot


class Viable(NamedTuple):
    """An overload that may take a call's arguments."""

    overload: Overload
    parameters: list[Term]
    matches: list[Match]  # one for each argument

    @property
    def is_sure(self) -> bool:
        """Whether it takes them for certain."""
        return all(match.is_sure for match in self.matches)


class Resolution:
    """Resolves calls."""

    def __init__(self, declarations: Declarations, conversions: Conversions) -> None:
        self._declarations = declarations
        self._conversions = conversions

    def best(self, overloads: list[Overload], arguments: Arguments, must_be_sure: bool = False) -> list[Viable]:
        """Return the overloads that a compiler may choose, in their order. With all types known, that is one."""
        if arguments.of_template is not None:
            overloads = [overload for overload in overloads if overload.header] or overloads
        if arguments.types is None:
            return [Viable(overload, [], [UNSURE]) for overload in overloads]
        fitting = [overload for overload in overloads if overload.takes(len(arguments.types))]
        types = arguments.types
        lists = [self._declarations.parameters_of(each, len(types), arguments.of_template or ()) for each in fitting]
        decisive = [must_be_sure or len(set(column)) > 1 for column in zip_longest(*lists)]
        viable = [self._viable(overload, own, types, decisive) for overload, own in zip(fitting, lists, strict=True)]
        for limit in (Rank.UNDOCUMENTED, Rank.IMPOSSIBLE):
            if within := [each for each in viable if all(match.best < limit for match in each.matches)]:
                return [each for each in within if not any(_beats(other, each, arguments) for other in within)]
        return []

    def _viable(
        self, overload: Overload, parameters: list[Term], types: tuple[Term, ...], decisive: list[bool]
    ) -> Viable:
        matches = list(map(self._conversions.match, types, parameters, decisive))
        in_pack = UNSURE if overload.header or overload.parameters is None else ELLIPSIS
        return Viable(overload, parameters, matches + [in_pack] * (len(types) - len(matches)))

    def result_of(self, chosen: list[Viable], arguments: Arguments) -> Term:
        """Return the type of a call, if all the overloads that it may mean agree on it."""
        results = {self._result(each, arguments) for each in chosen}
        if len(results) > 1:
            results = set(map(plain, results))
        return results.pop() if len(results) == 1 else UNKNOWN

    def _result(self, chosen: Viable, arguments: Arguments) -> Term:
        header = chosen.overload.header
        bound = dict(zip(header, arguments.of_template or (), strict=False))
        for parameter, argument in zip(chosen.parameters, arguments.types or (), strict=False):
            _deduce(plain(parameter), plain(argument), bound)
        bindings = tuple((name, bound.get(name, UNKNOWN)) for name in header)
        return self._declarations.type_in(chosen.overload.result, chosen.overload.place, bindings)


def _deduce(parameter: Term, argument: Term, bound: dict[str, Term]) -> None:
    """Note what the template's parameters in a type stand for: ``T`` in ``Box<T>``, given a ``Box<int>``."""
    if parameter.sort is Sort.PARAMETER and argument != UNKNOWN:
        bound.setdefault(parameter.head, Term("int") if argument.head == "0" else argument)
    elif parameter.head == argument.head:
        for inner, given in zip(parameter.parts, argument.parts, strict=False):
            _deduce(plain(inner), plain(given), bound)


def _beats(one: Viable, other: Viable, arguments: Arguments) -> bool:
    """Tell whether a compiler prefers one overload for certain. Where their parameters agree, no type is needed."""
    if one is other or one.overload.parameters is None or other.overload.parameters is None:
        return False
    is_better = False
    are_alike = True
    for position, (ours, theirs) in enumerate(zip(one.matches, other.matches, strict=True)):
        parameter = one.parameters[position : position + 1]
        if parameter and parameter == other.parameters[position : position + 1] != [UNKNOWN]:
            continue
        if not ours.is_sure or ours.worst > theirs.best:
            return False
        is_better |= ours.worst < theirs.best
        are_alike &= list(map(plain, parameter)) == list(map(plain, other.parameters[position : position + 1]))
    if is_better:
        return True
    if are_alike and _closeness(one, arguments) != _closeness(other, arguments):
        return _closeness(one, arguments) > _closeness(other, arguments)
    return _generality(one) < _generality(other)


def _closeness(viable: Viable, arguments: Arguments) -> int:
    """Count the arguments, with the object before the dot, that an overload takes without making them constant."""
    count = sum(not is_constant(parameter) for parameter in viable.parameters)
    return count + (viable.overload.is_constant == is_constant(arguments.holder))


def _generality(viable: Viable) -> tuple[bool, int]:
    """Return a key by which a plain function comes before a template, and one for ``Box<T>`` before one for ``T``."""
    takes_anything = [plain(parameter).sort is Sort.PARAMETER for parameter in viable.parameters]
    return bool(viable.overload.header), sum(takes_anything)
