"""Choosing a template's specialisation by its arguments, as a compiler would.

The arguments of a specialisation are a pattern, in which its own template parameters match anything. The pattern that
fits and is the most specialised wins. Some comparisons cannot be made from an inventory, so a fit can also be a maybe.
"""

from collections.abc import Sequence
from enum import IntEnum
from itertools import zip_longest
from typing import NamedTuple

from inv_builder.core.model import NamePath
from inv_builder.lookup.names.built_ins import INTEGER_TYPEDEFS
from inv_builder.lookup.names.terms import LITERAL, NAME, PACK, UNKNOWN, Sort, Term
from inv_builder.spelling.types import QUALIFIERS

_INTEGER_WORDS = {"char", "short", "int", "long", "signed", "unsigned"}


class Pattern(NamedTuple):
    """The arguments that a specialisation is for."""

    path: NamePath  # of a specialisation
    terms: tuple[Term, ...]


class ChosenForm(NamedTuple):
    """The primary template or the specialisation that an instance uses."""

    path: NamePath
    bound: dict[str, Term]  # the arguments of a specialisation's own parameters


class _Certainty(IntEnum):
    NO = 0
    MAYBE = 1
    YES = 2


class Template:
    """A template's specialisations. ``primary`` is None if the site does not document the primary template."""

    def __init__(self, primary: NamePath | None, patterns: list[Pattern], has_fixed_length: bool) -> None:
        """With ``has_fixed_length``, a list that is shorter than another lacks only defaults that are not known."""
        self._primary = primary
        self._has_fixed_length = has_fixed_length
        self._all_patterns = patterns
        self._patterns = patterns
        if primary:  # Some libraries show Doxygen a pattern that is no more special than the primary template.
            self._patterns = [pattern for pattern in patterns if not self._takes_anything(pattern.terms)]

    def _takes_anything(self, terms: tuple[Term, ...]) -> bool:
        are_bare = all(term.sort is Sort.PARAMETER and not term.parts for term in terms)
        return self._has_fixed_length and bool(terms) and are_bare and len(set(terms)) == len(terms)

    def choose(self, arguments: tuple[Term, ...]) -> list[ChosenForm]:
        """Return what an instance uses, or all that it could use if that is not certain."""
        sure = []
        doubtful = []
        choices = {}
        for pattern in self._patterns:
            choices[pattern] = ChosenForm(pattern.path, {})
            fit = _fit_lists(pattern.terms, arguments, choices[pattern].bound, self._has_fixed_length)
            if fit is _Certainty.YES:
                sure.append(pattern)
            elif fit is _Certainty.MAYBE:
                doubtful.append(pattern)

        best = self._unbeaten(sure, by=sure)
        explicit = [pattern for pattern in best if not any(map(_has_parameters, pattern.terms))]
        if explicit:
            return [choices[pattern] for pattern in explicit]
        candidates = [choices[pattern] for pattern in best + self._unbeaten(doubtful, by=best)]
        if best:
            return candidates
        if self._primary:
            return [ChosenForm(self._primary, {}), *candidates]
        return candidates if len(candidates) > 1 else []

    def general_forms(self) -> list[NamePath]:
        """Return the specialisations that name no type or value, such as ``Rack<T>`` and ``function<R(A...)>``."""
        return [path for path, terms in self._all_patterns if terms and all(map(_is_general, terms))]

    def only_partial_form(self) -> list[NamePath]:
        """Return the specialisation if there is just one, and it is a partial one such as ``Row<List<T...>>``."""
        match self._all_patterns:
            case [(path, terms)] if any(map(_has_parameters, terms)):
                return [path]
        return []

    def _unbeaten(self, patterns: list[Pattern], by: list[Pattern]) -> list[Pattern]:
        """Return the patterns than which none of those in ``by`` is more specialised."""
        unbeaten = []
        for pattern in patterns:
            if not any(self._beats(other, pattern) for other in by):
                unbeaten.append(pattern)
        return unbeaten

    def _beats(self, one: Pattern, other: Pattern) -> bool:
        """Tell whether one pattern is more specialised than the other."""
        return one is not other and self._covers(other, one) and not self._covers(one, other)

    def _covers(self, general: Pattern, special: Pattern) -> bool:
        arguments = tuple(map(_frozen, special.terms))
        return _fit_lists(general.terms, arguments, {}, self._has_fixed_length) is _Certainty.YES


