"""A site that a Markdown host has built: how its links spell a page, and in which file that page is.

A page is known by its *slug*: its path below the root, without ``.html``, ``index`` or a last slash.
"""

import posixpath
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from inv_builder.core.addresses import is_inside
from inv_builder.core.errors import ReadingFault
from inv_builder.core.options import Detail
from inv_builder.core.report import Report
from inv_builder.formats import error_pages, html
from inv_builder.formats.text import decode
from inv_builder.generators.ledger import PageLedger
from inv_builder.generators.page_reader import ForeignPage, KindOfPages, Tree, parse_page
from inv_builder.generators.typedoc.markdown.exports import Listed
from inv_builder.generators.typedoc.markdown.page import MarkdownPage, read_page
from inv_builder.generators.typedoc.markdown.words import kind_of_slug
from inv_builder.sources.base import Document, OptionalFiles, RawPage, Source, looking_ahead
from inv_builder.workers import read_on_all_cores

_ENDING = re.compile(r"(?:(?:^|/)index)?\.html$|/$")
_DOUBLED_SLASH = re.compile(r"(?<!:)//+")  # where a site's own settings give the slash twice
_FORMS = ("{}/index.html", "{}.html")
_PAGES_WITH_LINKS = 200  # of those that list nothing. Each may have a side bar with the whole API.
_ASSET_FOLDERS = ("/assets/", "/_astro/", "/_nuxt/", "/_next/")
_KEPT_START = 2**12  # characters
_KIND = KindOfPages(
    title="typedoc-plugin-markdown pages",
    page_name="the API page that the site lists",
    other_source="Publish TypeDoc's own pages beside the site, with typedoc --out, and give those.",
)


def slug_of(address: str) -> str:
    """Return the slug of the page at an address."""
    return _ENDING.sub("", address.partition("#")[0])


class _Ledger(PageLedger[MarkdownPage]):
    def may_be_foreign(self, path: str) -> bool:
        """Return False, because a page is noted as foreign only where the site lists it as a part of the API."""
        return False


class _ReadPage(NamedTuple):
    page: MarkdownPage
    start: Document  # with only the start of its text
    is_cut: bool
    fault: ReadingFault | None = None  # then the page is an empty one


