"""The names of one TypeDoc site, which are also reached through packages, re-exports and types."""

from functools import cached_property
from itertools import filterfalse

from inv_builder.core.model import NamePath, Row, flattened
from inv_builder.inventory import private
from inv_builder.lookup.names.query import path_of
from inv_builder.lookup.names.scopes import JAVASCRIPT_MEMBERS, Scopes
from inv_builder.spelling.names import INSTANCE, without_arguments

DEFAULT = "default"  # the name of a default export


class JavaScriptScopes(Scopes):
    """The names of one site. ``Kiln.prototype`` holds what instances have, and ``Kiln`` reaches that too."""

    def __init__(self, rows: list[Row], private_rows: list[Row], site: str) -> None:
        parents = private.read_private(private_rows, private.ALIAS)
        super().__init__("js", rows, parents, private.Facts(()))
        self.sites = {site}
        self._packages: dict[NamePath, list[NamePath]] = {}
        for name, modules in private.read_private(private_rows, private.PACKAGE).items():
            self._packages[path_of(name, "js")] = [_module_path(module) for module in modules]

    def walk(self, scope: NamePath, path: NamePath) -> list[NamePath]:
        """A name that starts with a package is an export of that, or else a member of its default export."""
        if scope:
            return super().walk(scope, path)
        return self._exported(path, ()) or super().walk((), path) or self._exported(path, (DEFAULT,))

    def _exported(self, path: NamePath, holder: NamePath) -> list[NamePath]:
        """Return what a path means inside the package that it starts with. A package's name can hold dots."""
        found: list[NamePath] = []
        for length in range(1, len(path) + 1):
            inside = holder + path[length:]
            for module in self._packages.get(path[:length], ()):
                found += filter(None, super().walk(module, inside))
        return found

    def _members(self, scope: NamePath, name: str) -> list[NamePath]:
        if name == INSTANCE and scope:
            return [(*scope, INSTANCE)]
        return super()._members(scope, name)

    @cached_property
    def top(self) -> set[NamePath]:
        """The site's modules. A namespace has the same type of row, and its names need their qualifier."""
        outermost = {path for path in self.rows if len(path) == 1}
        outermost = set(filterfalse(self._is_short_form, outermost))
        named = set(flattened(self._packages.values()))
        is_one_module = named == {()} or not all(map(self._is_namespace, outermost))
        return named if is_one_module else named | outermost

    def _is_short_form(self, path: NamePath) -> bool:
        """Tell whether this is a name such as ``Kiln``, which has a row beside ``core.Kiln`` if it is unique."""
        addresses = {row.address for row in self.rows[path]}
        namesakes = self.by_last[without_arguments(path[-1])]
        longer = [other for other in namesakes if len(other) > len(path)]
        return not addresses.isdisjoint(self.addresses_of(longer))

    @cached_property
    def parents(self) -> dict[NamePath, list[NamePath]]:
        parents = self._stated_parents()
        for scope in list(parents):
            if scope[-1] == INSTANCE:
                parents.setdefault(scope[:-1], []).append(scope)
        return parents

    def _declared_in(self, scope: NamePath, name: str) -> list[NamePath]:
        is_instance = scope[-1:] == (INSTANCE,)
        owner = scope[:-1] if is_instance else scope
        for original in (owner, *self._originals(owner)):
            members = self._instance_member(original, name) if is_instance else super()._declared_in(original, name)
            if members:
                return members
        return []

    def _instance_member(self, owner: NamePath, name: str) -> list[NamePath]:
        """Return what an instance has under this name. Only one with a static twin has a row with ``#``."""
        for path in ((*owner, INSTANCE, name), (*owner, name)):
            if self.has_type(path, *JAVASCRIPT_MEMBERS):
                return [path]
        return []

    def _originals(self, scope: NamePath) -> list[NamePath]:
        """Return what a re-export stands for. It has no members of its own, but shares its address with that thing."""
        originals: list[NamePath] = []
        for row in self.rows.get(scope, ()):
            if row.type not in JAVASCRIPT_MEMBERS:  # a member without an anchor has its owner's address
                originals += self._owners_at.get(row.address, ())
        return originals

    @cached_property
    def _owners_at(self) -> dict[str, list[NamePath]]:
        owners: dict[str, list[NamePath]] = {}
        for path in dict.fromkeys(path[:-1] for path in self.rows):
            for row in self.rows.get(path, ()):
                if row.type not in JAVASCRIPT_MEMBERS:
                    owners.setdefault(row.address, []).append(path)
        return owners


def _module_path(written: str) -> NamePath:
    if written == private.TOP:
        return ()
    return path_of(written, "js")
