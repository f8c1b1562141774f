"""A document's blocks of code and its inline code, as plain data that holds all which their links depend on."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from docutils import nodes
from pygments.lexers import find_lexer_class_by_name
from pygments.util import ClassNotFound
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config

from inv_builder.code import syntax
from inv_builder.code.inline import span_of
from inv_builder.core.model import grouped
from sphinx_ext._inv_builder.code import excerpts

LEFT_ALONE = "no-api-links"  # a class

# By Pygments' names.
_GRAMMARS = {"C": "c", "C++": "cpp", "CUDA": "cpp", "TypeScript": "typescript", "TSX": "tsx"}
_GRAMMARS |= dict.fromkeys(["JavaScript", "JSX"], "javascript")
_CODE = (nodes.literal_block, nodes.literal, addnodes.highlightlang)
_WITHOUT_LINKS = (nodes.Titular, nodes.reference, nodes.literal_block, addnodes.pending_xref, addnodes.desc_signature)


class Snippet(NamedTuple):
    """A block of code, or inline code."""

    text: str
    grammar: str = ""  # inline code has none
    is_left_alone: bool = False  # it only declares names for the later ones
    file: str = ""  # that it is cut from
    line_numbers: tuple[int, ...] = ()  # which its lines have there


class PageCode(NamedTuple):
    """All the code of one document."""

    snippets: tuple[Snippet, ...]
    files: tuple[excerpts.IncludedFile, ...]


CodeNode = nodes.literal_block | nodes.literal


def is_linked(app: Sphinx) -> bool:
    """Tell whether this build links code."""
    writes_web_pages = app.builder.format == "html" and app.builder.name != "epub"
    return bool(app.config.inv_builder_link_code) and writes_web_pages


def is_read(app: Sphinx) -> bool:
    """Tell whether this build links code or checks it."""
    return is_linked(app) or bool(app.config.inv_builder_check_code)


def code_in(document: nodes.document, config: Config) -> Iterator[tuple[PageCode, list[CodeNode]]]:
    """Yield a document's code, with the node of each snippet. Some builders join several documents in one."""
    pages = grouped(_snippets_in(document, config), lambda found: id(_document_around(found[1])))
    for found in pages.values():
        snippets = tuple(snippet for snippet, _ in found)
        paths = dict.fromkeys(snippet.file for snippet in snippets if snippet.file)
        files = [excerpts.included_file(Path(path), config.source_encoding) for path in paths]
        yield PageCode(snippets, tuple(filter(None, files))), [node for _, node in found]


def _snippets_in(document: nodes.document, config: Config) -> Iterator[tuple[Snippet, CodeNode]]:
    """Yield the blocks in our languages, and the inline code that is a name."""
    language = config.highlight_language
    for node in document.findall(_may_be_code):
        if isinstance(node, addnodes.highlightlang):
            language = node["lang"]
        elif isinstance(node, nodes.literal_block):
            is_parsed_literal = node.rawsource != node.astext()
            grammar = _grammar_of(node.get("language", language))
            if grammar and not is_parsed_literal and syntax.is_installed():
                file = str(Path(node["source"])) if node.get("source") else ""
                line_numbers: tuple[int, ...] = tuple(node.get(excerpts.LINE_NUMBERS, ()))
                yield Snippet(node.rawsource, grammar, _is_left_alone(node), file, line_numbers), node
        elif isinstance(node, nodes.literal) and span_of(node.astext()) and _is_plain_code(node):
            yield Snippet(node.astext()), node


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
