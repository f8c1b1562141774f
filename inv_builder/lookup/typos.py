"""Whether one name is a slip of the hand for another."""

from collections.abc import Iterable

_SHORTEST = 3  # in a shorter name, any slip makes another word
_LETTERS_PER_SLIP = 8
_MOST_SLIPS = 2
_MOST_NAMES = 10


class Spellings:
    """Names by their first letter and their length, which a slip hardly changes."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names: dict[str, list[str]] = {}
        self._groups: dict[tuple[str, int], list[str]] = {}
        for name in names:
            lower = name.lower()
            if lower not in self._names:
                self._groups.setdefault((lower[:1], len(lower)), []).append(lower)
            self._names.setdefault(lower, []).append(name)

    def near(self, written: str) -> list[str]:
        """The nearest first."""
        from rapidfuzz import distance, process  # slow to import, and most builds have no unknown name

        lower = written.lower()
        slips = _slips_allowed(written)
        found = []
        for length in range(len(lower) - slips, len(lower) + slips + 1):
            group = self._groups.get((lower[:1], length), ())
            found += process.extract(lower, group, scorer=distance.OSA.distance, score_cutoff=slips, limit=_MOST_NAMES)
        nearest = sorted((count, name) for name, count, _ in found)[:_MOST_NAMES]
        return [name for _, lower in nearest for name in self._names[lower] if is_typo_of(written, name)]


def _slips_allowed(written: str) -> int:
    if len(written) < _SHORTEST:
        return 0
    return min(1 + len(written) // _LETTERS_PER_SLIP, _MOST_SLIPS)


def is_typo_of(written: str, name: str) -> bool:
    """It differs in case, or by a letter or two. ``NULL`` is no slip for ``pull``, nor for ``nulls``."""
    from rapidfuzz import distance

    if written.lower() == name.lower():
        return True
    if written[:1] != name[:1] or written.isupper() != name.isupper():
        return False
    return bool(distance.OSA.distance(written.lower(), name.lower()) <= _slips_allowed(written))
