"""The rows of one or more inventories, sorted into the tables that a lookup needs."""

import posixpath
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import filterfalse

from inv_builder.core.model import NamePath, Row, grouped
from inv_builder.inventory import private
from inv_builder.lookup.doxygen_ids import DoxygenIds
from inv_builder.lookup.names.bindings import PythonBindings
from inv_builder.lookup.names.cpp import CppScopes
from inv_builder.lookup.names.javascript import JavaScriptScopes
from inv_builder.lookup.names.query import Query, parse
from inv_builder.lookup.names.roles import FAMILIES, NAMESPACE, role_for
from inv_builder.lookup.names.scopes import Scopes
from inv_builder.lookup.names.typos import Spellings
from inv_builder.spelling.names import shortest_first, without_parameters

Reading = tuple[Scopes, Query]  # a reference as one family of languages reads it


class Index:
    """The tables. Each is built when it is first needed, so a project pays only for the references that it has."""

    def __init__(self, rows: Iterable[Row], sites: Iterable[str] = ()) -> None:
        """``sites`` are the starts of the rows' addresses, one for each inventory."""
        self.facts = private.Facts(rows, sites)
        self._scopes: dict[str, Scopes] = {}
        self._javascript_scopes: list[Scopes] | None = None

    def of_type(self, type_: str) -> list[Row]:
        """Return the rows of one type."""
        return self.facts.of_type(type_)

    def others_named(self, name: str) -> list[Row]:
        """Return the labels and the other rows without a scope that have this name, in any case."""
        return self.others.get(name.lower(), [])

    def has_types(self, starts: tuple[str, ...]) -> bool:
        """Tell whether any row's type has one of these starts."""
        return any(type_.startswith(starts) for type_ in self.facts.by_type)

    def readings(self, text: str, families: Iterable[str]) -> list[Reading]:
        """Return the text as each family of languages reads it, with the table to look it up in.

        ``geo.Pen`` has one reading for Python, and one for each TypeDoc site.
        """
        readings = []
        for family in families:
            if query := parse(text, family):
                all_scopes = self.scopes_of_javascript() if family == "js" else [self.scopes(family)]
                readings += [(scopes, query) for scopes in all_scopes]
        return readings

    def scopes(self, family: str) -> Scopes:
        """Return the names of C++ or of Python. They cover all sites, because a base may be in another site."""
        if family not in self._scopes:
            aliases = filterfalse(self._is_about_javascript, self.of_type(private.ALIAS))
            parents = private.read_private(aliases, private.ALIAS)
            parents |= self.facts.told(private.BASES) | self.facts.told(private.INLINE)
            rows = self._rows_of(family)
            if family == "cpp":
                self._scopes[family] = CppScopes(rows, parents, self.facts)
            else:
                self._scopes[family] = Scopes(family, rows, parents, self.facts)
        return self._scopes[family]

    @property
    def cpp(self) -> CppScopes:
        """The names of C and C++."""
        scopes = self.scopes("cpp")
        assert isinstance(scopes, CppScopes)
        return scopes

    def take_tried_names(self) -> list[tuple[Scopes, NamePath]]:
        """Return the names that lookups have tried since the last call, the outermost first."""
        tried_names = []
        for scopes in (*self._scopes.values(), *(self._javascript_scopes or ())):
            tried_names += [(scopes, path) for path in shortest_first(scopes.tried_names)]
            scopes.tried_names.clear()
        return tried_names

    @cached_property
    def _javascript_addresses(self) -> set[str]:
        return {row.address for row in self._rows_of("js")}

    def _is_about_javascript(self, alias: Row) -> bool:
        return alias.address in self._javascript_addresses

    def scopes_of_javascript(self) -> list[Scopes]:
        """Return the names of each TypeDoc site apart, because a package or a type leads only into its own site."""
        if self._javascript_scopes is None:
            aliases = filter(self._is_about_javascript, self.of_type(private.ALIAS))
            told = grouped([*aliases, *self.of_type(private.PACKAGE)], self.facts.site_of)
            self._javascript_scopes = []
            for site, rows in grouped(self._rows_of("js"), self.facts.site_of).items():
                self._javascript_scopes.append(JavaScriptScopes(rows, told.get(site, []), site))
        return self._javascript_scopes

    def _rows_of(self, family: str | None) -> list[Row]:
        """Return the public rows of one family, or for None those of the domains that have no scopes."""
        found = []
        for rows in self.facts.by_type.values():
            example = rows[0]
            if FAMILIES.get(example.domain) == family and not private.is_private(example):
                found += rows
        return found

    @cached_property
    def bindings(self) -> PythonBindings:
        """The Python names that bindings give to C++."""
        return PythonBindings(self.scopes("py"), self.facts.told(private.WRAPPER))

    def macros_in(self, module: NamePath, name: str) -> list[Row]:
        """Return the macros of this name in a mapped module. Each module of a macro's site has it."""
        sites = set()
        for wrapper in self.of_type(private.WRAPPER):
            if ".".join(module) in wrapper.display.split(";"):
                sites.add(self.facts.site_of(wrapper))
        namesakes = self.cpp.rows.get((name,), ())
        return [row for row in namesakes if row.type == "c:macro" and self.facts.site_of(row) in sites]

    @cached_property
    def others(self) -> dict[str, list[Row]]:
        """Labels, and the rows of domains that have no scopes, by their names in lower case."""
        return grouped(self._rows_of(None), lambda row: row.name.lower())

    @cached_property
    def files(self) -> dict[str, list[Row]]:
        """The private rows that have each file's path, by the file's own name."""
        return grouped(self.of_type(private.FILE), lambda row: posixpath.basename(row.display))

    def is_package(self, name: str) -> bool:
        """Tell whether code can import a site by this name. Unlike a reference, it may not leave out an npm scope."""
        return name in self._packages

    @cached_property
    def _packages(self) -> set[str]:
        modules = [module.name for module in self.of_type("js:module")]
        names = set(self.facts.told(private.PACKAGE))
        names.update(name for name in modules if name.startswith("@"))
        scoped = [name for name in names if name.startswith("@")]
        return names - {name.partition("/")[2] for name in scoped}

    @cached_property
    def label_spellings(self) -> Spellings:
        """The labels, ready for comparing with a misspelt one."""
        return Spellings(self.others)

    @cached_property
    def doxygen_ids(self) -> DoxygenIds:
        """The rows by the ids that Doxygen's XML has for them."""
        declarations = self._rows_of("cpp") + self._rows_of("py")
        return DoxygenIds(declarations + self.of_type("std:label"))

    @cached_property
    def has_std(self) -> bool:
        """Whether the standard library is here, and not only specialisations of its templates."""
        in_std = (path for path in self.cpp.rows if path[0] == "std" and len(path) > 1)
        return any("<" not in path[1] for path in in_std)

    def is_member(self, row: Row) -> bool:
        """Tell whether the thing has no name outside a class. The value of a plain enum has one."""
        if row.domain not in FAMILIES:
            return False
        name = without_parameters(row.name)
        for scopes, query in self.readings(name, [FAMILIES[row.domain]]):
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
