"""The generator for Doxygen's own sites, and for each of their indexes as a file by itself."""

import re
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from inv_builder.core.model import ANY_LABEL, BlindSpot, Description, Holds, NameLists, NamePath, Project, Symbol
from inv_builder.core.options import Options
from inv_builder.core.report import Report, Shortfall
from inv_builder.formats import html
from inv_builder.formats.detection import HEAD_BYTES, root_element
from inv_builder.formats.html import depth_of_assets
from inv_builder.formats.text import gunzip
from inv_builder.generators.doxygen.fetch import detection, tag_files
from inv_builder.generators.doxygen.indexes import tag_file
from inv_builder.generators.doxygen.merge.evidence import Evidence, warn_of_hidden_scopes
from inv_builder.generators.doxygen.model import page_names
from inv_builder.generators.doxygen.model.address_rules import DoxygenAddresses, blind_spot_of
from inv_builder.generators.doxygen.model.member_types import declared_type
from inv_builder.generators.doxygen.model.mentions import IndexContext, Mention
from inv_builder.generators.doxygen.naming.symbols import python_symbols, source_files_for_conflicts, symbols_of
from inv_builder.generators.plain_links import PlainLinks
from inv_builder.generators.protocol import Generator, Origin, Start
from inv_builder.sources.base import Document, File, OptionalFiles, Source

if TYPE_CHECKING:
    from inv_builder.generators.doxygen.site import DoxygenSite

_ASSETS = ("search/", "doxygen", "tabs", "jquery")
_SUBFOLDER = re.compile(rf"(?:^|/)(?P<folders>{page_names.SUBFOLDER}|search)/?$")
_SCRIPTS_THAT_NAME_OTHERS = ("searchdata.js", "search.js", "navtreedata.js", "navtree.js")
_END_OF_NAME = re.compile(r"[:|]| - ")  # of a project, in a page's title
_WORDS_OF_A_PAGE = re.compile(r"list of (all )?members|member list|class list|doxygen", re.IGNORECASE)


