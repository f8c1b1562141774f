"""Taking off the marks that Doxygen adds to the names of C#'s generics and of Objective-C's protocols."""

import re

from msgspec.structs import replace

from inv_builder.core.model import LABELS, RECORDS, Kind, NamePath, of_kind
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.generators.doxygen.model.page_names import stem_of
from inv_builder.spelling.names import with_outer_scopes

_GENERIC = re.compile(r"(?P<name>\w+)(?:-(?P<count>\d+))?-g")  # Rack-1-g, for Rack<T>
_GENERIC_METHOD = re.compile(r"\w+<(?:(?:[A-Z]\d*|T[A-Z]\w*)(?:,|>$))+")  # Take<T>, Map<TKey,TValue>
_PROTOCOL = re.compile(r"<(?P<in_brackets>\w+)>|(?P<with_suffix>\w+)-p")  # <Moorable> or Moorable-p


def without_marks(mentions: list[Mention]) -> list[Mention]:
    """Return the mentions with the names that their languages give them."""
    records = of_kind(mentions, *RECORDS)
    classes = {record.name for record in records if not stem_of(record.address).startswith("protocol")}
    names = _true_names(records, classes)
    marked = {path[-1] for path in names}
    renamed = []
    for mention in mentions:
        if mention.bases and any(map(_protocol_name, mention.bases)):
            mention = _with_plain_bases(mention, classes)
        if not marked.isdisjoint(mention.path) and mention.kind not in LABELS:
            mention = replace(mention, path=_renamed(mention.path, names))
        renamed.append(mention)
    return renamed + _generic_methods(renamed)


def _generic_methods(mentions: list[Mention]) -> list[Mention]:
    """Return ``Take`` for each ``Take<T>``. A function of C++ has only real types in its name, and no parameters."""
    generic = [each for each in of_kind(mentions, Kind.FUNCTION) if each.path[-1].endswith(">")]
    generic = [each for each in generic if _GENERIC_METHOD.fullmatch(each.name)]
    if not generic:
        return []
    types = {type_.name for type_ in of_kind(mentions, *RECORDS, Kind.ENUM, Kind.TYPEDEF)}
    plain = []
    for method in generic:
        name, _, parameters = method.name[:-1].partition("<")
        if types.isdisjoint(parameters.split(",")):
            plain.append(replace(method, path=(*method.scope, name), is_second_name=True))
    return plain


def _with_plain_bases(record: Mention, classes: set[str]) -> Mention:
    bases = tuple(_unmarked(base, classes) for base in record.bases)
    further = tuple(base for base in record.further_bases if _unmarked(base, classes) not in bases)
    return replace(record, bases=bases, further_bases=further)


def _unmarked(name: str, classes: set[str]) -> str:
    """Return a protocol's plain name. Beside a class of that name it is ``Pier-p``, as in Doxygen's own references."""
    protocol = _protocol_name(name)
    if protocol in classes:
        return f"{protocol}-p"
    return protocol or name


def _true_names(records: list[Mention], classes: set[str]) -> dict[NamePath, str]:
    """Return the true last part of each marked name: ``Pier`` for the protocol ``Pier-p``, and ``Bin`` for ``Bin-1-g``.

    A generic keeps its parameters, as in ``Bin<T>``, only beside a namesake.
    """
    all_paths = {record.path for record in records}
    generics: dict[NamePath, dict[NamePath, Mention]] = {}  # by their plain name, and then by their marked one
    names = {}
    for record in records:
        if _protocol_name(record.name):
            names[record.path] = _unmarked(record.name, classes)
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


def _renamed(path: NamePath, names: dict[NamePath, str]) -> NamePath:
    return tuple(names.get(start, start[-1]) for start in with_outer_scopes(path))


def _protocol_name(marked: str) -> str | None:
    if protocol := _PROTOCOL.fullmatch(marked):
        return protocol["in_brackets"] or protocol["with_suffix"]
    return None
