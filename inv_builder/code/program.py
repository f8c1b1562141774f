"""The expressions of a page's code, as plain data that does not depend on any site.

An expression refers to others by their numbers, so no chain of calls makes a deep structure. ``Tug t; t.pull();`` is:

=  ==========================
1  ``Word("Tug")``
2  ``Value(1)``
3  ``Member(2, "pull", ".")``
4  ``Call(3, ())``
=  ==========================
"""

from enum import IntEnum, auto
from typing import NamedTuple

from msgspec import Struct

from inv_builder.core.model import NamePath

Ref = int  # the number of an expression in its program
Refs = tuple[Ref, ...]

UNREAD: Ref = 0  # stands for any expression of which nothing can be known


class Usage(IntEnum):
    """What the code does with a name."""

    TYPE = auto()
    CALL = auto()
    VALUE = auto()
    SCOPE = auto()  # it qualifies another
    ANY = auto()  # the syntax does not tell


class Expression(Struct, frozen=True, gc=False):
    """Something that has a value or names a type. This class itself stands for one that is not known."""


class Word(Expression, frozen=True):
    """A name that the code does not declare."""

    word: str
    usage: Usage
    arguments: Refs | None = None  # of a template
    opened: tuple[NamePath, ...] | None = None  # the namespaces that are open, as written; None if it starts at the top
    classes: Refs = ()  # whose members need no qualifier there


class Member(Expression, frozen=True):
    """A name after a dot, an arrow or ``::``."""

    holder: Ref
    word: str
    sign: str
    usage: Usage
    arguments: Refs | None = None  # of a template


class File(Expression, frozen=True):
    """The path in an ``#include``."""

    path: NamePath


class Package(Expression, frozen=True):
    """What an import reads from."""

    name: str


class Linked(Expression, frozen=True):
    """A name in one of a site's own signatures, with the link that it has there."""

    word: str
    link: str


class Compound(Expression, frozen=True):
    """A type that the language builds, such as ``int`` with no parts, or a pointer with one."""

    head: str
    parts: Refs = ()


class Value(Expression, frozen=True):
    """A value of a type."""

    type: Ref


class Call(Expression, frozen=True):
    """A call of a function or of a constructor."""

    callee: Ref
    arguments: Refs | None  # None if their number is not certain
    type_arguments: Refs = ()
    is_new: bool = False


class Operation(Expression, frozen=True):
    """An operator with its operands. Some have no sign in the code: ``for`` gives what a loop gets from a range."""

    operator: str
    operands: Refs


class Either(Expression, frozen=True):
    """One of several values, as a variable has that is assigned more than once."""

    choices: Refs


class TypeParameter(NamedTuple):
    """A parameter such as ``T extends Tray = BigTray``."""

    name: str
    constraint: Ref
    default: Ref


class Function(Expression, frozen=True):
    """A function, or its type."""

    result: Ref
    parameters: Refs = ()
    type_parameters: tuple[TypeParameter, ...] = ()


class CallbackParameter(Expression, frozen=True):
    """A parameter that states no type, of a function that is passed to another."""

    callee: Ref
    earlier_arguments: Refs  # those before the function
    position: int


class OwnClass(Expression, frozen=True):
    """A class, an interface or an object that the code declares."""

    bases: Refs
    members: tuple[tuple[str, Ref], ...]
    assigned: tuple[tuple[str, Ref], ...] = ()  # fields that it only assigns to, which may well be a base's


class Quoted(Expression, frozen=True):
    """A qualified name in inline code, which links as it would in a role."""

    text: str


class QuotedWord(Expression, frozen=True):
    """A lone word in inline code."""

    word: str
    has_brackets: bool
    readings: Refs  # what it would be in a block, as each kind of thing that it may be


class Program:
    """A list of expressions, in which equal ones are kept once."""

    def __init__(self) -> None:
        self.expressions = [Expression()]
        self._refs: dict[Expression, Ref] = {}

    def add(self, expression: Expression) -> Ref:
        """Return an expression's number."""
        ref = self._refs.setdefault(expression, len(self.expressions))
        if ref == len(self.expressions):
            self.expressions.append(expression)
        return ref

    def reserve(self) -> Ref:
        """Return a number for an expression that is needed before it is complete, as a class is by its own methods."""
        self.expressions.append(self.expressions[UNREAD])
        return len(self.expressions) - 1

    def fill(self, ref: Ref, expression: Expression) -> None:
        """Give a reserved number its expression."""
        self.expressions[ref] = expression


class Use(NamedTuple):
    """A word in the code that may get a link."""

    start: int
    end: int
    ref: Ref
    is_qualified: bool = False  # it follows a dot or ``::`` right after the word before
