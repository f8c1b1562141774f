"""Lines for standard error."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable

import click

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """Names come from other people's sites, and must not steer the terminal."""
    return _CONTROL.sub("?", text)


def tell(lines: Iterable[str]) -> None:
    """On a terminal, prose wraps between words. Code, which is indented by four, and logs keep whole lines."""
    width = shutil.get_terminal_size().columns
    for line in map(printable, lines):
        if sys.stderr.isatty() and not line.startswith("    "):
            indent = "    " if line.startswith(" ") else "  "
            line = re.sub(r"(?<=\d) (?=\w+:\w)", "\0", line)  # a count stays beside its type
            line = textwrap.fill(line, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
            line = line.replace("\0", " ")
        click.echo(line, err=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
