"""Fetching a site's pages, and noticing those that are cut short, foreign, missing or not understood.

Every kind of site has a subclass of ``Crawl``, which says how to recognise one of its pages and how to read it. The
checks are made here, so that all kinds of site fail in the same way.
"""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar, Generic, NamedTuple, TypeVar
from urllib.parse import unquote

from inv_builder.core.addresses import is_inside
from inv_builder.core.errors import InvBuilderError, site_changed
from inv_builder.core.model import Description
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.formats import error_pages, html
from inv_builder.formats.html import Element
from inv_builder.sources.base import Document, Source

FEW_PAGES = 500  # this many are always worth their requests
FRONT_PAGE = "index.html"
END_MARK = "inv-builder-end"  # the id of an element that is added after a page's text

_END_OF_PAGE = re.compile(r"</html>|</body>", re.IGNORECASE)
_CLASS_IN_PATH = re.compile(r"(?<=[\w*])\.(?P<name>[\w-]++)")
_USUAL_TAIL = 512  # characters
_LONGEST_TEXT = 400  # characters of a description, which is more than a summary has

_Page = TypeVar("_Page")


@dataclass
class Tree:
    root: Element
    is_cut: bool

    @cached_property
    def anchors(self) -> set[str]:
        return html.anchors_in(self.root)


def page_limit(root: Source, options: Options) -> int | None:
    """Return the most pages that a site may have to be read completely, or None if there is no limit."""
    if options.complete or (options.grows and root.is_local):
        return None
    return FEW_PAGES if options.grows else 0


def parse_page(page: Document, is_content: Callable[[Element], bool], report: Report) -> Tree:
    """Parse a page, and report it if it is cut short. ``is_content`` recognises the element around its content."""
    if _END_OF_PAGE.search(page.text, len(page.text) - _USUAL_TAIL) or _END_OF_PAGE.search(page.text):
        return Tree(html.parse(page.text), is_cut=False)
    # Minifiers drop the last tags. An element that is added at the end then shows which others were left open.
    root = html.parse(f'{page.text}<hr id="{END_MARK}">')
    mark = root.find(f".//hr[@id='{END_MARK}']")
    if mark is None:
        is_cut = True
    elif any(map(is_content, root.iter("div", "main", "article", "section"))):
        is_cut = any(map(is_content, mark.iterancestors()))
    else:  # nothing wraps the content of some old pages, which starts with a heading
        is_cut = root.find(".//h1") is None or any(True for _ in mark.iterancestors("table", "ul"))
    if is_cut:
        report.cut(page.name)
    return Tree(root, is_cut)


class Landmark(NamedTuple):
    """A CSS class without which a reader would misread entries, and a sign that shows where the class belongs."""

    classes: str  # any one of these words
    sign: str  # an XPath, in which ``.name`` after a tag stands for a class
    hint: str  # a text that a page with the sign has, which spares most pages the search


@cache
def _selector(path: str) -> html.Elements:
    return html.Elements(_CLASS_IN_PATH.sub(lambda found: f"[{html.is_of(found['name'])}]", path))


class _Foreign(NamedTuple):
    description: str
    is_error_page: bool


