"""What every reader of a Doxygen index takes and gives."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from inv_builder.core.model import MEMBERS, Kind, Path
from inv_builder.core.report import Report
from inv_builder.sources.base import Document


class Mention(NamedTuple):
    """What one index or page says about one thing. Another may know better."""

    path: Path
    kind: Kind
    address: str
    parameters: str | None = None  # as declared, with brackets; None where unknown
    unscoped: bool = False  # listed by a file or a group, which may have left its scope out
    language: str = ""  # only where the declaration itself shows it
    title: str = ""
    bases: tuple[str, ...] = ()  # as written
    members: tuple[str, ...] = ()  # the addresses that a file or a group lists
    target: str = ""  # what a typedef or a namespace alias stands for, as written
    template: tuple[str, ...] = ()  # the names of a template's parameters, those of the classes around it included
    header: tuple[str, ...] | None = None  # a class's own template parameters with their defaults; None where unknown
    type: str = ""  # of a variable or of a function's result, as a tag file has it
    is_declared_with_scope: bool = False  # by the block that documents it
    outside: Path = ()  # as written, for what a class lists and does not hold: a friend, or something related
    is_extra: bool = False  # a copy, or a name that the main index lacks: it gives way to any other

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def scope(self) -> Path:
        return self.path[:-1]

    @property
    def is_member(self) -> bool:
        """Not one with a page of its own, such as an enum in Java."""
        return self.kind in MEMBERS and "#" in self.address


@dataclass
class Context:
    """What the indexes before this one have shown."""

    report: Report
    scopes: Mapping[str, Path] = field(default_factory=dict)  # classes and namespaces, by the stem of their page


class Reader(NamedTuple):
    title: str
    recognises: Callable[[str], object]
    read: Callable[[Document, Context], Iterable[Mention]]
