"""Joining a site's pages, its indexes and TypeDoc's JSON. The pages decide, and the others fill their gaps."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of, file_of, has_anchor, page_of, with_anchor
from inv_builder.core.model import Kind, NamePath, of_kind
from inv_builder.core.report import DEAD, Report
from inv_builder.generators.typedoc.model import declarations
from inv_builder.generators.typedoc.model.declarations import (
    CLASS_MEMBERS,
    TYPED,
    Declaration,
    NamedType,
    as_member,
    fields_of,
    gives_members,
    without_quotes,
)
from inv_builder.generators.typedoc.model.page import PageEntry, ThemePage, as_place, files_of, place_of
from inv_builder.generators.typedoc.model.signatures import ShownType, TypeLink

_MISMATCH = "only in the JSON, whose addresses do not fit the site; --typedoc-version and --router correct them"


class _Occurrence(NamedTuple):
    """A declaration, with what its page shows of it."""

    declaration: Declaration
    entry: PageEntry
    file: str


def overlay(indexed: list[Declaration], pages: Mapping[str, ThemePage], report: Report) -> list[Declaration]:
    """Return the declarations that the pages show, and then those that only an index has."""
    index = _IndexByAddress(indexed)
    occurrences: list[_Occurrence] = []
    for page, scope in _subjects(pages.values(), index):
        occurrences += _occurrences(page, scope, index, report)
    shown = [occurrence.declaration for occurrence in occurrences]
    unshown = list(_unshown(indexed, shown, pages, report))
    links = _LinkTargets(shown + unshown)
    declarations = [links.followed(*occurrence) for occurrence in occurrences] + unshown
    return declarations + list(_spelled_out(occurrences, declarations))


class _IndexByAddress:
    def __init__(self, indexed: list[Declaration]) -> None:
        self._by_place: dict[str, list[Declaration]] = {}
        self._pages: dict[str, str] = {}
        for declaration in indexed:
            self._by_place.setdefault(as_place(declaration.address), []).append(declaration)
            self._pages[file_of(declaration.address)] = page_of(declaration.address)

    def address_of(self, file: str) -> str:
        """Return a file's address as the site spells it, with or without ``index.html``."""
        return self._pages.get(file, file)

    def subject_of(self, file: str) -> NamePath:
        for declaration in self._by_place.get(file, ()):
            if declaration.kind not in CLASS_MEMBERS:
                return declaration.path
        return ()

    def kind_at(self, place: str, name: str) -> Kind | None:
        """Return the kind that an index states, unless that is a re-export, as it calls whatever a plugin has moved."""
        for declaration in self._by_place.get(place, ()):
            if declaration.name == name and declaration.kind is not Kind.RE_EXPORT:
                return declaration.kind
        return None


def _subjects(pages: Iterable[ThemePage], index: _IndexByAddress) -> Iterator[tuple[ThemePage, NamePath]]:
    """Yield each page with its subject's full name. One that no index names must follow the page that lists it."""
    holders: dict[str, NamePath] = {}
    for page in pages:
        path = without_quotes(page.content.path)
        if not page.content.has_breadcrumbs:
            path = index.subject_of(page.file) or holders.get(page.file, ()) + path
        for file in files_of(page.content.listed, page.file):
            holders.setdefault(file, path)
        yield page, path


def _occurrences(page: ThemePage, scope: NamePath, index: _IndexByAddress, report: Report) -> Iterator[_Occurrence]:
    address = index.address_of(page.file)
    if scope:
        kind = index.kind_at(page.file, scope[-1]) or page.content.kind
        if kind is None:
            report.skip("a page that does not show what kind of thing it documents")
            return
        subject = Declaration(scope, kind, address, source=page.content.source)
        yield _Occurrence(subject, PageEntry((), kind, "", type=page.content.type), page.file)
    for entry in page.content.entries:
        own_address = with_anchor(address, entry.anchor)
        declaration = Declaration(scope + entry.path, entry.kind, own_address, entry.is_static)
        if len(entry.path) > 1:
            declaration = as_member(declaration)
        if entry.anchor and entry.kind is not Kind.RE_EXPORT:
            stated = index.kind_at(with_anchor(page.file, entry.anchor), declaration.name)
            declaration = replace(declaration, kind=stated or declaration.kind)
        yield _Occurrence(declaration, entry, page.file)


def _unshown(
    indexed: list[Declaration], shown: list[Declaration], pages: Mapping[str, ThemePage], report: Report
) -> Iterator[Declaration]:
    """Yield what only an index has. On a page that was read, that is the members of object types."""
    names = {(declaration.path, file_of(declaration.address)) for declaration in shown}
    owners = {as_place(declaration.address): declaration.path for declaration in shown}
    for declaration in indexed:
        file = file_of(declaration.address)
        if (declaration.path, file) in names:
            continue
        page = pages.get(file)
        if page is None or page.is_cut:
            yield declaration
            continue
        owner = owners.get(as_place(declaration.address), ())
        if has_anchor(page.anchors, anchor_of(declaration.address)) and _is_within(declaration.path, owner):
            yield declaration
        else:
            report.skip(DEAD)


