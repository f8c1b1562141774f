"""What every reader of a TypeDoc index gives."""

from typing import NamedTuple

from inv_builder.core.model import Kind, Path

CLASS_MEMBERS = (Kind.METHOD, Kind.PROPERTY)
OBJECTS = (Kind.VARIABLE, Kind.TYPEDEF)  # the members of their object types get rows
TYPED = (*OBJECTS, Kind.PROPERTY)
LITERAL = "__type"  # what TypeDoc calls an object type that has no name
WRAPPERS = ("NonNullable", "Partial", "Readonly", "Required")  # generic types that keep their argument's members


class Lender(NamedTuple):
    """A declaration whose members another has: ``Kiln``, for ``const kiln: Kiln`` and for ``type Pot = Kiln``."""

    path: Path
    is_typeof: bool = False  # the class itself, and not an instance


def can_lend(kind: Kind, is_typeof: bool) -> bool:
    """The value of an enum has none of the enum's members."""
    if is_typeof:
        return kind not in CLASS_MEMBERS
    return kind in (Kind.CLASS, Kind.TYPEDEF)


class Declaration(NamedTuple):
    path: Path
    kind: Kind
    address: str
    is_static: bool | None = None  # None where the source does not say
    target: Path = ()  # what a re-export exports, where known
    lenders: tuple[Lender, ...] = ()
    has_static_twin: bool = False

    @property
    def name(self) -> str:
        return self.path[-1]
