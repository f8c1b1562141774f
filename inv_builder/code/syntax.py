"""Parsing code with tree-sitter, which is imported only when a block is read, and walking its trees."""

import importlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, ClassVar

from inv_builder.code.program import UNREAD, Program, Ref, Use

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

_DEEPEST = 150  # levels of a tree. What lies deeper gets no links.

_GRAMMARS = {
    "c": ("tree_sitter_c", "language"),
    "cpp": ("tree_sitter_cpp", "language"),
    "typescript": ("tree_sitter_typescript", "language_typescript"),
    "tsx": ("tree_sitter_typescript", "language_tsx"),
    "javascript": ("tree_sitter_typescript", "language_tsx"),
}


def parse(code: bytes, grammar: str) -> "Node":
    """Return the root of the code's tree. What the grammar does not allow lies in nodes of the type ERROR."""
    return _parser(grammar).parse(code).root_node


@cache
def is_installed() -> bool:
    """Tell whether the extra ``code`` is there. Its grammars cannot be had on every platform."""
    try:
        for grammar in _GRAMMARS:
            _parser(grammar)
    except ImportError:
        return False
    return True


@cache
def fingerprint() -> list[int]:
    """Return numbers that change with the grammars, not all of which state their versions."""
    languages = [_parser(grammar).language for grammar in _GRAMMARS] if is_installed() else []
    return [language.parse_state_count for language in languages if language]


@cache
def _parser(grammar: str) -> "Parser":
    from tree_sitter import Language, Parser

    module, function = _GRAMMARS[grammar]
    return Parser(Language(getattr(importlib.import_module(module), function)()))


def arguments_in(brackets: "Node") -> "list[Node]":
    """Return what stands between the commas of a list."""
    return [child for child in brackets.named_children if not child.is_extra or child.is_error]


class Walk:
    """One pass over the trees of a page's blocks. Visiting a node adds its expression to the program."""

    statements: ClassVar[frozenset[str]]  # the grammar's types of those, and of the blocks that they can hold
    blocks: ClassVar[tuple[str, ...]]

    def __init__(self) -> None:
        self.program = Program()
        self._uses: list[Use] = []  # with their places as offsets in the bytes of the code
        self._visitors: dict[str, Callable[[Node], Ref | None]] = {}
        self._code = b""
        self._shift = 0  # from the places in ``_code`` to those in the block
        self._depth = 0
        self._is_near_error = False  # the statement that the walk is in has a syntax error

    def _visit(self, node: "Node | None") -> Ref:
        if node is None or self._depth > _DEEPEST:
            return UNREAD
        type_ = node.type
        was_near_error = self._is_near_error
        if type_ in self.statements:
            self._is_near_error = node.has_error and _is_broken(node, self.blocks)
        self._depth += 1
        ref = self._visitors.get(type_, self._children)(node)
        self._depth -= 1
        self._is_near_error = was_near_error
        return ref or UNREAD

    def _children(self, node: "Node") -> None:
        for child in node.named_children:
            self._visit(child)

    def _skip(self, node: "Node") -> None:
        """Visit a node that has no names."""

    @contextmanager
    def _deeper(self) -> Iterator[bool]:
        """Go down a level without a visit, and tell whether the walk may go on there."""
        self._depth += 1
        yield self._depth <= _DEEPEST
        self._depth -= 1

    @contextmanager
    def _reading(self, code: bytes, grammar: str, shift: int = 0) -> "Iterator[Node]":
        """Parse a block, or a part of one that is to be read in another way, and give its root."""
        outer = self._code, self._shift
        self._code = code
        self._shift += shift
        yield parse(code, grammar)
        self._code, self._shift = outer

    def _text(self, node: "Node") -> str:
        return self._code[node.start_byte : node.end_byte].decode(errors="replace")

    def _use(self, word: "Node", ref: Ref, is_qualified: bool = False) -> None:
        start, end = word.byte_range
        if start < end:  # the parser may supply a word that is missing
            self._uses.append(Use(start + self._shift, end + self._shift, ref, is_qualified))


def _is_broken(node: "Node", blocks: tuple[str, ...]) -> bool:
    """Tell whether a node holds a syntax error outside any of these nested blocks. A missing semicolon is none."""
    pending = [node]
    while pending:
        current = pending.pop()
        if current.is_error:
            return True
        pending += [child for child in current.children if child.has_error and child.type not in blocks]
    return False
