"""The links of one document that may lead into the site, however they are written."""

import re
from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.adopt.markup import myst, rst
from inv_builder.adopt.markup.marks import Marks, numbers_in
from inv_builder.adopt.markup.reading import Obstacle, ParsedLink, ParsedText, one_line
from inv_builder.adopt.project.documents import DocumentFile
from inv_builder.adopt.project.selection import SphinxProject
from inv_builder.adopt.site import SiteRoots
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
    """One URL in a document that may lead into the site."""

    number: int  # of its mark
    line: int
    url: str
    address: str | None  # None if it does not lead into the site
    text: str | None  # None if it shows its URL
    link: ParsedLink | None  # None if the parser took it for no link
    obstacle: Obstacle | None


class DocumentLinks:
    """The URLs in one document that may lead into the site, with what the parser makes of each."""

    def __init__(self, document: DocumentFile, project: SphinxProject, site: SiteRoots) -> None:
        self.document = document
        self._site = site
        self._links_bare_urls = project.settings.links_bare_urls
        self._folder = project.folder_of_page(document) or ""
        self._is_included = site.is_relative and document.path.resolve() in project.included
        self._extlinks = dict(self._extlinks_in(document.text, project.settings.extlinks))
        url_starts = site.starts_in(document.text, self._folder)
        self.marks = Marks(document.text, [*url_starts, *self._extlinks])
        self._line_ends = [end.start() for end in re.finditer(r"\r\n?|\n", document.text)]
        self.reading = ParsedText()
        self.pasted: list[Pasted] = []

    def find(self) -> "DocumentLinks":
        """Parse the document if it has any such URL, and fill in ``pasted``."""
        if self.marks.starts:
            self.reading = self.read(self.marks.marked)
        for number in range(len(self.marks.starts)):
            if not self._is_text(number):
                self.pasted.append(self._pasted(number))
        return self

    def read(self, marked: str) -> ParsedText:
        """Parse a marked text in this document's markup."""
        reading = ParsedText()
        try:
            if self.document.is_myst:
                myst.MystReader(reading, self._links_bare_urls).read(marked)
            else:
                rst.read(marked, reading)
        except RecursionError:
            raise InvBuilderError(
                f"{self.document.path}: nested too deeply to be parsed. Leave this file out."
            ) from None
        return reading

    def span_of(self, pasted: Pasted, link: ParsedLink) -> tuple[int, int] | None:
        """Return the start and the end of a link in the text."""
        start = self.marks.starts[pasted.number]
        if start in self._extlinks:
            return self._extlinks[start].span
        span = myst.span if link.is_myst else rst.span
        return span(self.marks.marked, start, link.url)

    def _extlinks_in(self, text: str, extlinks: dict[str, tuple[str, str | None]]) -> Iterator[tuple[int, _Extlink]]:
        """Yield each role of extlinks that may lead into the site, with the place for its mark."""
        if not extlinks:
            return
        for role in _ROLE.finditer(text):
            pattern, caption = extlinks.get(role["rst"] or role["myst"], ("", None))
            if not pattern:
                continue
            title, target = _title_and_target(role)
            url = _filled(pattern, target)
            if list(self._site.starts_in(f"<{url}>", self._folder)):
                shown = title or _filled(caption or pattern, target)
                yield role.start("content"), _Extlink(url, shown, role.span())

    def _pasted(self, number: int) -> Pasted:
        start = self.marks.starts[number]
        link = self.reading.links.get(number)
        if link and link.is_role != (start in self._extlinks):
            link = None
        url, text = self._url_and_text(start, link)
        obstacle = self.reading.obstacles.get(number)
        if obstacle is None and self._is_included:
            obstacle = Obstacle.INCLUDED
        return Pasted(
            number=number,
            line=bisect(self._line_ends, start) + 1,
            url=url,
            address=self._site.address_of(url, self._folder),
            text=None if text == url else text,
            link=link,
            obstacle=obstacle,
        )

    def _url_and_text(self, start: int, link: ParsedLink | None) -> tuple[str, str]:
        if extlink := self._extlinks.get(start):
            return extlink.url, extlink.text
        if link:
            return self.marks.restored(link.url), self.marks.restored(link.text or link.url)
        written = _URL.match(self.document.text, start)
        url = written[0].rstrip(".,;:!?*") if written else ""
        return url, url

    def _is_text(self, number: int) -> bool:
        """Tell whether this URL is the text of a link, as the first one is in ``[url](url)``."""
        following = self.reading.links.get(number + 1)
        return bool(following and number in numbers_in(following.text or ""))


def _filled(pattern: str, part: str) -> str:
    return "%".join(piece.replace("%s", part) for piece in pattern.split("%%"))


def _title_and_target(role: re.Match[str]) -> tuple[str, str]:
    """Split a role's content. The title is empty if it has none."""
    title = ""
    target = one_line(role["content"])
    if parts := _TITLE_AND_TARGET.fullmatch(target):
        title, target = parts.groups()
    if role["rst"]:
        title = _ESCAPE.sub(r"\g<character>", title)
        target = _ESCAPE.sub(r"\g<character>", target)
    return title, target
