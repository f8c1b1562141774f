"""The names of one family of languages, as scopes that can be walked."""

from collections.abc import Iterable
from functools import cached_property
from itertools import filterfalse

from inv_builder.core.model import BARE, NamePath, Row, flattened, grouped
from inv_builder.inventory import private
from inv_builder.lookup.names.overloads import Fit, OverloadSet, fit_only_declaration, fit_overloads
from inv_builder.lookup.names.query import path_of
from inv_builder.lookup.names.roles import NAMESPACE
from inv_builder.lookup.names.top_scopes import NamespaceTree
from inv_builder.lookup.names.typos import Spellings
from inv_builder.spelling.inheritance import ancestors
from inv_builder.spelling.names import (
    SEPARATORS,
    is_constructor,
    outer_scopes,
    primary_template,
    split_call,
    with_outer_scopes,
    without_arguments,
)

_CLASSES = {"cpp:class", "cpp:union", "c:struct", "c:union", "py:class", "py:exception", "js:class"}
_TYPES = {*_CLASSES, "cpp:enum", "cpp:type", "c:enum", "c:type", "py:type"}
_NAMESPACES = {NAMESPACE, "py:module", "js:module"}
_LONGEST_CHAIN = 8  # of entries that repeat one another
JAVASCRIPT_MEMBERS = {"js:method", "js:attribute"}


