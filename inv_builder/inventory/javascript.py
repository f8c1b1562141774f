"""Rows for TypeScript, in the six types that Sphinx's JavaScript domain has."""

from collections.abc import Iterator

from inv_builder.core.model import Kind, Row, Symbol
from inv_builder.core.report import Report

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
    addresses: dict[tuple[str, str], str] = {}
    for symbol in symbols:
        if "js" not in symbol.domains:
            continue
        row = Row(_name_of(symbol), _TYPES[symbol.kind], symbol.address)
        first_address = addresses.setdefault((row.name, row.type), row.address)
        if first_address == row.address:
            yield row
        else:
            report.skip("has the name and type of an earlier declaration")


def _name_of(symbol: Symbol) -> str:
    if symbol.has_static_twin:
        return ".".join(symbol.path[:-1]) + "#" + symbol.path[-1]
    return ".".join(symbol.path)
