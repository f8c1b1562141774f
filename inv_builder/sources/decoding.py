"""From bytes as they were saved to text: compression, encodings and line ends."""

import gzip
import io
import zlib
from typing import IO

from w3lib.encoding import html_to_unicode

from inv_builder.core.errors import MAX_FILE_BYTES, damaged_stream, too_large

GZIP = b"\x1f\x8b"
_CHUNK = 2**20  # bytes


def read_limited(stream: IO[bytes] | io.BufferedIOBase, name: str, expected_size: int = 0) -> bytes:
    """Each read sets memory aside for all that it asks for, so it helps to know the size."""
    chunks = []
    size = 0
    while chunk := stream.read(min(expected_size, MAX_FILE_BYTES) or _CHUNK):
        size += len(chunk)
        if size > MAX_FILE_BYTES:
            raise too_large(name)
        chunks.append(chunk)
    return b"".join(chunks)


def gunzip(data: bytes, name: str) -> bytes:
    """The content of a gzip file; any other data as it is."""
    if not data.startswith(GZIP):
        return data
    try:
        return read_limited(gzip.GzipFile(fileobj=io.BytesIO(data)), name)
    except (EOFError, OSError, zlib.error):
        raise damaged_stream(name) from None


def inflate(data: bytes, name: str) -> bytes:
    """Decompress one zlib or gzip stream, which must end, and within the limit."""
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
    try:
        text = stream.decompress(data, MAX_FILE_BYTES + 1)
    except zlib.error:
        raise damaged_stream(name) from None
    if len(text) > MAX_FILE_BYTES:
        raise too_large(name)
    if not stream.eof:
        raise damaged_stream(name)
    return text


def decode(data: bytes) -> str:
    """Text as a browser would read it, with Unix line ends."""
    _, text = html_to_unicode(None, data)
    if "\r" in text:
        return text.replace("\r\n", "\n").replace("\r", "\n")
    return text