class Scopes:
    """The names by their paths. All further tables are built on first use, so exact references cost little."""

    def __init__(self, family: str, rows: list[Row], parents: dict[str, list[str]], facts: private.Facts) -> None:
        """``parents`` has, for each scope, those whose members it has too: bases, a target or inline namespaces."""
        self.family = family
        self.facts = facts
        self._written_parents = parents
        self.rows: dict[NamePath, tuple[Row, ...]] = {}  # unlike lists, these cost the garbage collector nothing
        self.overloads: dict[NamePath, list[Row]] = {}
        self._overload_sets: dict[tuple[NamePath, str], OverloadSet] = {}
        self._outside_classes: dict[str, list[NamePath]] = {}
        self._by_enclosing_name: dict[str, dict[str, list[NamePath]]] = {}  # first by the last component
        self.tried_names: set[NamePath] = set()  # by lookups, found or not. They tell which pages to read.
        for row in rows:
            name = row.name
            parameters = None
            if family == "cpp" and "(" in name:
                name, parameters = split_call(name)
            path = path_of(name, family)
            if parameters:
                self.overloads.setdefault(path, []).append(row)
            else:
                self.rows[path] = (*self.rows.get(path, ()), row)

    def type_of(self, row: Row) -> str:
        """Return a row's type, with one of its own for a C++ namespace."""
        if row in self.facts.namespaces:
            return NAMESPACE
        return row.type

    def has_type(self, path: NamePath, *types: str) -> bool:
        """Tell whether a name has a row of one of these types."""
        return any(row.type in types for row in self.rows.get(path, ()))

    def rows_of(self, path: NamePath) -> list[Row]:
        """Return the rows of a name, with those of C++ before those of C."""
        return sorted(self.rows.get(path, ()), key=lambda row: row.domain == "c")

    def types_at(self, path: NamePath) -> list[Row]:
        """Return the classes, enums and typedefs of this name."""
        rows = self.rows.get(path, ())
        return [row for row in rows if self.type_of(row) in _TYPES]

    def addresses_of(self, paths: Iterable[NamePath]) -> list[str]:
        """Return the addresses of all rows that have one of these names."""
        addresses = []
        for path in paths:
            addresses += [row.address for row in self.rows.get(path, ())]
        return addresses

    def is_class(self, path: NamePath) -> bool:
        """Tell whether a name is that of a class, a struct or a union."""
        return any(row.type in _CLASSES for row in self.rows.get(path, ()))

    def original_of(self, row: Row) -> str:
        """Return the address of the entry that this row's entry repeats, or else the row's own."""
        address = row.address
        for _ in range(_LONGEST_CHAIN):
            repeats = self.facts.at(address, private.REPEATS)
            if not repeats:
                break
            address = self.facts.site_of(row) + repeats[0].display
        return address

    def class_of_constructor(self, path: NamePath) -> NamePath | None:
        """Return the class that this is a constructor of. With ``using Base::Base``, a derived class lists it too."""
        scope = path[:-1]
        if is_constructor(path):
            return scope if scope in self.rows else None
        if not self.has_type(path, "cpp:function"):
            return None
        for base in ancestors(scope, self.parents):
            if without_arguments(base[-1]) == path[-1] and self.is_class(base):
                return base
        return None

    def knows_parameters(self, path: NamePath) -> bool:
        """Tell whether the inventory has the parameters of a function."""
        if path in self.overloads:
            return True
        rows = self.rows.get(path, ())
        return any(self.facts.about(row, private.PARAMETERS) for row in rows)

    def fit(self, path: NamePath, row: Row, parameters: str, checks_every_call: bool = True) -> Fit:
        """Return the declarations of a function that a parameter list such as ``(int,float)`` selects."""
        if row.type != "cpp:function":
            return Fit([row])
        overloads = self._overload_set(path, self.facts.site_of(row))
        if overloads.rows:
            return fit_overloads(overloads, row, parameters)
        if checks_every_call:
            return fit_only_declaration(row, parameters, self.facts)
        return Fit([row])

    def _overload_set(self, path: NamePath, site: str) -> OverloadSet:
        if (path, site) not in self._overload_sets:
            in_all_sites = self.overloads.get(path, ())
            rows = [row for row in in_all_sites if self.facts.site_of(row) == site]
            defaults = list(map(self.facts.count_of_defaults, rows))
            self._overload_sets[path, site] = OverloadSet(rows, defaults)
        return self._overload_sets[path, site]

    @cached_property
    def sites(self) -> set[str]:
        """The starts of the addresses of the sites that have names here."""
        return set(map(self.facts.site_of, flattened(self.rows.values())))

    @cached_property
    def unlisted(self) -> set[NamePath]:
        """The scopes that hold something and have no row, such as ``geo`` on a site with only ``geo::Circle``."""
        scopes: set[NamePath] = set()
        for enclosing in {path[:-1] for path in self.rows}:
            scopes.update(with_outer_scopes(enclosing))
        return scopes - self.rows.keys()

    @cached_property
    def by_last(self) -> dict[str, list[NamePath]]:
        """Every full name, under its last component without template arguments."""
        by_last: dict[str, list[NamePath]] = {}
        for path in (*self.rows, *self.unlisted):
            by_last.setdefault(without_arguments(path[-1]), []).append(path)
        return by_last

    @cached_property
    def children(self) -> dict[NamePath, list[NamePath]]:
        """The full names that each scope declares."""
        return grouped(self.rows, lambda path: path[:-1])

    @cached_property
    def lower_lasts(self) -> list[str]:
        """The keys of ``by_last`` in lower case, for comparing spellings."""
        return [name.lower() for name in self.by_last]

    @cached_property
    def spellings(self) -> Spellings:
        """The last components of all names, ready for comparing with a misspelt one."""
        return Spellings(self.by_last)

    @cached_property
    def scope_spellings(self) -> Spellings:
        """The same for the names of the scopes."""
        names = {path[-2] for path in (*self.rows, *self.unlisted) if len(path) > 1}
        return Spellings(sorted(names))

    def outside_classes(self, last: str) -> list[NamePath]:
        """Return the full names with this last component that are not those of a class's members."""
        if last not in self._outside_classes:
            self._outside_classes[last] = list(filterfalse(self.is_in_class, self.by_last[last]))
        return self._outside_classes[last]

    def inside_any(self, scope_names: Iterable[str], last: str) -> list[NamePath]:
        """Return the full names with this last component that lie, however deeply, in a scope of one of these names."""
        if last not in self._by_enclosing_name:
            self._by_enclosing_name[last] = {}
            for path in self.by_last[last]:
                for name in path[:-1]:
                    self._by_enclosing_name[last].setdefault(name, []).append(path)
        found: set[NamePath] = set()
        for name in scope_names:
            found.update(self._by_enclosing_name[last].get(name, ()))
        return list(found)

    def is_in_class(self, path: NamePath) -> bool:
        """Tell whether a name is that of a member, however deeply nested."""
        if self.family == "js":  # a class shares its name with a namespace, and an object may have no class
            return self.has_type(path, *JAVASCRIPT_MEMBERS)
        return any(map(self.is_class, outer_scopes(path)))

    def is_also_outside(self, path: NamePath, address: str) -> bool:
        """Tell whether a thing is also named one scope further out and in no class, like ``Red`` of ``Color::Red``."""
        outer = (*path[:-2], path[-1])
        return address in self.addresses_of([outer]) and not self.is_in_class(outer)

    @cached_property
    def top(self) -> set[NamePath]:
        """The scopes whose names a page may use without a qualifier."""
        mapped = []  # the Python modules that wrap C++
        if self.family == "py":
            homes = flattened(self.facts.told(private.WRAPPER).values())
            mapped = [path_of(home, "py") for home in homes]
        top: set[NamePath] = set()
        for tree in self._trees:
            top.update(tree.top(), tree.seen_through(mapped))
        for scope in list(top):
            top.update(ancestors(scope, self.parents))  # its inline namespaces
        return top

    @cached_property
    def _trees(self) -> list[NamespaceTree]:
        by_site: dict[str, list[NamePath]] = {}
        for path, rows in self.rows.items():
            for row in rows:
                by_site.setdefault(self.facts.site_of(row), []).append(path)
        return [NamespaceTree(paths, self._is_namespace) for paths in by_site.values()]

    def _is_namespace(self, path: NamePath) -> bool:
        """Tell whether a scope is a namespace. One without a row is, unless it has arguments or a constructor."""
        if path in self.rows:
            return any(self.type_of(row) in _NAMESPACES for row in self.rows[path])
        constructor = (*path, path[-1])
        return "<" not in path[-1] and not self.has_type(constructor, "cpp:function")

    @cached_property
    def parents(self) -> dict[NamePath, list[NamePath]]:
        """For each scope, those whose members it has too: its bases, its target or its inline namespaces.

        After ``struct Badge : Circle`` and ``typedef Badge Pin``, the parent of ``Pin`` is ``Badge``, and that of
        ``Badge`` is ``Circle``.
        """
        parents = self._stated_parents()
        for tree in self._trees:
            for namespace, version in tree.versions().items():
                parents.setdefault(namespace, []).append(version)
        return parents

    def _stated_parents(self) -> dict[NamePath, list[NamePath]]:
        parents = {}
        for name, written in self._written_parents.items():
            scope = path_of(name, self.family)
            parents[scope] = [path_of(parent, self.family) for parent in written]
        return parents

    def walk(self, scope: NamePath, path: NamePath) -> list[NamePath]:
        """Return the full names that a path can mean, starting in one scope."""
        if self.is_documented(scope + path):
            self.tried_names.add(scope + path)
            return [scope + path]
        if scope and not self.has(scope[:1]):  # one of the project's own
            return []
        owners = [scope]
        for name in path:
            self.tried_names.update((*owner, name) for owner in owners)
            owners = flattened(self._members(owner, name) for owner in owners)
            self.tried_names.update(owners)
        return owners

    def why_missing(self, scope: NamePath, name: str) -> str:
        """Return a clause that says why a scope has no such name: it has none, or a base or a target is not shown."""
        separator = SEPARATORS[self.family]
        lineage = [scope, *ancestors(scope, self.parents)]
        for each in lineage:
            written = self.facts.told(private.WRITTEN).get("::".join(each), [""])
            is_typedef = any(self.type_of(row).endswith(":type") for row in self.rows.get(each, ()))
            if is_typedef and not self.is_class(each) and each not in self.parents:
                target = f"{written[0]}, which has no documented members" if written[0] else "an undocumented type"
                return f"the typedef {separator.join(each)} stands for {target}"
            if each != scope and not self.is_documented(each) and not self.is_documented(primary_template(each)):
                base = separator.join(each)
                return f"{separator.join(scope)} does not show {name}, and its base {base} is not documented"
        return f"{separator.join(scope)} has no documented {name}"

    def homes_of(self, name: str) -> list[NamePath]:
        """Return the scopes that declare something of this name."""
        namesakes = self.by_last.get(without_arguments(name), ())
        return list(dict.fromkeys(namesake[:-1] for namesake in namesakes))

    def tails(self, path: NamePath) -> list[NamePath]:
        """Return the full names that a path can mean, starting anywhere."""
        return flattened(self.walk(scope, path) for scope in self.homes_of(path[0]))

    def _members(self, scope: NamePath, name: str) -> list[NamePath]:
        own = self._declared_in(scope, name)
        if not scope or (own and not self.is_bare(own[0])):
            return own
        inherited = self._inherited(scope, name)
        if self.family == "py":
            return own + inherited[:1]  # the first base wins
        return own + inherited

    def _inherited(self, scope: NamePath, name: str) -> list[NamePath]:
        """Return the members of this name in a scope's bases. One in a class hides those in that class's own bases."""
        members = []
        for base in ancestors(scope, self.parents):
            if name.lstrip("~") != without_arguments(base[-1]):  # constructors and destructors are not inherited
                members += self._declared_in(base, name)
                self.tried_names.add((*base, name))
        hidden: set[NamePath] = set()
        for member in members:
            if member[:-1] not in hidden:  # or its bases are hidden already
                hidden.update(ancestors(member[:-1], self.parents))
        return [member for member in members if member[:-1] not in hidden] or members

    def _declared_in(self, scope: NamePath, name: str) -> list[NamePath]:
        """Return what the scope itself has under this name, with or without its type arguments."""
        for path in ((*scope, name), (*scope, without_arguments(name))):
            if self.has(path):
                return [path]
        return []

    def has(self, path: NamePath) -> bool:
        """Tell whether a name has a row, or is a scope that holds one."""
        return path in self.rows or path in self.unlisted

    def is_documented(self, path: NamePath) -> bool:
        """Tell whether a name has a row that is more than a bare name on a page."""
        return any(row.priority != BARE for row in self.rows.get(path, ()))

    def is_bare(self, path: NamePath) -> bool:
        """Tell whether a page shows this name, and says nothing about it."""
        return path in self.rows and not self.is_documented(path)
