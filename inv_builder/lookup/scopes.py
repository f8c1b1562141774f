"""The names of one family of languages, as scopes that can be walked."""

from functools import cached_property

from inv_builder.lookup.query import INSTANCE, path_of
from inv_builder.merge.inheritance import ancestors
from inv_builder.model import Path, Row
from inv_builder.names import split_call, without_arguments


class Scopes:
    """All but the tables of full names are built on first use, so exact references cost little."""

    def __init__(self, family: str, rows: list[Row], bases: dict[str, list[str]]) -> None:
        self.family = family
        self._written_bases = bases
        self.rows: dict[Path, list[Row]] = {}
        self.overloads: dict[Path, list[Row]] = {}
        for row in rows:
            name, parameters = split_call(row.name) if "(" in row.name and family == "cpp" else (row.name, None)
            (self.overloads if parameters else self.rows).setdefault(path_of(name, family), []).append(row)

    @cached_property
    def unlisted(self) -> set[Path]:
        """Scopes that hold something and have no row of their own."""
        scopes = {path[:-1] for path in self.rows}
        return {scope[:depth] for scope in scopes for depth in range(1, len(scope) + 1)} - self.rows.keys()

    @cached_property
    def by_last(self) -> dict[str, list[Path]]:
        """Every full name, under its last component without template arguments."""
        by_last: dict[str, list[Path]] = {}
        for path in (*self.rows, *self.unlisted):
            by_last.setdefault(without_arguments(path[-1]) if "<" in path[-1] else path[-1], []).append(path)
        return by_last

    @cached_property
    def lower_lasts(self) -> list[str]:
        """The keys of ``by_last`` in lower case, for comparing spellings."""
        return [name.lower() for name in self.by_last]

    @cached_property
    def _bases(self) -> dict[Path, list[Path]]:
        family = self.family
        return {
            path_of(name, family): [path_of(b, family) for b in bases] for name, bases in self._written_bases.items()
        }

    def walk(self, scope: Path, path: Path) -> list[Path]:
        """The full names that a path can mean, starting in one scope."""
        if scope + path in self.rows:
            return [scope + path]
        found = [scope]
        for position, name in enumerate(path):
            if name == INSTANCE and self.family == "js" and position == len(path) - 2:
                # Only a member with a static twin has a row spelled with "#".
                twins = [(*owner, name, path[-1]) for owner in found]
                return [
                    full for twin in twins for full in ([twin] if twin in self.rows else self._in(twin[:-2], path[-1]))
                ]
            found = [full for owner in found for full in self._in(owner, name)]
        return found

    def tails(self, path: Path) -> list[Path]:
        """The full names that a path can mean, starting anywhere."""
        starts = dict.fromkeys(full[:-1] for full in self.by_last.get(without_arguments(path[0]), ()))
        return [full for start in starts for full in self.walk(start, path)]

    def _in(self, scope: Path, name: str) -> list[Path]:
        if own := self._declared_in(scope, name):
            return [own]
        if self.family == "js":
            return [(*original, name) for original in self._aliases(scope) if (*original, name) in self.rows]
        lineage = ancestors(scope, self._bases)
        found = [
            full
            for base in lineage
            # Constructors and destructors are not inherited.
            if (full := self._declared_in(base, name)) and name.lstrip("~") != without_arguments(base[-1])
        ]
        return self._nearest(found)[: 1 if self.family == "py" else None]  # in Python the first base wins

    def _nearest(self, members: list[Path]) -> list[Path]:
        """A name in a class hides that name in the class's bases."""
        hidden = {base for member in members for base in ancestors(member[:-1], self._bases)}
        return [member for member in members if member[:-1] not in hidden] or members

    def _declared_in(self, scope: Path, name: str) -> Path | None:
        """A specialisation that is not documented stands for its primary template."""
        for full in ((*scope, name), (*scope, without_arguments(name))):
            if full in self.rows or full in self.unlisted:
                return full
        return None

    def _aliases(self, scope: Path) -> list[Path]:
        """A re-export has no members of its own, but shares its address with what it exports."""
        return [path for row in self.rows.get(scope, ()) for path in self._by_page.get(row.address, ())]

    @cached_property
    def _by_page(self) -> dict[str, list[Path]]:
        by_page: dict[str, list[Path]] = {}
        for path, rows in self.rows.items():
            for row in rows:
                if "#" not in row.address:
                    by_page.setdefault(row.address, []).append(path)
        return by_page
