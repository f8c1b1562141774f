"""A folder on a web server, where a missing file is not always a 404."""

import re
from collections.abc import Iterable
from concurrent.futures import Future
from urllib.parse import quote, urljoin

from inv_builder.core.errors import InvBuilderError
from inv_builder.sources.base import Source
from inv_builder.sources.client import Client, Reply
from inv_builder.sources.sniff import is_html

_PROBE = "inv-builder-no-such-page.html"
_TITLE = re.compile(rb"<title>(.*?)</title>", re.DOTALL | re.IGNORECASE)
_KEPT_BYTES = 32 * 2**20


class _Replies:
    """Replies on their way, and the first ones received: finding a site and reading it need the same files."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._futures: dict[str, Future[Reply]] = {}
        self._kept: set[str] = set()
        self._size = 0

    def ask(self, url: str) -> Future[Reply]:
        if url not in self._futures:
            self._futures[url] = self._client.submit(url)
        return self._futures[url]

    def take(self, url: str) -> Reply:
        reply = self.ask(url).result()
        if url not in self._kept:
            if self._size + len(reply.body) <= _KEPT_BYTES or url.endswith(_PROBE):
                self._size += len(reply.body)
                self._kept.add(url)
            else:
                del self._futures[url]
        return reply


class WebFolder(Source):
    is_local = False

    def __init__(self, url: str, replies: _Replies, is_beside_site: bool = False) -> None:
        self._url = url
        self._replies = replies
        self._is_beside_site = is_beside_site

    @classmethod
    def of(cls, url: str, client: Client) -> "WebFolder":
        """The folder that a URL is in."""
        return cls(urljoin(url, "."), _Replies(client))

    def name(self, path: str = "") -> str:
        return self._url + quote(path, safe="/@+,()~!=&$")

    def at(self, folder: str) -> "WebFolder":
        url = urljoin(self._url, f"./{quote(folder).rstrip('/')}/")
        return WebFolder(url, self._replies, is_beside_site=folder == "..")

    def folders(self) -> list[str]:
        """A server gives no listing, but this is where most sites are built."""
        if self._url.endswith("/html/"):
            return []
        return ["html"]

    def prefetch(self, paths: Iterable[str]) -> None:
        for path in paths:
            self._replies.ask(self.name(path))

    def read(self, path: str) -> bytes | None:
        reply = self._replies.take(self.name(path))
        if reply.status == 200:
            if self._is_stand_in(path, reply):
                return None
            return reply.body
        if reply.status in (404, 410):
            return None
        if reply.status == 403 and self._probe().status == 403:
            return None
        if self._is_beside_site and reply.status in (401, 403):
            return None  # the folder above a site need not be open to its readers
        raise refusal(self.name(path), reply)

    def _probe(self) -> Reply:
        """What this server answers for a file that is certainly missing."""
        return self._replies.take(self.name(_PROBE))

    def _is_stand_in(self, path: str, reply: Reply) -> bool:
        if path == "index.html" or not is_html(reply.body):
            return False
        if path.endswith((".js", ".json", ".inv", ".tag")):
            return True
        probe = self._probe()
        if probe.status != 200 or _TITLE.findall(probe.body) != _TITLE.findall(reply.body):
            return False
        # The stand-in may quote the path or the time, so it need not be the same to the byte.
        expected = probe.body.replace(_PROBE.encode(), path.encode())
        return abs(len(expected) - len(reply.body)) <= 16


def refusal(url: str, reply: Reply) -> InvBuilderError:
    step = "Check the URL in a browser"
    if reply.status in (401, 403):
        step += "; if it needs a login, write https://USER:PASSWORD@host/"
    return InvBuilderError(f"{url}: the server answers HTTP {reply.status}. {step}.")
