"""Links in MyST Markdown."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from inv_builder.adopt.markup import directives, rst
from inv_builder.adopt.markup.marks import number_of
from inv_builder.adopt.markup.reading import Obstacle, ParsedLink, ParsedText, one_line

_DIRECTIVE = re.compile(r"\s*+\{(?P<name>[^\s}]++)\}(?P<argument>.*)")
_BEFORE_URL = re.compile(r"\]\(\s*+<?\Z")
_FARTHEST_BRACKET = 200  # characters before the URL
_REST_OF_LINK = re.compile(r"(?:[^\s<>()\\]|\\.|\([^\s()]*+\))*>?\s*+\)")
_ATTRIBUTES = re.compile(r"\{[^{}`]*+\}(?!`)")  # a role has a backtick after its brace
_BARE_URL = re.compile(r"(?<![\w/=])http://[0-9a-f]{5}~(?:[^\s<>()\"'.,;:!?]|[.,;:!?]++(?=[\w/#%])|\([^\s()]*+\))*")
_EXTENSIONS_MARKUP = re.compile(r"\{\{|~~|\]\{")  # a substitution, struck text, and a span with attributes
_NOT_PROSE = {
    "code_block": Obstacle.CODE,
    "code_inline": Obstacle.CODE,
    "fence": Obstacle.CODE,
    "html_block": Obstacle.HTML,
    "html_inline": Obstacle.HTML,
    "myst_line_comment": Obstacle.COMMENT,
}


class _Parser(MarkdownIt):
    """A Markdown parser that keeps each URL as it was written."""

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"store_labels": True}).enable("table")
    parser.use(front_matter_plugin).use(myst_block_plugin).use(myst_role_plugin).use(footnote_plugin)
    return parser.use(colon_fence_plugin).use(deflist_plugin).use(dollarmath_plugin, allow_space=False)


class MystReader:
    """Notes the links and the structure of a MyST text in a ``ParsedText``."""

    def __init__(self, reading: ParsedText, links_bare_urls: bool) -> None:
        self._reading = reading
        self._links_bare_urls = links_bare_urls

    def read(self, marked: str) -> None:
        """Read a text, or the content of one of its directives."""
        found: dict[str, Any] = {}
        is_in_heading = False
        for token in _parser().parse(marked, found):
            directive = _DIRECTIVE.match(token.info) if token.type in ("fence", "colon_fence") else None
            if directive:
                self._read_directive(directive["name"], directive["argument"], token.content)
            elif token.type == "colon_fence":  # a plain div
                self.read(token.content)
            elif token.type == "inline":
                if is_in_heading:
                    self._reading.rule_out(token.content, Obstacle.HEADING)
                self._reading.paragraph = token.content
                self._read_inline(iter(token.children or ()))
            else:
                self._read_other(token)
            is_in_heading = token.type == "heading_open"
        for definition in found.get("references", {}).values():
            self._reading.rule_out(definition["href"], Obstacle.TARGET)

    def _read_directive(self, name: str, argument: str, content: str) -> None:
        self._reading.add_boundary(name)
        prose = directives.prose_of(name, argument, content)
        if name == "eval-rst":
            rst.read(content, self._reading)
        elif prose is not None:
            with self._reading.inside(directives.signature_of(name, argument)):
                self.read(prose)
        else:
            self._reading.rule_out(argument + content, directives.obstacle_in(name))

    def _read_inline(self, tokens: Iterator[Token]) -> None:
        for token in tokens:
            if token.type == "link_open":
                self._read_link(token, list(takewhile(lambda inner: inner.type != "link_close", tokens)))
            elif token.type == "myst_role":
                self._reading.add_role(f"{{{token.meta['name']}}}`{token.content}`", is_myst=True)
            elif token.type == "text":
                self._read_text(token.content)
            else:
                self._read_other(token)

    def _read_text(self, text: str) -> None:
        position = 0
        for url in _BARE_URL.finditer(text) if self._links_bare_urls else ():
            self._reading.add_text(text[position : url.start()])
            self._add_link(url[0], None)
            position = url.end()
        self._reading.add_text(text[position:])

    def _read_link(self, opening: Token, inner: Sequence[Token]) -> None:
        url = str(opening.attrs["href"])
        types = {token.type for token in inner if token.content or token.type != "text"}
        if "title" in opening.attrs:
            self._reading.rule_out(url, Obstacle.TOOLTIP)
        if not (types <= {"text", "softbreak"} or types == {"code_inline"}):
            self._reading.rule_out(url, Obstacle.FORMATTED)
        text = "".join(" " if token.type == "softbreak" else token.content for token in inner)
        if types != {"code_inline"} and _EXTENSIONS_MARKUP.search(text):
            self._reading.rule_out(url, Obstacle.FORMATTED)
        if text != text.strip():
            self._reading.rule_out(url, Obstacle.TYPOGRAPHY)
        self._add_link(url, one_line(text) or None, is_code=types == {"code_inline"})

    def _add_link(self, url: str, text: str | None, is_code: bool = False) -> None:
        number = number_of(url)
        if number is None:
            self._reading.add_boundary(f"link {url} {text}")
        else:
            self._reading.add_link(number, ParsedLink(url, text, is_myst=True, is_code=is_code))

    def _read_other(self, token: Token) -> None:
        self._reading.add_boundary(f"{token.type} {token.content}")
        if token.type in _NOT_PROSE:
            is_comment = token.type.startswith("html") and token.content.lstrip().startswith("<!--")
            self._reading.rule_out(token.content, Obstacle.COMMENT if is_comment else _NOT_PROSE[token.type])


def span(marked: str, start: int, url: str) -> tuple[int, int] | None:
    """Return the start and the end of the link whose URL starts here."""
    if before := _BEFORE_URL.search(marked, max(start - _FARTHEST_BRACKET, 0), start):
        opening = _opening_bracket(marked, before.start())
        rest = _REST_OF_LINK.match(marked, start)
        return (opening, rest.end()) if rest and opening is not None else None
    end = start + len(url)
    if not marked.startswith(url, start):
        return None
    if marked[start - 1 : start] == "<" and marked[end : end + 1] == ">":
        return start - 1, end + 1
    return start, end


def _opening_bracket(text: str, closing: int) -> int | None:
    depth = 0
    for position in range(closing, -1, -1):
        if text[position] in "[]" and text[position - 1 : position] != "\\":
            depth += 1 if text[position] == "]" else -1
            if depth == 0:
                return position
    return None


def has_attributes(marked: str, end: int) -> bool:
    """Tell whether attributes follow the link, as in ``[text](url){.external}``."""
    return bool(_ATTRIBUTES.match(marked, end))
