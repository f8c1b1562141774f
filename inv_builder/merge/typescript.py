"""TypeScript's symbols under the names that people import them by."""

import re
from collections.abc import Iterator
from itertools import pairwise

from inv_builder.addresses import anchor_of, page_of
from inv_builder.model import Kind, Path, Symbol
from inv_builder.report import Report

_LITERAL = "__type"
_IN_CLASS = (Kind.METHOD, Kind.PROPERTY)


def _shared_names(symbols: list[Symbol]) -> list[list[Symbol]]:
    """The groups of members that share a name on one page: one is static. Lowest anchor number first."""
    groups: dict[tuple[Path, str], dict[str, Symbol]] = {}
    for symbol in symbols:
        if symbol.kind in _IN_CLASS and not any(_LITERAL in name for name in symbol.path):
            groups.setdefault((symbol.path, page_of(symbol.address)), {})[symbol.address] = symbol
    return [sorted(twins.values(), key=_anchor_number) for twins in groups.values() if len(twins) > 1]


def _anchor_number(symbol: Symbol) -> int:
    number = re.search(r"-(\d{1,9})$", symbol.address)
    return int(number[1]) if number else 0


def with_details(indexed: list[Symbol], declared: list[Symbol]) -> list[Symbol]:
    """Addresses from a site's index; flags and the targets of re-exports from the declarations."""
    targets = {symbol.path: symbol.target for symbol in declared if symbol.target}
    flags = {twins[0].path: [twin.static for twin in twins] for twins in _shared_names(declared)}
    static = {
        twin.address: flag
        for twins in _shared_names(indexed)
        for twin, flag in zip(twins, flags.get(twins[0].path, ()), strict=False)
    }
    symbols = [
        s._replace(target=targets.get(s.path, s.target), static=static.get(s.address, s.static)) for s in indexed
    ]
    if not any(symbol.kind in _IN_CLASS for symbol in indexed):  # the index gave only pages
        pages = {(symbol.path, symbol.address) for symbol in indexed}
        symbols += [s for s in declared if s.kind in _IN_CLASS and (s.path[:-1], page_of(s.address)) in pages]
    return symbols


def merge(symbols: list[Symbol], report: Report) -> list[Symbol]:
    """Real names come before aliases, and so outrank them. An instance member beside a static one has static=False."""
    symbols = [
        symbol._replace(path=tuple(map(_unquoted, symbol.path))) if symbol.path[0][:1] == '"' else symbol
        for symbol in symbols
    ]
    instances = {symbol.address for symbol in _instances(symbols, report)}
    symbols = [symbol._replace(static=False if symbol.address in instances else None) for symbol in symbols]
    symbols = list(_out_of_literals(symbols, report))
    symbols = [symbol for symbol in symbols if symbol.kind is not Kind.REFERENCE] + list(_re_exports(symbols, report))
    return symbols + list(_without_modules(symbols))


def _unquoted(name: str) -> str:
    return name[1:-1] if len(name) > 2 and name[0] == name[-1] == '"' else name


def _instances(symbols: list[Symbol], report: Report) -> Iterator[Symbol]:
    for twins in _shared_names(symbols):
        if any(twin.static for twin in twins):
            yield from (twin for twin in twins if not twin.static)
        elif twins[0].kind is twins[1].kind:
            report.note(
                "static members were told from instance members by TypeDoc's default order; the site would show"
            )
            yield twins[0]


def _out_of_literals(symbols: list[Symbol], report: Report) -> Iterator[Symbol]:
    """``Point.x`` for ``Point.__type.x``."""
    # The versions that index a literal itself write no anchor for anything in one.
    anchors_are_dead = any(symbol.kind is Kind.LITERAL for symbol in symbols)
    by_place = {(symbol.path, page_of(symbol.address)): symbol for symbol in symbols}
    for symbol in symbols:
        path, page = symbol.path, page_of(symbol.address)
        if symbol.kind is Kind.LITERAL or path[-1] == _LITERAL:
            continue
        depth = path.index(_LITERAL) if _LITERAL in path else len(path) - 1
        owner = by_place.get((path[:depth], page))
        if _LITERAL in path:
            # Some versions hang a property's literal on its class, and a return type's has no name of its own.
            is_misplaced = (_LITERAL, _LITERAL) in pairwise(path)
            if is_misplaced or not owner or owner.kind not in (Kind.TYPEDEF, Kind.VARIABLE, Kind.PROPERTY):
                report.skip("a member of a type that has no name")
                continue
            address = owner.address if anchors_are_dead else symbol.address
            symbol = symbol._replace(path=tuple(name for name in path if name != _LITERAL), address=address)
        if owner and anchor_of(symbol.address) and (_LITERAL in path or owner.kind is Kind.VARIABLE):
            kind = Kind.METHOD if symbol.kind in (Kind.FUNCTION, Kind.METHOD) else Kind.PROPERTY
            symbol = symbol._replace(kind=kind)
        yield symbol


def _re_exports(symbols: list[Symbol], report: Report) -> Iterator[Symbol]:
    """What each re-export exports, under the re-export's name."""
    by_name: dict[str, dict[Path, list[Symbol]]] = {}
    for symbol in symbols:
        if symbol.kind not in (Kind.REFERENCE, Kind.PAGE, *_IN_CLASS):
            by_name.setdefault(symbol.path[-1], {}).setdefault(symbol.path, []).append(symbol)
    for symbol in symbols:
        if symbol.kind is Kind.REFERENCE:
            target = tuple(map(_unquoted, symbol.target))
            namesakes = by_name.get((target or symbol.path)[-1], {})
            exported = namesakes.get(target or next(iter(namesakes), ()), []) if target or len(namesakes) == 1 else []
            yield from (original._replace(path=symbol.path, target=original.path) for original in exported)
            if not exported:
                report.skip("a re-export whose target is not told; the whole site or the --json output usually tells")


def _without_modules(symbols: list[Symbol]) -> Iterator[Symbol]:
    """Each name without its module, and without its entry point in a package, where only one thing has that name."""
    modules = {symbol.path for symbol in symbols if symbol.kind is Kind.MODULE and not symbol.target}
    taken = {symbol.path for symbol in symbols}
    claims: dict[Path, list[Symbol]] = {}
    for symbol in symbols:
        path = symbol.path
        depth = next(depth for depth in range(len(path) + 1) if path[: depth + 1] not in modules or depth == len(path))
        if 0 < depth < len(path) and symbol.kind is not Kind.PAGE:
            for short in dict.fromkeys([path[depth:], path[:1] + path[depth:]]):
                claims.setdefault(short, []).append(symbol)
    for short, claimants in claims.items():
        if short not in taken and len({symbol.target or symbol.path for symbol in claimants}) == 1:
            yield from (symbol._replace(path=short) for symbol in claimants)
