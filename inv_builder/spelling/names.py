"""Qualified names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from inv_builder.core.model import NamePath

SEPARATORS = {"cpp": "::", "c": ".", "py": ".", "js": "."}
INSTANCE = "prototype"  # in JavaScript, Pool#size is short for Pool.prototype.size
UNSTATED = "<?>"  # after a base whose template arguments the site does not state

_NEEDLESS_SPACE = re.compile(r" (?:(?![\w$])|(?<![\w$] ))")
_LANDMARK = re.compile(
    r"""
      \boperator\b \s* (?: \(\s*\) | [^\w\s(:]+ )?  # operator(), operator<<: these brackets open nothing
    | :: | -> | [<>()\[\].*&\ ]
    """,
    re.VERBOSE,
)
_MAY_HIDE_BRACKETS = re.compile(r"[<(\[\s]|operator")
_OPERATOR = re.compile(r"operator\b")
_BEFORE_OR_AFTER_TYPE = re.compile(r"^(?:\s*(?:const|volatile|struct|class|union|enum)\s)+|\b(?:const|volatile)\s*$")
_SPACED_SEPARATOR = re.compile(r"(?<!\s)\s*+::\s*(?=.)")


def compact(text: str) -> str:
    """Keep only the spaces that part two words."""
    words = text.split()
    if len(words) == 1:
        return words[0]
    return _NEEDLESS_SPACE.sub("", " ".join(words))


def is_operator(name: str) -> bool:
    """Tell whether a name is that of an operator, such as ``operator==`` or ``operator bool``."""
    return bool(_OPERATOR.match(name))


def is_constructor(path: NamePath) -> bool:
    """Tell whether a name repeats that of its scope."""
    return len(path) > 1 and path[-1] == without_arguments(path[-2])


def without_arguments(name: str) -> str:
    """Return ``Vec`` for ``Vec<int>``."""
    if "<" not in name or is_operator(name):
        return name
    return name.partition("<")[0]


def primary_template(path: NamePath) -> NamePath:
    """Return a name without the template arguments of any of its parts."""
    if "<" not in "".join(path):
        return path
    return tuple(map(without_arguments, path))


def without_own_arguments(path: NamePath) -> NamePath:
    """Return a name without the template arguments of its last part. Those of its scopes stay."""
    return (*path[:-1], without_arguments(path[-1]))


def ends_with(path: NamePath, end: NamePath) -> bool:
    """Tell whether a name has these last parts."""
    return path[-len(end) :] == end


def outer_scopes(path: NamePath) -> list[NamePath]:
    """Return the scopes that a name lies in, the outermost first: ``a`` and ``a::b`` for ``a::b::c``."""
    return [path[:depth] for depth in range(1, len(path))]


def with_outer_scopes(path: NamePath) -> list[NamePath]:
    """Return the scopes that a name lies in, and then the name itself."""
    return [path[: depth + 1] for depth in range(len(path))]


def scopes_outward(scope: NamePath) -> list[NamePath]:
    """Return a scope and all around it, down to the global one, in the order in which a name is looked up."""
    return [scope[:depth] for depth in range(len(scope), -1, -1)]


def shortest_first(paths: Iterable[NamePath]) -> list[NamePath]:
    """Sort full names by their number of parts, and then by their letters."""
    return sorted(sorted(paths), key=len)


def split_name(name: str, dots: bool = False) -> NamePath:
    """Split at ``::``, and at dots if asked, but not inside brackets or an operator's name."""
    if "<" in name or "(" in name or "[" in name or " " in name or not name.isprintable():
        return _split_outside_brackets(name, dots)
    if dots:
        name = name.replace(".", "::")
    return tuple(name.split("::"))


@lru_cache(maxsize=2**16)
def _split_outside_brackets(name: str, dots: bool) -> NamePath:
    name = compact(name)
    parts = []
    start = 0
    for position, mark in _landmarks(name):
        if position == start and is_operator(mark):
            break
        is_parting_dot = dots and mark == "." and name[position - 1] != "]"  # [union].u is one name
        if mark == "::" or is_parting_dot:
            parts.append(name[start:position])
            start = position + len(mark)
    parts.append(name[start:])
    return tuple(parts)


def split_call(text: str) -> tuple[str, str | None]:
    """Split a name from the parameter list after it, if it has one."""
    start = text.find("(")
    if start < 0:
        return text, None
    if _MAY_HIDE_BRACKETS.search(text, 0, start):
        start = _start_of_parameters(text)
    return text[:start].rstrip(), text[start:] or None


def without_parameters(text: str) -> str:
    """Return a name without the parameter list after it."""
    return split_call(text)[0]


def _start_of_parameters(text: str) -> int:
    for position, mark in _landmarks(text):
        if mark == "(":
            return position
    return len(text)


def plain_type(text: str) -> NamePath:
    """Return the name of a type with its arguments, or nothing for a pointer, an array, a function or an expression."""
    text = compact(_BEFORE_OR_AFTER_TYPE.sub(" ", text))
    if any(mark not in ("::", "<", ".") for _, mark in _landmarks(text)):
        return ()
    path = split_name(text, dots=True)
    if not without_arguments(path[-1]).isidentifier():
        return ()
    return path


def declared_name(head: str) -> str:
    """Return the name that ends a declaration's head: ``geo::f`` in ``const T &geo::f``."""
    head = _SPACED_SEPARATOR.sub(_closed_up, head.strip())
    if "operator" not in head:
        head = re.sub(r"(?<!\s)\s++<", "<", head)
    start = 0
    for position, mark in _landmarks(head):
        if is_operator(mark):
            break
        if mark in (" ", "*", "&"):
            start = position + 1
    return head[start:]


def _closed_up(separator: re.Match[str]) -> str:
    if separator[0].endswith(" ::"):
        return " ::"  # in "void ::f" the space parts a type from a rooted name
    return "::"


def _landmarks(text: str) -> Iterator[tuple[int, str]]:
    """Yield the position and text of each separator, operator and opening bracket that is outside all brackets."""
    round_depth = 0
    angle_depth = 0
    for match in _LANDMARK.finditer(text):
        mark = match[0]
        if not round_depth and not angle_depth:
            yield match.start(), mark
        if mark in ("(", "["):
            round_depth += 1
        elif round_depth:  # in here, < and > may be comparisons
            if mark in (")", "]"):
                round_depth -= 1
        elif mark == "<":
            angle_depth += 1
        elif mark == ">" and angle_depth:
            angle_depth -= 1


def common_start(paths: Sequence[NamePath]) -> NamePath:
    """Return the components with which all the paths start."""
    common: list[str] = []
    for components in zip(*paths, strict=False):
        if len(set(components)) > 1:
            break
        common.append(components[0])
    return tuple(common)
