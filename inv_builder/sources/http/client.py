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
from inv_builder.core.errors import MAX_FETCHES, MAX_FILE_BYTES, FetchError, InvBuilderError, too_large
from inv_builder.formats.detection import is_html
from inv_builder.sources.http import session, silence
from inv_builder.sources.http.failures import BrokenBodyError, explain, explain_pauses
from inv_builder.sources.http.rate_limit import RateLimit
from inv_builder.sources.http.reply import Reply, refusal, robot_check
from inv_builder.sources.http.secrets import without_secrets
from inv_builder.sources.http.settings import WORKER, Network, Patience
from inv_builder.sources.read_log import ReadLog, ReplyStamp

_TIMEOUTS_PER_REPLY = 3
_SLOWEST_RATE = 2**14  # bytes a second, each of which puts the deadline off
_WATCH = 0.25  # seconds between two looks at the deadlines
_COMPRESSIONS = {"br", "zstd", "compress", "x-compress", "lzma", "xz", "bzip2"}
_FAILURES_IN_A_ROW = 8  # after which the host itself may be down
_READ_THE_DOCS = (".readthedocs.io", ".readthedocs.org", ".readthedocs-hosted.com", ".readthedocs.build", ".rtfd.io")
_READ_THE_DOCS_RATE = 3.5  # it asks for less than 4 requests a second


@dataclass(eq=False)
class _Job:
    url: str
    headers: dict[str, str]
    method: str = "GET"
    future: Future[Reply] = field(default_factory=Future)


