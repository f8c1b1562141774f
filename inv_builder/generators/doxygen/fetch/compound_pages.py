"""Fetching the pages of a site's classes, namespaces, files, groups and topics."""

from collections.abc import Collection, Iterable

from inv_builder.core.model import Description
from inv_builder.core.options import Detail
from inv_builder.core.report import Report
from inv_builder.formats.html import Element
from inv_builder.generators.crawl import Crawl
from inv_builder.generators.doxygen.fetch import detection
from inv_builder.generators.doxygen.model import anchors, page_names, page_tree
from inv_builder.generators.doxygen.pages import compound
from inv_builder.generators.doxygen.pages.compound import CompoundPage
from inv_builder.generators.doxygen.pages.descriptions import descriptions_in
from inv_builder.generators.page_reader import KindOfPages, Landmark, PageReader, Tree
from inv_builder.sources.base import Document, Source

_LANDMARKS = (
    Landmark(
        "el",
        "//td.memItemRight/*[1][self::a]"
        "[starts-with(@href, '#') or starts-with(@href, '../../d') or not(contains(@href, '/'))]",
        "memItemRight",
    ),
    Landmark("contents", "//div.textblock", "textblock"),
    Landmark("memberdecls", "//table[@class]/tr/td.memItemLeft", "memItemLeft"),
    Landmark("memItemLeft memTemplItemLeft", "//td.memItemRight", "memItemRight"),
    Landmark("memTemplItemLeft", "//td.memTemplItemRight", "memTemplItemRight"),
    Landmark("memTemplParams", "//table.memberdecls/tr/td[@colspan][starts-with(., 'template<')]", ">template&lt;"),
    Landmark("mdescLeft", "//td.mdescRight", "mdescRight"),
    Landmark("inherit_header", "//tr.inherit", "inherit"),
    Landmark("memtemplate", "//div.memproto/div[starts-with(normalize-space(), 'template<')]", "template&lt;"),
    Landmark("mlabel", "//span.mlabels/span", "mlabels"),
    Landmark("textblock", "//div.compoundTemplParams", "compoundTemplParams"),
    Landmark("compoundTemplParams", "//div.textblock/div[br][starts-with(., 'template<')]", ">template&lt;"),
    Landmark("title", "//div.headertitle/div", "headertitle"),
    Landmark("ingroups", "//div.headertitle/div.title/div[a]", "group__"),
    Landmark("navpath", "//li.navelem", "navelem"),
)


class _CompoundReader(PageReader[CompoundPage]):
    kind = KindOfPages(
        title=compound.TITLE,
        page_name="Doxygen's page",
        other_source="Give the site's tag file as the source, and add --verify.",
        landmarks=_LANDMARKS,
    )

    def __init__(self, front_page: str, detail: Detail) -> None:
        super().__init__(detail)
        self._front_page = front_page

    def has_own_markup(self, text: str) -> bool:
        return detection.has_own_markup(text)

    def is_content(self, element: Element) -> bool:
        return page_tree.is_content(element)

    def parse(self, document: Document, tree: Tree) -> CompoundPage | None:
        if document.path == self._front_page and not detection.is_generated(document.text):
            return None
        return compound.read(document, tree, with_types=self.detail is Detail.TYPES)

    def build_of(self, document: Document, tree: Tree) -> str:
        return detection.build_of(document.text)

    def described_in(self, tree: Tree) -> Iterable[tuple[str, Description]]:
        return descriptions_in(tree.root, tree.anchors)

    def types_in(self, page: CompoundPage, tree: Tree) -> Iterable[tuple[str, str]]:
        return (page.types or {}).items()

    def entries_in(self, tree: Tree) -> set[str]:
        return set(filter(anchors.is_member, tree.anchors))

    def entries_read(self, page: CompoundPage) -> set[str]:
        return page.entries


class CompoundCrawl(Crawl[CompoundPage]):
    """Fetches the pages of a Doxygen site."""

    def __init__(self, root: Source, extension: str, report: Report, detail: Detail) -> None:
        front_page = "index" + extension
        super().__init__(_CompoundReader(front_page, detail), root, report, front_page)
        self._extension = extension
        self.maybe_hand_written = {front_page}
        self.lists: set[str] = set()  # the stems of the lists that were read. An author's page may have such a name.

    def may_be_foreign(self, path: str) -> bool:
        return path in self.maybe_hand_written

    def accepts_list(self, document: Document) -> bool:
        """Tell whether Doxygen wrote a list page that its menus name, and report the page if it did not."""
        if detection.has_own_markup(document.text):
            self.builds[document.path] = detection.build_of(document.text)
            return True
        self.note_foreign(document.path, self.reader.as_foreign(document.text))
        return False

    def linked_from(self, page: CompoundPage) -> set[str]:
        return set(filter(self._is_compound_page, page.links - self.asked))

    def _is_compound_page(self, path: str) -> bool:
        """Tell whether a link leads to a page worth reading. Some hosts take the extension off."""
        stem = page_names.stem_of(path)
        is_page = path.endswith((self._extension, stem)) and "?" not in path
        return is_page and not page_names.is_repeat(stem) and stem not in self.lists

    def are_few(self, paths: Collection[str]) -> bool:
        """Leave out of the count the pages of folders, which only list files."""
        return super().are_few([path for path in paths if not page_names.is_directory(page_names.stem_of(path))])
