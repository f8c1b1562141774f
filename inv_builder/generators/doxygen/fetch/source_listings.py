"""Fetching source listings, where they are all that states a name. They are large, so most sites are spared them."""

from collections.abc import Iterable

from inv_builder.core.addresses import page_of
from inv_builder.core.model import Kind, Path, of_kind
from inv_builder.formats import error_pages
from inv_builder.generators.doxygen.fetch.compound_pages import CompoundCrawl
from inv_builder.generators.doxygen.merge.evidence import Evidence
from inv_builder.generators.doxygen.model import page_tree
from inv_builder.generators.doxygen.model.declarations import Mark
from inv_builder.generators.doxygen.pages import listings
from inv_builder.generators.doxygen.pages.compound import Body

_SAMPLED = 8


class ListingCrawl:
    def __init__(self, crawl: CompoundCrawl, evidence: Evidence) -> None:
        self._crawl = crawl
        self._evidence = evidence
        self._asked: set[str] = set()
        self.known: set[str] = set()  # the listings that the list of files links to

    def read(self, are_scopes_indexed: bool) -> None:
        """Read the listings that the pages read so far call for. The search index states all scopes."""
        pages = self._crawl.pages.values()
        # So does a tag file from 1.9.7 on, which lists a group's members by their full names.
        if not are_scopes_indexed and not any(each.unscoped and each.scope for each in self._evidence.tagged):
            self._evidence.has_hidden_scopes |= self._read_for_scopes([page.bodies[0] for page in pages])
        if self._may_be_c():
            for_structs: set[str] = set()
            for page in pages:
                if page.bodies[0].is_of_class or of_kind(page.bodies[0].compounds, Kind.STRUCT, Kind.UNION):
                    for_structs |= page.listings
            self._read(for_structs)

    def _may_be_c(self) -> bool:
        indexed = [*self._evidence.tagged, *self._evidence.catalogue.by_address.values()]
        return not of_kind(indexed, Kind.CLASS, Kind.NAMESPACE)

    def _read_for_scopes(self, bodies: list[Body]) -> bool:
        """Read them all if the site hides scopes, and tell whether it does. If no class shows that, a sample does."""
        members = [member for body in bodies if not body.is_of_class for member in (*body.listed, *body.unlisted)]
        written = {member.address: member.path for member in members if member.kind is not Kind.MACRO}
        of_classes = [marks for body in bodies if body.is_of_class for marks in body.marks.values()]
        qualified = [Mark.QUALIFIED in marks for marks in of_classes if Mark.DETAILED in marks]
        shows_scopes = any(qualified) or any(len(path) > 1 for path in written.values())
        if shows_scopes or not written:
            return False
        everything = sorted(self.known.union(*(page.listings for page in self._crawl.pages.values())))
        if not self._asked:
            self._read(everything[:: len(everything) // _SAMPLED + 1])
        if qualified or self._reveals_a_scope(written):
            self._read(everything)
            return True
        return False

    def _reveals_a_scope(self, written: dict[str, Path]) -> bool:
        stated = self._evidence.stated
        return any(len(stated[address]) > len(written[address]) for address in stated.keys() & written.keys())

    def _read(self, paths: Iterable[str]) -> None:
        wanted = sorted(set(map(page_of, paths)) - self._asked)
        self._asked.update(wanted)
        root = self._crawl.root
        for document in filter(None, map(root.document, root.looking_ahead(wanted))):
            if not self._crawl.reader.has_own_markup(document.text):
                self._crawl.report.wrong(document.name, "a source listing", error_pages.describe(document.text))
                continue
            self._crawl.report.used("Doxygen source listings")
            tree = page_tree.parse(document, self._crawl.report)
            self._evidence.stated |= dict(listings.names_in_tooltips(tree.root, document.path))
            self._evidence.tags |= dict(listings.tags_of_typedefs(tree.root, document.path))
        root.consistent(wanted)
