"""Numbering the places in a text where a link may lead into the site, to find each in a parser's result."""

import re
from collections.abc import Iterable, Iterator

# An absolute URL must stay one, since a parser links it even without markup. Any other mark is one private character.
_MARK = re.compile("http://(?P<number>[0-9a-f]{5})~|[\U00100000-\U0010fffd]")
_FIRST_CHARACTER = 0x100000
_MOST = 0xFFFE
LENGTH = len("http://00000~")


class Marks:
    """A mark takes the place of a URL's first characters, so nothing moves and tables keep their shape."""

    def __init__(self, text: str, starts: Iterable[int]) -> None:
        self._text = text
        self.starts: list[int] = []
        pieces = []
        position = 0
        for start in sorted(starts):
            if start >= position and (number := len(self.starts)) < _MOST:
                is_absolute = text[start : start + 8].lower().startswith(("http://", "https://"))
                mark = f"http://{number:05x}~" if is_absolute else chr(_FIRST_CHARACTER + number)
                pieces += [text[position:start], mark]
                self.starts.append(start)
                position = start + len(mark)
        self.marked = "".join(pieces) + text[position:]

    def restored(self, marked: str) -> str:
        """Return a piece of the marked text as the author wrote it."""
        return _MARK.sub(self._original, marked)

    def _original(self, mark: re.Match[str]) -> str:
        number = _number(mark)
        if number >= len(self.starts):
            return mark[0]
        start = self.starts[number]
        return self._text[start : start + len(mark[0])]


def _number(mark: re.Match[str]) -> int:
    if mark["number"]:
        return int(mark["number"], 16)
    return ord(mark[0]) - _FIRST_CHARACTER


def numbers_in(marked: str) -> Iterator[int]:
    """Yield the number of each mark in a text."""
    return map(_number, _MARK.finditer(marked))


def number_of(url: str) -> int | None:
    """Return the number of the mark that a URL starts with."""
    mark = _MARK.match(url)
    return _number(mark) if mark else None
