"""TypeDoc, as the drivers see it."""

import re

from inv_builder.core.model import Project, Symbol
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.generators.protocol import Generator, Origin
from inv_builder.generators.typedoc import exports, json_output, navigation, search, site
from inv_builder.generators.typedoc.declaration import Declaration
from inv_builder.generators.typedoc.details import with_details
from inv_builder.sources.base import Document, File, Source
from inv_builder.sources.markup import depth_of_assets
from inv_builder.sources.sniff import HEAD_BYTES, is_html

_ASSET_FOLDER = re.compile(r"(?:^|/)(?P<folders>assets(?:/js)?)/?$")
_INDEX_SCRIPT = re.compile(rb'var typedoc|window\.|"rows"')


class TypeDoc(Generator):
    title = "TypeDoc"
    likely_files = ("assets/search.js",)

    def __init__(self, options: Options, report: Report) -> None:
        super().__init__(options, report)
        self._indexed: list[Declaration] = []
        self._from_json: list[Declaration] = []
        self._assumptions = Report()  # about addresses that were derived; of no interest if a site gives them

    @classmethod
    def is_root(cls, folder: Source, thorough: bool) -> bool:
        return site.find_index(folder, thorough) is not None

    @classmethod
    def depth_by_links(cls, page: str) -> int:
        return depth_of_assets(page, ("assets/",))

    @classmethod
    def depth_by_name(cls, folder: str) -> int:
        if assets := _ASSET_FOLDER.search(folder):
            return len(assets["folders"].split("/"))
        return 0

    @classmethod
    def may_be_in_site(cls, file: File) -> bool:
        """Pages and scripts. The JSON stands for itself."""
        head = file.data[:HEAD_BYTES]
        is_script = _INDEX_SCRIPT.search(head) and not head.lstrip().startswith(b"<")
        return bool(is_script) or is_html(head)

    @classmethod
    def is_whole_site(cls, root: Source, file: File) -> bool:
        return file.path == "search.js" or super().is_whole_site(root, file)

    def read_site(self, root: Source) -> Project:
        self._indexed += site.read(root, self.report)
        return site.project_of(root)

    def read_file(self, document: Document, folder: Source) -> Origin | None:
        if json_output.recognises(document.text):
            project, declarations = json_output.read(document, self.options, self._assumptions)
            self.report.used(json_output.TITLE)
            self._from_json += declarations
            return Origin(project)
        for reader in (search, navigation):
            if reader.recognises(document.text):
                self.report.used(reader.TITLE)
                self._indexed += reader.read(document, self.report)
                return Origin()
        return None

    def symbols(self) -> list[Symbol]:
        if self._indexed:
            return exports.symbols(with_details(self._indexed, self._from_json), self.report)
        self.report.absorb(self._assumptions)
        return exports.symbols(self._from_json, self.report)
