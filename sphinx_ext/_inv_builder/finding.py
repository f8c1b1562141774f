"""Looking a reference up, by the rules of its role and of the place where it stands."""

import pathlib
from typing import NamedTuple

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from inv_builder.core.model import NamePath, Row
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


class AnsweredReference(NamedTuple):
    """A reference with its answer."""

    reference: Reference  # as it turned out to be meant
    answer: Answer


class Lookup(NamedTuple):
    """All that the answer to a reference depends on, apart from the inventories and the settings."""

    text: str
    role: str
    entry: str | None
    scope: NamePath
    reach: Reach
    is_external: bool
    may_be_destructor: bool = False  # it was written as ~Shape, where there is nothing to shorten
    keyword: str = ""  # the struct of "struct stat" in a signature
    is_value: bool = False  # it stands in an expression
    types: tuple[str, ...] = ()  # of the rows that a role without scopes takes
    doxygen_ids: tuple[str, ...] = ()  # from Breathe


def find(reference: Reference, libraries: Libraries, app: Sphinx) -> AnsweredReference:
    """Look a reference up. ``~Shape`` under a role for functions may turn out to be a destructor."""
    lookup = lookup_of(reference, app)
    if lookup.may_be_destructor and (answer := _find_destructor(lookup, libraries, app.config)):
        return AnsweredReference(reference._replace(text=f"~{reference.text}", is_shortened=False), answer)
    return AnsweredReference(reference, _find_as_written(lookup, libraries, app.config))


def answer_to(lookup: Lookup, libraries: Libraries, config: Config) -> Answer:
    """Return the answer to a lookup, without the document that it came from."""
    if lookup.may_be_destructor and (answer := _find_destructor(lookup, libraries, config)):
        return answer
    return _find_as_written(lookup, libraries, config)


def lookup_of(reference: Reference, app: Sphinx) -> Lookup:
    """Return all that the answer to a reference depends on, as plain data."""
    node, text, role = reference.node, reference.text, reference.role
    reach = _reach_of(reference)
    lookup = Lookup(text, role, reference.entry, reference.scope, reach, reference.is_external)
    if role not in ROLES:
        types = _types_for_role(reference, app.env)
        return lookup._replace(types=types, doxygen_ids=_breathe_ids(reference, app))
    if role == "js:func" and reference.is_in_signature:
        return lookup._replace(role="js:class")  # older versions of Sphinx look a field's type up as a function
    if role == "cpp:func" and reference.is_shortened:
        return lookup._replace(may_be_destructor=without_parameters(text).isidentifier())
    if node["reftype"] == "identifier":
        keyword = internals.keyword_before(node)
        return lookup._replace(keyword=keyword, is_value=internals.is_value_in_expression(node))
    return lookup


def _reach_of(reference: Reference) -> Reach:
    if reference.is_in_signature:
        return Reach.SCOPES
    if reference.entry is not None or reference.has_leading_dot:
        return Reach.ENDINGS
    return Reach.TOP


def _find_destructor(lookup: Lookup, libraries: Libraries, config: Config) -> Answer:
    name = without_parameters(lookup.text)
    for text in (f"~{lookup.text}", f"{name}::~{lookup.text}"):
        if answer := _find_as_written(lookup._replace(text=text), libraries, config):
            return answer
    return Answer()


def _find_as_written(lookup: Lookup, libraries: Libraries, config: Config) -> Answer:
    if is_disabled(lookup, config):
        return Answer()
    finder = libraries.finder_for(lookup.entry)
    disabled = _disabled_types(lookup, config)
    if lookup.role not in ROLES:
        types = [type_ for type_ in lookup.types if type_ not in disabled]
        return find_label(finder.index, lookup.text, types) or _find_for_breathe(lookup, finder)

    own_types = {} if lookup.is_external else libraries.own_types.by_family
    role = _role_of(lookup, disabled)
    answer = finder.find(lookup.text, role, lookup.scope, lookup.reach, own_types)

    def is_allowed(row: Row) -> bool:
        return row.domain != "std" or (row.type not in disabled and "std:*" not in disabled)

    return answer.only(is_allowed)


