"""A requests session with our retries, and with each login kept for its own host."""

from typing import Any
from urllib.parse import unquote, urlsplit

import requests
import urllib3

from inv_builder.core.errors import MAX_REDIRECTS
from inv_builder.sources.http import rate_limit
from inv_builder.sources.http.settings import Network

RETRIES = 3
BACKOFF = 0.25  # seconds, doubled for each retry

_Login = tuple[bytes, bytes]


class _Retry(urllib3.Retry):
    RETRY_AFTER_STATUS_CODES = frozenset({503})  # a 429 concerns all connections, so it is not retried here


class Session(requests.Session):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self._logins: dict[tuple[str, str], _Login] = {}
        self._retry = _Retry(
            total=RETRIES,
            other=0,  # a certificate gets no better by asking again
            status_forcelist=range(500, 600),
            backoff_factor=BACKOFF,
            retry_after_max=rate_limit.LONGEST_PAUSE,
            raise_on_status=False,
        )
        self.max_redirects = MAX_REDIRECTS
        self.headers["User-Agent"] = network.user_agent
        for scheme in ("http://", "https://"):
            self.mount(scheme, requests.adapters.HTTPAdapter(pool_maxsize=network.connections, max_retries=self._retry))

    def keep_login(self, url: str) -> None:
        parts = urlsplit(url)
        if parts.username is None:
            return
        host = parts.netloc.rpartition("@")[2].lower()
        for scheme in {parts.scheme, "https"}:  # a site may move on to https, but never back
            self._logins[scheme, host] = (unquote(parts.username).encode(), unquote(parts.password or "").encode())

    def login_for(self, url: str) -> Any:
        parts = urlsplit(url)
        return self._logins.get((parts.scheme, parts.netloc.lower()))

    def rebuild_auth(self, prepared_request: requests.PreparedRequest, response: requests.Response) -> None:
        """Keep our login after a redirect, where requests would put one from .netrc in its place."""
        super().rebuild_auth(prepared_request, response)  # type: ignore[no-untyped-call, unused-ignore]
        if login := self.login_for(prepared_request.url or ""):
            prepared_request.prepare_auth(login)

    def retry_after(self, header: str) -> float | None:
        try:
            return self._retry.parse_retry_after(header)
        except (urllib3.exceptions.InvalidHeader, OverflowError, ValueError):
            return None
