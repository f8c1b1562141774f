"""Places in code, counted in characters that are not white space."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from inv_builder.code.program import Use


def squeezed(text: str) -> str:
    """Return a text without its white space."""
    return "".join(text.split())


def placed(uses: Iterable[Use], code: bytes) -> list[Use]:
    """Return uses in order, with places for their offsets in the bytes of the code."""
    result = []
    offset = place = 0
    for start, end, ref, is_qualified in sorted(uses):
        if start >= offset:
            first = place + len(squeezed(code[offset:start].decode(errors="replace")))
            place = first + len(squeezed(code[start:end].decode(errors="replace")))
            offset = end
            result.append(Use(first, place, ref, is_qualified))
    return result


def starts_of_lines(text: str) -> list[int]:
    """Return the place at which each line starts, and that at which the last one ends."""
    return [0, *accumulate(len(squeezed(line)) for line in text.splitlines())]


def moved(uses: list[Use], start: int, end: int, new_start: int) -> list[Use]:
    """Return the uses that lie between two places, as if that stretch began at another."""
    shift = new_start - start
    within = uses[bisect_left(uses, (start,)) : bisect_left(uses, (end,))]
    return [Use(use.start + shift, use.end + shift, use.ref, use.is_qualified) for use in within if use.end <= end]
