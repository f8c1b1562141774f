"""From bytes as they were saved to text: compression, encodings and line ends."""

import gzip
import html
import io
import zlib
from typing import IO

from w3lib.encoding import html_to_unicode

from inv_builder.core.errors import MAX_FILE_BYTES, damaged_stream, too_large

GZIP = b"\x1f\x8b"
_CHUNK = 2**20  # bytes
_LARGE_CHUNK = 2**25


def read_limited(stream: IO[bytes] | io.BufferedIOBase, name: str, expected_size: int = 0) -> bytes:
    """Read a stream up to the size limit.

    Each read sets aside all the memory that it asks for, so a known size helps.
    """
    chunks = []
    size = 0
    while chunk := stream.read(min(expected_size, MAX_FILE_BYTES) or _CHUNK):
        size += len(chunk)
        if size > MAX_FILE_BYTES:
            raise too_large(name)
        chunks.append(chunk)
    return b"".join(chunks)


def gunzip(data: bytes, name: str) -> bytes:
    """Return the content of a gzip file, and any other data as it is."""
    if not data.startswith(GZIP):
        return data
    try:
        return read_limited(gzip.GzipFile(fileobj=io.BytesIO(data)), name)
    except (EOFError, OSError, zlib.error):
        raise damaged_stream(name) from None


def inflate(data: bytes, name: str) -> bytes:
    """Decompress one zlib or gzip stream, which must end, and within the limit."""
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
    chunks = []
    size = 0
    try:
        while chunk := stream.decompress(data, _LARGE_CHUNK):
            size += len(chunk)
            if size > MAX_FILE_BYTES:
                raise too_large(name)
            chunks.append(chunk)
            data = stream.unconsumed_tail
    except zlib.error:
        raise damaged_stream(name) from None
    if not stream.eof:
        raise damaged_stream(name)
    return b"".join(chunks)


def decode(data: bytes) -> str:
    """Decode bytes as a browser would, and give the text Unix line ends."""
    _, text = html_to_unicode(None, data)
    if "\r" in text:
        return text.replace("\r\n", "\n").replace("\r", "\n")
    return text


def unescape(text: str) -> str:
    """Replace the HTML entities in a text by their characters."""
    if "&" not in text:
        return text
    # Nearly all entities are these four, and replacing them is much faster than html.unescape.
    text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&#160;", " ")
    if text.count("&") == text.count("&amp;"):
        return text.replace("&amp;", "&")
    return html.unescape(text)
