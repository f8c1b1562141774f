"""Reading a site from m.css. Its search index lacks what we need, so every page is read."""

from collections.abc import Iterable

from msgspec.structs import replace

from inv_builder.core.addresses import FRONT_PAGE, anchor_of, has_anchor, page_of
from inv_builder.core.model import (
    ENUMERATORS,
    RECORDS,
    Description,
    Kind,
    NameLists,
    Project,
    Symbol,
    Text,
    of_kind,
)
from inv_builder.core.options import Detail, Options
from inv_builder.core.report import Report
from inv_builder.formats import html
from inv_builder.generators.crawl import Crawl
from inv_builder.generators.doxygen.fetch import tag_files
from inv_builder.generators.doxygen.fetch.detection import has_markup_of_mcss
from inv_builder.generators.doxygen.indexes import tag_file
from inv_builder.generators.doxygen.mcss import page
from inv_builder.generators.doxygen.mcss.merge import mentions_in
from inv_builder.generators.doxygen.mcss.page import McssPage
from inv_builder.generators.doxygen.model import anchors
from inv_builder.generators.doxygen.model.mentions import IndexContext, Mention
from inv_builder.generators.doxygen.model.page_names import decode_compound, kind_by_prefix, stem_of
from inv_builder.generators.doxygen.naming.symbols import symbols_of
from inv_builder.generators.page_reader import KindOfPages, Landmark, PageReader, PageResult, Tree
from inv_builder.generators.plain_links import PlainLinks
from inv_builder.sources.base import Document, OptionalFiles, Source

_LISTS = {f"{name}.html" for name in ("annotated", "namespaces", "concepts", "files", "modules", "topics", "pages")}
_REPEATS = _LISTS | {"macros.html"}
_LANDMARKS = (
    Landmark("m-thin", "//h1/span[. = 'class' or . = 'struct' or . = 'namespace' or . = 'file']", "<h1"),
    Landmark("m-breadcrumb", "//h1/span[a][contains(., '»')]", "<h1"),
    Landmark("m-doc-template", "//h1/div[starts-with(., 'template')] | //dt/div", "template"),
    Landmark("m-doc-wrap", "//span.m-doc-wrap-bumper", "m-doc-wrap"),
    Landmark("m-doc-wrap-bumper", "//span.m-doc-wrap", "m-doc-wrap"),
    Landmark("m-label", "//span.m-flat", "m-flat"),
    Landmark("m-doc-details", "//span.m-doc-details-prefix", "m-doc-details"),
)


