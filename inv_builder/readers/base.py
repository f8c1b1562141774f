"""What every reader takes and gives."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from inv_builder.model import Path, Symbol
from inv_builder.report import Report


class Document(NamedTuple):
    text: str
    path: str  # its address in the site, against which its links are followed
    name: str  # how messages call it


@dataclass
class Context:
    """What the indexes before this one have shown."""

    report: Report
    scopes: Mapping[str, Path] = field(default_factory=dict)  # classes and namespaces, by the stem of their page
    known: Container[str] = frozenset()  # addresses


class Reader(NamedTuple):
    title: str
    recognises: Callable[[str], object]
    read: Callable[[Document, Context], Iterable[Symbol]]


class Project(NamedTuple):
    name: str = ""
    version: str = ""
