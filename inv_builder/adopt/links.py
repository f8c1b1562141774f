"""The links of one document that may lead into the site, however they are written."""

import re
from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.adopt.markup import myst, rst
from inv_builder.adopt.markup.marks import Marks, numbers_in
from inv_builder.adopt.markup.reading import Link, Obstacle, Reading, one_line
from inv_builder.adopt.project.documents import Document
from inv_builder.adopt.project.selection import Project
from inv_builder.adopt.site import Site
from inv_builder.core.errors import InvBuilderError

_URL = re.compile(r"""(?:[^\s<>`"'()\[\]{}|]|\([^\s()]*+\))+""")
_ROLE = re.compile(r"(?::(?P<rst>[\w.+-]++):|\{(?P<myst>[\w.+-]++)\})`(?P<content>[^`]++)`")
_TITLE_AND_TARGET = re.compile(r"(?P<title>.+?) ?(?<!\\)<(?P<target>.*?)>")
_ESCAPE = re.compile(r"\\ |\\(?P<character>.)")


class _Extlink(NamedTuple):
    url: str
    text: str
    span: tuple[int, int]


class Pasted(NamedTuple):
    number: int  # of its mark
    line: int
    url: str
    address: str | None  # None if it does not lead into the site
    text: str | None  # None if it shows its URL
    link: Link | None  # None if the parser took it for no link
    obstacle: Obstacle | None


class Links:
    def __init__(self, document: Document, project: Project, site: Site) -> None:
        self.document = document
        self._site = site
        self._links_bare_urls = project.settings.links_bare_urls
        self._folder = project.folder_of_page(document) or ""
        self._is_included = site.is_relative and document.path.resolve() in project.included
        self._extlinks = dict(self._extlinks_in(document.text, project.settings.extlinks))
        self.marks = Marks(document.text, [*site.starts_in(document.text, self._folder), *self._extlinks])
        self._line_ends = [end.start() for end in re.finditer(r"\r\n?|\n", document.text)]
        self.reading = Reading()
        self.pasted: list[Pasted] = []

    def find(self) -> "Links":
        if self.marks.starts:
            self.reading = self.read(self.marks.marked)
        self.pasted = [self._pasted(number) for number in range(len(self.marks.starts)) if not self._is_text(number)]
        return self

    def read(self, marked: str) -> Reading:
        reading = Reading()
        try:
            if self.document.is_myst:
                myst.Reader(reading, self._links_bare_urls).read(marked)
            else:
                rst.read(marked, reading)
        except RecursionError:
            raise InvBuilderError(
                f"{self.document.path}: nested too deeply to be parsed. Leave this file out."
            ) from None
        return reading

    def span_of(self, pasted: Pasted, link: Link) -> tuple[int, int] | None:
        """Return the start and the end of a link in the text."""
        start = self.marks.starts[pasted.number]
        if start in self._extlinks:
            return self._extlinks[start].span
        span = myst.span if link.is_myst else rst.span
        return span(self.marks.marked, start, link.url)

    def _extlinks_in(self, text: str, extlinks: dict[str, tuple[str, str | None]]) -> Iterator[tuple[int, _Extlink]]:
        """Yield each role of extlinks that may lead into the site, with the place for its mark."""
        for role in _ROLE.finditer(text) if extlinks else ():
            pattern, caption = extlinks.get(role["rst"] or role["myst"], ("", None))
            parts = _TITLE_AND_TARGET.fullmatch(one_line(role["content"]))
            title, target = parts.groups() if parts else ("", one_line(role["content"]))
            if role["rst"]:
                title, target = (_ESCAPE.sub(r"\g<character>", part) for part in (title, target))
            url = _filled(pattern, target)
            if pattern and any(True for _ in self._site.starts_in(f"<{url}>", self._folder)):
                yield role.start("content"), _Extlink(url, title or _filled(caption or pattern, target), role.span())

    def _pasted(self, number: int) -> Pasted:
        start = self.marks.starts[number]
        link, extlink = self.reading.links.get(number), self._extlinks.get(start)
        if link and link.is_role != bool(extlink):
            link = None
        if extlink:
            url, text = extlink.url, extlink.text
        elif link:
            url, text = self.marks.restored(link.url), self.marks.restored(link.text or link.url)
        else:
            written = _URL.match(self.document.text, start)
            url = text = written[0].rstrip(".,;:!?*") if written else ""
        obstacle = self.reading.obstacles.get(number, Obstacle.INCLUDED if self._is_included else None)
        address = self._site.address_of(url, self._folder)
        return Pasted(
            number, bisect(self._line_ends, start) + 1, url, address, None if text == url else text, link, obstacle
        )

    def _is_text(self, number: int) -> bool:
        """Tell whether this URL is the text of a link, as the first one is in ``[url](url)``."""
        following = self.reading.links.get(number + 1)
        return bool(following and number in numbers_in(following.text or ""))


def _filled(pattern: str, part: str) -> str:
    return "%".join(piece.replace("%s", part) for piece in pattern.split("%%"))