def _is_within(path: NamePath, scope: NamePath) -> bool:
    return path[: len(scope)] == scope


def _spelled_out(occurrences: list[_Occurrence], known: list[Declaration]) -> Iterator[Declaration]:
    """Yield the members of an object type that only its signature shows."""
    addresses = {declaration.path: declaration.address for declaration in known}
    for owner, entry, _ in occurrences:
        if owner.kind in TYPED:
            yield from fields_of(owner, entry.type.fields, addresses)


class _LinkTargets:
    """What each link on a page leads to."""

    def __init__(self, declarations: list[Declaration]) -> None:
        self._by_place: dict[str, Declaration] = {}
        # A member without an anchor of its own has the address of its owner.
        for declaration in sorted(declarations, key=lambda declaration: declaration.kind in CLASS_MEMBERS):
            if declaration.kind is not Kind.RE_EXPORT:
                self._by_place.setdefault(as_place(declaration.address), declaration)

    def followed(self, declaration: Declaration, entry: PageEntry, file: str) -> Declaration:
        if entry.target and (target := self._at(entry.target, file)):
            return replace(declaration, target=target.path)
        if entry.type.links and declaration.kind in TYPED:
            return replace(declaration, named_types=tuple(self._named_types(entry.type, file)))
        return declaration

    def _named_types(self, type_: ShownType, file: str) -> Iterator[NamedType]:
        for link in type_.links:
            named_type = self._at(link, file)
            if named_type and gives_members(named_type.kind, link.is_typeof):
                yield NamedType(named_type.path, link.is_typeof)

    def _at(self, link: TypeLink, file: str) -> Declaration | None:
        """Return what a link leads to. Its text must fit, since a link to a thing without an address leads anywhere."""
        declaration = self._by_place.get(place_of(link.href, file) or "")
        if declaration and link.text.strip('"').endswith(declaration.name):
            return declaration
        return None


def with_details(
    known: list[Declaration], from_json: list[Declaration], is_dead: Callable[[str], bool], report: Report
) -> list[Declaration]:
    """Add to a site's declarations what only the JSON has: further names, targets, types and static flags."""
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
    declaration: Declaration, from_json: dict[tuple[NamePath, Kind], Declaration], static_flags: dict[str, bool | None]
) -> Declaration:
    if declaration.is_static is None:
        declaration = replace(declaration, is_static=static_flags.get(declaration.address))
    same = from_json.get((declaration.path, declaration.kind))
    if same is None:
        return declaration
    declaration = replace(declaration, target=declaration.target or same.target)
    if declaration.address in static_flags:
        return declaration  # the name alone does not say which twin has which type
    return replace(declaration, named_types=declaration.named_types or same.named_types)


def _static_flags(known: list[Declaration], from_json: list[Declaration]) -> dict[str, bool | None]:
    """Return whether each twin is static, by its address. Both sources number a pair of twins in the same order."""
    json_groups = {group[0].path: group for group in declarations.find_twins(from_json)}
    flags = {}
    for group in declarations.find_twins(known):
        json_group = json_groups.get(group[0].path, ())
        for twin, json_twin in zip(group, json_group, strict=False):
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
            report.skip(_MISMATCH)
        elif (declaration.path, address) not in present:
            yield replace(declaration, address=address)


class _Addresses:
    """Maps the JSON's derived addresses to the site's. They are trusted only as far as the two agree."""

    def __init__(self, known: list[Declaration], from_json: list[Declaration]) -> None:
        site_pages = _pages(known)
        self._pages: dict[str, str] = {}  # the site's, by the JSON's
        for name, page in _pages(from_json).items():
            if name in site_pages:
                self._pages[page] = site_pages[name]
        self._pages_agree = all(derived == real for derived, real in self._pages.items())
        derived: dict[NamePath, set[str]] = {}
        for member in of_kind(from_json, *CLASS_MEMBERS):
            derived.setdefault(member.path, set()).add(anchor_of(member.address))
        self._anchors_agree = True
        for member in of_kind(known, *CLASS_MEMBERS):
            anchor = anchor_of(member.address)
            if anchor and member.path in derived and anchor not in derived[member.path]:
                self._anchors_agree = False

    def on_site(self, declaration: Declaration) -> str | None:
        if declaration.kind is Kind.RE_EXPORT:
            return declaration.address  # it takes the address of its target
        page = page_of(declaration.address)
        anchor = anchor_of(declaration.address)
        if (anchor and not self._anchors_agree) or (page not in self._pages and not self._pages_agree):
            return None
        return with_anchor(self._pages.get(page, page), anchor)


def _pages(declarations: list[Declaration]) -> dict[tuple[NamePath, Kind], str]:
    pages: dict[tuple[NamePath, Kind], str] = {}
    for declaration in declarations:
        if not anchor_of(declaration.address) and declaration.kind not in (*CLASS_MEMBERS, Kind.RE_EXPORT):
            pages[declaration.path, declaration.kind] = declaration.address
    return pages
