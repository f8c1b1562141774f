"""Finding the names that a misspelt one may be meant for."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

_SHORTEST = 3  # in a shorter name, any slip makes another word
_LETTERS_PER_SLIP = 8
_MOST_SLIPS = 2
_MOST_NAMES = 10
_CROWD = 1500  # names
_NEIGHBOURS = 50  # on each side


class _NamesAlike:
    """Names of one first letter and one length."""

    def __init__(self) -> None:
        self.names: list[str] = []

    def candidates(self, written: str) -> list[str]:
        """Return the names to compare with. Of very many, as generated code has, those that start or end most alike."""
        if len(self.names) <= _CROWD:
            return self.names
        by_start = bisect(self._sorted, written)
        by_end = bisect(self._sorted_backward, _backward(written), key=_backward)
        return _around(by_start, self._sorted) + _around(by_end, self._sorted_backward)

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.names)

    @cached_property
    def _sorted_backward(self) -> list[str]:
        return sorted(self.names, key=_backward)


def _backward(word: str) -> str:
    return word[::-1]


def _around(position: int, words: list[str]) -> list[str]:
    return words[max(position - _NEIGHBOURS, 0) : position + _NEIGHBOURS]


class Spellings:
    """Names, grouped by their first letter and their length, which a typing slip hardly changes."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names: dict[str, tuple[str, ...]] = {}  # by their lower case
        self._groups: dict[tuple[str, int], _NamesAlike] = defaultdict(_NamesAlike)
        self._near: dict[str, list[str]] = {}
        for name in names:
            lower = name.lower()
            if lower not in self._names:
                self._groups[lower[:1], len(lower)].names.append(lower)
            self._names[lower] = (*self._names.get(lower, ()), name)

    def near(self, written: str) -> list[str]:
        """Return the names that the written one may be a slip for, the nearest first."""
        if written not in self._near:
            names = []
            for lower in self._nearest_in_lower_case(written):
                names += [name for name in self._names[lower] if _may_be_slip_for(written, name)]
            self._near[written] = names
        return self._near[written]

    def _nearest_in_lower_case(self, written: str) -> list[str]:
        lower = written.lower()
        slips = _slips_allowed(written)
        candidates: list[str] = []
        for length in range(len(lower) - slips, len(lower) + slips + 1):
            if group := self._groups.get((lower[:1], length)):
                candidates += group.candidates(lower)
        if not candidates:
            return []
        from rapidfuzz import distance, process  # slow to import, and most builds have no unknown name

        scorer = distance.OSA.distance
        found = process.extract(lower, candidates, scorer=scorer, score_cutoff=slips, limit=None)
        nearest = sorted({(count, name) for name, count, _ in found})
        return [name for _, name in nearest[:_MOST_NAMES]]


def _slips_allowed(written: str) -> int:
    if len(written) < _SHORTEST:
        return 0
    return min(1 + len(written) // _LETTERS_PER_SLIP, _MOST_SLIPS)


def _may_be_slip_for(written: str, name: str) -> bool:
    """Tell whether a name that is spelled nearly so has a fitting case. ``NULL`` is no slip for ``nulls``."""
    if written.lower() == name.lower():
        return True
    return written[:1] == name[:1] and written.isupper() == name.isupper()
