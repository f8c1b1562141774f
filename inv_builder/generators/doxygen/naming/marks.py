"""Taking off the marks that Doxygen adds to the names of C#'s generic classes and of Objective-C's protocols."""

import re

from msgspec.structs import replace

from inv_builder.core.model import LABELS, RECORDS, Path, of_kind
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.spelling.names import with_outer_scopes

_GENERIC = re.compile(r"(?P<name>\w+)(?:-(?P<count>\d+))?-g")  # Rack-1-g, for Rack<T>
_PROTOCOL = re.compile(r"<(?P<in_brackets>\w+)>|(?P<with_suffix>\w+)-p")  # <Moorable> or Moorable-p


def without_marks(mentions: list[Mention]) -> list[Mention]:
    """Return the mentions with the names that their languages give them."""
    names = _true_names(of_kind(mentions, *RECORDS))
    renamed = []
    for mention in mentions:
        if mention.bases and any(map(_protocol_name, mention.bases)):
            mention = _with_plain_bases(mention)
        if names and mention.kind not in LABELS:
            mention = replace(mention, path=_renamed(mention.path, names))
        renamed.append(mention)
    return renamed


def _with_plain_bases(record: Mention) -> Mention:
    bases = tuple(map(_plain_base, record.bases))
    further = tuple(base for base in record.further_bases if _plain_base(base) not in bases)
    return replace(record, bases=bases, further_bases=further)


def _plain_base(base: str) -> str:
    return _protocol_name(base) or base


def _true_names(records: list[Mention]) -> dict[Path, str]:
    """Return the true last part of each marked name. A generic keeps its parameters only beside a namesake."""
    all_paths = {record.path for record in records}
    generics: dict[Path, dict[Path, Mention]] = {}  # by their plain name, and then by their marked one
    names = {}
    for record in records:
        if protocol := _protocol_name(record.name):
            names[record.path] = protocol
        elif generic := _GENERIC.fullmatch(record.name):
            namesakes = generics.setdefault((*record.scope, generic["name"]), {})
            namesakes.setdefault(record.path, record)
    for plain, namesakes in generics.items():
        is_alone = len(namesakes) == 1 and plain not in all_paths
        for record in namesakes.values():
            parameters = ",".join(_parameters(record))
            names[record.path] = plain[-1] if is_alone else f"{plain[-1]}<{parameters}>"
    return names


def _parameters(generic: Mention) -> tuple[str, ...]:
    """Return the names of a generic class's parameters, or the usual ones if the site gives only their number."""
    mark = _GENERIC.fullmatch(generic.name)
    if mark and mark["count"]:
        count = int(mark["count"][:2])
    else:
        count = len(generic.template) or 1
    if len(generic.template) >= count:
        return generic.template[-count:]  # those before belong to enclosing classes
    if count == 1:
        return ("T",)
    return tuple(f"T{number}" for number in range(1, count + 1))


def _renamed(path: Path, names: dict[Path, str]) -> Path:
    return tuple(names.get(start, start[-1]) for start in with_outer_scopes(path))


def _protocol_name(marked: str) -> str | None:
    if protocol := _PROTOCOL.fullmatch(marked):
        return protocol["in_brackets"] or protocol["with_suffix"]
    return None
