"""Reading a Doxygen site that has no tag file: which files to ask for, and in what order.

There is no listing and each file may cost a request. So the lists of compounds come first, then the search index or
else the lists of members, and a compound's own page only to settle what they leave open.
"""

import re
from collections.abc import Iterable, Iterator

from inv_builder.addresses import anchor_of, page_of
from inv_builder.errors import InvBuilderError
from inv_builder.model import MEMBERS, RECORDS, Kind, Symbol
from inv_builder.readers.base import Context, Document
from inv_builder.readers.doxygen import (
    compound_lists,
    compound_page,
    member_lists,
    navtree,
    open_questions,
    pages,
    search,
)
from inv_builder.readers.doxygen.sightings import Sightings
from inv_builder.report import Report
from inv_builder.sources.base import Source

# Each family of member lists, with the compounds whose members it holds and the suffixes that it can have.
_FAMILIES = {
    "functions": (RECORDS, ["func", "vars", "type", "enum", "eval", "rela", "prop", "evnt"]),
    "namespacemembers": ({Kind.NAMESPACE}, ["func", "vars", "type", "enum", "eval"]),
    "globals": ({Kind.FILE}, ["func", "vars", "type", "enum", "eval", "defs"]),
}
_FEW_CLASSES = 500  # where no page shows the hierarchy, this many pages are worth reading for base classes


