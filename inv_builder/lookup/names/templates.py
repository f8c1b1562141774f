"""Choosing a template's specialisation by its arguments, as a compiler would.

The arguments of a specialisation are a pattern, in which its own template parameters match anything. The pattern that
fits and is the most specialised wins. Some comparisons cannot be made from an inventory, so a fit can also be a maybe.
"""

import re
from collections.abc import Callable, Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from inv_builder.core.model import Path
from inv_builder.lookup.names.built_ins import INTEGER_TYPEDEFS
from inv_builder.spelling.brackets import Group, Item, between_commas, nest, verbatim
from inv_builder.spelling.names import compact
from inv_builder.spelling.parameters import outline
from inv_builder.spelling.types import FUNDAMENTAL, QUALIFIERS

_SUFFIXES = ("*", "&", "&&", "...", *QUALIFIERS)
_KEYWORDS = ("typename", "class", "struct", "union", "enum", "template")
_NAME = re.compile(r"(?:::)?\w+(?:::\w+)*")
_LITERAL = re.compile(r"(?P<value>-?\d+|true|false|nullptr|'.+')[uUlL]*")
_USUAL_PARAMETER = re.compile(r"[A-Z]\d*|_[A-Z]\w*")  # T, T1, _Tp
_INTEGER_WORDS = {"char", "short", "int", "long", "signed", "unsigned"}
_LONGEST_TYPE = 32  # tokens on one level
_MOST_TYPEDEFS = 8  # one within another


class Sort(Enum):
    FIXED = auto()  # a type, a literal, or an operator such as *
    PARAMETER = auto()
    MAYBE_PARAMETER = auto()  # a name that the site does not document, in a pattern whose parameters are unknown
    ENUMERATOR = auto()
    COMPUTED = auto()  # only a compiler could tell what it is: N + 1, enable_if_t<...>, a constant


class Term(NamedTuple):
    """A template argument as a tree. A name that the site documents starts with ``::``, and is a full name."""

    head: str
    parts: tuple["Term", ...] = ()
    sort: Sort = Sort.FIXED


class Meaning(NamedTuple):
    """What an inventory has under a name."""

    path: Path
    sort: Sort = Sort.FIXED
    written: str = ""  # the type that a typedef stands for


class Specialisation(NamedTuple):
    path: Path
    parameters: Sequence[str] | None  # None where the inventory does not have them


class _Fit(IntEnum):
    NO = 0
    MAYBE = 1
    YES = 2


class _Pattern(NamedTuple):
    path: Path
    terms: tuple[Term, ...]
    as_arguments: tuple[Term, ...]  # with each parameter taken for a type of its own


_UNKNOWN = Term("?", sort=Sort.COMPUTED)
MeaningOf = Callable[[Path, Path], Meaning | None]  # takes a name, and the scope in which it is written


class Template:
    """A template's specialisations. ``primary`` is None if the site does not document the primary template."""

    def __init__(
        self, primary: Path | None, header: Sequence[str], specialisations: list[Specialisation], meaning_of: MeaningOf
    ) -> None:
        self._primary = primary
        scope = specialisations[0].path[:-1]
        self._reader = _Reader(meaning_of, scope, parameters=())
        self._patterns = []
        for path, parameters in specialisations:
            terms = _Reader(meaning_of, scope, parameters).arguments(path[-1])
            self._patterns.append(_Pattern(path, terms, tuple(map(_frozen, terms))))
        self._is_variadic = any("..." in parameter for parameter in header)
        reader = _Reader(meaning_of, scope, [parameter.partition("=")[0] for parameter in header])
        defaults = [reader.term(nest(parameter.partition("=")[2])) for parameter in header]
        self._defaults = [term if term.head and not _has_parameters(term) else _UNKNOWN for term in defaults]

    def choose(self, instance: str) -> list[Path]:
        """Return what an instance such as ``Vec<float,1>`` uses, or all that it could use if that is not certain."""
        arguments = self._reader.arguments(instance)
        fits = [(pattern, self._fit(pattern.terms, arguments)) for pattern in self._patterns]
        sure = [pattern for pattern, fit in fits if fit is _Fit.YES]
        best = [pattern for pattern in sure if not any(self._beats(other, pattern) for other in sure)]
        if explicit := [pattern.path for pattern in best if not any(map(_has_parameters, pattern.terms))]:
            return explicit
        doubtful = [pattern for pattern, fit in fits if fit is _Fit.MAYBE]
        rivals = [pattern.path for pattern in doubtful if not any(self._beats(other, pattern) for other in best)]
        if best:
            return [pattern.path for pattern in best] + rivals
        if self._primary:
            return [self._primary, *rivals]
        return rivals if len(rivals) > 1 else []

    def general_forms(self) -> list[Path]:
        """Return the specialisations that name no type or value, such as ``Rack<T>`` and ``function<R(A...)>``."""
        return [pattern.path for pattern in self._patterns if pattern.terms and all(map(_is_general, pattern.terms))]

    def _beats(self, one: _Pattern, other: _Pattern) -> bool:
        """Tell whether one pattern is more specialised than the other."""
        is_covered = one is not other and self._fit(other.terms, one.as_arguments) is _Fit.YES
        return is_covered and self._fit(one.terms, other.as_arguments) is not _Fit.YES

    def _fit(self, patterns: tuple[Term, ...], arguments: tuple[Term, ...]) -> _Fit:
        return _fit_lists(patterns, arguments, {}, None if self._is_variadic else self._defaults)


