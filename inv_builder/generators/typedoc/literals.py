"""The members of object types, under the name of what has the type: ``Point.x`` for ``Point.__type.x``."""

from collections.abc import Iterator
from itertools import pairwise

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import Kind, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.typedoc.declaration import LITERAL, Declaration

_OWNERS = (Kind.TYPEDEF, Kind.VARIABLE, Kind.PROPERTY)


def out_of_literals(declarations: list[Declaration], report: Report) -> Iterator[Declaration]:
    # The versions that index a literal itself write no anchor for anything in one.
    anchors_are_dead = bool(of_kind(declarations, Kind.LITERAL))
    by_place = {(each.path, page_of(each.address)): each for each in declarations}
    for declaration in declarations:
        path = declaration.path
        page = page_of(declaration.address)
        if declaration.kind is Kind.LITERAL or declaration.name == LITERAL:
            continue
        if LITERAL not in path:
            parent = by_place.get((path[:-1], page))
            if parent and parent.kind is Kind.VARIABLE:
                declaration = _as_member(declaration)
            yield declaration
            continue
        owner = by_place.get((path[: path.index(LITERAL)], page))
        # Some versions hang a property's literal on its class, and a return type's has no name of its own.
        if owner is None or owner.kind not in _OWNERS or (LITERAL, LITERAL) in pairwise(path):
            report.skip("a member of a type that has no name")
            continue
        declaration = declaration._replace(path=tuple(name for name in path if name != LITERAL))
        if anchors_are_dead:
            declaration = declaration._replace(address=owner.address)
        yield _as_member(declaration)


def _as_member(declaration: Declaration) -> Declaration:
    """Old versions call the members of an object variables and functions."""
    if not anchor_of(declaration.address):
        return declaration
    if declaration.kind in (Kind.FUNCTION, Kind.METHOD):
        return declaration._replace(kind=Kind.METHOD)
    return declaration._replace(kind=Kind.PROPERTY)
