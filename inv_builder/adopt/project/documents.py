"""Reading the author's files so that they can be written again without changing a byte by the way."""

from pathlib import Path
from typing import NamedTuple

from w3lib.encoding import read_bom

from inv_builder.core.errors import InvBuilderError
from inv_builder.formats.text import read_limited


class Document(NamedTuple):
    path: Path
    text: str  # with its own line ends, and a surrogate for each byte that is not in the encoding
    is_myst: bool
    encoding: str
    byte_order_mark: bytes

    def encoded(self, text: str) -> bytes:
        return self.byte_order_mark + text.encode(self.encoding, "surrogateescape")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_limited(stream, str(path))
    except OSError as error:
        raise InvBuilderError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None


def load(path: Path, is_myst: bool, usual_encoding: str) -> Document:
    data = read_bytes(path)
    encoding, mark = read_bom(data)
    encoding, mark = encoding or usual_encoding, mark or b""
    try:
        return Document(path, data[len(mark) :].decode(encoding, "surrogateescape"), is_myst, encoding, mark)
    except UnicodeError:
        raise InvBuilderError(f"{path}: damaged {encoding} text. Save it again from an editor.") from None
