"""Looking a reference up, by the rules of its role and of the place where it stands."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from inv_builder.lookup.choice import Answer
from inv_builder.lookup.doxylink import DoxylinkFinder
from inv_builder.lookup.finder import Finder, Reach
from inv_builder.lookup.labels import find_label
from inv_builder.lookup.names.roles import ROLES, Role
from inv_builder.spelling.names import without_parameters
from sphinx_ext._inv_builder import internals, precedence
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.reference import Reference

_HIDE_A_STRUCT = ("c:type", "c:function", "c:member", "c:enumerator")  # in an expression, if they have its name
_IN_SIGNATURE = "cpp:identifier"


class Finding(NamedTuple):
    reference: Reference  # as it turned out to be meant
    answer: Answer


def find(reference: Reference, libraries: Libraries, app: Sphinx) -> Finding:
    finder = libraries.finder_for(reference.entry)
    disabled = [] if reference.is_external else app.config.intersphinx_disabled_reftypes
    if is_disabled(reference, app):
        return Finding(reference, Answer())
    if reference.role not in ROLES:
        types = [type_ for type_ in _types_for_role(reference, app.env) if type_ not in disabled]
        answer = find_label(finder.index, reference.text, types)
        return Finding(reference, answer or _find_for_breathe(reference, finder, app))

    role = _role_of(reference, disabled)
    own_types = {} if reference.is_external else libraries.own_types.by_family
    for meant, text in _spellings(reference):
        if answer := finder.find(text, role, reference.scope, reach_of(reference), own_types):
            return Finding(meant, answer.only(lambda row: row.domain != "std" or not {row.type, "std:*"} & {*disabled}))
    return Finding(reference, Answer())


def reach_of(reference: Reference) -> Reach:
    if reference.is_in_signature:
        return Reach.SCOPES
    if reference.entry is not None or reference.has_leading_dot:
        return Reach.ENDINGS
    return Reach.TOP


def _role_of(reference: Reference, disabled: list[str]) -> Role:
    role = ROLES[reference.role]
    if reference.role == "js:func" and reference.is_in_signature:
        role = ROLES["js:class"]  # older versions of Sphinx look a field's type up as a function
    if reference.role in ("cpp:var", "cpp:member") and precedence.is_in_std(reference.text):
        role = role._replace(tiers=(*role.tiers, ("cpp:class",)))  # cppreference lists std::cout as a class
    if reference.node["reftype"] == "identifier":
        if keyword := internals.keyword_before(reference.node):
            role = role.after_keyword(keyword)
        elif internals.is_value_in_expression(reference.node):
            role = role.preferring(_HIDE_A_STRUCT)
    return role.without_domains({name.removesuffix(":*") for name in disabled if name.endswith(":*")})


def _spellings(reference: Reference) -> Iterator[tuple[Reference, str]]:
    """Yield what the reference may mean, each with the text to look up. There is nothing to shorten in ``~Shape``."""
    name = without_parameters(reference.text)
    if reference.is_shortened and reference.role == "cpp:func" and name.isidentifier():
        destructor = reference._replace(text=f"~{reference.text}", is_shortened=False)
        yield destructor, destructor.text
        yield destructor, f"{name}::{destructor.text}"
    yield reference, reference.text


def find_as_doxylink(reference: Reference, finder: DoxylinkFinder) -> Finding:
    """Find a reference as doxylink would, to which a leading ``~`` is part of a destructor's name."""
    as_written = reference._replace(text=reference.node["reftarget"], is_shortened=False)
    if answer := finder.find(as_written.text):
        return Finding(as_written, answer)
    return Finding(reference, finder.find(reference.text))


def _types_for_role(reference: Reference, env: BuildEnvironment) -> list[str]:
    """Return the types of row for a role of a domain without scopes, such as ``:ref:``."""
    domain = reference.node.get("refdomain") or ""
    if domain not in env.domains:
        return []
    types = env.get_domain(domain).objtypes_for_role(reference.node["reftype"]) or []
    return [f"{domain}:{type_}" for type_ in types]


def is_disabled(reference: Reference, app: Sphinx) -> bool:
    """Tell whether ``intersphinx_disabled_reftypes`` keeps the reference out of every inventory."""
    disabled = [] if reference.is_external else app.config.intersphinx_disabled_reftypes
    names = ["*", f"{reference.role.partition(':')[0]}:*", *["std:label"] * (reference.role == "std:ref")]
    return any(name in disabled for name in names)


def breathe_ids(reference: Reference, app: Sphinx) -> list[str]:
    """Return the Doxygen ids that a reference from Breathe may stand for, unless they are the project's own."""
    label = internals.doxygen_id_from_breathe(reference.node)
    if label is None:
        return []
    labels = [label]
    if getattr(app.config, "breathe_use_project_refids", False):
        projects = [*app.config.breathe_projects, *app.config.breathe_projects_source]
        labels = [label.removeprefix(project) for project in projects if label.startswith(project)]
    return [id_ for id_ in labels if not _is_projects_own(id_, app)]


def _find_for_breathe(reference: Reference, finder: Finder, app: Sphinx) -> Answer:
    return next(filter(None, (finder.index.doxygen_ids.find(id_) for id_ in breathe_ids(reference, app))), Answer())


def _is_projects_own(id_: str, app: Sphinx) -> bool:
    """Tell whether the project's own XML has this id. It may have a ``util.h`` too, which it does not show."""
    folders = [Path(app.confdir, folder) for folder in getattr(app.config, "breathe_projects", {}).values()]
    folders += Path(app.doctreedir).parent.glob("breathe/doxygen/*/xml")  # where Breathe runs Doxygen itself
    return any((folder / f"{id_}.xml").is_file() for folder in folders)


def is_namespace_in_name(reference: Reference, answer: Answer, finder: Finder) -> bool:
    if reference.role != _IN_SIGNATURE or not answer.rows or not internals.longer_names(reference.node):
        return False
    return all(row in finder.index.facts.namespaces for row in answer.rows)


def in_site_of_whole_name(reference: Reference, libraries: Libraries) -> Answer:
    """Find a namespace in the site that has the whole name after it. Many libraries have a page for ``std``."""
    finder = libraries.finder
    for name in internals.longer_names(reference.node):
        row = finder.find(name, ROLES[_IN_SIGNATURE], reference.scope, Reach.SCOPES).row
        if row and row not in finder.index.facts.namespaces:
            return libraries.owner(row).finder.find(reference.text, ROLES[_IN_SIGNATURE], reference.scope, Reach.SCOPES)
    return Answer()


def is_scope_without_page(reference: Reference, finder: Finder) -> bool:
    return reference.role == _IN_SIGNATURE and finder.is_scope_without_page(reference.text, reference.scope)
