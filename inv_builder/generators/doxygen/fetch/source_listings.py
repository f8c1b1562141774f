"""Fetching source listings, where they are all that states a name. They are large, so most sites are spared them."""

from collections.abc import Iterable

from inv_builder.core.addresses import page_of
from inv_builder.core.model import Kind, NamePath, of_kind
from inv_builder.generators.doxygen.fetch.compound_pages import CompoundCrawl
from inv_builder.generators.doxygen.merge.evidence import Evidence
from inv_builder.generators.doxygen.model import page_tree
from inv_builder.generators.doxygen.model.declarations import Mark, Marks
from inv_builder.generators.doxygen.pages import listings
from inv_builder.generators.doxygen.pages.compound import Body
from inv_builder.sources.base import Document

_SAMPLED = 8


class ListingCrawl:
    """Fetches source listings, and adds the names that they state to the evidence."""

    def __init__(self, crawl: CompoundCrawl, evidence: Evidence) -> None:
        self._crawl = crawl
        self._evidence = evidence
        self._asked: set[str] = set()
        self.known: set[str] = set()  # the listings that the list of files links to

    def read(self, are_scopes_indexed: bool) -> None:
        """Read the listings that the pages read so far call for. The search index states all scopes."""
        pages = self._crawl.pages.values()
        # So does a tag file from 1.9.7 on, which lists a group's members by their full names.
        are_scopes_tagged = any(member.unscoped and member.scope for member in self._evidence.tagged)
        if not are_scopes_indexed and not are_scopes_tagged:
            bodies = [page.bodies[0] for page in pages]
            self._evidence.has_hidden_scopes |= self._read_for_scopes(bodies)
        if self._may_be_c():
            for_structs: set[str] = set()
            for page in pages:
                body = page.bodies[0]
                if body.is_of_class or of_kind(body.compounds, Kind.STRUCT, Kind.UNION):
                    for_structs |= page.listings
            self._read(for_structs)

    def _may_be_c(self) -> bool:
        return not of_kind(self._evidence.as_read(), Kind.CLASS, Kind.NAMESPACE)

    def _read_for_scopes(self, bodies: list[Body]) -> bool:
        """Read them all if the site hides scopes, and tell whether it does. If no class shows that, a sample does."""
        written = _names_outside_classes(bodies)
        blocks = _blocks_in_classes(bodies)
        shows_scopes = any(Mark.QUALIFIED in marks for marks in blocks)
        if shows_scopes or not written or max(map(len, written.values())) > 1:
            return False
        all_listings = set(self.known)
        for page in self._crawl.pages.values():
            all_listings |= page.listings
        if not self._asked:
            step = len(all_listings) // _SAMPLED + 1
            self._read(sorted(all_listings)[::step])
        if blocks or self._reveals_a_scope(written):
            self._read(all_listings)
            return True
        return False

    def _reveals_a_scope(self, written: dict[str, NamePath]) -> bool:
        for address, name in written.items():
            stated = self._evidence.stated.get(address, ())
            if len(stated) > len(name):
                return True
        return False

    def _read(self, paths: Iterable[str]) -> None:
        wanted = sorted(set(map(page_of, paths)) - self._asked)
        self._asked.update(wanted)
        root = self._crawl.root
        for document in filter(None, map(root.document, root.looking_ahead(wanted))):
            with self._crawl.report.reading_index(document.name):
                self._read_listing(document)
        root.consistent(wanted)

    def _read_listing(self, document: Document) -> None:
        report, reader = self._crawl.report, self._crawl.reader
        if not reader.has_own_markup(document.text):
            report.wrong(document.name, "a source listing", *reader.as_foreign(document.text))
            return
        report.used("Doxygen source listings")
        tree = page_tree.parse(document, report)
        self._evidence.stated |= dict(listings.names_in_tooltips(tree.root, document.path))
        self._evidence.tags |= dict(listings.tags_of_typedefs(tree.root, document.path))


def _names_outside_classes(bodies: list[Body]) -> dict[str, NamePath]:
    """Return the names that the pages of files, groups and namespaces write, by their addresses."""
    names = {}
    for body in bodies:
        if body.is_of_class:
            continue
        for member in (*body.listed, *body.unlisted):
            if member.kind is not Kind.MACRO:
                names[member.address] = member.path
    return names


def _blocks_in_classes(bodies: list[Body]) -> list[Marks]:
    """Return the marks of each member that has a block on the page of a class."""
    blocks = []
    for body in bodies:
        if body.is_of_class:
            blocks += [marks for marks in body.marks.values() if Mark.DETAILED in marks]
    return blocks
