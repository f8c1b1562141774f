"""A document's blocks of code, each with the words that may get links. Those of one language are one program.

A place in a block is a count of the characters before it that are not white space. That stays the same when lines are
cut from a file, dedented and highlighted.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from docutils import nodes
from pygments.lexers import find_lexer_class_by_name
from pygments.util import ClassNotFound
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config

from inv_builder.code import syntax
from inv_builder.code.inline import Span, span_of
from inv_builder.code.page import PageReader
from inv_builder.code.program import Expression, Use
from sphinx_ext._inv_builder.code import excerpts
from sphinx_ext._inv_builder.code.places import placed, squeezed

LEFT_ALONE = "no-api-links"  # a class

# By Pygments' names.
_GRAMMARS = {"C": "c", "C++": "cpp", "CUDA": "cpp", "TypeScript": "typescript", "TSX": "tsx"}
_GRAMMARS |= dict.fromkeys(["JavaScript", "JSX"], "javascript")
_CODE = (nodes.literal_block, nodes.literal, addnodes.highlightlang)
_WITHOUT_LINKS = (nodes.Titular, nodes.reference, nodes.literal_block, addnodes.pending_xref, addnodes.desc_signature)


class Block(NamedTuple):
    """A block of code or inline code, with the words that it uses."""

    node: nodes.literal_block | nodes.literal
    text: str
    uses: list[Use]


class PageCode(NamedTuple):
    """All the code of one document in one family of languages."""

    family: str
    expressions: list[Expression]
    blocks: list[Block]


def is_linked(app: Sphinx) -> bool:
    """Tell whether this build links code."""
    writes_web_pages = app.builder.format == "html" and app.builder.name != "epub"
    return bool(app.config.inv_builder_link_code) and writes_web_pages


def is_read(app: Sphinx) -> bool:
    """Tell whether this build links code or checks it."""
    return is_linked(app) or bool(app.config.inv_builder_check_code)


def code_in(document: nodes.document, config: Config) -> list[PageCode]:
    """Return a document's blocks in our languages, and its inline code. Some builders join several documents in one."""
    pages: dict[tuple[int, str], _Page] = {}

    def page_of(node: nodes.Element, family: str) -> _Page:
        key = (id(_document_around(node)), family)
        if key not in pages:
            pages[key] = _Page(family, config.source_encoding)
        return pages[key]

    language = config.highlight_language
    for node in list(document.findall(_may_be_code)):
        if isinstance(node, addnodes.highlightlang):
            language = node["lang"]
        elif isinstance(node, nodes.literal_block):
            is_parsed_literal = node.rawsource != node.astext()
            grammar = _grammar_of(node.get("language", language))
            if grammar and not is_parsed_literal and syntax.is_installed():
                page_of(node, "cpp" if grammar in ("c", "cpp") else "js").add_block(node, grammar)
        elif isinstance(node, nodes.literal) and (span := span_of(node.astext())) and _is_plain_code(node):
            for family in span.families:
                if page_of(node, family).add_span(node, span):
                    break
    return [page.code for page in pages.values() if page.code.blocks]


class _Page:
    def __init__(self, family: str, encoding: str) -> None:
        self._reader = PageReader(family)
        self._files = excerpts.IncludedFiles(self._reader, encoding)
        self.code = PageCode(family, self._reader.expressions, [])

    def add_block(self, node: nodes.literal_block, grammar: str) -> None:
        uses = self._files.uses_shown_by(node, grammar)
        if uses is None:
            code = node.rawsource.encode(errors="replace")
            uses = placed(self._reader.read(code, grammar).uses, code)
        if not _is_left_alone(node):
            self.code.blocks.append(Block(node, node.rawsource, uses))

    def add_span(self, node: nodes.literal, span: Span) -> bool:
        """Add inline code, and return whether it can mean anything in this language."""
        text = node.astext()
        if ref := self._reader.quote(text, span):
            self.code.blocks.append(Block(node, text, [Use(0, len(squeezed(text)), ref)]))
        return bool(ref)


def _may_be_code(node: nodes.Node) -> bool:
    return isinstance(node, _CODE)


def _is_plain_code(span: nodes.literal) -> bool:
    """Tell whether inline code is running text. A role such as ``file`` gives it a class, and says what it is."""
    language = span.get("language", "")
    if not set(span["classes"]) <= {"code", "highlight", language} or (language and not _grammar_of(language)):
        return False
    is_in_link_or_heading = any(isinstance(holder, _WITHOUT_LINKS) for holder in _holders_of(span))
    return not is_in_link_or_heading and not _is_left_alone(span)


def _holders_of(node: nodes.Element) -> Iterator[nodes.Element]:
    """Yield a node, and each one around it."""
    holder: nodes.Element | None = node
    while holder is not None:
        yield holder
        holder = holder.parent


def _document_around(node: nodes.Element) -> nodes.Element:
    *_, outermost = holders = list(_holders_of(node))
    return next((holder for holder in holders if isinstance(holder, addnodes.start_of_file)), outermost)


@cache
def _grammar_of(language: str) -> str | None:
    try:
        return _GRAMMARS.get(find_lexer_class_by_name(language).name)
    except ClassNotFound:
        return {"tsx": "tsx", "jsx": "javascript"}.get(language)  # which old versions of Pygments lack


def _is_left_alone(node: nodes.Element) -> bool:
    """Tell whether code, or anything that holds it, has the class that says so."""
    return any(LEFT_ALONE in holder.get("classes", ()) for holder in _holders_of(node))
