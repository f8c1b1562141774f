"""A site that a Markdown host has built: how its links spell a page, and in which file that page is.

A page is known by its *slug*: its path below the root, without ``.html``, ``index`` or a last slash.
"""

import posixpath
import re
from urllib.parse import unquote, urlsplit

from inv_builder.core.addresses import is_inside
from inv_builder.core.report import Report
from inv_builder.generators.typedoc_markdown import page
from inv_builder.generators.typedoc_markdown.page import Page
from inv_builder.sources import html
from inv_builder.sources.base import Document, Source
from inv_builder.sources.guesses import Guesses

_ENDING = re.compile(r"(?:(?:^|/)index)?\.html$|/$")
_END_OF_CONTENT = re.compile(r"</(?:html|main|article|footer)>")
_HAS_CONTENT = re.compile(r"<h1\b")
_FORMS = ("{}/index.html", "{}.html")
_ASSET_FOLDERS = ("/assets/", "/_astro/")


def slug_of(address: str) -> str:
    return _ENDING.sub("", address.partition("#")[0])


class Site:
    def __init__(self, root: Source, report: Report) -> None:
        self.root = root
        self._report = report
        self._forms = list(_FORMS)
        self._starts: list[str] = []  # how absolute links to the root start
        if not root.is_local:
            self._starts += [root.name(), unquote(urlsplit(root.name()).path)]
        self._linked_files: dict[str, str] = {}  # by slug, where a link shows its file
        self._linked_folders: set[str] = set()
        self.pages: dict[str, Page | None] = {}
        self.documents: dict[str, Document] = {}  # without their text, unless they hold no heading

    def prefetch(self, slugs: list[str]) -> None:
        self.root.prefetch(self._files_of(slug)[0] for slug in slugs if slug not in self.pages)

    def page(self, slug: str, is_guess: bool = False) -> Page | None:
        if slug not in self.pages or (self.pages[slug] is None and not is_guess):
            self.pages[slug] = self._read(slug, Guesses(self.root) if is_guess else self.root)
        return self.pages[slug]

    def _files_of(self, slug: str) -> list[str]:
        if slug in self._linked_files:
            return [self._linked_files[slug]]
        if not slug or posixpath.basename(slug) == "index":  # a module of that name is a folder
            return [posixpath.join(slug, "index.html")]
        files = [form.format(slug) for form in self._forms]
        if slug in self._linked_folders:
            files.sort(key=lambda file: not file.endswith("/index.html"))
        return files

    def _read(self, slug: str, folder: Source) -> Page | None:
        for position, file in enumerate(self._files_of(slug)):
            document = folder.document(file)
            if document is None:
                continue
            if position and slug not in self._linked_folders:
                self._forms.reverse()  # a host has one habit, which spares a request for each page
            found = page.read(html.parse(document.text))
            if _HAS_CONTENT.search(document.text) and not _END_OF_CONTENT.search(document.text):
                self._report.cut(document.name)
            self.documents[slug] = document._replace(text=document.text[: 2**14])
            self._learn_start(slug, found)
            return found
        return None

    def _learn_start(self, slug: str, found: Page) -> None:
        """A folder or a preview does not lie where its links say, but a page states its public URL."""
        public = slug_of(unquote(found.public_url)) + "/"
        ending = f"{slug}/" if slug else ""
        if "://" in public and public.endswith(f"/{ending}"):
            start = public.removesuffix(ending)
            starts = [start, "/" + start.split("/", 3)[-1]]
        elif not slug:
            marked = [(asset, mark) for asset in found.assets for mark in _ASSET_FOLDERS if mark in asset]
            starts = [asset.partition(mark)[0] + "/" for asset, mark in marked[:1] if asset.startswith("/")]
        else:
            return
        self._starts[:0] = [start for start in starts if start not in self._starts]

    def address_of(self, link: str, slug: str) -> str | None:
        """Where a link on a page leads, as the site spells it. None if that is outside the root."""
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
        return path + mark + anchor

    def slug_at(self, link: str, slug: str) -> str | None:
        address = self.address_of(link, slug)
        return None if address is None else slug_of(address)
