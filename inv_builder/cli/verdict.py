"""What ``check`` prints."""

from collections.abc import Iterator

from inv_builder.check import CheckResult, page_file
from inv_builder.cli.text import counted
from inv_builder.core.messages import printable
from inv_builder.core.model import Row
from inv_builder.inventory import Loaded


def faults(loaded: Loaded, result: CheckResult) -> Iterator[str]:
    """Return the lines that list dead rows by their pages, and all that could not be checked."""
    return map(printable, _faults(loaded, result))


def _faults(loaded: Loaded, result: CheckResult) -> Iterator[str]:
    dead_by_page: dict[str, list[Row]] = {}
    for row in loaded.inventory.rows:
        if row.address in result.dead:
            dead_by_page.setdefault(page_file(row.address), []).append(row)
    for page, rows in sorted(dead_by_page.items()):
        if page in result.missing:
            yield f"{page}: the page is missing"
        else:
            yield f"{page}: anchors are missing"
        for row in rows:
            yield f"  {row.name} {row.type} {row.address}"
    for page, cause in result.unreadable.items():
        yield f"{page}: could not be read, so its rows were not checked: {cause}"
    if loaded.dropped:
        yield "rows that Sphinx would drop or misread:"
        for line in loaded.dropped:
            yield f"  {line}"


def totals(loaded: Loaded, result: CheckResult) -> Iterator[str]:
    """Yield the lines that sum up a check."""
    rows = loaded.inventory.rows
    dead = sum(row.address in result.dead for row in rows)
    pages = len({page_file(row.address) for row in rows})
    share = dead / max(len(rows), 1)
    yield f"Checked {counted(len(rows), 'row')} on {counted(pages, 'page')}: {dead:,} dead ({share:.2%})"
    if result.unreadable:
        yield f"  {counted(len(result.unreadable), 'page')} could not be read"
    if loaded.dropped:
        yield f"  Sphinx would drop {counted(len(loaded.dropped), 'more row')}"
    if dead > len(rows) / 2:
        yield "  Most rows are dead: check that this is the site's root, and the build that the inventory was made from"
    elif dead:
        yield "  inv-builder build --verify leaves dead rows out"
