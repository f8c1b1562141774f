"""Fetching a site's search index. The files of "all" hold every hit; the others are asked only for unknown kinds."""

from collections.abc import Iterable
from itertools import chain

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.errors import InvBuilderError, MissingIndexError
from inv_builder.core.model import MEMBERS, Kind
from inv_builder.core.report import Report
from inv_builder.formats import error_pages
from inv_builder.generators.doxygen.indexes import search, search_data
from inv_builder.generators.doxygen.merge.catalogue import Catalogue
from inv_builder.generators.doxygen.model import anchors, page_names
from inv_builder.generators.doxygen.model.mentions import IndexContext, Mention
from inv_builder.sources.base import Document, Source


class SearchCrawl:
    """Fetches the search box's files, and adds their hits to the catalogue."""

    def __init__(self, root: Source, optional_files: Source, catalogue: Catalogue, report: Report) -> None:
        self._root = root
        self._optional_files = optional_files
        self._catalogue = catalogue
        self._report = report
        self._context = catalogue.context(report)
        self._stems: dict[str, dict[str, str]] = {}  # by category, and then by letter
        with report.reading_index(root.name(search_data.TABLES)):
            self._stems = _file_names(optional_files)
        self._extension = ".js"
        self._unknown: dict[str, set[str]] = {}  # for each letter, the addresses whose kind is still open
        self.addresses: set[str] = set()
        self.faults: list[MissingIndexError] = []  # only notes if all pages are read
        root.prefetch(self._paths("all"))  # so that they arrive while the lists are read

    def is_announced(self) -> bool:
        """Tell whether the site has the tables that name these files."""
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
            found: list[Mention] = []
            with self._report.reading_index(documents[path].name):
                _check(documents[path])
                found += search.read(documents[path], self._context)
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
        for category, kind in search.CATEGORIES.items():
            self._root.consistent(self._paths(category))
            if kind not in MEMBERS:
                self._ask(category)

    def read_kinds_of_members(self) -> None:
        """Settle the members' kinds, which is needed only where their pages are not read."""
        were_whole = True
        for category, kind in search.CATEGORIES.items():
            if kind in MEMBERS:
                were_whole &= self._ask(category)
        if were_whole:  # else the member's own page must tell
            self._tell_grouped_macros()

    def files_by_letter(self) -> dict[str, str]:
        """Return the file of the category "all" for each letter."""
        return {letter: path for path, letter in self._paths("all").items()}

    def files_with(self, names: Iterable[str]) -> list[str]:
        """Return the files of the category "all" whose letter starts one of these names."""
        initials = {name[:1].lower() for name in names}
        return [path for path, letter in self._paths("all").items() if letter in initials]

    def files_without(self, names: Iterable[str]) -> set[str]:
        """Return the files of the category "all" whose letter starts none of these names."""
        return self._paths("all").keys() - self.files_with(names)

    def _paths(self, category: str) -> dict[str, str]:
        """Return each file of a category, with its letter."""
        stems = self._stems.get(category, {})
        return {stem + self._extension: letter for letter, stem in stems.items()}

    def _fetch_all(self, page_extension: str) -> dict[str, Document]:
        as_scripts = (".js", self._root)
        as_pages = (page_extension, self._optional_files)  # on the oldest sites
        for extension, folder in (as_scripts, as_pages):
            self._extension = extension
            documents = {document.path: document for document in folder.documents(self._paths("all"))}
            if any(search.READER.recognises(document.text) for document in documents.values()):
                return documents
        return {}

    def _is_member(self, address: str) -> bool:
        return self._catalogue.by_address[address].kind is Kind.MEMBER

    def _open_members(self) -> list[str]:
        addresses = chain.from_iterable(self._unknown.values())
        return list(filter(self._is_member, addresses))

    def _tell_enums_by_their_values(self) -> None:
        enums = set()
        for address in self._catalogue.by_address:
            page, _, anchor = address.partition("#")
            enums.add((page, anchors.enum_hash(anchor)))
        for address in self._open_members():
            if (page_of(address), anchors.hash_of(address)) in enums:
                self._catalogue.set_kind(address, Kind.ENUM)

    def _tell_grouped_macros(self) -> None:
        """Mark the grouped members whose kind is still open as macros, which alone no category lists."""
        for address in self._open_members():
            if anchors.is_grouped(anchor_of(address)):
                self._catalogue.set_kind(address, Kind.MACRO)

    def _is_open(self, address: str, are_files_listed: bool) -> bool:
        kind = self._catalogue.by_address[address].kind
        if kind is not Kind.PAGE:
            return kind is Kind.MEMBER
        return _may_be_compound(address) or not are_files_listed

    def _may_be(self, kind: Kind, address: str) -> bool:
        """Tell whether an address whose kind is open could be in the category of this kind."""
        if self._is_member(address):
            return kind in MEMBERS
        return kind not in MEMBERS and (kind in (Kind.FILE, Kind.PAGE) or _may_be_compound(address))

    def _ask(self, category: str) -> bool:
        """Read a category's files for the letters that need it. Return whether they were all there."""
        kind = search.CATEGORIES[category]
        letters = {}  # by their files
        for path, letter in self._paths(category).items():
            unknown = self._unknown.get(letter, ())
            if any(self._may_be(kind, address) for address in unknown):
                letters[path] = letter
        for document in self._root.documents(letters):
            with self._report.reading_index(document.name):
                _check(document)
                self._learn_kinds(document, category, letters[document.path])
                del letters[document.path]
        return not letters

    def _learn_kinds(self, document: Document, category: str, letter: str) -> None:
        spelling_of = self._catalogue.spelling_of
        listed = set(map(spelling_of, search.addresses_in(document, self._context)))
        told = listed & self._unknown[letter]
        self._unknown[letter] -= told
        kind = search.CATEGORIES[category]
        if kind in MEMBERS:
            for address in told:
                self._catalogue.set_kind(address, kind)
        else:
            uncounted = IndexContext(self._report.scratch())  # its skips have been counted in "all"
            hits = search.read(document, uncounted)
            self._catalogue.add(hit for hit in hits if spelling_of(hit.address) in told)


def _may_be_compound(address: str) -> bool:
    """Tell whether a page's name allows that it is neither a file's nor an author's."""
    stem = page_names.stem_of(address)
    return not page_names.is_spelled_out(stem) or page_names.kind_by_prefix(stem) is not None


def _check(document: Document) -> None:
    if not search_data.starts_like_one(document.text):
        found = error_pages.describe(document.text)
        raise InvBuilderError(f"{document.name}: holds {found}, and not Doxygen's search data")


def _file_names(root: Source) -> dict[str, dict[str, str]]:
    for path in (search_data.TABLES, "search/search.js"):
        if names := search_data.file_names(root.text(path) or ""):
            return names
    return {}
