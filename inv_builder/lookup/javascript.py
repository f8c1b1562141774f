"""The names of one TypeDoc site, which are also reached through packages, re-exports and types."""

from functools import cached_property

from inv_builder.core.model import Path, Row
from inv_builder.inventory import private
from inv_builder.lookup.query import path_of
from inv_builder.lookup.scopes import JAVASCRIPT_MEMBERS, Scopes
from inv_builder.spelling.names import INSTANCE


class JavaScriptScopes(Scopes):
    """``Kiln.prototype`` is the scope of what instances have, and ``Kiln`` reaches that too."""

    def __init__(self, rows: list[Row], private_rows: list[Row]) -> None:
        super().__init__("js", rows, private.read_private(private_rows, private.ALIAS), private.Namespaces(()))
        self._packages: dict[Path, list[Path]] = {}
        for name, modules in private.read_private(private_rows, private.PACKAGE).items():
            self._packages[path_of(name, "js")] = [_module_path(module) for module in modules]

    def walk(self, scope: Path, path: Path) -> list[Path]:
        found = super().walk(scope, path)
        if found or scope:
            return found
        for length in range(1, len(path) + 1):  # a package's name can hold dots
            for module in self._packages.get(path[:length], ()):
                found += super().walk(module, path[length:])
        return found

    def _members(self, scope: Path, name: str) -> list[Path]:
        if name == INSTANCE and scope:
            return [(*scope, INSTANCE)]
        return super()._members(scope, name)

    @cached_property
    def _bases(self) -> dict[Path, list[Path]]:
        bases = self._parsed_bases()
        for scope in list(bases):
            if scope[-1] == INSTANCE:
                bases.setdefault(scope[:-1], []).append(scope)
        return bases

    def _declared_in(self, scope: Path, name: str) -> Path | None:
        is_instance = scope[-1:] == (INSTANCE,)
        owner = scope[:-1] if is_instance else scope
        for original in (owner, *self._originals(owner)):
            member = self._instance_member(original, name) if is_instance else super()._declared_in(original, name)
            if member:
                return member
        return None

    def _instance_member(self, owner: Path, name: str) -> Path | None:
        """Only a member with a static twin has a row spelled with ``#``."""
        for path in ((*owner, INSTANCE, name), (*owner, name)):
            if any(row.type in JAVASCRIPT_MEMBERS for row in self.rows.get(path, ())):
                return path
        return None

    def _originals(self, scope: Path) -> list[Path]:
        """A re-export has no members of its own, but shares its address with what it exports."""
        originals: list[Path] = []
        for row in self.rows.get(scope, ()):
            if row.type not in JAVASCRIPT_MEMBERS:  # a member without an anchor has its owner's address
                originals += self._owners_at.get(row.address, ())
        return originals

    @cached_property
    def _owners_at(self) -> dict[str, list[Path]]:
        owners: dict[str, list[Path]] = {}
        for path in dict.fromkeys(path[:-1] for path in self.rows):
            for row in self.rows.get(path, ()):
                if row.type not in JAVASCRIPT_MEMBERS:
                    owners.setdefault(row.address, []).append(path)
        return owners


def _module_path(written: str) -> Path:
    if written == private.TOP:
        return ()
    return path_of(written, "js")