class MarkdownSite:
    """Reads pages by their slugs, because the file that holds a page differs between hosts."""

    def __init__(self, root: Source, report: Report, detail: Detail = Detail.NONE) -> None:
        self.root = root
        self.ledger = _Ledger(_KIND, root, report)
        self.report = report
        self._detail = detail
        self._forms = list(_FORMS)
        self._starts: list[str] = []  # how absolute links to the root start
        if not root.is_local:
            url = root.name()
            self._starts += [url, unquote(urlsplit(url).path)]
        self._linked_files: dict[str, str] = {}  # by slug, where a link shows its file
        self._linked_folders: set[str] = set()
        self.spellings: dict[str, str] = {}  # by slug, the address with which a page was first linked
        self._by_slug: dict[str, MarkdownPage | None] = {}
        self.documents: dict[str, Document] = {}  # by slug, each with only the start of its text
        self.unreadable: set[str] = set()

    def has_tried(self, slug: str) -> bool:
        """Tell whether a page has been asked for, whether or not it was there."""
        return slug in self._by_slug

    def read_all(self, slugs: Iterable[str], is_guess: bool = False) -> None:
        """Read several pages together, which is quicker than asking ``page`` for each."""
        new = [slug for slug in dict.fromkeys(slugs) if not self.has_tried(slug)]
        self._read(new, is_guess)

    def page(self, slug: str, is_guess: bool = False) -> MarkdownPage | None:
        """Return a page, or None if it is missing. With ``is_guess``, a server's failure counts as that too."""
        if not self.has_tried(slug) or (self._by_slug[slug] is None and not is_guess):
            self._read([slug], is_guess)
        return self._by_slug[slug]

    def is_error_page(self, slug: str) -> bool:
        """Tell whether the host has sent a login page or its like in the place of a page that was read."""
        text = self.documents[slug].text
        return not _may_have_content(text) and error_pages.is_error_page(text)

    def note_foreign(self, slug: str) -> None:
        """Report that a page which the site lists as a part of the API is something else."""
        if slug in self.unreadable:
            return
        document = self.documents[slug]
        foreign = ForeignPage(error_pages.describe(document.text), self.is_error_page(slug))
        self.ledger.note_foreign(document.path, foreign)

    def _files_of(self, slug: str) -> list[str]:
        if slug in self._linked_files:
            return [self._linked_files[slug]]
        if not slug or posixpath.basename(slug) == "index":  # a module of that name is a folder
            return [posixpath.join(slug, "index.html")]
        files = [form.format(slug) for form in self._forms]
        if slug in self._linked_folders:
            files.sort(key=lambda file: not file.endswith("/index.html"))
        return files

    def _read(self, slugs: list[str], is_guess: bool) -> None:
        folder = OptionalFiles(self.root) if is_guess else self.root
        room = max(_PAGES_WITH_LINKS - len(self.documents), 0)
        self._read_from(folder, slugs[:room], with_links=True)
        self._read_from(folder, slugs[room:], with_links=False)

    def _read_from(self, folder: Source, slugs: list[str], with_links: bool) -> None:
        fetched: deque[str] = deque()  # the slugs of the pages that are being read

        def fetch_all() -> Iterator[RawPage]:
            for slug in looking_ahead(slugs, self._prefetch):
                self._by_slug[slug] = None
                if raw := self._fetch(slug, folder):
                    fetched.append(slug)
                    yield raw

        read = partial(_read_page, with_links=with_links, detail=self._detail)
        with closing(read_on_all_cores(read, fetch_all(), len(slugs))) as results:
            for result in results:
                self._keep(fetched.popleft(), result)

    def _prefetch(self, slugs: Sequence[str]) -> None:
        self.root.prefetch(self._files_of(slug)[0] for slug in slugs)

    def _fetch(self, slug: str, folder: Source) -> RawPage | None:
        for position, path in enumerate(self._files_of(slug)):
            file = folder.file(path)
            if file is None:
                continue
            if position and slug not in self._linked_folders:
                self._forms.reverse()  # a host has one habit, which spares a request for each page
            return RawPage(file.data, path, file.name)
        return None

    def _keep(self, slug: str, result: _ReadPage) -> None:
        if result.fault:
            self.ledger.note_unreadable(result.start.path, result.fault)
            self.unreadable.add(slug)
        if result.is_cut:
            self.report.cut(result.start.name)
        self._by_slug[slug] = result.page
        self.documents[slug] = result.start
        self._learn_start(slug, result.page)

    def _learn_start(self, slug: str, found: MarkdownPage) -> None:
        """Learn how absolute links to the root start, since a copy lies elsewhere.

        A page states its public URL. Settings may get that wrong unnoticed, but not the way to the style sheets.
        """
        public = _DOUBLED_SLASH.sub("/", slug_of(unquote(found.public_url))) + "/"
        ending = f"{slug}/" if slug else ""
        starts = []
        is_confirmed = False
        if "://" in public and public.endswith(f"/{ending}"):
            url = public.removesuffix(ending)
            path = "/" + url.split("/", 3)[-1]
            starts = [url, path]
            is_confirmed = not slug and any(unquote(link).startswith(path) for link in found.links)
        if not slug and not is_confirmed and (path := _start_of_assets(found.assets)):
            starts.append(path)
        if not starts and kind_of_slug(slug):
            starts = _starts_in_own_links(slug, found.links)
        self._starts = list(dict.fromkeys(starts + self._starts))

    def address_of(self, link: str, slug: str) -> str | None:
        """Return where a link on a page leads, as the site spells it, or None if that is outside the root."""
        target, mark, anchor = unquote(link).partition("#")
        target = target.partition("?")[0]
        if not target:
            return None if not mark else f"{slug}#{anchor}"
        if target.startswith("/") or "://" in target:
            start = next((start for start in self._starts if f"{target}/".startswith(start)), None)
            if start is None:
                return None
            path = target[len(start) :]
        else:
            folder = posixpath.dirname(self.documents[slug].path) if slug in self.documents else ""
            path = posixpath.normpath(posixpath.join(folder, target))
            if target.endswith(("/", ".")):
                path += "/"
            path = path.removeprefix("./")
        if not is_inside(path):
            return None
        if path.endswith("/"):
            self._linked_folders.add(slug_of(path))
        elif path.endswith(".html"):
            self._linked_files[slug_of(path)] = path
        self.spellings.setdefault(slug_of(path), path)
        return path + mark + anchor

    def slug_at(self, link: str, slug: str) -> str | None:
        """Return the slug of the page that a link on another page leads to, or None if that is outside the root."""
        address = self.address_of(link, slug)
        return None if address is None else slug_of(address)

    def slugs_linked_from(self, slug: str) -> set[str]:
        """Return the slugs of all pages that this one links to, apart from the front page. Menus count too."""
        page = self.page(slug, is_guess=True)
        if page is None:
            return set()
        slugs = {self.slug_at(link, slug) for link in page.links}
        return set(filter(None, slugs))

    def slugs_listed_on(self, slug: str) -> list[tuple[str | None, Listed]]:
        """Return the items in a page's lists, each after the slug that it leads to."""
        page = self.page(slug, is_guess=True)
        if page is None:
            return []
        return [(self.slug_at(item.link.href, slug), item) for item in page.listed]


def _read_page(raw: RawPage, with_links: bool, detail: Detail) -> _ReadPage:
    """Read a page. Whatever goes wrong costs only that page."""
    try:
        return _parsed(raw, with_links, detail)
    except Exception as error:
        fault = ReadingFault.of(error, raw.name)
        return _ReadPage(read_page(html.parse("")), Document("", raw.path, raw.name), is_cut=False, fault=fault)


def _parsed(raw: RawPage, with_links: bool, detail: Detail) -> _ReadPage:
    text = decode(raw.data)
    if _may_have_content(text):
        tree = parse_page(text, _is_content)
    else:
        tree = Tree(html.parse(text), is_cut=False)
    start = Document(text[:_KEPT_START], raw.path, raw.name)
    return _ReadPage(read_page(tree.root, with_links, detail), start, tree.is_cut)


def _starts_in_own_links(slug: str, links: Iterable[str]) -> list[str]:
    """Return ``/api/`` if the page ``classes/Kiln`` links to ``/api/classes/Kiln``, as its side bar does."""
    own = {slug_of(link) for link in links if link.startswith("/") and slug_of(link).endswith(f"/{slug}")}
    return [own.pop().removesuffix(slug)] if len(own) == 1 else []


def _start_of_assets(assets: list[str]) -> str:
    """Return the absolute path of the folder that holds the first of these style sheets, or an empty text."""
    for asset in assets:
        for folder in _ASSET_FOLDERS:
            if folder in asset:
                start, _, _ = asset.partition(folder)
                return f"{start}/" if asset.startswith("/") else ""
    return ""


def _may_have_content(text: str) -> bool:
    return "<h1" in text or "<main" in text


def _is_content(element: html.Element) -> bool:
    return element.tag in ("main", "article") or element.get("role") == "main"
