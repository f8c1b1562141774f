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
    row: Row
    is_certain: bool = True  # else others fit as well


def overload_for(name: Name, function: Row, index: Index) -> Overload | None:
    """Return the first overload that fits, or None if none does. ``function`` is the row of the bare name."""
    if function.type != "cpp:function":
        return Overload(function)
    facts = index.facts
    named_alike = index.scopes("cpp").overloads.get(path_of(function.name, "cpp"), ())
    overloads = [row for row in named_alike if facts.site_of(row) == facts.site_of(function)]
    if not overloads:
        parameters = facts.about(function, private.PARAMETERS)
        return Overload(function) if _takes(parameters, facts.count_of_defaults(function), name) else None

    fitting = [row for row in overloads if _takes(split_call(row.name)[1], facts.count_of_defaults(row), name)]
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
    types = split_types(split_qualifiers(parameters)[0])
    fixed = [type_ for type_ in types if "..." not in type_]
    is_variadic = len(fixed) < len(types)
    return len(fixed) - defaults <= call.argument_count and (is_variadic or call.argument_count <= len(fixed))
