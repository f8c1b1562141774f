"""Rows for pages, groups, sections and files. Sphinx ignores the case of a label."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.core.addresses import page_of
from inv_builder.core.model import BARE, HIDDEN, LABELS, Kind, NamePath, Row, Symbol, of_kind
from inv_builder.inventory.private import CONFLICT, FILE, MEMBERS, SHADOWED, SPELLING, YIELDS, private_row


def label_rows(symbols: list[Symbol], declarations: list[Row]) -> list[Row]:
    """Return each label's row, and the private rows that say what a file or a group holds."""
    contents = _Contents(symbols, declarations)
    names = label_names(of_kind(symbols, *LABELS))
    rows = list(_spelling_rows(names))
    for label, name in names.items():
        title = label.title or name.wanted
        rows.append(Row(name.given, "std:label", label.address, title, HIDDEN))
        if label.kind is Kind.FILE:
            path = "/".join(label.path)
            rows.append(private_row(FILE, name.given, label.address, [path]))
        if label.is_unindexed:
            rows.append(private_row(YIELDS, name.given, label.address))
        if label.members:
            rows += contents.rows_for(label, name.given)
    return rows


class _Contents:
    """Makes the rows that say what files and groups hold."""

    def __init__(self, symbols: list[Symbol], declarations: list[Row]) -> None:
        conflicts = [symbol for symbol in symbols if symbol.shared_name]
        self._shared_names = {conflict.address: conflict.shared_name[-1] for conflict in conflicts}
        self._row_at: dict[str, Row] = {}
        self._first_addresses: dict[tuple[str, str], str] = {}  # by name and type
        for row in declarations:
            if row.priority == HIDDEN:
                continue
            self._first_addresses.setdefault((row.name, row.type), row.address)
            # Later rows spell an overload out, and so say more. A bare enumerator only borrows its enum's address.
            if row.priority != BARE or self._row_at.get(row.address, row).priority == BARE:
                self._row_at[row.address] = row

    def rows_for(self, label: Symbol, label_name: str) -> Iterator[Row]:
        """Yield the list of a label's members, and a row for each member whose own name leads elsewhere."""
        members = [self._row_at[address] for address in label.members if address in self._row_at]
        if members:
            yield private_row(MEMBERS, label_name, label.address, [member.name for member in members])
        is_file = label.kind is Kind.FILE
        for member in members:
            is_conflict = is_file and member.address in self._shared_names
            if is_conflict:
                shared = self._shared_names[member.address]
                yield private_row(CONFLICT, f"{label_name}::{shared}", member.address, [shared])
            if is_conflict or self._is_shadowed(member, label.address):
                yield private_row(SHADOWED, f"{label_name}::{member.name}", member.address)

    def _is_shadowed(self, member: Row, page: str) -> bool:
        """Tell whether a member is documented on this page, while its name leads to another."""
        first_address = self._first_addresses[member.name, member.type]
        return first_address != member.address and page_of(member.address) == page != page_of(first_address)


def _spelling_rows(names: "dict[Symbol, LabelName]") -> Iterator[Row]:
    """Yield the site's spelling of each label that was renamed only for its case, as ``Sluice`` by ``sluice``."""
    uses = Counter(name.wanted for name in names.values())
    for label, name in names.items():
        if name.given != name.wanted and uses[name.wanted] == 1:
            yield private_row(SPELLING, name.wanted, label.address, [name.given])


class LabelName(NamedTuple):
    """The name that a label gets, and the one that it would have without others of that name."""

    given: str
    wanted: str


def label_names(labels: list[Symbol]) -> dict[Symbol, LabelName]:
    """Name each label. Unindexed ones come last, so that no other name depends on whether their pages were read."""
    indexed = [label for label in labels if not label.is_unindexed]
    unindexed = [label for label in labels if label.is_unindexed]
    names = _named(indexed, taken=set())
    taken: set[str] = set()
    for name in names.values():
        taken.update(map(str.lower, name))
    return names | _named(unindexed, taken)


def _named(labels: list[Symbol], taken: set[str]) -> dict[Symbol, LabelName]:
    """Give labels distinct names. Of those that collide, none keeps the name, which would lead to one by chance."""
    wanted = _wanted_names(labels)
    names = dict(wanted)
    for label in _colliding(names, taken):
        names[label] = label.spare_name or names[label]
    numbers: Counter[str] = Counter()
    for label in _colliding(names, taken):
        name = names[label]
        while names[label] == name or names[label].lower() in taken:
            numbers[name.lower()] += 1
            names[label] = f"{name}-{numbers[name.lower()]}"
    return {label: LabelName(names[label], wanted[label]) for label in labels}


def _colliding(names: dict[Symbol, str], taken: set[str]) -> list[Symbol]:
    """Return the labels whose names, in lower case, are taken or shared."""
    uses = Counter(map(str.lower, names.values()))
    colliding = []
    for label, name in names.items():
        if uses[name.lower()] > 1 or name.lower() in taken:
            colliding.append(label)
    return sorted(colliding, key=lambda label: label.address)


def _wanted_names(labels: list[Symbol]) -> dict[Symbol, str]:
    names = {label: label.path[-1] for label in labels}
    files = of_kind(labels, Kind.FILE)
    uses: Counter[str] = Counter()
    for file in files:
        uses.update(map(str.lower, _ends(file.path)))
    for file in files:
        names[file] = _shortest_unique_end(file.path, uses)
    return names


def _shortest_unique_end(path: NamePath, uses: Counter[str]) -> str:
    for end in _ends(path):
        if uses[end.lower()] == 1:
            return end
    if len(path) == 1:
        return f"./{path[0]}"
    return "/".join(path)


def _ends(path: NamePath) -> Iterator[str]:
    """Yield ``b.h``, and then ``a/b.h``."""
    for start in reversed(range(len(path))):
        yield "/".join(path[start:])
