"""Asking a server whether its files are still those that a conversion read."""

from collections.abc import Iterable, Iterator, Mapping

from inv_builder.core.errors import FetchError, site_changed
from inv_builder.sources.http.client import Client
from inv_builder.sources.http.reply import refusal
from inv_builder.sources.read_log import ReplyStamp

_FILES_TO_CONFIRM = 100  # the first that were read, which a deployment would have overtaken


def are_unchanged(urls: Iterable[str], client: Client) -> bool:
    """Tell whether these files have the content that the log says, and keep any new validators that they have."""
    log = client.log
    stamps = {url: log.urls[url] for url in urls if url in log.urls}
    for url, now in _stamps_now(stamps, client):
        if not _is_same(now, stamps[url]):
            return False
        if now.status == 200:
            log.urls[url] = now
    return True


def looks_unchanged(client: Client) -> bool:
    """Tell from one index whether a site is as it was. A deployment mostly gives it new validators, or new content."""
    log = client.log
    urls = [url for url, stamp in log.urls.items() if stamp.status == 200]
    urls.sort(key=_is_weak_witness)
    stamps = {url: log.urls[url] for url in urls[:1]}
    for url, now in _stamps_now(stamps, client):
        if not _is_same(now, stamps[url]):
            return False
        if now.status == 200 and _validators(now) != _validators(stamps[url]):
            return are_unchanged(list(log.urls), client)
    return True


def _is_weak_witness(url: str) -> tuple[bool, bool]:
    """Rank a file by how surely it changes with the API. A host may put a new token into each copy of a page."""
    return not url.endswith((".tag", ".tag.gz", "/assets/search.js")), url.endswith(("/", ".html"))


def confirm_one_build(client: Client) -> None:
    """Raise SiteChangedError if the server no longer gives what it gave earlier in this conversion."""
    log = client.log
    if len(log.urls) > 1:
        urls = [url for url, stamp in log.urls.items() if stamp.status == 200 and url not in log.consistent]
        confirm_unchanged(urls[:_FILES_TO_CONFIRM], client)


def confirm_unchanged(urls: Iterable[str], client: Client) -> None:
    stamps = {url: client.log.urls[url] for url in urls if url in client.log.urls}
    for url, now in _stamps_now(stamps, client):
        if not _is_same(now, stamps[url]) and not _is_dynamic(url, now, client):
            raise site_changed(url)


def _is_dynamic(url: str, second: ReplyStamp, client: Client) -> bool:
    """Tell whether a page differs at every request, as it does on hosts that put a token into each copy."""
    if url.endswith((".js", ".json")):
        return False
    return not _is_same(client.result(client.submit(url, {})).stamp(), second)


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
