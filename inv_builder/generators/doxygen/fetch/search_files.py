"""Fetching a site's search index. The files of "all" hold every hit; the others are asked only for unknown kinds."""

from collections.abc import Iterable

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.errors import MissingIndexError
from inv_builder.core.model import MEMBERS, Kind
from inv_builder.core.report import Report
from inv_builder.formats import error_pages
from inv_builder.generators.doxygen.indexes import search, search_data
from inv_builder.generators.doxygen.merge.catalogue import Catalogue
from inv_builder.generators.doxygen.model import anchors, page_names
from inv_builder.generators.doxygen.model.mentions import IndexContext
from inv_builder.sources.base import Document, Source


class SearchCrawl:
    def __init__(self, root: Source, optional_files: Source, catalogue: Catalogue, report: Report) -> None:
        self._root = root
        self._optional_files = optional_files
        self._catalogue = catalogue
        self._report = report
        self._context = catalogue.context(report)
        self._stems = _file_names(optional_files)  # by category, and then by letter
        self._extension = ".js"
        self._unknown: dict[str, set[str]] = {}  # for each letter, the addresses whose kind is still open
        self.addresses: set[str] = set()
        self.faults: list[MissingIndexError] = []  # only notes if all pages are read
        root.prefetch(self._paths("all"))  # so that they arrive while the lists are read

    def is_announced(self) -> bool:
        return bool(self._stems)

    def read(self, page_extension: str) -> bool:
        """Read the index into the catalogue, and tell whether the site has its data files."""
        documents = self._fetch_all(page_extension)
        if not documents:
            self._report.note("the site's search index has no data files")
            return False
        self._report.used(search.READER.title)
        hits = []
        for path, letter in self._paths("all").items():
            if path not in documents:
                self.faults.append(MissingIndexError(self._root.name(path), "the search index"))
                continue
            self._check(documents[path])
            found = list(search.read(documents[path], self._context))
            self._unknown[letter] = {self._catalogue.spelling_of(mention.address) for mention in found}
            hits += found
        self.addresses = set().union(*self._unknown.values())
        self._catalogue.add(hits)
        self._tell_enums_by_their_values()
        return True

    def read_kinds_of_compounds(self, are_files_listed: bool) -> None:
        """Settle the kinds that are still open among the things that have pages."""
        for letter, addresses in self._unknown.items():
            self._unknown[letter] = {address for address in addresses if self._is_open(address, are_files_listed)}
        self._root.consistent(path for category in search.CATEGORIES for path in self._paths(category))
        for category, kind in search.CATEGORIES.items():
            if kind not in MEMBERS:
                self._ask(category)

    def read_kinds_of_members(self) -> None:
        """Settle the members' kinds, which is needed only where their pages are not read."""
        were_whole = [self._ask(category) for category, kind in search.CATEGORIES.items() if kind in MEMBERS]
        if all(were_whole):  # else the member's own page must tell
            self._tell_grouped_macros()

    def files_with(self, names: Iterable[str]) -> list[str]:
        """Return the files of the category "all" whose letter starts one of these names."""
        initials = {name[:1].lower() for name in names}
        return [path for path, letter in self._paths("all").items() if letter in initials]

    def files_without(self, names: Iterable[str]) -> set[str]:
        return self._paths("all").keys() - self.files_with(names)

    def _check(self, document: Document) -> None:
        if not search_data.starts_like_one(document.text):
            self._report.wrong(document.name, "Doxygen's search data", error_pages.describe(document.text))

    def _paths(self, category: str) -> dict[str, str]:
        """Return each file of a category, with its letter."""
        return {stem + self._extension: letter for letter, stem in self._stems.get(category, {}).items()}

    def _fetch_all(self, page_extension: str) -> dict[str, Document]:
        for extension, folder in (
            (".js", self._root),
            (page_extension, self._optional_files),
        ):  # the oldest sites have pages
            self._extension = extension
            documents = {document.path: document for document in folder.documents(self._paths("all"))}
            if any(search.READER.recognises(document.text) for document in documents.values()):
                return documents
        return {}

    def _is_member(self, address: str) -> bool:
        return self._catalogue.by_address[address].kind is Kind.MEMBER

    def _open_members(self) -> list[str]:
        return [address for addresses in self._unknown.values() for address in addresses if self._is_member(address)]

    def _tell_enums_by_their_values(self) -> None:
        enums = {(page_of(address), anchors.enum_hash(anchor_of(address))) for address in self._catalogue.by_address}
        for address in self._open_members():
            if (page_of(address), anchors.hash_of(address)) in enums:
                self._catalogue.set_kind(address, Kind.ENUM)

    def _tell_grouped_macros(self) -> None:
        """Mark the grouped members whose kind is still open as macros.

        No other kind is missing from all the categories.
        """
        for address in self._open_members():
            if anchors.is_grouped(anchor_of(address)):
                self._catalogue.set_kind(address, Kind.MACRO)

    def _is_open(self, address: str, are_files_listed: bool) -> bool:
        kind = self._catalogue.by_address[address].kind
        if kind is not Kind.PAGE:
            return kind is Kind.MEMBER
        stem = page_names.stem_of(address)
        may_be_compound = not page_names.is_spelled_out(stem) or page_names.kind_by_prefix(stem) is not None
        return may_be_compound or not are_files_listed

    def _ask(self, category: str) -> bool:
        """Read the category's files for the letters that need it. Whether they were all there."""
        kind = search.CATEGORIES[category]
        wants_members = kind in MEMBERS
        letters = {}
        for path, letter in self._paths(category).items():
            if any(self._is_member(address) == wants_members for address in self._unknown.get(letter, ())):
                letters[path] = letter
        for document in self._root.documents(letters):
            self._check(document)
            unknown = self._unknown[letters.pop(document.path)]
            told = set(map(self._catalogue.spelling_of, search.addresses_in(document, self._context))) & unknown
            unknown -= told
            if wants_members:
                for address in told:
                    self._catalogue.set_kind(address, kind)
            else:
                hits = search.read(
                    document, IndexContext(self._report.scratch())
                )  # its skips have been counted in "all"
                self._catalogue.add(hit for hit in hits if self._catalogue.spelling_of(hit.address) in told)
        return not letters


def _file_names(root: Source) -> dict[str, dict[str, str]]:
    for path in (search_data.TABLES, "search/search.js"):
        if names := search_data.file_names(root.text(path) or ""):
            return names
    return {}
