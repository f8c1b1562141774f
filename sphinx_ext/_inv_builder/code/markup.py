"""Putting links into the HTML of highlighted code, which otherwise stays as Pygments wrote it."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inv_builder.code.program import Use
from sphinx_ext._inv_builder.code.places import squeezed

_PIECE = re.compile(
    r"""(?P<opening><span class="(?P<class>[\w -]++)">)?(?P<text>[^<]++)(?P<closing></span>)?|<[^>]*+>"""
)
_CODE_ELEMENT = re.compile(r"(?P<start><code[^>]*+>)(?P<text>.*)(?P<end></code>\s*)", re.DOTALL)
_CHARACTER = re.compile(r"&#?\w++;|\S")


class CodeLink(NamedTuple):
    """A link that covers some words of a block."""

    first: Use
    last: Use
    address: str
    tooltip: str


class _Word(NamedTuple):
    """Where a word lies in the HTML."""

    start: int
    end: int
    outer_start: int | None  # that of its span, if it is the first text there
    outer_end: int | None


def with_links(markup: str, code: str, links: Sequence[CodeLink]) -> Iterator[str]:
    """Yield the pieces of the new HTML. The links are in order, and their places are counted in ``code``."""
    text = _HighlightedText(markup) if links else None
    if text is None or text.characters != squeezed(code):
        yield markup
        return
    position = 0
    for link in links:
        first = text.word_at(link.first)
        last = text.word_at(link.last)
        start, end = _stretch(first, last, markup)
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


def _stretch(first: _Word, last: _Word, markup: str) -> tuple[int, int]:
    """Return the part of the HTML that a link can hold: whole spans on one line, or else text within one span."""
    between = markup[first.start : last.end]
    if first.outer_start is not None and last.outer_end is not None and "\n" not in between:
        return first.outer_start, last.outer_end
    if "<" not in between:
        return first.start, last.end
    if "<" not in markup[last.start : last.end]:
        return last.start, last.end
    return 0, 0


class _HighlightedText:
    """The text of a highlighted block, without line numbers and white space."""

    def __init__(self, markup: str) -> None:
        self._markup = markup
        self._pieces: list[re.Match[str]] = []
        self._starts: list[int] = []  # the number of characters before each piece
        self._characters_of: dict[int, list[re.Match[str]]] = {}
        texts = []
        count = 0
        for piece in _PIECE.finditer(markup, markup.rfind("<pre"), markup.rfind("</pre>")):
            if not piece["text"] or piece["class"] == "linenos":
                continue
            if text := squeezed(html.unescape(piece["text"])):
                self._pieces.append(piece)
                self._starts.append(count)
                texts.append(text)
                count += len(text)
        self.characters = "".join(texts)

    def word_at(self, span: Use) -> _Word:
        first_piece, first = self._character(span.start)
        last_piece, last = self._character(span.end - 1)
        outer_start = outer_end = None
        if first.start() == first_piece.start("text"):
            outer_start = first_piece.start()
        if last.end() == last_piece.end("text"):
            outer_end = last_piece.end() if last_piece["opening"] else last.end()
        return _Word(first.start(), last.end(), outer_start, outer_end)

    def _character(self, place: int) -> tuple[re.Match[str], re.Match[str]]:
        """Return the piece that holds a character, and the character."""
        number = bisect_right(self._starts, place) - 1
        piece = self._pieces[number]
        if number not in self._characters_of:
            start, end = piece.span("text")
            self._characters_of[number] = list(_CHARACTER.finditer(self._markup, start, end))
        return piece, self._characters_of[number][place - self._starts[number]]