def _role_of(lookup: Lookup, disabled: list[str]) -> Role:
    role = ROLES[lookup.role]
    if lookup.role in ("cpp:var", "cpp:member") and precedence.is_in_std(lookup.text):
        role = role._replace(tiers=(*role.tiers, ("cpp:class",)))  # cppreference lists std::cout as a class
    if lookup.keyword:
        role = role.after_keyword(lookup.keyword)
    elif lookup.is_value:
        role = role.preferring(_HIDE_A_STRUCT)
    domains = {name.removesuffix(":*") for name in disabled if name.endswith(":*")}
    return role.without_domains(domains)


def find_as_doxylink(reference: Reference, finder: DoxylinkFinder) -> AnsweredReference:
    """Find a reference as doxylink would, to which a leading ``~`` is part of a destructor's name."""
    as_written = reference._replace(text=reference.node["reftarget"], is_shortened=False)
    if answer := finder.find(as_written.text):
        return AnsweredReference(as_written, answer)
    return AnsweredReference(reference, finder.find(reference.text))


def _types_for_role(reference: Reference, env: BuildEnvironment) -> tuple[str, ...]:
    """Return the types of row for a role of a domain without scopes, such as ``:ref:``."""
    domain = reference.node.get("refdomain") or ""
    if domain not in env.domains:
        return ()
    types = env.get_domain(domain).objtypes_for_role(reference.node["reftype"]) or []
    return tuple(f"{domain}:{type_}" for type_ in types)


def _disabled_types(lookup: Lookup, config: Config) -> list[str]:
    return [] if lookup.is_external else config.intersphinx_disabled_reftypes


def is_disabled(lookup: Lookup, config: Config) -> bool:
    """Tell whether ``intersphinx_disabled_reftypes`` keeps the reference out of every inventory."""
    disabled = _disabled_types(lookup, config)
    domain = lookup.role.partition(":")[0]
    if "*" in disabled or f"{domain}:*" in disabled:
        return True
    return lookup.role == "std:ref" and "std:label" in disabled


def _breathe_ids(reference: Reference, app: Sphinx) -> tuple[str, ...]:
    """Return the Doxygen ids that a reference from Breathe may stand for, unless they are the project's own."""
    label = internals.doxygen_id_from_breathe(reference.node)
    if label is None:
        return ()
    labels = [label]
    if getattr(app.config, "breathe_use_project_refids", False):
        projects = [*app.config.breathe_projects, *app.config.breathe_projects_source]
        labels = [label.removeprefix(project) for project in projects if label.startswith(project)]
    return tuple(id_ for id_ in labels if not _is_projects_own(id_, app))


def _find_for_breathe(lookup: Lookup, finder: Finder) -> Answer:
    for id_ in lookup.doxygen_ids:
        if answer := finder.index.doxygen_ids.find(id_):
            return answer
    return Answer()


def _is_projects_own(id_: str, app: Sphinx) -> bool:
    """Tell whether the project's own XML has this id. It may have a ``util.h`` too, which it does not show."""
    projects = getattr(app.config, "breathe_projects", {})
    folders = [pathlib.Path(app.confdir, folder) for folder in projects.values()]
    folders += pathlib.Path(app.doctreedir).parent.glob("breathe/doxygen/*/xml")  # where Breathe runs Doxygen itself
    return any((folder / f"{id_}.xml").is_file() for folder in folders)


def is_namespace_in_name(reference: Reference, answer: Answer, finder: Finder) -> bool:
    """Tell whether a reference in a signature is a namespace, and only the start of a longer name."""
    if reference.role != _IN_SIGNATURE or not answer.rows or not internals.longer_names(reference.node):
        return False
    return all(row in finder.index.facts.namespaces for row in answer.rows)


def in_site_of_whole_name(reference: Reference, libraries: Libraries) -> Answer:
    """Find a namespace in the site that has the whole name after it. Many libraries have a page for ``std``."""
    finder = libraries.finder
    role = ROLES[_IN_SIGNATURE]
    for name in internals.longer_names(reference.node):
        row = finder.find(name, role, reference.scope, Reach.SCOPES).row
        if row and row not in finder.index.facts.namespaces:
            in_its_site = libraries.owner(row).finder
            return in_its_site.find(reference.text, role, reference.scope, Reach.SCOPES)
    return Answer()


def is_scope_without_page(reference: Reference, finder: Finder) -> bool:
    """Tell whether a reference in a signature is a scope that holds documented things, and has no row."""
    return reference.role == _IN_SIGNATURE and finder.is_scope_without_page(reference.text, reference.scope)
