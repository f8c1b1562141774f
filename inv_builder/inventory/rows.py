"""Collecting all the rows of an inventory, in their order of preference."""

from bisect import bisect_left
from collections.abc import Mapping

from inv_builder.core.addresses import page_of
from inv_builder.core.model import BARE, Description, Row, Symbol
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.inventory.declarations import declaration_rows
from inv_builder.inventory.file import accept
from inv_builder.inventory.inherited import inherited_rows
from inv_builder.inventory.javascript import javascript_rows
from inv_builder.inventory.labels import label_rows
from inv_builder.inventory.private import PARTIAL, private_row
from inv_builder.inventory.python import python_rows
from inv_builder.inventory.summaries import summary_rows


def make_rows(
    symbols: list[Symbol],
    descriptions: Mapping[str, Description],
    existing: list[Row],
    options: Options,
    report: Report,
) -> list[Row]:
    """Return the sorted rows for the symbols, together with the ``existing`` ones of other inventories."""
    rows = list(declaration_rows(symbols, report))
    rows += label_rows(symbols, rows)
    rows += javascript_rows(symbols, report)
    rows += summary_rows(symbols, descriptions)
    rows = accept(rows + existing, report)
    # These two are made from rows, so that an existing inventory can have them too.
    if options.python:
        rows = accept([*rows, *python_rows(rows, options.python, report)], report)
    if options.inherited:
        documented = [row for row in rows if row.priority != BARE]
        rows = accept([*documented, *inherited_rows(documented), *rows], report)
    if report.shortfall and rows:
        # Every row needs an address that is alive.
        note = private_row(PARTIAL, "", page_of(rows[0].address), [report.shortfall])
        position = bisect_left(rows, Row(note.name, note.type, address=""))
        if position < len(rows) and rows[position].type == note.type:  # from an existing inventory
            del rows[position]
        rows.insert(position, note)
    return rows
