"""Lines for standard error."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable

import click

from inv_builder.core.messages import printable

_SPACE_AFTER_COUNT = re.compile(r"(?<=\d) (?=\w+:\w)")  # 12 cpp:class


def tell(lines: Iterable[str]) -> None:
    """Print lines to standard error. On a terminal, prose is wrapped, but not code, which is indented by four."""
    for line in map(printable, lines):
        if sys.stderr.isatty() and not line.startswith("    "):
            line = _wrapped(line)
        click.echo(line, err=True)


def warn(warnings: Iterable[str]) -> None:
    """Print warnings to standard error."""
    tell(f"warning: {warning}" for warning in warnings)


def _wrapped(line: str) -> str:
    indent = "    " if line.startswith(" ") else "  "
    width = shutil.get_terminal_size().columns
    glued = _SPACE_AFTER_COUNT.sub("\0", line)
    wrapped = textwrap.fill(glued, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
    return wrapped.replace("\0", " ")


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, as in ``1 row`` and ``2 rows``."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"
