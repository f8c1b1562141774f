"""Parsing code with tree-sitter, which is imported only when a block is read."""

import importlib
from functools import cache
from typing import TYPE_CHECKING

from sphinx_ext._inv_builder.code.names import Span

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

DEEPEST = 100  # levels of a tree. What lies deeper gets no links.

_GRAMMARS = {
    "c": ("tree_sitter_c", "language"),
    "cpp": ("tree_sitter_cpp", "language"),
    "typescript": ("tree_sitter_typescript", "language_typescript"),
    "tsx": ("tree_sitter_typescript", "language_tsx"),
}


def parse(code: bytes, grammar: str) -> "Node":
    """Return the root of the code's tree. What the grammar does not allow lies in nodes of the type ERROR."""
    return _parser(grammar).parse(code).root_node


@cache
def _parser(grammar: str) -> "Parser":
    from tree_sitter import Language, Parser

    module, function = _GRAMMARS[grammar]
    return Parser(Language(getattr(importlib.import_module(module), function)()))


def text_of(node: "Node") -> str:
    return (node.text or b"").decode(errors="replace")


def span_of(node: "Node") -> Span:
    return Span(node.start_byte, node.end_byte)


def arguments_in(brackets: "Node") -> "list[Node]":
    """Return what stands between the commas of a list."""
    return [child for child in brackets.named_children if child.type != "comment"]


def is_broken(node: "Node", blocks: tuple[str, ...]) -> bool:
    """Tell whether a node holds a syntax error outside any of these nested blocks. A missing semicolon is none."""
    pending = [node]
    while pending:
        current = pending.pop()
        if current.is_error:
            return True
        pending += [child for child in current.children if child.has_error and child.type not in blocks]
    return False
