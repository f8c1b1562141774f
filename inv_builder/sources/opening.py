"""From a path or a URL to a folder or a single file. An archive counts as a folder."""

import io
import os
from typing import IO

from inv_builder.core.addresses import is_url, page_of, trimmed, without_credentials
from inv_builder.core.errors import InvBuilderError
from inv_builder.formats.text import gunzip, read_limited
from inv_builder.sources.access import Access
from inv_builder.sources.base import File, Source
from inv_builder.sources.folder import Folder


def open_location(location: str, access: Access) -> Source | File:
    """Return the folder or the single file at a path or a URL."""
    if is_url(trimmed(location)):
        return _open_url(trimmed(location), access)
    path = _path_of(location)
    if os.path.isdir(path):
        return Folder(path, access.log)
    return _open_file(path, access)


def is_absent(location: str) -> bool:
    """Tell whether a location is a path at which there is nothing, or only an empty folder."""
    if is_url(location):
        return False
    path = _path_of(location)
    try:
        return not os.listdir(path)
    except OSError:
        return not os.path.exists(path)


def _path_of(location: str) -> str:
    if location.startswith("file://"):
        from urllib.request import url2pathname  # slow to import

        location = url2pathname("/" + page_of(location).removeprefix("file://").partition("/")[2])
    if "#" in location and not os.path.exists(location):
        return location.rpartition("#")[0]  # pasted from the browser
    return location


def _open_file(location: str, access: Access) -> Source | File:
    if not os.path.exists(location):
        location = without_credentials(location)  # it may be a URL with a mistake in its scheme
    parent, name = os.path.split(location)
    folder = Folder(parent, access.log)
    stream = folder.open(name)
    if stream is None:
        raise InvBuilderError(f"{location}: no such file or folder. Check the path; a URL starts with https://.")
    access.enter_context(stream)
    if not stream.seekable():  # a pipe
        stream = io.BytesIO(read_limited(stream, location))
    if archive := _open_archive(stream, location, access):
        return archive
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    data = read_limited(stream, location, size)
    return File(folder, name, gunzip(data, location))


def _open_archive(stream: IO[bytes], name: str, access: Access) -> Source | None:
    if stream.read(5) == b"<?xml":  # the usual case, which spares the imports
        return None
    from inv_builder.sources.archive import open_archive

    stream.seek(0)
    return open_archive(stream, name, access)


def _open_url(location: str, access: Access) -> Source | File:
    from inv_builder.sources.http.redirects import open_url  # requests is slow to import

    start = open_url(location, access.client)
    if not isinstance(start, File):
        return start
    if archive := _open_archive(io.BytesIO(start.data), without_credentials(location), access):
        return archive
    return start._replace(data=gunzip(start.data, start.name))
