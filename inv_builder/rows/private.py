"""Rows that only our own lookup reads. Their data is in the display name."""

from collections.abc import Iterable

from inv_builder.model import Row

BASES = "invb:bases"
FRIEND = "invb:friend"
INLINE = "invb:inline"
MEMBERS = "invb:members"
SIGNATURE = "invb:signature"


def private_row(type_: str, name: str, address: str, values: Iterable[str]) -> Row:
    # MyST warns of two rows with one name whatever their types, hence the suffix.
    return Row(f"{name}:{type_.partition(':')[2]}", type_, address, ";".join(dict.fromkeys(values)), -1)


def read_private(rows: Iterable[Row], type_: str) -> dict[str, list[str]]:
    return {row.name.rpartition(":")[0]: row.display.split(";") for row in rows if row.type == type_}


def is_private(row: Row) -> bool:
    return row.type.startswith("invb:")