class McssSite:
    """The pages of one site, and its tag file if it has one."""

    def __init__(self, root: Source, options: Options, report: Report) -> None:
        self._root = PlainLinks(root)
        self._options = options
        self._report = report
        self._crawl = _McssCrawl(_McssReader(options.detail), self._root, report)
        self._pages: dict[str, McssPage] = {}
        self._tagged: list[Mention] = []
        self._tag_file = ""  # as messages call it
        self.descriptions = self._crawl.descriptions

    def read(self) -> Project:
        """Read all pages, and return the project that they document."""
        crawl = self._crawl
        project = _project_of(self._root)
        linked: set[str] = set()
        for front_page in crawl.read([FRONT_PAGE]):
            linked |= front_page.links
        crawl.required |= {FRONT_PAGE, *(linked & _LISTS)}
        for listing in OptionalFiles(self._root).documents(sorted(_LISTS - linked)):
            linked.add(listing.path)
        self._read_tag_file(project)
        # The lists leave out the files of a folder that has no comment.
        linked.update(file.address for file in of_kind(self._tagged, Kind.FILE))

        crawl.read_all(linked)
        self._excuse_nested_classes()
        crawl.report_faults()
        crawl.drop_lost_pages()
        for path in sorted(crawl.pages):
            if f"{stem_of(path)}.html" not in _REPEATS:
                self._pages[path] = crawl.pages[path]
        return project

    def _excuse_nested_classes(self) -> None:
        """Note the nested classes that m.css links to and writes no page for. Nobody could restore those."""
        crawl = self._crawl
        classes = {page.subject.path for page in crawl.pages.values() if page.subject.kind in RECORDS}
        absent = []
        for path in sorted(filter(crawl.is_gone, crawl.missing)):
            decoded = decode_compound(path)
            if decoded and decoded.scope in classes:
                crawl.required.discard(path)
                absent.append("::".join(decoded.path))
        if absent:
            self._report.note(f"the site has no page for some nested classes ({len(absent):,}), such as {absent[0]}")

    def _read_tag_file(self, project: Project) -> None:
        """Read the site's tag file, only to find pages and scopes. It names much that m.css does not show."""
        root = OptionalFiles(self._root)
        for file in tag_files.tag_files_near(root, FRONT_PAGE, project):
            if file.folder is root:
                self._report.used(f"{tag_file.READER.title} {file.path}")
                self._tag_file = file.name
                with self._report.reading_index(file.name):
                    self._tagged += tag_file.read(file.document(), IndexContext(self._report.scratch()))

    def name_lists(self) -> NameLists:
        """Return the files in which a new name would show."""
        if self._tag_file:
            return NameLists([self._tag_file], have_members=True)
        namespaces = [path for path, page in self._pages.items() if page.subject.kind is Kind.NAMESPACE]
        outermost = [path for path in namespaces if not self._pages[path].subject.scope]
        return NameLists(list(map(self._root.name, ["annotated.html", "files.html", *outermost])))

    def symbols(self) -> list[Symbol]:
        """Return what the pages document."""
        if not self._pages:
            return []
        lost = filter(self._crawl.is_lost, self._crawl.asked)
        kinds = {kind_by_prefix(stem_of(path)) for path in lost}
        lacks_scopes = not kinds.isdisjoint([Kind.CLASS, Kind.NAMESPACE])
        mentions = mentions_in(self._pages, self._tagged, lacks_scopes)
        return symbols_of(self._with_live_enumerators(mentions), self._is_dead, self._options.language, self._report)

    def _with_live_enumerators(self, mentions: list[Mention]) -> list[Mention]:
        """Give a value without a comment the address of its enum. m.css links it to an anchor that it leaves out."""
        enums = {anchors.hash_of(enum.address): enum.address for enum in of_kind(mentions, Kind.ENUM)}
        alive = []
        for mention in mentions:
            if mention.kind in ENUMERATORS and self._is_dead(mention.address):
                address = enums.get(anchors.enum_hash(anchor_of(mention.address)) or "", mention.address)
                mention = replace(mention, address=address, text=Text.BARE)
            alive.append(mention)
        return alive

    def _is_dead(self, address: str) -> bool:
        home = self._pages.get(page_of(address))
        return home is None or not has_anchor(home.anchors, anchor_of(address))


class _McssReader(PageReader[McssPage]):
    kind = KindOfPages(
        title="m.css pages",
        page_name="the page of m.css",
        other_source="Give the site's tag file as the source, and add --verify.",
        landmarks=_LANDMARKS,
    )

    def has_own_markup(self, text: str) -> bool:
        return has_markup_of_mcss(text) or "m-navbar" in text or "m-thin" in text

    def is_content(self, element: html.Element) -> bool:
        return element.tag == "main"

    def parse(self, document: Document, tree: Tree) -> McssPage | None:
        return page.read(tree.root, document.path, with_types=self.detail is Detail.TYPES)

    def described_in(self, tree: Tree) -> Iterable[tuple[str, Description]]:
        return page.descriptions_in(tree.root)

    def types_in(self, page: McssPage, tree: Tree) -> Iterable[tuple[str, str]]:
        return page.types.items()

    def entries_in(self, tree: Tree) -> set[str]:
        return set(filter(anchors.is_member, tree.anchors))

    def entries_read(self, page: McssPage) -> set[str]:
        return page.entries


class _McssCrawl(Crawl[McssPage]):
    def add(self, result: PageResult[McssPage]) -> None:
        if result.page:
            self.required |= result.page.listed
        super().add(result)

    def linked_from(self, page: McssPage) -> set[str]:
        return page.links


def _project_of(root: Source) -> Project:
    """Read the project's name from the bar at the top, without the tagline or version that follows in thin letters."""
    brand = html.parse(root.text(FRONT_PAGE) or "").find(".//*[@id='m-navbar-brand']")
    if brand is None:
        return Project()
    for tagline in list(html.of_class(brand, "span", "m-thin")):
        html.empty(tagline)
    return Project(html.text_of(brand).strip(" |"))
