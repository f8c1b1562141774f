"""Finding labels, and the members of files and groups, which are written as ``file.h::member``."""

from collections.abc import Sequence

from msgspec.structs import replace

from inv_builder.core.model import Row
from inv_builder.inventory import private
from inv_builder.lookup.choice import Answer, Candidate, choose, distinct
from inv_builder.lookup.index import Index
from inv_builder.lookup.names.query import parse, path_of
from inv_builder.lookup.names.roles import ANY, Role
from inv_builder.spelling.names import ends_with, without_parameters

_IGNORE_CASE = ("std:label", "std:term")


def find_label(index: Index, text: str, types: Sequence[str] = _IGNORE_CASE) -> Answer:
    """Find a label, or a row of another type that has no scope."""
    rows = []
    for spelling in (text, text.replace(" ", "_")):
        rows += [row for row in index.others_named(spelling) if row.type in types]
    rows = _firm(index, rows) or rows
    exact = [row for row in rows if row.name == text]
    in_another_case = [row for row in rows if row.type in _IGNORE_CASE]
    return Answer(distinct(exact or in_another_case))


def find_firm_label(index: Index, text: str) -> Answer:
    """Find a label that is spelled exactly so, and that an index lists.

    Under ``:any:``, the page ``filters`` then wins over the short name of ``geo::filters``.
    """
    exact = [row for row in index.others_named(text) if row.name == text]
    return Answer(distinct(_firm(index, exact + _renamed_from(index, text))))


def find_any_label(index: Index, text: str) -> Answer:
    """Find a label under a role that keeps the case of its text. The one that the site spells so comes first."""
    return Answer(_renamed_from(index, text)) or find_label(index, text)


def _renamed_from(index: Index, text: str) -> list[Row]:
    """Return the labels that the site spells so, and that have another name because Sphinx ignores case."""
    rows = []
    for spelling in index.facts.named(text, private.SPELLING):
        rows += [row for row in index.others_named(spelling.display) if row.address == spelling.address]
    return rows


def _firm(index: Index, rows: list[Row]) -> list[Row]:
    """Leave out the labels that only a page shows. They must not take a reference from anything else."""
    return [row for row in rows if index.facts.about(row, private.YIELDS) is None]


def find_listed(index: Index, text: str, role: Role) -> Answer:
    """Find ``group::member`` or ``file.h::member``."""
    label, _, member = text.partition("::")
    candidates = listed_in(index, label, member)
    if len(candidates) == 1:
        return first_listed(index, label, candidates[0], role)
    return choose(candidates, role)


def listed_in(index: Index, label: str, member: str) -> list[Candidate]:
    """Return the names that a member of a file or a group could have, in the order in which it lists them."""
    query = parse(member, "cpp")
    if query is None:
        return []
    names = index.facts.told(private.MEMBERS).get(label, ())
    paths = dict.fromkeys(path_of(without_parameters(name), "cpp") for name in names)
    return [Candidate(index.cpp, query, path) for path in paths if ends_with(path, query.path)]


def first_listed(index: Index, label: str, candidate: Candidate, role: Role = ANY) -> Answer:
    """Find a member in the file or the group that a reference names, as in ``two.c::LIMIT``.

    The inventory's row for ``LIMIT`` may lead to another file.
    """
    answer = choose([candidate], role)
    if candidate.query.parameters is None:
        overloads = candidate.scopes.overloads.get(candidate.path, ())
        by_name = {overload.name: overload for overload in overloads}
        listed = index.facts.told(private.MEMBERS)[label]
        if first := next(filter(None, map(by_name.get, listed)), None):
            answer = Answer([first])
    if answer.row is None:
        return answer
    shadowed = index.facts.named(f"{label}::{answer.row.name}", private.SHADOWED)
    if not shadowed:
        return answer
    return Answer([replace(answer.row, address=own.address) for own in shadowed])
