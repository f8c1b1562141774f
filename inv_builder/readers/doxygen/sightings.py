"""One symbol for each address, from all that a site's indexes say about it."""

from collections.abc import Iterable

from inv_builder.model import FUNCTIONS, LABELS, MEMBERS, SCOPES, Kind, Path, Symbol, of_kind
from inv_builder.names import is_operator, primary_template
from inv_builder.readers.doxygen.pages import is_cut, stem_of

# A kind gives way to one with a lower number, and exact kinds have 0.
_VAGUENESS = {Kind.PAGE: 3, Kind.MEMBER: 2, Kind.RECORD: 1, Kind.FRIEND: 1}


class Sightings:
    """The first index to name an address is believed. Later ones fill its gaps."""

    def __init__(self) -> None:
        self.by_address: dict[str, Symbol] = {}
        self.scopes: dict[str, Path] = {}  # by the stem of their page
        self._inline: set[Path] = set()

    def add(self, symbols: Iterable[Symbol], in_order: bool = False) -> None:
        """Add what one index says. ``in_order`` means that it lists overloads as they were declared."""
        members = []
        for symbol in symbols:
            if symbol.kind in MEMBERS and "#" in symbol.address:
                members.append(symbol)
                continue
            kept = self._keep(symbol)
            if (kept.kind in SCOPES or kept.kind is Kind.ENUM) and "#" not in kept.address:
                self.scopes[stem_of(kept.address)] = kept.path
        for symbol in members:
            owner = self.scopes.get(stem_of(symbol.address))
            if owner is not None and owner != symbol.path[:-1]:
                if symbol.path[:-1] == owner[:-1] != () and not symbol.unscoped:
                    self._inline.add(owner)
                symbol = symbol._replace(path=owner + symbol.path[-1:], unscoped=False)
            kept = self._keep(symbol)
            if in_order:
                self.by_address[kept.address] = self.by_address.pop(kept.address)

    def _keep(self, new: Symbol) -> Symbol:
        old = self.by_address.setdefault(new.address, new)
        if old is not new and old != new:
            old = self.by_address[new.address] = self._combined(old, new)
        return old

    def _combined(self, old: Symbol, new: Symbol) -> Symbol:
        is_clearer = _VAGUENESS.get(new.kind, 0) < _VAGUENESS.get(old.kind, 0)
        if is_clearer and old.kind is Kind.PAGE and new.kind is not Kind.SECTION:
            return new
        return Symbol(
            old.path if old.path == new.path else self._better_path(old, new),
            new.kind if is_clearer else old.kind,
            old.address,
            old.parameters if new.parameters is None else new.parameters,
            old.unscoped and new.unscoped,
            old.language or new.language,
            old.title or new.title,
            old.bases + tuple(base for base in new.bases if base not in old.bases) if new.bases else old.bases,
            old.members,
        )

    def _better_path(self, old: Symbol, new: Symbol) -> Path:
        path = old.path
        is_fuller = old.unscoped and (not new.unscoped or len(new.path) > len(path))
        if is_fuller or (not new.unscoped and is_cut(path) and not is_cut(new.path)):
            path = new.path
        elif not new.unscoped and old.kind not in LABELS and new.kind not in LABELS:
            path = self._with_inline_namespace(*sorted((old.path, new.path), key=len)) or path
        if new.parameters is not None and is_operator(new.path[-1]):
            return path[:-1] + new.path[-1:]  # the search index cuts the names of conversions
        return path

    def _with_inline_namespace(self, short: Path, long: Path) -> Path | None:
        """The longer of two names for one page, if they differ by one namespace."""
        # Not the outermost one: under HIDE_SCOPE_NAMES any name may lack that.
        for index in range(1, len(long) - 1):
            if long[:index] + long[index + 1 :] == short:
                self._inline.add(long[: index + 1])
                return long
        return None

    def symbols(self) -> list[Symbol]:
        found = self.by_address.values()
        scopes = {symbol.path: symbol.kind for symbol in found if symbol.kind in SCOPES}
        files = {symbol.path[-1:] for symbol in of_kind(found, Kind.FILE)}
        symbols = []
        for symbol in found:
            scope = symbol.path[:-1]
            if scope and scope not in scopes and symbol.kind in MEMBERS:
                if scope in files:  # a header with no extension looks like a scope
                    symbol = symbol._replace(path=symbol.path[-1:])
                elif primary_template(scope) in scopes:
                    symbol = symbol._replace(path=primary_template(scope) + symbol.path[-1:])
            symbols.append(symbol)
        inline = (path for path in sorted(self._inline) if scopes.get(path, Kind.NAMESPACE) is Kind.NAMESPACE)
        return symbols + [Symbol(path, Kind.INLINE, "") for path in inline]

    def unsettled_overloads(self) -> list[Symbol]:
        """The overloads whose parameters no index has told."""
        functions: dict[Path, list[Symbol]] = {}
        for symbol in self.by_address.values():
            if symbol.kind in FUNCTIONS:
                functions.setdefault(symbol.path, []).append(symbol)
        return [
            symbol
            for overloads in functions.values()
            # A C function has one anchor on two pages.
            if len(overloads) > 1 and len({symbol.address[-32:] for symbol in overloads}) > 1
            for symbol in overloads
            if symbol.parameters is None
        ]
