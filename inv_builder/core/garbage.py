"""Sparing the garbage collector's searches while many lasting objects are made."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_SEARCHES = 2_000_000
_OBJECTS_OF_A_LARGE_TABLE = 20_000
_MOST_FREEZES = 8  # each may keep some garbage, such as the document that is being written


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


class LastingObjects:
    """Keeps large tables out of the collector's searches for as long as a Sphinx build lasts.

    Sphinx makes much garbage, and each search for it would go through all the tables too.
    """

    def __init__(self) -> None:
        self._freezes = 0

    @contextmanager
    def made_here(self) -> Iterator[None]:
        """Mark a block that may make tables. If it makes many objects, all that exist by then are frozen."""
        with rare_collections():
            yield
            new_objects, _, _ = gc.get_count()
            if new_objects > _OBJECTS_OF_A_LARGE_TABLE and self._may_freeze():
                gc.freeze()
                self._freezes += 1

    def _may_freeze(self) -> bool:
        if self._freezes:
            return self._freezes < _MOST_FREEZES
        return gc.get_freeze_count() < _OBJECTS_OF_A_LARGE_TABLE  # else the program has frozen objects for its own ends

    def release(self) -> None:
        """Give the frozen objects back to the collector."""
        if self._freezes:
            gc.unfreeze()
            self._freezes = 0
