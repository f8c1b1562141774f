"""The type of a function or a variable, in the form that its private row has.

=======================================  ================
``template<class T> static T *make()``   ``<T>T*``
``int counts[3]``                        ``int[3]``
``explicit Flag(int)``                   ``explicit``
``Cargo(const Rope &)``                  ``implicit``
``#define depth(x)``                     ``()``
=======================================  ================
"""

import re
from functools import lru_cache

from inv_builder.core.model import FUNCTIONS, Kind
from inv_builder.spelling.brackets import before, nest, verbatim
from inv_builder.spelling.parameters import normalise
from inv_builder.spelling.types import EXPLICIT, IMPLICIT, TAKES_ARGUMENTS

_SPECIFIERS = re.compile(
    r"\b(?:consteval|constexpr|explicit|extern|friend|inline|mutable|static|thread_local|virtual)\b|\[\[.*?\]\]"
)
_BOUNDS = re.compile(r"(?:\s*\[[^\[\]]*\])*")


def declared_type(kind: Kind, left: str, rest: str, header: tuple[str, ...] = ()) -> str:
    """Return a member's type from the texts before its name and after it, or nothing if they do not tell."""
    if kind is Kind.MACRO:
        return TAKES_ARGUMENTS if rest.startswith("(") else ""
    if kind is Kind.VARIABLE:
        type_ = _normal(left)
        bounds = _BOUNDS.match(rest)
        return type_ + bounds[0].replace(" ", "") if type_ and bounds else ""
    if kind not in FUNCTIONS and kind is not Kind.MEMBER:
        return ""
    result = _normal(left)
    if result == "auto" and "->" in rest:
        result = _normal(_trailing_result(rest))
    return _with_header(header, result)


def conversion_type(is_explicit: bool, header: tuple[str, ...] = ()) -> str:
    """Return what stands for the type of a constructor or of a conversion operator."""
    return _with_header(header, EXPLICIT if is_explicit else IMPLICIT)


def has_no_result(left: str) -> bool:
    """Tell whether only keywords stand before a function's name, as they do before a constructor's."""
    return not _SPECIFIERS.sub("", left).strip()


def _with_header(header: tuple[str, ...], type_: str) -> str:
    return f"<{';'.join(header)}>{type_}" if header else type_


def _trailing_result(rest: str) -> str:
    items = nest(rest)
    after_arrow = items[len(before("->", items)) + 1 :]
    for end in ("=", "override", "final", "requires"):
        after_arrow = before(end, after_arrow)
    return verbatim(after_arrow)


@lru_cache(maxsize=2**12)
def _normal(written: str) -> str:
    """Return a type without keywords and macros. That of a function pointer or an unnamed struct gives nothing."""
    type_ = _SPECIFIERS.sub("", written).strip()
    if not type_ or type_.count("(") != type_.count(")") or "{" in type_ or "}" in type_:
        return ""
    return normalise(f"({type_} name)")[1:-1]
