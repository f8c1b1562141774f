"""The pages' declarations, and the indexes' where no page speaks."""

from collections.abc import Iterable, Iterator, Mapping

from inv_builder.core.addresses import anchor_of, file_of, has_anchor, page_of
from inv_builder.core.model import Kind, Path
from inv_builder.core.report import DEAD, Report
from inv_builder.generators.typedoc.declaration import CLASS_MEMBERS, OBJECTS, TYPED, Declaration, Lender, can_lend
from inv_builder.generators.typedoc.literals import as_member, without_quotes
from inv_builder.generators.typedoc.page import Entry, Page, as_place, files_of, place_of, with_anchor
from inv_builder.generators.typedoc.signatures import Link, Type

_Sighting = tuple[Declaration, Entry, str]  # with what its page shows, and that page's file


def overlay(indexed: list[Declaration], pages: Mapping[str, Page], report: Report) -> list[Declaration]:
    index = _Index(indexed)
    sightings: list[_Sighting] = []
    for page, scope in _subjects(pages.values(), index):
        sightings += _sightings(page, scope, index, report)
    shown = [declaration for declaration, _, _ in sightings]
    unshown = list(_unshown(indexed, shown, pages, report))
    links = _Links(shown + unshown)
    declarations = [links.followed(*sighting) for sighting in sightings] + unshown
    return declarations + list(_spelled_out(sightings, declarations))


class _Index:
    def __init__(self, indexed: list[Declaration]) -> None:
        self._by_place: dict[str, list[Declaration]] = {}
        self._pages: dict[str, str] = {}
        for declaration in indexed:
            self._by_place.setdefault(as_place(declaration.address), []).append(declaration)
            self._pages[file_of(declaration.address)] = page_of(declaration.address)

    def address_of(self, file: str) -> str:
        """As the site spells it, with or without ``index.html``."""
        return self._pages.get(file, file)

    def subject_of(self, file: str) -> Path:
        for declaration in self._by_place.get(file, ()):
            if declaration.kind not in CLASS_MEMBERS:
                return declaration.path
        return ()

    def kind_at(self, place: str, name: str) -> Kind | None:
        """An index states each kind, in any language. But it calls what a plugin moved a re-export."""
        for declaration in self._by_place.get(place, ()):
            if declaration.name == name and declaration.kind is not Kind.RE_EXPORT:
                return declaration.kind
        return None


def _subjects(pages: Iterable[Page], index: _Index) -> Iterator[tuple[Page, Path]]:
    """Each page with the full name of its subject. One that no index names comes after the page that lists it."""
    holders: dict[str, Path] = {}
    for page in pages:
        path = without_quotes(page.content.path)
        if not page.content.has_breadcrumbs:
            path = index.subject_of(page.file) or holders.get(page.file, ()) + path
        for file in files_of(page.content.listed, page.file):
            holders.setdefault(file, path)
        yield page, path


def _sightings(page: Page, scope: Path, index: _Index, report: Report) -> Iterator[_Sighting]:
    address = index.address_of(page.file)
    if scope:
        kind = index.kind_at(page.file, scope[-1]) or page.content.kind
        if kind is None:
            report.skip("a page that does not show what kind of thing it documents")
            return
        yield Declaration(scope, kind, address), Entry((), kind, "", type=page.content.type), page.file
    for entry in page.content.entries:
        declaration = Declaration(scope + entry.path, entry.kind, with_anchor(address, entry.anchor), entry.is_static)
        if len(entry.path) > 1:
            declaration = as_member(declaration)
        if entry.anchor and entry.kind is not Kind.RE_EXPORT:
            stated = index.kind_at(with_anchor(page.file, entry.anchor), declaration.name)
            declaration = declaration._replace(kind=stated or declaration.kind)
        yield declaration, entry, page.file


def _unshown(
    indexed: list[Declaration], shown: list[Declaration], pages: Mapping[str, Page], report: Report
) -> Iterator[Declaration]:
    """What an index adds. On a page that was read, that is the members of object types, at their owner's address."""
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


def _is_within(path: Path, scope: Path) -> bool:
    return path[: len(scope)] == scope


def _spelled_out(sightings: list[_Sighting], known: list[Declaration]) -> Iterator[Declaration]:
    """The members of an object type that only its signature shows."""
    paths = {declaration.path for declaration in known}
    for owner, entry, _ in sightings:
        if owner.kind in OBJECTS:
            for name, kind in entry.type.fields:
                if (*owner.path, name) not in paths:
                    yield Declaration((*owner.path, name), kind, owner.address)


class _Links:
    """What each link on a page leads to."""

    def __init__(self, declarations: list[Declaration]) -> None:
        self._by_place: dict[str, Declaration] = {}
        # A member without an anchor of its own has the address of its owner.
        for declaration in sorted(declarations, key=lambda declaration: declaration.kind in CLASS_MEMBERS):
            if declaration.kind is not Kind.RE_EXPORT:
                self._by_place.setdefault(as_place(declaration.address), declaration)

    def followed(self, declaration: Declaration, entry: Entry, file: str) -> Declaration:
        if entry.target and (target := self._at(entry.target, file)):
            return declaration._replace(target=target.path)
        if entry.type.links and declaration.kind in TYPED:
            return declaration._replace(lenders=tuple(self._lenders(entry.type, file)))
        return declaration

    def _lenders(self, type_: Type, file: str) -> Iterator[Lender]:
        for link in type_.links:
            lender = self._at(link, file)
            if lender and can_lend(lender.kind, link.is_typeof):
                yield Lender(lender.path, link.is_typeof)

    def _at(self, link: Link, file: str) -> Declaration | None:
        """A link to something that has no address leads to its own page, and only its text shows that."""
        declaration = self._by_place.get(place_of(link.href, file) or "")
        if declaration and link.text.strip('"').endswith(declaration.name):
            return declaration
        return None
