"""What every reader of a TypeDoc index gives."""

from typing import NamedTuple

from inv_builder.core.model import Kind, Path

CLASS_MEMBERS = (Kind.METHOD, Kind.PROPERTY)
LITERAL = "__type"  # what TypeDoc calls an object type that has no name


class Declaration(NamedTuple):
    path: Path
    kind: Kind
    address: str
    is_static: bool = False  # false too where the index does not say
    target: Path = ()  # what a re-export exports, where known
    has_static_twin: bool = False

    @property
    def name(self) -> str:
        return self.path[-1]
