"""C++ text as tokens, nested by their brackets."""

import re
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
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_DEEPEST = MAX_NESTING // 4  # each level costs several calls to spell


class Group(NamedTuple):
    opener: str
    items: "list[Item]"


Item = str | Group


def tokens(text: str) -> list[str]:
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
    parts: list[list[Item]] = [[]]
    for item in group.items:
        if item == ",":
            parts.append([])
        else:
            parts[-1].append(item)
    return parts


def before(mark: str, items: list[Item]) -> list[Item]:
    if mark in items:
        return items[: items.index(mark)]
    return items


def verbatim(items: list[Item]) -> str:
    words = []
    for item in items:
        if isinstance(item, str):
            words.append(item)
        else:
            words.append(item.opener + verbatim(item.items) + _CLOSERS[item.opener])
    return " ".join(words)
