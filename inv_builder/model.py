"""What readers find (symbols) and what an inventory holds (rows)."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

Path = tuple[str, ...]


class Kind(StrEnum):
    NAMESPACE = auto()
    CLASS = auto()
    STRUCT = auto()
    UNION = auto()
    CONCEPT = auto()
    ENUM = auto()
    ENUMERATOR = auto()
    SCOPED_ENUMERATOR = auto()
    TYPEDEF = auto()
    FUNCTION = auto()
    FRIEND_FUNCTION = auto()
    FRIEND_CLASS = auto()
    VARIABLE = auto()
    MACRO = auto()

    # What an index says when it cannot be more exact.
    RECORD = auto()  # a class, struct or union
    FRIEND = auto()  # a friend function or class
    MEMBER = auto()  # any member

    # Only says that the namespace at its path is inline.
    INLINE = auto()

    FILE = auto()
    DIRECTORY = auto()
    GROUP = auto()
    PAGE = auto()
    SECTION = auto()
    MODULE = auto()

    # TypeScript alone.
    METHOD = auto()
    PROPERTY = auto()
    LITERAL = auto()
    REFERENCE = auto()


RECORDS = frozenset({Kind.CLASS, Kind.STRUCT, Kind.UNION, Kind.RECORD})
SCOPES = RECORDS | {Kind.NAMESPACE}
FUNCTIONS = frozenset({Kind.FUNCTION, Kind.FRIEND_FUNCTION})
ENUMERATORS = frozenset({Kind.ENUMERATOR, Kind.SCOPED_ENUMERATOR})
FRIENDS = frozenset({Kind.FRIEND, Kind.FRIEND_FUNCTION, Kind.FRIEND_CLASS})
MEMBERS = FUNCTIONS | ENUMERATORS | FRIENDS | {Kind.ENUM, Kind.TYPEDEF, Kind.VARIABLE, Kind.MACRO, Kind.MEMBER}
LABELS = frozenset({Kind.FILE, Kind.GROUP, Kind.PAGE, Kind.SECTION, Kind.MODULE})


class Symbol(NamedTuple):
    """One documented thing. The path of a file is its folders and its name; that of a page is its id."""

    path: Path
    kind: Kind
    address: str  # relative to the site's root
    parameters: str | None = None  # as declared, with brackets; None where unknown
    unscoped: bool = False  # listed by a file or a group, which may have left its scope out
    language: str = ""  # only where the declaration itself shows it
    title: str = ""
    bases: tuple[str, ...] = ()
    members: tuple[str, ...] = ()  # the addresses that a file or a group lists
    static: bool | None = None
    target: Path = ()  # what a re-export exports


def of_kind(symbols: Iterable[Symbol], *kinds: Kind) -> list[Symbol]:
    wanted = set(kinds)
    return [symbol for symbol in symbols if symbol.kind in wanted]


class Row(NamedTuple):
    name: str
    type: str  # such as "cpp:class"
    address: str
    display: str = "-"
    priority: int = 1


class Inventory(NamedTuple):
    project: str
    version: str
    rows: list[Row]
