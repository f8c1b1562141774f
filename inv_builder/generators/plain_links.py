"""Undoing what a host or a build step has done to a site's links, so that readers see them as the generator wrote them.

A link may have gained a query such as ``?v=2``, or start at the host's root. Netlify also takes off its extension, and
may put it in lower case. Such a page keeps the spelling under which it was first named, which the host serves.
"""

import re
from urllib.parse import unquote, urlsplit

from inv_builder.core.addresses import address_below, is_url, lacks_extension
from inv_builder.formats.detection import is_html
from inv_builder.sources.base import Source, View

_REWRITTEN = rb"""
    (?P<start> = (?: (?<=\shref=) | (?<=\ssrc=) ) ["']? )  # a pattern that starts with one sign is searched quickest
    (?P<link> (?:/|%b) [^"'\s<>?\#]*+ | [^"'\s<>?\#:]++ (?=\?) )
    (?: \? [^"'\s<>\#]*+ )?
"""
_QUERY = re.compile(rb"\?(?<!:\?)")  # not the "magnet:?" by which Doxygen's scripts name their licence
_EXTENSION = re.compile(r"\.(?:x?html?|php)$")
_MOST_FOLDERS_ABOVE = 4  # the root of a copy, on its host


class PlainLinks(View):
    """A site's root, whose pages have relative links without a query."""

    def __init__(self, root: Source) -> None:
        super().__init__(root)
        self._host = ""
        self._signs = [b'="/', b"='/", b"=/"]  # of a link that is not relative
        own_host = b"/"
        if not root.is_local:
            self._host = urlsplit(root.name()).netloc
            self._signs.append(f"//{self._host}".encode())
            own_host = rb"https?://" + re.escape(self._host.encode())
        self._rewritten = re.compile(_REWRITTEN % own_host, re.VERBOSE)
        self._spellings: dict[str, str] = {}  # of the pages that links have without an extension, by their keys
        self._files: dict[str, bool] = {}  # in a copy, whether each exists
        self._indexed: dict[str, str] = {}  # of those that an index has named before any such link

    def read(self, path: str) -> bytes | None:
        return self._with_plain_links(self._folder.read(path), path)

    def read_guess(self, path: str) -> bytes | None:
        return self._with_plain_links(self._folder.read_guess(path), path)

    def _with_plain_links(self, data: bytes | None, path: str) -> bytes | None:
        if data is None or not is_html(data) or not self._may_be_rewritten(data):
            return data
        return self._rewritten.sub(lambda link: self._plain(link, path), data)

    def _may_be_rewritten(self, page: bytes) -> bool:
        """Tell whether a page is worth the search, which is slow."""
        return any(sign in page for sign in self._signs) or bool(_QUERY.search(page))

    @property
    def has_respelled(self) -> bool:
        """Whether any link has lacked its page's extension."""
        return bool(self._spellings)

    def spelling_of(self, address: str) -> str:
        """Return an index's address as the links spell its page."""
        if not self.has_respelled:
            return address
        page, mark, anchor = address.partition("#")
        if spelling := self._spellings.get(_key(page)):
            return spelling + mark + anchor
        self.expect(page)
        return address

    def expect(self, page: str) -> None:
        """Have later links to a page spelled as an index has it."""
        self._indexed.setdefault(_key(page), page)

    def _plain(self, found: re.Match[bytes], page: str) -> bytes:
        """Return a link's attribute as the generator wrote it on this page."""
        link = found["link"].decode(errors="surrogateescape")
        if link.startswith("/") or is_url(link):
            address = self._address_of(link)
            if address is None:
                return found[0]
            link = "../" * page.count("/") + self._with_known_spelling(address or "index.html")
        return found["start"] + link.encode(errors="surrogateescape")

    def _address_of(self, link: str) -> str | None:
        """Return the address in the site that an absolute link leads to, or None."""
        if not self._host:
            return self._file_in_copy(link)
        if link.startswith("//"):
            link = f"http:{link}"
        elif not is_url(link):
            link = f"http://{self._host}{link}"
        return address_below(link, [self.name()])

    def _file_in_copy(self, link: str) -> str | None:
        """Return the file that a link ends with. A copy does not say where on its host the site was."""
        _, *parts = link.split("/")
        if link.startswith("//") or ".." in parts:
            return None
        for start in range(min(len(parts), _MOST_FOLDERS_ABOVE + 1)):
            ending = "/".join(parts[start:])
            for file in (ending, f"{ending}.html"):
                if ending and self._is_file(file):
                    return file
        return None

    def _is_file(self, path: str) -> bool:
        if path not in self._files:
            self._files[path] = self._folder.read(unquote(path)) is not None
        return self._files[path]

    def _with_known_spelling(self, address: str) -> str:
        if not lacks_extension(address):
            return address
        key = _key(address)
        return self._indexed.get(key) or self._spellings.setdefault(key, address)


def _key(page: str) -> str:
    return _EXTENSION.sub("", page).lower()
