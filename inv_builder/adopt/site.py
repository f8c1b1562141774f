"""Which URLs lead into the site, and to what address."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from inv_builder.adopt.markup.marks import LENGTH
from inv_builder.core.addresses import address_below, base_of, host_of, is_url, page_of

# Only where a link's target stands, and only a page or a folder. Other paths are those of Sphinx's own documents.
_RELATIVE = re.compile(r"""(?:<|\]\(|: |href=["'])(?P<url>(?!//)[\w./@$~%+-]+(?:\.x?html|/))(?=[#?>)\s"']|$)""")
_VERSION = re.compile(
    r"""
      (?<![a-z]) (?:latest|stable|current|master|main|trunk|dev|devel|develop|nightly|release) (?![a-z])
    | (?: (?<![a-z\d]) v? \d++   # A number is a word of its own. In stm32f4 or api2 it is part of a name.
        | \d++ (?=\.[\dx])       # With a dot it is a version even there, as in vtk9.1.
      ) [\d.x]*+ (?:(?:a|b|rc)\d++)? (?![a-z])
    | [/._-]
    """,
    re.VERBOSE,
)


class SiteRoots:
    """The URLs, or the one relative path, at which the site starts."""

    def __init__(self, roots: Sequence[str]) -> None:
        """``roots`` are all that links into the site may start with, or one path from the root of Sphinx's output."""
        self.roots = roots
        self.is_relative = not is_url(roots[0])
        hosts = "|".join(re.escape(host_of(root)) for root in roots)
        self._on_host = re.compile(rf"(?=http\S{{{LENGTH - 4}}})https?://(?:www\.)?(?:{hosts})(?![\w.:-])", re.I)

    def starts_in(self, text: str, folder: str) -> Iterator[int]:
        """Yield where URLs start that may be the site's, in a text whose page is in this folder of the output."""
        if not self.is_relative:
            for url in self._on_host.finditer(text):
                yield url.start()
            return
        name = posixpath.basename(self.roots[0].rstrip("/"))
        for found in _RELATIVE.finditer(text):
            names_the_site = name in found["url"].split("/")
            if names_the_site or self.address_of(found["url"], folder) is not None:
                yield found.start("url")

    def is_root(self, url: str) -> bool:
        """Tell whether a URL is that of the site itself."""
        return self.address_of(base_of(url), "") == ""

    def address_of(self, url: str, folder: str) -> str | None:
        """Return a URL's address in the site, or None if it leads elsewhere. A relative one starts in ``folder``."""
        if self.is_relative == is_url(url):
            return None
        if not self.is_relative:
            return address_below(url, self.roots)
        root = posixpath.normpath(self.roots[0]).rstrip("/") + "/"
        page = page_of(url)
        path = posixpath.normpath(posixpath.join(folder, page))
        if page.endswith("/"):
            path += "/"
        if root == "./":
            is_inside = not path.startswith(("../", "/"))
        else:
            is_inside = path.startswith(root)
        if not is_inside:
            return None
        return path.removeprefix(root) + url.removeprefix(page)

    def address_in_other_version(self, url: str) -> str | None:
        """Return a URL's address in a site whose root differs from this one's only in a version."""
        if self.is_relative or host_of(url) != host_of(self.roots[0]):
            return None
        wanted = _without_version(_folders_of(self.roots[0]))
        parts = _folders_of(url)
        for depth in reversed(range(len(_folders_of(page_of(url))))):
            if _without_version(parts[:depth]) == wanted:
                return "/".join(parts[depth:])
        return None


def _folders_of(url: str) -> list[str]:
    """Return what stands between the slashes after a URL's host."""
    return url.split("/")[3:]


def _without_version(folders: list[str]) -> str:
    return _VERSION.sub("", "/".join(folders).lower())
