"""A folder on a web server, where a missing file is not always a 404."""

import posixpath
import re
from collections.abc import Iterable
from concurrent.futures import Future
from urllib.parse import quote, unquote, urljoin, urlsplit

from inv_builder.core.addresses import FRONT_PAGE, url_of
from inv_builder.core.errors import FetchError, InvBuilderError, wrong_reply
from inv_builder.formats import error_pages
from inv_builder.formats.detection import is_html
from inv_builder.formats.text import decode
from inv_builder.sources.base import Source
from inv_builder.sources.http.changes import confirm_unchanged
from inv_builder.sources.http.client import Client
from inv_builder.sources.http.reply import Reply, refusal

_PROBE = "inv-builder-no-such-page.html"

_TITLE = re.compile(rb"<title>([^<]*+)", re.IGNORECASE)
_DATA_FILES = (".js", ".json", ".inv", ".tag")
_GIST_BYTES = 512
_KEPT_BYTES = 32 * 2**20


class _Replies:
    """The replies on their way, and the first ones received, which finding a site and reading it both need."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self._futures: dict[str, Future[Reply]] = {}
        self._kept: set[str] = set()
        self._size = 0

    def ask(self, url: str) -> Future[Reply]:
        if url not in self._futures:
            self._futures[url] = self.client.submit(url)
        return self._futures[url]

    def take(self, url: str) -> Reply:
        reply = self.client.recorded(url, self.ask(url))
        if url not in self._kept:
            if self._size + len(reply.body) <= _KEPT_BYTES or url.endswith(_PROBE):
                self._size += len(reply.body)
                self._kept.add(url)
            else:
                del self._futures[url]
        return reply


class WebFolder(Source):
    """A folder on a web server."""

    is_local = False

    def __init__(self, url: str, replies: _Replies) -> None:
        self._url = url
        self._replies = replies

    @classmethod
    def of(cls, url: str, client: Client) -> "WebFolder":
        """Return the folder that a URL is in."""
        return cls(urljoin(url, "."), _Replies(client))

    def name(self, path: str = "") -> str:
        return url_of(self._url, path)

    def at(self, folder: str) -> "WebFolder":
        url = urljoin(self._url, f"./{quote(folder).rstrip('/')}/")
        return WebFolder(url, self._replies)

    def folders(self) -> list[str]:
        """Return ``html``, where most sites are built, because a server gives no listing."""
        if self._url.endswith("/html/"):
            return []
        return ["html"]

    def prefetch(self, paths: Iterable[str]) -> None:
        for path in paths:
            self._replies.ask(self.name(path))
            if path == FRONT_PAGE:
                # Now, because a host that turns to a robot check later would pass that off as its missing page.
                self._replies.ask(self.name(_PROBE))

    def announce(self, count: int) -> None:
        if on_many_pages := self._replies.client.log.on_many_pages:
            on_many_pages(count)

    def consistent(self, paths: Iterable[str]) -> None:
        self._replies.client.log.consistent.update(map(self.name, paths))

    def confirm(self, paths: Iterable[str]) -> None:
        confirm_unchanged(map(self.name, paths), self._replies.client)

    def is_fresh(self, path: str) -> bool:
        return self.name(path) in self._replies.client.log.fresh

    def read(self, path: str) -> bytes | None:
        try:
            return self._read(path)
        except InvBuilderError as error:
            self._lose(path, error)
            return None

    def read_guess(self, path: str) -> bytes | None:
        try:
            return self._read(path)
        except FetchError as error:
            self._replies.client.log.optional_failures.append(error)
        except InvBuilderError as error:
            self._lose(path, error)
        return None

    def _lose(self, path: str, error: InvBuilderError) -> None:
        """Go on without a file if the conversion allows that, or else raise the error."""
        on_loss = self._replies.client.log.on_loss
        if on_loss is None:
            raise error
        on_loss(self.name(path), str(error))

    def _read(self, path: str) -> bytes | None:
        url = self.name(path)
        reply = self._replies.take(url)
        if reply.status in (404, 410):
            return None
        if reply.status != 200:
            wants_login = reply.status in (401, 407)
            if reply.is_passing_fault or wants_login or self._probe().status != reply.status:
                raise refusal(url, reply)
            if _gist(self._probe().body, _PROBE) == _gist(reply.body, path):
                return None  # this is the host's way to say that a file is missing
            found = f"HTTP {reply.status} with {error_pages.describe(decode(reply.body))}"
            raise wrong_reply(url, "that file or its usual answer for a missing one", found)
        if path != FRONT_PAGE and self._is_stand_in(path, reply):
            self.consistent([path])  # it tells nothing about the site's build, and may differ each time
            return None
        if (path.endswith(_DATA_FILES) and is_html(reply.body)) or _leads_to_another_page(url, reply):
            raise wrong_reply(url, "that file", error_pages.describe(decode(reply.body)))
        return reply.body

    def _probe(self) -> Reply:
        """Return what this server answers for a file that is certainly missing."""
        try:
            return self._replies.take(self.name(_PROBE))
        except FetchError:
            return Reply(500, "", b"", {})

    def _is_stand_in(self, path: str, reply: Reply) -> bool:
        """Tell whether a reply is the page that this server sends, with status 200, for any missing file."""
        probe = self._probe()
        if probe.status != 200:
            return False
        if _title(probe.body, _PROBE) != _title(reply.body, path):
            return False
        expected = probe.body.replace(_PROBE.encode(), path.encode())
        if not is_html(probe.body):
            return expected == reply.body
        return abs(len(expected) - len(reply.body)) <= 16  # a page may quote the time too


def _title(page: bytes, path: str) -> bytes:
    title = _TITLE.search(page)
    return title[1].replace(path.encode(), b"") if title else b""


def _gist(body: bytes, path: str) -> bytes:
    """Return what an error page says, without the path and the numbers that differ in each copy."""
    if title := _title(body, path):
        return title
    if name := posixpath.basename(path).encode():
        path_or_number = rb"\S*" + re.escape(name) + rb"|\d+"
        body = re.sub(path_or_number, b"", body[:_GIST_BYTES])
    return body[:40]


def _leads_to_another_page(url: str, reply: Reply) -> bool:
    """Tell whether a page redirects to another. A new extension or case is no other page, nor is a front page's."""
    if reply.url == url or not url.endswith(".html") or url.endswith(f"/{FRONT_PAGE}"):
        return False
    return _page_name(reply.url) != _page_name(url)


def _page_name(url: str) -> str:
    path = unquote(urlsplit(url).path).lower()
    path = path.removesuffix(FRONT_PAGE).rstrip("/")
    return posixpath.basename(path).removesuffix(".html")
