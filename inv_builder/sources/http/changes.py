"""Asking a server whether its files are still those that a conversion read."""

from collections.abc import Iterator, Mapping

from inv_builder.core.errors import FetchError
from inv_builder.sources.http.client import Client
from inv_builder.sources.http.reply import refusal
from inv_builder.sources.read_log import ReadLog, ReplyStamp

_FILES_TO_CONFIRM = 100  # the first that were read, which a deployment would have overtaken
_FILES_TO_GLANCE_AT = 2


def is_site_unchanged(earlier: ReadLog, client: Client) -> bool:
    """Tell whether a site is as it was. Its indexes answer for its pages, unless it has been published anew."""
    indexes = {url: stamp for url, stamp in earlier.urls.items() if url not in earlier.covered}
    is_published_anew = False
    for url, now in _stamps_now(indexes, client):
        if not _is_same(now, indexes[url]):
            return False
        is_published_anew |= _is_published_anew(now, indexes[url])
    if not is_published_anew:
        return True
    pages = {url: stamp for url, stamp in earlier.urls.items() if url in earlier.covered}
    return all(_is_same(now, pages[url]) for url, now in _stamps_now(pages, client))


def looks_unchanged(earlier: ReadLog, client: Client) -> bool:
    """Tell from two indexes whether a site is as it was. A deployment gives them new validators in any case."""
    urls = [url for url, stamp in earlier.urls.items() if stamp.status == 200 and url not in earlier.covered]
    urls.sort(key=lambda url: url.endswith(("/", ".html")))  # a host may put a token into each copy of a page
    stamps = {url: earlier.urls[url] for url in urls[:_FILES_TO_GLANCE_AT]}
    for url, now in _stamps_now(stamps, client):
        if not _is_same(now, stamps[url]) or _is_published_anew(now, stamps[url]):
            return False
    return True


def _is_published_anew(now: ReplyStamp, earlier: ReplyStamp) -> bool:
    return now.status == 200 and _validators(now) != _validators(earlier)


def changed_meanwhile(log: ReadLog, client: Client) -> str | None:
    """Return a URL that no longer gives what it gave earlier in this conversion, if there is one."""
    if len(log.urls) == 1:
        return None
    urls = [url for url, stamp in log.urls.items() if stamp.status == 200 and url not in log.consistent]
    stamps = {url: log.urls[url] for url in urls[:_FILES_TO_CONFIRM]}
    for url, now in _stamps_now(stamps, client):
        if not _is_same(now, stamps[url]) and not _is_dynamic(url, now, client):
            return url
    return None


def _is_dynamic(url: str, second: ReplyStamp, client: Client) -> bool:
    """Tell whether a page differs at every request, as it does on hosts that put a token into each copy."""
    if url.endswith((".js", ".json")):
        return False
    return not _is_same(client.result(client.submit(url)).stamp(), second)


def _stamps_now(stamps: Mapping[str, ReplyStamp], client: Client) -> Iterator[tuple[str, ReplyStamp]]:
    """Yield what each URL gives now. Raise an error if the server fails for a file that it gave before."""
    futures = {url: client.submit(url, _validators(stamp)) for url, stamp in stamps.items()}
    for url, earlier in stamps.items():
        try:
            reply = client.result(futures[url])
        except FetchError:
            if earlier.status == 200:
                raise
            continue
        if reply.status < 500:
            yield url, reply.stamp()
        elif earlier.status == 200:
            raise refusal(url, reply)


def _is_same(now: ReplyStamp, earlier: ReplyStamp) -> bool:
    if 200 not in (now.status, earlier.status):
        return True  # it is still missing, whatever the host's way to say so
    return now.place == earlier.place and (now.status == 304 or now.digest == earlier.digest)


def _validators(stamp: ReplyStamp) -> dict[str, str]:
    if stamp.status == 200 and stamp.etag:
        return {"If-None-Match": stamp.etag}
    if stamp.status == 200 and stamp.modified:
        return {"If-Modified-Since": stamp.modified}
    return {}
