"""Completing names from what a site states in passing: in a listing's tooltip, in a comment, or in a line of code."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from inv_builder.core.addresses import page_of
from inv_builder.core.model import RECORDS, Kind, NamePath, of_kind
from inv_builder.generators.doxygen.model import page_names
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.spelling.names import ends_with, primary_template

_TITLE_OF_STRUCT = re.compile(r"(?P<name>\w++) (?:Struct|Union) Reference")


def completed(path: NamePath, stated: NamePath | None) -> NamePath:
    """Return the stated name if it is a fuller form of this one, as ``glm::mix`` is of ``mix``."""
    if stated and ends_with(primary_template(stated), primary_template(path)):
        return stated
    return path


def with_scopes(members: list[Mention], stated: Mapping[str, NamePath]) -> list[Mention]:
    """Give the members of files and groups their stated scopes.

    A listing has a tooltip for only one of several overloads, so namesakes on one page share a scope that is stated.
    """
    if not stated:
        return members
    of_namesakes: dict[tuple[str, str], set[NamePath]] = {}  # by a page and a last name
    for address, path in stated.items():
        key = (page_of(address), path[-1])
        of_namesakes.setdefault(key, set()).add(path)
    result = []
    for member in members:
        if member.kind is not Kind.MACRO and (member.unscoped or not member.scope):
            full_name = stated.get(member.address)
            shared = of_namesakes.get((page_of(member.address), member.name), set())
            if full_name is None and len(shared) == 1:
                (full_name,) = shared
            path = completed(member.path, full_name)
            member = replace(member, path=path, is_stated=full_name is not None)
        result.append(member)
    return result


def names_of_struct(page: str, title: str) -> list[str]:
    """Return the two names of a global struct whose page's name and title differ.

    After ``typedef struct { … } Pot, Jar;``, the page may be ``structPot.html`` and its title ``Jar``.
    """
    decoded = page_names.decode_compound(page)
    in_title = _TITLE_OF_STRUCT.fullmatch(title)
    if decoded is None or decoded.scope or in_title is None:
        return []
    if decoded.name.lower() == in_title["name"].lower():
        return []
    return [decoded.name, in_title["name"]]


def under_other_names(mentions: list[Mention], names: Iterable[tuple[str, str]]) -> list[Mention]:
    """Return C's types once more under each of their other names, with their fields.

    With TYPEDEF_HIDES_STRUCT, a type has its tag and its typedefs. ``names`` has each after the type's address.
    """
    types = [type_ for type_ in of_kind(mentions, *RECORDS, Kind.ENUM) if not type_.scope]
    name_at = {type_.address: type_.name for type_ in types}
    taken = set(name_at.values())
    others: dict[str, set[str]] = {}
    for address, name in names:
        if address in name_at and name not in taken:
            others.setdefault(name_at[address], set()).add(name)

    if not others:
        return []
    renamed = []
    for mention in mentions:
        if mention.path and (mention.scope or mention.address in name_at):
            outermost, *inside = mention.path
            for name in sorted(others.get(outermost, ())):
                renamed.append(replace(mention, path=(name, *inside), is_second_name=True))
    return renamed
