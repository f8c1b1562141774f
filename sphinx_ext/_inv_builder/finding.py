"""Looking a reference up, by the rules of its role and of the place where it stands."""

from typing import NamedTuple

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from inv_builder.lookup.choice import Answer
from inv_builder.lookup.doxylink import DoxylinkFinder
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.roles import ROLES, Role
from inv_builder.spelling.names import without_parameters
from sphinx_ext._inv_builder import breathe, guesses, precedence
from sphinx_ext._inv_builder.libraries import Libraries
from sphinx_ext._inv_builder.reference import Reference


class Finding(NamedTuple):
    reference: Reference  # as it turned out to be meant
    answer: Answer


def find(reference: Reference, libraries: Libraries, app: Sphinx) -> Finding:
    finder = libraries.finder_for(reference.entry)
    disabled = [] if reference.is_external else app.config.intersphinx_disabled_reftypes
    domain = reference.role.partition(":")[0]
    if "*" in disabled or f"{domain}:*" in disabled:
        return Finding(reference, Answer())
    if reference.role not in ROLES:
        types = [type_ for type_ in _types_for_role(reference, app.env) if type_ not in disabled]
        answer = finder.find_other(reference.text, types)
        return Finding(reference, answer or breathe.find(reference, finder, app))

    reference, answer = _by_role(reference, _role_of(reference, disabled), finder)
    answer = answer.only(lambda row: row.domain != "std" or not {row.type, "std:*"} & set(disabled))
    return Finding(reference, guesses.sure_part(answer, reference, finder, libraries.has_tails))


def _role_of(reference: Reference, disabled: list[str]) -> Role:
    role = ROLES[reference.role]
    if reference.role == "js:func" and reference.is_in_signature:
        role = ROLES["js:class"]  # older versions of Sphinx look a field's type up as a function
    if reference.role in ("cpp:var", "cpp:member") and precedence.is_in_std(reference.text):
        role = role._replace(tiers=(*role.tiers, ("cpp:class",)))  # cppreference lists std::cout as a class
    return role.without_domains({name.removesuffix(":*") for name in disabled if name.endswith(":*")})


def _by_role(reference: Reference, role: Role, finder: Finder) -> Finding:
    if _may_be_destructor(reference):
        destructor = reference._replace(text=f"~{reference.text}", is_shortened=False)
        if answer := finder.find(destructor.text, role, reference.scope):
            return Finding(destructor, answer)
    return Finding(reference, finder.find(reference.text, role, reference.scope, not reference.is_in_signature))


def find_as_doxylink(reference: Reference, finder: DoxylinkFinder) -> Finding:
    """To doxylink, a leading ``~`` is part of a destructor's name."""
    as_written = reference._replace(text=reference.node["reftarget"], is_shortened=False)
    if answer := finder.find(as_written.text):
        return Finding(as_written, answer)
    return Finding(reference, finder.find(reference.text))


def _types_for_role(reference: Reference, env: BuildEnvironment) -> list[str]:
    """For the roles of a domain without scopes, such as ``:ref:``."""
    domain = reference.node.get("refdomain") or ""
    if domain not in env.domains:
        return []
    types = env.get_domain(domain).objtypes_for_role(reference.node["reftype"]) or []
    return [f"{domain}:{type_}" for type_ in types]


def _may_be_destructor(reference: Reference) -> bool:
    """There is nothing to shorten in ``~Shape``."""
    is_bare = without_parameters(reference.text).isidentifier()
    return reference.is_shortened and reference.role == "cpp:func" and is_bare
