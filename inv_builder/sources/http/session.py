"""A requests session with our retries, and with each login kept for its own host."""

from collections.abc import Callable
from typing import Any, Self
from urllib.parse import unquote, urlsplit

import requests
import urllib3

from inv_builder.core.errors import MAX_REDIRECTS
from inv_builder.sources.http.rate_limit import RateLimit
from inv_builder.sources.http.settings import Network

RETRIES = 3
BACKOFF = 0.25  # seconds, doubled for each retry

TRY_AGAIN = (408, 421, 425, *range(500, 600))  # the statuses after which the same request may succeed

_Login = tuple[bytes, bytes]


class _Retry(urllib3.Retry):
    """Retries what may pass. A server's wish for a pause concerns all connections, so the client deals with that."""

    def is_retry(self, method: str, status_code: int, has_retry_after: bool = False) -> bool:
        return not is_pause(status_code, has_retry_after) and super().is_retry(method, status_code)

    def increment(self, *args: Any, **kwargs: Any) -> Self:
        error = kwargs.get("error")
        if error and (is_bad_certificate(error) or is_proxy_login_wanted(error)):  # asking again does not help
            raise error
        return super().increment(*args, **kwargs)


def is_pause(status: int, has_retry_after: bool) -> bool:
    """Tell whether a status asks the client to wait."""
    return status == 429 or (status == 503 and has_retry_after)


def is_bad_certificate(error: Exception) -> bool:
    """Tell whether a request failed because the host's certificate was refused."""
    return "CERTIFICATE_VERIFY_FAILED" in str(error) or "CertificateError" in repr(error)


def is_proxy_login_wanted(error: Exception) -> bool:
    """Tell whether a request failed because the proxy wants a login."""
    return "Tunnel connection failed: 407" in str(error)


class Session(requests.Session):
    """A session that retries at the allowed rate, and sends each login only to its own host."""

    def __init__(self, network: Network, rate_limit: RateLimit, before_retry: Callable[[], None]) -> None:
        """``before_retry`` may raise an error, which ends the request."""

        class PacedRetry(_Retry):
            def sleep(self, response: urllib3.BaseHTTPResponse | None = None) -> None:
                super().sleep()
                rate_limit.wait()
                before_retry()

        super().__init__()
        self._rate_limit = rate_limit
        self._logins: dict[tuple[str, str], _Login] = {}
        self._retry = PacedRetry(
            total=RETRIES,
            status_forcelist=TRY_AGAIN,
            backoff_factor=BACKOFF,
            retry_after_max=2**31,
            raise_on_status=False,
        )
        self.max_redirects = MAX_REDIRECTS
        self.headers["User-Agent"] = network.user_agent
        for scheme in ("http://", "https://"):
            adapter = requests.adapters.HTTPAdapter(pool_maxsize=network.connections, max_retries=self._retry)
            self.mount(scheme, adapter)

    def keep_login(self, url: str) -> None:
        """Remember the login in a URL for later requests to its host."""
        parts = urlsplit(url)
        if parts.username is None:
            return
        host = parts.netloc.rpartition("@")[2].lower()
        user = unquote(parts.username).encode()
        password = unquote(parts.password or "").encode()
        for scheme in {parts.scheme, "https"}:  # a site may move on to https, but never back
            self._logins[scheme, host] = (user, password)

    def login_for(self, url: str) -> Any:
        """Return the login for a URL's host, as requests takes it, or None."""
        parts = urlsplit(url)
        return self._logins.get((parts.scheme, parts.netloc.lower()))

    def rebuild_auth(self, prepared_request: requests.PreparedRequest, response: requests.Response) -> None:
        """Keep our login after a redirect, where requests would put one from .netrc in its place."""
        super().rebuild_auth(prepared_request, response)  # type: ignore[no-untyped-call, unused-ignore]
        self._rate_limit.wait()  # this is the one hook that requests calls before each redirect
        if login := self.login_for(prepared_request.url or ""):
            prepared_request.prepare_auth(login)

    def retry_after(self, header: str) -> float | None:
        """Return the seconds that a Retry-After header asks for, or None if it cannot be read."""
        try:
            return self._retry.parse_retry_after(header)
        except (urllib3.exceptions.InvalidHeader, OverflowError, ValueError):
            return None
