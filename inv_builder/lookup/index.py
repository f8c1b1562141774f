"""The rows of one or more inventories, sorted into the tables that a lookup needs."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from inv_builder.core.model import Path, Row
from inv_builder.inventory import private
from inv_builder.lookup.doxygen_ids import DoxygenIds
from inv_builder.lookup.names.bindings import Bindings
from inv_builder.lookup.names.cpp import CppScopes
from inv_builder.lookup.names.javascript import JavaScriptScopes
from inv_builder.lookup.names.query import Query, parse
from inv_builder.lookup.names.roles import FAMILIES, NAMESPACE, role_for
from inv_builder.lookup.names.scopes import Scopes
from inv_builder.lookup.names.typos import Spellings
from inv_builder.spelling.names import without_parameters

Reading = tuple[Scopes, Query]  # a reference as one family of languages reads it


class Index:
    """The tables. Each is built when it is first needed, so a project pays only for the references that it has."""

    def __init__(self, rows: Iterable[Row], sites: Iterable[str] = ()) -> None:
        """``sites`` are the starts of the rows' addresses, one for each inventory."""
        self.facts = private.Facts(rows, sites)
        self._scopes: dict[str, Scopes] = {}

    def of_type(self, type_: str) -> list[Row]:
        return self.facts.of_type(type_)

    def has_types(self, starts: tuple[str, ...]) -> bool:
        return any(type_.startswith(starts) for type_ in self.facts.by_type)

    def readings(self, text: str, families: Iterable[str]) -> list[Reading]:
        """Return the text as each family of languages reads it, with the names to look it up in."""
        readings = []
        for family in families:
            if query := parse(text, family):
                all_scopes = self._javascript_scopes if family == "js" else [self.scopes(family)]
                readings += [(scopes, query) for scopes in all_scopes]
        return readings

    def scopes(self, family: str) -> Scopes:
        """Return the names of C++ or of Python. They cover all sites, because a base may be in another site."""
        if family not in self._scopes:
            aliases = [row for row in self.of_type(private.ALIAS) if row.address not in self._javascript_addresses]
            lenders = private.read_private(aliases, private.ALIAS)
            lenders |= self.facts.told(private.BASES) | self.facts.told(private.INLINE)
            rows = self._rows_of(family)
            if family == "cpp":
                self._scopes[family] = CppScopes(rows, lenders, self.facts)
            else:
                self._scopes[family] = Scopes(family, rows, lenders, self.facts)
        return self._scopes[family]

    @property
    def cpp(self) -> CppScopes:
        scopes = self.scopes("cpp")
        assert isinstance(scopes, CppScopes)
        return scopes

    def take_trail(self) -> list[tuple[Scopes, Path]]:
        """Return the names that lookups have tried since the last call, the outermost first."""
        trail = []
        for scopes in (*self._scopes.values(), *self.__dict__.get("_javascript_scopes", ())):
            trail += [(scopes, path) for path in sorted(scopes.trail, key=lambda path: (len(path), path))]
            scopes.trail.clear()
        return trail

    @cached_property
    def _javascript_addresses(self) -> set[str]:
        return {row.address for row in self._rows_of("js")}

    @cached_property
    def _javascript_scopes(self) -> list[Scopes]:
        """Return the names of each TypeDoc site apart, because a package or a type leads only into its own site."""
        aliases = [row for row in self.of_type(private.ALIAS) if row.address in self._javascript_addresses]
        told = self._by_site(aliases + self.of_type(private.PACKAGE))
        by_site = self._by_site(self._rows_of("js"))
        return [JavaScriptScopes(rows, told.get(site, []), site) for site, rows in by_site.items()]

    def _by_site(self, rows: list[Row]) -> dict[str, list[Row]]:
        by_site: dict[str, list[Row]] = {}
        for row in rows:
            by_site.setdefault(self.facts.site_of(row), []).append(row)
        return by_site

    def _rows_of(self, family: str | None) -> list[Row]:
        found = []
        for rows in self.facts.by_type.values():
            if FAMILIES.get(rows[0].domain) == family and not private.is_private(rows[0]):
                found += rows
        return found

    @cached_property
    def bindings(self) -> Bindings:
        return Bindings(self.scopes("py"), self.facts.told(private.WRAPPER))

    def macros_in(self, module: Path, name: str) -> list[Row]:
        """Return the macros of this name in a mapped module. Each module of a macro's site has it."""
        homes = [row for row in self.of_type(private.WRAPPER) if ".".join(module) in row.display.split(";")]
        sites = set(map(self.facts.site_of, homes))
        macros = [row for row in self.scopes("cpp").rows.get((name,), ()) if row.type == "c:macro"]
        return [macro for macro in macros if self.facts.site_of(macro) in sites]

    @cached_property
    def others(self) -> dict[str, list[Row]]:
        """Labels, and the rows of domains that have no scopes, by their names in lower case."""
        others: dict[str, list[Row]] = {}
        for row in self._rows_of(None):
            others.setdefault(row.name.lower(), []).append(row)
        return others

    @cached_property
    def files(self) -> dict[str, list[Row]]:
        """The private rows that have each file's path, by the file's own name."""
        files: dict[str, list[Row]] = {}
        for row in self.of_type(private.FILE):
            files.setdefault(row.display.rpartition("/")[2], []).append(row)
        return files

    def is_package(self, name: str) -> bool:
        """Tell whether code can import a site by this name. Unlike a reference, it may not leave out an npm scope."""
        return name in self._packages

    @cached_property
    def _packages(self) -> set[str]:
        names = set(self.facts.told(private.PACKAGE))
        names.update(module.name for module in self.of_type("js:module") if module.name.startswith("@"))
        return names - {name.partition("/")[2] for name in names if name.startswith("@")}

    @cached_property
    def label_spellings(self) -> Spellings:
        return Spellings(self.others)

    @cached_property
    def doxygen_ids(self) -> DoxygenIds:
        return DoxygenIds([*self._rows_of("cpp"), *self._rows_of("py"), *self.of_type("std:label")])

    @cached_property
    def has_std(self) -> bool:
        """Whether the standard library is here, and not only specialisations of its templates."""
        return any(path[0] == "std" and "<" not in path[1] for path in self.scopes("cpp").rows if len(path) > 1)

    def is_member(self, row: Row) -> bool:
        """Tell whether the thing has no name outside a class. The value of a plain enum has one."""
        if row.domain not in FAMILIES:
            return False
        for scopes, query in self.readings(without_parameters(row.name), [FAMILIES[row.domain]]):
            if scopes.is_in_class(query.path):
                return not scopes.is_also_outside(query.path, row.address)
        return False

    def is_of_kind(self, row: Row, kinds: Sequence[str]) -> bool:
        """Tell whether the row is of one of the kinds. A kind is a domain, or a type or role with or without it."""
        full_names = [row.type, role_for(row)]
        if row in self.facts.namespaces:
            full_names.append(NAMESPACE)
        names = set(full_names)
        for name in full_names:
            names.update(name.split(":"))
        return any(kind.strip(":") in names for kind in kinds)
