"""Rows that only our own lookup reads. Their data is in the display name."""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from inv_builder.core.model import HIDDEN, Row, grouped

ALIAS = "invb:alias"
BASES = "invb:bases"
DEFAULTS = "invb:defaults"
CASELESS = "invb:caseless"
FILE = "invb:file"
FURTHER = "invb:further"
HEADER = "invb:header"
LINEAGE = "invb:lineage"
NON_MEMBER = "invb:outsider"  # stored inventories have these two spellings
CONFLICT = "invb:rival"
SPELLING = "invb:spelling"
INLINE = "invb:inline"
MEMBERS = "invb:members"
NAMESPACE = "invb:namespace"
PACKAGE = "invb:package"
PARAMETERS = "invb:parameters"
PARTIAL = "invb:partial"
PYTHON = "invb:python"
REPEATS = "invb:repeats"
SHADOWED = "invb:shadowed"
SIGNATURE = "invb:signature"
SUMMARY = "invb:summary"
TEMPLATE_KIND = "invb:takes"
TYPE = "invb:typing"
TYPEDEF = "invb:typedef"
WRAPPER = "invb:wrapper"
WRITTEN = "invb:written"
YIELDS = "invb:yields"

# Only for a doxylink entry.
FRIEND = "invb:friend"
LABEL = "invb:spare"
OUTSIDE = "invb:outside"
STRUCT = "invb:plain"

# The types in stored inventories that have another name now. Tools that ignore domains took this one for a module.
_RENAMED = {"invb:module": WRAPPER}

TOP = "."  # among a package's modules, the site as a whole


def private_row(type_: str, name: str, address: str, values: Iterable[str] = ("-",)) -> Row:
    """Make the row that says something of one type about a name."""
    suffix = type_.removeprefix("invb")  # MyST warns of two rows with one name, whatever their types
    return Row(name + suffix, type_, address, ";".join(dict.fromkeys(values)), HIDDEN)


def subject_of(row: Row) -> str:
    """Return the name that a private row is about."""
    return row.name.rpartition(":")[0]


def read_private(rows: Iterable[Row], type_: str) -> dict[str, list[str]]:
    """Return what the private rows of one type list, by the name that each is about."""
    return {subject_of(row): row.display.split(";") for row in rows if row.type == type_}


def is_private(row: Row) -> bool:
    """Tell whether a row is only for our own lookup."""
    return row.type.startswith("invb:")


class Namespaces:
    """Tells namespaces from typedefs. Sphinx has one type for both."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._is_namespace: dict[tuple[str, str], bool] = {}
        for row in rows:
            if row.type in (NAMESPACE, TYPEDEF):
                self._is_namespace[subject_of(row), row.address] = row.type == NAMESPACE

    def __contains__(self, row: Row) -> bool:
        if row.type != "cpp:type":
            return False
        told = self._is_namespace.get((row.name, row.address))
        if told is None:
            # An inventory from 0.1 or from another tool does not say. Most namespaces have a page, and typedefs not.
            return "#" not in row.address
        return told


class Facts:
    """The rows of some inventories by their types, and what the private ones say about the others."""

    def __init__(self, rows: Iterable[Row], sites: Iterable[str] = ()) -> None:
        self._sites = sorted(sites, key=len, reverse=True)
        self.by_type: dict[str, list[Row]] = {}
        for row in rows:
            self.by_type.setdefault(row.type, []).append(row)
        for old, new in _RENAMED.items():
            for row in self.by_type.pop(old, ()):
                self.by_type.setdefault(new, []).append(replace(row, type=new))
        self._told: dict[str, dict[str, list[str]]] = {}
        self._by_address: dict[str, dict[str, list[Row]]] = {}
        self._by_subject: dict[str, dict[str, list[Row]]] = {}

    def of_type(self, type_: str) -> list[Row]:
        """Return the rows of one type."""
        return self.by_type.get(type_, [])

    def site_of(self, row: Row) -> str:
        """Return the start of the row's address, which tells its inventory from the others."""
        return self.site_at(row.address)

    def site_at(self, address: str) -> str:
        """Return the start of an address that tells its inventory from the others."""
        return next(filter(address.startswith, self._sites), "")

    @cached_property
    def namespaces(self) -> Namespaces:
        """The rows that are namespaces, and not typedefs."""
        return Namespaces(self.of_type(NAMESPACE) + self.of_type(TYPEDEF))

    def told(self, type_: str) -> dict[str, list[str]]:
        """Return what the private rows of one type list for each name."""
        if type_ not in self._told:
            self._told[type_] = read_private(self.of_type(type_), type_)
        return self._told[type_]

    def named(self, name: str, type_: str) -> list[Row]:
        """Return the private rows of one type that are about this name."""
        if type_ not in self._by_subject:
            self._by_subject[type_] = grouped(self.of_type(type_), subject_of)
        return self._by_subject[type_].get(name, [])

    def at(self, address: str, type_: str) -> list[Row]:
        """Return the private rows of one type that have this address."""
        if type_ not in self._by_address:
            self._by_address[type_] = grouped(self.of_type(type_), lambda row: row.address)
        return self._by_address[type_].get(address, [])

    def about(self, row: Row, type_: str) -> str | None:
        """Return what a private row says about this row's thing, under this name or in another scope."""
        name = _last_part(row.name)
        for fact in self.at(row.address, type_):
            if _last_part(subject_of(fact)) == name:
                return fact.display
        return None

    def conflicts_for(self, name: str, site: str) -> list[Row]:
        """Return a private row for each of the different things that have this name in a site, if there are several."""
        if CONFLICT not in self.by_type:
            return []
        conflicts = self._conflicts.get(name, ())
        return [conflict for conflict in conflicts if self.site_of(conflict) == site]

    @cached_property
    def _conflicts(self) -> dict[str, list[Row]]:
        return grouped(self.of_type(CONFLICT), lambda row: row.display)

    def count_of_defaults(self, function: Row) -> int:
        """Return how many of a function's parameters may be left out."""
        count = self.about(function, DEFAULTS) or ""
        return int(count[:4]) if count.isdecimal() else 0


def _last_part(name: str) -> str:
    return name.rpartition("::")[2]
