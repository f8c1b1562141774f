"""A server's answer, and how messages describe one that is not what was asked for."""

import hashlib
from collections.abc import Mapping
from typing import NamedTuple

from inv_builder.core.errors import FetchError
from inv_builder.sources.read_log import ReplyStamp


class Reply(NamedTuple):
    status: int
    url: str  # after redirects
    body: bytes
    headers: Mapping[str, str]
    packed: bytes | None = None  # the body as the log saves it

    @classmethod
    def restored(cls, stamp: ReplyStamp, body: bytes) -> "Reply":
        """Return the reply that a log has saved."""
        validators = {"ETag": stamp.etag, "Last-Modified": stamp.modified}
        return cls(stamp.status, stamp.place, body, {name: value for name, value in validators.items() if value})

    def stamp(self) -> ReplyStamp:
        digest = ""
        if self.status == 200:
            digest = hashlib.sha256(self.body).hexdigest()
        place = self.url.partition("?")[0]  # a signed URL is another each time
        return ReplyStamp(self.status, place, self.headers.get("ETag"), self.headers.get("Last-Modified"), digest)


def refusal(url: str, reply: Reply) -> FetchError:
    step = "Check the URL in a browser"
    if reply.status in (401, 403):
        step += "; if it needs a login, write it before the host, as USER:PASSWORD@host"
    if reply.status >= 500:
        step = "Try again later"
    return FetchError(f"{url}: the server answers HTTP {reply.status}. {step}.", may_pass=reply.status >= 500)
