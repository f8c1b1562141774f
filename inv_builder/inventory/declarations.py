"""Rows for C, C++ and Python declarations."""

from collections.abc import Iterator

from inv_builder.core.model import ENUMERATORS, FUNCTIONS, RECORDS, Kind, NamePath, Row, Symbol, of_kind
from inv_builder.core.report import Report
from inv_builder.inventory import private
from inv_builder.inventory.functions import function_rows
from inv_builder.inventory.private import ALIAS, BASES, INLINE, NAMESPACE, PYTHON, TYPEDEF, private_row
from inv_builder.spelling.names import SEPARATORS, UNSTATED, split_name
from inv_builder.spelling.parameters import normal_type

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
    """Yield the rows of all declarations, and the private rows that the lookup needs for them."""
    yield from _rows_by_name(symbols)
    yield from _inline_namespace_rows(symbols)
    for renamed in of_kind(symbols, Kind.PYTHON_NAME):
        yield private_row(PYTHON, "::".join(renamed.path), renamed.address)
    yield from function_rows(symbols, report)
    yield from _template_rows([symbol for symbol in symbols if "cpp" in symbol.domains])
    for symbol in symbols:
        if symbol.original:
            yield private_row(private.REPEATS, "::".join(symbol.path), symbol.address, [symbol.original])
        if symbol.ignores_case:
            yield private_row(private.CASELESS, symbol.path[0], symbol.address)
    yield from _non_member_rows(symbols)
    _count_the_nameless(symbols, report)
    if unknown := len(of_kind(symbols, Kind.MEMBER)):
        report.note(f"{unknown:,} members have no known kind, and are listed as both function and member")


def _non_member_rows(symbols: list[Symbol]) -> Iterator[Row]:
    """Yield a row for each name that a class has only for its friends and related functions."""
    non_members = [symbol for symbol in symbols if symbol.true_name and symbol.kind is not Kind.FRIEND_CLASS]
    names = {non_member.path for non_member in non_members}
    members = {symbol.path for symbol in symbols if symbol.path in names and not symbol.true_name}
    for non_member in non_members:
        if non_member.path not in members and "cpp" in non_member.domains:
            true_name = "::".join(non_member.true_name)
            yield private_row(private.NON_MEMBER, "::".join(non_member.path), non_member.address, [true_name])


def _count_the_nameless(symbols: list[Symbol], report: Report) -> None:
    """Count the entries that get no row because another has their name. C++ overloads are counted elsewhere."""
    first_identities: dict[tuple[NamePath, Kind], str] = {}
    identities = set()
    for symbol in symbols:
        is_cpp_function = symbol.kind in FUNCTIONS and "cpp" in symbol.domains
        if not is_cpp_function and symbol.identity and symbol.kind is not Kind.FRIEND_CLASS:
            first_identities.setdefault((symbol.path, symbol.kind), symbol.identity)
            identities.add(symbol.identity)
    report.skip("an earlier entry has the same name", len(identities - set(first_identities.values())))
    friends = {friend.address for friend in of_kind(symbols, Kind.FRIEND_CLASS)}
    report.skip("a friend class, whose name belongs to the class itself", len(friends))


def _rows_by_name(symbols: list[Symbol]) -> list[Row]:
    """Return the rows of each symbol in each of its domains, each followed by those that tell what it stands for."""
    classes = {symbol.path for symbol in of_kind(symbols, *RECORDS, Kind.ENUM)}
    rows = []
    for symbol in symbols:
        for domain in symbol.domains:
            types = _TYPES.get(domain, {}).get(symbol.kind)
            if types is None:
                continue
            name = SEPARATORS[domain].join(symbol.path)
            for type_ in types:
                if domain == "py" and symbol.path[:-1] in classes:
                    type_ = IN_PYTHON_CLASS.get(type_, type_)
                rows.append(Row(name, f"{domain}:{type_}", symbol.address, "-", symbol.priority))
            if symbol.bases or symbol.targets or symbol.kind in _CPP_TYPES:
                rows += _type_rows(symbol, name, domain)
    return rows


def _type_rows(symbol: Symbol, name: str, domain: str) -> Iterator[Row]:
    """Yield the private rows with a symbol's bases or target, and the one that tells a namespace from a typedef."""
    address = symbol.address
    if symbol.bases and domain != "c":
        bases = map(SEPARATORS[domain].join, symbol.bases)
        yield private_row(BASES, name, address, bases)
    if symbol.targets and domain != "py":
        targets = map("::".join, symbol.targets)
        yield private_row(ALIAS, "::".join(symbol.path), address, targets)
    if domain == "cpp" and symbol.kind in _CPP_TYPES:
        yield private_row(_CPP_TYPES[symbol.kind], name, address)


def _inline_namespace_rows(symbols: list[Symbol]) -> Iterator[Row]:
    """Yield, for each scope, a row with the inline namespaces two levels inside it: for ``a``, ``a::v1::abi``."""
    by_scope: dict[NamePath, list[Symbol]] = {}
    for namespace in of_kind(symbols, Kind.INLINE):
        if scope := namespace.path[:-2]:
            by_scope.setdefault(scope, []).append(namespace)
    for scope, namespaces in by_scope.items():
        names = ["::".join(namespace.path) for namespace in namespaces]
        yield private_row(INLINE, "::".join(scope), namespaces[0].address, names)


def _template_rows(symbols: list[Symbol]) -> Iterator[Row]:
    """Yield what the lookup needs in order to let template arguments flow, and to choose a specialisation by them."""
    records = of_kind(symbols, *RECORDS)
    templates = {record.path for record in records if record.header}
    for function in of_kind(symbols, Kind.FUNCTION):
        if function.written_types:
            result = normal_type(function.written_types[0])
            yield private_row(private.WRITTEN, "::".join(function.path), function.address, [result])
    for type_ in (*records, *of_kind(symbols, Kind.TYPEDEF)):
        name = "::".join(type_.path)
        if type_.header or (type_.header is not None and "<" in type_.path[-1]):
            yield private_row(private.HEADER, name, type_.address, [f"<{';'.join(type_.header)}>"])
        written = type_.written_types if type_.kind is Kind.TYPEDEF else _bases_with_arguments(type_, templates)
        if types := list(filter(None, map(normal_type, written))):
            yield private_row(private.WRITTEN, name, type_.address, types)
        if type_.further_bases:
            yield private_row(private.FURTHER, name, type_.address, map(normal_type, type_.further_bases))
        if type_.lineage:
            yield private_row(private.LINEAGE, name, type_.address, map("::".join, type_.lineage))


def _bases_with_arguments(record: Symbol, templates: set[NamePath]) -> list[str]:
    """Return the bases that are instances of templates, or parameters of the class."""
    parameters = {parameter.partition("=")[0] for parameter in record.header or ()}
    bases = []
    for base in record.written_types:
        path = split_name(base)
        if "<" in base or path[0] in parameters:
            bases.append(base)
        elif path in templates:
            bases.append(base + UNSTATED)
    return bases