class Client:
    """Sends requests from a few threads, and gives their replies as futures."""

    def __init__(self, network: Network, log: ReadLog, has_cache: bool = False) -> None:
        self._network = network
        self.log = log
        self._with_secrets: dict[str, str] = {}  # each URL as it is shown, with the one that is asked for
        self._closed = threading.Event()
        self._patience = network.patience or Patience()
        self._rate_limit = RateLimit(network.rate, self._patience, self._closed)
        self._silence = silence.SilenceWatch(self._patience, has_cache)
        self._session = session.Session(network, self._rate_limit, self._stop_if_given_up)
        self._jobs: deque[_Job] = deque()
        self._refusal = ""  # once the server has refused for good, it is asked for nothing more
        self._failures = 0  # since the last reply
        self._workers = 0
        self._lock = threading.Lock()  # of the jobs and the counts
        self._deadlines: dict[_Job, float] = {}
        self._cleanup = ExitStack()
        if not network.tls_verify:  # that was asked for, and Sphinx is quiet about it too
            self._cleanup.enter_context(warnings.catch_warnings())
            warnings.simplefilter("ignore", urllib3.exceptions.InsecureRequestWarning)

    def _start_worker(self) -> None:
        """Start a daemon thread. An executor's threads are joined at exit, so a stalled reply would hold up Ctrl-C."""
        with self._lock:
            self._workers += 1
        try:
            threading.Thread(target=self._work, name=WORKER, daemon=True).start()
        except RuntimeError:  # the system allows no further thread, so this one works through the queue
            self._work()

    def close(self) -> None:
        """Stop asking, and close the connections."""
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
        if (urlsplit(clean).hostname or "").endswith(_READ_THE_DOCS):
            self._rate_limit.set_default_rate(_READ_THE_DOCS_RATE)
        while self._with_secrets.setdefault(clean, without_login(url)) != without_login(url):
            clean += "&"  # two sources differ only in their query's values
        return clean

    def submit(self, url: str, headers: dict[str, str] | None = None, method: str = "GET") -> Future[Reply]:
        """Send a request. Without ``headers``, a reply or a failure that the log has saved stands in for it."""
        job = _Job(url, headers or {}, method)
        if headers is None and (saved := self.log.saved_reply(url)):
            stamp, body = saved
            if stamp.status:
                job.future.set_result(Reply.restored(stamp, body))
            else:
                job.future.set_exception(FetchError(body.decode(), may_pass=True))
            return job.future
        self.log.asked_for(url)
        if self.log.count > MAX_FETCHES:
            raise InvBuilderError(
                f"{url}: the site needs more than the limit of {MAX_FETCHES:,} requests. "
                "Convert its tag file or an archive of it."
            )
        with self._lock:
            self._jobs.append(job)
            has_room = self._workers < self._network.connections
        if has_room:
            self._start_worker()
        return job.future

    def result(self, future: Future[Reply]) -> Reply:
        """Wait for a reply, and abandon any that is overdue. A socket's timeout alone starts anew with each byte."""
        while not future.done() and not wait([future], _WATCH).done:
            self._watch()
        return future.result()

    def _watch(self) -> None:
        """Abandon the requests that are overdue, or all if the host has been silent for too long."""
        deadlines = self._deadlines.copy()
        if not deadlines or self._rate_limit.is_waiting:
            self._silence.restart()
        elif cause := self._silence.why_give_up(_host_of(first := next(iter(deadlines)))):
            self._refusal = self._refusal or f"{first.url}: {cause}. Try again later."
        seconds = self._network.timeout * _TIMEOUTS_PER_REPLY
        for job, deadline in deadlines.items():
            if self._refusal:
                self._abandon(job, InvBuilderError(self._refusal, may_pass=True))
            elif deadline < time.monotonic():
                cause = f"the server stopped answering, or sent next to nothing in {seconds:g} seconds"
                self._abandon(job, FetchError(f"{job.url}: {cause}. Try again later.", may_pass=True))

    def get(self, url: str) -> Reply:
        """Fetch a file that a conversion depends on, and note it in the log."""
        return self.recorded(url, self.submit(url))

    def recorded(self, url: str, future: Future[Reply]) -> Reply:
        """Wait for a reply, and note it in the log. A failure is noted too, and raised."""
        try:
            reply = self.result(future)
        except InvBuilderError as error:
            if url not in self.log.urls:
                cause = self.log.pack(str(error).encode())
                self.log.note_reply(url, ReplyStamp(), cause)
            raise
        if url not in self.log.urls:
            self.log.note_reply(url, reply.stamp(), reply.packed)
        return reply

    def _abandon(self, job: _Job, error: InvBuilderError) -> None:
        """Let a job fail, and give its worker's place to a new one."""
        self._deadlines.pop(job, None)
        with suppress(InvalidStateError):
            job.future.set_exception(error)
            with self._lock:
                self._workers -= 1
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
        """Fetch a reply, and keep count of the failures."""
        try:
            reply = self._get_after_pauses(job)
        except FetchError as error:
            self._count_failure(error)
            raise
        if reply.is_passing_fault:
            self._count_failure(refusal(job.url, reply))
        else:
            self._failures = 0
        return reply

    def _count_failure(self, error: FetchError) -> None:
        """Give up on a host if many requests fail in a row, and so does one for a file that it gave before."""
        with self._lock:
            self._failures += 1
            if self._failures != _FAILURES_IN_A_ROW:
                return
        stamps = self.log.urls.copy()  # which the main thread adds to
        given = [url for url, stamp in stamps.items() if stamp.status == 200]
        if given and not self._answers(given[0]):
            self._refusal = str(error)
        self._failures = 0

    def _answers(self, url: str) -> bool:
        try:
            return not self._get_after_pauses(_Job(url, {})).is_passing_fault
        except InvBuilderError:
            return False

    def _get_after_pauses(self, job: _Job) -> Reply:
        while True:
            with self._rate_limit.turn():
                if self._silence.has_given_up_on(_host_of(job)):
                    self._refusal = f"{job.url}: the server does not answer. Try again later."
                self._stop_if_given_up()
                reply = self._get_in_time(job)
                if reply.is_robot_check:
                    raise robot_check(job.url, reply)
                asked_pause = reply.headers.get("Retry-After", "")
                if not session.is_pause(reply.status, bool(asked_pause)):
                    self._rate_limit.served()
                    return reply
                seconds = self._session.retry_after(asked_pause)
                if not self._rate_limit.refused(_host_of(job), seconds):
                    self._refusal = f"{job.url}: {explain_pauses(reply, seconds, self._patience)}"
                    raise InvBuilderError(self._refusal, may_pass=True)

    def _stop_if_given_up(self) -> None:
        if self._refusal or self._closed.is_set():
            raise InvBuilderError(self._refusal or "The reply is no longer needed.", may_pass=True)

    def _get_in_time(self, job: _Job) -> Reply:
        if not self._deadlines:
            self._silence.restart()
        self._deadlines[job] = time.monotonic() + self._network.timeout * _TIMEOUTS_PER_REPLY
        try:
            return self._get_whole(job)
        except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
            may_pass = not isinstance(error, exceptions.TooManyRedirects)
            raise FetchError(f"{job.url}: {explain(error)}.", may_pass=may_pass) from None
        finally:
            self._deadlines.pop(job, None)

    def _get_whole(self, job: _Job) -> Reply:
        """Fetch a reply, and again if its body breaks off. urllib3's own retries end with the headers."""
        for _ in range(session.RETRIES):
            try:
                return self._get(job)
            except BrokenBodyError:
                self._closed.wait(session.BACKOFF)
                self._rate_limit.wait()
        return self._get(job)

    def _get(self, job: _Job) -> Reply:
        url = self._with_secrets.get(job.url, job.url)
        timeout = self._network.timeout
        if self._silence.is_probing:  # so that the thread ends soon after it is abandoned
            timeout = min(timeout, silence.NOTICEABLE + 2 * _WATCH)
        with self._session.request(
            job.method,
            url,
            headers=job.headers,
            auth=self._session.login_for(job.url),
            timeout=timeout,
            verify=self._network.verification(_host_of(job)),
            stream=True,
        ) as response:
            self._silence.heard()
            if "X-RTD-Project" in response.headers:  # Read the Docs, under a project's own domain
                self._rate_limit.set_default_rate(_READ_THE_DOCS_RATE)
            _keep_readable_encodings(response, job.url)
            body = self._body_of(response, job)
            if response.status_code != 200 or is_html(body):
                body = without_secrets(body, [url, response.url])
            place = without_credentials(response.url)
            return Reply(response.status_code, place, body, response.headers, self.log.pack(body))

    def _body_of(self, response: Response, job: _Job) -> bytes:
        body = bytearray()
        try:
            for chunk in response.iter_content(_SLOWEST_RATE * 4):
                body += chunk
                self._silence.heard()
                if len(body) > MAX_FILE_BYTES:
                    raise too_large(job.url)
                self._deadlines[job] += len(chunk) / _SLOWEST_RATE
        except exceptions.RequestException as error:
            raise BrokenBodyError from error
        return bytes(body)


def _host_of(job: _Job) -> str:
    return urlsplit(job.url).netloc


def _keep_readable_encodings(response: Response, url: str) -> None:
    """Refuse a compression that cannot be undone. Any other word in that header is a mistake, which is dropped."""
    header = response.headers.get("Content-Encoding", "")
    stated = header.lower().replace(" ", "").split(",")
    readable = [encoding for encoding in stated if encoding in urllib3.HTTPResponse.CONTENT_DECODERS]
    unreadable = _COMPRESSIONS.intersection(stated).difference(readable)
    if unreadable and response.status_code == 200:
        raise InvBuilderError(
            f"{url}: the server sends it compressed as {min(unreadable)!r}, which was not asked for. "
            "For br, run pip install brotli. Otherwise, convert a downloaded copy."
        )
    response.raw.headers["Content-Encoding"] = ",".join(readable)
