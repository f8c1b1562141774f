"""Reading one page by itself. That depends on no other page, so it may happen in another process.

Every kind of site has a subclass of ``PageReader``, which says how to recognise one of its pages and how to read it.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import ClassVar, Generic, NamedTuple, TypeVar

from inv_builder.core.errors import ReadingFault
from inv_builder.core.model import Description
from inv_builder.core.options import Detail
from inv_builder.formats import error_pages, html
from inv_builder.formats.html import Element
from inv_builder.formats.text import decode, gunzip
from inv_builder.sources.base import Document, RawPage

END_MARK = "inv-builder-end"  # the id of an element that is added after a page's text

_END_OF_PAGE = re.compile(r"</html>|</body>", re.IGNORECASE)
_CLASS_IN_PATH = re.compile(r"(?<=[\w*])\.(?P<name>[\w-]++)")
_USUAL_TAIL = 512  # characters

ParsedPage = TypeVar("ParsedPage")  # what a kind of site's reader makes of a page


@dataclass
class Tree:
    """A parsed page."""

    root: Element
    is_cut: bool

    @cached_property
    def anchors(self) -> set[str]:
        """All anchors on the page."""
        return html.anchors_in(self.root)


def parse_page(text: str, is_content: Callable[[Element], bool]) -> Tree:
    """Parse a page, and tell whether it is cut short. ``is_content`` recognises the element around its content."""
    if _END_OF_PAGE.search(text, len(text) - _USUAL_TAIL) or _END_OF_PAGE.search(text):
        return Tree(html.parse(text), is_cut=False)
    # Minifiers drop the last tags. An element that is added at the end then shows which others were left open.
    root = html.parse(f'{text}<hr id="{END_MARK}">')
    mark = root.find(f".//hr[@id='{END_MARK}']")
    if mark is None:
        is_cut = True
    elif any(map(is_content, root.iter("div", "main", "article", "section"))):
        is_cut = any(map(is_content, mark.iterancestors()))
    else:  # nothing wraps the content of some old pages, which starts with a heading
        is_in_list = next(mark.iterancestors("table", "ul"), None) is not None
        is_cut = is_in_list or root.find(".//h1") is None
    return Tree(root, is_cut)


class Landmark(NamedTuple):
    """A CSS class without which a reader would misread entries, and a sign that shows where the class belongs."""

    classes: str  # any one of these words
    sign: str  # an XPath, in which ``.name`` after a tag stands for a class
    hint: str  # a text that a page with the sign has, which spares most pages the search


class KindOfPages(NamedTuple):
    """How messages speak of one generator's pages, and the landmarks that those must have."""

    title: str  # for the summary, as in "Doxygen pages"
    page_name: str  # for messages, as in "Doxygen's page"
    other_source: str  # the next step if their markup cannot be read
    landmarks: Sequence[Landmark] = ()


class ForeignPage(NamedTuple):
    """A page that the site's generator did not write."""

    description: str  # for a message
    is_error_page: bool


@dataclass
class PageResult(Generic[ParsedPage]):
    """All that was learned from one page."""

    path: str
    page: ParsedPage | None = None
    foreign: ForeignPage | None = None  # if there is no page
    fault: ReadingFault | None = None  # if reading it has raised an error
    is_cut: bool = False
    build: str = ""  # what its header says of the project's version
    entry_count: int = 0
    unread_entries: set[str] = field(default_factory=set)  # their anchors
    descriptions: list[tuple[str, Description]] = field(default_factory=list)  # each after its anchor
    types: list[tuple[str, str]] = field(default_factory=list)  # each after its address
    landmarks: dict[Landmark, bool] = field(default_factory=dict)  # those whose sign it has, and whether its class too


