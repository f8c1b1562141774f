"""Running the right readers on what was located, and gathering what they find."""

import re

from inv_builder import inventory
from inv_builder.decoding import decode
from inv_builder.errors import InvBuilderError
from inv_builder.locate import DoxygenSite, Found, LoneFile, TypedocSite, site_at
from inv_builder.model import Row, Symbol
from inv_builder.options import Options
from inv_builder.readers import doxygen, typedoc
from inv_builder.readers.base import Context, Document, Project
from inv_builder.readers.doxygen import front, tag_file, xml_output
from inv_builder.readers.doxygen.sightings import Sightings
from inv_builder.readers.doxygen.site import Site
from inv_builder.readers.typedoc import json_output
from inv_builder.readers.typedoc import site as typedoc_site
from inv_builder.readers.wrappers import unwrap
from inv_builder.report import Report
from inv_builder.sources.base import Source
from inv_builder.tag_finder import fits, tag_files_near

_OWN_LINK = re.compile(r'<a class="el" href="((?:https?://[^"#]*?/)?(?:\.\./)*)(?:d\w/d\w\w/)?[^"/]+"')


class Findings:
    def __init__(self, options: Options, report: Report) -> None:
        self._options = options
        self._report = report
        self._tagged: list[Symbol] = []
        self._seen = Sightings()
        self.typedoc_indexed: list[Symbol] = []
        self.typedoc_declared: list[Symbol] = []
        self.rows: list[Row] = []
        self.projects: list[Project] = []
        self.sites: list[Source] = []
        self.assumptions = Report()  # about addresses that were derived; of no interest if a site gives them

    def doxygen(self) -> list[Symbol]:
        """A tag file is the richest index, so the others only fill its gaps."""
        seen = self._seen.symbols()
        tagged = {symbol.address for symbol in self._tagged} - {""} if seen else set()
        return self._tagged + [symbol for symbol in seen if symbol.address not in tagged]

    def add(self, found: Found) -> None:
        if isinstance(found, DoxygenSite):
            self._add_doxygen_site(*found)
        elif isinstance(found, TypedocSite):
            self.sites.append(found.source)
            self.projects.append(typedoc_site.project_of(found.source))
            self.typedoc_indexed += typedoc_site.read(found.source, found.search_index, self._report)
        else:
            self._add_file(found)

    def _add_doxygen_site(self, source: Source, extension: str) -> None:
        project = front.project_of(source, extension)
        self.sites.append(source)
        self.projects.append(project)
        is_covered = False
        for document in tag_files_near(source, "index" + extension, project):
            trial = Report()
            symbols = tag_file.read(document, Context(trial))
            if fits(symbols, source):
                self._tagged += symbols
                self._report.used(f"{tag_file.READER.title} {document.path}")
                self._report.absorb(trial)
                is_covered |= not trial.warnings
            else:
                self._report.note(f"ignored {document.name}: its addresses do not fit this site")
        if not is_covered:
            Site(source, extension, self._seen, self._report).read(needs_bases=self._options.inherited)
            name = re.sub(r"[^\w+-]+", "-", project.name).lower() or "doxygen"
            self._report.note(
                f"a tag file would add sections and anchors; in the Doxyfile: GENERATE_TAGFILE = html/{name}.tag"
            )

    def _add_file(self, file: LoneFile) -> None:
        name = file.source.name(file.path)
        if file.data.startswith(inventory.MAGIC):
            loaded = inventory.load(file.data, name)
            self._report.used("Sphinx inventory")
            self._report.skip("a line that Sphinx would drop", len(loaded.dropped))
            self.projects.append(Project(*loaded.inventory[:2]))
            self.rows += loaded.inventory.rows
            return
        document = _as_document(unwrap(decode(file.data)), file.path, name)
        context = Context(self._report, self._seen.scopes, self._seen.by_address)
        if json_output.recognises(document.text):
            project, symbols = json_output.read(
                document, self._options.typedoc_version, self._options.router, self.assumptions
            )
            self._report.used(json_output.TITLE)
            self.projects.append(project)
            self.typedoc_declared += symbols
            return
        reader = next((r for r in (*doxygen.READERS, *typedoc.READERS) if r.recognises(document.text)), None)
        if reader is None:
            raise _unrecognised(document)
        self._report.used(reader.title)
        if reader is tag_file.READER:
            self._add_tag_file(list(reader.read(document, context)), file.source)
        elif reader is xml_output.READER:
            self.projects.append(xml_output.project_of(file.source))
            self._seen.add(xml_output.read_folder(file.source, document, context))
        elif reader in typedoc.READERS:
            self.typedoc_indexed += reader.read(document, context)
        else:
            self._seen.add(reader.read(document, context))

    def _add_tag_file(self, symbols: list[Symbol], folder: Source) -> None:
        """A tag file names no project, but the site beside it does. Over HTTP, only verifying is worth the requests."""
        self._tagged += symbols
        if folder.is_local or self._options.verify:
            for source in (folder, folder.at("html")):
                if isinstance(site := site_at(source), DoxygenSite) and fits(symbols, source):
                    self.sites.append(source)
                    self.projects.append(front.project_of(*site))
                    return


def _as_document(text: str, path: str, name: str) -> Document:
    """A lone page does not say where it stood, but its links do; a browser may have made them absolute."""
    link = _OWN_LINK.search(text, 0, 2**20)
    return Document(text.replace(f'href="{link[1]}', 'href="') if link and link[1] else text, path, name)


def _unrecognised(document: Document) -> InvBuilderError:
    if not document.text.strip():
        return InvBuilderError(f"{document.name}: the file is empty. Generate or download it again.")
    if (
        re.search(r"(?i)list of (all )?members|member list|class list|doxygen", document.text)
        and "href=" not in document.text
    ):
        return InvBuilderError(
            f"{document.name}: this copy of a Doxygen page has lost its links, so it holds no address. "
            "Give the page's own HTML, or the site's URL."
        )
    return InvBuilderError(
        f"{document.name}: not recognised as an index, or it holds no address. Give a Doxygen or TypeDoc site, "
        "one of its index files, a tag file, TypeDoc's JSON or an objects.inv."
    )
