"""Sparing the garbage collector's searches while many lasting objects are made."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_SEARCHES = 2_000_000


@contextmanager
def rare_collections() -> Iterator[None]:
    """Let Python look for garbage less often inside the block.

    Symbols and rows hold no cycles, so the searches find nothing. They take about a tenth of a conversion's time.
    """
    youngest, *older = gc.get_threshold()
    if not 0 < youngest < _OBJECTS_BETWEEN_SEARCHES:  # the caller or another thread has seen to it
        yield
        return
    gc.set_threshold(_OBJECTS_BETWEEN_SEARCHES, *older)
    try:
        yield
    finally:
        gc.set_threshold(youngest, *older)
