"""The links and the structure that a parser finds in a marked text, in terms that both markups share."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from inv_builder.adopt.markup.marks import numbers_in

_SPACE = re.compile(r"[ \t\r\n]++")


class Obstacle(StrEnum):
    """Why a link stays as it is, in the words of the summary."""

    CODE = "it is in code or a literal block"
    COMMENT = "it is in a comment"
    DIRECTIVE = "it is in a directive that may not take roles"
    ENCODING = "the role would not be in this file's encoding"
    FORMATTED = "its text has markup, which a role cannot hold"
    FRONT_PAGE = "it leads to the site as a whole"
    HEADING = "it is in a heading, whose anchor could change"
    HTML = "it is in HTML"
    INCLUDED = "it is relative, and another document includes this file"
    MISREAD = "a role would not fit here, or would not be read as one"
    UNSPELLABLE = "its text or its name has a sign such as <, which this role cannot escape"
    NO_LINK = "it is not a link in the text"
    OTHER_VERSION = "it leads into another version or copy of the site"
    QUERY = "it has a query, which a role would lose"
    REFERRED_TO = "other text refers to it by its name"
    SHADOWED = "in this document's scopes, the name could mean something else"
    TARGET = "it is a target that other text can refer to"
    TRANSLATED = "its paragraph has a translation, which Sphinx would no longer find"
    TYPOGRAPHY = "its text has quotes, dashes or spaces that a role would show otherwise"
    TOOLTIP = "it has a tooltip or attributes, which a role would lose"


class ParsedLink(NamedTuple):
    """A link as the parser has found it."""

    url: str
    text: str | None  # None if it shows its URL
    is_myst: bool
    is_in_table: bool = False
    name: str = ""  # by which other text can refer to it
    is_code: bool = False  # its text is
    is_role: bool = False  # such as one of extlinks. Then its source stands in the place of the URL.
    paragraph: str = ""  # the source of the text around it
    signatures: tuple[str, ...] = ()  # the arguments of the directives around it


@dataclass
class ParsedText:
    """The links, the obstacles and the structure of one text, which a reader notes as it goes."""

    links: dict[int, ParsedLink] = field(default_factory=dict)  # by their marks
    obstacles: dict[int, Obstacle] = field(default_factory=dict)
    names_used: set[str] = field(default_factory=set)
    section_ids: list[str] = field(default_factory=list)
    paragraph: str = ""  # which is being read
    _signatures: tuple[str, ...] = ()
    _pieces: list[str | int] = field(default_factory=list)

    def add_text(self, text: str) -> None:
        """Note words that a reader sees."""
        self._pieces.append(text)

    def add_boundary(self, name: str) -> None:
        """Note the start or the end of anything that is not plain text."""
        self._pieces.append(_boundary(name))

    def add_role(self, source: str, is_myst: bool, is_in_table: bool = False) -> None:
        """Note a role. One with a mark in it counts as a link."""
        number = next(numbers_in(source), None)
        if number is None:
            self._pieces.append(_role(source))
        else:
            self.add_link(number, ParsedLink(source, None, is_myst, is_in_table, is_role=True))

    def add_link(self, number: int, link: ParsedLink) -> None:
        """Note the link that has the mark of this number."""
        self.links[number] = link._replace(paragraph=self.paragraph, signatures=self._signatures)
        self._pieces.append(number)

    @contextmanager
    def inside(self, signature: str) -> Iterator[None]:
        """Read the content of a directive that may declare something."""
        outer, self._signatures = self._signatures, (*self._signatures[-2:], signature)
        yield
        self._signatures = outer

    def rule_out(self, marked: str, obstacle: Obstacle) -> None:
        """Note an obstacle for each link in a piece of the marked text that has none yet."""
        for number in numbers_in(marked):
            self.obstacles.setdefault(number, obstacle)

    def structure(self, roles: Mapping[int, str]) -> str:
        """Return the document's structure and words as they would be with these roles in the place of their links."""
        pieces = []
        for piece in self._pieces:
            if isinstance(piece, str):
                pieces.append(piece)
            elif piece in roles:
                pieces.append(_role(roles[piece]))
            else:
                pieces.append(_boundary(f"link {self.links[piece].url} {self.links[piece].text}"))
        return one_line("".join(pieces))


def _boundary(name: str) -> str:
    return f"\0{name}\0"


def _role(source: str) -> str:
    return _boundary(f"role {source}")


def one_line(text: str) -> str:
    """Return a text with a single space for each stretch of white space."""
    return _SPACE.sub(" ", text).strip(" ")
