"""The tokens of a highlighted block, each with its place in the HTML."""

import html
import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

_TEXT = re.compile(
    r"""(?P<opening><span class="(?P<class>[\w -]++)">)?(?P<text>[^<]++)(?P<closing></span>)?|<[^>]*+>"""
)
_TOKEN = re.compile(r"(?P<word>[^\W\d][\w$]*+|\$[\w$]*+)|\d[\w.]*+|::|\.\.\.|\?\.|[-=]&gt;|&#?\w++;|\S")


class Sort(Enum):
    NAME = auto()
    KEYWORD = auto()
    STRING = auto()
    DIRECTIVE = auto()  # a line for the preprocessor
    OTHER = auto()


class Token(NamedTuple):
    text: str
    sort: Sort
    start: int
    end: int
    outer_start: int | None = None  # that of its span, if it is the first text there
    outer_end: int | None = None


class Use(NamedTuple):
    """A name in the code, such as ``geo::Circle::area``."""

    tokens: Sequence[Token]  # its words
    meanings: Sequence[tuple[str, ...]]  # the full names that its first word may have
    arguments: str = ""  # of a template, after its last word
    is_called: bool = False
    is_rooted: bool = False  # by a leading ::
    bases: Sequence[tuple[str, ...]] = ()  # the full names of classes whose members would hide its first word

    @property
    def key(self) -> "Use":
        """The same name with only what its lookup depends on, and so without its place."""
        tokens = tuple(NOTHING._replace(text=token.text) for token in self.tokens)
        return self._replace(tokens=tokens, meanings=tuple(self.meanings), bases=tuple(self.bases))


NOTHING = Token("", Sort.OTHER, 0, 0)


def tokens_in(markup: str) -> list[Token]:
    """Return the tokens without comments and line numbers. Pygments names a token's type in the class of its span."""
    tokens: list[Token] = []
    for piece in _TEXT.finditer(markup, markup.rfind("<pre"), markup.rfind("</pre>")):
        if piece["text"] and not piece["text"].isspace():
            for token in _tokens_of(piece):
                if token.sort is Sort.STRING and tokens and tokens[-1].sort is Sort.STRING:
                    tokens[-1] = tokens[-1]._replace(text=tokens[-1].text + token.text)
                else:
                    tokens.append(token)
    return tokens


def _tokens_of(piece: re.Match[str]) -> Iterator[Token]:
    type_, (start, end) = piece["class"] or "", piece.span("text")
    if type_ == "cp" or type_.startswith(("s", "dl")):
        yield Token(html.unescape(piece["text"]), Sort.DIRECTIVE if type_ == "cp" else Sort.STRING, start, end)
    elif not type_.startswith(("c", "linenos")):
        before, after = piece.span() if piece["opening"] else (start, end)
        # Pygments takes the name in a TypeScript annotation for a keyword of the type kt.
        word = Sort.KEYWORD if type_.startswith(("k", "ow")) and type_ != "kt" else Sort.NAME
        for found in _TOKEN.finditer(piece.string, start, end):
            text = html.unescape(found[0]) if "&" in found[0] else found[0]
            outer = before if found.start() == start else None, after if found.end() == end else None
            yield Token(text, word if found["word"] else Sort.OTHER, *found.span(), *outer)


def at(tokens: Sequence[Token], position: int) -> Token:
    return tokens[position] if 0 <= position < len(tokens) else NOTHING


def partners(tokens: Sequence[Token]) -> dict[int, int]:
    """Return the position of each bracket's other half. Angle brackets do not count."""
    found: dict[int, int] = {}
    opened: list[int] = []
    for position, token in enumerate(tokens):
        if token.text in ("(", "[", "{") and token.sort is Sort.OTHER:
            opened.append(position)
        elif token.text in (")", "]", "}") and token.sort is Sort.OTHER and opened:
            found[position] = opened.pop()
            found[found[position]] = position
    return found


def chain_at(tokens: Sequence[Token], position: int, separator: str) -> list[Token]:
    """Return the words of the qualified name that starts here."""
    words = []
    while at(tokens, position).sort is Sort.NAME:
        words.append(tokens[position])
        if at(tokens, position + 1).text != separator:
            break
        position += 2
    return words
