"""Parsing code with tree-sitter, which is imported only when a block is read."""

import importlib
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from sphinx_ext._inv_builder.code.names import Span

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

_DEEPEST = 100  # levels of a tree. What lies deeper gets no links.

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
    """Return the code of a node."""
    return (node.text or b"").decode(errors="replace")


def span_of(node: "Node") -> Span:
    """Return where a node lies in the bytes of the code."""
    return Span(node.start_byte, node.end_byte)


def arguments_in(brackets: "Node") -> "list[Node]":
    """Return what stands between the commas of a list."""
    return [child for child in brackets.named_children if child.type != "comment"]


class Descent(NamedTuple):
    """How far a walk has come down a tree, and whether the statement that it is in has a syntax error."""

    depth: int = 0
    is_near_error: bool = False

    @property
    def is_too_deep(self) -> bool:
        """Whether the walk must stop here."""
        return self.depth > _DEEPEST

    def deeper(self) -> "Descent":
        """Go one level down, within a statement."""
        return Descent(self.depth + 1, self.is_near_error)

    def into(self, node: "Node", statements: tuple[str, ...], blocks: tuple[str, ...]) -> "Descent":
        """Go down to a node. ``statements`` and ``blocks`` are the grammar's types of those."""
        if node.type not in statements:
            return self.deeper()
        return Descent(self.depth + 1, node.has_error and _is_broken(node, blocks))


def _is_broken(node: "Node", blocks: tuple[str, ...]) -> bool:
    """Tell whether a node holds a syntax error outside any of these nested blocks. A missing semicolon is none."""
    pending = [node]
    while pending:
        current = pending.pop()
        if current.is_error:
            return True
        pending += [child for child in current.children if child.has_error and child.type not in blocks]
    return False
