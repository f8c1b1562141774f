"""Rows made from other rows, so that an existing inventory can have them too."""

from collections.abc import Iterator, Mapping

from inv_builder.merge.inheritance import ancestors
from inv_builder.model import Path, Row
from inv_builder.names import SEPARATORS, split_call, split_name, without_arguments
from inv_builder.report import Report
from inv_builder.rows.declarations import IN_PYTHON_CLASS
from inv_builder.rows.private import BASES, private_row, read_private

_PYTHON_TYPES = {"class": "class", "union": "class", "struct": "class", "enum": "class", "type": "class"}
_PYTHON_TYPES |= {"function": "function", "member": "data", "enumerator": "data"}


def python_rows(rows: list[Row], modules: Mapping[str, str], report: Report) -> Iterator[Row]:
    """The names that bindings give to C++: ``cv2.Mat`` for ``cv::Mat``."""
    prefixes = {tuple(filter(None, split_name(scope))): module for scope, module in modules.items()}
    unused = set(prefixes)

    def translated(path: Path) -> str | None:
        depth = next((depth for depth in range(len(path), -1, -1) if path[:depth] in prefixes), None)
        if depth is None or not all(name.isidentifier() and name != "operator" for name in path):
            return None  # operators, destructors, overloads and specialisations have no Python name
        unused.discard(path[:depth])
        return ".".join((prefixes[path[:depth]], *path[depth:]))

    wrapped = [(split_name(row.name, dots=True), row) for row in rows if row.type.startswith(("cpp:", "c:"))]
    classes = {path for path, row in wrapped if row.type.endswith(("class", "struct", "union", "enum"))}
    bases = read_private(rows, BASES)
    for path, row in wrapped:
        type_ = _PYTHON_TYPES.get(row.type.partition(":")[2])
        is_in_class = path[:-1] in classes
        if type_ is None or (is_in_class and path[-1] == path[-2]) or not (name := translated(path)):
            continue
        if row.type == "cpp:type" and "#" not in row.address:  # a namespace has a page; a typedef has an anchor
            type_ = "module"
        yield Row(name, f"py:{IN_PYTHON_CLASS.get(type_, type_) if is_in_class else type_}", row.address)
        if python_bases := [base for base in map(translated, map(split_name, bases.get(row.name, ()))) if base]:
            yield private_row(BASES, name, row.address, python_bases)
    for path in sorted(unused):
        report.warn(
            f"nothing is declared in {'::'.join(path)!r}, so it has no Python names. Check the C++ scope's name."
        )


def inherited_rows(rows: list[Row]) -> Iterator[Row]:
    """Each inherited member under each derived class. A name in a nearer class hides all its overloads in a farther."""
    bases = read_private(rows, BASES)
    members: dict[str, dict[str, list[tuple[str, Row]]]] = {}
    for row in rows:
        if (domain := row.type.partition(":")[0]) in ("cpp", "py"):
            *scope, name = split_name(split_call(row.name)[0], dots=domain == "py")
            owner = SEPARATORS[domain].join(scope)
            members.setdefault(owner, {}).setdefault(name, []).append((row.name[len(owner) :], row))
    lineage = {name: ancestors(name, bases) for name in bases}
    for derived, lineal in lineage.items():
        providers: dict[str, list[str]] = {}
        for base in lineal:
            constructor = without_arguments(split_name(base)[-1])
            for name in (
                members.get(base, {}).keys() - members.get(derived, {}).keys() - {constructor, f"~{constructor}"}
            ):
                providers.setdefault(name, []).append(base)
        for name, owners in providers.items():
            if len(owners) > 1:
                owners = [base for base in owners if not any(base in lineage.get(other, ()) for other in owners)]
            for suffix, row in members[owners[0]][name] if owners else ():
                if len(owners) == 1 or row.type.startswith("py:"):  # C++ calls a name from two bases ambiguous
                    yield row._replace(name=derived + suffix)
