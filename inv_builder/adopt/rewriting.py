"""Which links of one document become which roles, and why the others stay."""

import re
from bisect import bisect
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from inv_builder.adopt import myst, rst
from inv_builder.adopt.documents import Document
from inv_builder.adopt.edits import Edit, applied, fits, sound_ones
from inv_builder.adopt.marks import Marks, numbers_in
from inv_builder.adopt.project import Project, scopes_in
from inv_builder.adopt.reading import Link, Obstacle, Reading
from inv_builder.core import model
from inv_builder.core.addresses import address_below, host_of, is_front_page, page_of
from inv_builder.core.errors import InvBuilderError
from inv_builder.core.model import Row
from inv_builder.lookup.targets import Targets
from inv_builder.lookup.writing import role_showing, role_text

_UNDECODED = re.compile("[\udc80-\udcff]")


class Left(NamedTuple):
    line: int
    url: str
    obstacle: Obstacle | None  # None if no role leads to its address
    address: str = ""


class Rewritten(NamedTuple):
    document: Document
    text: str
    roles: int
    left: list[Left]


def rewrite(document: Document, project: Project, roots: list[str], targets: Targets) -> Rewritten:
    try:
        return _Rewriter(document, project, roots, targets).rewrite()
    except RecursionError:
        raise InvBuilderError(f"{document.path}: nested too deeply to be parsed. Leave this file out.") from None


class _Rewriter:
    def __init__(self, document: Document, project: Project, roots: list[str], targets: Targets) -> None:
        self._document = document
        self._project = project
        self._roots = roots
        self._targets = targets
        self._marks = Marks(document.text, map(host_of, roots))
        self._left: dict[int, Left] = {}

    def rewrite(self) -> Rewritten:
        proposed = list(filter(None, map(self._propose, range(len(self._marks.starts)))))
        edits = sound_ones(proposed, self._are_sound)
        for edit in set(proposed) - set(edits):
            self._leave(edit.number, Obstacle.MISREAD)
        left = [self._left[number] for number in sorted(self._left) if not self._is_text_of_link(number)]
        return Rewritten(self._document, applied(self._document.text, edits), len(edits), left)

    def _read(self, marked: str) -> Reading:
        reading = Reading()
        if self._document.is_myst:
            myst.Reader(reading, self._project.settings.links_bare_urls).read(marked)
        else:
            rst.read(marked, reading)
        return reading

    @cached_property
    def _reading(self) -> Reading:
        return self._read(self._marks.marked)

    def _are_sound(self, edits: Sequence[Edit]) -> bool:
        expected = self._reading.outline({edit.number: edit.role for edit in edits})
        return self._read(applied(self._marks.marked, edits)).outline({}) == expected

    def _propose(self, number: int) -> Edit | None:
        url = self._url(number)
        address = address_below(url, self._roots)
        if address is None:
            ending = self._targets.address_ending(url)
            if ending and not is_front_page(page_of(ending)):
                self._leave(number, Obstacle.OTHER_VERSION)
            return None
        link = self._reading.links.get(number)
        obstacle = self._reading.obstacles.get(number)
        row = self._targets.row_at(address)
        if obstacle in (Obstacle.CODE, Obstacle.COMMENT):
            self._leave(number, obstacle)
        elif is_front_page(address):
            self._leave(number, Obstacle.FRONT_PAGE)
        elif "?" in page_of(address):
            self._leave(number, Obstacle.QUERY)
        elif row is None:  # before the other obstacles, because a dead link is news
            self._leave(number, None, address)
        elif obstacle or link is None:
            self._leave(number, obstacle or Obstacle.NO_LINK)
        elif isinstance(edit := self._edit(number, link, row), Edit):
            return edit
        else:
            self._leave(number, edit)
        return None

    def _edit(self, number: int, link: Link, row: Row) -> Edit | Obstacle:
        if link.name and link.name in self._names_used:
            return Obstacle.REFERRED_TO
        if not all(self._targets.leads_home(row, scope) for scope in self._scopes):
            return Obstacle.SHADOWED
        markup = myst if link.is_myst else rst
        span = markup.span(self._marks.marked, self._marks.starts[number], link.url)
        if span is None:
            return Obstacle.MISREAD
        start, end = span
        if link.is_myst and myst.has_attributes(self._marks.marked, end):
            return Obstacle.TOOLTIP
        role = self._role(link, row)
        if role is None:
            return Obstacle.MYST_TITLE
        if self._is_in_legacy_encoding and not _UNDECODED.sub("", role).isascii():
            return Obstacle.ENCODING
        edit = Edit(number, start, end, role, link.is_in_table)
        return edit if fits(self._document.text, edit) else Obstacle.MISREAD

    def _role(self, link: Link, row: Row) -> str | None:
        prefix = self._project.prefix_for(row)
        text = self._marks.restored(link.text or link.url)
        if text == self._marks.restored(link.url):
            return role_text(row, link.is_myst, prefix)
        return role_showing(text, row, link.is_myst, prefix, self._project.settings.adds_brackets)

    @cached_property
    def _names_used(self) -> set[str]:
        return self._reading.names_used | self._project.names_used_across_files

    @cached_property
    def _scopes(self) -> list[model.Path]:
        return [scope for scope in scopes_in(self._document.text) if self._targets.has_scope(scope[:1])]

    @cached_property
    def _is_in_legacy_encoding(self) -> bool:
        return bool(_UNDECODED.search(self._document.text))

    def _url(self, number: int) -> str:
        if link := self._reading.links.get(number):
            return self._marks.restored(link.url)
        return self._marks.url_as_written(number)

    def _is_text_of_link(self, number: int) -> bool:
        """Tell whether this URL is the text of a link, as the first one is in ``[url](url)``."""
        following = self._reading.links.get(number + 1)
        return bool(following and number in numbers_in(following.text or ""))

    def _leave(self, number: int, obstacle: Obstacle | None, address: str = "") -> None:
        line = bisect(self._line_ends, self._marks.starts[number]) + 1
        self._left[number] = Left(line, self._url(number), obstacle, address)

    @cached_property
    def _line_ends(self) -> list[int]:
        return [end.start() for end in re.finditer(r"\r\n?|\n", self._document.text)]
