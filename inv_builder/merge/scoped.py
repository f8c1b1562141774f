"""One symbol for each declaration of C, C++, Python or Java, in its true scope."""

import re
from collections.abc import Iterator

from inv_builder.addresses import anchor_of, page_of
from inv_builder.merge.inheritance import ancestors, resolve_bases
from inv_builder.model import ENUMERATORS, LABELS, MEMBERS, RECORDS, SCOPES, Kind, Path, Symbol, of_kind
from inv_builder.names import is_operator, primary_template
from inv_builder.report import Report

_HASH = 32  # the hex digits that end the anchor of a member
_DOUBTFUL = {Kind.INLINE, Kind.DIRECTORY, Kind.FRIEND}
_ANONYMOUS = re.compile(r"@\w*|\[(?:struct|union|class)\]\.(?:__unnamed\d+__)?")


def merge(symbols: list[Symbol], report: Report) -> list[Symbol]:
    """Real names come before aliases, and so outrank them."""
    inline = {symbol.path for symbol in of_kind(symbols, Kind.INLINE)}
    symbols = list(_linkable(symbols, report))
    bases = resolve_bases(symbols)
    symbols = _under_their_enums(_without_copies(symbols, bases))
    symbols = [
        symbol._replace(bases=tuple("::".join(base) for base in bases.get(symbol.path, ()))) if symbol.bases else symbol
        for symbol in symbols
    ]
    return symbols + list(_without_inline_namespaces(symbols, inline))


def _linkable(symbols: list[Symbol], report: Report) -> Iterator[Symbol]:
    """Those with a name and an address. What is inside an anonymous thing belongs to the scope around it."""
    classes = {symbol.path[-1] for symbol in symbols if symbol.kind in RECORDS}
    for symbol in symbols:
        kind, path = symbol.kind, symbol.path
        if kind in _DOUBTFUL:
            if kind is not Kind.FRIEND:
                continue
            kind = Kind.FRIEND_FUNCTION if is_operator(path[-1]) else Kind.MEMBER
            symbol = symbol._replace(kind=Kind.FRIEND_CLASS if path[-1] in classes else kind)
        name = "".join(path)
        if not symbol.address or not name:
            report.skip("has no page")
        elif name.isidentifier() or kind in LABELS or ("@" not in name and "]." not in name and "{" not in name):
            yield symbol
        elif "anonymous_namespace{" in name:
            report.skip("in an anonymous namespace")
        elif not _ANONYMOUS.fullmatch(path[-1]) and not path[-1].startswith("["):
            named = tuple(filter(None, (_ANONYMOUS.sub("", part) if part[:1] in "@[" else part for part in path)))
            yield symbol._replace(path=named)


def _without_copies(symbols: list[Symbol], bases: dict[Path, list[Path]]) -> list[Symbol]:
    """Files and groups repeat members, maybe without their scope, and a class may repeat those that it inherits."""
    others = [symbol for symbol in symbols if symbol.kind not in MEMBERS]
    claims: dict[tuple[str, str], list[Symbol]] = {}
    loose: dict[tuple[str, str], Symbol] = {}
    members = []  # in the order of their scopes: a file lists overloads in an order of its own
    for symbol in symbols:
        if symbol.kind in MEMBERS:
            key = (symbol.address, symbol.path[-1])
            if symbol.unscoped:
                if len(symbol.path) > len(loose.setdefault(key, symbol).path):
                    loose[key] = symbol
            elif symbol not in (claimants := claims.setdefault(key, [])):
                claimants.append(symbol)
                members.append((symbol, claimants))
    kept = [
        symbol
        for symbol, claimants in members
        if len(claimants) == 1 or not any(_is_copy(symbol, other, bases) for other in claimants)
    ]
    strays = [symbol for key, symbol in loose.items() if key not in claims]
    names = {symbol.path[-1] for symbol in strays}
    scoped = {(anchor_of(address), name) for address, name in claims if name in names}
    scope_at = {symbol.address: symbol.path for symbol in others if symbol.kind in SCOPES}
    for symbol in strays:
        if (anchor_of(symbol.address), symbol.path[-1]) not in scoped:
            scope = scope_at.get(page_of(symbol.address))
            kept.append(symbol._replace(path=scope + symbol.path[-1:]) if scope else symbol)
    return others + kept


def _is_copy(symbol: Symbol, other: Symbol, bases: dict[Path, list[Path]]) -> bool:
    scope, other_scope = symbol.path[:-1], other.path[:-1]
    if scope == other_scope:
        return False
    if scope[: len(other_scope)] != other_scope == primary_template(scope[: len(other_scope)]):
        return True
    return other_scope in ancestors(scope, bases) and scope not in ancestors(other_scope, bases)


def _under_their_enums(symbols: list[Symbol]) -> list[Symbol]:
    """Put each enumerator under its enum, and a plain enum's values in the enclosing scope as well."""
    enums: dict[tuple[Path | str, str], Symbol] = {}
    for symbol in of_kind(symbols, Kind.ENUM):
        if anchor := anchor_of(symbol.address):
            for place in (symbol.path[:-1], symbol.path, page_of(symbol.address)):
                enums.setdefault((place, anchor[-_HASH:]), symbol)
    placed, aliases = [], []
    for symbol in symbols:
        if symbol.kind in ENUMERATORS and (enum := _enum_of(symbol, enums)):
            name, address = symbol.path[-1:], symbol.address
            if anchor_of(enum.address).startswith("g") and anchor_of(address).startswith(anchor_of(enum.address)):
                address = f"{page_of(enum.address)}#{anchor_of(address)}"  # it went to the group's page with its enum
            symbol = symbol._replace(path=enum.path + name, address=address)
            aliases += [symbol._replace(path=enum.path[:-1] + name)] if symbol.kind is Kind.ENUMERATOR else []
        placed.append(symbol)
    return placed + aliases


def _enum_of(value: Symbol, enums: dict[tuple[Path | str, str], Symbol]) -> Symbol | None:
    """An enumerator's anchor is its enum's, with or without a hash of its own after it."""
    page, _, anchor = value.address.partition("#")
    for place in (value.path[:-1], page):
        for end in (len(anchor) - _HASH - 1, len(anchor) - _HASH, len(anchor)):
            if end > 0 and (enum := enums.get((place, anchor[:end][-_HASH:]))):
                return enum
    return None


def _without_inline_namespaces(symbols: list[Symbol], inline: set[Path]) -> Iterator[Symbol]:
    """Each name without one inline namespace. Every further one would double the rows, so the lookup walks those."""
    depths = sorted({len(path) for path in inline})
    for symbol in symbols if inline else ():
        path = symbol.path
        for depth in depths:
            if depth < len(path) and path[:depth] in inline and symbol.kind not in LABELS:
                yield symbol._replace(path=path[: depth - 1] + path[depth:])
    for symbol in symbols if len(depths) > 1 else ():
        if symbol.kind is Kind.NAMESPACE and symbol.path in inline and symbol.path[:-1] in inline:
            yield symbol._replace(kind=Kind.INLINE)