class Doxygen(Generator):
    """Reads the sites that Doxygen writes, and tag files from any tool."""

    title = "Doxygen"
    likely_files = ("index.html", "annotated.html", "navtreedata.js", "menudata.js", "search/searchdata.js")
    address_rules = DoxygenAddresses()

    def __init__(self, options: Options, report: Report) -> None:
        super().__init__(options, report)
        self._evidence = Evidence()
        self._sites: list[DoxygenSite] = []
        self._has_lone_index = False

    @classmethod
    def find_root(cls, start: Start) -> Source | None:
        """Find the site around a folder, a page or a script. Tag files and XML stand for themselves."""
        if start.file and not start.page and not _is_script(start.file):
            return None

        def is_root(folder: Source) -> bool:
            return detection.page_extension(folder, start.is_thorough) is not None

        def is_whole(root: Source) -> bool:
            if start.file and start.file.path in _SCRIPTS_THAT_NAME_OTHERS:
                return True
            return root.read(f"index{detection.page_extension(OptionalFiles(root))}") is not None

        subfolder = _SUBFOLDER.search(start.folder.full_name())
        by_name = len(subfolder["folders"].split("/")) if subfolder else 0
        return start.nearest_root(is_root, depth_of_assets(start.page, _ASSETS), by_name, is_whole)

    @classmethod
    def loose_files(cls, folder: Source) -> list[File]:
        """Return a folder's tag files, or else its XML output, or else its data for an external search engine."""
        from inv_builder.generators.doxygen import lone_files

        names = folder.xml_files(tag_file.ROOT) or ()
        if tagged := list(filter(None, map(folder.file, names))):
            return tagged
        if index := lone_files.xml_index_in(folder):
            return [index]
        return _tag_file_of_other_theme(folder)

    @classmethod
    def why_unreadable(cls, document: Document) -> str | None:
        if "href=" in document.text or not _WORDS_OF_A_PAGE.search(document.text):
            return None
        return (
            "this copy of a Doxygen page has lost its links, so it holds no address. "
            "Give the page's own HTML, or the site's URL."
        )

    def read_site(self, root: Source) -> Project:
        from inv_builder.generators.doxygen.site import DoxygenSite

        extension = detection.page_extension(OptionalFiles(root)) or ".html"
        project = detection.project_of(OptionalFiles(root), extension)
        site = DoxygenSite(PlainLinks(root), extension, self._evidence, self.options, self.report)
        site.read(project)
        self._sites.append(site)
        return project

    def descriptions(self) -> Iterator[tuple[str, Description]]:
        for site in self._sites:
            yield from site.descriptions.items()
        if self.options.types and not self._sites:
            for member in self._evidence.tagged:
                type_ = declared_type(member.kind, member.type, member.parameters or member.suffix)
                yield member.address, Description(type=type_)

    def blind_spot(self, page: str) -> BlindSpot | None:
        spot = blind_spot_of(page)
        if spot and all(site.are_names_indexed for site in self._sites):
            return BlindSpot("", Holds.MEMBERS)  # an index may still put a member in another scope
        return spot

    def name_lists(self) -> list[NameLists]:
        return [site.name_lists() for site in self._sites]

    def has_unread_pages(self) -> bool:
        return not all(site.is_complete for site in self._sites)

    def is_small(self) -> bool:
        return all(site.is_small() for site in self._sites)

    def do_indexes_lack_names(self) -> bool:
        return any(site.do_indexes_lack_names() for site in self._sites)

    def read_pages(self, pages: Collection[str]) -> None:
        for site in self._sites:
            if not site.is_complete:
                site.read_pages(pages)

    def extra_pages(self, symbols: list[Symbol]) -> Iterator[tuple[NamePath, str]]:
        for site in self._sites:
            if not site.is_complete:
                for page in site.pages_for_unknown_names(symbols):
                    yield (), page
                for page in site.pages_without(symbols):
                    yield (ANY_LABEL,), page
        yield from source_files_for_conflicts(symbols)

    def read_file(self, document: Document, folder: Source) -> Origin | None:
        if tag_file.recognises(document.text):
            return self._read_tag_file(document, folder)
        from inv_builder.generators.doxygen import lone_files

        project = lone_files.read(document, folder, self._evidence, self.report)
        if project is None:
            return None
        self._has_lone_index = True
        return Origin(project)

    def _read_tag_file(self, document: Document, folder: Source) -> Origin:
        self.report.used(tag_file.READER.title)
        mentions = tag_file.read(document, IndexContext(self.report))
        self._evidence.tagged += mentions
        if tag_file.is_from_doxygen(document, mentions):  # the pages of another tool could not be read
            self._has_lone_index = True
        return self._site_beside(mentions, folder)

    def _site_beside(self, tagged: list[Mention], folder: Source) -> Origin:
        """Find the site beside a tag file, which knows the project's name. A server is asked only for ``--verify``."""
        if folder.is_local or self.options.verify:
            for root in (folder, folder.at("html")):
                extension = detection.page_extension(OptionalFiles(root))
                if extension and tag_files.fits(tagged, root):
                    return Origin(detection.project_of(root, extension), root)
            if OptionalFiles(folder).read("index.html") is not None and tag_files.fits(tagged, folder):
                return Origin(site=folder)  # in a theme of its own
        return Origin()

    def symbols(self) -> list[Symbol]:
        if self._has_lone_index and not self._sites:
            self.report.shortfall = Shortfall.NO_SITE
        mentions = self._evidence.mentions(self.report)
        is_dead = self._evidence.is_dead if self._evidence.has_seen_pages() else None
        symbols = symbols_of(mentions, is_dead, self.options.language, self.report)
        if self._evidence.has_hidden_scopes:
            warn_of_hidden_scopes(mentions, symbols, self.report)
        python_names = []
        for page in self._evidence.pages.values():
            python_names += page.python_names
        if python_names:
            symbols += list(python_symbols(python_names, symbols))
        return symbols


def _is_script(file: File) -> bool:
    head = file.data[:HEAD_BYTES]
    return b"var " in head and not head.lstrip().startswith(b"<") and root_element(head) is None


def _tag_file_of_other_theme(root: Source) -> list[File]:
    """Find the tag file of a site in an unknown theme. It counts as a file of the root, where its addresses start."""
    front_page = root.text("index.html")
    if front_page is None:
        return []
    title = html.parse(front_page).findtext(".//title", "")
    name, *_ = _END_OF_NAME.split(title.strip())
    for file in tag_files.tag_files_near(root, "index.html", Project(name)):
        mentions = tag_file.read(file.document(), IndexContext(Report()))
        if tag_files.fits(mentions, root):
            return [File(root, tag_files.path_from(root, file), gunzip(file.data, file.name))]
    return []
