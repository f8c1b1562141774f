"""What a block of code uses, as plain data that does not depend on any site."""

from collections.abc import Mapping
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from inv_builder.core.model import Path


class Usage(Enum):
    """What the code does with a name."""

    TYPE = auto()
    CALL = auto()
    VALUE = auto()
    ANY = auto()  # the syntax does not tell
    FILE = auto()  # in an #include


class Argument(NamedTuple):
    """A template argument or a variable's type. Its text is ``before``, the full form of ``name``, and ``after``."""

    before: str
    name: "Name | None" = None
    after: str = ""


class Part(NamedTuple):
    """One part of a qualified name."""

    word: str
    arguments: tuple[Argument, ...] | None = None


class Name(NamedTuple):
    """A name, with all that its meaning depends on. In JavaScript, its first part is a package."""

    parts: tuple[Part, ...]
    usage: Usage = Usage.ANY
    opened: tuple[Path, ...] | None = None  # the namespaces that are open, as written; None if it starts at the top
    classes: tuple["Name", ...] = ()  # whose members need no qualifier there
    owner: "Name | None" = None  # the type of the variable whose member this is
    is_behind_pointer: bool = False  # that type is a pointer or a pointer class, and the member is of what it points to
    argument_count: int | None = None  # of a call, if that is certain

    @property
    def words(self) -> Path:
        """The parts without their template arguments."""
        return tuple(part.word for part in self.parts)


class Span(NamedTuple):
    """A stretch of code, from its start up to its end."""

    start: int
    end: int


class Use(NamedTuple):
    """A name at one place in the code."""

    name: Name
    spans: tuple[Span, ...]  # of its last words, which one link may cover


class BroughtIn(NamedTuple):
    """What earlier blocks of a page have brought in: namespaces, and single names under their local spellings."""

    opened: tuple[Path, ...] = ()
    names: Mapping[str, Name] = MappingProxyType({})


class NamesRead(NamedTuple):
    """What a reader has found in a block."""

    uses: list[Use]  # with their places as offsets in the bytes of the code
    context: BroughtIn  # for the next block
