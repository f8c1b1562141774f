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
    lines = _lines(name, _LINE.findall(old_text), _LINE.findall(new_text))
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def _lines(name: str, old: list[str], new: list[str]) -> Iterator[str]:
    yield from (f"--- {name}\n", f"+++ {name}\n")
    for hunk in _Matcher(old, new).get_grouped_opcodes():
        first, last = hunk[0], hunk[-1]
        yield f"@@ -{_range(first[1], last[2])} +{_range(first[3], last[4])} @@\n"
        for tag, old_start, old_end, new_start, new_end in hunk:
            yield from ((" " if tag == "equal" else "-") + line for line in old[old_start:old_end])
            yield from (f"+{line}" for line in new[new_start:new_end] if tag != "equal")


def _range(start: int, end: int) -> str:
    return f"{start + 1}" if end - start == 1 else f"{start + 1},{end - start}"
