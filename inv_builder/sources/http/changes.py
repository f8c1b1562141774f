"""Asking a server whether its files are still those that a conversion read."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from inv_builder.core.errors import InvBuilderError, SiteChangedError, site_changed
from inv_builder.sources.http.client import Client
from inv_builder.sources.http.reply import Reply, refusal
from inv_builder.sources.read_log import ReadLog, ReplyStamp

_FILES_TO_CONFIRM = 100  # the first that were read, which a deployment would have overtaken
_TELLS_OF_THE_FILE = (200, 304, 404, 410)  # any other status leaves open whether a file has changed


def changed_among(urls: Iterable[str], client: Client) -> Iterator[str]:
    """Yield the files that no longer have the content that the log says. The log keeps the others' new validators."""
    log = client.log
    for url, now in _stamps_now(_logged(urls, client), client):
        if not _is_same(now, log.urls[url]):
            yield url
            continue
        log.fresh.add(url)
        if now.status == 200:
            log.urls[url] = now


def are_unchanged(urls: Iterable[str], client: Client) -> bool:
    """Tell whether all these files still have the content that the log says.

    One file is asked for alone at first, so a host that is down gets one request.
    """
    urls = list(urls)
    return not any(changed_among(urls[:1], client)) and not any(changed_among(urls[1:], client))


def looks_unchanged(samples: Collection[str], client: Client) -> bool:
    """Tell from a few files whether a site is as it was. A deployment mostly gives them new validators, or new content.

    If the log has none of the ``samples``, one index is asked for.
    """
    log = client.log
    found = sorted(_found_urls(log), key=_rank_as_sample)
    chosen = [url for url in found if url in samples] or found[:1]
    before = _logged([url for url in chosen if url not in log.fresh], client)
    if not are_unchanged(before, client):
        return False
    if all(_validators(stamp) == _validators(log.urls[url]) for url, stamp in before.items()):
        return True
    return are_unchanged([url for url in log.urls if url not in log.fresh], client)


def _rank_as_sample(url: str) -> int:
    """Rank a file by how surely it changes with the API, the surest lowest."""
    if url.endswith((".tag", ".tag.gz", "/assets/search.js")):
        return 0
    if url.endswith(("/", ".html")):
        return 2  # a host may put a new token into each copy of a page
    return 1


def _found_urls(log: ReadLog) -> list[str]:
    return [url for url, stamp in log.urls.items() if stamp.status == 200]


def _fetch(client: Client, url: str, method: str = "GET") -> Reply:
    """Ask the server itself, whatever the log has saved."""
    return client.result(client.submit(url, {}, method))


def confirm_one_build(client: Client) -> None:
    """Raise SiteChangedError if the server no longer gives what it gave earlier in this conversion."""
    log = client.log
    if len(log.urls) > 1:
        urls = [url for url in _found_urls(log) if url not in log.consistent]
        confirm_unchanged(urls[:_FILES_TO_CONFIRM], client)


def confirm_unchanged(urls: Iterable[str], client: Client) -> None:
    """Raise SiteChangedError if one of these files has changed. Where losses are allowed, a failure proves nothing."""
    stamps = _logged(urls, client)
    try:
        for url, now in _stamps_now(stamps, client):
            if not _is_same(now, stamps[url]) and not _is_dynamic(url, now, client):
                raise site_changed(url)
            client.log.fresh.add(url)
    except InvBuilderError as error:
        if isinstance(error, SiteChangedError) or client.log.on_loss is None:
            raise


def _is_dynamic(url: str, second: ReplyStamp, client: Client) -> bool:
    """Tell whether a page differs at every request, as it does on hosts that put a token into each copy."""
    if url.endswith((".js", ".json")):
        return False
    third = _fetch(client, url).stamp()
    return not _is_same(third, second)


def _logged(urls: Iterable[str], client: Client) -> dict[str, ReplyStamp]:
    stamps = client.log.urls
    return {url: stamps[url] for url in urls if url in stamps}


def _stamps_now(stamps: Mapping[str, ReplyStamp], client: Client) -> Iterator[tuple[str, ReplyStamp]]:
    """Yield what each URL gives now. At the end, raise an error if the server failed for a file that it gave before."""
    futures = {}
    for url, stamp in stamps.items():
        futures[url] = client.submit(url, _validators(stamp))
    failures = []
    for url, earlier in stamps.items():
        try:
            reply = _with_date_checked(url, client.result(futures[url]), earlier, client)
            if reply.status not in _TELLS_OF_THE_FILE:
                raise refusal(url, reply)
        except InvBuilderError as error:
            if earlier.status == 200:
                failures.append(error)
        else:
            yield url, reply.stamp()
    if failures:
        raise failures[0]


def _with_date_checked(url: str, reply: Reply, earlier: ReplyStamp, client: Client) -> Reply:
    """Fetch a file again unless it has the very date that it had. A 304 also comes for an older one."""
    if reply.status != 304 or earlier.etag:
        return reply
    date = reply.headers.get("Last-Modified")
    if date is None:
        date = _fetch(client, url, "HEAD").headers.get("Last-Modified")
    if date == earlier.modified:
        return reply
    return _fetch(client, url)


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