class _Reader:
    """Turns the text of arguments into terms, with typedefs replaced by what they stand for."""

    def __init__(self, meaning_of: MeaningOf, scope: Path, parameters: Sequence[str] | None, depth: int = 0) -> None:
        self._meaning_of = meaning_of
        self._scope = scope
        self._parameters = parameters and [parameter.partition("=")[0].removesuffix("...") for parameter in parameters]
        self._depth = depth

    def arguments(self, instance: str) -> tuple[Term, ...]:
        last = (nest(instance) or [""])[-1]
        return self._terms(last) if isinstance(last, Group) else (_UNKNOWN,)

    def _terms(self, group: Group) -> tuple[Term, ...]:
        return tuple(map(self.term, between_commas(group))) if group.items else ()

    def term(self, items: list[Item]) -> Term:
        items = [item for item in items if item not in _KEYWORDS]
        text = compact(verbatim(items))
        if literal := _LITERAL.fullmatch(text):
            return Term(literal["value"])
        if len(items) > _LONGEST_TYPE:
            return Term(text, sort=Sort.COMPUTED)
        if len(items) > 1 and (compound := self._compound(items)):
            return compound
        if all(isinstance(item, str) and item in FUNDAMENTAL for item in items):
            return Term(" ".join(outline(text)))
        name, arguments = text, None
        if isinstance(items[-1], Group) and items[-1].opener == "<":
            name, arguments = compact(verbatim(items[:-1])), self._terms(items[-1])
        if not _NAME.fullmatch(name) or (arguments is not None and name.endswith(("_t", "_v"))):
            return Term(text, sort=Sort.COMPUTED)
        return self._named(name, arguments)

    def _compound(self, items: list[Item]) -> Term | None:
        """Read a pointer, a reference, a pack, a constant, an array or a function."""
        *inner, last = items
        if isinstance(last, str) and last in _SUFFIXES:
            return Term(last, (self.term(inner),))
        if isinstance(last, Group) and last.opener == "[":
            return Term("[]", (self.term(inner), *self._terms(last)))
        if isinstance(last, Group) and last.opener == "(" and inner[0] not in ("decltype", "sizeof"):
            if len(inner) > 1 and isinstance(inner[-1], Group) and inner[-1].opener == "(":
                head = "(::*)()" if "::" in inner[-1].items else compact(verbatim(inner[-1:])) + "()"
                return Term(head, (self.term(inner[:-1]), *self._terms(last)))
            return Term("()", (self.term(inner), *self._terms(last)))
        if isinstance(items[0], str) and items[0] in QUALIFIERS:
            return Term(items[0], (self.term(items[1:]),))
        return None

    def _named(self, name: str, arguments: tuple[Term, ...] | None) -> Term:
        path, parts = tuple(name.removeprefix("::").split("::")), arguments or ()
        if path[0] in (self._parameters or ()):
            return Term(name, parts, Sort.PARAMETER if len(path) == 1 else Sort.COMPUTED)
        meaning = self._meaning_of(path, () if name.startswith("::") else self._scope)
        if meaning is None:
            if self._parameters is not None or len(path) > 1:
                return Term("::".join(path), parts)
            return Term(name, parts, Sort.PARAMETER if _USUAL_PARAMETER.fullmatch(name) else Sort.MAYBE_PARAMETER)
        if meaning.written and arguments is None and self._depth < _MOST_TYPEDEFS:
            term = _Reader(self._meaning_of, meaning.path[:-1], (), self._depth + 1).term(nest(meaning.written))
            if term.sort is not Sort.COMPUTED:
                return term
        if meaning.sort is Sort.ENUMERATOR:
            return Term(path[-1], sort=Sort.ENUMERATOR)
        return Term("::".join(("", *meaning.path)), parts, meaning.sort)


