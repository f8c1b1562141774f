"""The type of a declaration in TypeDoc's JSON, as far as it has members."""

from collections.abc import Iterator
from typing import Any

from inv_builder.generators.typedoc.declaration import WRAPPERS

_Json = dict[str, Any]
_NOTHING = ("undefined", "null")


def parts_of(item: _Json) -> Iterator[_Json]:
    """The types whose members a variable, a property or an alias has. A union has none, and an intersection all."""
    getter = item.get("getSignature") or {}
    if isinstance(getter, list):  # up to 0.22
        getter = getter[0]
    pending = [item.get("type") or getter.get("type") or {}]
    for type_ in pending:
        match type_:
            case {"type": "intersection", "types": types}:
                pending += types
            case {"type": "union", "types": types}:
                choices = [choice for choice in types if not _is_nothing(choice)]
                pending += choices if len(choices) == 1 else []
            case {"name": name, "typeArguments": [argument]} if name in WRAPPERS and id_named(type_) is None:
                pending.append(argument)
            case _:
                yield type_


def _is_nothing(type_: _Json) -> bool:
    is_null = type_.get("type") == "literal" and type_.get("value") is None
    return is_null or (type_.get("type") == "intrinsic" and type_.get("name") in _NOTHING)


def id_named(type_: _Json) -> int | None:
    """The declaration that ``Kiln`` or ``typeof Kiln`` names, if the JSON has it."""
    reference = type_.get("queryType", type_)
    id_ = reference.get("target", reference.get("id"))
    if reference.get("type") == "reference" and isinstance(id_, int):
        return id_
    return None
