"""What generators find (symbols) and what an inventory holds (rows)."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from enum import IntEnum, StrEnum, auto
from itertools import chain
from typing import NamedTuple, Protocol, TypeVar

from msgspec import Struct

NamePath = tuple[str, ...]  # a name's scopes and then the name, as in ("geo", "Circle", "area")


class Kind(StrEnum):
    """What sort of thing a symbol is."""

    MODULE = auto()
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
    METHOD = auto()
    FRIEND_FUNCTION = auto()
    FRIEND_CLASS = auto()
    VARIABLE = auto()
    PROPERTY = auto()
    MACRO = auto()

    # What an index says when it cannot be more exact.
    RECORD = auto()  # a class, struct or union
    MEMBER = auto()  # any member

    # Only says that the namespace at its path is inline.
    INLINE = auto()

    # Only says that Python bindings give this name to the function at its address.
    PYTHON_NAME = auto()

    # Only says that its targets, which are modules, are also imported by this name.
    PACKAGE = auto()

    # These become labels.
    FILE = auto()
    GROUP = auto()
    PAGE = auto()
    SECTION = auto()
    CPP_MODULE = auto()

    # A generator settles or drops these before it hands its symbols on.
    FRIEND = auto()  # a friend function or class
    DIRECTORY = auto()
    LITERAL = auto()  # an object type that has no name
    RE_EXPORT = auto()


RECORDS = frozenset({Kind.CLASS, Kind.STRUCT, Kind.UNION, Kind.RECORD})
SCOPES = RECORDS | {Kind.NAMESPACE}
FUNCTIONS = frozenset({Kind.FUNCTION, Kind.FRIEND_FUNCTION})
ENUMERATORS = frozenset({Kind.ENUMERATOR, Kind.SCOPED_ENUMERATOR})
FRIENDS = frozenset({Kind.FRIEND, Kind.FRIEND_FUNCTION, Kind.FRIEND_CLASS})
MEMBERS = FUNCTIONS | ENUMERATORS | FRIENDS | {Kind.ENUM, Kind.TYPEDEF, Kind.VARIABLE, Kind.MACRO, Kind.MEMBER}
LABELS = frozenset({Kind.FILE, Kind.GROUP, Kind.PAGE, Kind.SECTION, Kind.CPP_MODULE})


class Text(IntEnum):
    """How much a page says about a thing. Of several entries with one name, the lowest comes first."""

    SOME = 0  # or that is not known
    EMPTY = 1  # it has an entry of its own, with no text
    BARE = 2  # only its name is listed


class Symbol(Struct, frozen=True, gc=False):
    """One documented thing under one of its names, with nothing left to work out."""

    path: NamePath  # for a file, its folders and its name; for any other label, its id
    kind: Kind
    address: str  # relative to the site's root
    domains: tuple[str, ...] = ()  # the Sphinx domains of its language; a label has none
    identity: str = ""  # opaque, and the same wherever one declaration is documented
    parameters: str | None = None  # as declared, with brackets; None where unknown
    bases: tuple[NamePath, ...] = ()
    targets: tuple[NamePath, ...] = ()  # the type that a typedef stands for; in TypeScript, all whose members it has
    is_unindexed: bool = False  # the site's main index does not have this name
    has_static_twin: bool = False  # an instance member whose name a static member has too
    written_types: tuple[str, ...] = ()  # what a typedef stands for, a class's bases, or the result of an operator->
    header: tuple[str, ...] | None = None  # its template parameters, such as T and N=3; None where unknown
    starts_with_value: bool = False  # a function's template parameters do, as in template<int I>
    further_bases: tuple[str, ...] = ()  # those that only its page names, with their template arguments
    lineage: tuple[NamePath, ...] = ()  # its bases from the nearest on, if each derives from the next and none says so
    true_name: NamePath = ()  # of a friend or a related function, which its class only lists
    text: Text = Text.SOME
    shared_name: NamePath = ()  # a name that other things have too, so that it is ambiguous
    ignores_case: bool = False  # as Fortran does
    original: str = ""  # the address of another entry for the same thing, which this one repeats

    # For labels.
    title: str = ""
    spare_name: str = ""  # taken if another label has the same name
    members: tuple[str, ...] = ()  # the addresses of what a file or a group holds

    @property
    def priority(self) -> int:
        """The priority of its rows."""
        return BARE if self.text is Text.BARE else 1


HIDDEN = -1  # the priority of a row that Sphinx's search leaves out
BARE = 2  # that of a name without documentation, which Sphinx calls unimportant


class Row(Struct, frozen=True, order=True, gc=False):
    """One line of an inventory."""

    name: str
    type: str  # such as "cpp:class"
    address: str
    display: str = "-"
    priority: int = 1

    @property
    def domain(self) -> str:
        """The Sphinx domain, such as ``cpp``."""
        return self.type.partition(":")[0]


class Description(NamedTuple):
    """What a page says about the thing at one of its anchors."""

    text: str = ""  # the first paragraph of its documentation
    signature: str = ""  # as the page shows it, where a symbol has no parameters
    type: str = ""  # of a value or of a function, as docs/inventory.md describes it

    def completed_by(self, other: "Description") -> "Description":
        """Return this description, with its empty parts taken from another."""
        return Description(self.text or other.text, self.signature or other.signature, self.type or other.type)


class Project(NamedTuple):
    """The name and the version of what a site documents."""

    name: str = ""
    version: str = ""


class Inventory(NamedTuple):
    """The content of an ``objects.inv``."""

    project: str
    version: str
    rows: list[Row]


ALL_PAGES = "*"  # in the place of one page of an outline
ANY_LABEL = "#"  # in the place of a name, for the pages that no row leads to and that may have labels


class Holds(IntEnum):
    """What a page may show that no other file of its site does. Each includes those before it."""

    MEMBERS = 0  # of its subject
    FUNCTIONS = 1  # and all else in a namespace that has no page of its own
    PAGES = 2  # the links to further ones


class BlindSpot(NamedTuple):
    """What a lost page may have documented, as far as its address tells.

    Without ``namespacegeo.html``, any function of ``geo`` may be missing, so no short name is certain.
    """

    subject: str  # the last part of its name, in lower case
    holds: int  # one of Holds


class Outline(NamedTuple):
    """How far a site has been read, and where to look for more than the addresses of its rows tell."""

    read: frozenset[str] | None  # the pages that were asked for, or None if all were
    extra_pages: Mapping[str, Sequence[str]]  # to read for a name such as geo::blur, beside those of its rows
    prose: Sequence[str]  # the pages that have most labels
    groups: Sequence[str]  # the largest first
    lost: Mapping[str, str]  # the pages with rows or blind spots that could not be had, each with the name of its file
    lacks_names: bool = False  # the pages show that the indexes do
    blind_spots: Mapping[str, BlindSpot] = {}  # by each lost page for which the indexes cannot stand in
    is_small: bool = False  # so that all pages are read as soon as one reference has no link

    def was_asked_for(self, page: str) -> bool:
        """Tell whether a page has been requested, whether or not it came."""
        return self.read is None or page in self.read

    def has_seen(self, page: str) -> bool:
        """Tell whether a page has been read."""
        return self.was_asked_for(page) and page not in self.lost


WHOLE_SITE = Outline(None, {}, [], [], {})


class NameLists(NamedTuple):
    """The URLs of a site's files that change when it gains a name. Asking for those is cheaper than asking for all."""

    general: Sequence[str] = ()
    by_initial: Mapping[str, str] = {}  # those that have only the names with one first letter, in lower case
    have_members: bool = False  # else a new member shows only on the page of its scope


class _HasKind(Protocol):
    @property
    def kind(self) -> Kind: ...


_Thing = TypeVar("_Thing", bound=_HasKind)
_Item = TypeVar("_Item")
_Key = TypeVar("_Key", bound=Hashable)


def of_kind(things: Iterable[_Thing], *kinds: Kind) -> list[_Thing]:
    """Return those of the things that are of one of the kinds."""
    wanted = set(kinds)
    return [thing for thing in things if thing.kind in wanted]


def grouped(items: Iterable[_Item], key_of: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    """Return the items by their keys, each group in the order in which its items came."""
    groups: defaultdict[_Key, list[_Item]] = defaultdict(list)
    for item in items:
        groups[key_of(item)].append(item)
    return dict(groups)


def flattened(lists: Iterable[Iterable[_Item]]) -> list[_Item]:
    """Return the items of several lists as one."""
    return list(chain.from_iterable(lists))
