"""Doxygen, as the drivers see it."""

import re

from inv_builder.core.model import Project, Symbol
from inv_builder.core.options import Options
from inv_builder.core.report import Report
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
    search,
    search_xml,
    tag_file,
    tag_finder,
    xml_output,
)
from inv_builder.generators.doxygen.catalogue import Catalogue
from inv_builder.generators.doxygen.reader import Context, Mention
from inv_builder.generators.doxygen.reconcile import reconcile
from inv_builder.generators.doxygen.site import Site
from inv_builder.generators.protocol import Generator, Origin
from inv_builder.sources.base import Document, File, Source
from inv_builder.sources.markup import depth_of_assets
from inv_builder.sources.sniff import HEAD_BYTES, is_html, root_element

# A file goes to the first reader that recognises it, so a page comes before the lists that its text may contain.
READERS = [
    tag_file.READER,
    xml_output.READER,
    search_xml.READER,
    compound_page.READER,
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
_WORDS_OF_A_PAGE = re.compile(r"list of (all )?members|member list|class list|doxygen", re.IGNORECASE)


class Doxygen(Generator):
    title = "Doxygen"
    likely_files = ("index.html", "annotated.html", "navtreedata.js", "menudata.js", "search/searchdata.js")

    def __init__(self, options: Options, report: Report) -> None:
        super().__init__(options, report)
        self._tagged: list[Mention] = []
        self._catalogue = Catalogue()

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
        return root.read(f"index{detection.page_extension(root)}") is not None

    @classmethod
    def loose_files(cls, folder: Source) -> list[File]:
        """Tag files, else XML output, else the data for an external search engine."""
        tag_files = [folder.file(name) for name in folder.xml_files(tag_file.ROOT) or ()]
        if any(tag_files):
            return [file for file in tag_files if file]
        for file in (folder.file("index.xml"), folder.at("xml").file("index.xml"), folder.file("searchdata.xml")):
            if file and root_element(file.data) in (xml_output.ROOT, search_xml.ROOT):
                return [file]
        return []

    @classmethod
    def why_unreadable(cls, document: Document) -> str | None:
        if "href=" in document.text or not _WORDS_OF_A_PAGE.search(document.text):
            return None
        return (
            "this copy of a Doxygen page has lost its links, so it holds no address. "
            "Give the page's own HTML, or the site's URL."
        )

    def read_site(self, root: Source) -> Project:
        extension = detection.page_extension(root) or ".html"
        project = detection.project_of(root, extension)
        is_covered = False
        for document in tag_finder.tag_files_near(root, "index" + extension, project):
            is_covered |= self._read_tag_file_of(root, document)
        if not is_covered:
            Site(root, extension, self._catalogue, self.report).read(needs_bases=self.options.inherited)
            name = re.sub(r"[^\w+-]+", "-", project.name).lower() or "doxygen"
            self.report.note(
                f"a tag file would add sections and anchors; in the Doxyfile: GENERATE_TAGFILE = html/{name}.tag"
            )
        return project

    def _read_tag_file_of(self, root: Source, document: Document) -> bool:
        """Whether the file is this site's, and whole."""
        trial = Report()
        mentions = tag_file.read(document, Context(trial))
        if not tag_finder.fits(mentions, root):
            self.report.note(f"ignored {document.name}: its addresses do not fit this site")
            return False
        self._tagged += mentions
        self.report.used(f"{tag_file.READER.title} {document.path}")
        self.report.absorb(trial)
        return not trial.warnings

    def read_file(self, document: Document, folder: Source) -> Origin | None:
        document = links.as_if_in_root(document)
        reader = next((reader for reader in READERS if reader.recognises(document.text)), None)
        if reader is None:
            return None
        self.report.used(reader.title)
        context = self._catalogue.context(self.report)
        if reader is tag_file.READER:
            mentions = tag_file.read(document, context)
            self._tagged += mentions
            return self._site_beside(mentions, folder)
        if reader is xml_output.READER:
            self._catalogue.add(xml_output.read_folder(folder, document, context))
            return Origin(xml_output.project_of(folder))
        self._catalogue.add(reader.read(document, context))
        return Origin()

    def _site_beside(self, tagged: list[Mention], folder: Source) -> Origin:
        """A tag file names no project, but the site beside it does. Over HTTP, only verifying is worth the requests."""
        if folder.is_local or self.options.verify:
            for root in (folder, folder.at("html")):
                extension = detection.page_extension(root)
                if extension and tag_finder.fits(tagged, root):
                    return Origin(detection.project_of(root, extension), root)
        return Origin()

    def symbols(self) -> list[Symbol]:
        """A tag file is the richest index, so the others only fill its gaps."""
        mentions = list(self._tagged)
        if others := self._catalogue.mentions():
            tagged = {mention.address for mention in mentions} - {""}
            mentions += [mention for mention in others if mention.address not in tagged]
        return reconcile(mentions, self.options.language, self.report)
