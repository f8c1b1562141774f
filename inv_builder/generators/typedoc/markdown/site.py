"""A site that a Markdown host has built: how its links spell a page, and in which file that page is.

A page is known by its *slug*: its path below the root, without ``.html``, ``index`` or a last slash.
"""

import posixpath
import re
from urllib.parse import unquote, urlsplit

from inv_builder.core.addresses import is_inside
from inv_builder.core.report import Report
from inv_builder.formats import html
from inv_builder.generators.crawl import Crawl, Tree
from inv_builder.generators.typedoc.markdown import page
from inv_builder.generators.typedoc.markdown.page import MarkdownPage
from inv_builder.sources.base import Document, OptionalFiles, Source

_ENDING = re.compile(r"(?:(?:^|/)index)?\.html$|/$")
_DOUBLED_SLASH = re.compile(r"(?<!:)//+")  # where a site's own settings give the slash twice
_FORMS = ("{}/index.html", "{}.html")
_PAGES_WITH_LINKS = 200  # of those that list nothing. Each may have a side bar with the whole API.
_ASSET_FOLDERS = ("/assets/", "/_astro/", "/_nuxt/", "/_next/")


def slug_of(address: str) -> str:
    return _ENDING.sub("", address.partition("#")[0])


class MarkdownSite(Crawl[MarkdownPage]):
    """Reads pages by their slugs, because the file that holds a page differs between hosts."""

    title = "typedoc-plugin-markdown pages"
    page_name = "the API page that the site lists"
    other_source = "Publish TypeDoc's own pages beside the site, with typedoc --out, and give those."

    def __init__(self, root: Source, report: Report, describes: bool = False) -> None:
        super().__init__(root, report, describes=describes)
        self._forms = list(_FORMS)
        self._starts: list[str] = []  # how absolute links to the root start
        if not root.is_local:
            self._starts += [root.name(), unquote(urlsplit(root.name()).path)]
        self._linked_files: dict[str, str] = {}  # by slug, where a link shows its file
        self._linked_folders: set[str] = set()
        self.spellings: dict[str, str] = {}  # by slug, the address with which a page was first linked
        self._by_slug: dict[str, MarkdownPage | None] = {}
        self.documents: dict[str, Document] = {}  # by slug, each with only the start of its text

    def has_own_markup(self, text: str) -> bool:
        return "<h1" in text or "<main" in text

    def is_content(self, element: html.Element) -> bool:
        return element.tag in ("main", "article") or element.get("role") == "main"

    def may_be_foreign(self, path: str) -> bool:
        """Say no. The tree of pages notes a page as foreign only where the site lists it as one of the API."""
        return False

    def parse(self, document: Document, tree: Tree) -> MarkdownPage:
        return page.read(tree.root, len(self.documents) < _PAGES_WITH_LINKS, self.describes)

    def entries_in(self, tree: Tree) -> set[str]:
        return page.read(tree.root).entries

    def entries_read(self, page: MarkdownPage) -> set[str]:
        return page.understood

    def linked_from(self, page: MarkdownPage) -> set[str]:
        """Return nothing, because the tree of pages follows the lists itself, to learn each page's name."""
        return set()

    def prefetch(self, slugs: list[str]) -> None:
        self.root.prefetch(self._files_of(slug)[0] for slug in slugs if slug not in self._by_slug)

    def page(self, slug: str, is_guess: bool = False) -> MarkdownPage | None:
        if slug not in self._by_slug or (self._by_slug[slug] is None and not is_guess):
            self._by_slug[slug] = self._read(slug, OptionalFiles(self.root) if is_guess else self.root)
        return self._by_slug[slug]

    def _files_of(self, slug: str) -> list[str]:
        if slug in self._linked_files:
            return [self._linked_files[slug]]
        if not slug or posixpath.basename(slug) == "index":  # a module of that name is a folder
            return [posixpath.join(slug, "index.html")]
        files = [form.format(slug) for form in self._forms]
        if slug in self._linked_folders:
            files.sort(key=lambda file: not file.endswith("/index.html"))
        return files

    def _read(self, slug: str, folder: Source) -> MarkdownPage | None:
        for position, file in enumerate(self._files_of(slug)):
            document = folder.document(file)
            if document is None:
                continue
            if position and slug not in self._linked_folders:
                self._forms.reverse()  # a host has one habit, which spares a request for each page
            tree = (
                self.tree_of(document) if self.has_own_markup(document.text) else Tree(html.parse(document.text), False)
            )
            found = self.parse(document, tree)
            self.documents[slug] = document._replace(text=document.text[: 2**12])
            self._learn_start(slug, found)
            return found
        return None

    def _learn_start(self, slug: str, found: MarkdownPage) -> None:
        """Learn how absolute links to the root start, since a copy lies elsewhere.

        A page states its public URL. Settings may get that wrong unnoticed, but not the way to the style sheets.
        """
        public = _DOUBLED_SLASH.sub("/", slug_of(unquote(found.public_url))) + "/"
        ending = f"{slug}/" if slug else ""
        starts = []
        if "://" in public and public.endswith(f"/{ending}"):
            start = public.removesuffix(ending)
            starts = [start, "/" + start.split("/", 3)[-1]]
        if not slug and not any(unquote(link).startswith(tuple(starts[1:])) for link in found.links):
            marked = [(asset, mark) for asset in found.assets for mark in _ASSET_FOLDERS if mark in asset]
            starts += [asset.partition(mark)[0] + "/" for asset, mark in marked[:1] if asset.startswith("/")]
        self._starts[:0] = [start for start in starts if start not in self._starts]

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
            path = posixpath.normpath(posixpath.join(folder, target)) + "/" * target.endswith(("/", "."))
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
        address = self.address_of(link, slug)
        return None if address is None else slug_of(address)
