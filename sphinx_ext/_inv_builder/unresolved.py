"""The warnings about a reference that stays unlinked."""

import re
from collections.abc import Sequence

from sphinx.config import Config

from inv_builder.core.model import Row
from inv_builder.lookup.causes import Miss
from inv_builder.lookup.choice import Answer
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.index import Index
from inv_builder.lookup.labels import find_label
from inv_builder.lookup.names.built_ins import C_AND_CPP, JAVASCRIPT
from inv_builder.lookup.names.javascript import DEFAULT
from inv_builder.lookup.names.query import parse, path_of
from inv_builder.lookup.names.roles import FAMILIES, ROLES, role_for
from inv_builder.lookup.suggestions import suggest
from inv_builder.lookup.writing import role_text
from inv_builder.spelling.names import SEPARATORS, ends_with, primary_template, shortest_first, without_parameters
from sphinx_ext._inv_builder import internals, python_types
from sphinx_ext._inv_builder.entries.library import RELATIVE, Library
from sphinx_ext._inv_builder.messages import notice, warn
from sphinx_ext._inv_builder.reference import Reference, role_of

_LISTED = 8
_LISTED_OVERLOADS = 40


def is_ignored(reference: Reference, config: Config) -> bool:
    """Tell whether a setting silences this reference, with its target as written or as the role passed it on."""
    if internals.is_suppressed(reference.node, config):
        return True
    if python_types.is_quiet(reference.node):
        return True
    if written := python_types.as_written(reference.node):
        role, target = written
        if is_nitpick_ignored(role, target, config) or internals.is_role_suppressed(role.removeprefix("py:"), config):
            return True
    return is_in_nitpick_ignore(reference, config)


def is_in_nitpick_ignore(reference: Reference, config: Config) -> bool:
    """Tell whether ``nitpick_ignore`` or its patterns name a reference, under any of its spellings."""
    if not config.nitpick_ignore and not config.nitpick_ignore_regex:
        return False
    role = role_of(reference.node)
    for role_name in (role, role.removeprefix("std:")):
        for target in (reference.text, reference.node["reftarget"]):
            if is_nitpick_ignored(role_name, target, config):
                return True
    return False


def is_nitpick_ignored(role: str, target: str, config: Config) -> bool:
    """Tell whether ``nitpick_ignore`` or its patterns name this very role and target."""
    if (role, target) in map(tuple, config.nitpick_ignore):
        return True
    for role_pattern, target_pattern in config.nitpick_ignore_regex:
        if re.fullmatch(role_pattern, role) and re.fullmatch(target_pattern, target):
            return True
    return False


def warn_undecided(reference: Reference, answer: Answer) -> None:
    """Warn of a reference that is ambiguous, or whose parameters fit no overload."""
    start = f"{role_of(reference.node)} reference"
    if answer.overloads:
        names = _first_few(_names(answer.overloads), _LISTED_OVERLOADS)
        warn(f"{start} matches no overload: {reference.text}; there are {names}", "overload", reference.node)
    else:
        names = _first_few(_names(answer.rows), _LISTED)
        warn(f"{start} is ambiguous: {reference.text}; it could be {names}", "ambiguous", reference.node)


def warn_of_other_types(reference: Reference, answer: Answer) -> None:
    """Warn of a link to a function's only declaration, whose parameters are not those that the reference gives."""
    start = f"{role_of(reference.node)} reference matches no overload: {reference.text}"
    warn(f"{start}; it links to the only declaration, {answer.overloads[0].name}", "overload", reference.node)


def is_indirect(answer: Answer, reference: Reference) -> bool:
    """Tell whether the rows were reached only by another spelling, or through a TypeScript type or package."""
    if answer.is_respelled:
        return True
    written = path_of(without_parameters(reference.text), "js")
    rows = [*answer.rows, *answer.overloads]
    if any(row.domain != "js" for row in rows):
        return False
    return not any(ends_with(path_of(row.name, "js"), written) for row in rows)


def _names(rows: Sequence[Row]) -> list[str]:
    rows = sorted(rows, key=lambda row: (len(row.name), row))
    names = [row.name for row in rows]
    if len(set(names)) == len(names):
        return names
    # Only the kind or the site tells them apart.
    return [f"{row.name} ({role_for(row)}, {row.address.removeprefix(RELATIVE)})" for row in rows]


def _first_few(names: list[str], count: int) -> str:
    listed = ", ".join(names[:count])
    if len(names) > count:
        return f"{listed} and {len(names) - count} more"
    return listed


def warn_unknown(reference: Reference, text: str, advice: str) -> None:
    """Give Sphinx's own warning about an unknown target, with the advice after it."""
    warn(_not_found(reference, text) + advice, reference.node["reftype"], reference.node, type_="ref")


def tell_of_unknown(reference: Reference, advice: str) -> None:
    """Give the same message as a notice."""
    notice(_not_found(reference, reference.text) + advice, node=reference.node)


