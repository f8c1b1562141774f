"""What a reference may not mean, though the lookup finds it."""

import builtins
from collections.abc import Callable

from inv_builder.core.model import Row
from inv_builder.lookup.choice import Answer, Way
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.query import path_of
from inv_builder.lookup.roles import ROLES
from inv_builder.spelling.names import ends_with, without_parameters
from sphinx_ext._inv_builder import own_classes
from sphinx_ext._inv_builder.globals import C_AND_CPP, JAVASCRIPT
from sphinx_ext._inv_builder.reference import Reference


def sure_part(answer: Answer, reference: Reference, finder: Finder, has_tails: Callable[[Row], bool]) -> Answer:
    name = without_parameters(reference.text)
    if reference.role.startswith("c:"):
        answer = answer.only(_is_visible_from_c)
    if answer.way is Way.TAIL:
        answer = answer.only(has_tails)
    if reference.entry is None:  # else the author has said whose name it is
        answer = _without_namesakes_of_globals(answer, name, reference.role)

    if not answer or not name.isidentifier() or not any(map(finder.is_member, answer.all_rows)):
        return answer
    if reference.is_in_default_role and name == reference.text:
        return Answer()
    if answer.way is Way.TAIL and not reference.is_external:
        bases = own_classes.bases_around(reference)
        if bases is not None:
            return _inherited(reference, bases, finder)
    return answer


def _is_visible_from_c(row: Row) -> bool:
    return row.domain == "c" or "::" not in without_parameters(row.name)


def _without_namesakes_of_globals(answer: Answer, name: str, role: str) -> Answer:
    if name in C_AND_CPP and answer.way in (Way.TAIL, Way.OPEN_SCOPE):
        answer = answer.only(lambda row: row.name.startswith("std::"))
    if answer.way is not Way.TAIL:
        return answer
    if role.startswith("py:") and hasattr(builtins, name):
        return Answer()
    if path_of(name, "js")[0] in JAVASCRIPT:
        return answer.only(lambda row: row.domain != "js")
    return answer


def _inherited(reference: Reference, bases: list[str], finder: Finder) -> Answer:
    """The member of the nearest base that has one."""
    role = ROLES[reference.role]
    for base in bases:
        if answer := finder.find(f"{base}.{reference.text}", role, reference.scope):
            return answer
    return Answer()


def is_indirect(answer: Answer, reference: Reference) -> bool:
    """Whether the rows were reached only by another spelling, or through a TypeScript type or package."""
    if answer.way is Way.BINDING:
        return True
    written = path_of(without_parameters(reference.text), "js")
    return all(row.domain == "js" and not ends_with(path_of(row.name, "js"), written) for row in answer.all_rows)
