"""Notices and warnings. Each warning has a type, so that ``suppress_warnings`` can name it."""

from logging import DEBUG, Handler, LogRecord, getLogger

from docutils import nodes
from sphinx.util import logging

from inv_builder.core.errors import TRACEBACKS
from inv_builder.core.messages import safe_line

Location = nodes.Node | str | None  # a text is a file and a line, as in "main.cpp:12"

logger = logging.getLogger("sphinx_ext")


def notice(message: str, *lines: str, node: Location = None) -> None:
    """Log a message that ``-W`` does not count, with further lines below it."""
    logger.info("inv-builder: %s", safe_line(message), location=node)
    for line in lines:
        logger.info("  %s", safe_line(line))


def detail(message: str, node: Location = None) -> None:
    """Log a line that only ``-v`` shows."""
    logger.verbose("inv-builder: %s", safe_line(message), location=node)


def warn(message: str, subtype: str, node: Location = None, type_: str = "inv_builder") -> None:
    """Log a warning, at the place of a node if one is given."""
    logger.warning("%s", safe_line(message), location=node, type=type_, subtype=subtype)


class _AsDetail(Handler):
    def emit(self, record: LogRecord) -> None:
        logger.verbose("%s", record.getMessage())


def show_tracebacks_as_details() -> None:
    """Let ``-v`` show the traceback of each fault of our own that has cost a file."""
    tracebacks = getLogger(TRACEBACKS)
    tracebacks.setLevel(DEBUG)
    tracebacks.handlers = [_AsDetail()]
    tracebacks.propagate = False
