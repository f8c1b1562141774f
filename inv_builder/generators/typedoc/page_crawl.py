"""Fetching a site's pages, and reading each by its theme."""

import re
from collections.abc import Iterable, Iterator, Mapping

from inv_builder.core.addresses import anchor_of, file_of, with_anchor
from inv_builder.core.model import Description, Kind, of_kind
from inv_builder.core.options import Detail
from inv_builder.core.report import Report
from inv_builder.formats import html
from inv_builder.generators.crawl import Crawl
from inv_builder.generators.page_reader import KindOfPages, Landmark, PageReader, PageResult, Tree
from inv_builder.generators.typedoc.model.declarations import CLASS_MEMBERS, Declaration
from inv_builder.generators.typedoc.model.page import Content, ThemePage, files_of
from inv_builder.generators.typedoc.themes import default, oxide, typings
from inv_builder.generators.typedoc.themes.descriptions import descriptions_in
from inv_builder.sources.base import Document, Source

_OWN_MARKUP = re.compile(r"tsd-page-title|tsd-page-toolbar|tsd-panel|assets/oxide/|oxide-search-results")
# In every version, a member is a section with a heading, and with an anchor before that or a link to it inside.
_OUTSIDE_PROSE = "[not(ancestor::*[contains(@class, 'typography')])]"  # a readme's headings look the same
_ANCHORS_OF_HEADINGS = html.Attributes(
    f"descendant::section/h3[a/@href = concat('#', @id)][../parent::section]{_OUTSIDE_PROSE}/@id"
)
_ANCHORS_BEFORE_HEADINGS = html.Attributes(
    f"descendant::section/a[not(@href)][../h3]{_OUTSIDE_PROSE}/@*[name() = 'id' or name() = 'name']"
)
_PLAINLY_TITLED = (Kind.CLASS, Kind.ENUM, Kind.FUNCTION, Kind.VARIABLE, Kind.TYPEDEF)
_LANDMARKS = (
    Landmark("tsd-page-title", "//ul.tsd-breadcrumb[following-sibling::h1]", "tsd-breadcrumb"),
    Landmark("tsd-breadcrumb", "//div.tsd-page-title//ul[li/a][following-sibling::h1]", "tsd-page-title"),
    Landmark("tsd-flag tsd-tag", "//section.tsd-member/h3/*[self::code or contains(@class, 'ts-flag')]", "<h3"),
    Landmark("tsd-index-list", "//*.tsd-index-section/*[self::ul or self::div]", "tsd-index-section"),
    Landmark("tsd-member-summary", "//span.tsd-member-summary-name", "tsd-member-summary"),
    Landmark("tsd-member-summary-name", "//dt.tsd-member-summary", "tsd-member-summary"),
    Landmark("tsd-signature", "//span.tsd-signature-symbol", "tsd-signature"),
    Landmark("tsd-signature-symbol", "//*.tsd-signature[contains(., ':')]", "tsd-signature"),
    Landmark("tsd-signatures", "//ul/li.tsd-signature | //ul/li/div.tsd-signature", "tsd-signature"),
)


class _ThemeReader(PageReader[ThemePage]):
    kind = KindOfPages(
        title="TypeDoc pages",
        page_name="TypeDoc's page",
        other_source="Give the site's assets/search.js as the source, with TypeDoc's JSON if you have it.",
        landmarks=_LANDMARKS,
    )

    def has_own_markup(self, text: str) -> bool:
        return bool(_OWN_MARKUP.search(text))

    def is_content(self, element: html.Element) -> bool:
        return element.tag == "main" or html.has_class(element, "col-content")

    def is_error_page(self, text: str) -> bool:
        """Tell an error page from that of an unknown theme, which may have any title but loads TypeDoc's assets."""
        return "assets/" not in text and super().is_error_page(text)

    def parse(self, document: Document, tree: Tree) -> ThemePage | None:
        content = default.read(tree.root, document.path)
        if content is None:
            content = oxide.read(tree.root, document.path)
        if content is None:
            return None
        if tree.is_cut:  # the last entry may lack a part of its name
            content = content._replace(entries=content.entries[:-1])
        return ThemePage(document.path, content, tree.anchors, tree.is_cut)

    def build_of(self, document: Document, tree: Tree) -> str:
        """Return the project's name and version, from the page's header."""
        header = html.first_of_class(tree.root, "a", "title")
        return "" if header is None else html.text_of(header)

    def described_in(self, tree: Tree) -> Iterable[tuple[str, Description]]:
        return descriptions_in(tree.root)

    def types_in(self, page: ThemePage, tree: Tree) -> Iterator[tuple[str, str]]:
        for anchor, type_ in typings.types_in(tree.root, page.content.kind):
            yield with_anchor(page.file, anchor), type_

    def entries_in(self, tree: Tree) -> set[str]:
        return {*_ANCHORS_OF_HEADINGS(tree.root), *_ANCHORS_BEFORE_HEADINGS(tree.root)}

    def entries_read(self, page: ThemePage) -> set[str]:
        return {entry.anchor for entry in page.content.entries}


class ThemeCrawl(Crawl[ThemePage]):
    """Fetches the pages of a TypeDoc site."""

    def __init__(self, root: Source, report: Report, detail: Detail) -> None:
        super().__init__(_ThemeReader(detail), root, report)
        self.is_theme_known = False

    def may_be_foreign(self, path: str) -> bool:
        """Allow any foreign page while none can be read. Such a site has a theme of its own, which is no fault."""
        return super().may_be_foreign(path) or not self.is_theme_known

    def add(self, result: PageResult[ThemePage]) -> None:
        if result.page:
            self.is_theme_known |= bool(result.page.content.path)
            self.required |= self.linked_from(result.page)
        super().add(result)

    def linked_from(self, page: ThemePage) -> set[str]:
        return files_of(page.content.listed, page.file)


class IndexComparison:
    """Holds the pages that were read against what the index puts on them."""

    def __init__(self, indexed: list[Declaration], pages: Mapping[str, ThemePage]) -> None:
        self._pages = pages
        self._subjects: dict[str, set[str]] = {}
        self._members: dict[str, set[str]] = {}
        for declaration in indexed:
            file = file_of(declaration.address)
            if anchor_of(declaration.address) and declaration.kind in CLASS_MEMBERS:
                self._members.setdefault(file, set()).add(declaration.name)
            elif not anchor_of(declaration.address) and declaration.kind in _PLAINLY_TITLED:
                title = " ".join(declaration.name.lower().split())
                self._subjects.setdefault(file, set()).add(title)

    def disputed(self) -> Iterator[str]:
        """Yield the pages with other members than the index has, as with a dependency or a mix of two builds."""
        for file, page in self._pages.items():
            members = of_kind(page.content.entries, *CLASS_MEMBERS)
            shown = {member.path[-1] for member in members}
            if shown != self._members.get(file, set()):
                yield file

    def wrong_pages(self) -> Iterator[ThemePage]:
        """Yield the pages whose subject is not the one that the index names."""
        for file, page in self._pages.items():
            names = self._subjects.get(file)
            if names and not _may_be_of(page.content, names):
                yield page


def _may_be_of(content: Content, names: set[str]) -> bool:
    title = "".join(content.path[-1:]).lower()
    if content.has_breadcrumbs:
        return title in names
    return content.kind is not Kind.PAGE and any(name in title for name in names)
