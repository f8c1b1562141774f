"""What ``search`` prints."""

import json
import sys
from collections.abc import Sequence

import click

from inv_builder.core.messages import printable
from inv_builder.core.model import Row
from inv_builder.lookup.writing import role_text


def show(rows: list[Row], summaries: Sequence[str], base: str, myst: bool, as_json: bool) -> None:
    described = list(zip(rows, summaries, strict=True))
    if as_json:
        click.echo(json.dumps([_as_json(row, summary, base, myst) for row, summary in described], indent=2))
        return
    hits = [(printable(role_text(row, myst)), printable(base + row.address), summary) for row, summary in described]
    if hits and sys.stdout.isatty():
        _table(hits)
    else:
        for role, address, _ in hits:  # programs read these two columns
            click.echo(f"{role}\t{address}")


def _as_json(row: Row, summary: str, base: str, myst: bool) -> dict[str, str]:
    hit = {"role": role_text(row, myst), "name": row.name, "type": row.type, "address": base + row.address}
    return hit | {"summary": summary} if summary else hit


def _table(hits: list[tuple[str, str, str]]) -> None:
    """Lay hits out in two columns, each above its summary.

    If those do not fit, the address goes below, since a folded role cannot be pasted.
    """
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True, highlight=False)
    role_width = max(len(role) for role, _, _ in hits) + 2
    address_width = max(len(address) for _, address, _ in hits)

    def padded(role: str) -> str:
        if role_width + address_width <= console.width:
            return role.ljust(role_width)
        return f"{role}\n    "

    console.print(Text(padded("Role") + "Address", "bold"))
    for role, address, summary in hits:
        console.print(Text.assemble((padded(role), "cyan"), (address, "dim")))
        if summary:
            console.print(Text(f"    {summary}"))
