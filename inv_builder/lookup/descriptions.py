"""Saying in a few words what a row is: its name with its parameters, and the first sentence about it."""

import posixpath

from inv_builder.core.addresses import page_of
from inv_builder.core.messages import printable, shortened
from inv_builder.core.model import Row
from inv_builder.inventory import private
from inv_builder.lookup.index import Index
from inv_builder.lookup.names.query import path_of
from inv_builder.lookup.names.roles import CALLABLE, FAMILIES
from inv_builder.spelling.names import split_call

_LONGEST = 200  # characters. An inventory may come from anyone.
_PLACEHOLDER = "(T...)"  # cppreference's tag file gives every function these parameters
_KINDS_BY_FOLDER = {
    "enumerations": "enum",
    "enums": "enum",
    "interfaces": "interface",
    "type-aliases": "type",
    "types": "type",
}


def typescript_kind_of(row: Row) -> str:
    """Return what a ``js:class`` row is, as far as TypeDoc's folder for its page tells: ``interface``, for one."""
    folder = posixpath.dirname(page_of(row.address).rstrip("/"))
    return _KINDS_BY_FOLDER.get(posixpath.basename(folder), "class")


def declaration_of(row: Row, index: Index) -> str:
    """Return the row's full name with its parameters, where those are known. A label has none."""
    if row.domain not in FAMILIES:
        return ""
    name, parameters = split_call(row.name) if row.domain == "cpp" else (row.name, None)
    if row.type in CALLABLE and parameters is None:
        parameters = _parameters_of(row, index)
    if parameters == _PLACEHOLDER:
        parameters = None
    spaced = (parameters or "").replace(", ", ",").replace(",", ", ").replace(")const", ") const")
    return printable(shortened(name + spaced, _LONGEST))


def _parameters_of(row: Row, index: Index) -> str | None:
    if FAMILIES[row.domain] == "cpp":
        for overload in index.cpp.overloads.get(path_of(row.name, "cpp"), ()):
            if overload.address == row.address:
                _, parameters = split_call(overload.name)
                return parameters
    stated = index.facts.at(row.address, private.SIGNATURE)
    return stated[0].display if stated else index.facts.about(row, private.PARAMETERS)


def summary_of(row: Row, index: Index) -> str:
    """Return the first sentence about a row's thing, or an empty text."""
    summaries = index.facts.at(row.address, private.SUMMARY)
    if not summaries or _has_address_of_owner(row, index):
        return ""
    return printable(shortened(summaries[0].display, _LONGEST))


def _has_address_of_owner(row: Row, index: Index) -> bool:
    """Tell whether a member has no anchor of its own. What is said at its address is then about another thing."""
    if row.domain not in FAMILIES:
        return False
    for scopes, query in index.readings(row.name, [FAMILIES[row.domain]]):
        owner = query.path[:-1]
        if row.address in scopes.addresses_of([owner]):
            return True
    return False
