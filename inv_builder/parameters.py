"""The normal form of a C++ parameter list: its types and qualifiers, with no names, defaults or needless spaces."""

import re
from functools import lru_cache
from typing import NamedTuple

from inv_builder.errors import MAX_NESTING
from inv_builder.names import compact

_ATTRIBUTE = re.compile(r"\[\s*\[.*?\]\s*\]")
_TOKEN = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])+'|[\w$]+|::|\.\.\.|&&|->|<<|<=|==|!=|\S""")
# Most lists can be split at their commas, and then each parameter is worked out once for all of them.
_FLAT = re.compile(r"\(((?:[\w\s:*&,]++|<[\w\s:*&]*>)*+)\)(\s*const)?\s*")
_PLAIN_DEFAULT = re.compile(r"=[\w\s:.+|-]*(?:\(\))?(?=[,)]|$)")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_CV = ("const", "volatile")
_DECLARATORS = ("*", "&", "&&", "^", "...")
_NOISE = {"class", "struct", "union", "enum", "typename", "template", "register", "final", "this"}
_WITH_BRACKETS = {"decltype", "typeof", "__typeof__", "__decltype"}
_ATTRIBUTE_WORDS = {"__attribute__", "__declspec", "alignas"}
FUNDAMENTAL = {"void", "bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "auto"}
FUNDAMENTAL |= {"__int8", "__int16", "__int32", "__int64", "__int128", "_Complex", "__complex__"}


class _Group(NamedTuple):
    opener: str
    items: "list[_Item]"


_Item = str | _Group


@lru_cache(maxsize=2**14)
def normalise(parameters: str) -> str:
    """``(const char*,int)const`` for ``(char const *name, int n = 2) const noexcept``."""
    if flat := _FLAT.fullmatch(_PLAIN_DEFAULT.sub("", parameters) if "=" in parameters else parameters):
        types = ",".join(map(_flat_type, flat[1].split(",")))
        return ("()" if types == "void" else f"({types})") + ("const" if flat[2] else "")
    items = _nest(_TOKEN.findall(_ATTRIBUTE.sub(" ", parameters)))
    if not items or isinstance(items[0], str) or items[0].opener != "(":
        return compact(parameters)
    after = items[1:]
    for end in ("->", "=", "requires"):
        after = after[: after.index(end)] if end in after else after
    return compact(" ".join([_list(items[0]), *(word for word in (*_CV, "&", "&&") if word in after)]))


@lru_cache(maxsize=2**14)
def _flat_type(parameter: str) -> str:
    return compact(_type(_nest(_TOKEN.findall(parameter)), is_parameter=True))


def split_qualifiers(normal: str) -> tuple[str, set[str]]:
    """Part a normal list from the ``const``, ``volatile``, ``&`` and ``&&`` after it."""
    types, bracket, qualifiers = normal.rpartition(")")
    return types + bracket, set(_TOKEN.findall(qualifiers))


def could_be_same(one: str, other: str) -> bool:
    """Whether two normal lists differ only in how fully their types are spelled."""
    ours, theirs = _spellings(one), _spellings(other)
    return len(ours) == len(theirs) and all(
        f"::{a}".endswith(f"::{b}") or f"::{b}".endswith(f"::{a}") for a, b in zip(ours, theirs, strict=True)
    )


def _spellings(normal: str) -> list[str]:
    normal = re.sub(r"\b(unsigned|short|long) int\b", r"\1", normal)
    normal = re.sub(r"\bsigned (?=int|short|long)", "", normal)
    return [word.removeprefix("::") for word in re.findall(r"[\w:]+|\S", normal)]


def _nest(tokens: list[str]) -> list[_Item]:
    """Turn brackets into groups. Gives nothing for a list that is never closed."""
    stack = [_Group("", [])]
    for token in tokens:
        if token in (")", "]", "}", "="):
            while stack[-1].opener == "<":  # never closed, so it was a comparison
                comparison = stack.pop()
                stack[-1].items.extend(["<", *comparison.items])
        if token in _CLOSERS:
            stack.append(_Group(token, []))
            if len(stack) > MAX_NESTING // 4:
                return []
        elif token == _CLOSERS.get(stack[-1].opener):
            group = stack.pop()
            stack[-1].items.append(group)
        else:
            stack[-1].items.append(token)
    return stack[0].items


def _between_commas(group: _Group) -> list[list[_Item]]:
    parts: list[list[_Item]] = [[]]
    for item in group.items:
        if item == ",":
            parts.append([])
        else:
            parts[-1].append(item)
    return parts


def _verbatim(items: list[_Item]) -> str:
    return " ".join(
        item if isinstance(item, str) else f"{item.opener}{_verbatim(item.items)}{_CLOSERS[item.opener]}"
        for item in items
    )


def _list(group: _Group) -> str:
    parts = (part[: part.index("=")] if "=" in part else part for part in _between_commas(group))
    types = ",".join(_type(part, is_parameter=True) for part in parts)
    return "()" if types.strip() == "void" else f"({types})"


def _template_arguments(group: _Group) -> str:
    arguments = (_type(part) if _is_type(part) else _verbatim(part) for part in _between_commas(group))
    return f"<{','.join(arguments)}>"


def _is_type(items: list[_Item]) -> bool:
    """Tell a type from an expression such as ``N * 2`` or ``sizeof(T)``, whose words must all stay."""
    in_declarator = False
    for item in items:
        if not isinstance(item, str) or item in _CV or item == "::":
            continue
        if item in _DECLARATORS:
            in_declarator = True
        elif in_declarator or item == "sizeof" or not item.isidentifier():
            return False
    return True


def _type(items: list[_Item], is_parameter: bool = False) -> str:
    cv, words, rest = _specifiers(items)
    if words and words[-1].endswith("::"):  # the class of a pointer to a member
        rest = [words.pop(), *rest]
    fundamental = [word for word in words if word in FUNDAMENTAL]
    declarator = _declarator(rest)
    if not fundamental and len(words) > 1 and words[-1].isidentifier() and not (rest and rest[0] in _DECLARATORS):
        words.pop()  # the parameter's name
    # Any other word beside the type is a macro, such as CV_OUT or FAR.
    base = fundamental or ([word for word in words if not word.isupper()] or words)[-1:]
    if is_parameter:  # a parameter's own constness is no part of the signature
        cv = cv if declarator else []
        unqualified = [word for word in declarator if word not in _CV]
        while declarator and declarator[-1] in _CV and unqualified[-1:] == ["*"]:
            declarator.pop()
    return " ".join([*cv, *base, *declarator])


def _specifiers(items: list[_Item]) -> tuple[list[str], list[str], list[_Item]]:
    """The qualifiers and the qualified words before the first ``*``, ``&`` or bracket, and all from there on."""
    words: list[str] = []
    end = len(items)
    previous: _Item = ""
    for index, item in enumerate(items):
        if isinstance(item, _Group):
            if isinstance(previous, str) and previous in _ATTRIBUTE_WORDS:
                words.pop()
            elif item.opener == "<" and words:
                words[-1] += _template_arguments(item)
            elif words and words[-1] in _WITH_BRACKETS:
                words[-1] += _verbatim([item])
            else:
                end = index
                break
        elif item in _DECLARATORS:
            end = index
            break
        elif item in _CV or item in _NOISE:
            continue
        elif words and (words[-1].endswith(("::", ".")) or (item in ("::", ".") and words[-1] not in FUNDAMENTAL)):
            words[-1] += item
        else:
            words.append(item)
        previous = item
    return [word for word in _CV if word in items[:end]], words, items[end:]


def _declarator(items: list[_Item]) -> list[str]:
    kept = []
    for item, following in zip(items, [*items[1:], ""], strict=False):
        if isinstance(item, str):
            if item in _DECLARATORS or item in _CV or item.endswith("::") or following == "::":
                kept.append(item)
        elif item.opener != "(":
            kept.append(_verbatim([item]))
        elif isinstance(following, _Group) and any(mark in item.items for mark in _DECLARATORS):
            kept.append(f"({' '.join(_declarator(item.items))})")
        else:
            kept.append(_list(item))
    return kept
