"""What ``search`` prints."""

import json
import sys
from collections.abc import Sequence

import click

from inv_builder.lookup.roles import is_of_kind, role_text
from inv_builder.model import Row
from inv_builder.rows.private import is_private
from inv_builder.terminal.text import printable


def show(rows: list[Row], base: str, myst: bool, as_json: bool) -> None:
    hits = [
        {"role": role_text(row, myst), "name": row.name, "type": row.type, "address": base + row.address}
        for row in rows
    ]
    if as_json:
        click.echo(json.dumps(hits, indent=2))
    elif hits and sys.stdout.isatty():
        _table([(printable(hit["role"]), printable(hit["address"])) for hit in hits])
    else:
        for hit in hits:
            click.echo(f"{printable(hit['role'])}\t{printable(hit['address'])}")


def _table(hits: list[tuple[str, str]]) -> None:
    """Two columns where they fit. Else the address goes below, because a folded role could not be pasted."""
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True, highlight=False)
    column = max(len(role) for role, _ in hits) + 2
    fits = column + max(len(address) for _, address in hits) <= console.width
    for number, (role, address) in enumerate([("Role", "Address"), *hits]):
        left = role.ljust(column) if fits else f"{role}\n    "
        console.print(Text.assemble((left, "cyan" if number else "bold"), (address, "dim" if number else "bold")))


def advice(query: str, kinds: Sequence[str], rows: list[Row]) -> str:
    if kinds and not any(is_of_kind(row, kinds) for row in rows):
        types = ", ".join(sorted({row.type for row in rows if not is_private(row)}))
        return f"No row is of the kind {' or '.join(kinds)}. The inventory has {types}."
    return f"Nothing is named like {query!r}. Try the last part of the name alone."
