"""Numbering the URLs of a site's host in a text, so that each can be recognised in what a parser makes of it."""

import re
from collections.abc import Iterable, Iterator

_MARK = re.compile(r"http://(?P<number>[0-9a-f]{5})~")
_LENGTH = len("http://00000~")
_MOST = 16**5
_URL = re.compile(r"""(?:[^\s<>`"'()\[\]{}|]|\([^\s()]*+\))+""")


class Marks:
    """Numbers a text's URLs. A mark replaces a URL's first characters, so nothing moves and tables keep their shape."""

    def __init__(self, text: str, hosts: Iterable[str]) -> None:
        self._text = text
        host = "|".join(map(re.escape, hosts))
        on_host = re.compile(rf"(?=http\S{{{_LENGTH - 4}}})https?://(?:www\.)?(?:{host})(?![\w.:-])", re.IGNORECASE)
        self.starts: list[int] = []
        pieces = []
        position = 0
        for url in on_host.finditer(text):
            if url.start() >= position and len(self.starts) < _MOST:
                pieces += [text[position : url.start()], f"http://{len(self.starts):05x}~"]
                self.starts.append(url.start())
                position = url.start() + _LENGTH
        self.marked = "".join(pieces) + text[position:]

    def restored(self, marked: str) -> str:
        return _MARK.sub(self._original, marked)

    def _original(self, mark: re.Match[str]) -> str:
        number = int(mark["number"], 16)
        if number >= len(self.starts):
            return mark[0]
        return self._text[self.starts[number] : self.starts[number] + _LENGTH]

    def url_as_written(self, number: int) -> str:
        """Return a URL that the parser did not take for a link, as the text has it."""
        url = _URL.match(self._text, self.starts[number])
        return url[0].rstrip(".,;:!?*") if url else ""


def numbers_in(marked: str) -> Iterator[int]:
    return (int(mark["number"], 16) for mark in _MARK.finditer(marked))


def number_of(url: str) -> int | None:
    mark = _MARK.match(url)
    return int(mark["number"], 16) if mark else None
