"""The private rows that only doxylink's way of breaking ties needs. They are too many for every inventory."""

from collections.abc import Iterator

from inv_builder.core.model import LABELS, Kind, Row, Symbol, of_kind
from inv_builder.inventory.labels import label_names
from inv_builder.inventory.private import FRIEND, LABEL, OUTSIDE, STRUCT, private_row


def doxylink_rows(symbols: list[Symbol]) -> Iterator[Row]:
    """Yield the rows that tell friends, structs, labels and unindexed names apart."""
    for friend in of_kind(symbols, Kind.FRIEND_CLASS):
        yield private_row(FRIEND, "::".join(friend.path), friend.address)
    own = {symbol.path for symbol in symbols if not symbol.is_unindexed}
    for symbol in symbols:
        if symbol.domains and symbol.path not in own:
            yield private_row(OUTSIDE, "::".join(symbol.path), symbol.address)
    for struct in of_kind(symbols, Kind.STRUCT):
        yield private_row(STRUCT, "::".join(struct.path), struct.address)
    for label, label_name in label_names(of_kind(symbols, *LABELS)).items():
        if label.kind is not Kind.SECTION:  # doxylink knows none
            yield private_row(LABEL, label_name.given, label.address, [label.path[-1]])