class PageReader(ABC, Generic[ParsedPage]):
    """Reads the pages of one kind of site."""

    kind: ClassVar[KindOfPages]

    def __init__(self, detail: Detail = Detail.NONE) -> None:
        self.detail = detail
        self._unseen_landmarks = list(self.kind.landmarks)  # one page that has a landmark is enough

    @abstractmethod
    def has_own_markup(self, text: str) -> bool:
        """Tell, without parsing it, whether the generator may have written a page."""

    @abstractmethod
    def is_content(self, element: Element) -> bool:
        """Tell whether this is the element that holds a page's content."""

    @abstractmethod
    def parse(self, document: Document, tree: Tree) -> ParsedPage | None:
        """Read a page, or return None if it turns out not to be the generator's."""

    @abstractmethod
    def entries_in(self, tree: Tree) -> set[str]:
        """Return the anchors of a page's entries, by what no theme changes. This must not rely on ``parse``."""

    @abstractmethod
    def entries_read(self, page: ParsedPage) -> set[str]:
        """Return the anchors of the entries that ``parse`` has understood, whether or not they get a row."""

    def described_in(self, tree: Tree) -> Iterable[tuple[str, Description]]:
        """Return the anchors on a page that have documentation, each with its start. The page's own anchor is empty."""
        return ()

    def types_in(self, page: ParsedPage, tree: Tree) -> Iterable[tuple[str, str]]:
        """Return the addresses of the functions and values that a page declares, each with its type."""
        return ()

    def build_of(self, document: Document, tree: Tree) -> str:
        """Return a text that differs between two builds of a site, if the page has one."""
        return ""

    def is_error_page(self, text: str) -> bool:
        """Tell whether a host has sent this page in the place of the generator's."""
        return not self.has_own_markup(text) and error_pages.is_error_page(text)

    def as_foreign(self, text: str) -> ForeignPage:
        """Describe a page that the generator did not write."""
        return ForeignPage(error_pages.describe(text), self.is_error_page(text))

    def read(self, raw: RawPage) -> PageResult[ParsedPage]:
        """Read a page, and check how much of it was understood. Whatever goes wrong costs only that page."""
        try:
            return self._read(raw)
        except Exception as error:
            return PageResult(raw.path, fault=ReadingFault.of(error, raw.name))

    def _read(self, raw: RawPage) -> PageResult[ParsedPage]:
        document = Document(decode(gunzip(raw.data, raw.name)), raw.path, raw.name)
        result: PageResult[ParsedPage] = PageResult(raw.path)
        if self.has_own_markup(document.text):
            self._read_into(result, document)
        if result.page is None:
            result.foreign = self.as_foreign(document.text)
        return result

    def _read_into(self, result: PageResult[ParsedPage], document: Document) -> None:
        tree = parse_page(document.text, self.is_content)
        result.is_cut = tree.is_cut
        entries: set[str] = set()
        if not tree.is_cut:
            entries = self.entries_in(tree)
            result.landmarks = self._landmarks_in(document, tree)
        if self.detail:
            result.descriptions = list(self.described_in(tree))
        result.page = self.parse(document, tree)  # after the others, because it may change the tree
        if result.page is not None:
            result.build = self.build_of(document, tree)
            result.entry_count = len(entries)
            result.unread_entries = entries - self.entries_read(result.page)
            if self.detail is Detail.TYPES:
                result.types = list(self.types_in(result.page, tree))

    def _landmarks_in(self, document: Document, tree: Tree) -> dict[Landmark, bool]:
        """Return the unseen landmarks whose sign the page has, each with whether it has the class too."""
        found = {}
        for landmark in list(self._unseen_landmarks):
            if landmark.hint not in document.text or not _has(tree, f"({landmark.sign})"):
                continue
            found[landmark] = any(_has(tree, f"descendant::*.{name}") for name in landmark.classes.split())
            if found[landmark]:
                self._unseen_landmarks.remove(landmark)
        return found


def _has(tree: Tree, path: str) -> bool:
    return bool(_first_at(path)(tree.root))


@cache
def _first_at(path: str) -> html.Elements:
    """Compile the path of a landmark, in which ``.name`` stands for a class."""
    xpath = _CLASS_IN_PATH.sub(lambda found: f"[{html.is_of(found['name'])}]", path)
    return html.Elements(f"{xpath}[1]")
