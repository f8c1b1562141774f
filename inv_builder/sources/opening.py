"""From a path or a URL to a folder or a single file. An archive counts as a folder."""

import io
import os
import posixpath
import re
from typing import IO, TYPE_CHECKING
from urllib.parse import unquote, urljoin, urlsplit

from inv_builder.core.addresses import is_url, page_of
from inv_builder.core.errors import InvBuilderError
from inv_builder.sources.access import Access
from inv_builder.sources.base import File, Source
from inv_builder.sources.decoding import decode, gunzip, read_limited
from inv_builder.sources.folder import Folder
from inv_builder.sources.sniff import is_html

if TYPE_CHECKING:
    from inv_builder.sources.client import Client, Reply

# <meta http-equiv="refresh" content="0; url=html/index.html">
_REFRESH = re.compile(r"""<meta[^>]*refresh[^>]*url=['"]?(?P<target>[^"'>]+)""", re.IGNORECASE)
_LARGEST_STUB = 2**14  # bytes
_FILE_EXTENSION = re.compile(r"\.[A-Za-z]\w+$")  # not the end of a version, as in 4.6


def open_location(location: str, access: Access) -> Source | File:
    if is_url(location):
        return _open_url(location, access)
    if location.startswith("file://"):
        from urllib.request import url2pathname  # slow to import

        location = url2pathname(urlsplit(location).path)
    if os.path.isdir(location):
        return Folder(location, access.ledger)
    if "#" in location and not os.path.exists(location):
        location = location.rpartition("#")[0]  # pasted from the browser
    return _open_file(location, access)


def _open_file(location: str, access: Access) -> Source | File:
    parent, name = os.path.split(location)
    folder = Folder(parent, access.ledger)
    stream = folder.open(name)
    if stream is None:
        raise InvBuilderError(f"{location}: no such file or folder. Check the path; a URL starts with https://.")
    access.enter_context(stream)
    if not stream.seekable():  # a pipe
        stream = io.BytesIO(read_limited(stream, location))
    if archive := _open_archive(stream, location, access):
        return archive
    stream.seek(0)
    data = read_limited(stream, location)
    return File(folder, name, gunzip(data, location))


def _open_archive(stream: IO[bytes], name: str, access: Access) -> Source | None:
    if stream.read(5) == b"<?xml":  # the usual case, which spares the imports
        return None
    from inv_builder.sources.archive import open_archive

    stream.seek(0)
    return open_archive(stream, name, access)


def _open_url(location: str, access: Access) -> Source | File:
    from inv_builder.sources.web import WebFolder, refusal  # requests is slow to import

    client = access.client
    url = page_of(client.adopt(location))
    reply = _past_stub(client.submit(url).result(), client)
    path = urlsplit(reply.url).path
    name = posixpath.basename(path)
    if _may_be_folder(name, reply):
        if reply.status not in (200, 403, 404):  # some hosts serve files and no folders
            raise refusal(url, reply)
        folder = WebFolder.of(urljoin(reply.url, path.rstrip("/") + "/"), client)
        if not name or reply.status != 200 or folder.read("index.html") is not None:
            return folder
    if reply.status != 200:
        raise refusal(url, reply)
    if archive := _open_archive(io.BytesIO(reply.body), url, access):
        return archive
    return File(WebFolder.of(reply.url, client), unquote(name), gunzip(reply.body, url))


def _past_stub(reply: "Reply", client: "Client") -> "Reply":
    """Follow a small page that only sends browsers down to the real site."""
    if reply.status != 200 or len(reply.body) >= _LARGEST_STUB:
        return reply
    refresh = _REFRESH.search(decode(reply.body))
    if refresh is None:
        return reply
    onward = urljoin(reply.url, refresh["target"])
    if not onward.startswith(urljoin(reply.url, ".")):
        return reply
    return client.submit(onward).result()


def _may_be_folder(name: str, reply: "Reply") -> bool:
    if not name:
        return True
    if _FILE_EXTENSION.search(name):
        return False
    return reply.status != 200 or is_html(reply.body)
