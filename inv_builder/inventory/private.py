"""Rows that only our own lookup reads. Their data is in the display name."""

from collections.abc import Iterable

from inv_builder.core.model import HIDDEN, Row

ALIAS = "invb:alias"
BASES = "invb:bases"
INLINE = "invb:inline"
MEMBERS = "invb:members"
MODULE = "invb:module"
NAMESPACE = "invb:namespace"
PACKAGE = "invb:package"
PARTIAL = "invb:partial"
PYTHON = "invb:python"
TYPEDEF = "invb:typedef"
YIELDS = "invb:yields"

# Only for a doxylink entry.
FRIEND = "invb:friend"
LABEL = "invb:label"
OUTSIDE = "invb:outside"
SIGNATURE = "invb:signature"
STRUCT = "invb:struct"

TOP = "."  # among a package's modules, the site as a whole


def private_row(type_: str, name: str, address: str, values: Iterable[str] = ("-",)) -> Row:
    suffix = type_.removeprefix("invb")  # MyST warns of two rows with one name, whatever their types
    return Row(name + suffix, type_, address, ";".join(dict.fromkeys(values)), HIDDEN)


def subject_of(row: Row) -> str:
    """The name that a private row is about."""
    return row.name.rpartition(":")[0]


def read_private(rows: Iterable[Row], type_: str) -> dict[str, list[str]]:
    return {subject_of(row): row.display.split(";") for row in rows if row.type == type_}


def is_private(row: Row) -> bool:
    return row.type.startswith("invb:")


class Namespaces:
    """Tells namespaces from typedefs. Sphinx has one type for both."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._is_namespace: dict[tuple[str, str], bool] = {}
        for row in rows:
            if row.type in (NAMESPACE, TYPEDEF):
                self._is_namespace[subject_of(row), row.address] = row.type == NAMESPACE

    def __contains__(self, row: Row) -> bool:
        if row.type != "cpp:type":
            return False
        told = self._is_namespace.get((row.name, row.address))
        if told is None:
            # An inventory from 0.1 or from another tool does not say. Most namespaces have a page, and typedefs not.
            return "#" not in row.address
        return told
