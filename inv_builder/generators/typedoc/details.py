"""What TypeDoc's JSON adds to a site or an index. It has every declaration, but only derived addresses."""

from collections import Counter
from collections.abc import Callable, Iterator

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import Kind, Path, of_kind
from inv_builder.core.report import DEAD, Report
from inv_builder.generators.typedoc import twins
from inv_builder.generators.typedoc.declaration import CLASS_MEMBERS, Declaration
from inv_builder.generators.typedoc.page import with_anchor

_MISFIT = "only in the JSON, whose addresses do not fit the site; --typedoc-version and --router correct them"


def with_details(
    known: list[Declaration], from_json: list[Declaration], is_dead: Callable[[str], bool], report: Report
) -> list[Declaration]:
    declarations = list(known)
    for addition in _additions(known, from_json, report):
        if addition.kind is not Kind.RE_EXPORT and is_dead(addition.address):
            report.skip(DEAD)
        else:
            declarations.append(addition)
    by_name = {(declaration.path, declaration.kind): declaration for declaration in from_json}
    static_flags = _static_flags(declarations, from_json)
    return [_completed(declaration, by_name, static_flags) for declaration in declarations]


def _completed(
    declaration: Declaration, from_json: dict[tuple[Path, Kind], Declaration], static_flags: dict[str, bool | None]
) -> Declaration:
    if declaration.is_static is None:
        declaration = declaration._replace(is_static=static_flags.get(declaration.address))
    same = from_json.get((declaration.path, declaration.kind))
    if same is None:
        return declaration
    declaration = declaration._replace(target=declaration.target or same.target)
    if declaration.address in static_flags:
        return declaration  # the name alone does not say which twin has which type
    return declaration._replace(lenders=declaration.lenders or same.lenders)


def _static_flags(known: list[Declaration], from_json: list[Declaration]) -> dict[str, bool | None]:
    """By address. Both sources number a pair of twins in the same order."""
    json_groups = {group[0].path: group for group in twins.find(from_json)}
    flags = {}
    for group in twins.find(known):
        for twin, json_twin in zip(group, json_groups.get(group[0].path, ()), strict=False):
            flags[twin.address] = json_twin.is_static
    return flags


def _additions(known: list[Declaration], from_json: list[Declaration], report: Report) -> Iterator[Declaration]:
    addresses = _Addresses(known, from_json)
    present = {(declaration.path, declaration.address) for declaration in known}
    lacking = Counter(declaration.path for declaration in from_json)
    lacking.subtract(declaration.path for declaration in known)
    for declaration in from_json:
        if lacking[declaration.path] <= 0:
            continue
        address = addresses.on_site(declaration)
        if address is None:
            report.skip(_MISFIT)
        elif (declaration.path, address) not in present:
            yield declaration._replace(address=address)


class _Addresses:
    """Derived addresses are trusted only as far as they agree with those that the site gives."""

    def __init__(self, known: list[Declaration], from_json: list[Declaration]) -> None:
        site_pages = _pages(known)
        self._pages = {page: site_pages[name] for name, page in _pages(from_json).items() if name in site_pages}
        self._pages_agree = all(derived == real for derived, real in self._pages.items())
        derived: dict[Path, set[str]] = {}
        for member in of_kind(from_json, *CLASS_MEMBERS):
            derived.setdefault(member.path, set()).add(anchor_of(member.address))
        shared = [member for member in of_kind(known, *CLASS_MEMBERS) if member.path in derived]
        self._anchors_agree = all(anchor_of(member.address) in {"", *derived[member.path]} for member in shared)

    def on_site(self, declaration: Declaration) -> str | None:
        if declaration.kind is Kind.RE_EXPORT:
            return declaration.address  # it takes the address of its target
        page = page_of(declaration.address)
        anchor = anchor_of(declaration.address)
        if (anchor and not self._anchors_agree) or (page not in self._pages and not self._pages_agree):
            return None
        return with_anchor(self._pages.get(page, page), anchor)


def _pages(declarations: list[Declaration]) -> dict[tuple[Path, Kind], str]:
    pages: dict[tuple[Path, Kind], str] = {}
    for declaration in declarations:
        if not anchor_of(declaration.address) and declaration.kind not in (*CLASS_MEMBERS, Kind.RE_EXPORT):
            pages[declaration.path, declaration.kind] = declaration.address
    return pages