class Site:
    def __init__(self, source: Source, extension: str, seen: Sightings, report: Report) -> None:
        self._source = source
        self._extension = extension
        self._seen = seen
        self._report = report
        self._context = Context(report, seen.scopes, seen.by_address)
        self._lists_read: set[str] = set()
        self._tree_members: list[Symbol] = []

    def read(self, needs_bases: bool) -> None:
        self._source.prefetch(stem + self._extension for stem in compound_lists.LISTS)
        search_files = self._search_files()
        self._read_compound_lists()
        self._read_navtree(with_members=not search_files)
        has_search = bool(search_files) and self._read_search(search_files)
        unlisted = set() if has_search else self._read_member_lists()
        wanted = unlisted - {Kind.CLASS}  # a class has a short list of its members
        if "hierarchy" not in self._lists_read:
            kinds = [symbol.kind for symbol in self._seen.by_address.values() if symbol.kind in RECORDS]
            if needs_bases or (Kind.CLASS in kinds and len(kinds) <= _FEW_CLASSES):
                wanted |= RECORDS
            elif Kind.CLASS in kinds:
                self._report.note("the site has no class hierarchy; --inherited reads base classes from every class")
        self._read_front_page()
        missing = open_questions.settle(
            self._source, self._seen, self._context, open_questions.Gaps(wanted, Kind.CLASS in unlisted, has_search)
        )
        if missing:
            self._seen.add(symbol for symbol in self._tree_members if page_of(symbol.address) in missing)
            self._report.warn(
                f"{self._source.name(min(missing))}: missing, though the site's indexes name it ({len(missing):,} such "
                "in all), so kinds or overloads may be lost. Restore the pages, or leave their rows out with --verify."
            )

    def _documents(self, paths: Iterable[str]) -> Iterator[Document]:
        """Those of the files that exist."""
        paths = list(paths)
        self._source.prefetch(paths)
        for path in paths:
            if (text := self._source.text(path)) is not None:
                yield Document(text, path, self._source.name(path))

    def _missing(self, path: str, index: str) -> InvBuilderError:
        return InvBuilderError(
            f"{self._source.name(path)}: missing, though {index} names it, and no other index covers it. "
            "Restore the file, or convert the project's tag file."
        )

    def _read_front_page(self) -> None:
        for page in self._documents(["index" + self._extension]):
            if title := compound_page.title_of(page.text):
                self._seen.add([pages.label(Kind.PAGE, page.path, title)])

    def _read_compound_lists(self) -> None:
        for document in self._documents(stem + self._extension for stem in compound_lists.LISTS):
            if compound_lists.READER.recognises(document.text):  # else a page of the project's own by that name
                self._report.used(compound_lists.READER.title)
                self._lists_read.add(pages.stem_of(document.path))
                self._seen.add(compound_lists.read(document, self._context))

    def _read_navtree(self, with_members: bool) -> None:
        """Its pages and sections, and the compounds that no list gave. Its members are a last resort: some are dead."""
        roots = (root for path in ("navtreedata.js", "navtree.js") for root in self._documents([path]))
        root = next((root for root in roots if re.search(r"\bNAVTREE\s*=", root.text)), None)
        if root is None:
            return
        self._report.used(navtree.READER.title)
        listed = set(self._seen.by_address)
        asked = {root.path}
        found = list(navtree.walk(root, self._context, navtree.Place(navtree.Branch.PAGES)))
        while found:
            symbols = [item for item in found if isinstance(item, Symbol)]
            self._tree_members += [s for s in symbols if s.kind in MEMBERS and anchor_of(s.address)]
            self._seen.add(s for s in symbols if s.kind not in MEMBERS or not anchor_of(s.address))
            scripts = {
                item.path: item
                for item in reversed(found)
                if isinstance(item, navtree.Script)
                and item.path not in asked
                and self._is_worth_reading(item, listed, with_members)
            }
            asked |= scripts.keys()
            found = []
            for document in self._documents(sorted(scripts)):
                found += navtree.walk(document, self._context, scripts.pop(document.path).place)
            for path, script in scripts.items():
                if script.place.parent is None and pages.stem_of(script.page) not in self._lists_read and with_members:
                    raise self._missing(path, "the navigation tree")
                self._report.skip("a script that the navigation tree names is missing")

    def _is_worth_reading(self, script: navtree.Script, listed: set[str], with_members: bool) -> bool:
        branch, parent = script.place
        if branch is navtree.Branch.LETTERS:
            return False
        if parent is None:
            is_listed = pages.stem_of(script.page) in self._lists_read
            return branch in (navtree.Branch.PAGES, navtree.Branch.GROUPS) or not is_listed
        if parent.kind is Kind.PAGE or parent.kind is Kind.SECTION:
            return True
        return script.page not in listed and (with_members or parent.kind is Kind.GROUP)

    def _search_files(self) -> dict[str, dict[str, str]]:
        for path in ("search/searchdata.js", "search/search.js"):
            if files := search.file_names(self._source.text(path) or ""):
                # Sent now, so that they arrive while the lists are read. Nearly all of these will be needed.
                for category in ("all", "functions", "variables"):
                    self._source.prefetch(f"{stem}.js" for stem in files.get(category, {}).values())
                return files
        return {}

    def _read_search(self, files: dict[str, dict[str, str]]) -> bool:
        """The files of "all" hold every hit. The other categories are asked only for kinds that are still unknown."""
        everything = files.get("all", {})
        for extension in (".js", self._extension):
            found = {d.path: d for d in self._documents(stem + extension for stem in everything.values())}
            if any(search.READER.recognises(document.text) for document in found.values()):
                break
        else:
            self._report.note("the site's search index has no data files")
            return False
        self._report.used(search.READER.title)
        hits = {}
        for letter, stem in everything.items():
            if stem + extension not in found:
                raise self._missing(stem + extension, "the search index")
            hits[letter] = list(search.read(found[stem + extension], self._context))
        self._seen.add(hit for letter in hits.values() for hit in letter)
        self._ask_categories(files, extension, self._unknown_kinds(hits))
        return True

    def _unknown_kinds(self, hits: dict[str, list[Symbol]]) -> dict[str, set[str]]:
        """For each letter, the addresses whose kind their shape does not tell."""
        by_address = self._seen.by_address
        enums = {(page_of(address), pages.enum_hash(anchor_of(address))) for address in by_address}
        unknown: dict[str, set[str]] = {}
        for letter, symbols in hits.items():
            for address in (symbol.address for symbol in symbols):
                symbol = by_address[address]
                if symbol.kind is Kind.MEMBER and (page_of(address), address[-32:]) in enums:
                    by_address[address] = symbol._replace(kind=Kind.ENUM)
                elif symbol.kind is Kind.MEMBER or (symbol.kind is Kind.PAGE and self._may_be_compound(address)):
                    unknown.setdefault(letter, set()).add(address)
        return unknown

    def _may_be_compound(self, address: str) -> bool:
        stem = pages.stem_of(address)
        return not pages.is_spelled_out(stem) or bool(pages.kind_by_prefix(stem)) or "files" not in self._lists_read

    def _ask_categories(self, files: dict[str, dict[str, str]], extension: str, unknown: dict[str, set[str]]) -> None:
        by_address = self._seen.by_address
        is_complete = True
        for category, kind in search.CATEGORIES.items():
            is_member = kind in MEMBERS
            letters = {
                stem + extension: letter
                for letter, stem in files.get(category, {}).items()
                if any((by_address[address].kind is Kind.MEMBER) == is_member for address in unknown.get(letter, ()))
            }
            for document in self._documents(letters):
                open_addresses = unknown[letters.pop(document.path)]
                told = search.addresses_in(document, self._context) & open_addresses
                open_addresses -= told
                if is_member:
                    by_address.update((address, by_address[address]._replace(kind=kind)) for address in told)
                else:
                    self._seen.add(s for s in search.read(document, Context(Report())) if s.address in told)
            is_complete &= not letters
        for address in (address for letter in unknown.values() for address in letter):
            # Only a grouped macro is in no category. Were a file missing, the member's page must tell.
            if is_complete and anchor_of(address).startswith("g") and by_address[address].kind is Kind.MEMBER:
                by_address[address] = by_address[address]._replace(kind=Kind.MACRO)

    def _read_member_lists(self) -> set[Kind]:
        """Returns the kinds of compound whose members no list holds."""
        # A grouped global is in no list if its file is undocumented, and a listed concept may have no page.
        unlisted = {Kind.GROUP, Kind.ENUM, Kind.CONCEPT}
        menus = "".join(self._source.text(path) or "" for path in ("menudata.js", "navtreedata.js"))
        for family, (compounds, suffixes) in _FAMILIES.items():
            if not self._read_family([f"{family}_{suffix}" for suffix in suffixes], menus):
                unlisted |= compounds
        return unlisted

    def _read_family(self, stems: list[str], menus: str) -> bool:
        """Whether the lists exist and were all read."""
        firsts = list(self._documents(stem + self._extension for stem in stems))
        menus += "".join(document.text.partition('class="contents"')[0] for document in firsts)
        is_whole = bool(firsts)
        for document in firsts:
            stem = pages.stem_of(document.path)
            if stem + "_" not in menus and document.text.count('id="index_') == 1:
                # One letter and no link to the next: only the side bar can name the rest.
                script = self._source.text(stem + ".js") or ""
                is_whole &= bool(script) or f'"{document.path}#' in menus
                menus += script
        named = re.findall(rf'"((?:{"|".join(stems)})(?:_[^"#/]+)?{re.escape(self._extension)})[#"]', menus)
        others = set(named) - {document.path for document in firsts}
        for document in (*firsts, *self._documents(sorted(others))):
            self._report.used(member_lists.READER.title)
            self._seen.add(member_lists.read(document, self._context))
            others.discard(document.path)
            is_whole &= not member_lists.is_overwritten(document)
        return is_whole and not others
