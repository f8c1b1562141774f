"""Completing names from what a site states in passing: in a listing's tooltip, in a comment, or in a line of code."""

from collections.abc import Iterator, Mapping

from inv_builder.core.addresses import page_of
from inv_builder.core.model import RECORDS, Kind, Path, of_kind
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.spelling.names import ends_with, primary_template


def completed(path: Path, stated: Path | None) -> Path:
    """Return the stated name if it is a fuller form of this one. Only a specialisation's has template arguments."""
    if stated and ends_with(primary_template(stated), primary_template(path)):
        return stated
    return path


def with_scopes(members: list[Mention], stated: Mapping[str, Path]) -> list[Mention]:
    """Give the members of files and groups their stated scopes.

    A listing has a tooltip for only one of several overloads, so namesakes on one page share a scope that is stated.
    """
    if not stated:
        return members
    of_namesakes: dict[tuple[str, str], set[Path]] = {}
    for address, path in stated.items():
        of_namesakes.setdefault((page_of(address), path[-1]), set()).add(path)
    result = []
    for member in members:
        if member.kind is not Kind.MACRO and (member.unscoped or not member.scope):
            shared = of_namesakes.get((page_of(member.address), member.name), set())
            full = stated.get(member.address) or (min(shared) if len(shared) == 1 else None)
            member = member._replace(path=completed(member.path, full), is_stated=full is not None)
        result.append(member)
    return result


def under_their_tags(mentions: list[Mention], tags: Mapping[str, str]) -> Iterator[Mention]:
    """Yield each of C's types that has its typedef's name once more, under its tag and with its fields."""
    if not tags:
        return
    types = of_kind(mentions, *RECORDS, Kind.ENUM)
    names = {type_.path for type_ in types}
    renamed = {each.name: tags[each.address] for each in types if each.address in tags and not each.scope}
    renamed = {name: tag for name, tag in renamed.items() if (tag,) not in names}
    for mention in [each for each in mentions if each.path and each.path[0] in renamed]:
        if mention.scope or mention.address in tags:
            yield mention._replace(path=(renamed[mention.path[0]], *mention.path[1:]), is_second_name=True)
