"""Declarations that Doxygen takes for another kind of thing, because it does not expand the macros in them."""

import re

from msgspec.structs import replace

from inv_builder.core.model import RECORDS, Kind, of_kind
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.spelling.names import is_constructor, primary_template
from inv_builder.spelling.types import FUNDAMENTAL

_ATTRIBUTES = {"__attribute__", "__attribute", "__aligned", "__counted_by"}
_NAME_AFTER_CALL = re.compile(r"\) ?\**(?P<name>[a-z_]\w*+) ?(?:\[[^()]*\])?$")  # the link of TAILQ_ENTRY(job) link
_LAST_OF_SEVERAL_WORDS = re.compile(r"\w[ *]++(?P<name>\w++) ?(?:\[[^()]*\])?$")
_NO_NAMES = {*FUNDAMENTAL, "const", "volatile", "noexcept", "override", "final"}


def corrected(mentions: list[Mention]) -> list[Mention]:
    """Give the fields that pass for functions their own names, and drop the classes that pass for variables."""
    classes = {record.path for record in of_kind(mentions, *RECORDS)}
    result = []
    for mention in mentions:
        if mention.kind is Kind.FUNCTION and is_macro_in_struct(mention) and mention.scope in classes:
            mention = _as_field(mention)
        elif mention.kind is Kind.VARIABLE and mention.name.endswith(">") and primary_template(mention.path) in classes:
            continue  # template class Crate<int>;
        result.append(mention)
    return result


def is_macro_in_struct(function: Mention) -> bool:
    """Tell whether a member function may be a macro or an attribute in the declaration of a field."""
    name = function.path[-1]
    return (name.isupper() or name in _ATTRIBUTES) and len(function.path) > 1 and not is_constructor(function.path)


def _as_field(function: Mention) -> Mention:
    """Return the field that the declaration shows, or else the function as it is."""
    if function.name in _ATTRIBUTES:
        found = _LAST_OF_SEVERAL_WORDS.search(function.type)
    else:
        found = _NAME_AFTER_CALL.search(function.parameters or "")
    if found is None or found["name"] in _NO_NAMES:
        return function
    return replace(function, path=(*function.scope, found["name"]), kind=Kind.VARIABLE, parameters=None)
