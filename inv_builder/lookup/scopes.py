"""The names of one family of languages, as scopes that can be walked."""

from functools import cached_property
from itertools import filterfalse

from inv_builder.core.collector import collector_paused
from inv_builder.core.model import Path, Row
from inv_builder.inventory.private import Namespaces
from inv_builder.lookup.overloads import OverloadSet
from inv_builder.lookup.query import path_of
from inv_builder.lookup.roles import NAMESPACE
from inv_builder.lookup.typos import Spellings
from inv_builder.spelling.inheritance import ancestors
from inv_builder.spelling.names import split_call, without_arguments

_CLASSES = {"cpp:class", "cpp:union", "c:struct", "c:union", "py:class", "py:exception", "js:class"}
JAVASCRIPT_MEMBERS = {"js:method", "js:attribute"}


class Scopes:
    """All but the tables of full names are built on first use, so exact references cost little."""

    @collector_paused()
    def __init__(self, family: str, rows: list[Row], bases: dict[str, list[str]], namespaces: Namespaces) -> None:
        self.family = family
        self._written_bases = bases
        self._namespaces = namespaces
        self.rows: dict[Path, list[Row]] = {}
        self.overloads: dict[Path, list[Row]] = {}
        self._overload_sets: dict[Path, OverloadSet] = {}
        self._outside_classes: dict[str, list[Path]] = {}
        for row in rows:
            name, table = row.name, self.rows
            if family == "cpp" and "(" in name:
                name, parameters = split_call(name)
                if parameters:
                    table = self.overloads
            table.setdefault(path_of(name, family), []).append(row)

    def overload_set(self, path: Path) -> OverloadSet:
        if path not in self._overload_sets:
            self._overload_sets[path] = OverloadSet(self.overloads.get(path, []))
        return self._overload_sets[path]

    def type_of(self, row: Row) -> str:
        if row in self._namespaces:
            return NAMESPACE
        return row.type

    @cached_property
    def unlisted(self) -> set[Path]:
        """Scopes that hold something and have no row of their own."""
        scopes: set[Path] = set()
        for parent in {path[:-1] for path in self.rows}:
            scopes.update(parent[:depth] for depth in range(1, len(parent) + 1))
        return scopes - self.rows.keys()

    @cached_property
    @collector_paused()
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
        """The full names that end so, and are not those of members."""
        if last not in self._outside_classes:
            self._outside_classes[last] = list(filterfalse(self.is_in_class, self.by_last[last]))
        return self._outside_classes[last]

    def is_in_class(self, path: Path) -> bool:
        if self.family == "js":  # a class shares its name with a namespace, and an object may have no class
            return any(row.type in JAVASCRIPT_MEMBERS for row in self.rows.get(path, ()))
        owners = (row for depth in range(1, len(path)) for row in self.rows.get(path[:depth], ()))
        return any(owner.type in _CLASSES for owner in owners)

    def is_also_outside(self, path: Path, address: str) -> bool:
        outer = (*path[:-2], path[-1])
        return any(row.address == address for row in self.rows.get(outer, ())) and not self.is_in_class(outer)

    @cached_property
    def _bases(self) -> dict[Path, list[Path]]:
        return self._parsed_bases()

    def _parsed_bases(self) -> dict[Path, list[Path]]:
        bases = {}
        for name, written in self._written_bases.items():
            bases[path_of(name, self.family)] = [path_of(base, self.family) for base in written]
        return bases

    def walk(self, scope: Path, path: Path) -> list[Path]:
        """The full names that a path can mean, starting in one scope."""
        if scope + path in self.rows:
            return [scope + path]
        return self._descend(scope, path)

    def tails(self, path: Path) -> list[Path]:
        """The full names that a path can mean, starting anywhere."""
        namesakes = self.by_last.get(without_arguments(path[0]), ())
        found = []
        for scope in dict.fromkeys(namesake[:-1] for namesake in namesakes):
            found += self.walk(scope, path)
        return found

    def _descend(self, scope: Path, path: Path) -> list[Path]:
        owners = [scope]
        for name in path:
            owners = [member for owner in owners for member in self._members(owner, name)]
        return owners

    def _members(self, scope: Path, name: str) -> list[Path]:
        if own := self._declared_in(scope, name):
            return [own]
        inherited = self._inherited(scope, name)
        if self.family == "py":
            return inherited[:1]  # the first base wins
        return inherited

    def _inherited(self, scope: Path, name: str) -> list[Path]:
        """A name in a class hides that name in the class's bases."""
        members = []
        for base in ancestors(scope, self._bases):
            is_constructor_or_destructor = name.lstrip("~") == without_arguments(base[-1])
            if not is_constructor_or_destructor and (member := self._declared_in(base, name)):
                members.append(member)
        hidden: set[Path] = set()
        for member in members:
            if member[:-1] not in hidden:  # or its bases are hidden already
                hidden.update(ancestors(member[:-1], self._bases))
        return [member for member in members if member[:-1] not in hidden] or members

    def _declared_in(self, scope: Path, name: str) -> Path | None:
        """A specialisation that is not documented stands for its primary template."""
        for spelling in (name, without_arguments(name)):
            path = (*scope, spelling)
            if path in self.rows or path in self.unlisted:
                return path
        return None
