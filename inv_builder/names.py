"""How qualified names are spelled. The writer and the lookup share this, so that they always agree."""

import re
from collections.abc import Iterator
from functools import lru_cache

from inv_builder.model import Path

SEPARATORS = {"cpp": "::", "c": ".", "py": ".", "js": "."}

_NEEDLESS_SPACE = re.compile(r"(?<![\w$]) | (?![\w$])")
_LANDMARK = re.compile(r"\boperator\b\s*(?:\(\s*\)|[^\w\s(:]+)?|::|->|[<>()\[\].*& ]")
_AWKWARD = re.compile(r"[<(\[\s]|operator")
_OPERATOR = re.compile(r"operator\b")


def compact(text: str) -> str:
    """Keep only the spaces that part two words."""
    return _NEEDLESS_SPACE.sub("", " ".join(text.split()))


def is_operator(name: str) -> bool:
    return bool(_OPERATOR.match(name))


def _outside_brackets(text: str) -> Iterator[tuple[int, str]]:
    """The position and text of each landmark outside all brackets, opening brackets included."""
    depth = angles = 0
    for match in _LANDMARK.finditer(text):
        mark = match[0]
        if not depth and not angles:
            yield match.start(), mark
        if mark in ("(", "["):
            depth += 1
        elif mark in (")", "]"):
            depth = max(depth - 1, 0)
        elif not depth:  # inside round brackets, < and > may be comparisons
            angles = max(angles + (mark == "<") - (mark == ">"), 0)


def split_name(name: str, dots: bool = False) -> Path:
    """Split at ``::``, and at dots if asked, but not inside brackets or an operator's name."""
    if "<" in name or "(" in name or "[" in name or " " in name or not name.isprintable():
        return _split_carefully(name, dots)
    return tuple((name.replace(".", "::") if dots else name).split("::"))


@lru_cache(maxsize=2**16)
def _split_carefully(name: str, dots: bool) -> Path:
    name = compact(name)
    parts, start = [], 0
    for position, mark in _outside_brackets(name):
        if is_operator(mark) and position == start:
            break
        if mark == "::" or (dots and mark == "." and name[position - 1] != "]"):  # [union].u is one name
            parts.append(name[start:position])
            start = position + len(mark)
    return (*parts, name[start:])


def split_call(text: str) -> tuple[str, str | None]:
    """Part a name from the parameter list after it, if it has one."""
    start = text.find("(")
    if start < 0:
        return text, None
    if _AWKWARD.search(text, 0, start):
        start = next((position for position, mark in _outside_brackets(text) if mark == "("), len(text))
    return text[:start].rstrip(), text[start:] or None


def declared_name(head: str) -> str:
    """The name that ends a declaration's head: ``geo::f`` in ``const T &geo::f``."""
    head = re.sub(r"\s*::\s*(?=.)", lambda match: " ::" if match[0].endswith(" ::") else "::", head.strip())
    head = re.sub(r"\s+<", "<", head) if "operator" not in head else head
    start = 0
    for position, mark in _outside_brackets(head):
        if is_operator(mark):
            break
        if mark in (" ", "*", "&"):
            start = position + 1
    return head[start:]


def without_arguments(component: str) -> str:
    """``Vec`` for ``Vec<int>``."""
    return component if is_operator(component) else component.partition("<")[0]


def primary_template(path: Path) -> Path:
    return tuple(map(without_arguments, path))


def is_constructor(path: Path) -> bool:
    return len(path) > 1 and path[-1] == without_arguments(path[-2])
