"""Reading the author's files so that they can be written again without changing a byte by the way."""

from pathlib import Path
from typing import NamedTuple

from w3lib.encoding import read_bom

from inv_builder.core.errors import InvBuilderError
from inv_builder.formats.text import read_limited


class DocumentFile(NamedTuple):
    """One of the author's files, with all that is needed to write it again as it was."""

    path: Path
    text: str  # with its own line ends, and a surrogate for each byte that is not in the encoding
    is_myst: bool
    encoding: str
    byte_order_mark: bytes

    def encoded(self, text: str) -> bytes:
        """Return the bytes that this file would have with another text."""
        return self.byte_order_mark + text.encode(self.encoding, "surrogateescape")


def read_bytes(path: Path) -> bytes:
    """Return a file's content, or raise an error that says why it cannot be read."""
    try:
        with path.open("rb") as stream:
            return read_limited(stream, str(path))
    except OSError as error:
        raise InvBuilderError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None


def load(path: Path, is_myst: bool, usual_encoding: str) -> DocumentFile:
    """Read a document. As for docutils, a byte order mark counts for more than the project's encoding."""
    data = read_bytes(path)
    marked_encoding, mark = read_bom(data)
    encoding = marked_encoding or usual_encoding
    mark = mark or b""
    try:
        text = data.removeprefix(mark).decode(encoding, "surrogateescape")
    except UnicodeError:
        raise InvBuilderError(f"{path}: damaged {encoding} text. Save it again from an editor.") from None
    return DocumentFile(path, text, is_myst, encoding, mark)
