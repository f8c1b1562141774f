"""The marks that Doxygen puts in names from C# and Objective-C."""

import re

from inv_builder.core.model import LABELS, RECORDS, Path, of_kind
from inv_builder.generators.doxygen.reader import Mention

_GENERIC = re.compile(r"(?P<name>\w+)(?:-(?P<count>\d+))?-g")  # Rack-1-g, for Rack<T>
_PROTOCOL = re.compile(r"<(?P<in_brackets>\w+)>|(?P<with_suffix>\w+)-p")  # <Moorable> or Moorable-p


def without_marks(mentions: list[Mention]) -> list[Mention]:
    names = _true_names(of_kind(mentions, *RECORDS))
    renamed = []
    for mention in mentions:
        if mention.bases and any(map(_protocol_name, mention.bases)):
            mention = mention._replace(bases=tuple(_protocol_name(base) or base for base in mention.bases))
        if names and mention.kind not in LABELS:
            mention = mention._replace(path=_renamed(mention.path, names))
        renamed.append(mention)
    return renamed


def _true_names(records: list[Mention]) -> dict[Path, str]:
    """The last component for each marked name. A generic class keeps its parameters only beside a namesake."""
    plain = {record.path for record in records}
    generics: dict[Path, dict[Path, Mention]] = {}
    names = {}
    for record in records:
        if protocol := _protocol_name(record.name):
            names[record.path] = protocol
        elif generic := _GENERIC.fullmatch(record.name):
            generics.setdefault((*record.scope, generic["name"]), {}).setdefault(record.path, record)
    for path, namesakes in generics.items():
        for record in namesakes.values():
            is_alone = len(namesakes) == 1 and path not in plain
            names[record.path] = path[-1] if is_alone else f"{path[-1]}<{','.join(_parameters(record))}>"
    return names


def _parameters(generic: Mention) -> tuple[str, ...]:
    mark = _GENERIC.fullmatch(generic.name)
    count = int(mark["count"][:2]) if mark and mark["count"] else len(generic.template) or 1
    if len(generic.template) >= count:
        return generic.template[-count:]  # those before belong to enclosing classes
    if count == 1:
        return ("T",)
    return tuple(f"T{number}" for number in range(1, count + 1))


def _renamed(path: Path, names: dict[Path, str]) -> Path:
    return tuple(names.get(path[: position + 1], name) for position, name in enumerate(path))


def _protocol_name(marked: str) -> str | None:
    if protocol := _PROTOCOL.fullmatch(marked):
        return protocol["in_brackets"] or protocol["with_suffix"]
    return None
