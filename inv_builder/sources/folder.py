"""A folder on this machine."""

import errno
import os
import unicodedata
from contextlib import suppress
from typing import IO

from inv_builder.core.errors import InvBuilderError
from inv_builder.formats.detection import HEAD_BYTES, may_be_xml, root_element
from inv_builder.formats.text import read_limited
from inv_builder.sources.base import Source
from inv_builder.sources.read_log import ReadLog

_ABSENT = {errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG}


class Folder(Source):
    """A folder on this machine. It notes each file that is asked for in the log."""

    def __init__(self, root: str, log: ReadLog) -> None:
        self._root = root
        self._log = log
        self._names: dict[str, dict[str, list[str]]] = {}  # by folder

    def name(self, path: str = "") -> str:
        if not path:
            return self._root or "."
        return os.path.join(self._root, path)

    def full_name(self) -> str:
        return os.path.abspath(self._root).replace(os.sep, "/")

    def at(self, folder: str) -> "Folder":
        return Folder(os.path.join(self._root, folder), self._log)

    def open(self, path: str) -> IO[bytes] | None:
        """Open a file, or return None if it is absent."""
        name = self.name(path)
        self._log.saw_file(name)
        try:
            return open(name, "rb")
        except ValueError:  # a NUL in the name
            return None
        except OSError as error:
            if error.errno in _ABSENT or os.path.isdir(name):  # Windows denies access to a folder
                return None
            raise InvBuilderError(f"{name}: cannot be read ({error.strerror}). Check its permissions.") from None

    def read(self, path: str) -> bytes | None:
        stream = self.open(path)
        if stream is None and not path.isascii():
            stream = self.open(unicodedata.normalize("NFD", path))  # as in a copy from macOS
        if stream is None:
            return None
        with stream:
            if self._differs_in_case(path):
                return None
            size = os.fstat(stream.fileno()).st_size
            return read_limited(stream, self.name(path), size)

    def _differs_in_case(self, path: str) -> bool:
        """Tell whether the disk spells a path otherwise. A file system may ignore case, but a web server will not."""
        folder = self._root
        for part in unicodedata.normalize("NFC", path).split("/"):
            if folder not in self._names:
                self._names[folder] = _names_in(folder)
            spellings = self._names[folder].get(part.lower())
            if spellings and part not in spellings:
                return True
            folder = os.path.join(folder, part)
        return False

    def folders(self) -> list[str]:
        names = []
        for entry in _entries(self.name()):
            # Packages often link to their html folder. Any other link could lead in a circle.
            if entry.is_dir(follow_symlinks=entry.name == "html") and entry.name != "node_modules":
                names.append(entry.name)
        return names

    def xml_files(self, root: str) -> list[str]:
        names = xml_files_in(self.name(), root)
        self._log.saw_xml_files(self.name(), root, names)
        return names


def xml_files_in(folder: str, root: str) -> list[str]:
    """Return the names of the XML files in a folder that have this root element."""
    names = []
    for entry in _entries(folder):
        if may_be_xml(entry.name) and entry.is_file():
            # An unreadable neighbour is no concern of this conversion.
            with suppress(OSError), open(entry, "rb") as stream:
                if root_element(stream.read(HEAD_BYTES)) == root:
                    names.append(entry.name)
    return names


def _names_in(folder: str) -> dict[str, list[str]]:
    """Return the names in a folder, by their lower case."""
    names: dict[str, list[str]] = {}
    with suppress(OSError):
        for name in os.listdir(folder or "."):
            composed = unicodedata.normalize("NFC", name)
            names.setdefault(composed.lower(), []).append(composed)
    return names


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            visible = [entry for entry in entries if not entry.name.startswith(".")]
    except OSError:
        return []
    return sorted(visible, key=lambda entry: entry.name)
