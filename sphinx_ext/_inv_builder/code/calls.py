"""Choosing the overload that a call can mean, by how many arguments it has and whether it has template arguments."""

from typing import NamedTuple

from msgspec.structs import replace

from inv_builder.core.model import Row
from inv_builder.inventory import private
from inv_builder.lookup.index import Index
from inv_builder.lookup.names.query import path_of
from inv_builder.spelling.names import split_call
from inv_builder.spelling.parameters import split_qualifiers, split_types
from sphinx_ext._inv_builder.code.names import Name


class Overload(NamedTuple):
    """The row that a call links to."""

    row: Row
    is_certain: bool = True  # else others fit as well


def overload_for(name: Name, function: Row, index: Index) -> Overload | None:
    """Return the first overload that fits, or None if none does. ``function`` is the row of the bare name."""
    if function.type != "cpp:function":
        return Overload(function)
    facts = index.facts
    path = path_of(function.name, "cpp")
    named_alike = index.cpp.overloads.get(path, ())
    overloads = [row for row in named_alike if facts.site_of(row) == facts.site_of(function)]
    if not overloads:
        parameters = facts.about(function, private.PARAMETERS)
        return Overload(function) if _takes(parameters, facts.count_of_defaults(function), name) else None

    fitting = []
    for overload in overloads:
        _, parameters = split_call(overload.name)
        if _takes(parameters, facts.count_of_defaults(overload), name):
            fitting.append(overload)
    if name.parts[-1].arguments is not None:
        fitting = [row for row in fitting if facts.about(row, private.HEADER)] or fitting
    addresses = list(dict.fromkeys(row.address for row in fitting))
    if not addresses:
        return None
    address = function.address if function.address in addresses else addresses[0]
    return Overload(replace(function, address=address), is_certain=len(addresses) == 1)


def _takes(parameters: str | None, defaults: int, call: Name) -> bool:
    """Tell whether a declaration can take a call's number of arguments. It can if either is not known."""
    if parameters is None or call.argument_count is None:
        return True
    declared, _ = split_qualifiers(parameters)
    types = split_types(declared)
    fixed = [type_ for type_ in types if "..." not in type_]
    is_variadic = len(fixed) < len(types)
    if call.argument_count < len(fixed) - defaults:
        return False
    return is_variadic or call.argument_count <= len(fixed)