def _fit_lists(
    patterns: Sequence[Term], arguments: Sequence[Term], bound: dict[str, Term], defaults: Sequence[Term] | None
) -> _Fit:
    """Compare two lists. The shorter is filled up with defaults, unless ``defaults`` is None."""
    fits = [_Fit.YES]
    if patterns and patterns[-1].head == "..." and patterns[-1].parts:
        *patterns, pack = patterns
        packed = [each.parts[0] if each.head == "..." and each.parts else each for each in arguments[len(patterns) :]]
        fits += [_fit(pack.parts[0], argument, {}) for argument in packed]
        arguments = arguments[: len(patterns)]
    if len(patterns) != len(arguments):
        length = max(len(patterns), len(arguments))
        if defaults is None or 0 < len(defaults) < length:
            return _Fit.NO
        defaults = defaults or [_UNKNOWN] * length
        patterns = [*patterns, *defaults[len(patterns) : length]]
        arguments = [*arguments, *defaults[len(arguments) : length]]
    return min(fits + [_fit(pattern, argument, bound) for pattern, argument in zip(patterns, arguments, strict=True)])


def _fit(pattern: Term, argument: Term, bound: dict[str, Term]) -> _Fit:
    """Compare one argument with its pattern. ``bound`` has what each parameter has stood for so far."""
    if pattern.sort is Sort.PARAMETER:
        if pattern.parts:  # a parameter that is a template itself
            is_instance = bool(argument.parts and _NAME.fullmatch(argument.head)) and argument.head not in QUALIFIERS
            return _fit_lists(pattern.parts, argument.parts, bound, ()) if is_instance else _Fit.NO
        earlier = bound.setdefault(pattern.head, argument)
        return _Fit.YES if earlier is argument else _fit(earlier, argument, {})
    if pattern[:2] == argument[:2] and pattern is not _UNKNOWN:
        return _Fit.YES
    if pattern.sort is Sort.MAYBE_PARAMETER or Sort.COMPUTED in (pattern.sort, argument.sort):
        return _Fit.MAYBE
    if _may_be_same(pattern, argument) or _may_be_same(argument, pattern):
        return _Fit.MAYBE
    if not _is_same_name(pattern.head, argument.head):
        return _Fit.NO
    return _fit_lists(pattern.parts, argument.parts, bound, () if _NAME.fullmatch(pattern.head) else None)


def _may_be_same(one: Term, other: Term) -> bool:
    """Tell whether an enumerator may have a literal's value, or a type such as ``size_t`` be another integer type."""
    if one.sort is Sort.ENUMERATOR:
        return bool(_LITERAL.fullmatch(other.head))
    is_typedef = one.head.rpartition("::")[2] in INTEGER_TYPEDEFS
    return is_typedef and bool(other.head) and _INTEGER_WORDS.issuperset(other.head.split())


def _is_same_name(one: str, other: str) -> bool:
    """Compare two names. One that the site does not document may be the end of the other."""
    return one == other or one.endswith(f"::{other}") or other.endswith(f"::{one}")


def _has_parameters(term: Term) -> bool:
    return term.sort is Sort.PARAMETER or any(map(_has_parameters, term.parts))


def _is_general(term: Term) -> bool:
    is_operator = bool(term.parts) and not _NAME.fullmatch(term.head)
    return (term.sort is Sort.PARAMETER or is_operator) and all(map(_is_general, term.parts))


def _frozen(term: Term) -> Term:
    if term.sort is Sort.PARAMETER:
        return Term(f"some_{term.head}", tuple(map(_frozen, term.parts)))
    return term._replace(parts=tuple(map(_frozen, term.parts)))
