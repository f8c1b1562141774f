"""Rows for C, C++ and Python declarations."""

from collections.abc import Iterator

from inv_builder.addresses import page_of
from inv_builder.merge.languages import Domains
from inv_builder.model import ENUMERATORS, FRIENDS, FUNCTIONS, RECORDS, Kind, Path, Row, Symbol, of_kind
from inv_builder.names import SEPARATORS
from inv_builder.parameters import normalise
from inv_builder.report import Report
from inv_builder.rows.private import BASES, FRIEND, INLINE, SIGNATURE, private_row

_SHARED = {
    Kind.NAMESPACE: ["type"],
    Kind.TYPEDEF: ["type"],
    Kind.UNION: ["union"],
    Kind.ENUM: ["enum"],
    Kind.VARIABLE: ["member"],
    Kind.MEMBER: ["function", "member"],
    **{kind: ["enumerator"] for kind in ENUMERATORS},
    **{kind: ["function"] for kind in FUNCTIONS},
}
_TYPES = {
    "cpp": {kind: ["class"] for kind in RECORDS} | _SHARED | {Kind.CONCEPT: ["concept"]},
    "c": {kind: ["struct"] for kind in RECORDS} | _SHARED | {Kind.CONCEPT: ["type"]},
    "py": {
        Kind.NAMESPACE: ["module"],
        Kind.MEMBER: ["function", "data"],
        **{kind: ["class"] for kind in (*RECORDS, Kind.ENUM, Kind.TYPEDEF, Kind.CONCEPT)},
        **{kind: ["data"] for kind in (*ENUMERATORS, Kind.VARIABLE)},
        **{kind: ["function"] for kind in FUNCTIONS},
    },
}
IN_PYTHON_CLASS = {"function": "method", "data": "attribute"}
_SOURCE_FILES = (".c", ".cc", ".cpp", ".cxx")


def declaration_rows(symbols: list[Symbol], domains: Domains, for_doxylink: bool, report: Report) -> Iterator[Row]:
    """Of two rows with one name and type the first stays, so the order here is an order of preference."""
    sources = {file.address for file in of_kind(symbols, Kind.FILE) if file.path[-1].endswith(_SOURCE_FILES)}
    classes = {symbol.path for symbol in of_kind(symbols, *RECORDS, Kind.ENUM)}
    declarations = [symbol for symbol in symbols if symbol.kind in _TYPES["cpp"]]
    # A member before a friend of its name, and a header before the file that defines what it declares.
    declarations.sort(key=lambda s: s.kind in FRIENDS or (len(s.path) == 1 and page_of(s.address) in sources))
    yield from (Row(macro.path[-1], "c:macro", macro.address) for macro in of_kind(symbols, Kind.MACRO))
    functions: dict[str, list[Symbol]] = {}
    for symbol in declarations:
        path, kind, address = symbol[:3]
        for domain in domains(symbol):
            name = SEPARATORS[domain].join(path)
            for type_ in _TYPES[domain][kind]:
                if domain == "py" and path[:-1] in classes:
                    type_ = IN_PYTHON_CLASS.get(type_, type_)
                yield Row(name, f"{domain}:{type_}", address)
            if domain == "cpp" and kind in FUNCTIONS:
                functions.setdefault(name, []).append(symbol)
            elif symbol.bases and domain != "c":
                bases = (base.replace("::", SEPARATORS[domain]) for base in symbol.bases)
                yield private_row(BASES, name, address, bases)
    inline: dict[Path, list[Symbol]] = {}
    for namespace in of_kind(symbols, Kind.INLINE):
        inline.setdefault(namespace.path[:-2], []).append(namespace)
    for scope, nested in inline.items():
        if scope:
            yield private_row(INLINE, "::".join(scope), nested[0].address, ("::".join(s.path) for s in nested))
    for name, overloads in functions.items():
        if name.endswith("operator()"):
            yield Row(name[:-2], "cpp:function", overloads[0].address)  # Sphinx's role takes the brackets off
        if len(overloads) > 1:
            yield from _overload_rows(name, overloads, report)
        if for_doxylink and (parameters := overloads[0].parameters):
            yield private_row(SIGNATURE, name, overloads[0].address, [normalise(parameters)])
    for friend in of_kind(symbols, Kind.FRIEND_CLASS) if for_doxylink else ():
        yield private_row(FRIEND, "::".join(friend.path), friend.address, ["-"])
    if unknown := len(of_kind(symbols, Kind.MEMBER)):
        report.note(f"{unknown:,} members have no known kind, and are listed as both function and member")


def _overload_rows(name: str, overloads: list[Symbol], report: Report) -> Iterator[Row]:
    # One declaration may be on two pages, under one anchor.
    declarations = {symbol.address[-32:]: symbol for symbol in reversed(overloads)}
    if len(declarations) == 1 and len({symbol.parameters for symbol in overloads} - {None}) < 2:
        return
    addresses: dict[str, str] = {}
    for symbol in overloads:
        if symbol.parameters is None:
            report.skip("an overload whose parameters no index tells")
            continue
        first = addresses.setdefault(normalise(symbol.parameters), symbol.address)
        if first[-32:] != symbol.address[-32:]:
            report.skip("an overload with the same parameter types as an earlier one")
    if len(addresses) > 1 or any(symbol.parameters is None for symbol in overloads):
        yield from (Row(name + parameters, "cpp:function", address) for parameters, address in addresses.items())
