"""Rows for pages, groups, sections and files. Sphinx ignores the case of a label."""

from collections import Counter
from collections.abc import Iterator

from inv_builder.core.model import LABELS, Kind, Path, Row, Symbol, of_kind
from inv_builder.inventory.private import MEMBERS, is_private, private_row


def label_rows(symbols: list[Symbol], declarations: list[Row]) -> list[Row]:
    labels = of_kind(symbols, *LABELS)
    wanted = _wanted_names(labels)
    # Later rows spell an overload out, and so say more.
    name_at = {row.address: row.name for row in declarations if not is_private(row)}
    rows = []
    for label, name in label_names(labels).items():
        rows.append(Row(name, "std:label", label.address, label.title or wanted[label], -1))
        members = [name_at[address] for address in label.members if address in name_at]
        if members:
            rows.append(private_row(MEMBERS, name, label.address, members))
    return rows


def label_names(labels: list[Symbol]) -> dict[Symbol, str]:
    """None of the labels that collide keeps the name, which would lead to one of them by chance."""
    names = _wanted_names(labels)
    for label in _colliding(names):
        names[label] = label.spare_name or names[label]
    numbers: Counter[str] = Counter()
    for label in _colliding(names):
        name = names[label]
        numbers[name.lower()] += 1
        names[label] = f"{name}-{numbers[name.lower()]}"
    return names


def _colliding(names: dict[Symbol, str]) -> list[Symbol]:
    uses = Counter(name.lower() for name in names.values())
    colliding = [label for label, name in names.items() if uses[name.lower()] > 1]
    return sorted(colliding, key=lambda label: label.address)


def _wanted_names(labels: list[Symbol]) -> dict[Symbol, str]:
    names = {label: label.path[-1] for label in labels}
    files = of_kind(labels, Kind.FILE)
    uses = Counter(end.lower() for file in files for end in _ends(file.path))
    for file in files:
        names[file] = _shortest_unique_end(file.path, uses)
    return names


def _shortest_unique_end(path: Path, uses: Counter[str]) -> str:
    for end in _ends(path):
        if uses[end.lower()] == 1:
            return end
    if len(path) == 1:
        return f"./{path[0]}"
    return "/".join(path)


def _ends(path: Path) -> Iterator[str]:
    """``b.h``, and then ``a/b.h``."""
    for start in reversed(range(len(path))):
        yield "/".join(path[start:])
