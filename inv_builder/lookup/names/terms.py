"""Template arguments as trees, in which each parameter and typedef is replaced by what it stands for."""

import re
from collections.abc import Callable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from inv_builder.spelling.brackets import Group, Item, between_commas, nest, verbatim
from inv_builder.spelling.names import compact
from inv_builder.spelling.parameters import unscoped_words
from inv_builder.spelling.types import FUNDAMENTAL, QUALIFIERS

NAME = re.compile(r"(?:::)?\w+(?:::\w+)*")
LITERAL = re.compile(r"(?P<value>-?\d+|true|false|nullptr|'.+')[uUlL]*")
PACK = ","  # the head of the term that holds all the arguments of a pack

_SUFFIXES = ("*", "&", "&&", "...", *QUALIFIERS)
_KEYWORDS = ("typename", "class", "struct", "union", "enum", "template")
_LONGEST_TYPE = 32  # tokens on one level


class Sort(IntEnum):
    """How far a term is known."""

    FIXED = auto()  # a type, a literal, or an operator such as *
    PARAMETER = auto()  # in a pattern, where it matches anything
    MAYBE_PARAMETER = auto()  # a name that the site does not document, in a pattern whose parameters are unknown
    ENUMERATOR = auto()
    COMPUTED = auto()  # only a compiler could tell what it is: N + 1, enable_if_t<...>, a constant


Bindings = tuple[tuple[str, "Term"], ...]  # template parameters, each with its argument


class Term(NamedTuple):
    """A type or a template argument, as a tree. ``const Pen*`` has the head ``*``, and ``const Pen`` as its part.

    The head of a type that the site documents is its full name, and starts with ``::``.
    """

    head: str
    parts: tuple["Term", ...] = ()
    sort: Sort = Sort.FIXED
    path: tuple[str, ...] = ()  # of a documented type
    outer: Bindings = ()  # those of the templates that it is nested in


UNKNOWN = Term("?", sort=Sort.COMPUTED)


class Step(NamedTuple):
    """One part of a qualified name. An empty one starts a name that is written with a leading ``::``."""

    name: str
    arguments: tuple[Term, ...] | None = None


class TermReader:
    """Turns the text of arguments into terms. ``term_of_name`` knows what the names in them mean."""

    def __init__(self, term_of_name: Callable[[Sequence[Step]], Term]) -> None:
        self._term_of_name = term_of_name

    def read(self, text: str) -> Term:
        """Return the term for one type or value."""
        return self._term(nest(text))

    def step(self, component: str) -> Step:
        """Read a name with its arguments, such as ``Vec<float,1>``."""
        name, bracket, _ = component.partition("<")
        if not bracket or not name.removeprefix("~").isidentifier() or name == "operator":
            return Step(component)
        last = (nest(component) or [""])[-1]
        return Step(name, self._terms(last) if isinstance(last, Group) else (UNKNOWN,))

    def steps(self, text: str) -> list[Step]:
        """Read a qualified name. Anything else, such as a pointer, gives no steps."""
        items = [item for item in nest(text) if item not in (*_KEYWORDS, *QUALIFIERS)]
        return self._steps(items)

    def _steps(self, items: list[Item]) -> list[Step]:
        steps = [Step("")]
        for item in items:
            name, arguments = steps[-1]
            if item == "::":
                steps.append(Step(""))
            elif isinstance(item, str) and item.isidentifier() and not name:
                steps[-1] = Step(item)
            elif isinstance(item, Group) and item.opener == "<" and name and arguments is None:
                steps[-1] = Step(name, self._terms(item))
            else:
                return []
        return steps if steps[-1].name else []

    def _terms(self, group: Group) -> tuple[Term, ...]:
        terms: list[Term] = []
        for items in between_commas(group) if group.items else ():
            term = self._term(items)
            is_expanded_pack = term.head == "..." and term.parts and term.parts[0].head == PACK
            terms += term.parts[0].parts if is_expanded_pack else [term]
        return tuple(terms)

    def _term(self, items: list[Item]) -> Term:
        items = [item for item in items if item not in _KEYWORDS]
        text = compact(verbatim(items))
        if literal := LITERAL.fullmatch(text):
            return Term(literal["value"])
        if len(items) > _LONGEST_TYPE:
            return Term(text, sort=Sort.COMPUTED)
        if len(items) > 1 and (compound := self._compound(items)):
            return compound
        if all(isinstance(item, str) and item in FUNDAMENTAL for item in items):
            return Term(" ".join(unscoped_words(text)))
        if steps := self._steps(items):
            return self._term_of_name(steps)
        return Term(text, sort=Sort.COMPUTED)

    def _compound(self, items: list[Item]) -> Term | None:
        """Read a pointer, a reference, a pack, a constant, an array or a function."""
        match items:
            case [*inner, str(suffix)] if suffix in _SUFFIXES:
                return _applied(suffix, self._term(inner))
            case [*element, Group("[") as bounds]:
                return self._with_list("[]", element, bounds)
            case ["decltype" | "sizeof", *_]:
                return None
            case [*result, Group("(") as pointer, Group("(") as parameters] if result:
                head = "(::*)" if "::" in pointer.items else compact(verbatim([pointer]))
                return self._with_list(f"{head}()", result, parameters)
            case [*result, Group("(") as parameters]:
                return self._with_list("()", result, parameters)
            case [str(qualifier), *inner] if qualifier in QUALIFIERS:
                return _applied(qualifier, self._term(inner))
        return None

    def _with_list(self, head: str, first: list[Item], others: Group) -> Term:
        return Term(head, (self._term(first), *self._terms(others)))


def _applied(operator: str, operand: Term) -> Term:
    """Return a type with a pointer, a qualifier or the like. What is constant already stays as it is."""
    if operator in QUALIFIERS and operand.head == operator:
        return operand
    return Term(operator, (operand,))


def without_qualifiers(term: Term) -> Term:
    """Return a type without its outermost ``const`` and ``volatile``."""
    while term.head in QUALIFIERS and term.parts:
        term = term.parts[0]
    return term


def spelled(steps: Sequence[Step]) -> str:
    """Return a name without its arguments."""
    return "::".join(step.name for step in steps).removeprefix("::")
