"""HTTP: a few connections that work through a queue, each request with its deadline."""

import threading
import time
import warnings
from collections import deque
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import urllib3
from requests import Response, exceptions

from inv_builder.core.addresses import has_malformed_login, without_credentials, without_login
from inv_builder.core.errors import MAX_FETCHES, MAX_FILE_BYTES, MAX_REDIRECTS, FetchError, InvBuilderError, too_large
from inv_builder.sources.http import session
from inv_builder.sources.http.rate_limit import ALL_PAUSES, RateLimit
from inv_builder.sources.http.reply import Reply
from inv_builder.sources.http.settings import Network
from inv_builder.sources.read_log import ReadLog, ReplyStamp

_TIMEOUTS_PER_REPLY = 3
_SLOWEST_RATE = 2**14  # bytes a second, each of which puts the deadline off
_WATCH = 0.25  # seconds between two looks at the deadlines
_READABLE_ENCODINGS = {"", "identity", *urllib3.HTTPResponse.CONTENT_DECODERS}


class _BrokenBodyError(OSError):
    """A reply began, and then broke off or stalled. The cause is the library's own error."""


@dataclass(eq=False)
class _Job:
    url: str
    headers: dict[str, str]
    future: Future[Reply] = field(default_factory=Future)


class Client:
    def __init__(self, network: Network, log: ReadLog) -> None:
        self._network = network
        self.log = log
        self._with_secrets: dict[str, str] = {}  # each URL as it is shown, with the one that is asked for
        self._closed = threading.Event()
        self._rate_limit = RateLimit(network.rate, self._closed)
        self._session = session.Session(network, self._rate_limit)
        self._jobs: deque[_Job] = deque()
        self._refusal = ""  # once the server has refused for good, it is asked for nothing more
        self._workers = 0
        self._lock = threading.Lock()  # of the jobs and the count of workers
        self._deadlines: dict[_Job, float] = {}
        self._cleanup = ExitStack()
        if not network.tls_verify:  # that was asked for, and Sphinx is quiet about it too
            self._cleanup.enter_context(warnings.catch_warnings())
            warnings.simplefilter("ignore", urllib3.exceptions.InsecureRequestWarning)

    def _start_worker(self) -> None:
        """Start a daemon thread. An executor's threads are joined at exit, so a stalled reply would hold up Ctrl-C."""
        threading.Thread(target=self._work, daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._session.close()
        self._cleanup.close()

    def adopt(self, url: str) -> str:
        """Remember a URL's credentials for its own origin, and give the URL without them."""
        clean = without_credentials(url)
        if has_malformed_login(url):
            raise InvBuilderError(
                f"{clean}: its login holds a character that a URL reserves. "
                "Percent-encode it: %2F for /, %3F for ?, %23 for # and %40 for @."
            )
        try:
            self._session.keep_login(url)
        except ValueError:
            raise InvBuilderError(
                f"{clean}: not a valid URL. Copy it again from the browser, and percent-encode any login."
            ) from None
        while self._with_secrets.setdefault(clean, without_login(url)) != without_login(url):
            clean += "&"  # two sources differ only in their query's values
        return clean

    def submit(self, url: str, headers: dict[str, str] | None = None) -> Future[Reply]:
        """Send a request. Without ``headers``, a reply that the log has saved stands in for the server's."""
        job = _Job(url, headers or {})
        if headers is None and (saved := self.log.saved_reply(url)):
            job.future.set_result(Reply.restored(*saved))
            return job.future
        self.log.asked_for(url)
        if self.log.count > MAX_FETCHES:
            raise InvBuilderError(
                f"{url}: the site needs more than the limit of {MAX_FETCHES:,} requests. "
                "Convert its tag file or an archive of it."
            )
        with self._lock:
            self._jobs.append(job)
            if self._workers < self._network.connections:
                self._workers += 1
                self._start_worker()
        return job.future

    def result(self, future: Future[Reply]) -> Reply:
        """Wait for a reply, and abandon any that is overdue. A socket's timeout alone starts anew with each byte."""
        while not future.done() and not wait([future], _WATCH).done:
            for job, deadline in self._deadlines.copy().items():
                if deadline < time.monotonic():
                    self._abandon(job)
        return future.result()

    def get(self, url: str) -> Reply:
        """Fetch a file that a conversion depends on, and note it in the log."""
        return self.recorded(url, self.submit(url))

    def recorded(self, url: str, future: Future[Reply]) -> Reply:
        try:
            reply = self.result(future)
        except FetchError:
            self.log.urls.setdefault(url, ReplyStamp())
            raise
        if url not in self.log.urls:
            self.log.note_reply(url, reply.stamp(), reply.packed)
        return reply

    def _abandon(self, job: _Job) -> None:
        self._deadlines.pop(job, None)
        seconds = self._network.timeout * _TIMEOUTS_PER_REPLY
        cause = f"the server stopped answering, or sent next to nothing in {seconds:g} seconds"
        with suppress(InvalidStateError):
            job.future.set_exception(FetchError(f"{job.url}: {cause}. Try again later.", may_pass=True))
            self._start_worker()

    def _next_job(self) -> _Job | None:
        """Return the next job, or end this worker. An idle client has no threads, so Sphinx may fork beside it."""
        with self._lock:
            if self._jobs and not self._closed.is_set():
                return self._jobs.popleft()
            self._workers -= 1
            return None

    def _work(self) -> None:
        with suppress(InvalidStateError):  # its job was abandoned, and another worker has its place
            while job := self._next_job():
                try:
                    reply = self._fetch(job)
                except Exception as error:  # raised again where the result is read
                    job.future.set_exception(error)
                else:
                    job.future.set_result(reply)

    def _fetch(self, job: _Job) -> Reply:
        while True:
            with self._rate_limit.turn():
                if self._refusal or self._closed.is_set():
                    raise InvBuilderError(self._refusal or f"{job.url}: it is no longer needed.", may_pass=True)
                reply = self._get_in_time(job)
                asked_pause = reply.headers.get("Retry-After", "")
                if not session.is_pause(reply.status, bool(asked_pause)):
                    self._rate_limit.served()
                    return reply
                seconds = self._session.retry_after(asked_pause)
                if not self._rate_limit.refused(seconds):
                    self._refusal = f"{job.url}: {_explain_refusal(reply, seconds)}"
                    raise InvBuilderError(self._refusal, may_pass=True)

    def _get_in_time(self, job: _Job) -> Reply:
        self._deadlines[job] = time.monotonic() + self._network.timeout * _TIMEOUTS_PER_REPLY
        try:
            return self._get_whole(job)
        except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
            may_pass = not isinstance(error, exceptions.TooManyRedirects)
            raise FetchError(f"{job.url}: {_explain(error)}.", may_pass=may_pass) from None
        finally:
            self._deadlines.pop(job, None)

    def _get_whole(self, job: _Job) -> Reply:
        """Fetch a reply, and again if its body breaks off. urllib3's own retries end with the headers."""
        for _ in range(session.RETRIES):
            try:
                return self._get(job)
            except _BrokenBodyError:
                self._closed.wait(session.BACKOFF)
                self._rate_limit.wait()
        return self._get(job)

    def _get(self, job: _Job) -> Reply:
        with self._session.get(
            self._with_secrets.get(job.url, job.url),
            headers=job.headers,
            auth=self._session.login_for(job.url),
            timeout=self._network.timeout,
            verify=self._network.verification(urlsplit(job.url).netloc),
            stream=True,
        ) as response:
            encoding = response.headers.get("Content-Encoding", "").lower()
            if response.status_code == 200 and not _READABLE_ENCODINGS.issuperset(encoding.replace(" ", "").split(",")):
                raise InvBuilderError(
                    f"{job.url}: the server sends it compressed as {encoding[:20]!r}, which was not asked for. "
                    "For br, run pip install brotli. Otherwise, convert a downloaded copy."
                )
            body = self._body_of(response, job)
            place = without_credentials(response.url)
            return Reply(response.status_code, place, body, response.headers, self.log.pack(body))

    def _body_of(self, response: Response, job: _Job) -> bytes:
        body = bytearray()
        try:
            for chunk in response.iter_content(_SLOWEST_RATE * 4):
                body += chunk
                if len(body) > MAX_FILE_BYTES:
                    raise too_large(job.url)
                self._deadlines[job] += len(chunk) / _SLOWEST_RATE
        except exceptions.RequestException as error:
            raise _BrokenBodyError from error
        return bytes(body)


def _explain_refusal(reply: Reply, seconds: float | None) -> str:
    cause = f"the server answers HTTP {reply.status}, however long the pause"
    if seconds:
        quoted = f'"Retry-After: {reply.headers["Retry-After"][:40]}"'
        cause = f"the server answers HTTP {reply.status} with {quoted}"
        cause += f", and the limit for all pauses is {ALL_PAUSES // 60} minutes" if seconds > 60 else " each time"
    return f"{cause}. Try again later with a lower --rate, or convert a downloaded copy."


def _explain(error: Exception) -> str:
    """Return the cause of a failure and the next step. A library's own text could quote credentials."""
    if isinstance(error, exceptions.TooManyRedirects):
        return f"more than {MAX_REDIRECTS} redirects, probably a loop. Check the URL in a browser"
    if session.is_bad_certificate(error):
        return "the TLS connection could not be verified. Name its authority in REQUESTS_CA_BUNDLE or tls_cacerts"
    if isinstance(error, exceptions.SSLError):
        return "the TLS handshake failed each time. Check that the URL works in a browser, and try again later"
    if isinstance(error, exceptions.InvalidSchema) and "SOCKS" in str(error):
        return "the proxy is a SOCKS proxy, which needs PySocks. Run pip install PySocks, or unset ALL_PROXY"
    if isinstance(error, exceptions.ProxyError):
        return "the proxy cannot be reached. Check HTTP_PROXY and HTTPS_PROXY"
    if isinstance(error, exceptions.Timeout) or "timed out" in str(error.__cause__ or error):
        return "the server stopped answering. Try again later"
    if isinstance(error, _BrokenBodyError):
        return "the reply is cut short. Try again later"
    if isinstance(error, exceptions.ConnectionError):
        return "the connection failed. Check the URL and the network"
    return f"cannot be fetched ({type(error).__name__}). Check the URL and the TLS settings"