def _fit_lists(
    patterns: Sequence[Term], arguments: Sequence[Term], bound: dict[str, Term], has_fixed_length: bool
) -> _Certainty:
    """Compare two lists. With ``has_fixed_length``, the shorter is filled up with unknown arguments."""
    fits = [_Certainty.YES]
    if patterns and patterns[-1].head == "..." and patterns[-1].parts:
        *patterns, pack = patterns
        in_pack = arguments[len(patterns) :]
        arguments = arguments[: len(patterns)]
        fits.append(_fit_pack(pack.parts[0], in_pack, bound))
    if len(patterns) != len(arguments) and not has_fixed_length:
        return _Certainty.NO
    for pattern, argument in zip_longest(patterns, arguments, fillvalue=UNKNOWN):
        fits.append(_fit(pattern, argument, bound))
    return min(fits)


def _fit_pack(pattern: Term, arguments: Sequence[Term], bound: dict[str, Term]) -> _Certainty:
    if pattern.sort is Sort.PARAMETER:
        bound[pattern.head] = Term(PACK, tuple(arguments))
    fits = [_Certainty.YES]
    for argument in arguments:
        is_pack_too = argument.head == "..." and argument.parts
        fits.append(_fit(pattern, argument.parts[0] if is_pack_too else argument, {}))
    return min(fits)


def _fit(pattern: Term, argument: Term, bound: dict[str, Term]) -> _Certainty:
    """Compare one argument with its pattern. ``bound`` has what each parameter has stood for so far."""
    if pattern.sort is Sort.PARAMETER and pattern.parts:
        return _fit_template_parameter(pattern, argument, bound)
    if pattern.sort is Sort.PARAMETER:
        if pattern.head not in bound:
            bound[pattern.head] = argument
            return _Certainty.YES
        return _fit(bound[pattern.head], argument, {})
    if pattern == argument and not _has_unknowns(pattern):
        return _Certainty.YES
    if pattern.sort is Sort.MAYBE_PARAMETER or Sort.COMPUTED in (pattern.sort, argument.sort):
        return _Certainty.MAYBE
    if _may_be_same(pattern, argument) or _may_be_same(argument, pattern):
        return _Certainty.MAYBE
    if not _is_same_name(pattern.head, argument.head):
        return _Certainty.NO
    outer_fit = _fit_lists(_outer_arguments(pattern), _outer_arguments(argument), bound, has_fixed_length=True)
    is_instance = bool(NAME.fullmatch(pattern.head))
    return min(outer_fit, _fit_lists(pattern.parts, argument.parts, bound, has_fixed_length=is_instance))


def _fit_template_parameter(pattern: Term, argument: Term, bound: dict[str, Term]) -> _Certainty:
    """Compare an argument with a pattern such as ``C<T>``, whose parameter is a template itself."""
    if not argument.parts or not NAME.fullmatch(argument.head) or argument.head in QUALIFIERS:
        return _Certainty.MAYBE if argument == UNKNOWN else _Certainty.NO
    bound[pattern.head] = argument._replace(parts=())
    return _fit_lists(pattern.parts, argument.parts, bound, has_fixed_length=True)


def _outer_arguments(term: Term) -> list[Term]:
    return [argument for _, argument in term.outer]


def _may_be_same(one: Term, other: Term) -> bool:
    """Tell whether an enumerator may have a literal's value, or a type such as ``size_t`` be another integer type."""
    if one.sort is Sort.ENUMERATOR:
        return bool(LITERAL.fullmatch(other.head))
    is_typedef = one.head.rpartition("::")[2] in INTEGER_TYPEDEFS
    return is_typedef and bool(other.head) and _INTEGER_WORDS.issuperset(other.head.split())


def _is_same_name(one: str, other: str) -> bool:
    """Compare two names. One that the site does not document may lack its scope, so ``Rye`` equals ``kiln::Rye``."""
    return one == other or one.endswith(f"::{other}") or other.endswith(f"::{one}")


def _has_parameters(term: Term) -> bool:
    return term.sort is Sort.PARAMETER or any(map(_has_parameters, term.parts))


def _has_unknowns(term: Term) -> bool:
    return term == UNKNOWN or any(map(_has_unknowns, term.parts))


def _is_general(term: Term) -> bool:
    is_operator = bool(term.parts) and not NAME.fullmatch(term.head)
    return (term.sort is Sort.PARAMETER or is_operator) and all(map(_is_general, term.parts))


def _frozen(term: Term) -> Term:
    """Return a pattern with each parameter taken for a type of its own."""
    parts = tuple(map(_frozen, term.parts))
    if term.sort is Sort.PARAMETER:
        return Term(f"some_{term.head}", parts)
    return term._replace(parts=parts)
