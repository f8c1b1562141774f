"""Rows for pages, groups, sections and files. Sphinx ignores the case of a label."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from inv_builder.addresses import page_of
from inv_builder.model import LABELS, Kind, Row, Symbol
from inv_builder.rows.private import MEMBERS, private_row


def label_rows(symbols: list[Symbol], declarations: list[Row]) -> Iterator[Row]:
    labels = _distinct(symbols)
    files = [symbol for symbol in labels if symbol.kind is Kind.FILE]
    names = {symbol: symbol.path[-1] for symbol in labels} | _file_names(files)
    titles = {symbol: symbol.title or name for symbol, name in names.items()}
    _rename_collisions(names, _by_page)
    numbers: Counter[str] = Counter()

    def numbered(symbol: Symbol, name: str) -> str:
        numbers[name.lower()] += 1
        return f"{name}-{numbers[name.lower()]}"

    _rename_collisions(names, numbered)

    # Later rows spell an overload out, and so say more. Private rows have no priority.
    name_at = {row.address: row.name for row in declarations if row.priority > 0}
    on_page: dict[str, list[str]] = {symbol.address: [] for symbol in labels}
    for address in name_at:
        if (page := address.partition("#")[0]) in on_page:
            on_page[page].append(address)
    for symbol, name in names.items():
        yield Row(name, "std:label", symbol.address, titles[symbol], -1)
        if symbol.kind in (Kind.FILE, Kind.GROUP):
            addresses = (*symbol.members, *on_page.get(symbol.address, ()))
            if members := [name_at[address] for address in addresses if address in name_at]:
                yield private_row(MEMBERS, name, symbol.address, members)


def _distinct(symbols: list[Symbol]) -> list[Symbol]:
    """Each label once, by address. A page may repeat its own id as an anchor."""
    labels: dict[tuple[str, str], Symbol] = {}
    for symbol in sorted((s for s in symbols if s.kind in LABELS), key=lambda symbol: symbol.address):
        labels.setdefault((symbol.path[-1], page_of(symbol.address)), symbol)
    return list(labels.values())


def _file_names(files: list[Symbol]) -> dict[Symbol, str]:
    """The shortest end of each path that no other file's path has."""
    ends = Counter("/".join(file.path[start:]).lower() for file in files for start in range(len(file.path)))
    names = {}
    for file in files:
        candidates = ("/".join(file.path[start:]) for start in reversed(range(len(file.path))))
        whole = "/".join(file.path) if len(file.path) > 1 else f"./{file.path[0]}"
        names[file] = next((name for name in candidates if ends[name.lower()] == 1), whole)
    return names


def _by_page(symbol: Symbol, name: str) -> str:
    stem = re.sub(r"\.\w+$", "", page_of(symbol.address).rstrip("/").rpartition("/")[2])
    return f"{stem}-{name}" if symbol.kind is Kind.SECTION else stem


def _rename_collisions(names: dict[Symbol, str], rename: Callable[[Symbol, str], str]) -> None:
    """None of the colliding labels keeps the name, which would lead to one of them by chance."""
    uses = Counter(name.lower() for name in names.values())
    names.update({symbol: rename(symbol, name) for symbol, name in names.items() if uses[name.lower()] > 1})
