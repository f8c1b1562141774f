"""The types that C++ itself has, and what the members of the standard containers and pointers give."""

from inv_builder.lookup.names.terms import UNKNOWN, Sort, Term

BOOL = Term("bool")
INT = Term("int")
SIZE = Term("size_t")
_STRING = Term("std::string")
_CHAR = Term("char")

_SIZED_INTEGERS = {
    "size_t": "unsigned long",
    "ptrdiff_t": "long",
    "ssize_t": "long",
    "0": "int",
    "int8_t": "signed char",
    "int16_t": "short",
    "int32_t": "int",
    "int64_t": "long",
    "uint8_t": "unsigned char",
    "uint16_t": "unsigned short",
    "uint32_t": "unsigned",
    "uint64_t": "unsigned long",
}
SMALL_NUMBERS = ("bool", "char", "signed char", "unsigned char", "short", "unsigned short", "enum")
# An operation on two numbers has the later of their types.
NUMBERS = (
    *(*SMALL_NUMBERS, "int", "unsigned", "long", "unsigned long", "long long", "unsigned long long"),
    *("float", "double", "long double"),
)

_SEQUENCES = {"array", "deque", "forward_list", "list", "multiset", "priority_queue", "queue", "set", "stack"}
_SEQUENCES |= {"unordered_multiset", "unordered_set", "valarray", "vector"}
_MAPS = {"map", "multimap", "unordered_map", "unordered_multimap"}
SMART_POINTERS = {"shared_ptr", "unique_ptr"}
# A value of another type cannot be one of these. The others, such as optional, take nearly anything.
CLOSED_CLASSES = {*_SEQUENCES, *_MAPS, *SMART_POINTERS, "string", "pair"}
_CLASSES = {*CLOSED_CLASSES, "function", "initializer_list", "optional", "span", "tuple", "weak_ptr"}

_MAKERS = {"make_shared": "shared_ptr", "make_unique": "unique_ptr"}
_MAKERS |= dict.fromkeys(["const_pointer_cast", "dynamic_pointer_cast", "static_pointer_cast"], "shared_ptr")
_CASTS = ("const_cast", "dynamic_cast", "reinterpret_cast", "static_cast")
_ITERATORS = ("begin", "cbegin", "cend", "end", "rbegin", "rend", "data", "find")


def pointer_to(type_: Term) -> Term:
    """Return ``T *``."""
    return Term("*", (type_,))


def variable_of(type_: Term) -> Term:
    """Return ``T &``, which is the type that a variable has in an expression."""
    return type_ if type_.head == "&" else Term("&", (without_reference(type_),))


def without_reference(type_: Term) -> Term:
    """Return ``const T`` for ``const T &``."""
    while type_.head in ("&", "&&") and type_.parts:
        type_ = type_.parts[0]
    return type_


def plain(type_: Term) -> Term:
    """Return ``T`` for ``const T &``, and ``T *`` for an array."""
    while type_.head in ("&", "&&", "const", "volatile") and type_.parts:
        type_ = type_.parts[0]
    return pointer_to(type_.parts[0]) if type_.head == "[]" else type_


def is_constant(type_: Term) -> bool:
    """Tell whether a value, or what a reference refers to, is constant."""
    return without_reference(type_).head == "const"


def standard_name(type_: Term) -> str:
    """Return ``vector`` for ``std::vector<int>``, and nothing for a name that another library has.

    A name without a scope that no site documents is one that a using-directive has brought in.
    """
    scope, _, name = type_.head.rpartition("::")
    is_standard = scope.removeprefix("::") in ("std", "boost") or (not scope and not type_.head.startswith("::"))
    return name.removeprefix("basic_") if is_standard else ""


def number_of(type_: Term) -> str:
    """Return the usual name of an arithmetic type, or nothing for any other type."""
    name = standard_name(type_)
    name = _SIZED_INTEGERS.get(name, name)
    return name if name in NUMBERS else ""


def element_of(container: Term) -> Term:
    """Return what a loop over an array or a standard container gets."""
    name = standard_name(container)
    if name == "string":
        return _CHAR
    if name in _MAPS:
        return Term("std::pair", container.parts[:2])
    if name in _SEQUENCES or name in ("*", "initializer_list", "span"):
        return _argument(container, 0)
    return UNKNOWN


def subscript_of(container: Term) -> Term:
    """Return what ``[]`` gives."""
    return _argument(container, 1) if standard_name(container) in _MAPS else element_of(container)


def pointee_of(pointer: Term) -> Term:
    """Return what ``*`` and ``->`` reach from a pointer or from a standard class that acts as one."""
    if standard_name(pointer) in ("*", "optional", *SMART_POINTERS):
        return _argument(pointer, 0)
    return UNKNOWN


def part_of(whole: Term, position: int) -> Term:
    """Return what a structured binding gets from a pair or a tuple."""
    return _argument(whole, position) if standard_name(whole) in ("pair", "tuple") else UNKNOWN


def member_of(holder: Term, word: str) -> Term:
    """Return the type of a standard class's field or member type, or the result of its method."""
    name = standard_name(holder)
    if name not in _CLASSES:
        return UNKNOWN
    match word:
        case "first" | "second":
            return variable_of(part_of(holder, word == "second"))
        case "at" | "front" | "back" | "top":
            return variable_of(subscript_of(holder))
        case "value":
            return variable_of(pointee_of(holder))
        case "get":
            return pointer_to(pointee_of(holder))
        case "lock":
            return Term("std::shared_ptr", holder.parts)
        case "size" | "length" | "count":
            return SIZE
        case "empty":
            return BOOL
        case "c_str":
            return pointer_to(Term("const", (_CHAR,)))
        case "substr":
            return _STRING
    is_iterator = word in _ITERATORS or word.endswith("iterator")
    return pointer_to(element_of(holder)) if is_iterator and name != "string" else UNKNOWN


def result_of(callee: Term, arguments: tuple[Term, ...], is_object: bool) -> Term:
    """Return what a call gives: of a cast, of one of the standard functions, or of a standard class's constructor."""
    name = standard_name(callee)
    if is_object:
        function = _argument(callee, 0) if name in ("function", "*") else callee
        return _argument(function, 0) if function.head == "()" else UNKNOWN
    if name in _CASTS:
        return _argument(callee, 0)
    if name in _MAKERS:
        return Term(f"std::{_MAKERS[name]}", callee.parts[:1])
    if name == "move" and len(arguments) == 1:
        return without_reference(arguments[0])
    if name == "to_string":
        return _STRING
    if name == "atoi":
        return INT
    is_type = name in _CLASSES or number_of(callee)
    return callee._replace(sort=Sort.FIXED) if is_type else UNKNOWN


def _argument(type_: Term, position: int) -> Term:
    return type_.parts[position] if position < len(type_.parts) else UNKNOWN
