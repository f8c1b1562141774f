"""The generator for TypeDoc's own sites, and for their indexes and its JSON as files by themselves."""

import re
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from inv_builder.core.addresses import FRONT_PAGE
from inv_builder.core.errors import InvBuilderError
from inv_builder.core.model import BlindSpot, Description, NameLists, NamePath, Project, Symbol
from inv_builder.core.options import Options
from inv_builder.core.report import Report, Shortfall
from inv_builder.formats.detection import HEAD_BYTES
from inv_builder.formats.html import depth_of_assets
from inv_builder.generators.plain_links import PlainLinks
from inv_builder.generators.protocol import Generator, Origin, Start
from inv_builder.generators.typedoc import naming
from inv_builder.generators.typedoc.indexes import files, json_output, navigation, search
from inv_builder.generators.typedoc.merge import with_details
from inv_builder.generators.typedoc.model.address_rules import TypeDocAddresses
from inv_builder.generators.typedoc.model.declarations import Declaration
from inv_builder.generators.typedoc.model.page import PROJECT_PAGES
from inv_builder.generators.typedoc.themes.front_page import FrontPage
from inv_builder.sources.base import Document, File, Source

if TYPE_CHECKING:
    from inv_builder.generators.typedoc.site import TypeDocSite

_ASSETS = ("assets/",)
_ASSET_FOLDER = re.compile(r"(?:^|/)(?P<folders>assets(?:/js)?)/?$")
_INDEX_SCRIPT = re.compile(rb'var typedoc|window\.|"rows"')


class TypeDoc(Generator):
    """Reads the sites that TypeDoc writes, their indexes, and its JSON."""

    title = "TypeDoc"
    likely_files = (files.USUAL_PATH,)
    address_rules = TypeDocAddresses()

    def __init__(self, options: Options, report: Report) -> None:
        super().__init__(options, report)
        self._sites: list[TypeDocSite] = []
        self._titles = [options.project or ""]
        self._searched: list[Declaration] = []
        self._navigated: list[Declaration] = []
        self._json_files: list[json_output.JsonFile] = []
        self._assumptions = Report()  # about addresses that were derived; of no interest if a site gives them

    @classmethod
    def find_root(cls, start: Start) -> Source | None:
        """Find the site around a folder, a page or a script. The JSON stands for itself."""
        if start.file and not start.page and not _is_index_script(start.file):
            return None

        def is_root(folder: Source) -> bool:
            if files.has_index(folder, files.PATHS if start.is_thorough else [files.USUAL_PATH]):
                return True
            front_page = (start.is_thorough and folder.text(FRONT_PAGE)) or ""
            return depth_of_assets(front_page, _ASSETS) == 0 and FrontPage(front_page).is_from_typedoc()

        def is_whole(root: Source) -> bool:
            if start.file and start.file.path == "search.js":
                return True
            return root.read(FRONT_PAGE) is not None

        assets = _ASSET_FOLDER.search(start.folder.full_name())
        by_name = len(assets["folders"].split("/")) if assets else 0
        return start.nearest_root(is_root, depth_of_assets(start.page, _ASSETS), by_name, is_whole)

    def read_site(self, root: Source) -> Project:
        from inv_builder.generators.typedoc.site import TypeDocSite

        site = TypeDocSite(PlainLinks(root), self.options, self.report)
        site.read()
        self._sites.append(site)
        project = site.project()
        self._titles.append(project.name)
        return project

    def blind_spot(self, page: str) -> BlindSpot | None:
        return self._sites[0].blind_spot(page)

    def descriptions(self) -> Iterator[tuple[str, Description]]:
        for site in self._sites:
            yield from site.descriptions.items()

    def name_lists(self) -> list[NameLists]:
        return [site.name_lists() for site in self._sites]

    def has_unread_pages(self) -> bool:
        return any(site.is_outline for site in self._sites)

    def is_small(self) -> bool:
        return all(site.is_small() for site in self._sites)

    def do_indexes_lack_names(self) -> bool:
        return any(site.is_outline and site.unindexed_pages() - set(PROJECT_PAGES) for site in self._sites)

    def read_pages(self, pages: Collection[str]) -> None:
        for site in self._sites:
            if site.is_outline:
                site.read_pages(pages)

    def extra_pages(self, symbols: list[Symbol]) -> Iterator[tuple[NamePath, str]]:
        for site in self._sites:
            yield from site.extra_pages()

    def read_file(self, document: Document, folder: Source) -> Origin | None:
        if json_output.recognises(document.text):
            file = json_output.read(document, self.options, self._assumptions)
            self.report.used(json_output.TITLE)
            self._json_files.append(file)
            self._titles.append(file.project.name)
            return Origin(file.project, needs_site=True)
        if search.recognises(document.text):
            self._searched += files.read_search(document, self.report)
        elif navigation.recognises(document.text):
            self._navigated += files.read_navigation(document, self.report)
        else:
            return None
        return Origin()

    def symbols(self) -> list[Symbol]:
        declarations = []
        for site in self._sites:
            declarations += site.declarations()
        declarations += self._from_lone_indexes(declarations)
        from_json = []
        for file in self._json_files:
            if file.doubt and not declarations:
                raise InvBuilderError(file.doubt)
            from_json += file.declarations

        if not declarations:
            self.report.absorb(self._assumptions)
            declarations = from_json
        elif from_json:
            declarations = with_details(declarations, from_json, self._is_dead, self.report)
        elif not self._sites or any(site.lacks_pages for site in self._sites):
            self.report.shortfall = Shortfall.NO_SITE
        if not declarations:
            return []
        return [
            *naming.exported_symbols(self._titles, declarations, self.report),
            *naming.package_symbols(self._titles, declarations, FRONT_PAGE),
        ]

    def _from_lone_indexes(self, from_sites: list[Declaration]) -> list[Declaration]:
        on_sites = {declaration.path for declaration in from_sites}
        indexed = files.joined(self._searched, self._navigated)
        return [declaration for declaration in indexed if declaration.path not in on_sites]

    def _is_dead(self, address: str) -> bool:
        return bool(self._sites) and all(site.is_dead(address) for site in self._sites)


def _is_index_script(file: File) -> bool:
    head = file.data[:HEAD_BYTES]
    return bool(_INDEX_SCRIPT.search(head)) and not head.lstrip().startswith(b"<")
