"""The diff that ``adopt`` shows."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from rapidfuzz.distance import Levenshtein

_LINE = re.compile(r"[^\n]*+\n|[^\n]++")


class _Matcher(SequenceMatcher[str]):
    """Compares lines with RapidFuzz. Difflib's own search takes quadratic time where many lines have changed."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        self._opcodes = Levenshtein.opcodes(old, new).as_list()

    def get_opcodes(self) -> Any:
        return self._opcodes


def unified_diff(name: str, old_text: str, new_text: str) -> str:
    """Return the changes to one file, in the form that ``patch`` takes."""
    diff = []
    for line in _lines(name, _LINE.findall(old_text), _LINE.findall(new_text)):
        diff.append(line)
        if not line.endswith("\n"):
            diff.append("\n\\ No newline at end of file\n")
    return "".join(diff)


def _lines(name: str, old: list[str], new: list[str]) -> Iterator[str]:
    yield f"--- {name}\n"
    yield f"+++ {name}\n"
    for hunk in _Matcher(old, new).get_grouped_opcodes():
        _, old_start, _, new_start, _ = hunk[0]
        _, _, old_end, _, new_end = hunk[-1]
        yield f"@@ -{_range(old_start, old_end)} +{_range(new_start, new_end)} @@\n"
        for tag, old_start, old_end, new_start, new_end in hunk:
            if tag == "equal":
                yield from _marked(" ", old[old_start:old_end])
            else:
                yield from _marked("-", old[old_start:old_end])
                yield from _marked("+", new[new_start:new_end])


def _marked(mark: str, lines: list[str]) -> list[str]:
    return [mark + line for line in lines]


def _range(start: int, end: int) -> str:
    return f"{start + 1}" if end - start == 1 else f"{start + 1},{end - start}"
