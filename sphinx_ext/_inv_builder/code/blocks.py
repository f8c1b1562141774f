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

from inv_builder.code.page import PageReader
from inv_builder.code.program import Expression, Use
from sphinx_ext._inv_builder.code import excerpts
from sphinx_ext._inv_builder.code.places import placed

LEFT_ALONE = "no-api-links"  # a block's class

# By Pygments' names.
_GRAMMARS = {"C": "c", "C++": "cpp", "CUDA": "cpp", "TypeScript": "typescript", "TSX": "tsx"}
_GRAMMARS |= dict.fromkeys(["JavaScript", "JSX"], "javascript")


class Block(NamedTuple):
    """A block of code in a document, with the words that it uses."""

    node: nodes.literal_block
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
    """Return the code that Sphinx highlights in one of our languages. Some builders join several documents in one."""
    pages: dict[tuple[int, str], _Page] = {}
    for node, grammar in _highlighted(document, config.highlight_language):
        family = "cpp" if grammar in ("c", "cpp") else "js"
        key = (id(_document_around(node)), family)
        if key not in pages:
            pages[key] = _Page(family, config.source_encoding)
        pages[key].add(node, grammar)
    return [page.code for page in pages.values()]


class _Page:
    def __init__(self, family: str, encoding: str) -> None:
        self._reader = PageReader(family)
        self._files = excerpts.IncludedFiles(self._reader, encoding)
        self.code = PageCode(family, self._reader.expressions, [])

    def add(self, node: nodes.literal_block, grammar: str) -> None:
        uses = self._files.uses_shown_by(node, grammar)
        if uses is None:
            code = node.rawsource.encode(errors="replace")
            uses = placed(self._reader.read(code, grammar).uses, code)
        if not _is_left_alone(node):
            self.code.blocks.append(Block(node, uses))


def _document_around(node: nodes.Element) -> nodes.Element:
    while node.parent is not None and not isinstance(node, addnodes.start_of_file):
        node = node.parent
    return node


def _highlighted(document: nodes.document, language: str) -> Iterator[tuple[nodes.literal_block, str]]:
    """Yield each block with its grammar. ``language`` is that of the project."""
    wanted = (nodes.literal_block, addnodes.highlightlang)
    for node in list(document.findall(lambda node: isinstance(node, wanted))):
        if isinstance(node, addnodes.highlightlang):
            language = node["lang"]
        elif isinstance(node, nodes.literal_block):
            is_parsed_literal = node.rawsource != node.astext()
            if not is_parsed_literal and (grammar := _grammar_of(node.get("language", language))):
                yield node, grammar


@cache
def _grammar_of(language: str) -> str | None:
    try:
        return _GRAMMARS.get(find_lexer_class_by_name(language).name)
    except ClassNotFound:
        return {"tsx": "tsx", "jsx": "javascript"}.get(language)  # which old versions of Pygments lack


def _is_left_alone(node: nodes.Element) -> bool:
    """Tell whether a block has the class that says so. With a caption, the class may be on the block's container."""
    return any(LEFT_ALONE in holder.get("classes", ()) for holder in (node, node.parent))
