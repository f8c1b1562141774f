"""Saying why a name is not found, by the step of its lookup that fails."""

from typing import NamedTuple

from inv_builder.core.model import NamePath, flattened
from inv_builder.lookup.finder import Finder, Reach
from inv_builder.lookup.names.query import Query
from inv_builder.lookup.names.roles import Role, role_for
from inv_builder.lookup.names.scopes import Scopes
from inv_builder.spelling.names import SEPARATORS, primary_template, scopes_outward, without_arguments


class Miss(NamedTuple):
    """How far the lookup of a name gets."""

    cause: str  # one clause, or nothing if no site has names in its language
    family: str = ""
    written: NamePath = ()  # the name, without its template arguments
    found_parts: int = 0  # how many of those a site has
    scope: NamePath = ()  # the full name of the last of these


def miss_of(finder: Finder, text: str, role: Role, scope: NamePath = (), reach: Reach = Reach.TOP) -> Miss | None:
    """Return where a reference's lookup fails, in the language in which it gets furthest.

    None means that no site has names in the role's languages.
    """
    misses = []
    for scopes, query in finder.index.readings(text, role.families):
        if scopes.rows:
            misses.append(_miss_in(scopes, query, _starts(finder, scopes, query, scope, reach)))
        elif role.families == ("py",):  # the name may be that of C++ in its bindings
            misses.append(Miss("", "py", query.path))
    return max(misses, key=lambda miss: (miss.found_parts, len(miss.written)), default=None)


def _starts(finder: Finder, scopes: Scopes, query: Query, scope: NamePath, reach: Reach) -> list[NamePath]:
    if query.is_rooted:
        return [()]
    starts = [start for start in scopes_outward(scope) if not start or scopes.has(start)] + finder.open_scopes
    if reach is not Reach.SCOPES:
        starts += [home for home in scopes.homes_of(query.path[0]) if reach is Reach.ENDINGS or home in scopes.top]
    return starts


def _miss_in(scopes: Scopes, query: Query, starts: list[NamePath]) -> Miss:
    written = primary_template(query.path)
    found: list[NamePath] = []
    count = 0
    while count < len(written) and _may_exist(written[count], scopes):
        further = flattened(scopes.walk(start, query.path[: count + 1]) for start in starts)
        if not further:
            break
        found, count = further, count + 1
    if not found:
        return Miss(_why_unknown(scopes, written), scopes.family, written)
    if count < len(written):
        cause = scopes.why_missing(found[0], written[count])
    else:
        cause = _why_unfit(scopes, found[0])
    return Miss(cause, scopes.family, written, count, found[0])


def _may_exist(part: str, scopes: Scopes) -> bool:
    """Tell quickly whether a walk may find a part. An operator has several spellings, and a package has no row."""
    return part in scopes.by_last or not part.isidentifier() or scopes.family == "js"


def _why_unknown(scopes: Scopes, written: NamePath) -> str:
    first = without_arguments(written[0])
    homes = scopes.homes_of(first)
    if not homes:
        return f"no site has {'the scope ' * (len(written) > 1)}{first}"
    home = SEPARATORS[scopes.family].join(min(homes, key=lambda path: (len(path), path)))
    return f"a site has {first} only inside a scope that is not open here, such as {home}"


def _why_unfit(scopes: Scopes, path: NamePath) -> str:
    name = SEPARATORS[scopes.family].join(path)
    rows = scopes.rows_of(path)
    if not rows:
        return f"{name} holds documented names, and has no page itself"
    return f"{name} is there, as :{role_for(rows[0])}:, and does not fit this reference"
