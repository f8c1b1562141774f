"""m.css and poxy, as the drivers see them. Their search index is no use to us, so every page is read."""

import re

from inv_builder.core.addresses import anchor_of, has_anchor, page_of
from inv_builder.core.model import Kind, Project, Symbol, of_kind
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.generators.crawl import Crawl
from inv_builder.generators.doxygen import tag_file, tag_finder
from inv_builder.generators.doxygen.reader import Context, Mention
from inv_builder.generators.doxygen.reconcile import reconcile
from inv_builder.generators.mcss import page
from inv_builder.generators.mcss.mentions import mentions_in
from inv_builder.generators.mcss.page import Page
from inv_builder.generators.protocol import Generator
from inv_builder.sources import html, strangers
from inv_builder.sources.base import Document, Source
from inv_builder.sources.guesses import Guesses

_FRONT_PAGE = "index.html"
_LISTS = {f"{name}.html" for name in ("annotated", "namespaces", "concepts", "files", "modules", "topics", "pages")}
_ONLY_FOR_DOXYGEN = ("annotated.html", "files.html", "namespaces.html")  # m.css renders Python too
_REPEATS = _LISTS | {"macros.html"}
_CONTAINER = re.compile(r"""class=["']?m-container""")
_END = re.compile(r"</main>")


class MCss(Generator):
    title = "m.css"
    likely_files = (_FRONT_PAGE, _ONLY_FOR_DOXYGEN[0])

    def __init__(self, options: Options, report: Report) -> None:
        super().__init__(options, report)
        self._pages: dict[str, Page] = {}
        self._tagged: list[Mention] = []

    @classmethod
    def is_root(cls, folder: Source, thorough: bool) -> bool:
        lists = _ONLY_FOR_DOXYGEN if thorough else _ONLY_FOR_DOXYGEN[:1]
        return any(_CONTAINER.search(listing.text) and "m-doc" in listing.text for listing in folder.documents(lists))

    def read_site(self, root: Source) -> Project:
        project = _project_of(root)
        crawl = _PageCrawl(root, self.report)
        linked = {link for front_page in crawl.read([_FRONT_PAGE]) for link in front_page.links}
        crawl.expected |= linked & _LISTS
        linked |= {listing.path for listing in Guesses(root).documents(sorted(_LISTS - linked))}
        # The lists leave out the files of a folder that has no comment.
        linked |= {file.address for file in of_kind(self._read_tag_file(root, project), Kind.FILE)}
        crawl.read_all(linked, None)
        crawl.account_for_strangers()
        crawl.account_for(crawl.expected, _FRONT_PAGE)
        self._pages |= {path: each for path, each in crawl.pages.items() if path not in _REPEATS}
        return project

    def _read_tag_file(self, root: Source, project: Project) -> list[Mention]:
        """It names much that m.css does not show, so it gives no rows of its own."""
        for document in tag_finder.tag_files_near(Guesses(root), _FRONT_PAGE, project):
            if not document.path.startswith("../"):
                self.report.used(f"{tag_file.READER.title} {document.path}")
                self._tagged += tag_file.read(document, Context(Report()))
        return self._tagged

    def symbols(self) -> list[Symbol]:
        if not self._pages:
            return []
        pages = dict(sorted(self._pages.items()))
        return reconcile(mentions_in(pages, self._tagged), self._is_dead, self.options.language, self.report)

    def _is_dead(self, address: str) -> bool:
        home = self._pages.get(page_of(address))
        return home is None or not has_anchor(home.anchors, anchor_of(address))


class _PageCrawl(Crawl[Page]):
    def __init__(self, root: Source, report: Report) -> None:
        super().__init__(root, report)
        self.expected = {_FRONT_PAGE}
        self._strangers: dict[str, Document] = {}

    def parse(self, document: Document) -> Page | None:
        found = page.read(html.parse(document.text), document.path)
        if found is None:
            self._strangers[document.path] = document
            return None
        if not _END.search(document.text):
            self._report.cut(document.name)
        self._report.used("m.css pages")
        self.expected |= found.listed
        return found

    def linked_from(self, page: Page) -> set[str]:
        return page.links

    def account_for_strangers(self) -> None:
        """The menu may lead to a page of the project's own."""
        for path, document in sorted(self._strangers.items()):
            if path in self.expected - {_FRONT_PAGE} or strangers.is_gate(document.text):
                self._report.wrong(document.name, "the page of m.css", strangers.describe(document.text))


def _project_of(root: Source) -> Project:
    """The bar at the top has the name, and then a tagline or a version in thin letters."""
    brand = html.parse(root.text(_FRONT_PAGE) or "").find(".//*[@id='m-navbar-brand']")
    if brand is None:
        return Project()
    for tagline in list(html.of_class(brand, "span", "m-thin")):
        html.empty(tagline)
    return Project(html.text_of(brand).strip(" |"))
