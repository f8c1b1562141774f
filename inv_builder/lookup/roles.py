"""Which types of row each role accepts, and which role to write for a row."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from inv_builder.model import Row

FAMILIES = {"cpp": "cpp", "c": "cpp", "py": "py", "js": "js"}  # C and C++ share their names
NAMESPACE = "cpp:namespace"  # written as cpp:type, like a typedef
CALLABLE = {"cpp:function", "c:function", "c:macro", "py:function", "py:method", "py:staticmethod", "py:classmethod"}
CALLABLE |= {"js:function", "js:method"}


class Role(NamedTuple):
    """Types by preference: a tier is tried only if those before it find nothing. In one tier the first wins."""

    tiers: tuple[tuple[str, ...], ...]
    families: tuple[str, ...]
    is_any: bool = False  # then no type wins, and two things of one name are ambiguous


def type_of(row: Row) -> str:
    # A namespace has a page of its own, where a typedef has an anchor.
    return NAMESPACE if row.type == "cpp:type" and "#" not in row.address else row.type


_CPP = "cpp:class cpp:union cpp:enum cpp:concept cpp:type cpp:namespace cpp:enumerator cpp:member cpp:function"
_C = "c:type c:struct c:union c:enum c:enumerator c:member c:var c:macro c:function"
_PY = "py:class py:exception py:type py:module py:function py:method py:staticmethod py:classmethod py:property"
_PY += " py:attribute py:data"
_JS = "js:class js:interface js:typealias js:module js:function js:method js:attribute js:data"

# A bar parts the role's own types from near ones.
_TIERS = {
    "cpp:class cpp:struct": "cpp:class | c:struct cpp:union c:union cpp:type c:type",
    "cpp:union": "cpp:union | c:union",
    "cpp:func": "cpp:function | c:function c:macro",
    "cpp:member cpp:var": "cpp:member | c:member c:var",
    "cpp:type": "cpp:type cpp:namespace cpp:class cpp:union cpp:enum | c:type c:struct c:union c:enum"
    " | cpp:concept cpp:function",
    "cpp:concept": "cpp:concept",
    "cpp:enum": "cpp:enum | c:enum",
    "cpp:enumerator": "cpp:enumerator | c:enumerator",
    "cpp:identifier": f"{_CPP} | {_C}",
    "c:struct": "c:struct | c:type cpp:class cpp:type",
    "c:union": "c:union | c:type cpp:union",
    "c:enum": "c:enum | c:type cpp:enum",
    "c:enumerator": "c:enumerator | cpp:enumerator",
    "c:func": "c:function | c:macro cpp:function",
    "c:macro": "c:macro",
    "c:member c:var c:data": "c:member c:var | cpp:member",
    "c:type": "c:type c:struct c:union c:enum | cpp:type cpp:class cpp:union cpp:enum | c:function",
    "c:identifier": f"{_C} | {_CPP}",
    "py:class py:exc": "py:class py:exception | py:type",
    "py:type": "py:type | py:class",
    "py:func py:deco": "py:function | py:method py:staticmethod py:classmethod",
    "py:meth": "py:method py:staticmethod py:classmethod | py:function",
    "py:attr": "py:attribute py:property | py:method py:data",
    "py:data py:const": "py:data | py:attribute",
    "py:mod": "py:module",
    "py:obj": _PY,
    "js:class": "js:class js:interface js:typealias",
    "js:interface": "js:interface js:class",
    "js:typealias": "js:typealias js:class",
    "js:func": "js:function | js:method | js:class js:data",
    "js:meth": "js:method | js:function js:attribute",
    "js:attr": "js:attribute | js:data js:method",
    "js:data": "js:data | js:attribute js:function",
    "js:mod": "js:module",
}

ANY = Role((tuple(f"{_CPP} {_C} {_PY} {_JS}".split()),), ("cpp", "py", "js"), is_any=True)
ROLES = {
    role: Role(tuple(tuple(tier.split()) for tier in tiers.split("|")), (FAMILIES[role.partition(":")[0]],))
    for roles, tiers in _TIERS.items()
    for role in roles.split()
} | {"cpp:any": ANY._replace(families=("cpp",)), "any": ANY}

_ROLE_NAMES = {"function": "func", "method": "meth", "staticmethod": "meth", "classmethod": "meth", "module": "mod"}
_ROLE_NAMES |= {"attribute": "attr", "property": "attr", "exception": "exc", "label": "ref", "cmdoption": "option"}
_ROLE_NAMES |= {"directive": "dir", "directive:option": "dir", "functionParam": "var", "templateParam": "type"}


def role_for(row: Row) -> str:
    """The role that people write for a row, such as ``cpp:func``."""
    domain, _, type_ = row.type.partition(":")
    return f"{domain}:{_ROLE_NAMES.get(type_, type_)}".removeprefix("std:")


def is_of_kind(row: Row, kinds: Iterable[str]) -> bool:
    """A kind is a domain, a type or a role, with or without its domain."""
    names = {name for full in (row.type, type_of(row), role_for(row)) for name in (full, *full.split(":"))}
    return any(kind.strip(":") in names for kind in kinds)


def role_text(row: Row, myst: bool = False) -> str:
    """A reference to the row, ready to paste. Text that ends in ``<...>`` would be read as a title and a target."""
    role, name = role_for(row), row.name
    role = "external:doc" if role == "doc" else role  # intersphinx leaves a plain :doc: alone
    if myst:
        title = name.partition("<")[0]
        text = f"{title} <{name}>" if title != name and name.endswith(">") else name
        return f"{{{role}}}`` {text} ``" if "`" in text else f"{{{role}}}`{text}`"
    escaped = re.sub(r"[\\<`]", r"\\\g<0>", name)
    return f":{role}:`{escaped}`"
