"""Rows for TypeScript, in the six types that Sphinx's JavaScript domain has."""

import re
from collections.abc import Iterator

from inv_builder.model import Kind, Row, Symbol
from inv_builder.report import Report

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
        if symbol.kind is not Kind.PAGE:
            *scope, last = symbol.path
            name = f"{'.'.join(scope)}#{last}" if symbol.static is False else ".".join(symbol.path)
            row = Row(name, _TYPES[symbol.kind], symbol.address)
            if addresses.setdefault(row[:2], row.address) == row.address:
                yield row
            else:
                report.skip("has the name and type of an earlier declaration")


def documents(symbols: list[Symbol]) -> list[Symbol]:
    """TypeDoc's documents as pages, with ids that do not depend on the router."""
    return [
        symbol._replace(path=(re.sub(r"[^\w.-]", "_", ".".join(symbol.path)),), title=symbol.path[-1])
        for symbol in symbols
        if symbol.kind is Kind.PAGE
    ]