class Crawl(ABC, Generic[_Page]):
    """Reads each page once. Paths are relative to the site's root."""

    title: ClassVar[str]  # for the summary, as in "Doxygen pages"
    page_name: ClassVar[str]  # for messages, as in "Doxygen's page"
    other_source: ClassVar[str]  # the next step if its markup cannot be read
    landmarks: ClassVar[Sequence[Landmark]] = ()

    def __init__(self, root: Source, report: Report, front_page: str = FRONT_PAGE, describes: bool = False) -> None:
        """``describes`` asks for the ``descriptions`` of what the pages document."""
        self.describes = describes
        self.descriptions: dict[str, Description] = {}  # by address
        self.root = root
        self.report = report
        self.front_page = front_page
        self.asked: set[str] = set()
        self.pages: dict[str, _Page] = {}
        self.missing: set[str] = set()
        self.foreign: dict[str, _Foreign] = {}
        self.required: set[str] = set()  # the pages that the site must have, by its own menus and indexes
        self.expected: set[str] = set()  # those whose loss is only a warning, however many they are
        self.builds: dict[str, str] = {}  # for each page, what its header says of the project's version
        self._reported: set[str] = set()  # as missing
        self._unseen_landmarks = list(self.landmarks)
        self._lost_landmarks: dict[Landmark, str] = {}  # each with the first page that has its sign alone
        self._entry_count = 0
        self._unread_entries: list[tuple[str, str]] = []  # each after its page, until it is reported

    @abstractmethod
    def has_own_markup(self, text: str) -> bool:
        """Tell, without parsing it, whether the generator may have written a page."""

    @abstractmethod
    def is_content(self, element: Element) -> bool:
        """Tell whether this is the element that holds a page's content."""

    @abstractmethod
    def parse(self, document: Document, tree: Tree) -> _Page | None:
        """Read a page, or return None if it turns out not to be the generator's."""

    @abstractmethod
    def linked_from(self, page: _Page) -> set[str]:
        """Return the pages that this one leads to, and that are worth reading."""

    @abstractmethod
    def entries_in(self, tree: Tree) -> set[str]:
        """Return the anchors of a page's entries, by what no theme changes. This must not rely on the reader."""

    @abstractmethod
    def entries_read(self, page: _Page) -> set[str]:
        """Return the anchors of the entries that the reader has understood, whether or not they get a row."""

    def described_in(self, tree: Tree) -> Iterable[tuple[str, Description]]:
        """Return the anchors on a page that have documentation, each with its start. The page's own anchor is empty."""
        return ()

    def may_be_foreign(self, path: str) -> bool:
        """Tell whether a healthy site may have a page of its authors' own here."""
        return path == self.front_page or path not in self.required

    def is_error_page(self, text: str) -> bool:
        return not self.has_own_markup(text) and error_pages.is_error_page(text)

    def size_of(self, paths: Collection[str]) -> int:
        """Return how many of the pages count toward the limit."""
        return len(paths)

    def read_all(self, start: set[str], limit: int | None) -> bool:
        """Read these pages, and all that links lead to. Return False as soon as that is known to pass the limit."""
        level = start
        while level:
            if limit is not None and self.size_of(self.asked | level) > limit:
                return False
            if level is start and len(start) > FEW_PAGES:
                self.root.announce(len(start))
            linked: set[str] = set()
            for page in self.read(level):
                linked |= self.linked_from(page)
            level = linked - self.asked
        return True

    def read(self, paths: Iterable[str]) -> list[_Page]:
        """Read those of the pages that have not been asked for yet, and return the generator's own among them."""
        wanted = sorted(set(paths) - self.asked)
        self.asked.update(wanted)
        wanted = list(filter(is_inside, wanted))
        files = self.root.looking_ahead(list(map(unquote, wanted)))
        pages = []
        for path, file in zip(wanted, files, strict=True):
            document = self.root.document(file)
            if document is None:
                self.missing.add(path)
            elif page := self._read_page(document._replace(path=path)):
                self.pages[path] = page
                pages.append(page)
        return pages

    def _read_page(self, document: Document) -> _Page | None:
        page = None
        if self.has_own_markup(document.text):
            tree = self.tree_of(document)
            entries = set() if tree.is_cut else self.entries_in(tree)  # first, because a reader may change the tree
            self._look_for_landmarks(document, tree)
            if self.describes:
                self.note_descriptions(document.path, self.described_in(tree))
            page = self.parse(document, tree)
        if page is None:
            self.note_foreign(document)
        else:
            self.report.used(self.title)
            self.count_entries(document.path, entries, page)
        return page

    def note_descriptions(self, path: str, described: Iterable[tuple[str, Description]]) -> None:
        for anchor, (text, signature) in described:
            if text or signature:
                address = f"{path}#{anchor}" if anchor else path
                self.descriptions.setdefault(address, Description(text[:_LONGEST_TEXT], signature[:_LONGEST_TEXT]))

    def count_entries(self, path: str, entries: set[str], page: _Page) -> None:
        self._entry_count += len(entries)
        self._unread_entries += [(path, entry) for entry in entries - self.entries_read(page)]

    def _look_for_landmarks(self, document: Document, tree: Tree) -> None:
        for landmark in list(self._unseen_landmarks):
            if landmark.hint in document.text and not tree.is_cut and _selector(f"({landmark.sign})[1]")(tree.root):
                if any(_selector(f"descendant::*.{name}[1]")(tree.root) for name in landmark.classes.split()):
                    self._unseen_landmarks.remove(landmark)
                else:
                    self._lost_landmarks.setdefault(landmark, document.path)

    def tree_of(self, document: Document) -> Tree:
        return parse_page(document, self.is_content, self.report)

    def note_foreign(self, document: Document) -> None:
        """Note a page that is not the generator's. If that is a fault, a server is asked for nothing further."""
        self.foreign[document.path] = _Foreign(error_pages.describe(document.text), self.is_error_page(document.text))
        self._report_if_fault(document.path)

    def _report_if_fault(self, path: str) -> None:
        if self.foreign[path].is_error_page or not self.may_be_foreign(path):
            self.report_wrong_page(path, self.page_name, self.foreign[path].description)
        elif path == self.front_page:
            found = self.foreign[path].description
            self.report.note(f"{self._name_of(path)}: holds {found}, and not {self.page_name}, so it gives no labels")

    def report_wrong_page(self, path: str, wanted: str, found: str) -> None:
        self.report.wrong(self._name_of(path), wanted, found)

    def is_lost(self, path: str) -> bool:
        """Tell whether the conversion goes on without a page. What the indexes put on it then stays, as unread."""
        return bool(self.report.lost) and self._name_of(path) in self.report.lost

    def is_gone(self, path: str) -> bool:
        """Tell whether a page is missing, so that all addresses on it are dead."""
        return path in self.missing and not self.is_lost(path)

    def drop_lost_pages(self) -> None:
        """Forget what was read from pages that have turned out to be cut short, or to be something else."""
        for path in list(filter(self.is_lost, self.pages)):
            del self.pages[path]

    def _name_of(self, path: str) -> str:
        return self.root.name(unquote(path))

    def lacks_most(self) -> bool:
        """Tell whether most pages are missing. Then this is a copy of the indexes, for a site that is elsewhere."""
        absent = [path for path in self.missing if not self.is_lost(path)]
        return len(absent) > len(self.pages)

    def report_faults(self) -> None:
        """Report foreign pages, missing ones and unread entries. Raise an error if that is most of the site."""
        for path in sorted(self.foreign):
            self._report_if_fault(path)
        self._report_missing_pages()
        self._report_unread_entries()
        for landmark in filter(self._lost_landmarks.__contains__, self._unseen_landmarks):
            self.report.warn(
                f"{self.root.name(self._lost_landmarks[landmark])}: this theme lacks the CSS class "
                f"{landmark.classes.split()[0]}, so some names may be wrong or missing. {self.other_source}"
            )

    def _report_unread_entries(self) -> None:
        unread, self._unread_entries = self._unread_entries, []
        if not unread:
            return
        path, anchor = min(unread)
        cause = (
            f"{self.root.name(path)}#{anchor}: this entry is in markup that inv-builder does not know "
            f"({len(unread):,} of the site's {self._entry_count:,} entries are)"
        )
        if len(unread) > self._entry_count / 2:
            raise InvBuilderError(f"{cause}. {self.other_source}")
        self.report.warn(f"{cause}, so it may have no link or a wrong name. {self.other_source}")

    def _report_missing_pages(self) -> None:
        named = self.missing & (self.required | self.expected)
        new = {path for path in named - self._reported if not self.is_lost(path)}
        if not new:
            return
        self._reported |= new
        absent = self._reported
        first = self.root.name(min(absent))
        may_be_copy_of_indexes = self.root.is_local and self.front_page in self.missing
        if len(absent & self.required) > max(len(self.required - absent), 1) and not may_be_copy_of_indexes:
            raise InvBuilderError(
                f"{first}: missing, like most of what the site's menus and indexes name ({len(absent):,} files). "
                "Tools such as wget miss the pages that only scripts link to. Give the site's URL, a complete copy, "
                "its tag file or its search index."
            )
        if self.report.allows_losses and not (may_be_copy_of_indexes and self.lacks_most()):
            for name in map(self._name_of, new):
                self.report.lose(name, f"{name}: missing, though the site's indexes name it. Tell the site's owners.")
        else:
            self.report.warn(
                f"{first}: missing, though the site's indexes name it ({len(absent):,} such pages in all). "
                "The names on missing pages get no links. Restore the pages."
            )

    def report_mixed_builds(self, listed: set[str]) -> None:
        """Report a listed page that is from another build than most. One that is not listed does no harm."""
        listed = listed - {self.front_page}
        builds = {path: build for path, build in sorted(self.builds.items()) if build and path in listed}
        counts = Counter(builds.values())
        if len(counts) < 2:
            return
        ((usual, _),) = counts.most_common(1)
        odd = [path for path, build in builds.items() if build != usual]
        cause = "is from another build of the site than most pages"
        if self.root.is_local:
            self.report.warn(f"{self.root.name(odd[0])}: {cause}. Build the site again.")
        elif self.report.allows_losses:
            one_of_each = {build: unquote(path) for path, build in builds.items()}
            self.root.confirm(one_of_each.values())  # which notices a deployment
            for name in map(self._name_of, odd):
                self.report.lose(name, f"{name}: {cause}. Build again when the site's deployment has ended.")
        else:
            raise site_changed(self.root.name(odd[0]))
