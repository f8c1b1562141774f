"""TypeDoc, as the drivers see it."""

import re

from inv_builder.core.model import Project, Symbol
from inv_builder.core.options import Options
from inv_builder.core.report import Report, Shortfall
from inv_builder.generators.protocol import Generator, Origin
from inv_builder.generators.typedoc import exports, indexes, json_output, navigation, packages, search
from inv_builder.generators.typedoc.declaration import Declaration
from inv_builder.generators.typedoc.details import with_details
from inv_builder.generators.typedoc.front_page import FrontPage
from inv_builder.generators.typedoc.page import FRONT_PAGE
from inv_builder.generators.typedoc.site import Site
from inv_builder.sources.base import Document, File, Source
from inv_builder.sources.markup import depth_of_assets
from inv_builder.sources.sniff import HEAD_BYTES, is_html

_ASSET_FOLDER = re.compile(r"(?:^|/)(?P<folders>assets(?:/js)?)/?$")
_INDEX_SCRIPT = re.compile(rb'var typedoc|window\.|"rows"')


class TypeDoc(Generator):
    title = "TypeDoc"
    likely_files = (indexes.USUAL_PATH,)

    def __init__(self, options: Options, report: Report) -> None:
        super().__init__(options, report)
        self._sites: list[Site] = []
        self._titles = [options.project or ""]
        self._from_sites: list[Declaration] = []
        self._searched: list[Declaration] = []
        self._navigated: list[Declaration] = []
        self._from_json: list[Declaration] = []
        self._assumptions = Report()  # about addresses that were derived; of no interest if a site gives them

    @classmethod
    def is_root(cls, folder: Source, thorough: bool) -> bool:
        if not thorough:
            return indexes.has_index(folder, [indexes.USUAL_PATH])
        if indexes.has_index(folder, indexes.PATHS):
            return True
        front_page = folder.text(FRONT_PAGE) or ""
        return cls.depth_by_links(front_page) == 0 and FrontPage(front_page).is_from_typedoc()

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
        site = Site(root, self.options, self.report)
        self._from_sites += site.read()
        self._sites.append(site)
        project = site.project()
        self._titles.append(project.name)
        return project

    def read_file(self, document: Document, folder: Source) -> Origin | None:
        if json_output.recognises(document.text):
            project, declarations = json_output.read(document, self.options, self._assumptions)
            self.report.used(json_output.TITLE)
            self._from_json += declarations
            self._titles.append(project.name)
            return Origin(project)
        if search.recognises(document.text):
            self._searched += indexes.read_search(document, self.report)
        elif navigation.recognises(document.text):
            self._navigated += indexes.read_navigation(document, self.report)
        else:
            return None
        return Origin()

    def symbols(self) -> list[Symbol]:
        self._state_shortfall()
        declarations = self._from_sites + self._from_lone_indexes()
        if not declarations:
            self.report.absorb(self._assumptions)
            declarations = self._from_json
        elif self._from_json:
            declarations = with_details(declarations, self._from_json, self._is_dead, self.report)
        if not declarations:
            return []
        return [*exports.symbols(declarations, self.report), *packages.symbols(self._titles, declarations, FRONT_PAGE)]

    def _from_lone_indexes(self) -> list[Declaration]:
        on_sites = {declaration.path for declaration in self._from_sites}
        indexed = indexes.joined(self._searched, self._navigated)
        return [declaration for declaration in indexed if declaration.path not in on_sites]

    def _is_dead(self, address: str) -> bool:
        return bool(self._sites) and all(site.is_dead(address) for site in self._sites)

    def _state_shortfall(self) -> None:
        if self._from_json:
            return
        for site in self._sites:
            self.report.shortfall = self.report.shortfall or site.shortfall
        if (self._searched or self._navigated) and not self._sites:
            self.report.shortfall = self.report.shortfall or Shortfall.NO_SITE
