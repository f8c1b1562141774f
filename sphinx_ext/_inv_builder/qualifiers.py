"""The scopes of a qualified name in a signature. Sphinx makes a reference of each: ``std``, and ``std::string``."""

from inv_builder.lookup.choice import Answer
from inv_builder.lookup.finder import Finder, Reach
from inv_builder.lookup.roles import ROLES
from sphinx_ext._inv_builder import internals
from sphinx_ext._inv_builder.libraries import Libraries
from sphinx_ext._inv_builder.reference import Reference

_ROLE = "cpp:identifier"


def is_namespace_in_name(reference: Reference, answer: Answer, finder: Finder) -> bool:
    if reference.role != _ROLE or not answer.rows or not internals.longer_names(reference.node):
        return False
    return all(row in finder.index.facts.namespaces for row in answer.rows)


def in_site_of_whole_name(reference: Reference, libraries: Libraries) -> Answer:
    """Many libraries add to ``std``, and each has a page for that."""
    finder = libraries.finder
    for name in internals.longer_names(reference.node):
        row = finder.find(name, ROLES[_ROLE], reference.scope, Reach.SCOPES).row
        if row and row not in finder.index.facts.namespaces:
            return libraries.owner(row).finder.find(reference.text, ROLES[_ROLE], reference.scope, Reach.SCOPES)
    return Answer()


def is_scope_without_page(reference: Reference, finder: Finder) -> bool:
    return reference.role == _ROLE and finder.is_scope_without_page(reference.text, reference.scope)
