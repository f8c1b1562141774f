"""From bytes as they were saved to text: compression, encodings and line ends."""

import codecs
import gzip
import io
import re
import zlib
from typing import IO

from inv_builder.errors import MAX_FILE_BYTES, damaged_stream, too_large

GZIP = b"\x1f\x8b"

_DECLARED = re.compile(rb"""<\?xml[^>]*encoding=["']([\w.-]+)|<meta[^>]*charset=["']?([\w.-]+)""", re.IGNORECASE)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("inv_builder.windows", _as_windows_1252)


def read_limited(stream: IO[bytes] | io.BufferedIOBase, name: str) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(2**25):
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
    """Text in the marked or declared encoding, else UTF-8. Bytes that fit neither are taken for Windows-1252."""
    text = data.decode(_encoding(data[:1024]), "inv_builder.windows").removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _encoding(head: bytes) -> str:
    if head.startswith(codecs.BOM_UTF8):
        return "utf-8"
    if head.startswith(codecs.BOM_UTF16_LE) or head[1:4:2] == b"\0\0":
        return "utf-32-le" if head[2:4] == b"\0\0" else "utf-16-le"
    if head.startswith(codecs.BOM_UTF16_BE) or head[0:3:2] == b"\0\0":
        return "utf-16-be"
    declared = _DECLARED.search(head)
    name = (declared[1] or declared[2]).decode() if declared else "utf-8"
    try:
        # A declaration that could be read as ASCII cannot be right about a wide encoding.
        return name if b"<a>\\u".decode(name) == "<a>\\u" else "utf-8"
    except (LookupError, UnicodeError):
        return "utf-8"
