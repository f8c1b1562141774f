"""Names that a site does not state: an author's typedefs, the name of a package, and C's types outside ``std``."""

import re
from collections.abc import Iterator, Mapping

from inv_builder.core.model import Row
from inv_builder.inventory.private import ALIAS, PACKAGE, TOP, TYPEDEF, WRITTEN, private_row
from inv_builder.lookup.finder import Finder, Reach
from inv_builder.lookup.names.roles import ROLES, Role
from inv_builder.spelling.parameters import normal_type

_EXPORT = Role((("js:class",), ("js:function", "js:data"), ("js:module",)), ("js",))

# The types of C's standard library. C++ has each of them both in std and in the global scope.
_C_STRUCTS = ("lconv", "timespec", "tm")
_C_TYPES = re.compile(
    r"std::(?:FILE|jmp_buf|va_list|lconv|timespec|tm|u?int(?:max|ptr|(?:_fast|_least)?(?:8|16|32|64))_t"
    r"|(?:size|ptrdiff|max_align|fpos|clock|time|l?l?div|imaxdiv|mbstate|wint|wctype|wctrans|sig_atomic|fenv|fexcept)_t)"
)


def global_c_type_rows(rows: list[Row]) -> Iterator[Row]:
    """Yield rows such as ``size_t`` for ``std::size_t``, unless a site has that global name itself."""
    types = [row for row in rows if row.type in ("cpp:class", "cpp:type") and _C_TYPES.fullmatch(row.name)]
    if not types:
        return
    taken = {row.name for row in rows if row.domain in ("c", "cpp")}
    for row in types:
        name = row.name.removeprefix("std::")
        if name in taken:
            continue
        yield Row(name, row.type, row.address)
        yield Row(name, "c:struct" if name in _C_STRUCTS else "c:type", row.address)
        yield private_row(TYPEDEF, name, row.address)


def alias_rows(aliases: Mapping[str, str], finder: Finder) -> Iterator[Row]:
    """Yield the rows for an entry's aliases. One that has no entry of its own on the site links to its target."""
    for alias in aliases:
        target = type_named(final_target(alias, aliases), finder)
        if target is None or alias.endswith("*"):
            continue
        if target.domain == "js":  # as for a re-export, the address leads on to the members
            yield Row(alias, target.type, target.address)
            continue
        yield private_row(ALIAS, alias, target.address, [target.name])
        yield private_row(WRITTEN, alias, target.address, [normal_type(final_target(alias, aliases))])
        if type_named(alias, finder) is None:
            yield Row(alias, "cpp:type", target.address)
            yield private_row(TYPEDEF, alias, target.address)


def aliases_without_rows(aliases: Mapping[str, str], finder: Finder) -> dict[str, str]:
    """Return the aliases that no row can state: families that end in ``*``, and those of a scope that has no page."""
    targets = {}
    for alias in aliases:
        target = final_target(alias, aliases)
        if alias.endswith("*") or finder.is_scope_without_page(target, ()):
            targets[alias] = target
    return targets


def package_rows(package: str, rows: list[Row]) -> Iterator[Row]:
    """Yield the rows by which a TypeDoc site is a package, and each of its top modules an entry point of that."""
    if not rows:
        return
    modules = [row for row in rows if row.type == "js:module" and "." not in row.name]
    names = {module.name for module in modules}
    if package in names:
        main = [package]
    elif "index" in names:
        main = [TOP, "index"]
    else:
        main = [TOP]
    yield private_row(PACKAGE, package, rows[0].address, main)
    for module in modules:
        yield private_row(PACKAGE, f"{package}/{module.name}", module.address, [module.name])


def final_target(alias: str, aliases: Mapping[str, str]) -> str:
    """Return what an alias stands for, through any other aliases. A cycle ends."""
    seen = set()
    while alias in aliases and alias not in seen:
        seen.add(alias)
        alias = aliases[alias]
    return alias


def type_named(name: str, finder: Finder) -> Row | None:
    """Return the row of the C++ type or the TypeScript export with this full name, or None."""
    in_cpp = finder.find(name, ROLES["cpp:type"], reach=Reach.SCOPES)
    return (in_cpp or finder.find(name, _EXPORT, reach=Reach.SCOPES)).row
