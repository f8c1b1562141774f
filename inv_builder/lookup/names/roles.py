"""Which types of row each role accepts, and which role to write for a row."""

from collections.abc import Iterable
from typing import NamedTuple

from inv_builder.core.model import Row

FAMILIES = {"cpp": "cpp", "c": "cpp", "py": "py", "js": "js"}  # C and C++ share their names
NAMESPACE = "cpp:namespace"  # the lookup's own type for a cpp:type row that is no typedef
CALLABLE = {"cpp:function", "c:function", "c:macro", "py:function", "py:method", "py:staticmethod", "py:classmethod"}
CALLABLE |= {"js:function", "js:method"}
_AFTER_KEYWORD = {
    **dict.fromkeys(["class", "struct"], ("cpp:class", "c:struct")),
    "union": ("cpp:union", "c:union"),
    "enum": ("cpp:enum", "c:enum"),
}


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

# Where a role is not named like its type.
_ROLE_NAMES = {
    "attribute": "attr",
    "classmethod": "meth",
    "cmdoption": "option",
    "directive": "dir",
    "directive:option": "dir",
    "exception": "exc",
    "function": "func",
    "functionParam": "var",
    "label": "ref",
    "method": "meth",
    "module": "mod",
    "property": "attr",
    "staticmethod": "meth",
    "templateParam": "type",
}


class Role(NamedTuple):
    """The types of row that a role accepts, in tiers. One is tried only if those before it find nothing.

    ``:cpp:func:`` looks for functions first, and takes a macro only if there is none.
    """

    tiers: tuple[tuple[str, ...], ...]
    families: tuple[str, ...]
    is_any: bool = False  # then no type wins, and two things of one name are ambiguous
    is_c: bool = False  # then nothing inside a C++ class or namespace counts
    checks_every_call: bool = True  # else parameters only choose among overloads

    def accepts(self, *types: str) -> bool:
        """Tell whether the role links to rows of any of these types."""
        wanted = set(types)
        return not all(map(wanted.isdisjoint, self.tiers))

    def preferring(self, types: Iterable[str]) -> "Role":
        """Return the role with those of these types that it accepts as its first tier."""
        first = tuple(filter(self.accepts, types))
        return self._replace(tiers=(first, *self.tiers))

    def after_keyword(self, keyword: str) -> "Role":
        """Return the role for a name after ``struct`` or its like. C keeps such names apart from all others."""
        return self.preferring(_AFTER_KEYWORD.get(keyword, ()))

    def without_domains(self, domains: set[str]) -> "Role":
        """Return the role without the types of these domains."""
        if not domains:
            return self
        prefixes = tuple(f"{domain}:" for domain in domains)
        tiers = []
        for tier in self.tiers:
            tiers.append(tuple(type_ for type_ in tier if not type_.startswith(prefixes)))
        return self._replace(tiers=tuple(tiers))


ANY = Role((tuple(f"{_CPP} {_C} {_PY} {_JS}".split()),), ("cpp", "py", "js"), is_any=True)


def _roles() -> dict[str, Role]:
    roles = {"any": ANY, "cpp:any": ANY._replace(families=("cpp",))}
    for names, table in _TIERS.items():
        tiers = tuple(tuple(tier.split()) for tier in table.split("|"))
        for name in names.split():
            domain = name.partition(":")[0]
            is_c = domain == "c"
            roles[name] = Role(tiers, (FAMILIES[domain],), is_c=is_c, checks_every_call=not is_c)
    return roles


ROLES = _roles()


def role_for(row: Row) -> str:
    """Return the role that people write for a row, such as ``cpp:func``."""
    domain, _, type_ = row.type.partition(":")
    return f"{domain}:{_ROLE_NAMES.get(type_, type_)}".removeprefix("std:")
