"""A folder on this machine."""

import errno
import os
from contextlib import suppress
from typing import IO

from inv_builder.decoding import read_limited
from inv_builder.errors import InvBuilderError
from inv_builder.sources.base import Source
from inv_builder.sources.ledger import Ledger
from inv_builder.sources.sniff import HEAD_BYTES, is_tag_file, may_be_tag_file

_ABSENT = {errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG}


class Folder(Source):
    def __init__(self, root: str, ledger: Ledger) -> None:
        self._root = root
        self._ledger = ledger

    def name(self, path: str = "") -> str:
        return os.path.join(self._root, path) if path else self._root or "."

    def full_name(self) -> str:
        return os.path.abspath(self._root).replace(os.sep, "/")

    def at(self, folder: str) -> "Folder":
        return Folder(os.path.join(self._root, folder) if folder else self._root, self._ledger)

    def open(self, path: str) -> IO[bytes] | None:
        name = self.name(path)
        self._ledger.saw_file(name)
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
        if stream is None:
            return None
        with stream:
            return read_limited(stream, self.name(path))

    def folders(self) -> list[str]:
        folders = (entry for entry in _entries(self.name()) if entry.is_dir(follow_symlinks=entry.name == "html"))
        return [entry.name for entry in folders if entry.name != "node_modules"]

    def tag_files(self) -> list[str]:
        names = tag_files_in(self.name())
        self._ledger.saw_tag_files(self.name(), names)
        return names


def tag_files_in(folder: str) -> list[str]:
    names = []
    for entry in _entries(folder):
        if may_be_tag_file(entry.name) and entry.is_file():
            # An unreadable neighbour is no concern of this conversion.
            with suppress(OSError), open(entry, "rb") as stream:
                names += [entry.name] if is_tag_file(stream.read(HEAD_BYTES)) else []
    return names


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted((entry for entry in entries if not entry.name.startswith(".")), key=lambda entry: entry.name)
    except OSError:
        return []
