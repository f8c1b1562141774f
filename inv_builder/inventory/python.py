"""The names that Python bindings give to C++: ``cv2.Mat`` for ``cv::Mat``."""

from collections.abc import Iterator

from inv_builder.core.addresses import page_of
from inv_builder.core.model import NamePath, Row
from inv_builder.core.options import ANY_MODULES, PythonModules
from inv_builder.core.report import Report
from inv_builder.inventory.declarations import IN_PYTHON_CLASS
from inv_builder.inventory.private import (
    ALIAS,
    BASES,
    PYTHON,
    WRAPPER,
    Namespaces,
    private_row,
    read_private,
    subject_of,
)
from inv_builder.spelling.names import primary_template, split_name

_CLASS_TYPES = ("class", "union", "struct", "enum")
_TYPES = {
    **dict.fromkeys(_CLASS_TYPES, "class"),
    "type": "class",
    "function": "function",
    "member": "data",
    "enumerator": "data",
}


class _Modules:
    """Which modules wrap each C++ scope."""

    def __init__(self, setting: PythonModules) -> None:
        self._by_scope: dict[NamePath, list[str]] = {}
        self.homes: dict[str, list[str]] = {}  # for each module or pattern, where its rows are
        for scope, modules in setting.items():
            modules = [modules] if isinstance(modules, str) else list(modules)
            # A pattern needs no rows of its own where it can share those of a module.
            with_rows = [module for module in modules if ANY_MODULES not in module] or modules[:1]
            path = tuple(filter(None, split_name(scope)))
            self._by_scope[path] = with_rows
            for module in modules:
                home = module if module in with_rows else with_rows[0]
                self.homes.setdefault(module, []).append(home)
        self.unused = set(self._by_scope)

    def names_of(self, path: NamePath) -> list[str]:
        """Return the Python names of a C++ name, one for each module that wraps its innermost mapped scope."""
        if "operator" in path or not all(map(str.isidentifier, path)):
            return []  # operators, destructors, overloads and specialisations have no Python name
        for depth in range(len(path), -1, -1):
            scope = path[:depth]
            if scope in self._by_scope:
                self.unused.discard(scope)
                inside = path[depth:]
                return [".".join((module, *inside)) for module in self._by_scope[scope]]
        return []

    def first_names_of(self, cpp_names: list[str]) -> list[str]:
        """Return the first Python name of each of these that has any."""
        names = []
        for name in cpp_names:
            path = primary_template(split_name(name))
            names += self.names_of(path)[:1]
        return names


def python_rows(rows: list[Row], setting: PythonModules, report: Report) -> Iterator[Row]:
    """Yield a Python row for each C or C++ row in a mapped scope, and warn of a scope that has none."""
    modules = _Modules(setting)
    originals = [row for row in rows if row.domain in ("cpp", "c")]
    for row in rows:
        if row.type == PYTHON:  # a function that the bindings call otherwise
            originals.append(Row(subject_of(row), "cpp:function", row.address))
    wrapped = {row: split_name(row.name, dots=True) for row in originals}
    classes = {path for row, path in wrapped.items() if row.type.endswith(_CLASS_TYPES)}
    namespaces = Namespaces(rows)
    told = {type_: read_private(rows, type_) for type_ in (BASES, ALIAS)}
    for row, path in wrapped.items():
        type_ = _type_of(row, path, classes, namespaces)
        if type_ is None:
            continue
        for name in modules.names_of(path):
            yield Row(name, f"py:{type_}", row.address, "-", row.priority)
            for private_type, by_name in told.items():
                if others := modules.first_names_of(by_name.get(row.name, [])):
                    yield private_row(private_type, name, row.address, others)
    if wrapped:
        any_page = page_of(next(iter(wrapped)).address)  # every row needs an address that is alive
        for module, homes in modules.homes.items():
            yield private_row(WRAPPER, module, any_page, homes)
    for scope in sorted(modules.unused):
        name = "::".join(scope)
        report.warn_of_own_fault(
            f"nothing is declared in {name!r}, so it has no Python names. Check the C++ scope's name."
        )


def _type_of(row: Row, path: NamePath, classes: set[NamePath], namespaces: Namespaces) -> str | None:
    if row in namespaces:
        return "module"
    type_ = _TYPES.get(row.type.partition(":")[2])
    if type_ is None or path[:-1] not in classes:
        return type_
    if path[-1] == path[-2]:
        return None  # a constructor
    return IN_PYTHON_CLASS.get(type_, type_)
