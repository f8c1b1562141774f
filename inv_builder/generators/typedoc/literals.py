"""Names as people write them: ``Point.x`` for ``Point.__type.x``, and ``index`` for the module ``"index"``."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import Kind, Path, of_kind
from inv_builder.core.report import DEAD, Report
from inv_builder.generators.typedoc.declaration import LITERAL, TYPED, Declaration


def plainly_named(declarations: Iterable[Declaration], report: Report) -> list[Declaration]:
    return list(_out_of_literals(list(map(_unquoted, declarations)), report))


def _unquoted(declaration: Declaration) -> Declaration:
    if not declaration.path[0].startswith('"'):
        return declaration
    lenders = tuple(lender._replace(path=without_quotes(lender.path)) for lender in declaration.lenders)
    target = without_quotes(declaration.target)
    return declaration._replace(path=without_quotes(declaration.path), target=target, lenders=lenders)


def without_quotes(path: Path) -> Path:
    """Up to 0.19 the name of a module is in quotes."""
    return tuple(name[1:-1] if len(name) > 2 and name[0] == name[-1] == '"' else name for name in path)


def _out_of_literals(declarations: list[Declaration], report: Report) -> Iterator[Declaration]:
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
            if parent and parent.kind is Kind.MODULE and declaration.kind is Kind.PROPERTY:
                report.skip(DEAD)  # a plugin has moved an enum's member here, and no page shows it
                continue
            if parent and parent.kind is Kind.VARIABLE:
                declaration = as_member(declaration)
            yield declaration
            continue
        owner = by_place.get((path[: path.index(LITERAL)], page))
        # Some versions hang a property's literal on its class, and a return type's has no name of its own.
        if owner is None or owner.kind not in TYPED or (LITERAL, LITERAL) in pairwise(path):
            report.skip("a member of a type that has no name")
            continue
        declaration = declaration._replace(path=tuple(name for name in path if name != LITERAL))
        if anchors_are_dead:
            declaration = declaration._replace(address=owner.address)
        yield as_member(declaration)


def as_member(declaration: Declaration) -> Declaration:
    """Old versions call the members of an object variables and functions."""
    if not anchor_of(declaration.address):
        return declaration
    if declaration.kind in (Kind.FUNCTION, Kind.METHOD):
        return declaration._replace(kind=Kind.METHOD)
    return declaration._replace(kind=Kind.PROPERTY)
