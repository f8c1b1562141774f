"""Rows for C, C++ and Python declarations."""

from collections.abc import Iterator

from inv_builder.core.model import ENUMERATORS, FUNCTIONS, RECORDS, Kind, Path, Row, Symbol, of_kind
from inv_builder.core.report import Report
from inv_builder.inventory.private import ALIAS, BASES, INLINE, NAMESPACE, PYTHON, TYPEDEF, private_row
from inv_builder.spelling.names import SEPARATORS
from inv_builder.spelling.parameters import normalise, without_modifiers

_Types = dict[Kind, tuple[str, ...]]

_C_AND_CPP: _Types = {
    Kind.NAMESPACE: ("type",),
    Kind.TYPEDEF: ("type",),
    Kind.UNION: ("union",),
    Kind.ENUM: ("enum",),
    Kind.VARIABLE: ("member",),
    Kind.MEMBER: ("function", "member"),
    **dict.fromkeys(ENUMERATORS, ("enumerator",)),
    **dict.fromkeys(FUNCTIONS, ("function",)),
}
_TYPES: dict[str, _Types] = {
    "cpp": {
        **dict.fromkeys(RECORDS, ("class",)),
        **_C_AND_CPP,
        Kind.CONCEPT: ("concept",),
    },
    "c": {
        **dict.fromkeys(RECORDS, ("struct",)),
        **_C_AND_CPP,
        Kind.CONCEPT: ("type",),
        Kind.MACRO: ("macro",),
    },
    "py": {
        **dict.fromkeys([*RECORDS, Kind.ENUM, Kind.TYPEDEF, Kind.CONCEPT], ("class",)),
        **dict.fromkeys([*ENUMERATORS, Kind.VARIABLE], ("data",)),
        **dict.fromkeys(FUNCTIONS, ("function",)),
        Kind.NAMESPACE: ("module",),
        Kind.MEMBER: ("function", "data"),
    },
}
_CPP_TYPES = {Kind.NAMESPACE: NAMESPACE, Kind.TYPEDEF: TYPEDEF}  # the private rows that tell them apart
IN_PYTHON_CLASS = {"function": "method", "data": "attribute"}


def declaration_rows(symbols: list[Symbol], report: Report) -> Iterator[Row]:
    classes = {symbol.path for symbol in of_kind(symbols, *RECORDS, Kind.ENUM)}
    for symbol in symbols:
        for domain in symbol.domains:
            if domain in _TYPES and symbol.kind in _TYPES[domain]:
                yield from _rows_in_domain(symbol, domain, classes)
    yield from _inline_namespace_rows(symbols)
    for renamed in of_kind(symbols, Kind.PYTHON_NAME):
        yield private_row(PYTHON, "::".join(renamed.path), renamed.address)
    for name, overloads in cpp_functions(symbols).items():
        if name.endswith("operator()"):  # Sphinx's role takes the brackets off
            yield Row(name.removesuffix("()"), "cpp:function", overloads[0].address)
        if _are_several(overloads):
            yield from _overload_rows(name, overloads, report)
    _count_the_nameless(symbols, report)
    if unknown := len(of_kind(symbols, Kind.MEMBER)):
        report.note(f"{unknown:,} members have no known kind, and are listed as both function and member")


def _count_the_nameless(symbols: list[Symbol], report: Report) -> None:
    """Those that get no row, though they have an entry. C++ overloads are counted with their rows."""
    first_identities: dict[tuple[Path, Kind], str] = {}
    identities = set()
    for symbol in symbols:
        is_cpp_function = symbol.kind in FUNCTIONS and "cpp" in symbol.domains
        if not is_cpp_function and symbol.identity and symbol.kind is not Kind.FRIEND_CLASS:
            first_identities.setdefault((symbol.path, symbol.kind), symbol.identity)
            identities.add(symbol.identity)
    report.skip("an earlier entry has the same name", len(identities - set(first_identities.values())))
    friends = {friend.address for friend in of_kind(symbols, Kind.FRIEND_CLASS)}
    report.skip("a friend class, whose name belongs to the class itself", len(friends))


def _rows_in_domain(symbol: Symbol, domain: str, classes: set[Path]) -> Iterator[Row]:
    separator = SEPARATORS[domain]
    name = separator.join(symbol.path)
    for type_ in _TYPES[domain][symbol.kind]:
        if domain == "py" and symbol.path[:-1] in classes:
            type_ = IN_PYTHON_CLASS.get(type_, type_)
        yield Row(name, f"{domain}:{type_}", symbol.address)
    if symbol.bases and domain != "c":
        yield private_row(BASES, name, symbol.address, map(separator.join, symbol.bases))
    if symbol.targets and domain != "py":
        yield private_row(ALIAS, "::".join(symbol.path), symbol.address, map("::".join, symbol.targets))
    if domain == "cpp" and symbol.kind in _CPP_TYPES:
        yield private_row(_CPP_TYPES[symbol.kind], name, symbol.address)


def _inline_namespace_rows(symbols: list[Symbol]) -> Iterator[Row]:
    """For each scope, the inline namespaces that lie two levels inside it."""
    by_scope: dict[Path, list[Symbol]] = {}
    for namespace in of_kind(symbols, Kind.INLINE):
        if scope := namespace.path[:-2]:
            by_scope.setdefault(scope, []).append(namespace)
    for scope, namespaces in by_scope.items():
        names = ["::".join(namespace.path) for namespace in namespaces]
        yield private_row(INLINE, "::".join(scope), namespaces[0].address, names)


def cpp_functions(symbols: list[Symbol]) -> dict[str, list[Symbol]]:
    functions: dict[str, list[Symbol]] = {}
    for function in of_kind(symbols, *FUNCTIONS):
        if "cpp" in function.domains:
            functions.setdefault("::".join(function.path), []).append(function)
    return functions


def _are_several(overloads: list[Symbol]) -> bool:
    """One declaration may be documented on two pages."""
    if len(overloads) == 1:
        return False
    identities = {function.identity for function in overloads}
    parameter_lists = {function.parameters for function in overloads} - {None}
    return len(identities) > 1 or len(parameter_lists) > 1


def _overload_rows(name: str, overloads: list[Symbol], report: Report) -> Iterator[Row]:
    by_parameters: dict[str, Symbol] = {}
    has_unknown = False
    for function in overloads:
        if function.parameters is None:
            report.skip("an overload whose parameters no index states")
            has_unknown = True
            continue
        first = by_parameters.setdefault(normalise(function.parameters), function)
        if first.identity != function.identity:
            report.skip("an overload with the same parameter types as an earlier one")
    if len(by_parameters) > 1 or has_unknown:
        for parameters, function in list(by_parameters.items()):
            by_parameters.setdefault(without_modifiers(parameters), function)
        for parameters, function in by_parameters.items():
            yield Row(name + parameters, "cpp:function", function.address)
