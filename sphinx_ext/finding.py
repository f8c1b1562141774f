"""Looking a reference up, by the rules of its role and of the place where it stands."""

import builtins
from typing import NamedTuple

from sphinx.environment import BuildEnvironment

from inv_builder.lookup.choice import Answer
from inv_builder.lookup.doxylink import DoxylinkFinder
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.roles import ROLES
from inv_builder.spelling.names import without_parameters
from sphinx_ext.reference import Reference


class Finding(NamedTuple):
    reference: Reference  # as it turned out to be meant
    answer: Answer


def find(reference: Reference, finder: Finder, env: BuildEnvironment) -> Finding:
    disabled = [] if reference.is_external else env.config.intersphinx_disabled_reftypes
    domain = reference.role.partition(":")[0]
    if "*" in disabled or f"{domain}:*" in disabled:
        return Finding(reference, Answer())
    if reference.role not in ROLES:
        types = [type_ for type_ in _types_for_role(reference, env) if type_ not in disabled]
        return Finding(reference, finder.find_other(reference.text, types))

    role = ROLES[reference.role]
    if reference.role == "js:func" and reference.is_in_signature:
        role = ROLES["js:class"]  # older versions of Sphinx look a field's type up as a function
    if _may_be_destructor(reference):
        destructor = reference._replace(text=f"~{reference.text}", is_shortened=False)
        if answer := finder.find(destructor.text, role, reference.scope):
            return Finding(destructor, answer)
    return Finding(reference, finder.find(reference.text, role, reference.scope, _may_be_tail(reference)))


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


def _may_be_tail(reference: Reference) -> bool:
    if reference.is_in_signature:
        return False
    is_built_in = reference.role.startswith("py:") and hasattr(builtins, without_parameters(reference.text))
    return not is_built_in or reference.entry is not None
