"""Names that an author declares, because the site does not state them: typedefs, and the name of a package."""

from collections.abc import Iterator, Mapping

from inv_builder.core.model import Row
from inv_builder.inventory.private import ALIAS, PACKAGE, TOP, TYPEDEF, WRITTEN, private_row
from inv_builder.lookup.finder import Finder, Reach
from inv_builder.lookup.names.roles import ROLES
from inv_builder.spelling.parameters import normal_type


def alias_rows(aliases: Mapping[str, str], finder: Finder) -> Iterator[Row]:
    """Yield the rows for an entry's aliases. One that has no entry of its own on the site links to its target."""
    for alias in aliases:
        target = type_named(final_target(alias, aliases), finder)
        if target is None:
            continue
        yield private_row(ALIAS, alias, target.address, [target.name])
        yield private_row(WRITTEN, alias, target.address, [normal_type(final_target(alias, aliases))])
        if type_named(alias, finder) is None:
            yield Row(alias, "cpp:type", target.address)
            yield private_row(TYPEDEF, alias, target.address)


def package_rows(package: str, rows: list[Row]) -> Iterator[Row]:
    """Yield the rows by which a TypeDoc site is a package, and each of its top modules an entry point of that."""
    modules = {row.name: row for row in rows if row.type == "js:module" and "." not in row.name}
    if not rows:
        return
    main = [package] if package in modules else [TOP, *modules.keys() & {"index"}]
    yield private_row(PACKAGE, package, rows[0].address, main)
    for name, module in modules.items():
        yield private_row(PACKAGE, f"{package}/{name}", module.address, [name])


def final_target(alias: str, aliases: Mapping[str, str]) -> str:
    seen = set()
    while alias in aliases and alias not in seen:
        seen.add(alias)
        alias = aliases[alias]
    return alias


def type_named(name: str, finder: Finder) -> Row | None:
    return finder.find(name, ROLES["cpp:type"], reach=Reach.SCOPES).row
