"""Zip and tar archives. Nothing is ever written under a name that the archive gives."""

import bz2
import gzip
import io
import lzma
import posixpath
import tarfile
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import IO

from inv_builder.core.errors import MAX_ARCHIVE_BYTES, MAX_FILE_BYTES, InvBuilderError, damaged_stream, too_large
from inv_builder.formats.detection import may_be_xml, root_element
from inv_builder.formats.text import GZIP, read_limited
from inv_builder.sources.base import Source

_Members = dict[str, Callable[[], bytes]]
_DAMAGE = (EOFError, OSError, ValueError, zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile)
_IS_ENCRYPTED = 0x1


class Archive(Source):
    """A folder inside an archive."""

    def __init__(self, label: str, members: _Members, root: str = "") -> None:
        self._label = label
        self._members = members
        self._root = root

    def _key(self, path: str) -> str:
        return _normal(posixpath.join(self._root, path))

    def name(self, path: str = "") -> str:
        return f"{self._label}/{self._key(path)}".rstrip("/")

    def at(self, folder: str) -> "Archive":
        return Archive(self._label, self._members, self._key(folder))

    def read(self, path: str) -> bytes | None:
        member = self._members.get(self._key(path))
        if member is None:
            return None
        try:
            return member()
        except _DAMAGE:
            raise damaged_stream(self.name(path)) from None
        except NotImplementedError:
            raise _unknown_zip(self.name(path)) from None

    def _below(self) -> list[str]:
        if not self._root:
            return list(self._members)
        prefix = f"{self._root}/"
        return [name.removeprefix(prefix) for name in self._members if name.startswith(prefix)]

    def folders(self) -> list[str]:
        folders = set()
        for name in self._below():
            folder, slash, _ = name.partition("/")
            if slash:
                folders.add(folder)
        return sorted(folders - {"..", "__MACOSX"})

    def xml_files(self, root: str) -> list[str]:
        found = []
        for name in sorted(self._below()):
            if "/" in name or not may_be_xml(name):
                continue
            if root_element(self.read(name) or b"") == root:
                found.append(name)
        return found


def open_archive(stream: IO[bytes], label: str, cleanup: ExitStack) -> Archive | None:
    """Return the archive in a stream, or None if it holds something else."""
    head = stream.read(6)
    stream.seek(0)
    try:
        if head.startswith(b"PK\x03\x04"):
            archive = zipfile.ZipFile(stream, metadata_encoding="utf-8")  # which macOS writes without saying so
            return Archive(label, _zip_members(archive, label))
        plain = _decompressed(stream, head)
        if not _is_tar(plain):
            return None
        plain.seek(0)
        spool = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        return Archive(label, _tar_members(plain, label, spool))
    except NotImplementedError:
        raise _unknown_zip(label) from None
    except UnicodeDecodeError:
        raise InvBuilderError(
            f"{label}: the name of a file in it is not UTF-8. Unpack it, and give its folder."
        ) from None
    except _DAMAGE:
        raise damaged_stream(label) from None


def _unknown_zip(name: str) -> InvBuilderError:
    return InvBuilderError(
        f"{name}: the zip file is damaged, or packed in an unusual way. "
        "Unpack it with another tool, and give its folder."
    )


def _decompressed(stream: IO[bytes], head: bytes) -> IO[bytes] | io.BufferedIOBase:
    if head.startswith(GZIP):
        return gzip.GzipFile(fileobj=stream)
    if head.startswith(b"BZh"):
        return bz2.BZ2File(stream)
    if head == b"\xfd7zXZ\0":
        return lzma.LZMAFile(stream)
    return stream


def _is_tar(stream: IO[bytes] | io.BufferedIOBase) -> bool:
    return stream.read(262)[257:] == b"ustar"


def _normal(name: str) -> str:
    composed = unicodedata.normalize("NFC", name)  # macOS stores an accent apart from its letter
    return posixpath.normpath(composed.replace("\\", "/")).lstrip("/").removesuffix(".")


def _zip_members(archive: zipfile.ZipFile, label: str) -> _Members:
    def read(member: zipfile.ZipInfo) -> bytes:
        if member.flag_bits & _IS_ENCRYPTED:
            raise InvBuilderError(
                f"{label}: the archive is encrypted. Unpack it with its password, and give its folder."
            )
        with archive.open(member) as stream:
            return read_limited(stream, f"{label}/{member.filename}")

    members: _Members = {}
    for member in archive.infolist():
        if not member.filename.endswith("/"):  # is_dir fails for an empty name
            members[_normal(member.filename)] = partial(read, member)
    return members


def _tar_members(stream: IO[bytes] | io.BufferedIOBase, label: str, spool: IO[bytes]) -> _Members:
    """Copy every file into one nameless spool, because a compressed tar cannot be read out of order."""

    def read(offset: int, size: int) -> bytes:
        spool.seek(offset)
        return spool.read(size)

    members: _Members = {}
    links = {}
    with tarfile.open(fileobj=stream, mode="r:") as archive:
        for member in archive:
            name = _normal(member.name)
            if member.size > MAX_FILE_BYTES:
                raise too_large(f"{label}/{name}")
            if spool.tell() > MAX_ARCHIVE_BYTES:
                raise InvBuilderError(
                    f"{label}: holds more than the limit of {MAX_ARCHIVE_BYTES // 2**30} GiB. Give the site's folder."
                )
            if member.islnk():
                links[name] = _normal(member.linkname)
            elif member.issym():
                links[name] = _normal(posixpath.join(posixpath.dirname(name), member.linkname))
            elif content := archive.extractfile(member):
                members[name] = partial(read, spool.tell(), member.size)
                spool.write(content.read())
    # tarfile takes a cut between two files for the end. A whole archive has a second block of zeros.
    if not stream.read(2**20):
        raise EOFError
    for name, target in links.items():
        if target in members:
            members[name] = members[target]
    return members
