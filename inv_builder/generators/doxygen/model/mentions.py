"""The mention, which every reader gives, and the words for kinds that Doxygen's XML formats share."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from inv_builder.core.model import MEMBERS, SCOPES, Kind, NamePath, Text
from inv_builder.core.report import Report
from inv_builder.sources.base import Document

COMPOUND_KINDS = {
    **dict.fromkeys(["class", "interface", "protocol", "category", "exception", "service", "singleton"], Kind.CLASS),
    **dict.fromkeys(["namespace", "package"], Kind.NAMESPACE),
    **dict.fromkeys(["page", "example", "requirements"], Kind.PAGE),
    **dict.fromkeys(["struct", "type"], Kind.STRUCT),
    "union": Kind.UNION,
    "concept": Kind.CONCEPT,
    "enum": Kind.ENUM,
    "file": Kind.FILE,
    "group": Kind.GROUP,
    "module": Kind.CPP_MODULE,
    "requirement": Kind.SECTION,
    "dir": Kind.DIRECTORY,
}
MEMBER_KINDS = {
    **dict.fromkeys(["function", "signal", "slot", "dcop", "prototype"], Kind.FUNCTION),
    **dict.fromkeys(["variable", "property", "event"], Kind.VARIABLE),
    **dict.fromkeys(["enumeration", "enum"], Kind.ENUM),
    "enumvalue": Kind.ENUMERATOR,
    "typedef": Kind.TYPEDEF,
    "define": Kind.MACRO,
    "friend": Kind.FRIEND,
}
FORTRAN = "fortran"  # as a mention's language
QUALIFIED = SCOPES | {Kind.ENUM, Kind.CONCEPT}  # the compounds whose names have scopes


class Mention(Struct, frozen=True, gc=False):
    """What one index or page says about one thing. Another may know better."""

    path: NamePath
    kind: Kind
    address: str
    parameters: str | None = None  # as declared, with brackets; None where unknown
    unscoped: bool = False  # listed by a file or a group, which may have left its scope out
    language: str = ""  # only where the declaration itself shows it
    title: str = ""
    bases: tuple[str, ...] = ()  # as written
    instance_bases: tuple[tuple[str, str], ...] = ()  # those of a template's instances, each after its instance
    further_bases: tuple[str, ...] = ()  # direct or not, as its page names them above what it inherits
    lineage: tuple[NamePath, ...] = ()  # from the nearest base on, if its page draws them as one chain
    members: tuple[str, ...] = ()  # the addresses that a file or a group lists
    target: str = ""  # what a typedef or a namespace alias stands for, as written
    template: tuple[str, ...] = ()  # the names of a template's parameters, those of the classes around it included
    header: tuple[str, ...] | None = None  # a class's own template parameters with their defaults; None where unknown
    starts_with_value: bool = False  # a function's template parameters do, as in template<int I>
    type: str = ""  # of a variable or of a function's result, where a reader keeps it
    suffix: str = ""  # what a tag file has after the name of a variable or a macro, such as [3]
    within: NamePath = ()  # the fields of unnamed structs that lie between its page's subject and it
    is_stated: bool = False  # a listing or a comment gives its full name
    is_declared_with_scope: bool = False  # by the block that documents it
    outside: NamePath = ()  # as written, for what a class lists and does not hold: a friend, or something related
    is_unindexed: bool = False  # only a page or a lesser index has it, and the site's main index does not
    text: Text = Text.SOME
    is_second_name: bool = False  # it is documented under another name, as an inherited member or a friend is

    @property
    def name(self) -> str:
        """The last part of its path."""
        return self.path[-1]

    @property
    def scope(self) -> NamePath:
        """Its path without the last part."""
        return self.path[:-1]

    @property
    def is_member(self) -> bool:
        """Whether it is an anchor on another thing's page. An enum in Java has a page of its own, and so is not."""
        return self.kind in MEMBERS and "#" in self.address


@dataclass
class IndexContext:
    """What the indexes before this one have shown."""

    report: Report
    scopes: Mapping[str, NamePath] = field(default_factory=dict)  # classes and namespaces, by the stem of their page
    known_scopes: Container[NamePath] = ()  # the same, by their names


class IndexReader(NamedTuple):
    """One kind of index: its name for the summary, how to recognise its text, and how to read it."""

    title: str
    recognises: Callable[[str], object]
    read: Callable[[Document, IndexContext], Iterable[Mention]]


def kind_of_friend(parameters: str | None) -> Kind:
    """Tell a friend function from a friend class, which has no parameters."""
    if parameters:
        return Kind.FRIEND_FUNCTION
    return Kind.FRIEND_CLASS
