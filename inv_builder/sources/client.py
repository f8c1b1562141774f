"""HTTP: connections, credentials, retries and limits."""

import hashlib
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future
from email.utils import parsedate_to_datetime
from queue import SimpleQueue
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import requests
import urllib3

from inv_builder.addresses import without_credentials
from inv_builder.errors import MAX_FETCHES, MAX_FILE_BYTES, MAX_REDIRECTS, InvBuilderError, too_large
from inv_builder.sources.ledger import Ledger, Stamp
from inv_builder.sources.network import Network

_PAUSES = (0.25, 0.5, 1.0)  # seconds before each retry
_MAX_RETRY_AFTER = 10.0


class Reply(NamedTuple):
    status: int
    url: str  # after redirects
    body: bytes
    headers: Mapping[str, str]

    def stamp(self) -> Stamp:
        digest = hashlib.sha256(self.body if self.status == 200 else b"").hexdigest()
        return [self.status, self.headers.get("ETag"), self.headers.get("Last-Modified"), digest]


class Client:
    def __init__(self, network: Network, ledger: Ledger) -> None:
        self._network = network
        self._ledger = ledger
        self._credentials: dict[tuple[str, str], tuple[bytes, bytes]] = {}
        self._closed = threading.Event()
        self._queue: SimpleQueue[tuple[str, dict[str, str], Future[Reply]] | None] = SimpleQueue()
        self._session = requests.Session()
        self._session.max_redirects = MAX_REDIRECTS
        self._session.headers["User-Agent"] = network.user_agent
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, requests.adapters.HTTPAdapter(pool_maxsize=network.connections))
        # An executor's threads are joined at exit, so a stalled reply would hold up Ctrl-C.
        for _ in range(network.connections):
            threading.Thread(target=self._work, daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        for _ in range(self._network.connections):
            self._queue.put(None)
        self._session.close()

    def adopt(self, url: str) -> str:
        """Remember a URL's credentials for its own origin, and give the URL without them."""
        clean = without_credentials(url)
        try:
            parts = urlsplit(url)
        except ValueError:
            raise InvBuilderError(f"{clean}: not a valid URL. Copy it again from the browser.") from None
        if parts.username is not None:
            user, password = (unquote(part or "").encode() for part in (parts.username, parts.password))
            self._credentials[_origin(clean)] = (user, password)
        return clean

    def submit(self, url: str, headers: dict[str, str] | None = None) -> Future[Reply]:
        self._ledger.asked_for(url)
        if self._ledger.count > MAX_FETCHES:
            raise InvBuilderError(
                f"{url}: the site needs more than the limit of {MAX_FETCHES:,} requests. "
                "Convert its tag file or an archive of it."
            )
        future: Future[Reply] = Future()
        self._queue.put((url, headers or {}, future))
        return future

    def unchanged(self, stamps: Mapping[str, Stamp]) -> bool:
        """Whether every URL still gives what it gave, asked by validator where the server sent one."""
        futures = []
        for url, (status, etag, modified, _) in stamps.items():
            validators = {"If-None-Match": etag} if etag else {"If-Modified-Since": modified} if modified else {}
            futures.append(self.submit(url, validators if status == 200 else {}))
        replies = (future.result() for future in futures)
        return all(
            reply.status == 304 or (reply.status, reply.stamp()[-1]) == (stamp[0], stamp[-1])
            for reply, stamp in zip(replies, stamps.values(), strict=True)
        )

    def _work(self) -> None:
        while (job := self._queue.get()) and not self._closed.is_set():
            url, headers, future = job
            try:
                future.set_result(self._get_with_retries(url, headers))
            except Exception as error:  # raised again where the result is read
                future.set_exception(error)

    def _get_with_retries(self, url: str, headers: dict[str, str]) -> Reply:
        stalls = 0
        for pause in (*_PAUSES, None):
            asked = 0.0
            try:
                reply = self._get(url, headers)
            except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
                cause, is_transient = _explain(error)
                stalls += cause is _STALLED
                if not is_transient or stalls > 1:
                    break
            else:
                if reply.status != 429 and reply.status < 500:
                    if self._ledger.detailed:
                        self._ledger.urls[url] = reply.stamp()
                    return reply
                cause = f"the server answers HTTP {reply.status}. Try again later"
                asked = _retry_after(reply.headers.get("Retry-After", ""))
            if pause is None or self._closed.wait(max(pause, min(asked, _MAX_RETRY_AFTER))):
                break
        raise InvBuilderError(f"{url}: {cause}.")

    def _get(self, url: str, headers: dict[str, str]) -> Reply:
        with self._session.get(
            url,
            headers=headers,
            auth=self._credentials.get(_origin(url)),  # type: ignore[arg-type, unused-ignore]
            timeout=self._network.timeout,
            verify=self._network.verification(urlsplit(url).netloc),
            stream=True,
        ) as response:
            body = bytearray()
            for chunk in response.iter_content(2**18):
                body += chunk
                if len(body) > MAX_FILE_BYTES:
                    raise too_large(url)
            return Reply(response.status_code, without_credentials(response.url), bytes(body), response.headers)


def _origin(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.scheme, parts.netloc.lower()


_STALLED = "the server stopped answering. Try again later"


def _explain(error: Exception) -> tuple[str, bool]:
    """The cause and next step, and whether to try again. A library's own text could quote credentials."""
    errors = requests.exceptions
    if isinstance(error, errors.TooManyRedirects):
        return f"more than {MAX_REDIRECTS} redirects, probably a loop. Check the URL in a browser", False
    if isinstance(error, errors.SSLError):
        return (
            "the TLS connection could not be verified. Name its authority in REQUESTS_CA_BUNDLE or tls_cacerts",
            False,
        )
    if isinstance(error, errors.ProxyError):
        return "the proxy cannot be reached. Check HTTP_PROXY and HTTPS_PROXY", True
    if isinstance(error, errors.Timeout) or "timed out" in str(error):
        return _STALLED, True
    if isinstance(error, errors.ChunkedEncodingError | errors.ContentDecodingError):
        return "the reply is cut short. Try again later", True
    if isinstance(error, errors.ConnectionError):
        return "the connection failed. Check the URL and the network", True
    return f"cannot be fetched ({type(error).__name__}). Check the URL and the TLS settings", False


def _retry_after(header: str) -> float:
    try:
        return int(header) if header.isdigit() else parsedate_to_datetime(header).timestamp() - time.time()
    except ValueError:
        return 0.0
