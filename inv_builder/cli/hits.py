"""What ``search`` prints."""

import json
import sys
from typing import NamedTuple

import click

from inv_builder.cli.searching import Hits
from inv_builder.core.messages import printable
from inv_builder.core.model import Row
from inv_builder.lookup.writing import role_text


class _Hit(NamedTuple):
    role: str
    address: str
    summary: str


def show(found: Hits, base: str, myst: bool, as_json: bool) -> None:
    """Print the role and the address of each row: as JSON, as a table on a terminal, or else in two columns."""
    described = list(zip(found.rows, found.summaries, strict=True))
    if as_json:
        objects = [_as_json(row, summary, base, myst) | _if_link(row, found.link) for row, summary in described]
        click.echo(json.dumps(objects, indent=2))
        return
    hits = []
    for row, summary in described:
        role = printable(role_text(row, myst))
        hits.append(_Hit(role, printable(base + row.address), summary))
    if hits and sys.stdout.isatty():
        _table(hits)
    else:
        for hit in hits:  # programs read these two columns
            click.echo(f"{hit.role}\t{hit.address}")


def _if_link(row: Row, link: Row | None) -> dict[str, bool]:
    """Return the mark of the hit that the query would lead to in a role."""
    return {"is_link": True} if link and row.address == link.address else {}


def _as_json(row: Row, summary: str, base: str, myst: bool) -> dict[str, str]:
    hit = {
        "role": role_text(row, myst),
        "name": row.name,
        "type": row.type,
        "address": base + row.address,
    }
    if summary:
        hit["summary"] = summary
    return hit


def _table(hits: list[_Hit]) -> None:
    """Lay hits out in two columns, each above its summary.

    If those do not fit, the address goes below, since a folded role cannot be pasted.
    """
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True, highlight=False)
    role_width = max(len(hit.role) for hit in hits) + 2
    address_width = max(len(hit.address) for hit in hits)

    def padded(role: str) -> str:
        if role_width + address_width <= console.width:
            return role.ljust(role_width)
        return f"{role}\n    "

    console.print(Text(padded("Role") + "Address", "bold"))
    for role, address, summary in hits:
        console.print(Text.assemble((padded(role), "cyan"), (address, "dim")))
        if summary:
            console.print(Text(f"    {summary}"))
