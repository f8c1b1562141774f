"""Rows for TypeScript, in the six types that Sphinx's JavaScript domain has."""

from collections.abc import Iterator

from inv_builder.core.model import Kind, Row, Symbol
from inv_builder.core.report import Report
from inv_builder.inventory.private import ALIAS, CONFLICT, PACKAGE, TOP, private_row
from inv_builder.spelling.names import INSTANCE

_TYPES = {
    Kind.MODULE: "js:module",
    Kind.NAMESPACE: "js:module",
    Kind.CLASS: "js:class",
    Kind.ENUM: "js:class",
    Kind.TYPEDEF: "js:class",
    Kind.FUNCTION: "js:function",
    Kind.METHOD: "js:method",
    Kind.PROPERTY: "js:attribute",
    Kind.VARIABLE: "js:data",
}


def javascript_rows(symbols: list[Symbol], report: Report) -> Iterator[Row]:
    """Yield the rows of the TypeScript symbols, and the private rows for packages, types and namesakes."""
    addresses: dict[tuple[str, str], str] = {}
    for symbol in symbols:
        if "js" not in symbol.domains:
            continue
        if symbol.kind is Kind.PACKAGE:
            modules = [".".join(module) or TOP for module in symbol.targets]
            yield private_row(PACKAGE, _name_of(symbol), symbol.address, modules)
            continue
        row = Row(_name_of(symbol), _TYPES[symbol.kind], symbol.address)
        first_address = addresses.setdefault((row.name, row.type), row.address)
        if first_address != row.address:
            report.skip("a declaration that has the name and type of an earlier one")
            continue
        yield row
        if symbol.shared_name:
            yield private_row(CONFLICT, row.name, row.address, [".".join(symbol.shared_name)])
        if symbol.targets:
            yield _alias_row(symbol)


def _alias_row(symbol: Symbol) -> Row:
    """Make the row that says whose members a name has.

    For ``type Pot = Kiln``, it is about ``Pot.prototype``, because a value may be called ``Pot`` too.
    """
    name = _name_of(symbol)
    if symbol.kind is Kind.TYPEDEF:
        name += f".{INSTANCE}"
    return private_row(ALIAS, name, symbol.address, map(".".join, symbol.targets))


def _name_of(symbol: Symbol) -> str:
    if symbol.has_static_twin:
        return ".".join(symbol.path[:-1]) + "#" + symbol.path[-1]
    return ".".join(symbol.path)