def _not_found(reference: Reference, text: str) -> str:
    """Return Sphinx's own words for an unknown target."""
    role = role_of(reference.node)
    if role == "std:ref":
        return f"undefined label: {text!r}"
    if ":" in role:
        return f"{role} reference target not found: {text}"
    return f"{role!r} reference target not found: {text}"


def suggestions(reference: Reference, index: Index) -> str:
    """Return what to add to the warning about an unknown name, which is often nothing."""
    types = _suggested_types(reference.role)
    if not types or reference.text in C_AND_CPP:
        return ""
    role = ROLES.get(reference.role)
    rows = suggest(index, reference.text, lambda row: row.type.startswith(types), role)
    if not rows:
        return ""
    names = dict.fromkeys(_as_suggestion(row, reference) for row in rows)
    question = f"; did you mean {' or '.join(names)}?"
    best = rows[0]
    suits_role = role and role.accepts(best.type) and not role.is_c
    if suits_role and (scope := _missing_scope(best, reference.text)):
        return f"""{question} Write the full name, or add "{scope}" to the entry's namespaces."""
    return question


def _missing_scope(row: Row, text: str) -> str:
    """Return the scopes that the row's name has before the reference's text, if that is all that the text lacks."""
    family = FAMILIES.get(row.domain)
    query = parse(text, family) if family else None
    if family is None or query is None or query.is_rooted:
        return ""
    path = path_of(row.name, family)
    if not ends_with(primary_template(path), primary_template(query.path)):
        return ""
    return SEPARATORS[row.domain].join(path[: -len(query.path)])


def cause_in(miss: Miss | None) -> str:
    """Return the end of a warning, which says at which step the lookup has failed."""
    return f" ({miss.cause})" if miss and miss.cause else ""


def hint(reference: Reference, libraries: list[Library]) -> str:
    """Name the first entry that may lack the name because its site's pages were not read, or not all of them."""
    types = _suggested_types(reference.role)
    for library in libraries:
        name = library.entry.name
        if library.may_lack_names and library.finder.index.has_types(types):
            return f" (the pages of {name} were not read, and may have it; make the site itself the source)"
        if default := _default_export_for(reference, library):
            alias = reference.text.partition(".")[0].partition("#")[0]
            return f""" (if it is the default export, add "aliases": {{"{alias}": "{default}"}} to the entry {name})"""
        if library.site.has_unread_pages and _may_be_label(reference):
            return _how_to_reach_a_label(reference, name)
    return ""


def _default_export_for(reference: Reference, library: Library) -> str:
    """Return the name of a TypeDoc site's only default export, if the reference may call that by its own name."""
    if not reference.role.startswith("js:") and not reference.has_entry_role:
        return ""
    for scopes, query in library.finder.index.readings(reference.text, ["js"]):
        defaults = scopes.by_last.get(DEFAULT, [])
        is_one_thing = len(set(scopes.addresses_of(defaults))) == 1
        first = query.path[0]
        is_unknown = first.isidentifier() and first not in JAVASCRIPT and first not in scopes.by_last
        if is_one_thing and is_unknown and scopes.walk(defaults[0], query.path[1:]):
            return ".".join(shortest_first(defaults)[0])
    return ""


def hint_at_disabled_role(reference: Reference) -> str:
    """Return the advice for a name that an entry has, under a role that the settings turn off."""
    role = role_of(reference.node).removeprefix("std:")
    return f" (an entry has it, but intersphinx_disabled_reftypes turns this role off; write :external:{role}:)"


def hint_at_label(reference: Reference, finder: Finder) -> str:
    """Give the role for a site's page, such as a header's, that the author took for a document."""
    row = find_label(finder.index, reference.text, ["std:label"]).row
    return f" (an entry has this page as a label; write {role_text(row)})" if row else ""


def _may_be_label(reference: Reference) -> bool:
    is_any_kind_in_entry = reference.role == "any" and reference.entry is not None
    return reference.role == "std:ref" or (is_any_kind_in_entry and "::" not in reference.text)


def _how_to_reach_a_label(reference: Reference, entry: str) -> str:
    step = f'add "complete": True to the entry {entry}'
    if reference.entry is None:
        step = f"write :external+{entry}:ref:, or {step}"
    return f" (for a label that no index of that large site lists, {step})"


def _suggested_types(role_name: str) -> tuple[str, ...]:
    """Return the starts of the types that are worth suggesting for a role."""
    if role_name == "std:ref":
        return ("std:label",)
    if role_name not in ROLES:
        return ()
    role = ROLES[role_name]
    types = [f"{domain}:" for domain, family in FAMILIES.items() if family in role.families]
    if role.is_any:
        types.append("std:label")
    return tuple(types)


def _as_suggestion(row: Row, reference: Reference) -> str:
    """Spell a row as a suggestion, with its role if the author's would not find it."""
    role = role_of(reference.node).removeprefix("std:")
    takes_any_kind = ":" not in role or reference.node["reftype"] in ("identifier", "any", "obj")
    is_own_kind = reference.role in ROLES and row.type in ROLES[reference.role].tiers[0]
    if takes_any_kind or is_own_kind or role_for(row) == role:
        return row.name
    return f":{role_for(row)}:`{row.name}`"
