"""Putting links into the HTML of highlighted code, which otherwise stays as Pygments wrote it."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from inv_builder.code.program import Use
from sphinx_ext._inv_builder.code.places import squeezed

_TAG = re.compile(r'(<span class="linenos">[^<]*</span>|<[^>]*>)')  # a line's number is no part of the code
_OPENING = re.compile(r'<span class="[\w -]+">')
_ENTITY = re.compile(r"&#?\w+;")
_CODE_ELEMENT = re.compile(r"(?P<start><code[^>]*+>)(?P<text>.*)(?P<end></code>\s*)", re.DOTALL)
_CHARACTER = re.compile(rf"{_ENTITY.pattern}|\S")


class CodeLink(NamedTuple):
    """A link that covers some words of a block."""

    first: Use
    last: Use
    address: str
    tooltip: str


class _Edge(NamedTuple):
    """Where a word starts or ends in the HTML."""

    offset: int
    outside_span: int | None  # that of its span's edge, if no other text lies between the two


def with_links(markup: str, code: str, links: Sequence[CodeLink]) -> Iterator[str]:
    """Yield the pieces of the new HTML. The links are in order, and their places are counted in ``code``."""
    text = _HighlightedText(markup)
    if not text.shows(code):  # a lexer's filter may have changed the text, and the places with it
        yield markup
        return
    position = 0
    for link in links:
        start, end = text.stretch_for(link)
        if position <= start < end:
            yield markup[position:start]
            yield _opening_tag(link)
            yield f"{markup[start:end]}</a>"
            position = end
    yield markup[position:]


def with_link_inside(markup: str, link: CodeLink) -> str:
    """Return inline code with a link inside its element, where no theme styles it as the text of a link."""
    element = _CODE_ELEMENT.fullmatch(markup)
    return f"{element['start']}{_opening_tag(link)}{element['text']}</a>{element['end']}" if element else markup


def _opening_tag(link: CodeLink) -> str:
    return f'<a class="inv-builder-code" href="{html.escape(link.address)}" title="{html.escape(link.tooltip)}">'


class _HighlightedText:
    """The HTML of a highlighted block, cut into pieces. Texts and tags take turns, and a text may be empty."""

    def __init__(self, markup: str) -> None:
        self._markup = markup
        start = markup.rfind("<pre")
        self._pieces = _TAG.split(markup[start : markup.rfind("</pre>")])
        self._offsets = list(accumulate(map(len, self._pieces), initial=start))
        self._characters = squeezed("<".join(self._pieces[::2]))  # no text has a raw <, so it can part them
        lengths = map(len, _ENTITY.sub("&", self._characters).split("<"))
        self._places = list(accumulate(lengths, initial=0))  # the number of characters before each text
        self._characters_of: dict[int, list[re.Match[str]]] = {}

    def shows(self, code: str) -> bool:
        """Tell whether the text is this code, apart from white space."""
        return html.unescape(self._characters.replace("<", "")) == squeezed(code)

    def stretch_for(self, link: CodeLink) -> tuple[int, int]:
        """Return the part of the HTML that a link can hold: whole spans on one line, or else text within one span."""
        start = self._start_of(link.first)
        end = self._end_of(link.last)
        between = self._markup[start.offset : end.offset]
        if start.outside_span is not None and end.outside_span is not None and "\n" not in between:
            return start.outside_span, end.outside_span
        if "<" not in between:
            return start.offset, end.offset
        start = self._start_of(link.last)
        if "<" not in self._markup[start.offset : end.offset]:
            return start.offset, end.offset
        return 0, 0

    def _start_of(self, word: Use) -> _Edge:
        piece, start, _ = self._character_at(word.start)
        if start != self._offsets[piece]:
            return _Edge(start, None)
        return _Edge(start, self._offsets[piece - 1] if self._is_in_span(piece) else start)

    def _end_of(self, word: Use) -> _Edge:
        piece, _, end = self._character_at(word.end - 1)
        if end != self._offsets[piece + 1]:
            return _Edge(end, None)
        is_closed = self._is_in_span(piece) and self._markup.startswith("</span>", end)
        return _Edge(end, self._offsets[piece + 2] if is_closed else end)

    def _is_in_span(self, piece: int) -> bool:
        return bool(_OPENING.fullmatch(self._pieces[piece - 1]))

    def _character_at(self, place: int) -> tuple[int, int, int]:
        """Return the number of the piece that holds a character, and the character's start and end in the HTML."""
        text = bisect_right(self._places, place) - 1
        piece = 2 * text
        start, end = self._offsets[piece : piece + 2]
        position = place - self._places[text]
        if end - start == self._places[text + 1] - self._places[text]:  # it has no white space and no entity
            return piece, start + position, start + position + 1
        if piece not in self._characters_of:
            self._characters_of[piece] = list(_CHARACTER.finditer(self._markup, start, end))
        return piece, *self._characters_of[piece][position].span()
