"""Reading a declaration as a page or a tag file writes it: its kind, its template parameters and its target."""

import re
from enum import StrEnum, auto
from functools import lru_cache

from msgspec.structs import replace

from inv_builder.core.model import FUNCTIONS, Kind
from inv_builder.generators.doxygen.model.mentions import FORTRAN, Mention
from inv_builder.spelling.names import is_operator

_NAME_OF_PARAMETER = re.compile(r"\b(?P<name>\w++)\s*+(?:=[^,]*+)?(?:,|>?\s*+$)")  # the T and N of <class T, int N = 2>

# Fortran's, which need no brackets.
_FUNCTION_KEYWORDS = {"subroutine", "function", "program", "procedure", "generic", "final"}
_FUNCTIONS = ("func-members", "-methods")  # the ends of the ids of their sections
_FORTRAN = re.compile(r"\bsubroutine\b|\S function\b|^procedure\b")


class Mark(StrEnum):
    """What a page shows about a member, apart from its declaration."""

    RELATED = auto()  # listed by a class, though no member of it
    FRIEND = auto()
    INHERITED = auto()  # a copy of what a base class documents
    DETAILED = auto()  # it has a block of its own, below the summary
    QUALIFIED = auto()  # and that block declares it with its scope
    EMPTY = auto()  # that block has no text
    UNDOCUMENTED = auto()  # only its name is in the summary


Marks = frozenset[Mark]
NO_MARKS: Marks = frozenset()


def template_parameters(header: str) -> tuple[str, ...]:
    """Return the names of the parameters in a template's header."""
    return tuple(_NAME_OF_PARAMETER.findall(header))


def member_kind(left: str, rest: str, section: str) -> Kind:
    """Tell a member's kind from the text before its name and after it.

    The section is only a hint: an author's group of members that has no title runs on in the section before it.
    """
    words = left.split()
    first_word = words[0] if words else ""
    if first_word == "#define":
        return Kind.MACRO
    if first_word in ("using", "typedef") or (section == "typedef-members" and "typedef" in words):
        return Kind.TYPEDEF
    if "enum" in words and _is_enum(words, rest, section):
        return Kind.ENUM
    is_pointer = "(" in left and _is_pointer("".join(words), rest)
    is_call = rest.startswith("(") and not is_pointer
    if section == "friends" or first_word == "friend" or words == ["class"]:
        return Kind.FRIEND_FUNCTION if is_call else Kind.FRIEND_CLASS
    if is_call and (section == "var-members" or section.endswith("attribs")):
        return Kind.MEMBER  # a function, or a variable with its constructor's arguments
    if is_call or first_word == "def":  # 1.7 shows no parameters for Python
        return Kind.FUNCTION
    if section.endswith(_FUNCTIONS) and _FUNCTION_KEYWORDS.intersection(re.split(r"[ ,(]", left)):
        return Kind.FUNCTION
    return Kind.VARIABLE


def _is_pointer(left: str, rest: str) -> bool:
    """Tell ``void (*done)(int)`` from ``double (*rows(int))[3]``, which is a function that returns a pointer."""
    is_closed_later = rest.count(")") > rest.count("(")
    return left.endswith("(*)") or (left.endswith("(*") and not is_closed_later)


def _is_enum(words: list[str], rest: str, section: str) -> bool:
    if "enum" not in words[:2] or rest.startswith("("):
        return False
    before_values, brace, _ = rest.partition("{")
    if section == "enum-members" or (brace and "=" not in before_values):
        return True
    has_only_keywords = " ".join(words) in ("enum", "enum class", "enum struct")
    return has_only_keywords and "attribs" not in section


def with_kind(member: Mention, kind: Kind) -> Mention:
    """Return a member as another kind of thing. Only a function keeps its parameters."""
    return replace(member, kind=kind, parameters=member.parameters if kind in FUNCTIONS else None)


def typedef_target(left: str, rest: str) -> str:
    """Return ``Oven`` for both ``typedef Oven Stove`` and ``using Stove = Oven``. An array's bounds stay with it."""
    if left.startswith("using"):
        return rest.removeprefix("=").strip().removeprefix("typedef ")
    return left.removeprefix("typedef ") + rest


def namespace_target(left: str, rest: str) -> str:
    """Return ``b`` for ``namespace a = b``, which Doxygen lists as a variable. Anything else gives an empty text."""
    if left == "namespace":
        return rest.removeprefix("=").strip()
    return ""


def language_of_function(start: str, name: str) -> str:
    """Return the language that shows in the text before a function's name, or nothing.

    Python's functions have no return type, and a name that no constructor would have.
    """
    if start:
        return _language_of_start(start)
    if name.islower() and name.isidentifier() and not is_operator(name):
        return "py"
    return ""


@lru_cache(maxsize=2**12)
def _language_of_start(start: str) -> str:
    if start == "def":
        return "py"
    return FORTRAN if _FORTRAN.search(start) else ""
