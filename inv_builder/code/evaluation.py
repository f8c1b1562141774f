"""What the evaluations of both languages share: a meaning for each expression, which is worked out once."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from inv_builder.code.program import Expression, OwnClass, Quoted, QuotedWord, Ref
from inv_builder.core.model import Row
from inv_builder.lookup.names.cpp import Place
from inv_builder.lookup.names.terms import UNKNOWN, Term

if TYPE_CHECKING:
    from inv_builder.code.inline import InlineNames

_DEEPEST = 48  # expressions that wait for one another
_LARGEST_TYPE = 1000  # parts. Each of a row of typedefs can double a type's size.
_MOST_OWN_BASES = 16
_OWN = "own "  # the start of a type's head, before the number of the class


class Meaning(NamedTuple):
    """What an expression is, and what its last word links to."""

    row: Row | None = None
    type: Term = UNKNOWN  # of its value, or the one that it names
    is_type: bool = False
    is_scope: bool = False  # one link covers it together with a name that it qualifies
    places: tuple[Place, ...] = ()  # what it names in C++
    overloads: int = 1  # how many fit a call equally well. The row is the first of them.
    lacking: str = ""  # the full name, if its scope is a site's and the site does not have it
    cause: str = ""  # why a name that starts in a site gets no link


NOTHING = Meaning()

Gate = Callable[[Meaning], bool]  # is shown each meaning right after its lookups, and tells whether it may stand


class Lineage(NamedTuple):
    """A type, taken apart into the code's own classes and the other types that those derive from."""

    own: list[OwnClass]
    outside: list[Term]


class Evaluation(ABC):
    """The meanings of one program's expressions."""

    def __init__(self, expressions: Sequence[Expression], gate: Gate | None, inline: "InlineNames | None") -> None:
        self._inline = inline
        self._expressions = expressions
        self._gate = gate
        self._meanings: dict[Ref, Meaning] = {}
        self._depth = 0

    def meaning(self, ref: Ref) -> Meaning:
        """Return what an expression means. One that depends on itself is not known."""
        meaning = self._meanings.get(ref)
        if meaning is not None:
            return meaning
        if self._depth > _DEEPEST:
            return NOTHING
        self._meanings[ref] = NOTHING
        self._depth += 1
        expression = self._expressions[ref]
        if self._inline and isinstance(expression, Quoted):
            meaning = self._inline.qualified(expression.text)
        elif self._inline and isinstance(expression, QuotedWord):
            meaning = self._inline.lone(expression, map(self.meaning, expression.readings))
        else:
            meaning = self._evaluate(expression, ref)
        self._depth -= 1
        if meaning.type.parts and _is_too_large(meaning.type):
            meaning = meaning._replace(type=UNKNOWN, places=())
        if self._gate and not self._gate(meaning):
            meaning = NOTHING
        self._meanings[ref] = meaning
        return meaning

    @abstractmethod
    def _evaluate(self, expression: Expression, ref: Ref) -> Meaning:
        """Work out one expression's meaning from those of its parts."""

    def _types(self, refs: Iterable[Ref]) -> tuple[Term, ...]:
        return tuple(self.meaning(ref).type for ref in refs)

    def _lineage(self, type_: Term) -> Lineage:
        lineage = Lineage([], [])
        pending = [type_]
        for each in pending:
            if not is_own(each):
                lineage.outside.append(each)
            elif len(lineage.own) == _MOST_OWN_BASES:
                lineage.outside.append(UNKNOWN)
            else:
                class_ = self._expressions[int(each.head.removeprefix(_OWN))]
                assert isinstance(class_, OwnClass)
                lineage.own.append(class_)
                pending += each.parts
        return lineage


def own_type(class_: Ref, bases: tuple[Term, ...]) -> Term:
    """Return the type of one of the code's own classes."""
    return Term(f"{_OWN}{class_}", bases)


def is_own(type_: Term) -> bool:
    """Tell whether the code declares a type. Its parts are then its bases."""
    return type_.head.startswith(_OWN)


def member_named(word: str, members: Iterable[tuple[str, Ref]]) -> Ref | None:
    """Return the one among a class's own members that has this name."""
    return next((ref for name, ref in members if name == word), None)


def without_type(holder: Meaning) -> Meaning:
    """Return the meaning of a member of something whose type is not known."""
    if holder.row is None:
        return NOTHING
    return Meaning(cause=f"the site does not state a type with documented members for {holder.row.name}")


def _is_too_large(type_: Term) -> bool:
    parts = [type_]
    for part in parts:
        parts += part.parts
        if len(parts) > _LARGEST_TYPE:
            return True
    return False
