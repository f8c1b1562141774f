"""HTTP: connections, credentials, retries and limits."""

import hashlib
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from queue import SimpleQueue
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import requests
import urllib3
from requests import exceptions

from inv_builder.core.addresses import without_credentials
from inv_builder.core.errors import MAX_FETCHES, MAX_FILE_BYTES, MAX_REDIRECTS, InvBuilderError, too_large
from inv_builder.sources.ledger import Ledger, ReplyStamp
from inv_builder.sources.network import Network

_RETRIES = 3
_BACKOFF = 0.25  # seconds, doubled for each retry
_MAX_RETRY_AFTER = 10
_BUSY = frozenset({429, *range(500, 600)})
_BROKEN_BODY = (exceptions.ChunkedEncodingError, exceptions.ContentDecodingError)


class Reply(NamedTuple):
    status: int
    url: str  # after redirects
    body: bytes
    headers: Mapping[str, str]

    def stamp(self) -> ReplyStamp:
        digest = ""
        if self.status == 200:
            digest = hashlib.sha256(self.body).hexdigest()
        return ReplyStamp(self.status, self.headers.get("ETag"), self.headers.get("Last-Modified"), digest)


class _Job(NamedTuple):
    url: str
    headers: dict[str, str]
    future: Future[Reply]


class Client:
    def __init__(self, network: Network, ledger: Ledger) -> None:
        self._network = network
        self._ledger = ledger
        self._credentials: dict[tuple[str, str], tuple[bytes, bytes]] = {}
        self._closed = threading.Event()
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._session = _session(network)
        # An executor's threads are joined at exit, so a stalled reply would hold up Ctrl-C.
        for _ in range(network.connections):
            threading.Thread(target=self._work, daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        for _ in range(self._network.connections):
            self._jobs.put(None)
        self._session.close()

    def adopt(self, url: str) -> str:
        """Remember a URL's credentials for its own origin, and give the URL without them."""
        clean = without_credentials(url)
        try:
            parts = urlsplit(url)
        except ValueError:
            raise InvBuilderError(f"{clean}: not a valid URL. Copy it again from the browser.") from None
        if parts.username is not None:
            user = unquote(parts.username).encode()
            password = unquote(parts.password or "").encode()
            self._credentials[_origin(clean)] = (user, password)
        return clean

    def submit(self, url: str, headers: dict[str, str] | None = None) -> Future[Reply]:
        self._ledger.asked_for(url)
        if self._ledger.count > MAX_FETCHES:
            raise InvBuilderError(
                f"{url}: the site needs more than the limit of {MAX_FETCHES:,} requests. "
                "Convert its tag file or an archive of it."
            )
        job = _Job(url, headers or {}, Future())
        self._jobs.put(job)
        return job.future

    def unchanged(self, stamps: Mapping[str, ReplyStamp]) -> bool:
        """Whether every URL still gives what it gave, asked by validator where the server sent one."""
        futures = {url: self.submit(url, _validators(stamp)) for url, stamp in stamps.items()}
        for url, earlier in stamps.items():
            now = futures[url].result().stamp()
            if now.status != 304 and (now.status, now.digest) != (earlier.status, earlier.digest):
                return False
        return True

    def _work(self) -> None:
        while (job := self._jobs.get()) and not self._closed.is_set():
            try:
                job.future.set_result(self._fetch(job))
            except Exception as error:  # raised again where the result is read
                job.future.set_exception(error)

    def _fetch(self, job: _Job) -> Reply:
        try:
            reply = self._get_whole(job)
        except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
            raise InvBuilderError(f"{job.url}: {_explain(error)}.") from None
        if reply.status in _BUSY:
            raise InvBuilderError(f"{job.url}: the server answers HTTP {reply.status}. Try again later.")
        if self._ledger.detailed:
            self._ledger.urls[job.url] = reply.stamp()
        return reply

    def _get_whole(self, job: _Job) -> Reply:
        """urllib3's retries end with the headers, so a body that breaks off is asked for again here."""
        for _ in range(_RETRIES):
            try:
                return self._get(job)
            except _BROKEN_BODY:
                self._closed.wait(_BACKOFF)
        return self._get(job)

    def _get(self, job: _Job) -> Reply:
        with self._session.get(
            job.url,
            headers=job.headers,
            auth=self._credentials.get(_origin(job.url)),  # type: ignore[arg-type, unused-ignore]
            timeout=self._network.timeout,
            verify=self._network.verification(urlsplit(job.url).netloc),
            stream=True,
        ) as response:
            body = bytearray()
            for chunk in response.iter_content(2**18):
                body += chunk
                if len(body) > MAX_FILE_BYTES:
                    raise too_large(job.url)
            return Reply(response.status_code, without_credentials(response.url), bytes(body), response.headers)


def _session(network: Network) -> requests.Session:
    retry = urllib3.Retry(
        total=_RETRIES,
        other=0,  # a certificate gets no better by asking again
        status_forcelist=_BUSY,
        backoff_factor=_BACKOFF,
        retry_after_max=_MAX_RETRY_AFTER,
        raise_on_status=False,
    )
    session = requests.Session()
    session.max_redirects = MAX_REDIRECTS
    session.headers["User-Agent"] = network.user_agent
    for scheme in ("http://", "https://"):
        session.mount(scheme, requests.adapters.HTTPAdapter(pool_maxsize=network.connections, max_retries=retry))
    return session


def _origin(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.scheme, parts.netloc.lower()


def _validators(stamp: ReplyStamp) -> dict[str, str]:
    if stamp.status == 200 and stamp.etag:
        return {"If-None-Match": stamp.etag}
    if stamp.status == 200 and stamp.modified:
        return {"If-Modified-Since": stamp.modified}
    return {}


def _explain(error: Exception) -> str:
    """The cause and the next step. A library's own text could quote credentials."""
    if isinstance(error, exceptions.TooManyRedirects):
        return f"more than {MAX_REDIRECTS} redirects, probably a loop. Check the URL in a browser"
    if isinstance(error, exceptions.SSLError):
        return "the TLS connection could not be verified. Name its authority in REQUESTS_CA_BUNDLE or tls_cacerts"
    if isinstance(error, exceptions.ProxyError):
        return "the proxy cannot be reached. Check HTTP_PROXY and HTTPS_PROXY"
    if isinstance(error, exceptions.Timeout) or "timed out" in str(error):
        return "the server stopped answering. Try again later"
    if isinstance(error, _BROKEN_BODY):
        return "the reply is cut short. Try again later"
    if isinstance(error, exceptions.ConnectionError):
        return "the connection failed. Check the URL and the network"
    return f"cannot be fetched ({type(error).__name__}). Check the URL and the TLS settings"
