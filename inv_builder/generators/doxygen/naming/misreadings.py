"""Declarations that Doxygen takes for another kind of thing, because it does not expand the macros in them."""

import re

from msgspec.structs import replace

from inv_builder.core.model import RECORDS, Kind, NamePath, of_kind
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.spelling.names import is_constructor, primary_template
from inv_builder.spelling.types import FUNDAMENTAL

_ATTRIBUTES = {"__attribute__", "__attribute", "__aligned", "__counted_by"}
_NAME_AFTER_CALL = re.compile(r"\) ?\**(?P<name>[a-z_]\w*+) ?(?:\[[^()]*\])?$")  # the link of TAILQ_ENTRY(job) link
_LAST_OF_SEVERAL_WORDS = re.compile(r"\w[ *]++(?P<name>\w++) ?(?:\[[^()]*\])?$")
_NO_NAMES = {*FUNDAMENTAL, "const", "volatile", "noexcept", "override", "final"}


def corrected(mentions: list[Mention]) -> list[Mention]:
    """Give the fields that pass for functions their own names, and drop the classes that pass for variables.

    Doxygen takes ``TAILQ_ENTRY(job) link;`` for a function, and ``template class Crate<int>;`` for a variable.
    """
    classes = {record.path for record in of_kind(mentions, *RECORDS)}
    result = []
    for mention in mentions:
        if mention.kind is Kind.FUNCTION and is_macro_in_struct(mention):
            result.append(_as_field(mention) if mention.scope in classes else mention)
        elif mention.kind is not Kind.VARIABLE or not _is_instantiation(mention, classes):
            result.append(mention)
    return result


def _is_instantiation(variable: Mention, classes: set[NamePath]) -> bool:
    """Tell whether a variable is Doxygen's reading of ``template class Crate<int>;``."""
    return variable.name.endswith(">") and primary_template(variable.path) in classes


def is_macro_in_struct(function: Mention) -> bool:
    """Tell whether a member function may be a macro or an attribute in the declaration of a field."""
    name = function.path[-1]
    if not name.isupper() and name not in _ATTRIBUTES:
        return False
    return bool(function.scope) and not is_constructor(function.path)


def _as_field(function: Mention) -> Mention:
    """Return the field that the declaration shows, or else the function as it is."""
    if function.name in _ATTRIBUTES:
        found = _LAST_OF_SEVERAL_WORDS.search(function.type)
    else:
        found = _NAME_AFTER_CALL.search(function.parameters or "")
    if found is None or found["name"] in _NO_NAMES:
        return function
    path = (*function.scope, found["name"])
    return replace(function, path=path, kind=Kind.VARIABLE, parameters=None)
