"""A server's answer, and how messages describe one that is not what was asked for."""

import hashlib
from collections.abc import Mapping
from typing import NamedTuple

from inv_builder.core.errors import FetchError
from inv_builder.sources.read_log import ReplyStamp

PROXY_LOGIN = "the proxy wants a login (HTTP 407). Write it into HTTP_PROXY and HTTPS_PROXY, as USER:PASSWORD@host"

_NOT_NOW = (202, 408, 421, 425, 429)  # robot checks answer with 202
_MARKS_OF_ROBOT_CHECKS = ("cf-mitigated", "x-amzn-waf-action")


class Reply(NamedTuple):
    """A server's whole answer to one request."""

    status: int
    url: str  # after redirects
    body: bytes
    headers: Mapping[str, str]
    packed: bytes | None = None  # the body as the log saves it

    @classmethod
    def restored(cls, stamp: ReplyStamp, body: bytes) -> "Reply":
        """Return the reply that a log has saved."""
        headers = {}
        if stamp.etag:
            headers["ETag"] = stamp.etag
        if stamp.modified:
            headers["Last-Modified"] = stamp.modified
        return cls(stamp.status, stamp.place, body, headers)

    @property
    def is_passing_fault(self) -> bool:
        """Whether the status says that the server cannot answer now, and nothing about the file."""
        return self.status >= 500 or self.status in _NOT_NOW

    @property
    def is_robot_check(self) -> bool:
        """Whether a header says that the host checks for robots."""
        return any(mark in self.headers for mark in _MARKS_OF_ROBOT_CHECKS)

    def stamp(self) -> ReplyStamp:
        """Return what the log keeps in order to tell later whether the file has changed."""
        digest = ""
        if self.status == 200:
            digest = hashlib.sha256(self.body).hexdigest()
        return ReplyStamp(
            status=self.status,
            place=self.url.partition("?")[0],  # a signed URL is another each time
            etag=self.headers.get("ETag"),
            modified=self.headers.get("Last-Modified"),
            digest=digest,
        )


def refusal(url: str, reply: Reply) -> FetchError:
    """Return the error for a status that is not 200."""
    if reply.status == 407:
        return FetchError(f"{url}: {PROXY_LOGIN}.", may_pass=True)
    step = "Check the URL in a browser"
    if reply.status in (401, 403):
        step += "; if it needs a login, write it before the host, as USER:PASSWORD@host"
    if reply.is_passing_fault:
        step = "Try again later"
    return FetchError(f"{url}: the server answers HTTP {reply.status}. {step}.", may_pass=reply.is_passing_fault)


def robot_check(url: str, reply: Reply) -> FetchError:
    """Return the error for a reply that is a check for robots."""
    return FetchError(
        f"{url}: the host answers HTTP {reply.status} with a robot check, which only a browser can pass. "
        "Ask its owners to let inv-builder through, or convert a downloaded copy.",
        may_pass=True,
    )
