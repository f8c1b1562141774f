"""Showing that work goes on."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from inv_builder.cli.text import counted, tell
from inv_builder.core.errors import TRACEBACKS
from inv_builder.sources.read_log import ReadLog

_PATIENCE = 1.0  # seconds


@contextmanager
def progress(log: ReadLog, quiet: bool, verbose: bool) -> Iterator[None]:
    """Announce a large site, and show a spinner once the work has taken a while. A pipe gets no spinner."""
    if not quiet:
        log.on_many_pages = lambda count: tell([f"Reading about {counted(count, 'page')}."])
    if verbose:
        log.on_read = lambda name: tell([f"reading {name}"])
        _show_tracebacks()
    if quiet or verbose or not sys.stderr.isatty():
        yield
        return
    done = threading.Event()
    spinner = threading.Thread(target=_spin, args=(log, done), daemon=True)
    spinner.start()
    try:
        yield
    finally:
        done.set()
        spinner.join()


def _show_tracebacks() -> None:
    import logging  # slow to import

    logger = logging.getLogger(TRACEBACKS)
    logger.setLevel(logging.DEBUG)
    logger.handlers = [logging.StreamHandler()]


def _spin(log: ReadLog, done: threading.Event) -> None:
    if done.wait(_PATIENCE):
        return
    from rich.console import Console

    with Console(stderr=True, markup=False).status("Working") as status:
        while not done.wait(0.1):
            status.update(f"Working: asked for {counted(log.count, 'file')}")
