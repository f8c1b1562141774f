"""Putting roles in the place of links."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from docutils.utils import column_width

_END_OF_CELL = re.compile(r"(?P<room> *+)\||(?P<gap>  ++)(?=\S)|\n")
_MOST_TRIALS = 60


class Edit(NamedTuple):
    """A role, and the stretch of text that it replaces."""

    number: int  # of its mark
    start: int
    end: int
    role: str
    is_in_table: bool

    def columns_saved(self, text: str) -> int:
        """Return by how many columns the role is narrower than the link."""
        return column_width(text[self.start : self.end]) - column_width(self.role)


def fits(text: str, edit: Edit) -> bool:
    """Tell whether the role fits. In a table, its cell must have room for it."""
    end = _END_OF_CELL.search(text, edit.end) if edit.is_in_table else None
    if end is None or end[0] == "\n":
        return True
    return len(end["room"] or end["gap"] or "") + edit.columns_saved(text) >= 0


def applied(text: str, edits: Sequence[Edit]) -> str:
    """Apply edits, which are in the order of the text. A table is drawn in columns, so its cells keep their widths."""
    pieces = []
    position = saved = 0
    for edit in edits:
        between, saved = _padded(text[position : edit.start], saved)
        pieces += [between, edit.role]
        if edit.is_in_table:
            saved += edit.columns_saved(text)
        position = edit.end
    rest, _ = _padded(text[position:], saved)
    return "".join(pieces) + rest


def _padded(text: str, columns: int) -> tuple[str, int]:
    """Pad the text's first end of a cell to the old width. Return it with the columns that are still to be made up."""
    end = _END_OF_CELL.search(text) if columns else None
    if end is None:
        return text, columns
    if end[0] == "\n":
        return text, 0
    spaces = len(end["room"] or end["gap"] or "")
    before = text[: end.start()]
    padding = " " * max(spaces + columns, 0)
    after = text[end.start() + spaces :]
    return before + padding + after, 0


def sound_ones(
    edits: Sequence[Edit], are_sound: Callable[[Sequence[Edit]], bool], is_sound_alone: Callable[[Edit], bool]
) -> list[Edit]:
    """Return the edits that change nothing but their link.

    Nearly all do. Most others show that in their own lines, and the rest are found by halving. Each trial parses the
    whole document, so their number is bounded, and what is not cleared by then stays as it is.
    """
    if not edits or are_sound(edits):
        return list(edits)
    sound: list[Edit] = []
    pending: list[Sequence[Edit]] = [list(filter(is_sound_alone, edits))]
    for _ in range(_MOST_TRIALS):
        if not pending:
            break
        group = pending.pop()
        if are_sound([*sound, *group]):
            sound += group
        elif len(group) > 1:
            middle = len(group) // 2
            pending += [group[middle:], group[:middle]]
    return sound
