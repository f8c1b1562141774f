"""Matching brackets. ``nest`` turns C++ into a tree of tokens, and ``outermost_pairs`` finds places in any text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.core.errors import MAX_NESTING

_TOKEN = re.compile(
    r"""
      "(?:\\.|[^"\\]){0,256}"  # "a string"
    | '(?:\\.|[^'\\]){1,256}'  # 'c'
    | [\w$]+
    | :: | \.\.\. | && | -> | << | <= | == | !=
    | \S
    """,
    re.VERBOSE,
)
_BRACKET = re.compile(r"=>|[(<{)>}]")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_DEEPEST = MAX_NESTING // 4  # each level costs several calls to spell


class Group(NamedTuple):
    """A pair of brackets, with what stands between them."""

    opener: str
    items: "list[Item]"


Item = str | Group


def tokens(text: str) -> list[str]:
    """Split C++ text into its words, literals and signs."""
    return _TOKEN.findall(text)


def nest(text: str) -> list[Item]:
    """Turn brackets into groups. A bracket that is never closed is left out, with all that follows it."""
    stack = [Group("", [])]
    for token in tokens(text):
        if token in (")", "]", "}", "="):
            _undo_comparisons(stack)
        if token in _CLOSERS:
            stack.append(Group(token, []))
            if len(stack) > _DEEPEST:
                return []
        elif token == _CLOSERS.get(stack[-1].opener):
            group = stack.pop()
            stack[-1].items.append(group)
        else:
            stack[-1].items.append(token)
    return stack[0].items


def _undo_comparisons(stack: list[Group]) -> None:
    """Turn each ``<`` that is still open here back into a plain token, since it was no bracket."""
    while stack[-1].opener == "<":
        comparison = stack.pop()
        stack[-1].items.extend(["<", *comparison.items])


def between_commas(group: Group) -> list[list[Item]]:
    """Return the parts of a group that its own commas separate."""
    parts: list[list[Item]] = [[]]
    for item in group.items:
        if item == ",":
            parts.append([])
        else:
            parts[-1].append(item)
    return parts


def before(mark: str, items: list[Item]) -> list[Item]:
    """Return the items up to the first that is this mark, or all of them."""
    if mark in items:
        return items[: items.index(mark)]
    return items


def verbatim(items: list[Item]) -> str:
    """Return the items as text, with a space between each two."""
    words = []
    for item in items:
        if isinstance(item, str):
            words.append(item)
        else:
            words.append(item.opener + verbatim(item.items) + _CLOSERS[item.opener])
    return " ".join(words)


def outermost_pairs(text: str, openers: str) -> Iterator[slice]:
    """Yield the place of each pair of these brackets that stands in no other. An arrow, ``=>``, is no bracket."""
    closers = {_CLOSERS[opener] for opener in openers}
    depth = 0
    start = 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in closers and depth:
            depth -= 1
            if not depth:
                yield slice(start, bracket.end())
        elif bracket[0] in openers:
            if not depth:
                start = bracket.start()
            depth += 1
