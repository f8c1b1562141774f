"""One spelling for each C++ type: ``const char *`` for ``char const *name``."""

from itertools import pairwise
from typing import NamedTuple

from inv_builder.spelling.brackets import Group, Item, before, between_commas, verbatim

QUALIFIERS = ("const", "volatile")
FUNDAMENTAL = {"void", "bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "auto"}
FUNDAMENTAL |= {"__int8", "__int16", "__int32", "__int64", "__int128", "_Complex", "__complex__"}

# What the inventory has in the place of a type, for a constructor, a conversion operator and a macro.
EXPLICIT = "explicit"
IMPLICIT = "implicit"
TAKES_ARGUMENTS = "()"

_DECLARATORS = ("*", "&", "&&", "^", "...")
_MODIFIERS = ("in", "out", "ref", "params")
_CSHARP_TYPES = {"string", "object", "byte", "sbyte", "uint", "ulong", "ushort", "decimal", "dynamic", "nint", "nuint"}
_NOISE = {"class", "struct", "union", "enum", "typename", "template", "register", "final", "this"}
_TYPE_OPERATORS = {"decltype", "typeof", "__typeof__", "__decltype"}
_ATTRIBUTES = {"__attribute__", "__declspec", "alignas"}
KEYWORDS = {*QUALIFIERS, *FUNDAMENTAL, *_NOISE}


class _Parts(NamedTuple):
    qualifiers: list[str]
    words: list[str]  # each with its scopes and template arguments
    rest: list[Item]  # from the first *, & or bracket on


def spell_list(group: Group) -> str:
    """Return the types of a parameter list, in their brackets."""
    types = [spell_parameter(before("=", parameter)) for parameter in between_commas(group)]
    return bracketed(types)


def bracketed(types: list[str]) -> str:
    """Return types as a parameter list. ``(void)`` is an empty one."""
    if types == ["void"]:
        return "()"
    return f"({','.join(types)})"


def spell_parameter(items: list[Item]) -> str:
    """Return the type of one parameter, without its name."""
    if _starts_with_modifier(items):
        return f"{items[0]} {_spell_unmodified(items[1:])}"
    return _spell_unmodified(items)


def _starts_with_modifier(items: list[Item]) -> bool:
    """Tell whether this is C#'s ``out int`` or its like. In C++, ``ref x`` is a type and a name."""
    if len(items) < 2 or items[0] not in _MODIFIERS:
        return False
    word = items[1]
    if not isinstance(word, str) or not word.isidentifier() or word in QUALIFIERS:
        return False
    return len(items) > 2 or not word.islower() or word in FUNDAMENTAL or word in _CSHARP_TYPES


def _spell_unmodified(items: list[Item]) -> str:
    """Spell a parameter's type without its own constness, which is no part of a signature."""
    parts = _split(items)
    declarator = _declarator(parts.rest)
    if not declarator:
        return " ".join(_base(parts))
    unqualified = [word for word in declarator if word not in QUALIFIERS]
    if unqualified[-1:] == ["*"]:
        while declarator[-1] in QUALIFIERS:
            declarator.pop()
    return " ".join(parts.qualifiers + _base(parts) + declarator)


def spell_argument(items: list[Item]) -> str:
    """Spell a template's argument, which is a type or an expression."""
    if not _is_type(items):
        return verbatim(items)
    parts = _split(items)
    return " ".join(parts.qualifiers + _base(parts) + _declarator(parts.rest))


def _is_type(items: list[Item]) -> bool:
    """Tell a type from an expression such as ``N * 2`` or ``sizeof(T)``, whose words must all stay."""
    in_declarator = False
    for item in items:
        if not isinstance(item, str) or item in QUALIFIERS or item == "::":
            continue
        if item in _DECLARATORS:
            in_declarator = True
        elif in_declarator or item == "sizeof" or not item.isidentifier():
            return False
    return True


def _base(parts: _Parts) -> list[str]:
    """Return the words that name the type, and not the parameter's name or a macro such as CV_OUT."""
    words = parts.words
    fundamental = [word for word in words if word in FUNDAMENTAL]
    if "auto" in fundamental:
        before_auto = words[: words.index("auto")]
        concepts = [word for word in before_auto if len(word) == 1 or not word.isupper()]
        return [*concepts[-1:], "auto"]
    if fundamental:
        return fundamental
    name_comes_later = parts.rest and parts.rest[0] in _DECLARATORS
    if len(words) > 1 and words[-1].isidentifier() and not name_comes_later:
        words = words[:-1]
    without_macros = [word for word in words if not word.isupper()]
    return (without_macros or words)[-1:]


def _split(items: list[Item]) -> _Parts:
    words: list[str] = []
    end = len(items)
    previous: Item = ""
    for position, item in enumerate(items):
        if item in QUALIFIERS or (isinstance(item, str) and item in _NOISE):
            continue
        if not _add_to_words(words, item, previous):
            end = position
            break
        previous = item
    qualifiers = [word for word in QUALIFIERS if word in items[:end]]
    rest = items[end:]
    if words and words[-1].endswith("::"):  # the class of a pointer to a member
        rest = [words.pop(), *rest]
    return _Parts(qualifiers, words, rest)


def _add_to_words(words: list[str], item: Item, previous: Item) -> bool:
    """Add an item to the words of the type. Return False if it starts the declarator instead."""
    if isinstance(item, Group):
        return _add_group(words, item, previous)
    if item in _DECLARATORS:
        return False
    if words and _continues(words[-1], item):
        words[-1] += item
    else:
        words.append(item)
    return True


def _continues(word: str, token: str) -> bool:
    if word.endswith(("::", ".")) or token == "?":  # C#'s int?
        return True
    return token in ("::", ".") and word not in FUNDAMENTAL


def _add_group(words: list[str], group: Group, previous: Item) -> bool:
    if not words:
        return False
    if isinstance(previous, str) and previous in _ATTRIBUTES:
        words.pop()
    elif group.opener == "<":
        arguments = map(spell_argument, between_commas(group))
        words[-1] += f"<{','.join(arguments)}>"
    elif words[-1] in _TYPE_OPERATORS:
        words[-1] += verbatim([group])
    else:
        return False
    return True


def _declarator(items: list[Item]) -> list[str]:
    """Return the pointers, references, array bounds and function parameters of a declarator, without any name."""
    kept = []
    for item, following in pairwise([*items, ""]):
        if isinstance(item, str):
            is_class_of_member = item.endswith("::") or following == "::"
            if item in _DECLARATORS or item in QUALIFIERS or is_class_of_member:
                kept.append(item)
        elif item.opener != "(":
            kept.append(verbatim([item]))
        elif isinstance(following, Group) and any(mark in item.items for mark in _DECLARATORS):
            inner = " ".join(_declarator(item.items))  # the (*name) of a pointer to a function or an array
            kept.append(f"({inner})")
        else:
            kept.append(spell_list(item))
    return kept
