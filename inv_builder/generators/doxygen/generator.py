"""Doxygen, as the drivers see it."""

import re

from inv_builder.core.model import Project, Symbol
from inv_builder.core.options import Options
from inv_builder.core.report import Report, Shortfall
from inv_builder.generators.doxygen import (
    compound_lists,
    compound_page,
    detection,
    links,
    member_lists,
    members_page,
    navtree,
    navtree_index,
    page_names,
    python_names,
    search,
    search_xml,
    tag_file,
    tag_finder,
    xml_output,
)
from inv_builder.generators.doxygen.evidence import Evidence
from inv_builder.generators.doxygen.reader import Context, Mention
from inv_builder.generators.doxygen.reconcile import reconcile
from inv_builder.generators.doxygen.site import Site
from inv_builder.generators.protocol import Generator, Origin
from inv_builder.sources import html
from inv_builder.sources.base import Document, File, Source
from inv_builder.sources.guesses import Guesses
from inv_builder.sources.markup import depth_of_assets
from inv_builder.sources.sniff import HEAD_BYTES, is_html, root_element

# A file goes to the first reader that recognises it.
READERS = [
    tag_file.READER,
    xml_output.READER,
    search_xml.READER,
    members_page.READER,
    member_lists.READER,
    compound_lists.READER,
    search.READER,
    navtree.READER,
    navtree_index.READER,
]

_ASSETS = ("search/", "doxygen", "tabs", "jquery")
_PAGE_SUBFOLDER = re.compile(rf"(?:^|/){page_names.SUBFOLDER}/?$")
_SEARCH_SUBFOLDER = re.compile(r"(?:^|/)search/?$")
_SCRIPTS_THAT_NAME_OTHERS = ("searchdata.js", "search.js", "navtreedata.js", "navtree.js")
_NAME_IN_TITLE = re.compile(r"[:|]| - ")  # what ends it
_WORDS_OF_A_PAGE = re.compile(r"list of (all )?members|member list|class list|doxygen", re.IGNORECASE)


class Doxygen(Generator):
    title = "Doxygen"
    likely_files = ("index.html", "annotated.html", "navtreedata.js", "menudata.js", "search/searchdata.js")

    def __init__(self, options: Options, report: Report) -> None:
        super().__init__(options, report)
        self._evidence = Evidence()
        self._has_whole_site = False
        self._shortfall: Shortfall | None = None

    @classmethod
    def is_root(cls, folder: Source, thorough: bool) -> bool:
        return detection.page_extension(folder, thorough) is not None

    @classmethod
    def depth_by_links(cls, page: str) -> int:
        return depth_of_assets(page, _ASSETS)

    @classmethod
    def depth_by_name(cls, folder: str) -> int:
        if _PAGE_SUBFOLDER.search(folder):
            return 2
        if _SEARCH_SUBFOLDER.search(folder):
            return 1
        return 0

    @classmethod
    def may_be_in_site(cls, file: File) -> bool:
        """Pages and scripts. Tag files and XML stand for themselves."""
        head = file.data[:HEAD_BYTES]
        is_script = b"var " in head and not head.lstrip().startswith(b"<") and root_element(head) is None
        return is_script or is_html(head)

    @classmethod
    def is_whole_site(cls, root: Source, file: File) -> bool:
        if file.path in _SCRIPTS_THAT_NAME_OTHERS:
            return True
        return root.read(f"index{detection.page_extension(Guesses(root))}") is not None

    @classmethod
    def loose_files(cls, folder: Source) -> list[File]:
        """Tag files, else XML output, else the data for an external search engine."""
        tag_files = [folder.file(name) for name in folder.xml_files(tag_file.ROOT) or ()]
        if any(tag_files):
            return [file for file in tag_files if file]
        for file in (folder.file("index.xml"), folder.at("xml").file("index.xml"), folder.file("searchdata.xml")):
            if file and root_element(file.data) in (xml_output.ROOT, search_xml.ROOT):
                return [file]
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
        extension = detection.page_extension(Guesses(root)) or ".html"
        project = detection.project_of(Guesses(root), extension)
        if Site(root, extension, self._evidence, self.options, self.report).read(project):
            self._has_whole_site = True
        else:
            self._shortfall = Shortfall.LARGE_SITE
        return project

    def read_file(self, document: Document, folder: Source) -> Origin | None:
        document = links.as_if_in_root(document)
        if compound_page.recognises(document.text):  # first, because its text may contain lists
            self.report.used(compound_page.TITLE)
            self._evidence.add_pages([compound_page.read(document, self.report)])
            self._lacks_site()
            return Origin()
        reader = next((reader for reader in READERS if reader.recognises(document.text)), None)
        if reader is None:
            return None
        self.report.used(reader.title)
        catalogue = self._evidence.catalogue
        context = catalogue.context(self.report)
        if reader is tag_file.READER:
            return self._read_tag_file(document, folder)
        self._lacks_site()
        if reader is xml_output.READER:
            catalogue.add(xml_output.read_folder(folder, document, context))
            return Origin(xml_output.project_of(folder))
        catalogue.add(reader.read(document, context))
        return Origin()

    def _read_tag_file(self, document: Document, folder: Source) -> Origin:
        mentions = tag_file.read(document, Context(self.report))
        self._evidence.tagged += mentions
        if tag_file.is_from_doxygen(document, mentions):  # the pages of another tool could not be read
            self._lacks_site()
        return self._site_beside(mentions, folder)

    def _lacks_site(self) -> None:
        self._shortfall = self._shortfall or Shortfall.NO_SITE

    def _site_beside(self, tagged: list[Mention], folder: Source) -> Origin:
        """A tag file names no project, but the site beside it does. Over HTTP, only verifying is worth the requests."""
        if folder.is_local or self.options.verify:
            for root in (folder, folder.at("html")):
                extension = detection.page_extension(Guesses(root))
                if extension and tag_finder.fits(tagged, root):
                    return Origin(detection.project_of(root, extension), root)
            if Guesses(folder).read("index.html") is not None and tag_finder.fits(tagged, folder):
                return Origin(site=folder)  # in a theme of its own
        return Origin()

    def symbols(self) -> list[Symbol]:
        is_made_good = self._shortfall is Shortfall.NO_SITE and self._has_whole_site
        if self._shortfall and not is_made_good:
            self.report.shortfall = self._shortfall
        mentions = self._evidence.mentions(self.report)
        is_dead = self._evidence.is_dead if self._evidence.has_seen_pages() else None
        symbols = reconcile(mentions, is_dead, self.options.language, self.report)
        if stated := [name for page in self._evidence.pages.values() for name in page.python_names]:
            symbols += list(python_names.symbols(stated, symbols))
        return symbols


def _tag_file_of_other_theme(root: Source) -> list[File]:
    """It is given as a file of the root, even from the folder above, because its addresses start from there."""
    front_page = root.text("index.html")
    if front_page is None:
        return []
    project = Project(_NAME_IN_TITLE.split(html.parse(front_page).findtext(".//title", "").strip())[0])
    for document in tag_finder.tag_files_near(root, "index.html", project):
        if tag_finder.fits(tag_file.read(document, Context(Report())), root):
            return [File(root, document.path, document.text.encode("utf-8-sig"))]  # the mark overrules its prologue
    return []
