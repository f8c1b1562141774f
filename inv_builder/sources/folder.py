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
    def __init__(self, root: str, log: ReadLog) -> None:
        self._root = root
        self._log = log

    def name(self, path: str = "") -> str:
        if not path:
            return self._root or "."
        return os.path.join(self._root, path)

    def full_name(self) -> str:
        return os.path.abspath(self._root).replace(os.sep, "/")

    def at(self, folder: str) -> "Folder":
        return Folder(os.path.join(self._root, folder), self._log)

    def open(self, path: str) -> IO[bytes] | None:
        name = self.name(path)
        self._log.saw_file(name)
        try:
            return open(name, "rb")
        except ValueError:  # a NUL in the name
            return None
        except OSError as error:
            if error.errno in _ABSENT:
                return None
            raise InvBuilderError(f"{name}: cannot be read ({error.strerror}). Check its permissions.") from None

    def read(self, path: str) -> bytes | None:
        stream = self.open(path)
        if stream is None and not path.isascii():
            stream = self.open(unicodedata.normalize("NFD", path))  # as in a copy from macOS
        if stream is None:
            return None
        with stream:
            return read_limited(stream, self.name(path), os.fstat(stream.fileno()).st_size)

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
    names = []
    for entry in _entries(folder):
        if may_be_xml(entry.name) and entry.is_file():
            # An unreadable neighbour is no concern of this conversion.
            with suppress(OSError), open(entry, "rb") as stream:
                if root_element(stream.read(HEAD_BYTES)) == root:
                    names.append(entry.name)
    return names


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            visible = [entry for entry in entries if not entry.name.startswith(".")]
    except OSError:
        return []
    return sorted(visible, key=lambda entry: entry.name)
