"""The names of one family of languages, as scopes that can be walked."""

from collections.abc import Iterable
from functools import cached_property
from itertools import filterfalse

from inv_builder.core.model import BARE, Path, Row
from inv_builder.inventory import private
from inv_builder.lookup.names.overloads import Fit, OverloadSet, fit_only_declaration, fit_overloads
from inv_builder.lookup.names.query import path_of
from inv_builder.lookup.names.roles import NAMESPACE
from inv_builder.lookup.names.top_scopes import NamespaceTree
from inv_builder.lookup.names.typos import Spellings
from inv_builder.spelling.inheritance import ancestors
from inv_builder.spelling.names import is_constructor, split_call, without_arguments

_CLASSES = {"cpp:class", "cpp:union", "c:struct", "c:union", "py:class", "py:exception", "js:class"}
_TYPES = {*_CLASSES, "cpp:enum", "cpp:type", "c:enum", "c:type", "py:type"}
_NAMESPACES = {NAMESPACE, "py:module", "js:module"}
_LONGEST_CHAIN = 8  # of entries that repeat one another
JAVASCRIPT_MEMBERS = {"js:method", "js:attribute"}


class Scopes:
    """The names by their paths. All further tables are built on first use, so exact references cost little."""

    def __init__(self, family: str, rows: list[Row], lenders: dict[str, list[str]], facts: private.Facts) -> None:
        """``lenders`` has, for each scope, those that lend it their names: bases, a target or inline namespaces."""
        self.family = family
        self.facts = facts
        self._written_lenders = lenders
        self.rows: dict[Path, list[Row]] = {}
        self.overloads: dict[Path, list[Row]] = {}
        self._overload_sets: dict[tuple[Path, str], OverloadSet] = {}
        self._outside_classes: dict[str, list[Path]] = {}
        self._by_enclosing_name: dict[str, dict[str, list[Path]]] = {}  # first by the last component
        self.trail: set[Path] = set()  # the names that lookups have tried, whether or not they exist
        for row in rows:
            name = row.name
            table = self.rows
            if family == "cpp" and "(" in name:
                name, parameters = split_call(name)
                if parameters:
                    table = self.overloads
            table.setdefault(path_of(name, family), []).append(row)

    def type_of(self, row: Row) -> str:
        if row in self.facts.namespaces:
            return NAMESPACE
        return row.type

    def types_at(self, path: Path) -> list[Row]:
        """Return the classes, enums and typedefs of this name."""
        return [row for row in self.rows.get(path, ()) if self.type_of(row) in _TYPES]

    def is_class(self, path: Path) -> bool:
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

    def class_of_constructor(self, path: Path) -> Path | None:
        """Return the class that this is a constructor of. With ``using Base::Base``, a derived class lists it too."""
        if is_constructor(path):
            return path[:-1] if path[:-1] in self.rows else None
        if not any(row.type == "cpp:function" for row in self.rows.get(path, ())):
            return None
        bases = ancestors(path[:-1], self._lenders)
        return next((base for base in bases if without_arguments(base[-1]) == path[-1] and self.is_class(base)), None)

    def knows_parameters(self, path: Path) -> bool:
        return path in self.overloads or any(
            self.facts.about(row, private.PARAMETERS) for row in self.rows.get(path, ())
        )

    def fit(self, path: Path, row: Row, parameters: str, checks_every_call: bool = True) -> Fit:
        """Hold a normal parameter list against the function that has this bare row."""
        if row.type != "cpp:function":
            return Fit([row])
        site = self.facts.site_of(row)
        if (path, site) not in self._overload_sets:
            rows = [overload for overload in self.overloads.get(path, ()) if self.facts.site_of(overload) == site]
            self._overload_sets[path, site] = OverloadSet(rows, list(map(self.facts.count_of_defaults, rows)))
        if self._overload_sets[path, site].rows:
            return fit_overloads(self._overload_sets[path, site], row, parameters)
        return fit_only_declaration(row, parameters, self.facts) if checks_every_call else Fit([row])

    @cached_property
    def sites(self) -> set[str]:
        """The starts of the addresses of the sites that have names here."""
        return {self.facts.site_of(row) for rows in self.rows.values() for row in rows}

    @cached_property
    def unlisted(self) -> set[Path]:
        """Scopes that hold something and have no row of their own."""
        scopes: set[Path] = set()
        for parent in {path[:-1] for path in self.rows}:
            scopes.update(parent[:depth] for depth in range(1, len(parent) + 1))
        return scopes - self.rows.keys()

    @cached_property
    def by_last(self) -> dict[str, list[Path]]:
        """Every full name, under its last component without template arguments."""
        by_last: dict[str, list[Path]] = {}
        for path in (*self.rows, *self.unlisted):
            by_last.setdefault(without_arguments(path[-1]), []).append(path)
        return by_last

    @cached_property
    def lower_lasts(self) -> list[str]:
        """The keys of ``by_last`` in lower case, for comparing spellings."""
        return [name.lower() for name in self.by_last]

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(self.by_last)

    @cached_property
    def scope_spellings(self) -> Spellings:
        return Spellings(dict.fromkeys(path[-2] for paths in self.by_last.values() for path in paths if len(path) > 1))

    def outside_classes(self, last: str) -> list[Path]:
        """Return the full names with this last component that are not those of a class's members."""
        if last not in self._outside_classes:
            self._outside_classes[last] = list(filterfalse(self.is_in_class, self.by_last[last]))
        return self._outside_classes[last]

    def inside_any(self, scope_names: Iterable[str], last: str) -> list[Path]:
        """Return the full names with this last component that lie, however deeply, in a scope of one of these names."""
        if last not in self._by_enclosing_name:
            self._by_enclosing_name[last] = {}
            for path in self.by_last[last]:
                for name in path[:-1]:
                    self._by_enclosing_name[last].setdefault(name, []).append(path)
        found: set[Path] = set()
        for name in scope_names:
            found.update(self._by_enclosing_name[last].get(name, ()))
        return list(found)

    def is_in_class(self, path: Path) -> bool:
        if self.family == "js":  # a class shares its name with a namespace, and an object may have no class
            return any(row.type in JAVASCRIPT_MEMBERS for row in self.rows.get(path, ()))
        owners = (row for depth in range(1, len(path)) for row in self.rows.get(path[:depth], ()))
        return any(owner.type in _CLASSES for owner in owners)

    def is_also_outside(self, path: Path, address: str) -> bool:
        outer = (*path[:-2], path[-1])
        return any(row.address == address for row in self.rows.get(outer, ())) and not self.is_in_class(outer)

    @cached_property
    def top(self) -> set[Path]:
        """The scopes whose names a page may use without a qualifier."""
        mapped = [path_of(home, "py") for homes in self.facts.told(private.WRAPPER).values() for home in homes]
        mapped = mapped if self.family == "py" else []
        top = [scope for tree in self._trees for scope in (*tree.top(), *tree.seen_through(mapped))]
        return {*top, *(inline for scope in top for inline in ancestors(scope, self._lenders))}

    @cached_property
    def _trees(self) -> list[NamespaceTree]:
        by_site: dict[str, list[Path]] = {}
        for path, rows in self.rows.items():
            for row in rows:
                by_site.setdefault(self.facts.site_of(row), []).append(path)
        return [NamespaceTree(paths, self._is_namespace) for paths in by_site.values()]

    def _is_namespace(self, path: Path) -> bool:
        """Tell whether a scope is a namespace. One without a row is, unless it has arguments or a constructor."""
        if path in self.rows:
            return any(self.type_of(row) in _NAMESPACES for row in self.rows[path])
        return "<" not in path[-1] and not any(
            row.type == "cpp:function" for row in self.rows.get((*path, path[-1]), ())
        )

    @cached_property
    def _lenders(self) -> dict[Path, list[Path]]:
        lenders = self._stated_lenders()
        for tree in self._trees:
            for namespace, version in tree.versions().items():
                lenders.setdefault(namespace, []).append(version)
        return lenders

    def _stated_lenders(self) -> dict[Path, list[Path]]:
        lenders = {}
        for name, written in self._written_lenders.items():
            lenders[path_of(name, self.family)] = [path_of(lender, self.family) for lender in written]
        return lenders

    def walk(self, scope: Path, path: Path) -> list[Path]:
        """Return the full names that a path can mean, starting in one scope."""
        if self.is_documented(scope + path):
            self.trail.add(scope + path)
            return [scope + path]
        if scope and not self.has(scope[:1]):  # one of the project's own
            return []
        owners = [scope]
        for name in path:
            self.trail.update((*owner, name) for owner in owners)
            owners = [member for owner in owners for member in self._members(owner, name)]
            self.trail.update(owners)
        return owners

    def homes_of(self, name: str) -> list[Path]:
        """Return the scopes that declare something of this name."""
        return list(dict.fromkeys(namesake[:-1] for namesake in self.by_last.get(without_arguments(name), ())))

    def tails(self, path: Path) -> list[Path]:
        """Return the full names that a path can mean, starting anywhere."""
        return [found for scope in self.homes_of(path[0]) for found in self.walk(scope, path)]

    def _members(self, scope: Path, name: str) -> list[Path]:
        own = self._declared_in(scope, name)
        if not scope or (own and not self.is_bare(own[0])):
            return own
        inherited = self._inherited(scope, name)
        if self.family == "py":
            return own + inherited[:1]  # the first base wins
        return own + inherited

    def _inherited(self, scope: Path, name: str) -> list[Path]:
        """Return the members of this name in a scope's bases. One in a class hides those in that class's own bases."""
        members = []
        for base in ancestors(scope, self._lenders):
            if name.lstrip("~") != without_arguments(base[-1]):  # constructors and destructors are not inherited
                members += self._declared_in(base, name)
                self.trail.add((*base, name))
        hidden: set[Path] = set()
        for member in members:
            if member[:-1] not in hidden:  # or its bases are hidden already
                hidden.update(ancestors(member[:-1], self._lenders))
        return [member for member in members if member[:-1] not in hidden] or members

    def _declared_in(self, scope: Path, name: str) -> list[Path]:
        """Return what the scope itself has under this name, with or without its type arguments."""
        for path in ((*scope, name), (*scope, without_arguments(name))):
            if self.has(path):
                return [path]
        return []

    def has(self, path: Path) -> bool:
        return path in self.rows or path in self.unlisted

    def is_documented(self, path: Path) -> bool:
        return any(row.priority != BARE for row in self.rows.get(path, ()))

    def is_bare(self, path: Path) -> bool:
        """Tell whether a page shows this name, and says nothing about it."""
        return path in self.rows and not self.is_documented(path)
