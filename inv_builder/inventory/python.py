"""The names that Python bindings give to C++: ``cv2.Mat`` for ``cv::Mat``."""

from collections.abc import Iterator, Mapping

from inv_builder.core.model import Path, Row
from inv_builder.core.report import Report
from inv_builder.inventory.declarations import IN_PYTHON_CLASS
from inv_builder.inventory.private import ALIAS, BASES, Namespaces, private_row, read_private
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
    """Which module wraps each C++ scope."""

    def __init__(self, modules: Mapping[str, str]) -> None:
        self._by_scope: dict[Path, str] = {}
        for scope, module in modules.items():
            self._by_scope[tuple(filter(None, split_name(scope)))] = module
        self.unused = set(self._by_scope)

    def name_of(self, path: Path) -> str | None:
        if "operator" in path or not all(map(str.isidentifier, path)):
            return None  # operators, destructors, overloads and specialisations have no Python name
        for depth in range(len(path), -1, -1):
            scope = path[:depth]
            if scope in self._by_scope:
                self.unused.discard(scope)
                return ".".join((self._by_scope[scope], *path[depth:]))
        return None


def python_rows(rows: list[Row], setting: Mapping[str, str], report: Report) -> Iterator[Row]:
    modules = _Modules(setting)
    wrapped = {row: split_name(row.name, dots=True) for row in rows if row.domain in ("cpp", "c")}
    classes = {path for row, path in wrapped.items() if row.type.endswith(_CLASS_TYPES)}
    namespaces = Namespaces(rows)
    told = {type_: read_private(rows, type_) for type_ in (BASES, ALIAS)}
    for row, path in wrapped.items():
        type_ = _type_of(row, path, classes, namespaces)
        name = type_ and modules.name_of(path)
        if not name:
            continue
        yield Row(name, f"py:{type_}", row.address)
        for private_type, by_name in told.items():
            others = [modules.name_of(primary_template(split_name(other))) for other in by_name.get(row.name, ())]
            if any(others):
                yield private_row(private_type, name, row.address, filter(None, others))
    for scope in sorted(modules.unused):
        name = "::".join(scope)
        report.warn(f"nothing is declared in {name!r}, so it has no Python names. Check the C++ scope's name.")


def _type_of(row: Row, path: Path, classes: set[Path], namespaces: Namespaces) -> str | None:
    if row in namespaces:
        return "module"
    type_ = _TYPES.get(row.type.partition(":")[2])
    if type_ is None or path[:-1] not in classes:
        return type_
    if path[-1] == path[-2]:
        return None  # a constructor
    return IN_PYTHON_CLASS.get(type_, type_)
